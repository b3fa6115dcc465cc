/* Turns perf's frames and threads into the ids of their folded names. Frame lines repeat heavily,
 * so the text of each is remembered with its id. One namer serves one thread. It owns that cache,
 * and adds to a table of names that it borrows. */
#ifndef PERF_NAMER_H
#define PERF_NAMER_H

#include "base/buffer.h"
#include "perf/header.h"
#include "perf/late_names.h"
#include "perf/settings.h"
#include "profile/stacks.h"

enum { GUESS_BITS = 14 };

/* Good until namer_forget_if_full. */
struct known_line {
    struct slice head, tail;   /* around the digits of its offset; without one, all is head */
    struct known_line *caller; /* the line that followed it last time */
    uint32_t name;             /* NO_ID if the text alone does not decide it */
};

struct namer {
    const struct fold_settings *settings;
    bool expect_dso;
    struct dict *names;
    struct late_names *late; /* NULL without --perf-map */
    struct dict lines;
    struct known_line **guesses; /* by a hash of the address */
    struct dict threads;         /* a thread as perf printed it -> the id of its root frame */
    struct buffer name;
};

/* What a frame's name may depend on besides its text. */
struct frame_context {
    struct slice address;
    struct slice thread, id;
};

void namer_start(struct namer *namer, const struct fold_settings *settings, bool expect_dso,
                 struct dict *names, struct late_names *late);
/* `text` is what follows a frame's address. */
struct known_line *namer_recall(struct namer *namer, struct slice text);
/* Keeps the cache bounded when lines never repeat. */
void namer_forget_if_full(struct namer *namer);

/* Adds the frame's ids to `frames`, innermost first: one, but any number for --flamegraph. */
void namer_add_frame(struct namer *namer, struct perf_frame frame, struct frame_context context,
                     struct id_list *frames);
/* The id of an inlined frame, now that its dso is known. */
uint32_t namer_place_inlined(struct namer *namer, uint32_t name, struct slice dso);
/* The root frame for a thread, good until the namer is next used. */
struct slice namer_spell_root(struct namer *namer, struct slice comm, struct slice id);
/* The id of that frame. */
uint32_t namer_root(struct namer *namer, struct slice comm, struct slice id);
void namer_free(struct namer *namer);

/* The size of `line` if `text` starts with it, at any offset; else, or for NULL, 0. `text` ends in
 * a newline. */
static inline size_t known_line_match(const struct known_line *line, struct slice text)
{
    if (!line || !slice_equal(line->head, slice_head(text, line->head.size)))
        return 0;
    size_t size = line->head.size;
    if (line->tail.size == 0)
        return size;
    while (is_hex(text.data[size]))
        size++;
    const bool matches =
        size > line->head.size &&
        slice_equal(line->tail, slice_head(slice_from(text, size), line->tail.size));
    return matches ? size + line->tail.size : 0;
}

/* namer_recall for the first of `lines`, which has an address column; `size` is set to that of its
 * text and newline. A frame is mostly what followed its callee last time, or else what was last
 * seen at its address; then a comparison does the work of finding the line's end, hashing it and
 * looking it up. */
static inline struct known_line *namer_recall_next(struct namer *namer, struct known_line *callee,
                                                   struct slice lines, size_t *size)
{
    const struct slice text = slice_from(lines, FRAME_TEXT_COLUMN);
    if (callee && (*size = known_line_match(callee->caller, text)) > 0)
        return callee->caller;
    /* The last digit is left out, as close addresses are mostly in one function. */
    uint64_t digits;
    memcpy(&digits, text.data - 2 - sizeof digits, sizeof digits);
    struct known_line **guess =
        &namer->guesses[(digits ^ digits >> 29) * 0x9e3779b97f4a7c15U >> (64 - GUESS_BITS)];
    if ((*size = known_line_match(*guess, text)) == 0) {
        *size = slice_take_until(&(struct slice){text.data, text.size}, '\n').size + 1;
        *guess = namer_recall(namer, slice_head(text, *size));
    }
    if (callee)
        callee->caller = *guess;
    return *guess;
}

/* The last frame of a sample whose user half comes later: b00000006 (cookie) ([unknown]) */
static inline bool is_cookie(const struct perf_frame *frame)
{
    return slice_is(frame->symbol, "(cookie)") ||
           (frame->symbol.size == 0 && slice_is(frame->dso, "cookie"));
}

#endif
