/* Bytes from a profile, read as characters for display. Nothing here allocates. */
#ifndef BASE_GLYPH_H
#define BASE_GLYPH_H

#include "base/slice.h"

enum { GLYPH_INVALID = 0x110000 };

struct glyph {
    struct slice bytes;
    uint32_t code; /* GLYPH_INVALID for one byte that is not UTF-8 */
};

enum invalid_bytes { INVALID_KEPT, INVALID_REPLACED };

/* Takes one character out of `rest`, which must not be empty. */
struct glyph glyph_take(struct slice *rest);
/* True for what would steer a terminal or reorder the text around it. */
bool glyph_is_active(uint32_t code);
/* Takes one character and returns what to print for it, at most three bytes for each taken: a
 * space for an active one, and a space inside "##[", which a GitHub runner would obey. */
struct slice glyph_take_inert(struct slice *rest, enum invalid_bytes invalid);

/* Terminal columns. */
size_t glyph_width(struct slice text);
/* The longest start, or end, of `text` that fits in `width` columns. */
struct slice glyph_head(struct slice text, size_t width);
struct slice glyph_tail(struct slice text, size_t width);

#endif
