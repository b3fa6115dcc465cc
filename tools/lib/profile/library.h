/* What kind of code a library holds, going by its name as a frame shows it. */
#ifndef PROFILE_LIBRARY_H
#define PROFILE_LIBRARY_H

#include "base/slice.h"

enum library_kind {
    LIBRARY_NONE, /* the name is empty */
    LIBRARY_NATIVE,
    LIBRARY_KERNEL,
    LIBRARY_JIT,         /* generated code that a perf map or a jitdump covers */
    LIBRARY_WX_MAPPING,  /* CoreCLR's generated code, for which perf reads no map */
    LIBRARY_PRECOMPILED, /* managed code that was compiled ahead of time */
};

enum library_kind library_kind(struct slice library);

static inline bool library_is_generated(enum library_kind kind)
{
    return kind == LIBRARY_JIT || kind == LIBRARY_WX_MAPPING;
}

#endif
