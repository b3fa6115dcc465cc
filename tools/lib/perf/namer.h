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

/* Good until namer_forget_if_full. */
struct known_line {
    struct slice text;
    struct known_line *caller; /* the line that followed it last time: a good guess for the next */
    uint32_t name;             /* NO_ID if the text alone does not decide it */
};

struct namer {
    const struct fold_settings *settings;
    bool expect_dso;
    struct dict *names;
    struct late_names *late; /* NULL without --perf-map */
    struct dict lines;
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
void namer_free(struct namer *namer);

/* The last frame of a sample whose user half comes later: b00000006 (cookie) ([unknown]) */
static inline bool is_cookie(const struct perf_frame *frame)
{
    return slice_is(frame->symbol, "(cookie)") ||
           (frame->symbol.size == 0 && slice_is(frame->dso, "cookie"));
}

#endif
