/* A user's own classes, from the rule files of frameclass-rules(5). Classes are numbered: first the
 * built-in ones, as in class.h, then the user's. The rules own all that they hold. */
#ifndef PROFILE_RULES_H
#define PROFILE_RULES_H

#include "base/dict.h"
#include "base/input.h"
#include "base/pattern.h"

/* Not a class: it selects frames without a symbol, of any class. */
#define UNNAMED_CLASS "unnamed"

enum rule_subject { RULE_NAME, RULE_LIBRARY, RULE_THREAD };

struct rule {
    uint32_t class_id;
    enum rule_subject subject;
    struct patterns pattern;
};

struct rules {
    struct dict classes;
    struct rule *items;
    size_t count, capacity;
    bool needs_libraries;
};

/* No rules, and the built-in classes. */
void rules_start(struct rules *rules);
/* Adds a file's rules after the others. A bad one ends the program, with its file and line. */
void rules_read(struct rules *rules, struct input *input);
/* The index of the first rule for such a frame, or thread; `count` if there is none. */
size_t rules_for_frame(struct rules *rules, struct slice name);
size_t rules_for_thread(struct rules *rules, struct slice thread);
void rules_free(struct rules *rules);

#endif
