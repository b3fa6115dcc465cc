/* A list of POSIX extended regular expressions, matched as bytes anywhere in a name. A zeroed list
 * is empty and matches nothing. It owns its expressions, and is not for use by two threads. */
#ifndef BASE_PATTERN_H
#define BASE_PATTERN_H

#include "base/buffer.h"
#include "base/slice.h"

struct patterns {
    struct pattern *first;
    struct buffer scratch;
};

/* Returns NULL, or what is wrong with the expression, good until the list is next used. */
const char *patterns_add(struct patterns *patterns, const char *expression);
/* The same for the value of `option`; a bad one is a usage error. */
void patterns_add_option(struct patterns *patterns, const char *option, const char *expression);
/* True if any expression matches. */
bool patterns_match(struct patterns *patterns, struct slice name);
void patterns_free(struct patterns *patterns);

static inline bool patterns_given(const struct patterns *patterns)
{
    return patterns->first != NULL;
}

#endif
