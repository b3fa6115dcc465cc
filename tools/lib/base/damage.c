#include "base/damage.h"

#include <inttypes.h>
#include <stdio.h>

void damage_note(struct damage *damage, uint64_t place, struct slice line)
{
    if (damage->count++ > 0 && damage->first <= place)
        return;
    line = slice_trim(line);
    const struct slice start = slice_head(line, sizeof damage->excerpt - sizeof "...");
    damage->first = place;
    (void)snprintf(damage->excerpt, sizeof damage->excerpt, "%.*s%s", SLICE_ARGS(start),
                   start.size < line.size ? "..." : "");
}

void damage_merge(struct damage *into, const struct damage *from)
{
    const uint64_t count = into->count + from->count;
    if (from->count > 0 && (into->count == 0 || from->first < into->first))
        *into = *from;
    into->count = count;
}

void damage_describe(const struct damage *damage, const char *noun, struct buffer *text)
{
    buffer_format(text, "%" PRIu64 " %s%s (%sline %" PRIu64, damage->count, noun,
                  plural(damage->count), damage->count > 1 ? "first at " : "", damage->first);
    if (damage->excerpt[0])
        buffer_format(text, ": \"%s\"", damage->excerpt);
    buffer_add_text(text, ")");
}
