/* Builds samples from the headers and frames that the parser finds, and counts them in a tally. One
 * builder serves one thread. It owns its working memory; the rest is borrowed. */
#ifndef PERF_SAMPLE_H
#define PERF_SAMPLE_H

#include "perf/line.h"
#include "perf/namer.h"
#include "perf/tally.h"

struct sample {
    uint64_t place; /* of its first line */
    struct event_tally *event;
    uint32_t root;   /* NO_ID for none */
    uint64_t period; /* 0 for none */
    uint64_t cookie; /* 0 unless half of its call chain is printed apart */
    bool is_user_half, is_outside_window;
    struct id_list frames; /* the leaf first */
};

struct builder {
    const struct fold_settings *settings;
    struct tally *tally;
    uint64_t input; /* its number among the inputs */
    struct namer namer;

    struct sample sample;
    struct buffer id, event_name;
    size_t without_dso;  /* frames that should have had one */
    size_t inlined;      /* the last frames, which wait for a real one at... */
    uint64_t inlined_at; /* ...this address */

    struct sample *waiting; /* kernel halves, each owning its frames */
    size_t waiting_count, waiting_capacity;
    bool has_deferred; /* so the input must be read in order */
    bool has_origin;
    uint64_t origin; /* the time of the first sample */
    struct id_list stack;
};

/* `namer` is moved into the builder. */
void builder_start(struct builder *builder, const struct fold_settings *settings,
                   struct tally *tally, uint64_t input, struct namer namer);
/* Starts a sample from a header or a deferred line. `comm` is the thread's whole name. */
void builder_begin(struct builder *builder, const struct line *line, struct slice comm,
                   uint64_t place);
void builder_add_frame(struct builder *builder, struct frame_line line);
void builder_drop_frames(struct builder *builder);
/* False if some frames lack the dso that the others have. */
bool builder_is_whole(const struct builder *builder);
/* Counts the sample, or keeps it until its other half comes. */
void builder_commit(struct builder *builder);
/* Counts the halves that are still waiting. */
void builder_finish(struct builder *builder);
void builder_free(struct builder *builder);

#endif
