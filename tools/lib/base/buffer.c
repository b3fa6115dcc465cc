#include "base/buffer.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

char *buffer_room(struct buffer *buffer, size_t size)
{
    if (!buffer->data || size > buffer->capacity - buffer->size)
        buffer->data = reserve(buffer->data, &buffer->capacity, buffer->size + size, 1);
    return buffer->data + buffer->size;
}

void buffer_add(struct buffer *buffer, struct slice text)
{
    if (text.size == 0)
        return;
    memcpy(buffer_room(buffer, text.size), text.data, text.size);
    buffer->size += text.size;
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, slice_of(text));
}

void buffer_repeat(struct buffer *buffer, const char *text, size_t times)
{
    while (times-- > 0)
        buffer_add_text(buffer, text);
}

void buffer_vformat(struct buffer *buffer, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int size = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (size < 0)
        fail_out_of_memory();
    const size_t room = (size_t)size + 1;
    (void)vsnprintf(buffer_room(buffer, room), room, format, arguments);
    buffer->size += (size_t)size;
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(buffer, format, arguments);
    va_end(arguments);
}

void buffer_add_inert(struct buffer *buffer, struct slice text, enum invalid_bytes invalid)
{
    while (text.size > 0)
        buffer_add(buffer, glyph_take_inert(&text, invalid));
}

size_t buffer_replace(struct buffer *buffer, struct slice part, const char *text)
{
    const struct slice added = slice_of(text);
    const size_t start = (size_t)(part.data - buffer_slice(buffer).data);
    const size_t after = buffer->size - start - part.size;
    (void)buffer_room(buffer, added.size);
    memmove(buffer->data + start + added.size, buffer->data + start + part.size, after);
    memcpy(buffer->data + start, added.data, added.size);
    buffer->size = start + added.size + after;
    return start + added.size;
}

const char *buffer_string(struct buffer *buffer)
{
    *buffer_room(buffer, 1) = '\0';
    return buffer->data;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}
