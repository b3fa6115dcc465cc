#include "base/slice.h"

struct slice slice_take_word(struct slice *rest)
{
    const struct slice start = slice_from(*rest, slice_span(*rest, is_blank));
    const size_t size = slice_span(start, is_in_word);
    *rest = slice_from(start, size);
    return slice_head(start, size);
}

struct slice slice_after_last(struct slice text, char separator)
{
    const char *found = text.size ? memrchr(text.data, separator, text.size) : NULL;
    return found ? slice_between(found + 1, slice_end(text)) : text;
}

int slice_compare(struct slice a, struct slice b)
{
    const size_t shared = a.size < b.size ? a.size : b.size;
    const int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

const char *slice_find(struct slice text, const char *needle)
{
    /* Names are short, so memmem's set-up costs more than it saves. */
    while (text.size > 0) {
        const char *found = memchr(text.data, needle[0], text.size);
        if (!found || slice_starts(slice_between(found, slice_end(text)), needle))
            return found;
        text = slice_between(found + 1, slice_end(text));
    }
    return NULL;
}

const char *slice_find_last(struct slice text, const char *needle)
{
    for (size_t left = text.size; left > 0;) {
        const char *found = memrchr(text.data, needle[0], left);
        if (!found || slice_starts(slice_between(found, slice_end(text)), needle))
            return found;
        left = (size_t)(found - text.data);
    }
    return NULL;
}

bool slice_contains(struct slice text, const char *needle)
{
    return slice_find(text, needle) != NULL;
}

bool slice_is_any(struct slice text, const char *const *words)
{
    while (*words && !slice_is(text, *words))
        words++;
    return *words != NULL;
}

bool slice_starts_any(struct slice text, const char *const *words)
{
    while (*words && !slice_starts(text, *words))
        words++;
    return *words != NULL;
}

const char *slice_opening(struct slice text, char open, char close)
{
    if (text.size == 0 || text.data[text.size - 1] != close)
        return NULL;
    size_t depth = 0;
    for (size_t i = text.size; i-- > 0;) {
        if (text.data[i] == close)
            depth++;
        else if (text.data[i] == open && --depth == 0)
            return text.data + i;
    }
    return NULL;
}

bool slice_to_decimal(struct slice text, uint64_t *value)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < text.size; i++) {
        const uint64_t digit = (uint64_t)(text.data[i] - '0');
        if (!is_digit(text.data[i]) || (i >= 19 && sum > (UINT64_MAX - digit) / 10))
            return false;
        sum = sum * 10 + digit;
    }
    *value = sum;
    return text.size > 0;
}

bool slice_to_hex(struct slice text, uint64_t *value)
{
    uint64_t sum = 0;
    (void)slice_drop_prefix(&text, "0x");
    for (size_t i = 0; i < text.size; i++) {
        const char c = (char)(is_letter(text.data[i]) ? text.data[i] | 0x20 : text.data[i]);
        if (!is_hex(c) || sum >> 60)
            return false;
        sum = sum << 4 | (uint64_t)(is_digit(c) ? c - '0' : c - 'a' + 10);
    }
    *value = sum;
    return text.size > 0;
}
