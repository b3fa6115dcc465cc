/* Stable names: a frame's name less what changes from one run or build to the next. Overloads stay
 * apart, and a stable name is its own stable name. Both functions are renamers (profile.h). */
#ifndef PROFILE_STABLE_H
#define PROFILE_STABLE_H

#include "base/buffer.h"

void stable_add_frame(struct slice name, struct buffer *stable);
/* Drops the ids of `stackfold --pid` and `--tid` too. */
void stable_add_thread(struct slice name, struct buffer *stable);

#endif
