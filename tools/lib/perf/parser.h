/* The one reader of perf text: a state machine that finds where samples start and end, and what
 * is damaged. It keeps no pointer into the text, so lines may come in blocks of any size. One
 * parser serves one thread and one input. It owns its tally, and must not move once started. */
#ifndef PERF_PARSER_H
#define PERF_PARSER_H

#include "perf/sample.h"

enum sample_state {
    SAMPLE_NONE,
    SAMPLE_OPEN,
    SAMPLE_LEFT_OUT, /* its damage is noted; its remaining lines are skipped */
};

struct parser {
    const struct layout *layout;
    struct tally tally;
    struct builder builder;
    struct header_shapes shapes;
    uint64_t place; /* of the last line read: see split.h */
    enum line_context context;
    enum sample_state state;
    /* Of the open sample's header. */
    bool is_indented, has_payload, has_no_fields, may_be_comment;
    /* Short lines that may be the start of the next thread's name, and their damage if not. */
    struct buffer name_start;
    struct damage name_start_damage;
};

/* All pointers are borrowed; `late` may be NULL. `input` is the input's number. */
void parser_start(struct parser *parser, const struct fold_settings *settings,
                  const struct layout *layout, uint64_t input, struct late_names *late);
/* `lines` ends in a newline. */
void parser_read(struct parser *parser, struct slice lines);
/* Ends a part that is not the last, at a line_is_boundary. */
void parser_end_part(struct parser *parser);
/* Ends the input; `tail` is its unterminated last line, or empty. The tally must by now hold the
 * names of the whole input, since they help to tell whether that line is cut. */
void parser_end_input(struct parser *parser, struct slice tail);
void parser_free(struct parser *parser);

#endif
