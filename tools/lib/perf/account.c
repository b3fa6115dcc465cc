#include "perf/account.h"

#include "base/memory.h"
#include "perf/events.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const double uneven_points = 2;
static const char loss_remedy[] = "so shares may be skewed; record with a lower -F or a larger -m";

static const struct {
    const char *verb, *noun, *remedy;
} reports[DAMAGE_KINDS] = {
    [DAMAGE_UNRECOGNISED] = {"skipped", "unrecognised line",
                             "keep other output, and perf's stderr, out of the text"},
    [DAMAGE_HEADLESS] = {"left out", "headless call chain",
                         "its sample's first line is missing or damaged, so run perf script again"},
    [DAMAGE_BROKEN] = {"left out", "damaged sample",
                       "a frame line is incomplete, so run perf script again with stderr apart"},
    [DAMAGE_CUT] = {"left out", "cut sample",
                    "the input is truncated, so check that perf script finished and the disk has "
                    "room"},
    [DAMAGE_HALF_CHAIN] = {"found no user frames for", "deferred sample",
                           "run perf script without --no-merge-callchains"},
};

void account_damage(const char *input_name, const struct damage *damage, uint64_t lost_samples)
{
    struct buffer text = {0};
    for (size_t kind = 0; kind < DAMAGE_KINDS; kind++, text.size = 0) {
        if (damage[kind].count == 0 || !reports[kind].noun)
            continue;
        damage_describe(&damage[kind], reports[kind].noun, &text);
        warn_user("%s: %s %s; %s", input_name, reports[kind].verb, buffer_string(&text),
                  reports[kind].remedy);
    }
    if (damage[DAMAGE_LOST_RECORD].count > 0) {
        damage_describe(&damage[DAMAGE_LOST_RECORD], "record", &text);
        warn_user("%s: perf lost %" PRIu64 " sample%s, in %s, %s", input_name, lost_samples,
                  plural(lost_samples), buffer_string(&text), loss_remedy);
        text.size = 0;
    }
    if (damage[DAMAGE_LOSS_MESSAGE].count > 0) {
        damage_describe(&damage[DAMAGE_LOSS_MESSAGE], "message", &text);
        warn_user("%s: perf says that it lost samples, in %s, %s", input_name, buffer_string(&text),
                  loss_remedy);
    }
    buffer_free(&text);
}

/* The chosen events' totals, and the others'. */
struct books {
    uint64_t counted, outside_window, without_period, other_events;
    struct leaf_weight *leaves, all_leaves;
};

static void enter(struct books *books, const struct event_tally *event)
{
    books->counted += event->samples;
    books->outside_window += event->outside_window;
    books->without_period += event->without_period;
    for (size_t id = 0; id < event->leaf_count; id++) {
        books->leaves[id].samples += event->leaves[id].samples;
        books->leaves[id].period += event->leaves[id].period;
        books->all_leaves.samples += event->leaves[id].samples;
        books->all_leaves.period += event->leaves[id].period;
    }
}

/* In frequency mode perf adjusts the period, so a sample is not always worth the same. */
static void warn_if_uneven(const struct books *books, const struct dict *names)
{
    double largest = uneven_points;
    uint32_t moved = NO_ID;
    for (uint32_t id = 0; id < names->count && books->all_leaves.period > 0; id++) {
        const double shift = 100 * fabs(books->leaves[id].samples / books->all_leaves.samples -
                                        books->leaves[id].period / books->all_leaves.period);
        /* Rounded, so that the order of the sums cannot decide between two leaves. */
        const double points = round(shift * 1e6) / 1e6;
        if (points > largest || (points == largest && moved != NO_ID &&
                                 slice_compare(dict_key(names, id), dict_key(names, moved)) < 0)) {
            largest = points;
            moved = id;
        }
    }
    if (moved != NO_ID)
        warn_user("the periods are uneven: weighting would move %.*s by %.1f points; --weight "
                  "period gives the shares of perf report",
                  SLICE_ARGS(slice_head(dict_key(names, moved), 200)), largest);
}

static void print_books(const struct books *books, const struct tally *tally,
                        const struct profile *profile)
{
    const uint64_t damaged = tally->damage[DAMAGE_HEADLESS].count +
                             tally->damage[DAMAGE_BROKEN].count + tally->damage[DAMAGE_CUT].count;
    inform("%" PRIu64 " samples read: %" PRIu64 " counted, %" PRIu64 " of other events, %" PRIu64
           " outside --time, %" PRIu64 " damaged",
           books->counted + books->other_events + books->outside_window + damaged, books->counted,
           books->other_events, books->outside_window, damaged);
    inform("%" PRIu32 " distinct stacks, %" PRIu64 " side-band records, %" PRIu64
           " unrecognised lines, %" PRIu64 " samples lost by perf's records",
           stacks_count(&profile->stacks), tally->side_band_records,
           tally->damage[DAMAGE_UNRECOGNISED].count, tally->lost_samples);
}

static void move_stacks(struct stacks *into, struct stacks *from)
{
    if (stacks_count(into) == 0) {
        *into = *from;
        *from = EMPTY_STACKS;
    }
    for (uint32_t i = 0; i < stacks_count(from); i++)
        stacks_add(into, stacks_get(from, i));
}

void account_samples(struct profile *profile, struct tally *tally,
                     const struct fold_settings *settings)
{
    bool *chosen = events_choose(tally, settings);
    struct books books = {.leaves = allocate(tally->names.count, sizeof *books.leaves)};
    for (uint32_t id = 0; id < tally->events.count; id++) {
        struct event_tally *event = dict_value(&tally->events, id);
        if (chosen[id]) {
            enter(&books, event);
            move_stacks(&profile->stacks, &event->stacks);
        } else {
            books.other_events += event->samples + event->outside_window;
        }
    }
    if (settings->verbose)
        print_books(&books, tally, profile);
    if (books.counted == 0)
        fail("%s", books.outside_window > 0
                       ? "no sample falls inside --time, which counts seconds from the first sample"
                       : "no sample of the event is whole; run perf script again");
    if (!settings->weigh_by_period)
        warn_if_uneven(&books, &tally->names);
    else if (books.without_period > 0 && !settings->flamegraph)
        warn_user("%" PRIu64
                  " sample%s had no period and counted 1; add 'period' to perf script -F",
                  books.without_period, plural(books.without_period));
    profile->names = tally->names;
    tally->names = (struct dict){0};
    free(books.leaves);
    free(chosen);
}
