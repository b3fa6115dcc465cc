/* frameclass's work: selects stacks, then hides and renames their frames. Samples that it does not
 * select go to the [filtered] stack, so the total stays the same unless that is dropped. */
#ifndef PROFILE_SIEVE_H
#define PROFILE_SIEVE_H

#include "profile/profile.h"
#include "profile/rules.h"

/* In the order of NAMING_NAMES. */
enum naming { AS_CLASS, AS_LIBRARY, AS_FUNCTION, AS_GIVEN };
#define NAMING_NAMES "class", "library", "function"

/* A zeroed set is empty. It owns `has_class`, a flag for each class of the rules. */
struct class_set {
    bool *has_class;
    bool has_unnamed;
};

/* It owns its parts. */
struct sieve {
    enum naming naming;
    struct rules rules;
    struct class_set only, except;
    struct patterns thread, focus, ignore, hide;
    bool has_thread, merges_threads, drops_filtered;
};

/* Adds "A,B" once all rules are read. A class that does not exist is a usage error. */
void class_set_add(struct class_set *set, const struct rules *rules, const char *list);
/* Replaces the profile by the result. */
void sieve_apply(struct sieve *sieve, struct profile *profile);
void sieve_free(struct sieve *sieve);

#endif
