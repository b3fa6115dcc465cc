/* One kind of damage in an input: how often, and where first. A zeroed one means none. It owns no
 * memory. */
#ifndef BASE_DAMAGE_H
#define BASE_DAMAGE_H

#include "base/buffer.h"
#include "base/slice.h"

struct damage {
    uint64_t count;
    uint64_t first; /* a line number, or a place (split.h) until the input is read */
    char excerpt[64];
};

/* `line` may be empty. */
void damage_note(struct damage *damage, uint64_t place, struct slice line);
void damage_merge(struct damage *into, const struct damage *from);
/* Adds, for a `noun` of "sample": 2 samples (first at line 7: "excerpt") */
void damage_describe(const struct damage *damage, const char *noun, struct buffer *text);

/* The ending of a regular English noun. */
static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
