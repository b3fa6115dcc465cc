/* The names that FlameGraph's stackcollapse-perf.pl gives, for people whose files must stay
 * comparable with that script's. They lose detail on purpose; stackfold(1) lists how. */
#ifndef PERF_FLAMEGRAPH_H
#define PERF_FLAMEGRAPH_H

#include "base/buffer.h"
#include "perf/frame_line.h"
#include "perf/settings.h"

/* Whether the names also depend on the frame's address or thread. */
bool flamegraph_needs_context(const struct perf_frame *frame, const struct fold_settings *settings);
/* Adds the frame's names to `names`, outermost first, each followed by ';'. There may be none. */
void flamegraph_spell(const struct perf_frame *frame, struct slice address, struct slice thread,
                      const struct fold_settings *settings, struct buffer *names);

#endif
