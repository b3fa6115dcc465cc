/* Cuts an input into parts that threads can parse on their own. A stream is one part. The input
 * must outlive the split. */
#ifndef BASE_SPLIT_H
#define BASE_SPLIT_H

#include "base/input.h"

struct split {
    const struct input *input;
    size_t jobs;      /* the threads worth starting */
    size_t count;     /* at least 1 */
    uint64_t *starts; /* count + 1 offsets */
    uint64_t *ends;   /* the place of each part's last line, from split_finish_part */
};

/* Whether a parser that starts at `line` gets what one that also read `previous` would. */
typedef bool boundary_test(const void *context, struct slice previous, struct slice line);

/* `jobs` is 0 to suit the machine and the size. With no `test`, any line can start a part. */
void split_plan(struct split *split, const struct input *input, size_t jobs, boundary_test *test,
                const void *context);

/* A part cannot know its line numbers until the parts before it are read, so parsers count
 * "places": one more for each line, and in input order across parts. This starts `reader` on a part
 * and returns the place before its first line. */
uint64_t split_start_part(const struct split *split, size_t part, struct reader *reader);
void split_finish_part(struct split *split, size_t part, uint64_t last_place);
/* Good once the parts before the place are finished. */
uint64_t split_line_number(const struct split *split, uint64_t place);
void split_free(struct split *split);

#endif
