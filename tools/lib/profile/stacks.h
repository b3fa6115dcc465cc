/* Distinct stacks of frame ids, each with its count. What the ids name is kept by the owner (see
 * profile.h). No stack is empty, and `total` is their sum; going past 2^63-1 ends the program. */
#ifndef PROFILE_STACKS_H
#define PROFILE_STACKS_H

#include "base/dict.h"
#include "profile/count.h"

enum { DEPTH_LIMIT = 65536 };

/* Borrowed: from stacks_get, good until stacks_free. */
struct stack {
    const uint32_t *frames; /* the root first */
    size_t depth;
    struct count count;
};

struct stacks {
    struct dict dict;
    struct count total;
};

#define EMPTY_STACKS ((struct stacks){.dict = DICT_OF(struct count)})

void stacks_add(struct stacks *stacks, struct stack stack);
/* Adds every stack of `from` under new ids: `root_ids` for first frames, `frame_ids` for others. */
void stacks_absorb(struct stacks *into, const struct stacks *from, const uint32_t *root_ids,
                   const uint32_t *frame_ids);
void stacks_free(struct stacks *stacks);
_Noreturn void fail_total_too_large(void);

static inline uint32_t stacks_count(const struct stacks *stacks)
{
    return stacks->dict.count;
}

static inline struct stack stacks_get(const struct stacks *stacks, uint32_t index)
{
    const struct slice key = dict_key(&stacks->dict, index);
    const struct count *count = dict_value(&stacks->dict, index);
    return (struct stack){(const void *)key.data, key.size / sizeof(uint32_t), *count};
}

static inline struct slice stack_key(struct stack stack)
{
    return (struct slice){(const char *)stack.frames, stack.depth * sizeof *stack.frames};
}

static inline uint32_t stack_leaf(struct stack stack)
{
    return stack.frames[stack.depth - 1];
}

/* A stack being built. A zeroed list is empty; its owner frees `ids`. */
struct id_list {
    uint32_t *ids;
    size_t count, capacity;
};

void id_list_grow(struct id_list *list);

static inline void id_list_add(struct id_list *list, uint32_t id)
{
    if (list->count == list->capacity)
        id_list_grow(list);
    list->ids[list->count++] = id;
}

#endif
