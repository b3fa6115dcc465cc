#include "profile/tree.h"

#include "base/memory.h"

#include <stdlib.h>

/* A stack, and its frame at the depth being split; NO_ID if it has ended. */
struct member {
    uint32_t stack, frame;
};

/* A node, and the range of members that pass through it. */
struct branch {
    struct node node;
    size_t start, end;
};

/* The branches still to visit are kept here, as recursion would be 65,536 calls deep. */
struct builder {
    const struct profile *profile;
    double least;
    struct member *members;
    struct branch *waiting;
    size_t waiting_count, waiting_capacity;
};

static int by_frame(const void *a, const void *b)
{
    const uint32_t left = ((const struct member *)a)->frame;
    const uint32_t right = ((const struct member *)b)->frame;
    return (left > right) - (left < right);
}

static int smallest_first(const void *a, const void *b)
{
    return share_compare(((const struct branch *)b)->node.share,
                         ((const struct branch *)a)->node.share);
}

static struct branch take_branch(const struct builder *builder, size_t start, size_t end,
                                 size_t depth)
{
    const uint32_t frame = builder->members[start].frame;
    struct branch branch = {.node.depth = depth, .start = start, .end = start};
    branch.node.share.name = profile_name(builder->profile, frame);
    for (; branch.end < end && builder->members[branch.end].frame == frame; branch.end++) {
        const struct stack stack =
            stacks_get(&builder->profile->stacks, builder->members[branch.end].stack);
        count_add(&branch.node.share.samples, stack.count);
        if (stack.depth == depth + 1)
            count_add(&branch.node.self, stack.count);
    }
    return branch;
}

static void split(struct builder *builder, size_t start, size_t end, size_t depth)
{
    struct member *members = builder->members;
    for (size_t i = start; i < end; i++) {
        const struct stack stack = stacks_get(&builder->profile->stacks, members[i].stack);
        const bool goes_on = depth < stack.depth && !profile_is_filtered(builder->profile, stack);
        members[i].frame = goes_on ? stack.frames[depth] : NO_ID;
    }
    qsort(members + start, end - start, sizeof *members, by_frame);
    const size_t first = builder->waiting_count;
    while (start < end && members[start].frame != NO_ID) {
        const struct branch branch = take_branch(builder, start, end, depth);
        start = branch.end;
        if (count_real(branch.node.share.samples) < builder->least)
            continue;
        builder->waiting = reserve(builder->waiting, &builder->waiting_capacity,
                                   builder->waiting_count + 1, sizeof branch);
        builder->waiting[builder->waiting_count++] = branch;
    }
    if (builder->waiting_count > first)
        qsort(builder->waiting + first, builder->waiting_count - first, sizeof(struct branch),
              smallest_first);
}

struct tree tree_build(const struct profile *profile, double least)
{
    const uint32_t count = stacks_count(&profile->stacks);
    struct builder builder = {
        .profile = profile, .least = least, .members = allocate(count, sizeof(struct member))};
    for (uint32_t i = 0; i < count; i++)
        builder.members[i].stack = i;
    struct tree tree = {0};
    split(&builder, 0, count, 0);
    while (builder.waiting_count > 0) {
        const struct branch branch = builder.waiting[--builder.waiting_count];
        tree.nodes = reserve(tree.nodes, &tree.capacity, tree.count + 1, sizeof *tree.nodes);
        tree.nodes[tree.count++] = branch.node;
        split(&builder, branch.start, branch.end, branch.node.depth + 1);
    }
    free(builder.members);
    free(builder.waiting);
    return tree;
}
