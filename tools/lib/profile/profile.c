#include "profile/profile.h"

#include "base/memory.h"

#include <stdlib.h>

uint32_t *names_absorb(struct dict *into, const struct dict *from, renamer *rename)
{
    uint32_t *ids = allocate(from->count, sizeof *ids);
    struct buffer renamed = {0};
    for (uint32_t id = 0; id < from->count; id++) {
        renamed.size = 0;
        if (rename)
            rename(dict_key(from, id), &renamed);
        ids[id] = dict_add(into, rename ? buffer_slice(&renamed) : dict_key(from, id));
    }
    buffer_free(&renamed);
    return ids;
}

void profile_merge(struct profile *into, struct profile *from)
{
    /* Copy the smaller one. */
    if (stacks_count(&from->stacks) > stacks_count(&into->stacks)) {
        const struct profile larger = *from;
        *from = *into;
        *into = larger;
    }
    uint32_t *ids = names_absorb(&into->names, &from->names, NULL);
    stacks_absorb(&into->stacks, &from->stacks, ids, ids);
    free(ids);
    profile_free(from);
}

void profile_rename(struct profile *profile, renamer *rename_root, renamer *rename_frame)
{
    struct profile renamed = EMPTY_PROFILE;
    uint32_t *frame_ids = names_absorb(&renamed.names, &profile->names, rename_frame);
    uint32_t *root_ids = rename_root == rename_frame
                             ? frame_ids
                             : names_absorb(&renamed.names, &profile->names, rename_root);
    bool same_ids = true;
    for (uint32_t id = 0; id < profile->names.count; id++)
        same_ids = same_ids && frame_ids[id] == id && root_ids[id] == id;
    if (same_ids) {
        renamed.stacks = profile->stacks;
        profile->stacks = EMPTY_STACKS;
    } else {
        stacks_absorb(&renamed.stacks, &profile->stacks, root_ids, frame_ids);
    }
    if (root_ids != frame_ids)
        free(root_ids);
    free(frame_ids);
    profile_free(profile);
    *profile = renamed;
}

struct count profile_filtered(const struct profile *profile)
{
    const uint32_t name = dict_find(&profile->names, slice_of(FILTERED_FRAME));
    const struct slice key = {(const char *)&name, sizeof name};
    const uint32_t index = dict_find(&profile->stacks.dict, key);
    return index == NO_ID ? count_of(0) : stacks_get(&profile->stacks, index).count;
}

void profile_free(struct profile *profile)
{
    dict_free(&profile->names);
    stacks_free(&profile->stacks);
}
