/* sharetop's tables: one profile, ranked in some view. */
#ifndef REPORT_RANKING_H
#define REPORT_RANKING_H

#include "profile/shares.h"
#include "report/print.h"

enum view {
    VIEW_SELF,
    VIEW_TOTAL,
    VIEW_THREADS,
    VIEW_PER_THREAD,
    VIEW_CALLERS,
    VIEW_CALLEES,
    VIEW_TREE,
};

/* It owns nothing. */
struct ranking {
    enum view view;
    enum format format; /* not FORMAT_CLASSIC for VIEW_PER_THREAD or VIEW_TREE */
    size_t limit;       /* rows, or 0 for all */
    double min_share;   /* percent, of a tree's nodes */
    bool is_relative, has_thread;
    const char *title;   /* may be NULL */
    const char *source;  /* the input's name, for the classic title */
    const char *pattern; /* of callers and callees, with a flag for each name that it matches */
    const bool *chosen;
};

/* Whether the view needs only the root and the leaf of each stack. For VIEW_PER_THREAD, the profile
 * must have no more than that. */
bool view_needs_ends_only(enum view view);
void ranking_print(const struct profile *profile, const struct ranking *ranking);

#endif
