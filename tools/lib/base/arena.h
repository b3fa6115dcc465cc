/* Many small allocations that are freed together. A zeroed arena is empty and ready. Memory never
 * moves, is aligned to 8 bytes, is not zeroed, and lasts until arena_free. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/slice.h"

struct arena {
    struct arena_chunk *chunks;
    char *next;
    size_t room;
    size_t used; /* bytes handed out */
};

void *arena_allocate(struct arena *arena, size_t size);
/* The copy is followed by a NUL. */
struct slice arena_copy(struct arena *arena, struct slice text);
void arena_free(struct arena *arena);

#endif
