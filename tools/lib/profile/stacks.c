#include "profile/stacks.h"

#include "base/memory.h"
#include "base/message.h"

#include <stdlib.h>

void fail_total_too_large(void)
{
    fail("the counts add up to more than the limit of 2^63-1; use smaller weights");
}

void stacks_add(struct stacks *stacks, struct stack stack)
{
    count_add(&stacks->total, stack.count);
    if (count_is_too_large(stack.count) || count_is_too_large(stacks->total))
        fail_total_too_large();
    count_add(dict_at(&stacks->dict, stack_key(stack)), stack.count);
}

void stacks_absorb(struct stacks *into, const struct stacks *from, const uint32_t *root_ids,
                   const uint32_t *frame_ids)
{
    struct id_list frames = {0};
    for (uint32_t i = 0; i < stacks_count(from); i++) {
        const struct stack stack = stacks_get(from, i);
        frames.count = 0;
        id_list_add(&frames, root_ids[stack.frames[0]]);
        for (size_t level = 1; level < stack.depth; level++)
            id_list_add(&frames, frame_ids[stack.frames[level]]);
        stacks_add(into, (struct stack){frames.ids, frames.count, stack.count});
    }
    free(frames.ids);
}

void stacks_free(struct stacks *stacks)
{
    dict_free(&stacks->dict);
    stacks->total = count_of(0);
}

void id_list_grow(struct id_list *list)
{
    list->ids = reserve(list->ids, &list->capacity, list->count + 1, sizeof *list->ids);
}
