#include "base/glyph.h"

struct code_range {
    uint32_t first, last;
};

static bool in_ranges(uint32_t code, const struct code_range *ranges, size_t count)
{
    for (size_t i = 0; i < count && ranges[i].first <= code; i++)
        if (code <= ranges[i].last)
            return true;
    return false;
}

static struct glyph decode(struct slice text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const struct glyph invalid = {slice_head(text, 1), GLYPH_INVALID};
    const unsigned char lead = (unsigned char)text.data[0];
    if (lead < 0x80)
        return (struct glyph){invalid.bytes, lead};
    const size_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc0 || lead > 0xf4 || size > text.size)
        return invalid;
    uint32_t code = lead & (0xffU >> (size + 1));
    for (size_t i = 1; i < size; i++) {
        const unsigned char next = (unsigned char)text.data[i];
        if ((next & 0xc0) != 0x80)
            return invalid;
        code = code << 6 | (next & 0x3fU);
    }
    if (code < smallest[size] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return invalid;
    return (struct glyph){slice_head(text, size), code};
}

struct glyph glyph_take(struct slice *rest)
{
    const struct glyph glyph = decode(*rest);
    *rest = slice_from(*rest, glyph.bytes.size);
    return glyph;
}

bool glyph_is_active(uint32_t code)
{
    /* C0 and C1 controls; line separators and direction overrides; direction isolates. */
    static const struct code_range active[] = {
        {0, 0x1f}, {0x7f, 0x9f}, {0x2028, 0x202e}, {0x2066, 0x2069}};
    return in_ranges(code, active, COUNT_OF(active));
}

struct slice glyph_take_inert(struct slice *rest, enum invalid_bytes invalid)
{
    if (slice_drop_prefix(rest, "##["))
        return slice_of("## [");
    const struct glyph glyph = glyph_take(rest);
    if (glyph.code == GLYPH_INVALID && invalid == INVALID_REPLACED)
        return slice_of("\xef\xbf\xbd");
    return glyph_is_active(glyph.code) ? slice_of(" ") : glyph.bytes;
}

/* wcwidth would make the output depend on the locale. */
static size_t columns(uint32_t code)
{
    static const struct code_range combining[] = {
        {0x300, 0x36f}, {0x200b, 0x200f}, {0x20d0, 0x20ff}, {0xfe00, 0xfe0f}};
    static const struct code_range wide[] = {
        {0x1100, 0x115f}, {0x2e80, 0xa4cf}, {0xac00, 0xd7a3},   {0xf900, 0xfaff},  {0xfe30, 0xfe6f},
        {0xff00, 0xff60}, {0xffe0, 0xffe6}, {0x1f300, 0x1faff}, {0x20000, 0x3fffd}};
    if (in_ranges(code, combining, COUNT_OF(combining)))
        return 0;
    return in_ranges(code, wide, COUNT_OF(wide)) ? 2 : 1;
}

size_t glyph_width(struct slice text)
{
    size_t width = 0;
    while (text.size > 0)
        width += columns(glyph_take(&text).code);
    return width;
}

struct slice glyph_head(struct slice text, size_t width)
{
    struct slice rest = text;
    for (size_t used = 0; rest.size > 0;) {
        const struct glyph glyph = glyph_take(&rest);
        used += columns(glyph.code);
        if (used > width)
            return slice_between(text.data, glyph.bytes.data);
    }
    return text;
}

struct slice glyph_tail(struct slice text, size_t width)
{
    for (size_t left = glyph_width(text); left > width;)
        left -= columns(glyph_take(&text).code);
    return text;
}
