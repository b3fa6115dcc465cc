#include "profile/rules.h"

#include "base/memory.h"
#include "base/sniff.h"
#include "profile/class.h"
#include "profile/frame.h"

#include <inttypes.h>
#include <stdlib.h>

struct reading {
    struct rules *rules;
    const char *file;
};

void rules_start(struct rules *rules)
{
    static const char *const built_in[] = {CLASS_NAMES};
    *rules = (struct rules){0};
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        dict_add(&rules->classes, slice_of(built_in[i]));
}

static bool is_in_class_name(char c)
{
    return c != ';' && c != ',' && !is_control(c);
}

/* Returns NULL, or what is wrong with the line. */
static const char *add_rule(struct rules *rules, struct slice line)
{
    static const char *const subjects[] = {"name", "library", "thread"};
    const struct slice class_name = slice_take_word(&line), subject = slice_take_word(&line);
    struct rule rule = {0};
    while (rule.subject < RULE_THREAD && !slice_is(subject, subjects[rule.subject]))
        rule.subject++;
    line = slice_trim(line);
    if (!slice_is(subject, subjects[rule.subject]))
        return "the second word must be name, library or thread";
    if (line.size == 0)
        return "the regular expression is missing";
    if (memchr(line.data, '\0', line.size))
        return "the line holds a NUL byte";
    if (!slice_all(class_name, is_in_class_name))
        return "a class's name cannot hold ';', ',' or a control character";
    if (slice_is(class_name, UNNAMED_CLASS) || slice_is(class_name, FILTERED_FRAME))
        return "that name is taken; call the class something else";
    rule.class_id = dict_add(&rules->classes, class_name);
    rules->needs_libraries |= rule.subject == RULE_LIBRARY;
    rules->items = reserve(rules->items, &rules->capacity, rules->count + 1, sizeof rule);
    rules->items[rules->count] = rule;

    struct buffer expression = {0};
    buffer_add(&expression, line);
    const char *problem =
        patterns_add(&rules->items[rules->count++].pattern, buffer_string(&expression));
    buffer_free(&expression);
    return problem;
}

/* compression library ^lib(snappy|z|zstd)\. */
static void read_line(void *context, struct slice line, uint64_t number)
{
    const struct reading *reading = context;
    line = slice_trim(line);
    const char *problem =
        line.size == 0 || line.data[0] == '#' ? NULL : add_rule(reading->rules, line);
    if (problem)
        fail("%s:%" PRIu64 ": bad rule: %s; the form is 'CLASS name|library|thread RE'",
             reading->file, number, problem);
}

void rules_read(struct rules *rules, struct input *input)
{
    const size_t before = rules->count;
    (void)sniff(input);
    input_each_line(input, read_line, &(struct reading){rules, input->name});
    if (rules->count == before)
        warn_user("%s holds no rule; see 'man frameclass-rules'", input->name);
}

size_t rules_for_frame(struct rules *rules, struct slice name)
{
    const struct slice library = library_of_path(frame_parse(name).library);
    size_t i = 0;
    for (; i < rules->count; i++) {
        struct rule *rule = &rules->items[i];
        if (rule->subject == RULE_NAME && frame_matches(name, &rule->pattern))
            break;
        if (rule->subject == RULE_LIBRARY && library.size > 0 &&
            patterns_match(&rule->pattern, library))
            break;
    }
    return i;
}

size_t rules_for_thread(struct rules *rules, struct slice thread)
{
    size_t i = 0;
    while (i < rules->count && !(rules->items[i].subject == RULE_THREAD &&
                                 patterns_match(&rules->items[i].pattern, thread)))
        i++;
    return i;
}

void rules_free(struct rules *rules)
{
    for (size_t i = 0; i < rules->count; i++)
        patterns_free(&rules->items[i].pattern);
    free(rules->items);
    dict_free(&rules->classes);
}
