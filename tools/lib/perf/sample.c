#include "perf/sample.h"

#include "base/memory.h"
#include "profile/frame.h"

#include <stdlib.h>

/* A user half follows as soon as its thread leaves the kernel, so few wait at once. */
enum { MOST_WAITING = 4096 };

void builder_start(struct builder *builder, const struct fold_settings *settings,
                   struct tally *tally, uint64_t input, struct namer namer)
{
    *builder =
        (struct builder){.settings = settings, .tally = tally, .input = input, .namer = namer};
}

static bool is_outside_window(struct builder *builder, const struct header *header)
{
    const struct time_window *window = &builder->settings->window;
    uint64_t time = 0;
    if (!header_nanoseconds(header, &time))
        fail("--time needs time stamps, and a sample has none; add 'time' to perf script -F");
    builder->origin = builder->has_origin ? builder->origin : time;
    builder->has_origin = true;
    const int64_t elapsed = (int64_t)(time - builder->origin);
    return elapsed < window->from || elapsed >= window->to;
}

void builder_begin(struct builder *builder, const struct line *line, struct slice comm,
                   uint64_t place)
{
    const struct header *header = &line->header;
    struct sample *sample = &builder->sample;
    builder_drop_frames(builder);
    namer_forget_if_full(&builder->namer);
    builder->id.size = 0;
    buffer_add(&builder->id, header->id);
    sample->place = place;
    sample->root = NO_ID;
    sample->period = sample->cookie = 0;
    sample->is_user_half = line->kind == LINE_DEFERRED;
    if (line->has_thread && builder->settings->root != ROOT_NONE)
        sample->root = namer_root(&builder->namer, comm, header->id);
    if (sample->is_user_half) {
        struct slice cookie = slice_after_last(header->rest, ' ');
        (void)slice_to_hex(slice_take_until(&cookie, ']'), &sample->cookie);
        builder->has_deferred = true;
        return;
    }
    if (!sample->event || !slice_equal(header->event, buffer_slice(&builder->event_name))) {
        sample->event = tally_event(builder->tally, header->event, builder->input, place);
        builder->event_name.size = 0;
        buffer_add(&builder->event_name, header->event);
    }
    (void)slice_to_decimal(header->period, &sample->period);
    sample->is_outside_window =
        builder->settings->window.is_set && is_outside_window(builder, header);
}

/* Inlined frames belong to the real frame at their address. When perf prints none, their library
 * stays unknown: the next frame's could be another. */
static void place_inlined(struct builder *builder, const struct perf_frame *frame, uint64_t address)
{
    struct id_list *frames = &builder->sample.frames;
    if (address != builder->inlined_at)
        builder->inlined = 0;
    builder->inlined_at = address;
    for (; frame->dso.size > 0 && builder->inlined > 0; builder->inlined--) {
        uint32_t *name = &frames->ids[frames->count - builder->inlined];
        *name = namer_place_inlined(&builder->namer, *name, frame->dso);
    }
}

void builder_add_frame(struct builder *builder, struct frame_line line)
{
    struct sample *sample = &builder->sample;
    struct namer *namer = &builder->namer;
    const uint32_t known = builder->inlined ? NO_ID : namer_recall(namer, line.text)->name;
    if (known != NO_ID) {
        id_list_add(&sample->frames, known);
        return;
    }
    const struct perf_frame frame = frame_line_parse(line.text, namer->expect_dso);
    uint64_t address = 0;
    (void)slice_to_hex(line.address, &address);
    if (is_cookie(&frame)) {
        sample->cookie = address;
        builder->has_deferred = true;
        return;
    }
    place_inlined(builder, &frame, address);
    const size_t before = sample->frames.count;
    const struct slice thread =
        sample->root == NO_ID ? EMPTY_SLICE : dict_key(namer->names, sample->root);
    namer_add_frame(namer, frame,
                    (struct frame_context){line.address, thread, buffer_slice(&builder->id)},
                    &sample->frames);
    if (frame.dso.size == 0 && namer->expect_dso) {
        builder->inlined += sample->frames.count - before;
        builder->without_dso += !frame.is_inlined;
    }
}

