/* Names the JIT frames that perf left unknown, from perf maps and from the MMAP2 records that came
 * earlier in the same input. So it serves one input, read in order. It owns its tables; the maps
 * are borrowed, and the names that it gives last as long as they do. */
#ifndef PERF_LATE_NAMES_H
#define PERF_LATE_NAMES_H

#include "base/dict.h"
#include "perf/frame_line.h"
#include "perf/perf_map.h"

struct late_names {
    const struct perf_map *maps;
    size_t map_count;
    bool map_is_stray;    /* the only map's pid is not in the input, as with a container's */
    uint64_t stray_user;  /* the process that such a map was first of use to */
    struct dict pages;    /* (pid, page of a memfd) -> where that page is mapped */
    struct dict owners;   /* tid -> pid */
    uint64_t only_mapper; /* the pid behind `pages`, or 0 if there are several */
    uint64_t named, missed, unplaced; /* frames */
};

/* `head` is the start of the input. */
void late_names_start(struct late_names *late, const struct perf_map *maps, size_t map_count,
                      struct slice head);
/* `record` starts at "PERF_RECORD_". */
void late_names_note_record(struct late_names *late, struct slice record);
/* Whether a map might name this frame. */
bool late_names_may_name(const struct perf_frame *frame);
/* The name, or empty. `id` is the sample's "tid" or "pid/tid". */
struct slice late_names_find(struct late_names *late, const struct perf_frame *frame,
                             struct slice address, struct slice id);
/* Warns of maps that did not do what the user will expect of them. */
void late_names_warn(const struct late_names *late, const char *input_name);
void late_names_free(struct late_names *late);

#endif
