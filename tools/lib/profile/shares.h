/* Samples by frame: the sums behind every table. A stack counts once for a frame however often the
 * frame recurs in it, and the [filtered] stack counts for none. */
#ifndef PROFILE_SHARES_H
#define PROFILE_SHARES_H

#include "profile/profile.h"

#define NO_CALLER "[no known caller]"

struct share {
    struct slice name; /* borrowed from the profile */
    struct count samples;
};

/* One share for each frame that was met, in no order. The caller frees `items`. */
struct shares {
    struct share *items;
    size_t count;
};

struct shares shares_self(const struct profile *profile);
struct shares shares_total(const struct profile *profile);
struct shares shares_of_threads(const struct profile *profile);

/* The frames next to some chosen ones. A chosen frame is never its own caller or callee. */
struct neighbours {
    struct shares shares;
    struct count matched; /* samples with a chosen frame */
    struct count self;    /* samples with one as the leaf */
    struct count orphans; /* samples in which one has no known caller: the NO_CALLER share */
};

/* `chosen` has a flag for each name. With `has_thread`, a stack's root is not a function. */
struct neighbours shares_of_callers(const struct profile *profile, const bool *chosen,
                                    bool has_thread);
struct neighbours shares_of_callees(const struct profile *profile, const bool *chosen);

/* The most samples first, then by name. */
int share_compare(struct share a, struct share b);
void shares_sort(struct shares shares);

#endif
