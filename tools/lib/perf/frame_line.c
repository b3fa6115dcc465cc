#include "perf/frame_line.h"

#include "profile/frame.h"

/* A word that is less than this could as well be a thread's name or a count. */
enum { SHORTEST_LOOSE_ADDRESS = 4 };

static bool starts_like_dso(struct slice text)
{
    return slice_starts(text, "/") || slice_starts(text, "[") || slice_is(text, "inlined");
}

/* weave+0x38, or a symbol that perf does not know: nothing but a dso can follow either. */
static bool ends_symbol(struct slice text)
{
    return slice_is(text, UNKNOWN_FRAME) || slice_drop_tail(&text, "+0x", is_hex);
}

/* Where "(dso)" starts in `text`, or NULL. */
static const char *find_dso(struct slice text, bool expect_dso, bool *is_closed)
{
    if (!slice_ends(text, ")"))
        return NULL;
    /* [unknown] (/memfd:doublemapper (deleted)) */
    const char *open = slice_opening(text, '(', ')');
    const bool is_word = open && (open == text.data || open[-1] == ' ');
    const struct slice before = is_word ? slice_trim_end(slice_between(text.data, open)) : text;
    if (is_word) {
        const struct slice inside = slice_between(open + 1, slice_end(text) - 1);
        *is_closed = ends_symbol(before) || starts_like_dso(inside);
        if (*is_closed)
            return open;
    }
    /* main+0x60 (/opt/a :)/loom) */
    const char *path = slice_find_last(text, " (/");
    if (path && (expect_dso || ends_symbol(slice_between(text.data, path))))
        return path + 1;
    /* Without a dso field, this is an argument list: Shop.P:Fib (int) */
    return is_word && expect_dso ? open : NULL;
}

struct perf_frame frame_line_parse(struct slice text, bool expect_dso)
{
    struct perf_frame frame = {.symbol = slice_trim(text), .dso = EMPTY_SLICE};
    const char *open = find_dso(frame.symbol, expect_dso, &frame.is_closed);
    if (open) {
        frame.dso = slice_between(open + 1, slice_end(frame.symbol) - 1);
        frame.symbol = slice_trim_end(slice_between(frame.symbol.data, open));
        /* -F +dsoff: (/lib/libc.so.6+0x2724a) */
        (void)slice_drop_tail(&frame.dso, "+0x", is_hex);
    }
    /* knot+0x34 (inlined) */
    frame.is_inlined = slice_is(frame.dso, "inlined");
    if (frame.is_inlined)
        frame.dso = EMPTY_SLICE;
    frame.has_offset = slice_drop_tail(&frame.symbol, "+0x", is_hex);
    frame.is_unknown = slice_is(frame.symbol, UNKNOWN_FRAME);
    if (frame.is_unknown)
        frame.symbol = EMPTY_SLICE;
    return frame;
}

bool frame_line_split(struct slice line, struct frame_line *frame)
{
    /* <TAB>           11d7c weave+0x38 (/opt/demo/bin/loom) */
    if (line.size > FRAME_TEXT_COLUMN && has_address_column(line.data)) {
        frame->address = slice_after_last(slice_head(line, FRAME_TEXT_COLUMN - 1), ' ');
        (void)slice_drop_prefix(&frame->address, "\t");
        frame->text = slice_from(line, FRAME_TEXT_COLUMN);
        return true;
    }
    /* Old or pasted: ffffffff8103d0ca native_write_msr_safe ([kernel.kallsyms]) */
    struct slice rest = line;
    frame->address = slice_take_word(&rest);
    frame->text = slice_trim(rest);
    /* -F +brstackinsn: <TAB>00000000004011a6<TAB>insn: 55 */
    if (!slice_all(frame->address, is_hex) || frame->address.size > ADDRESS_WIDTH ||
        slice_starts(rest, "\t"))
        return false;
    const size_t edge = (size_t)(rest.data - line.data);
    if (frame->text.size == 0)
        return edge > ADDRESS_WIDTH + (line.data[0] != '\t');
    return line.data[0] == '\t' || edge >= ADDRESS_WIDTH ||
           (line.data[0] == ' ' && frame->address.size >= SHORTEST_LOOSE_ADDRESS) ||
           frame_line_parse(frame->text, false).is_closed;
}

/* The end of the first "(dso)" in `text`, or NULL. */
static const char *end_of_dso(struct slice text)
{
    for (const char *open; (open = slice_find(text, " ("));) {
        const bool after_symbol = ends_symbol(slice_between(text.data, open));
        text = slice_between(open + 2, slice_end(text));
        if (!after_symbol && !starts_like_dso(text))
            continue;
        size_t depth = 1;
        for (size_t i = 0; i < text.size; i++) {
            depth += text.data[i] == '(';
            if (text.data[i] == ')' && depth > 0)
                depth--;
            if (depth == 0 && (i + 1 == text.size || is_blank(text.data[i + 1])))
                return text.data + i + 1;
        }
        return slice_ends(text, ")") ? slice_end(text) : NULL;
    }
    return NULL;
}

/* leaf+0x12 (/opt/app) ABI:2    AX:0x77601 */
static struct slice without_trailer(struct slice text)
{
    static const char *const starts[] = {" ABI:", " insn:", " ilen:", "\t"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const char *found = slice_find(text, starts[i]);
        text = found ? slice_between(text.data, found) : text;
    }
    /* A branch: 0x401136/0x401150/P/-/-/0 */
    for (struct slice rest = text, word; (word = slice_take_word(&rest)).size > 0;)
        if (slice_starts(word, "0x") && slice_contains(word, "/0x"))
            return slice_trim_end(slice_between(text.data, word.data));
    return text;
}

/* page-faults:     7f1ff9cc5000 [unknown] (//anon)      55f9b79b03a2 leaf+0x12 (/opt/app)
 * A data address or a weight fills the same kind of column as the ip, so the last such column
 * wins, and one with a dso wins over one without. */
bool frame_line_find(struct slice rest, struct frame_line *frame)
{
    bool found = false, has_dso = false;
    for (bool first = true; rest.size > 0; first = false) {
        const char *column = rest.data;
        const struct slice address = slice_take_word(&rest);
        const bool fills_column = rest.data - column > ADDRESS_WIDTH;
        if (!(fills_column || first) || address.size > ADDRESS_WIDTH || !slice_all(address, is_hex))
            continue;
        const struct slice text = slice_from(rest, 1);
        /* data_src: 1e05080021 |OP N/A|LVL N/A */
        if (text.size == 0 || text.data[0] == ' ' || text.data[0] == '|')
            continue;
        const char *end = end_of_dso(rest);
        const struct slice symbol = end ? slice_between(text.data, end) : without_trailer(text);
        if (!end && (has_dso || !fills_column))
            continue;
        *frame = (struct frame_line){address, symbol};
        found = true;
        has_dso = end != NULL;
        /* Another column can only start before the symbol ends if that was a data address. */
        if (end && !slice_contains(symbol, "  ") && !slice_contains(symbol, " ffff"))
            rest = slice_between(end, slice_end(rest));
    }
    return found;
}
