#include "base/dict.h"

#include "base/memory.h"

#include <stdlib.h>

/* Open addressing, at most half full. */
struct dict_slot {
    uint32_t hash;
    uint32_t id_plus_one; /* 0 in a free slot */
};

static uint64_t load(const char *bytes, size_t size)
{
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

static uint64_t mix(uint64_t state, uint64_t word)
{
    state = (state ^ word) * 0x9e3779b97f4a7c15U;
    return state ^ state >> 32;
}

/* Two lanes, so that the multiplications overlap. The last loads may cover bytes twice. */
static uint32_t hash_of(struct slice key)
{
    uint64_t left = key.size * 0xc2b2ae3d27d4eb4fU, right = 0x27d4eb2f165667c5U;
    const char *next = key.data, *end = slice_end(key);
    for (; end - next > 16; next += 16) {
        left = mix(left, load(next, 8));
        right = mix(right, load(next + 8, 8));
    }
    if (key.size >= 8) {
        left = mix(left, load(key.size >= 16 ? end - 16 : key.data, 8));
        right = mix(right, load(end - 8, 8));
    } else {
        for (; next < end; next++)
            right = right << 8 ^ (unsigned char)*next;
    }
    return (uint32_t)mix(mix(0, left), right);
}

static struct dict_slot *locate(const struct dict *dict, struct slice key, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        struct dict_slot *slot = &dict->slots[i & (dict->slot_count - 1)];
        if (slot->id_plus_one == 0 ||
            (slot->hash == hash && slice_equal(dict_key(dict, slot->id_plus_one - 1), key)))
            return slot;
    }
}

static void grow(struct dict *dict)
{
    if (dict->count >= UINT32_MAX / 4)
        fail_out_of_memory();
    const size_t slot_count = dict->slot_count ? dict->slot_count * 4 : 256;
    /* Not calloc: its pages would fault twice, once when probed and again when written. */
    struct dict_slot *slots = allocate_block(slot_count * sizeof *slots);
    memset(slots, 0, slot_count * sizeof *slots);
    for (size_t old = 0; old < dict->slot_count; old++) {
        if (dict->slots[old].id_plus_one == 0)
            continue;
        size_t i = dict->slots[old].hash & (slot_count - 1);
        while (slots[i].id_plus_one != 0)
            i = (i + 1) & (slot_count - 1);
        slots[i] = dict->slots[old];
    }
    free(dict->slots);
    dict->slots = slots;
    dict->slot_count = slot_count;
}

static void store(struct dict *dict, struct slice key)
{
    char *value =
        arena_allocate(&dict->arena, dict->value_size + sizeof(struct dict_key) + key.size);
    memset(value, 0, dict->value_size);
    struct dict_key *copy = (void *)(value + dict->value_size);
    copy->size = key.size;
    if (key.size > 0)
        memcpy(copy->bytes, key.data, key.size);
    dict->keys = reserve(dict->keys, &dict->key_capacity, (size_t)dict->count + 1,
                         sizeof(struct dict_key *));
    dict->keys[dict->count++] = copy;
}

uint32_t dict_add(struct dict *dict, struct slice key)
{
    if (dict->count >= dict->slot_count / 2)
        grow(dict);
    const uint32_t hash = hash_of(key);
    struct dict_slot *slot = locate(dict, key, hash);
    if (slot->id_plus_one == 0) {
        store(dict, key);
        *slot = (struct dict_slot){hash, dict->count};
    }
    return slot->id_plus_one - 1;
}

uint32_t dict_find(const struct dict *dict, struct slice key)
{
    return dict->count ? locate(dict, key, hash_of(key))->id_plus_one - 1 : NO_ID;
}

void dict_free(struct dict *dict)
{
    free(dict->keys);
    free(dict->slots);
    arena_free(&dict->arena);
    *dict = (struct dict){.value_size = dict->value_size};
}
