/* All that has been read from perf text: each event's stacks under one table of names, and what
 * could not be counted. It owns everything in it. */
#ifndef PERF_TALLY_H
#define PERF_TALLY_H

#include "base/damage.h"
#include "profile/stacks.h"

enum perf_damage {
    DAMAGE_UNRECOGNISED, /* lines */
    DAMAGE_HEADLESS,     /* call chains */
    DAMAGE_BROKEN,       /* samples */
    DAMAGE_CUT,          /* samples */
    DAMAGE_HALF_CHAIN,   /* samples, counted with their kernel half only */
    DAMAGE_LOST_RECORD,
    DAMAGE_LOSS_MESSAGE,
    DAMAGE_TOO_DEEP,
    DAMAGE_KINDS,
};

struct leaf_weight {
    double samples, period;
};

struct event_tally {
    struct stacks stacks;
    uint64_t samples, outside_window, without_period;
    uint64_t first_input, first_place;
    struct leaf_weight *leaves; /* by name id; shows whether the periods are even */
    size_t leaf_count, leaf_capacity;
};

struct tally {
    struct dict names;
    struct dict events; /* name, as printed -> struct event_tally */
    /* "joined\nplain" -> struct damage: see tally_note_split_name */
    struct dict split_names;
    struct damage damage[DAMAGE_KINDS];
    uint64_t lost_samples, side_band_records;
};

#define EMPTY_TALLY                                                                                \
    ((struct tally){.events = DICT_OF(struct event_tally), .split_names = DICT_OF(struct damage)})

/* The pointer lasts as long as the tally. */
struct event_tally *tally_event(struct tally *tally, struct slice name, uint64_t input,
                                uint64_t place);
/* `period` is 0 if perf printed none. */
void tally_add_sample(struct event_tally *event, struct stack stack, uint64_t period);

/* A short line above a header is the start of a name that holds a newline, or it is junk. The
 * sample goes under `joined`; tally_settle_names moves it if a thread called `plain` turns up. */
void tally_note_split_name(struct tally *tally, struct slice joined, struct slice plain,
                           const struct damage *line);
void tally_settle_names(struct tally *tally);

/* Moves all of `from` into `into`, whose ids stay as they are. */
void tally_merge(struct tally *into, struct tally *from);
void tally_free(struct tally *tally);

#endif
