/* A bounded cache in front of header_parse, for one thread. That function never asks which digit a
 * digit is, so headers that differ only in their digits have their fields in the same places. */
#ifndef PERF_HEADER_SHAPES_H
#define PERF_HEADER_SHAPES_H

#include "base/dict.h"
#include "perf/header.h"

struct header_shapes {
    struct dict
        known; /* a line with every digit made 0 -> its header, which points into that key */
};

#define EMPTY_HEADER_SHAPES ((struct header_shapes){DICT_OF(struct header)})

/* The same result as header_parse. */
struct header header_recall(struct header_shapes *shapes, struct slice line);
void header_shapes_free(struct header_shapes *shapes);

#endif
