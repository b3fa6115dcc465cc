/* The one hash table. It numbers distinct byte strings 0, 1, 2... in order of arrival, and keeps a
 * value of `value_size` bytes with each, zeroed at first. A zeroed dict is empty and has no values.
 * The dict owns its copies of the keys; keys and values are aligned to 8 bytes, never move, and
 * last until dict_free. Nothing is removed. */
#ifndef BASE_DICT_H
#define BASE_DICT_H

#include "base/arena.h"
#include "base/slice.h"

#define NO_ID UINT32_MAX
/* An empty dict with values of this type. */
#define DICT_OF(type) ((struct dict){.value_size = (sizeof(type) + 7) / 8 * 8})

/* The value lies just before this, so that one cache miss fetches both. */
struct dict_key {
    uint64_t size;
    char bytes[];
};

struct dict {
    size_t value_size;
    uint32_t count;
    struct dict_key **keys;
    size_t key_capacity;
    struct dict_slot *slots;
    size_t slot_count;
    struct arena arena;
};

/* The key's id. It is new if it equals the count before the call. */
uint32_t dict_add(struct dict *dict, struct slice key);
/* The key's id, or NO_ID. */
uint32_t dict_find(const struct dict *dict, struct slice key);
/* Leaves the dict empty and ready for values of the same size. */
void dict_free(struct dict *dict);

static inline struct slice dict_key(const struct dict *dict, uint32_t id)
{
    return (struct slice){dict->keys[id]->bytes, (size_t)dict->keys[id]->size};
}

static inline void *dict_value(const struct dict *dict, uint32_t id)
{
    return (char *)dict->keys[id] - dict->value_size;
}

/* The key's value, added if need be. */
static inline void *dict_at(struct dict *dict, struct slice key)
{
    return dict_value(dict, dict_add(dict, key));
}

#endif
