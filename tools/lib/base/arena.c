#include "base/arena.h"

#include "base/memory.h"

#include <stdlib.h>

enum { ALIGNMENT = 8, SMALL_CHUNK = 64 << 10, HUGE_AFTER = 256 << 10 };

struct arena_chunk {
    struct arena_chunk *older;
    uint64_t room[];
};

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static void add_chunk(struct arena *arena, size_t needed)
{
    const bool huge = arena->used >= HUGE_AFTER;
    const size_t size =
        round_up(sizeof(struct arena_chunk) + needed, huge ? HUGE_PAGE : SMALL_CHUNK);
    struct arena_chunk *chunk = allocate_block(size);
    chunk->older = arena->chunks;
    arena->chunks = chunk;
    arena->next = (char *)chunk->room;
    arena->room = size - sizeof *chunk;
}

void *arena_allocate(struct arena *arena, size_t size)
{
    size = round_up(size, ALIGNMENT);
    if (size > arena->room || !arena->chunks)
        add_chunk(arena, size);
    void *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    arena->used += size;
    return memory;
}

struct slice arena_copy(struct arena *arena, struct slice text)
{
    char *copy = arena_allocate(arena, text.size + 1);
    if (text.size > 0)
        memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return (struct slice){copy, text.size};
}

void arena_free(struct arena *arena)
{
    while (arena->chunks) {
        struct arena_chunk *older = arena->chunks->older;
        free(arena->chunks);
        arena->chunks = older;
    }
    *arena = (struct arena){0};
}
