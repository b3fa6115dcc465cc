/* Two sets of runs, compared frame by frame. Only sums are kept, so memory does not grow with the
 * number of runs. Start, add the runs, then finish; it owns all that it holds, until it is freed.
 */
#ifndef PROFILE_COMPARE_H
#define PROFILE_COMPARE_H

#include "profile/noise.h"
#include "profile/profile.h"

enum verdict { NOISE, GREW, SHRANK };

struct change {
    struct slice name;
    struct estimate estimate;
    /* Percent of a run; with counts, percent of the samples in a mean run before. */
    double before, after;
    enum verdict verdict;
};

struct run {
    const char *name; /* borrowed */
    double samples;
    double unnamed; /* percent of the leaves */
};

struct comparison {
    bool is_total;
    struct run *runs[SIDES];
    size_t run_capacity[SIDES];
    struct experiment experiment;
    struct dict frames; /* a struct estimate for each name */
    /* From comparison_finish: */
    double mean_samples[SIDES], mean_unnamed[SIDES];
    struct change *changes; /* beyond noise first, then the rest, each by size */
    size_t change_count;
};

void comparison_start(struct comparison *comparison, bool is_total, bool is_counts);
/* Frames are matched by the names that the profile has. */
void comparison_add_run(struct comparison *comparison, enum side side,
                        const struct profile *profile, const char *name);
/* Needs a run on each side. Warns of a run that is unlike the others of its side. */
void comparison_finish(struct comparison *comparison);
/* Lost symbols look like a regression, or hide one. */
bool comparison_symbols_differ(const struct comparison *comparison);
void comparison_free(struct comparison *comparison);

static inline double change_in_points(const struct change *change)
{
    return change->after - change->before;
}

#endif
