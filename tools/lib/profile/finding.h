/* What can be wrong with a capture, when it is worth saying, and the remedy. All text is constant,
 * and reads well both as it is and as Markdown. */
#ifndef PROFILE_FINDING_H
#define PROFILE_FINDING_H

#include "profile/class.h"

enum finding_kind {
    FEW_SAMPLES,
    MOSTLY_IDLE,
    NO_CALL_GRAPH,
    NO_PERF_MAP,
    WX_MAPPING,
    UNMAPPED_CODE,
    PRECOMPILED,
    STRIPPED_LIBRARY,
    NO_KERNEL_SYMBOLS,
    BROKEN_STACKS,
    DEPTH_LIMIT_REACHED,
    FINDING_COUNT
};

enum { ENOUGH_SAMPLES = 200 };

struct finding_rule {
    const char *id;
    double threshold;    /* percent of the samples that were neither idle nor filtered */
    const char *symptom; /* reads on from "N% of samples" */
    const char *remedies[RUNTIME_COUNT];
};

const struct finding_rule *finding_rule(enum finding_kind kind);
const char *finding_remedy(enum finding_kind kind, enum runtime runtime);

#endif
