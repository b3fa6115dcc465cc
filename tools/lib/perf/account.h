/* Closes the books on a tally: every sample is in the profile, or a message says why not. */
#ifndef PERF_ACCOUNT_H
#define PERF_ACCOUNT_H

#include "perf/settings.h"
#include "perf/tally.h"
#include "profile/profile.h"

/* One warning for each kind of damage in an input. `damage` is by enum perf_damage, and holds line
 * numbers. */
void account_damage(const char *input_name, const struct damage *damage, uint64_t lost_samples);
/* Moves the chosen event's stacks into `profile`, which is empty. The tally must hold an event. */
void account_samples(struct profile *profile, struct tally *tally,
                     const struct fold_settings *settings);

#endif
