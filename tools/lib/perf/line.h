/* Tells what one line of perf text is, from the input's layout and what came before it. The slices
 * point into the line. */
#ifndef PERF_LINE_H
#define PERF_LINE_H

#include "perf/frame_line.h"
#include "perf/header_shapes.h"
#include "perf/layout.h"

enum line_kind {
    LINE_BLANK,
    LINE_HEADER,
    LINE_DEFERRED, /* heads the user half of earlier samples */
    LINE_FRAME,
    LINE_BROKEN_FRAME,
    LINE_SIDE_BAND,
    LINE_SOURCE,  /* belongs to the frame above it */
    LINE_TRAILER, /* follows a sample's frames */
    LINE_COMMENT,
    LINE_LOSS, /* one of perf's messages about lost samples */
    LINE_OTHER,
};

enum line_context {
    AFTER_NOTHING,
    AFTER_HEADER,
    AFTER_ONE_LINE_SAMPLE,
    AFTER_TAB_FRAME,
    AFTER_LOOSE_FRAME, /* led by spaces, or by nothing */
    AFTER_RECORD,      /* a side-band record or a trailer, either of which may run on */
};

struct line {
    enum line_kind kind;
    struct slice text;
    struct header header;    /* of a header, deferred or side-band line */
    bool has_thread;         /* perf printed a comm field, if only an empty one */
    struct frame_line frame; /* of a frame, or of a header if `has_frame` */
    bool has_frame;
};

/* `text` is a line without its newline. */
void line_read(struct line *line, struct slice text, const struct layout *layout,
               enum line_context context, struct header_shapes *shapes);
/* A boundary_test for split_plan, with a layout as its context. */
bool line_is_boundary(const void *context, struct slice previous, struct slice line);

#endif
