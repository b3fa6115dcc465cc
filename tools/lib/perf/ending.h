/* Judges a last line that has no newline. An editor may have dropped just the newline, or the
 * writer may have died; the line is whole if it is as complete as those before it. */
#ifndef PERF_ENDING_H
#define PERF_ENDING_H

#include "perf/line.h"
#include "perf/namer.h"

enum ending {
    ENDING_WHOLE,
    ENDING_CUTS_SAMPLE, /* the sample in progress */
    ENDING_CUTS_NEXT,   /* one that starts on this line */
};

/* `line` was read from `tail`, which may be empty. `namer` holds the input's names. */
enum ending ending_of(const struct line *line, struct slice tail, const struct layout *layout,
                      enum line_context context, struct namer *namer);

#endif
