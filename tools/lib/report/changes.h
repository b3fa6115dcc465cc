/* foldiff's report: whether anything changed, which side is which, then the frames. */
#ifndef REPORT_CHANGES_H
#define REPORT_CHANGES_H

#include "profile/compare.h"
#include "report/print.h"

/* It owns nothing. */
struct changes_style {
    enum format format; /* not FORMAT_FOLDED */
    size_t limit;       /* rows, or 0 for all */
    bool has_gate;
    double fail_above;
    size_t regressions;
};

void changes_print(const struct comparison *comparison, const struct changes_style *style);

#endif
