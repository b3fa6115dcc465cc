/* How perf text is to be folded. Zeroed settings are the defaults. Pointers are borrowed, and
 * threads share the settings without changing them. */
#ifndef PERF_SETTINGS_H
#define PERF_SETTINGS_H

#include "perf/perf_map.h"

enum root_style { ROOT_NAME, ROOT_PID, ROOT_TID, ROOT_NONE };

/* Nanoseconds after an input's first sample: `from` is inside and `to` is not. */
struct time_window {
    bool is_set;
    int64_t from, to;
};

struct fold_settings {
    const char *event; /* NULL to choose one */
    enum root_style root;
    bool weigh_by_period;
    bool with_dso, mark_kernel, mark_jit, with_addresses;
    bool flamegraph;
    struct time_window window;
    const struct perf_map *maps;
    size_t map_count;
    size_t jobs; /* 0 to suit the machine */
    bool verbose;
};

#endif
