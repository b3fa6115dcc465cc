/* The two tables of Nethermind's perf-report.sh, byte for byte: its widths in bytes, its order of
 * ties, and its rounding to four places and then to two. Both sort their rows in place. */
#ifndef REPORT_CLASSIC_H
#define REPORT_CLASSIC_H

#include "profile/shares.h"

struct shift {
    struct slice name;
    double before, after; /* percent */
};

/* A `limit` of 0 prints every row. */
void classic_print_ranking(struct slice title, const char *share_heading, struct shares shares,
                           struct count whole, size_t limit);
/* Prints the largest falls and the largest rises, half of `limit` each. */
void classic_print_shifts(struct slice title, struct shift *shifts, size_t count, size_t limit);

#endif
