#include "perf/tally.h"

#include "base/memory.h"
#include "profile/profile.h"

#include <stdlib.h>

struct event_tally *tally_event(struct tally *tally, struct slice name, uint64_t input,
                                uint64_t place)
{
    const uint32_t known = tally->events.count;
    struct event_tally *event = dict_at(&tally->events, name);
    if (tally->events.count > known)
        *event = (struct event_tally){.stacks = EMPTY_STACKS, .first_input = UINT64_MAX};
    if (input < event->first_input || (input == event->first_input && place < event->first_place)) {
        event->first_input = input;
        event->first_place = place;
    }
    return event;
}

static void add_leaf_weight(struct event_tally *event, uint32_t leaf, struct leaf_weight weight)
{
    if (leaf >= event->leaf_count) {
        event->leaves =
            reserve(event->leaves, &event->leaf_capacity, (size_t)leaf + 1, sizeof *event->leaves);
        while (event->leaf_count <= leaf)
            event->leaves[event->leaf_count++] = (struct leaf_weight){0, 0};
    }
    event->leaves[leaf].samples += weight.samples;
    event->leaves[leaf].period += weight.period;
}

void tally_add_sample(struct event_tally *event, struct stack stack, uint64_t period)
{
    stacks_add(&event->stacks, stack);
    event->samples++;
    if (period == 0)
        event->without_period++;
    else
        add_leaf_weight(event, stack_leaf(stack), (struct leaf_weight){1, (double)period});
}

void tally_note_split_name(struct tally *tally, struct slice joined, struct slice plain,
                           const struct damage *line)
{
    struct buffer key = {0};
    buffer_format(&key, "%.*s\n%.*s", SLICE_ARGS(joined), SLICE_ARGS(plain));
    damage_merge(dict_at(&tally->split_names, buffer_slice(&key)), line);
    buffer_free(&key);
}

void tally_settle_names(struct tally *tally)
{
    if (tally->split_names.count == 0)
        return;
    uint32_t *same = allocate(tally->names.count, sizeof *same);
    uint32_t *roots = allocate(tally->names.count, sizeof *roots);
    for (uint32_t id = 0; id < tally->names.count; id++)
        same[id] = roots[id] = id;
    for (uint32_t i = 0; i < tally->split_names.count; i++) {
        struct slice key = dict_key(&tally->split_names, i);
        const uint32_t joined = dict_find(&tally->names, slice_take_until(&key, '\n'));
        const uint32_t plain = dict_find(&tally->names, key);
        if (joined != NO_ID && plain != NO_ID) {
            roots[joined] = plain;
            damage_merge(&tally->damage[DAMAGE_UNRECOGNISED], dict_value(&tally->split_names, i));
        }
    }
    for (uint32_t i = 0; i < tally->events.count; i++) {
        struct event_tally *event = dict_value(&tally->events, i);
        struct stacks settled = EMPTY_STACKS;
        stacks_absorb(&settled, &event->stacks, roots, same);
        stacks_free(&event->stacks);
        event->stacks = settled;
    }
    free(same);
    free(roots);
    dict_free(&tally->split_names);
}

static void merge_events(struct tally *into, const struct tally *from)
{
    uint32_t *ids = names_absorb(&into->names, &from->names, NULL);
    for (uint32_t i = 0; i < from->events.count; i++) {
        const struct event_tally *event = dict_value(&from->events, i);
        struct event_tally *sum =
            tally_event(into, dict_key(&from->events, i), event->first_input, event->first_place);
        stacks_absorb(&sum->stacks, &event->stacks, ids, ids);
        sum->samples += event->samples;
        sum->outside_window += event->outside_window;
        sum->without_period += event->without_period;
        for (size_t leaf = 0; leaf < event->leaf_count; leaf++)
            add_leaf_weight(sum, ids[leaf], event->leaves[leaf]);
    }
    free(ids);
}

void tally_merge(struct tally *into, struct tally *from)
{
    if (into->names.count == 0 && into->events.count == 0) {
        into->names = from->names;
        into->events = from->events;
        from->names = (struct dict){0};
        from->events = DICT_OF(struct event_tally);
    }
    merge_events(into, from);
    for (uint32_t i = 0; i < from->split_names.count; i++)
        damage_merge(dict_at(&into->split_names, dict_key(&from->split_names, i)),
                     dict_value(&from->split_names, i));
    for (size_t kind = 0; kind < DAMAGE_KINDS; kind++)
        damage_merge(&into->damage[kind], &from->damage[kind]);
    into->lost_samples += from->lost_samples;
    into->side_band_records += from->side_band_records;
    tally_free(from);
}

void tally_free(struct tally *tally)
{
    for (uint32_t i = 0; i < tally->events.count; i++) {
        struct event_tally *event = dict_value(&tally->events, i);
        stacks_free(&event->stacks);
        free(event->leaves);
    }
    dict_free(&tally->names);
    dict_free(&tally->events);
    dict_free(&tally->split_names);
    *tally = EMPTY_TALLY;
}
