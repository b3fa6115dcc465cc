/* One frame as perf prints it: "ADDRESS symbol+0xOFFSET (dso)". These functions keep no state, and
 * every slice that they give points into the text that they were given. */
#ifndef PERF_FRAME_LINE_H
#define PERF_FRAME_LINE_H

#include "base/slice.h"

/* perf prints a tab, an address 16 wide, and a space. */
enum { ADDRESS_WIDTH = 16, FRAME_TEXT_COLUMN = ADDRESS_WIDTH + 2 };

struct frame_line {
    struct slice address; /* hex */
    struct slice text;    /* all that follows it */
};

struct perf_frame {
    struct slice symbol; /* empty if perf had none */
    struct slice dso;    /* empty if not printed */
    bool is_inlined;
    bool has_offset;
    bool is_unknown; /* perf printed "[unknown]" for the symbol */
    bool is_closed;  /* it ends in a dso or "(inlined)" that could be nothing else */
};

/* Whether a line of more than FRAME_TEXT_COLUMN bytes starts exactly as perf starts a frame. The
 * loop has no branch, so that compilers make it a few vector instructions. */
static inline bool has_address_column(const char *line)
{
    unsigned char wrong = 0;
    for (size_t i = 1; i <= ADDRESS_WIDTH; i++) {
        const unsigned char c = (unsigned char)line[i];
        wrong |= (unsigned char)(((unsigned char)(c - '0') > 9) & ((unsigned char)(c - 'a') > 5) &
                                 (c != ' '));
    }
    return line[0] == '\t' && !wrong && line[ADDRESS_WIDTH] != ' ' &&
           line[ADDRESS_WIDTH + 1] == ' ';
}

/* Splits a line of a call chain, trimmed at its end; false if it is none. */
bool frame_line_split(struct slice line, struct frame_line *frame);
/* Finds the frame of a one-line sample among what follows the header's fields. */
bool frame_line_find(struct slice rest, struct frame_line *frame);
/* `expect_dso` says that this input prints dsos, so that a last "(...)" is not an argument list. */
struct perf_frame frame_line_parse(struct slice text, bool expect_dso);

#endif
