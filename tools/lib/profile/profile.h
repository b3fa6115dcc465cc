/* A profile in memory: stacks, and the names behind their ids. It owns both. `names` may hold some
 * that no stack uses. Ids follow the order of arrival, so sort before printing. */
#ifndef PROFILE_PROFILE_H
#define PROFILE_PROFILE_H

#include "base/buffer.h"
#include "profile/stacks.h"

/* As a whole stack: the samples that frameclass set aside. */
#define FILTERED_FRAME "[filtered]"

struct profile {
    struct dict names;
    struct stacks stacks;
};

#define EMPTY_PROFILE ((struct profile){.stacks = EMPTY_STACKS})

/* Adds the new spelling of `name` to `renamed`. */
typedef void renamer(struct slice name, struct buffer *renamed);

/* Adds each name of `from` to `into`, through `rename` unless that is NULL. Returns the new id for
 * each old one; the caller frees. */
uint32_t *names_absorb(struct dict *into, const struct dict *from, renamer *rename);
/* Moves all of `from` into `into`, leaving `from` empty. */
void profile_merge(struct profile *into, struct profile *from);
/* Stacks that come to read the same are summed. */
void profile_rename(struct profile *profile, renamer *rename_root, renamer *rename_frame);
struct count profile_filtered(const struct profile *profile);
void profile_free(struct profile *profile);

static inline struct slice profile_name(const struct profile *profile, uint32_t id)
{
    return dict_key(&profile->names, id);
}

static inline bool profile_is_filtered(const struct profile *profile, struct stack stack)
{
    return stack.depth == 1 && slice_is(profile_name(profile, stack.frames[0]), FILTERED_FRAME);
}

#endif
