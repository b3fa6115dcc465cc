#include "profile/shares.h"

#include "base/memory.h"
#include "profile/frame.h"

#include <stdlib.h>

struct sum {
    struct count samples;
    uint32_t last_stack; /* one more than the index of the stack that was added last */
};

/* One for each name, and one more for NO_CALLER. */
static struct sum *start_sums(const struct profile *profile)
{
    return allocate((size_t)profile->names.count + 1, sizeof(struct sum));
}

static void add_once(struct sum *sum, uint32_t index, struct count samples)
{
    if (sum->last_stack != index + 1)
        count_add(&sum->samples, samples);
    sum->last_stack = index + 1;
}

static struct shares finish_sums(const struct profile *profile, struct sum *sums)
{
    const uint32_t names = profile->names.count;
    struct shares shares = {allocate((size_t)names + 1, sizeof *shares.items), 0};
    for (uint32_t id = 0; id <= names; id++)
        if (sums[id].last_stack > 0)
            shares.items[shares.count++] = (struct share){
                id < names ? profile_name(profile, id) : slice_of(NO_CALLER), sums[id].samples};
    free(sums);
    return shares;
}

enum part { ROOT, LEAF, EVERY_FRAME };

static struct shares sum_part(const struct profile *profile, enum part part)
{
    struct sum *sums = start_sums(profile);
    for (uint32_t index = 0; index < stacks_count(&profile->stacks); index++) {
        const struct stack stack = stacks_get(&profile->stacks, index);
        if (profile_is_filtered(profile, stack))
            continue;
        const size_t end = part == ROOT ? 1 : stack.depth;
        for (size_t i = part == LEAF ? end - 1 : 0; i < end; i++)
            add_once(&sums[stack.frames[i]], index, stack.count);
    }
    return finish_sums(profile, sums);
}

struct shares shares_self(const struct profile *profile)
{
    return sum_part(profile, LEAF);
}

struct shares shares_total(const struct profile *profile)
{
    return sum_part(profile, EVERY_FRAME);
}

struct shares shares_of_threads(const struct profile *profile)
{
    return sum_part(profile, ROOT);
}

/* Adds the stack to the totals, and returns whether it has a chosen frame. */
static bool note_match(struct neighbours *found, const struct profile *profile, struct stack stack,
                       const bool *chosen, size_t first)
{
    while (first < stack.depth && !chosen[stack.frames[first]])
        first++;
    if (first == stack.depth || profile_is_filtered(profile, stack))
        return false;
    count_add(&found->matched, stack.count);
    if (chosen[stack_leaf(stack)])
        count_add(&found->self, stack.count);
    return true;
}

struct neighbours shares_of_callers(const struct profile *profile, const bool *chosen,
                                    bool has_thread)
{
    struct neighbours found = {0};
    struct sum *sums = start_sums(profile);
    const uint32_t nobody = profile->names.count;
    const uint32_t unknown = dict_find(&profile->names, slice_of(UNKNOWN_FRAME));
    const size_t outermost = has_thread ? 1 : 0;
    for (uint32_t index = 0; index < stacks_count(&profile->stacks); index++) {
        const struct stack stack = stacks_get(&profile->stacks, index);
        if (!note_match(&found, profile, stack, chosen, outermost))
            continue;
        for (size_t i = outermost; i < stack.depth; i++) {
            const uint32_t caller = i > outermost ? stack.frames[i - 1] : nobody;
            if (chosen[stack.frames[i]] && (caller == nobody || !chosen[caller]))
                add_once(&sums[caller == unknown ? nobody : caller], index, stack.count);
        }
    }
    found.orphans = sums[nobody].samples;
    found.shares = finish_sums(profile, sums);
    return found;
}

struct neighbours shares_of_callees(const struct profile *profile, const bool *chosen)
{
    struct neighbours found = {0};
    struct sum *sums = start_sums(profile);
    for (uint32_t index = 0; index < stacks_count(&profile->stacks); index++) {
        const struct stack stack = stacks_get(&profile->stacks, index);
        if (!note_match(&found, profile, stack, chosen, 0))
            continue;
        for (size_t i = 1; i < stack.depth; i++)
            if (chosen[stack.frames[i - 1]] && !chosen[stack.frames[i]])
                add_once(&sums[stack.frames[i]], index, stack.count);
    }
    found.shares = finish_sums(profile, sums);
    return found;
}

int share_compare(struct share a, struct share b)
{
    const int order = count_compare(b.samples, a.samples);
    return order != 0 ? order : slice_compare(a.name, b.name);
}

static int compare_items(const void *a, const void *b)
{
    return share_compare(*(const struct share *)a, *(const struct share *)b);
}

void shares_sort(struct shares shares)
{
    qsort(shares.items, shares.count, sizeof *shares.items, compare_items);
}
