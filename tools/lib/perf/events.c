#include "perf/events.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_LISTED = 12 };

struct event {
    uint32_t id;
    struct slice name;      /* cpu_core/cycles/P   cpu-clock:ppp   sched:sched_switch */
    struct slice base;      /* cycles              cpu-clock       sched:sched_switch */
    struct slice modifiers; /* P                   ppp                                */
    struct slice core;      /* cpu_core, on a CPU that has several kinds */
    const struct event_tally *tally;
    uint64_t samples; /* with those of its other halves */
};

static bool is_modifier(char c)
{
    return c != '\0' && strchr("ukhpPGHSDIWebRX", c) != NULL;
}

static struct event event_named(struct slice name)
{
    static const char *const cores[] = {"cpu_", "armv", "apple_", NULL};
    struct event event = {.name = name, .base = name, .core = EMPTY_SLICE};
    event.modifiers = slice_from(name, name.size - slice_span_back(name, is_modifier));
    struct slice rest = slice_head(name, name.size - event.modifiers.size);
    const bool had_colon = slice_drop_suffix(&rest, ":");
    if (!slice_drop_suffix(&rest, "/")) {
        event.base = had_colon ? rest : name;
        event.modifiers = had_colon ? event.modifiers : EMPTY_SLICE;
        return event;
    }
    const struct slice whole = rest, unit = slice_take_until(&rest, '/');
    if (slice_starts_any(unit, cores) || slice_is(unit, "cpu")) {
        /* cpu_atom/cycles:P/ */
        event.core = slice_is(unit, "cpu") ? EMPTY_SLICE : unit;
        event.base = rest;
        if (slice_drop_tail(&event.base, ":", is_modifier))
            event.modifiers = slice_from(rest, event.base.size + 1);
    } else {
        /* cpu-clock/period=5000000/u, or another unit's own event: msr/tsc/ */
        event.base = slice_contains(rest, "=") ? unit : whole;
    }
    return event;
}

static bool is_same_event(const struct event *a, const struct event *b)
{
    return a == b || (a->core.size > 0 && b->core.size > 0 && !slice_equal(a->core, b->core) &&
                      slice_equal(a->base, b->base) && slice_equal(a->modifiers, b->modifiers));
}

static bool measures_cpu_time(const struct event *event)
{
    static const char *const names[] = {"cycles", "cpu-cycles", "cpu-clock", "task-clock", NULL};
    struct slice base = event->base;
    return slice_is_any(slice_take_until(&base, ','), names);
}

static uint64_t own_samples(const struct event *event)
{
    return event->tally->samples + event->tally->outside_window;
}

static int compare_preference(const void *left, const void *right)
{
    const struct event *a = left, *b = right;
    if (measures_cpu_time(a) != measures_cpu_time(b))
        return measures_cpu_time(a) ? -1 : 1;
    if (a->samples != b->samples)
        return a->samples > b->samples ? -1 : 1;
    return slice_compare(a->name, b->name);
}

/* The tally's events, the best choice first. */
static struct event *list_events(const struct tally *tally)
{
    const uint32_t count = tally->events.count;
    struct event *events = allocate(count, sizeof *events);
    for (uint32_t id = 0; id < count; id++) {
        events[id] = event_named(dict_key(&tally->events, id));
        events[id].id = id;
        events[id].tally = dict_value(&tally->events, id);
        events[id].samples = own_samples(&events[id]);
    }
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < count && events[i].core.size > 0; j++)
            if (i != j && is_same_event(&events[i], &events[j]))
                events[i].samples += own_samples(&events[j]);
    qsort(events, count, sizeof *events, compare_preference);
    return events;
}

/* Lists the events for which `chosen` is `wanted`. */
static const char *describe(const struct event *events, size_t count, const bool *chosen,
                            bool wanted, struct buffer *text)
{
    for (size_t i = 0, listed = 0; i < count; i++) {
        if (chosen[events[i].id] != wanted)
            continue;
        if (listed++ == MOST_LISTED) {
            buffer_add_text(text, " and more");
            break;
        }
        const struct slice name =
            events[i].name.size ? events[i].name : slice_of("[no event name]");
        buffer_format(text, "%s%.*s (%" PRIu64 " sample%s)", listed > 1 ? ", " : "",
                      SLICE_ARGS(name), own_samples(&events[i]), plural(own_samples(&events[i])));
    }
    return buffer_string(text);
}

static bool is_asked_for(const struct event *event, const struct event *wanted)
{
    return slice_equal(event->base, wanted->base) &&
           (wanted->core.size == 0 || slice_equal(event->core, wanted->core)) &&
           (wanted->modifiers.size == 0 || slice_equal(event->modifiers, wanted->modifiers));
}

static void choose_by_name(const struct event *events, size_t count, const char *name, bool *chosen)
{
    const struct event wanted = event_named(slice_of(name)), *first = NULL;
    for (size_t i = 0; i < count; i++) {
        if (slice_equal(events[i].name, wanted.name)) {
            chosen[events[i].id] = true;
            return;
        }
    }
    bool is_ambiguous = false;
    for (size_t i = 0; i < count; i++) {
        if (is_asked_for(&events[i], &wanted)) {
            chosen[events[i].id] = true;
            first = first ? first : &events[i];
            is_ambiguous |= !is_same_event(first, &events[i]);
        }
    }
    struct buffer list = {0};
    if (!first)
        fail("no sample is of event '%s'; the input has %s", name,
             describe(events, count, chosen, false, &list));
    if (is_ambiguous)
        fail("--event %s could mean any of %s; give one in full", name,
             describe(events, count, chosen, true, &list));
}

static const struct event *earliest(const struct event *events, size_t count)
{
    const struct event *first = events;
    for (size_t i = 1; i < count; i++) {
        const struct event_tally *a = events[i].tally, *b = first->tally;
        if (a->first_input != b->first_input ? a->first_input < b->first_input
                                             : a->first_place < b->first_place)
            first = &events[i];
    }
    return first;
}

bool *events_choose(const struct tally *tally, const struct fold_settings *settings)
{
    const size_t count = tally->events.count;
    struct event *events = list_events(tally);
    bool *chosen = allocate(count, sizeof *chosen);
    if (settings->event) {
        choose_by_name(events, count, settings->event, chosen);
    } else {
        const struct event *best = settings->flamegraph ? earliest(events, count) : events;
        for (size_t i = 0; i < count; i++)
            chosen[events[i].id] = is_same_event(best, &events[i]);
        struct buffer kept = {0}, dropped = {0};
        if (describe(events, count, chosen, false, &dropped)[0] != '\0')
            warn_user("events are never added together: kept %s, left out %s; choose with --event",
                      describe(events, count, chosen, true, &kept), dropped.data);
        buffer_free(&kept);
        buffer_free(&dropped);
    }
    free(events);
    return chosen;
}
