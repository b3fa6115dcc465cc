#include "base/pattern.h"

#include "base/memory.h"

#include <regex.h>
#include <stdlib.h>

enum { REASON_SIZE = 200, NESTING_LIMIT = 16, EXPANSION_LIMIT = 10000 };

struct pattern {
    regex_t compiled;
    struct pattern *next;
};

/* The last byte of the bracket expression at `open`, as in []a[:digit:]] */
static const char *end_of_brackets(const char *open)
{
    const char *at = open + 1 + (open[1] == '^');
    for (at += *at == ']'; *at && *at != ']'; at++) {
        const char *close =
            at[0] == '[' && at[1] && strchr(":.=", at[1]) ? strchr(at + 2, ']') : NULL;
        at = close ? close : at;
    }
    return *at ? at : at - 1;
}

/* How many copies of its operand regcomp makes for *, +, ? or {2,5}. */
static size_t copies_for(const char *repetition)
{
    size_t most = *repetition == '+';
    for (char *end = NULL; *repetition == '{' || *repetition == ','; repetition = end) {
        const unsigned long number = strtoul(repetition + 1, &end, 10);
        most = number > EXPANSION_LIMIT ? EXPANSION_LIMIT : number > most ? number : most;
    }
    return most + 1;
}

/* What regcomp takes but should not: Perl's habits, which would silently match something else, and
 * repetitions of repetitions, which can cost it hours. */
static const char *hazard_in(const char *expression)
{
    size_t sizes[NESTING_LIMIT] = {0}, depth = 0, operand = 0, repetitions = 0;
    for (const char *at = expression; *at; at++) {
        /* Two in a row are let through, as grep does, for the sake of libstdc++. */
        repetitions = strchr("*+?{", *at) ? repetitions + 1 : 0;
        if (repetitions > 2)
            return "it repeats a repetition";
        if (*at == '\\' && (is_digit(at[1]) || at[1] == 'd' || at[1] == 'D'))
            return "\\d and back-references are not POSIX; for a digit write [0-9]";
        if (*at == '(' && depth + 1 == NESTING_LIMIT)
            return "its groups nest too deeply";
        if (*at == '(') {
            sizes[++depth] = operand = 0;
        } else if (repetitions > 0) {
            sizes[depth] += operand * (copies_for(at) - 1);
            operand *= copies_for(at);
        } else {
            operand = *at == ')' && depth > 0 ? sizes[depth--] + 1 : 1;
            sizes[depth] += operand;
        }
        if (sizes[depth] > EXPANSION_LIMIT)
            return "it is too large once its repetitions are written out";
        if (*at == '[')
            at = end_of_brackets(at);
        else if (*at == '{' && strchr(at, '}'))
            at = strchr(at, '}');
        else
            at += *at == '\\' && at[1];
    }
    return NULL;
}

const char *patterns_add(struct patterns *patterns, const char *expression)
{
    const char *hazard = hazard_in(expression);
    if (hazard)
        return hazard;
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
        fail_usage("%s '%s' is not a regular expression: %s; put \\ before a literal (, [, + or *",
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
