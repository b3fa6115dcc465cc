/* Folds perf text into a profile. A file is split across threads; several inputs, which may be
 * pipes, are read side by side. Neither the result nor the messages depend on how. */
#ifndef PERF_FOLD_H
#define PERF_FOLD_H

#include "base/input.h"
#include "perf/settings.h"
#include "profile/profile.h"

/* `profile` is empty. Warns of damage, and ends the program if an input has no usable sample. */
void fold_perf_text(struct profile *profile, struct paths paths,
                    const struct fold_settings *settings);

#endif
