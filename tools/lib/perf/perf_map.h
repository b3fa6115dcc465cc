/* A perf map: the "START SIZE NAME" lines that a JIT runtime writes. It owns its memory, and does
 * not change once read, so threads may share it. */
#ifndef PERF_PERF_MAP_H
#define PERF_PERF_MAP_H

#include "base/arena.h"
#include "base/slice.h"

struct perf_map {
    const char *path; /* borrowed */
    uint64_t pid;     /* from a file name that ends in perf-PID.map, else 0 */
    /* Piece i runs from bounds[i] to bounds[i + 1]; a gap has an empty name. */
    uint64_t *bounds;
    struct slice *names;
    size_t bound_count;
    struct arena text;
};

/* Warns of damaged lines, and ends the program if no line is usable. */
void perf_map_read(struct perf_map *map, const char *path);
/* Of the entries that hold `address`, the narrowest, then the newest. Empty if there is none. */
struct slice perf_map_find(const struct perf_map *map, uint64_t address);
void perf_map_free(struct perf_map *map);

#endif
