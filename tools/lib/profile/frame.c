#include "profile/frame.h"

/* vfs_read_[k]   shop/Cart.add_[j] */
static struct slice take_mark(struct slice *name)
{
    if (name->size <= 4)
        return EMPTY_SLICE;
    const struct slice mark = slice_from(*name, name->size - 4);
    if (!slice_starts(mark, "_[") || mark.data[3] != ']' || mark.data[2] == '\0' ||
        !strchr("kjiw01", mark.data[2]))
        return EMPTY_SLICE;
    name->size -= mark.size;
    return mark;
}

/* [unknown]   [unknown] (libz.so.1)   [unknown] <7f3a1040bf00> (libz.so.1) */
static bool parse_unnamed(struct slice rest, struct frame *frame)
{
    if (!slice_drop_prefix(&rest, UNKNOWN_FRAME))
        return false;
    const struct slice address =
        slice_drop_prefix(&rest, " <") ? slice_take_until(&rest, '>') : EMPTY_SLICE;
    if (rest.size > 0 && !(slice_drop_prefix(&rest, " (") && slice_drop_suffix(&rest, ")")))
        return false;
    frame->address = address;
    frame->library = slice_is(rest, UNKNOWN_FRAME) ? EMPTY_SLICE : rest;
    return true;
}

/* FlameGraph's unnamed frames: [libz.so.1]   [[kernel.kallsyms]]   [unknown <7f3a1040bf00>] */
static bool parse_bracketed(struct slice rest, struct frame *frame)
{
    if (!slice_drop_prefix(&rest, "[") || !slice_drop_suffix(&rest, "]"))
        return false;
    const struct slice whole = rest;
    if (slice_drop_suffix(&rest, ">") && !slice_drop_tail(&rest, " <", is_hex))
        return false;
    const bool has_address = rest.size < whole.size;
    const bool is_library = slice_starts(rest, "[") || slice_ends(rest, ".so") ||
                            slice_contains(rest, ".so.") || slice_ends(rest, ".dll") ||
                            slice_ends(rest, ".map");
    if (!has_address && !is_library)
        return false;
    if (has_address)
        frame->address = slice_between(slice_end(rest) + 2, slice_end(whole) - 1);
    frame->library = slice_is(rest, "unknown") ? EMPTY_SLICE : rest;
    return true;
}

struct frame frame_parse(struct slice name)
{
    struct frame frame = {EMPTY_SLICE, EMPTY_SLICE, EMPTY_SLICE, take_mark(&name)};
    if (parse_unnamed(name, &frame))
        return frame;
    /* snappy::Compress (in libsnappy.so.1) */
    const char *in = slice_ends(name, ")") ? slice_find_last(name, " (in ") : NULL;
    if (in && in > name.data) {
        frame.library = slice_between(in + strlen(" (in "), slice_end(name) - 1);
        name = slice_between(name.data, in);
    } else if (parse_bracketed(name, &frame)) {
        return frame;
    }
    frame.symbol = slice_is(name, UNKNOWN_FRAME) ? EMPTY_SLICE : name;
    return frame;
}

/* True for long text with nothing to change. Compilers make the inner loop a few instructions. */
static bool is_plain(struct slice text)
{
    enum { LANES = 16 };
    unsigned char odd = 0;
    for (size_t start = 0; text.size >= LANES && start < text.size; start += LANES) {
        const char *bytes =
            start + LANES <= text.size ? text.data + start : slice_end(text) - LANES;
        for (size_t i = 0; i < LANES; i++)
            odd |=
                (unsigned char)(((unsigned char)(bytes[i] - ' ') > '~' - ' ') | (bytes[i] == ';'));
    }
    return text.size >= LANES && !odd;
}

void frame_add_text(struct slice text, struct buffer *name)
{
    if (is_plain(text)) {
        buffer_add(name, text);
        return;
    }
    char *const start = buffer_room(name, text.size);
    char *next = start;
    for (size_t i = 0; i < text.size; i++) {
        const char c = text.data[i];
        /* U+0080 to U+009F are controls too, and terminals obey them. */
        const bool c1 = c == '\xc2' && i + 1 < text.size && (text.data[i + 1] & 0xe0) == 0x80;
        *next++ = (char)(c == ';' ? ':' : c1 || is_control(c) ? ' ' : c);
        i += c1;
    }
    name->size += (size_t)(next - start);
}

static void add_between(struct buffer *name, const char *open, struct slice text, const char *close)
{
    if (text.size == 0)
        return;
    buffer_add_text(name, open);
    frame_add_text(text, name);
    buffer_add_text(name, close);
}

void frame_spell(const struct frame *frame, struct buffer *name)
{
    if (frame->symbol.size > 0) {
        frame_add_text(frame->symbol, name);
        add_between(name, " (in ", frame->library, ")");
    } else {
        buffer_add_text(name, UNKNOWN_FRAME);
        add_between(name, " <", frame->address, ">");
        add_between(name, " (", frame->library, ")");
    }
    buffer_add(name, frame->mark);
}

void frame_add_function(struct slice name, struct buffer *function)
{
    const struct frame frame = frame_parse(name);
    buffer_add(function, frame.symbol.size > 0 ? frame.symbol : name);
    buffer_add(function, frame.symbol.size > 0 ? frame.mark : EMPTY_SLICE);
}

bool frame_matches(struct slice name, struct patterns *patterns)
{
    if (!patterns_given(patterns))
        return false;
    const struct frame frame = frame_parse(name);
    if (patterns_match(patterns, frame.symbol.size > 0 ? frame.symbol : name))
        return true;
    if (frame.mark.size == 0)
        return false;
    struct buffer marked = {0};
    frame_add_function(name, &marked);
    const bool matches = patterns_match(patterns, buffer_slice(&marked));
    buffer_free(&marked);
    return matches;
}

void frame_add_pool(struct slice thread, struct buffer *pool)
{
    while (thread.size > 0) {
        const size_t digits = slice_span(thread, is_digit);
        buffer_add(pool, digits ? slice_of("N") : slice_head(thread, 1));
        thread = slice_from(thread, digits ? digits : 1);
    }
}

bool is_perf_map(struct slice base_name, struct slice *pid)
{
    *pid = base_name;
    return slice_drop_suffix(pid, ".map") && slice_drop_prefix(pid, "perf-") &&
           slice_all(*pid, is_digit);
}

/* jitted-10987-412.so */
static bool is_jitdump_image(struct slice name)
{
    return slice_drop_suffix(&name, ".so") && slice_drop_tail(&name, "-", is_digit) &&
           slice_drop_tail(&name, "-", is_digit) && slice_is(name, "jitted");
}

struct slice library_of_path(struct slice path)
{
    /* /memfd:doublemapper (deleted) */
    (void)slice_drop_suffix(&path, " (deleted)");
    const struct slice name = slice_after_last(path, '/');
    struct slice pid;
    if (is_perf_map(name, &pid) || is_jitdump_image(name))
        return slice_of(JIT_LIBRARY);
    return slice_is(name, UNKNOWN_FRAME) ? EMPTY_SLICE : name;
}
