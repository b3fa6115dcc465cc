#include "profile/order.h"

#include "base/input.h"
#include "base/memory.h"

#include <stdlib.h>

/* A stack, with a copy of its frame at the level being sorted: that spares a cache miss. */
struct item {
    uint32_t stack, frame;
    bool is_leaf;
};

/* Items whose stacks agree below `level`. */
struct range {
    size_t start, end, level;
};

struct sorter {
    const struct profile *profile;
    struct item *items;
    struct range *waiting; /* in place of recursion, which could be 65,536 calls deep */
    size_t waiting_count, waiting_capacity;
    struct buffer lines[2];
    uint64_t dice;
};

/* "#hash 5" would be read as a comment, and a byte order mark as nothing, so a blank comes first.
 */
static bool needs_indent(const struct profile *profile, struct stack stack)
{
    const struct slice root = profile_name(profile, stack.frames[0]);
    return stack.depth == 1 && (slice_starts(root, "#") || without_bom(root).size < root.size);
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

static int compare_whole_lines(struct sorter *sorter, struct item a, struct item b)
{
    for (size_t i = 0; i < 2; i++) {
        const struct stack stack = stacks_get(&sorter->profile->stacks, i == 0 ? a.stack : b.stack);
        sorter->lines[i].size = 0;
        stack_add_text(sorter->profile, stack, &sorter->lines[i]);
        buffer_add_text(&sorter->lines[i], count_text(stack.count).text);
    }
    return slice_compare(buffer_slice(&sorter->lines[0]), buffer_slice(&sorter->lines[1]));
}

/* A byte of the frame's name, or the one after it. */
static int byte_at(struct item item, struct slice name, size_t offset)
{
    return offset < name.size ? (unsigned char)name.data[offset] : item.is_leaf ? ' ' : ';';
}

/* 0 if the two have the same frame here, and so must be told apart further on. */
static int compare_frames(struct sorter *sorter, struct item a, struct item b, size_t level)
{
    if (a.frame == b.frame && a.is_leaf == b.is_leaf)
        return 0;
    const struct slice first = profile_name(sorter->profile, a.frame);
    const struct slice second = profile_name(sorter->profile, b.frame);
    const size_t shared = first.size < second.size ? first.size : second.size;
    int order = memcmp(first.data, second.data, shared);
    if (order == 0)
        order = byte_at(a, first, shared) - byte_at(b, second, shared);
    /* In "a;step 7" against "a;step 2 5", a count meets a name. */
    const bool may_be_indented = level == 0 && (a.is_leaf || b.is_leaf);
    return order != 0 && !may_be_indented ? order : compare_whole_lines(sorter, a, b);
}

static void wait_to_sort(struct sorter *sorter, struct range range)
{
    if (range.end - range.start < 2)
        return;
    sorter->waiting = reserve(sorter->waiting, &sorter->waiting_capacity, sorter->waiting_count + 1,
                              sizeof range);
    sorter->waiting[sorter->waiting_count++] = range;
}

static void enter_level(struct sorter *sorter, struct range range)
{
    for (size_t i = range.start; i < range.end && range.end - range.start > 1; i++) {
        const struct stack stack = stacks_get(&sorter->profile->stacks, sorter->items[i].stack);
        sorter->items[i].frame = stack.frames[range.level];
        sorter->items[i].is_leaf = range.level + 1 == stack.depth;
    }
    wait_to_sort(sorter, range);
}

/* Bentley and Sedgewick's multikey quicksort, with frames for characters. Stacks are distinct, so
 * those that equal a leaf pivot are the pivot alone. */
static void partition(struct sorter *sorter, struct range range)
{
    struct item *items = sorter->items;
    sorter->dice = sorter->dice * 6364136223846793005U + 1;
    const struct item pivot = items[range.start + (sorter->dice >> 33) % (range.end - range.start)];
    size_t below = range.start, above = range.end;
    for (size_t i = below; i < above;) {
        const struct item item = items[i];
        const int order = compare_frames(sorter, item, pivot, range.level);
        const size_t place = order < 0 ? below++ : order > 0 ? --above : i;
        items[i] = items[place];
        items[place] = item;
        i += order <= 0;
    }
    wait_to_sort(sorter, (struct range){range.start, below, range.level});
    wait_to_sort(sorter, (struct range){above, range.end, range.level});
    enter_level(sorter, (struct range){below, above, range.level + 1});
}

uint32_t *order_as_text(const struct profile *profile)
{
    const uint32_t count = stacks_count(&profile->stacks);
    struct sorter sorter = {.profile = profile, .items = allocate(count, sizeof *sorter.items)};
    for (uint32_t i = 0; i < count; i++)
        sorter.items[i].stack = i;
    enter_level(&sorter, (struct range){0, count, 0});
    while (sorter.waiting_count > 0)
        partition(&sorter, sorter.waiting[--sorter.waiting_count]);
    uint32_t *order = allocate(count, sizeof *order);
    for (uint32_t i = 0; i < count; i++)
        order[i] = sorter.items[i].stack;
    free(sorter.items);
    free(sorter.waiting);
    buffer_free(&sorter.lines[0]);
    buffer_free(&sorter.lines[1]);
    return order;
}