void builder_drop_frames(struct builder *builder)
{
    builder->sample.frames.count = builder->without_dso = builder->inlined = 0;
}

bool builder_is_whole(const struct builder *builder)
{
    /* A chain with no dso at all comes from a file in another layout, joined on. */
    return builder->without_dso == 0 ||
           (builder->without_dso > 1 && builder->without_dso == builder->sample.frames.count);
}

static void add_reversed(struct id_list *stack, const struct id_list *frames)
{
    stack->ids =
        reserve(stack->ids, &stack->capacity, stack->count + frames->count + 1, sizeof *stack->ids);
    uint32_t *next = stack->ids + stack->count;
    for (size_t i = frames->count; i-- > 0;)
        *next++ = frames->ids[i];
    stack->count += frames->count;
}

/* `user_half` may be NULL. */
static void count(struct builder *builder, const struct sample *sample,
                  const struct id_list *user_half)
{
    if (sample->is_outside_window) {
        sample->event->outside_window++;
        return;
    }
    struct id_list *stack = &builder->stack;
    stack->count = 0;
    if (sample->root != NO_ID)
        id_list_add(stack, sample->root);
    const size_t roots = stack->count;
    if (user_half)
        add_reversed(stack, user_half);
    add_reversed(stack, &sample->frames);
    if (stack->count - roots > DEPTH_LIMIT)
        damage_note(&builder->tally->damage[DAMAGE_TOO_DEEP], sample->place, EMPTY_SLICE);
    if (stack->count == (builder->settings->flamegraph ? 0 : roots))
        id_list_add(stack, dict_add(&builder->tally->names, slice_of(UNKNOWN_FRAME)));
    const uint64_t weight =
        builder->settings->weigh_by_period && sample->period ? sample->period : 1;
    tally_add_sample(sample->event, (struct stack){stack->ids, stack->count, count_of(weight)},
                     sample->period);
}

/* Counts the kernel halves that `user_half` completes; with NULL, all of them as they are. */
static void release(struct builder *builder, const struct sample *user_half)
{
    size_t kept = 0;
    for (size_t i = 0; i < builder->waiting_count; i++) {
        const struct sample *sample = &builder->waiting[i];
        if (user_half && sample->cookie != user_half->cookie) {
            builder->waiting[kept++] = *sample;
            continue;
        }
        if (!user_half)
            damage_note(&builder->tally->damage[DAMAGE_HALF_CHAIN], sample->place, EMPTY_SLICE);
        count(builder, sample, user_half ? &user_half->frames : NULL);
        free(sample->frames.ids);
    }
    builder->waiting_count = kept;
}

void builder_commit(struct builder *builder)
{
    struct sample *sample = &builder->sample;
    if (sample->is_user_half) {
        release(builder, sample);
    } else if (sample->cookie == 0) {
        count(builder, sample, NULL);
    } else {
        if (builder->waiting_count == MOST_WAITING)
            release(builder, NULL);
        builder->waiting = reserve(builder->waiting, &builder->waiting_capacity,
                                   builder->waiting_count + 1, sizeof *sample);
        builder->waiting[builder->waiting_count++] = *sample;
        sample->frames = (struct id_list){0};
    }
}

void builder_finish(struct builder *builder)
{
    release(builder, NULL);
}

void builder_free(struct builder *builder)
{
    for (size_t i = 0; i < builder->waiting_count; i++)
        free(builder->waiting[i].frames.ids);
    free(builder->waiting);
    free(builder->sample.frames.ids);
    free(builder->stack.ids);
    buffer_free(&builder->id);
    buffer_free(&builder->event_name);
    namer_free(&builder->namer);
}
