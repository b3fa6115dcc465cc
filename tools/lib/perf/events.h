/* Chooses the one event whose samples are counted, since periods of different events are in
 * different units. The halves of a hybrid CPU are one event. */
#ifndef PERF_EVENTS_H
#define PERF_EVENTS_H

#include "perf/settings.h"
#include "perf/tally.h"

/* Returns, by event id, which are chosen; the caller frees. The tally must hold an event. Warns
 * when the choice was not the user's, and ends the program if --event does not name just one. */
bool *events_choose(const struct tally *tally, const struct fold_settings *settings);

#endif
