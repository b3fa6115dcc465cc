/* What an input's first samples say about how perf was asked to print it. A single line is often
 * ambiguous, but a file keeps one layout. It is found once, from a fixed number of bytes, so every
 * thread and every read size sees the same. It owns no memory. */
#ifndef PERF_LAYOUT_H
#define PERF_LAYOUT_H

#include "base/input.h"
#include "perf/header.h"

/* The arrays are indexed by a set of header fields. */
struct layout {
    bool starts_sample[FIELD_SETS]; /* such headers were seen, even if none was certain */
    bool lacks_id[FIELD_SETS];      /* such a header had a name and no id */
    bool has_headers;               /* false for -F ip,sym */
    bool has_comm;
    bool has_chains;
    bool has_one_line_frames;
    bool has_dso, has_offsets;
    bool has_extras; /* source lines or trailers */
    bool is_flat;    /* every line is an address and a symbol, and a sample */
    bool is_spaced;  /* a blank line follows every line, so it ends nothing */
};

/* Returns the bytes that it went by, good until the input is next used. */
struct slice layout_find(struct layout *layout, struct input *input);

#endif
