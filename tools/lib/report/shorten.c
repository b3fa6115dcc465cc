#include "report/shorten.h"

#define GAP "…"

/* Each step takes one thing out of the name, or returns false. They start over each time, so a name
 * that no compiler would write is only cut. */
typedef bool step(struct buffer *name);
enum { STEP_SIZE_LIMIT = 16384 };

static bool is_in_identifier(char c)
{
    return is_letter(c) || is_digit(c) || c == '_';
}

/* The bracketed group that starts `text`, or else its first byte. */
static struct slice next_piece(struct slice text)
{
    static const char pairs[] = "()<>[]{}";
    const char *pair = memchr(pairs, text.data[0], sizeof pairs - 1);
    size_t depth = 0;
    for (size_t i = 0; pair && (pair - pairs) % 2 == 0 && i < text.size; i++) {
        depth += text.data[i] == pair[0];
        if (text.data[i] == pair[1] && --depth == 0)
            return slice_head(text, i + 1);
    }
    return slice_head(text, 1);
}

/* The last group in `open` brackets that follows a word and has something to lose. Not these:
 * main.(*Cart).Total   (anonymous namespace)::tangle   Cart+<Run>d__5 */
static struct slice last_group(struct slice name, char open)
{
    struct slice found = {slice_end(name), 0};
    for (struct slice rest = name, piece; rest.size > 0; rest = slice_from(rest, piece.size)) {
        piece = next_piece(rest);
        if (piece.data == name.data || piece.data[0] != open || piece.size <= sizeof GAP + 1)
            continue;
        const char before = piece.data[-1];
        if (is_in_identifier(before) ||
            (open == '(' && strchr(" >)]", before) && !slice_starts(piece, "(anonymous")))
            found = piece;
    }
    return found;
}

static bool empty_group(struct buffer *name, char open)
{
    const struct slice group = last_group(buffer_slice(name), open);
    if (group.size > 0)
        buffer_replace(name, (struct slice){group.data + 1, group.size - 2}, GAP);
    return group.size > 0;
}

static bool drop_arguments(struct buffer *name)
{
    return empty_group(name, '(');
}

static bool drop_type_arguments(struct buffer *name)
{
    return empty_group(name, '<');
}

/* JS:*fib /opt/app/src/shop.js:1:40   py::Cart.total:/opt/app/src/shop.py */
static bool ends_in_source_file(struct slice name)
{
    return slice_starts(name, "py::") || slice_drop_tail(&name, ":", is_digit);
}

static bool drop_directories(struct buffer *name)
{
    const struct slice text = buffer_slice(name);
    const char *first = slice_find(text, "/"), *last = slice_find_last(text, "/");
    if (first == last || !ends_in_source_file(text))
        return false;
    buffer_replace(name, slice_between(first, last), GAP);
    return true;
}

/* instance bool [System.Linq] System.Linq.Enumerable::Any()   int java.lang.String.length() */
static bool drop_return_type(struct buffer *name)
{
    const struct slice text = buffer_slice(name);
    const char *start = text.data;
    bool is_qualified = false;
    for (struct slice rest = text, piece; rest.size > 0; rest = slice_from(rest, piece.size)) {
        piece = next_piece(rest);
        if (piece.data[0] == '(' && is_qualified && piece.data[-1] != '.' && piece.data[-1] != ':')
            break;
        is_qualified = is_qualified || piece.data[0] == '.' || piece.data[0] == ':';
        /* Mono puts a blank before the arguments: Shop.P:Fib (int) */
        if (piece.data[0] == ' ' && !slice_starts(rest, " (")) {
            start = piece.data + 1;
            is_qualified = false;
        }
    }
    if (start == text.data || !is_qualified || ends_in_source_file(text))
        return false;
    buffer_replace(name, slice_between(text.data, start), "");
    return true;
}

static bool is_separator(char c)
{
    return c == '.' || c == ':' || c == '/';
}

/* System.Linq.Enumerable::Any, down to Enumerable::Any */
static bool drop_namespace(struct buffer *name)
{
    const struct slice text = buffer_slice(name);
    const char *second_part = NULL;
    size_t separators = 0;
    for (struct slice rest = text; rest.size > 0;) {
        const size_t run = slice_span(rest, is_separator);
        rest = slice_from(rest, run > 0 ? run : next_piece(rest).size);
        if (run > 0 && separators++ == 0)
            second_part = rest.data;
    }
    if (separators < 2 || ends_in_source_file(text))
        return false;
    buffer_replace(name, slice_between(text.data, second_part), GAP);
    return true;
}

/* Cart::Add(…)[OptimizedTier1] */
static bool drop_tier(struct buffer *name)
{
    const struct slice text = buffer_slice(name);
    const char *tier = slice_ends(text, "]") ? slice_find_last(text, ")[") : NULL;
    if (tier)
        name->size = (size_t)(tier + 1 - text.data);
    return tier != NULL;
}

void shorten_name(struct buffer *text, struct slice name, size_t width)
{
    static step *const steps[] = {drop_return_type,    drop_directories, drop_arguments,
                                  drop_type_arguments, drop_namespace,   drop_tier};
    struct buffer shown = {0};
    buffer_add_inert(&shown, name, INVALID_REPLACED);
    /* All that [unknown] (libz.so.1) has to say is in its parentheses. */
    const bool has_parts = name.size <= STEP_SIZE_LIMIT && !slice_starts(name, "[unknown");
    for (size_t i = 0; has_parts && i < COUNT_OF(steps); i++)
        while (glyph_width(buffer_slice(&shown)) > width && steps[i](&shown))
            continue;
    const struct slice rest = buffer_slice(&shown);
    if (glyph_width(rest) <= width) {
        buffer_add(text, rest);
    } else {
        buffer_add(text, glyph_head(rest, width / 2));
        buffer_add_text(text, GAP);
        buffer_add(text, glyph_tail(rest, (width - 1) / 2));
    }
    buffer_free(&shown);
}
