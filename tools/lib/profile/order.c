#include "profile/order.h"

#include "base/memory.h"

#include <stdlib.h>

/* qsort passes no context. */
static const struct profile *sorted;

/* "#hash 5" would be read as a comment, so it is written with a blank in front. */
static bool needs_indent(const struct profile *profile, struct stack stack)
{
    return stack.depth == 1 && slice_starts(profile_name(profile, stack.frames[0]), "#");
}

void stack_add_text(const struct profile *profile, struct stack stack, struct buffer *line)
{
    if (needs_indent(profile, stack))
        buffer_add_text(line, " ");
    for (size_t level = 0; level < stack.depth; level++) {
        const struct slice name = profile_name(profile, stack.frames[level]);
        char *room = buffer_room(line, name.size + 1);
        memcpy(room, name.data, name.size);
        room[name.size] = level + 1 < stack.depth ? ';' : ' ';
        line->size += name.size + 1;
    }
}

static int compare_whole_lines(struct stack a, struct stack b)
{
    struct buffer first = {0}, second = {0};
    stack_add_text(sorted, a, &first);
    buffer_add_text(&first, count_text(a.count).text);
    stack_add_text(sorted, b, &second);
    buffer_add_text(&second, count_text(b.count).text);
    const int order = slice_compare(buffer_slice(&first), buffer_slice(&second));
    buffer_free(&first);
    buffer_free(&second);
    return order;
}

/* The byte at `offset` from the start of frame `level`, which may be the one after its name. */
static int byte_at(struct stack stack, size_t level, size_t offset)
{
    const struct slice name = profile_name(sorted, stack.frames[level]);
    if (offset < name.size)
        return (unsigned char)name.data[offset];
    return level + 1 < stack.depth ? ';' : ' ';
}

static int compare_stacks(const void *left, const void *right)
{
    const struct stack a = stacks_get(&sorted->stacks, *(const uint32_t *)left);
    const struct stack b = stacks_get(&sorted->stacks, *(const uint32_t *)right);
    if (needs_indent(sorted, a) || needs_indent(sorted, b))
        return compare_whole_lines(a, b);
    size_t level = 0;
    for (const size_t last = (a.depth < b.depth ? a.depth : b.depth) - 1;
         level < last && a.frames[level] == b.frames[level];)
        level++;
    const struct slice first = profile_name(sorted, a.frames[level]);
    const struct slice second = profile_name(sorted, b.frames[level]);
    const size_t shared = first.size < second.size ? first.size : second.size;
    int order = memcmp(first.data, second.data, shared);
    if (order == 0)
        order = byte_at(a, level, shared) - byte_at(b, level, shared);
    /* In "a;step 7" against "a;step 2 5", a count meets a name. */
    return order ? order : compare_whole_lines(a, b);
}

uint32_t *order_as_text(const struct profile *profile)
{
    const uint32_t count = stacks_count(&profile->stacks);
    uint32_t *order = allocate(count, sizeof *order);
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    sorted = profile;
    qsort(order, count, sizeof *order, compare_stacks);
    sorted = NULL;
    return order;
}
