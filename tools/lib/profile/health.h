/* Whether a capture can be trusted: the split of its leaves, and what is wrong with it. The
 * thresholds are in foldcheck(1). */
#ifndef PROFILE_HEALTH_H
#define PROFILE_HEALTH_H

#include "profile/finding.h"
#include "profile/shares.h"

enum { NAMED_LIBRARY_LIMIT = 3 };

struct finding {
    enum finding_kind kind;
    struct count samples;
    enum runtime runtime; /* of those samples, or else of the profile */
    /* The ones most at fault, if it is about libraries; names are borrowed from the profile. */
    struct share libraries[NAMED_LIBRARY_LIMIT];
    size_t library_count;
};

/* It owns no memory. The four parts sum to the total. */
struct health {
    struct count total;
    struct count managed; /* leaves that are named methods */
    struct count native;  /* other named leaves, the kernel's too */
    struct count unnamed, filtered;
    struct finding findings[FINDING_COUNT];
    size_t finding_count;
};

struct health health_examine(const struct profile *profile, bool has_thread);

#endif
