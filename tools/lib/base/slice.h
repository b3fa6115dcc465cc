/* A run of bytes that someone else owns. It need not end in NUL, may hold any byte, and is good
 * for as long as its owner says. Nothing here allocates or depends on the locale. */
#ifndef BASE_SLICE_H
#define BASE_SLICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct slice {
    const char *data;
    size_t size;
};

#define EMPTY_SLICE ((struct slice){"", 0})
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
/* The two arguments of printf's "%.*s". */
#define SLICE_ARGS(text) (int)(text).size, (text).data

static inline bool is_digit(char c)
{
    return (unsigned char)(c - '0') < 10;
}

static inline bool is_hex(char c)
{
    return is_digit(c) || (unsigned char)(c - 'a') < 6;
}

static inline bool is_letter(char c)
{
    return (unsigned char)((c | 0x20) - 'a') < 26;
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static inline bool is_in_word(char c)
{
    return !is_blank(c);
}

static inline bool is_control(char c)
{
    return (unsigned char)c < 0x20 || c == 0x7f;
}

static inline struct slice slice_of(const char *text)
{
    return (struct slice){text, strlen(text)};
}

static inline struct slice slice_between(const char *start, const char *end)
{
    return (struct slice){start, (size_t)(end - start)};
}

static inline const char *slice_end(struct slice text)
{
    return text.data + text.size;
}

/* The first `size` bytes, or all if there are fewer. */
static inline struct slice slice_head(struct slice text, size_t size)
{
    return (struct slice){text.data, size < text.size ? size : text.size};
}

/* What slice_head leaves. */
static inline struct slice slice_from(struct slice text, size_t offset)
{
    return slice_between(slice_end(slice_head(text, offset)), slice_end(text));
}

static inline bool slice_equal(struct slice a, struct slice b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool slice_is(struct slice text, const char *word)
{
    return slice_equal(text, slice_of(word));
}

static inline bool slice_starts(struct slice text, const char *prefix)
{
    const size_t size = strlen(prefix);
    return text.size >= size && memcmp(text.data, prefix, size) == 0;
}

static inline bool slice_ends(struct slice text, const char *suffix)
{
    const size_t size = strlen(suffix);
    return text.size >= size && memcmp(slice_end(text) - size, suffix, size) == 0;
}

/* The slice_drop functions shorten `text` and return true, or leave it and return false. */
static inline bool slice_drop_prefix(struct slice *text, const char *prefix)
{
    if (!slice_starts(*text, prefix))
        return false;
    *text = slice_from(*text, strlen(prefix));
    return true;
}

static inline bool slice_drop_suffix(struct slice *text, const char *suffix)
{
    if (!slice_ends(*text, suffix))
        return false;
    text->size -= strlen(suffix);
    return true;
}

/* How many bytes at the start, or at the end, pass `test`. */
static inline size_t slice_span(struct slice text, bool (*test)(char))
{
    size_t size = 0;
    while (size < text.size && test(text.data[size]))
        size++;
    return size;
}

static inline size_t slice_span_back(struct slice text, bool (*test)(char))
{
    size_t size = 0;
    while (size < text.size && test(text.data[text.size - 1 - size]))
        size++;
    return size;
}

/* False for an empty slice. */
static inline bool slice_all(struct slice text, bool (*test)(char))
{
    return text.size > 0 && slice_span(text, test) == text.size;
}

/* Drops `marker` and one or more bytes that pass `test` from the end: ".isra." and digits, say. */
static inline bool slice_drop_tail(struct slice *text, const char *marker, bool (*test)(char))
{
    struct slice rest = slice_head(*text, text->size - slice_span_back(*text, test));
    if (rest.size == text->size || !slice_drop_suffix(&rest, marker))
        return false;
    *text = rest;
    return true;
}

static inline struct slice slice_trim_end(struct slice text)
{
    return slice_head(text, text.size - slice_span_back(text, is_blank));
}

static inline struct slice slice_trim(struct slice text)
{
    return slice_trim_end(slice_from(text, slice_span(text, is_blank)));
}

/* Takes the bytes before the next `separator` (or all) out of `rest`, and the separator too. */
static inline struct slice slice_take_until(struct slice *rest, char separator)
{
    const char *found = rest->size ? memchr(rest->data, separator, rest->size) : NULL;
    const struct slice taken = found ? slice_between(rest->data, found) : *rest;
    *rest = slice_from(*rest, taken.size + 1);
    return taken;
}

/* Takes the next run of non-blank bytes out of `rest`; empty when there is none. */
struct slice slice_take_word(struct slice *rest);
/* What follows the last `separator`, or all of `text`: a path's base name, say. */
struct slice slice_after_last(struct slice text, char separator);

/* Byte order, as `LC_ALL=C sort`. */
int slice_compare(struct slice a, struct slice b);
/* These two return NULL if `needle` is absent. */
const char *slice_find(struct slice text, const char *needle);
const char *slice_find_last(struct slice text, const char *needle);
bool slice_contains(struct slice text, const char *needle);
/* `words` ends in NULL. */
bool slice_is_any(struct slice text, const char *const *words);
bool slice_starts_any(struct slice text, const char *const *words);
/* The bracket that matches the last byte of `text`, or NULL. */
const char *slice_opening(struct slice text, char open, char close);

/* Both refuse empty text, stray bytes and overflow. Hex may have either case and a "0x". */
bool slice_to_decimal(struct slice text, uint64_t *value);
bool slice_to_hex(struct slice text, uint64_t *value);

#endif
