/* Bytes that grow. A zeroed buffer is empty and ready; set `size` to 0 to reuse one. A slice of a
 * buffer is good until the next addition, so never add a buffer's own bytes to it. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/glyph.h"
#include "base/message.h"
#include "base/slice.h"

#include <stdarg.h>

struct buffer {
    char *data;
    size_t size, capacity;
};

static inline struct slice buffer_slice(const struct buffer *buffer)
{
    return buffer->data ? (struct slice){buffer->data, buffer->size} : EMPTY_SLICE;
}

/* Makes room for `size` more bytes and returns where they would go. */
char *buffer_room(struct buffer *buffer, size_t size);
void buffer_add(struct buffer *buffer, struct slice text);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_repeat(struct buffer *buffer, const char *text, size_t times);
void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vformat(struct buffer *buffer, const char *format, va_list arguments);
/* Adds text from a profile in a form that is safe to show: see glyph_take_inert. */
void buffer_add_inert(struct buffer *buffer, struct slice text, enum invalid_bytes invalid);
/* Replaces `part`, a slice of this buffer, by `text`, which is not. Returns the offset after it. */
size_t buffer_replace(struct buffer *buffer, struct slice part, const char *text);
/* The contents with a NUL after them. */
const char *buffer_string(struct buffer *buffer);
void buffer_free(struct buffer *buffer);

#endif
