#include "base/pattern.h"

#include "base/memory.h"

#include <regex.h>
#include <stdlib.h>

enum { REASON_SIZE = 200 };

struct pattern {
    regex_t compiled;
    struct pattern *next;
};

const char *patterns_add(struct patterns *patterns, const char *expression)
{
    struct pattern *pattern = allocate(1, sizeof *pattern);
    const int error = regcomp(&pattern->compiled, expression, REG_EXTENDED | REG_NOSUB);
    if (error != 0) {
        patterns->scratch.size = 0;
        char *reason = buffer_room(&patterns->scratch, REASON_SIZE);
        (void)regerror(error, &pattern->compiled, reason, REASON_SIZE);
        free(pattern);
        return reason;
    }
    pattern->next = patterns->first;
    patterns->first = pattern;
    return NULL;
}

void patterns_add_option(struct patterns *patterns, const char *option, const char *expression)
{
    const char *reason = patterns_add(patterns, expression);
    if (reason)
        fail_usage("%s '%s' is not a regular expression: %s; put \\ before a literal ( or [",
                   option, expression, reason);
}

bool patterns_match(struct patterns *patterns, struct slice name)
{
    if (!patterns->first)
        return false;
    struct buffer *copy = &patterns->scratch;
    copy->size = 0;
    buffer_add(copy, name);
    const char *text = buffer_string(copy);
    for (char *nul = copy->data; (nul += strlen(nul)) < copy->data + copy->size;)
        *nul = ' ';
    for (const struct pattern *each = patterns->first; each; each = each->next) {
        const int result = regexec(&each->compiled, text, 0, NULL, 0);
        if (result == 0)
            return true;
        if (result != REG_NOMATCH)
            fail_out_of_memory();
    }
    return false;
}

void patterns_free(struct patterns *patterns)
{
    while (patterns->first) {
        struct pattern *next = patterns->first->next;
        regfree(&patterns->first->compiled);
        free(patterns->first);
        patterns->first = next;
    }
    buffer_free(&patterns->scratch);
}
