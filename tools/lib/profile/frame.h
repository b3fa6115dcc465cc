/* How a frame is spelled in a folded file, in both directions; see folded(5). The slices of a
 * parsed frame point into the name that it was parsed from. */
#ifndef PROFILE_FRAME_H
#define PROFILE_FRAME_H

#include "base/buffer.h"
#include "base/pattern.h"
#include "base/slice.h"

#define UNKNOWN_FRAME "[unknown]"
#define JIT_LIBRARY "perf.map"

/* Any part may be empty. A frame with no symbol is "unnamed". */
struct frame {
    struct slice symbol;
    struct slice library;
    struct slice address; /* hex, of an unnamed frame */
    struct slice mark;    /* as "_[k]" */
};

struct frame frame_parse(struct slice name);
void frame_spell(const struct frame *frame, struct buffer *name);

/* Adds text as it may stand in a name: ';' becomes ':', and a control character a space. */
void frame_add_text(struct slice text, struct buffer *name);
/* Adds the name without its library, unless the library is all that names it. */
void frame_add_function(struct slice name, struct buffer *function);
/* Matches against that same name, with its mark and without. */
bool frame_matches(struct slice name, struct patterns *patterns);
/* Adds a thread's name with N for each run of digits. */
void frame_add_pool(struct slice thread, struct buffer *pool);

/* The library as a frame shows it, for a path as perf prints it; empty if there is none. Points
 * into `path` or at a constant. */
struct slice library_of_path(struct slice path);
/* For "perf-4100.map", true, and the digits in `pid`. */
bool is_perf_map(struct slice base_name, struct slice *pid);

#endif
