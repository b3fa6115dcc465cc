/* The call tree of a profile, flattened: each node is followed by its children, the largest first.
 * The [filtered] stack is not in it. */
#ifndef PROFILE_TREE_H
#define PROFILE_TREE_H

#include "profile/shares.h"

struct node {
    struct share share; /* with all below it; the name is borrowed from the profile */
    struct count self;
    size_t depth; /* 0 for a root */
};

/* The caller frees `nodes`. */
struct tree {
    struct node *nodes;
    size_t count, capacity;
};

/* Leaves out nodes of fewer than `least` samples, and spends no time or memory below them. */
struct tree tree_build(const struct profile *profile, double least);

#endif
