#include "base/message.h"

#include "base/glyph.h"
#include "base/progress.h"
#include "base/slice.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* GitHub cuts an annotation at 4,096 characters. */
enum { MESSAGE_LIMIT = 4000 };

static const char *program = "foldutils";
static bool strict, warned, complained;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void message_set_program(const char *name)
{
    program = name;
}

const char *message_program(void)
{
    return program;
}

void message_set_strict(void)
{
    strict = true;
}

bool message_is_strict(void)
{
    return strict;
}

bool under_github_actions(void)
{
    const char *value = getenv("GITHUB_ACTIONS");
    return value && strcmp(value, "true") == 0;
}

/* `level` is "warning", "error" or NULL. The caller holds the lock. */
static void print(const char *level, const char *format, va_list arguments)
{
    char raw[MESSAGE_LIMIT], line[MESSAGE_LIMIT * 3];
    if (vsnprintf(raw, sizeof raw, format, arguments) < 0)
        raw[0] = '\0';
    const bool annotate = level && under_github_actions();
    size_t size = 0;
    for (struct slice rest = slice_of(raw); rest.size > 0;) {
        struct slice shown = glyph_take_inert(&rest, INVALID_REPLACED);
        if (annotate && slice_is(shown, "%"))
            shown = slice_of("%25");
        memcpy(line + size, shown.data, shown.size);
        size += shown.size;
    }
    line[size] = '\0';

    progress_clear();
    /* A failure to write to stderr has nowhere to be reported. */
    if (annotate)
        (void)fprintf(stderr, "::%s::%s: %s\n", level, program, line);
    else
        (void)fprintf(stderr, "%s: %s%s%s\n", program, level ? level : "", level ? ": " : "", line);
}

/* A macro, because only the variadic function itself can start its argument list. */
#define LOCK_AND_PRINT(level, format)                                                              \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        pthread_mutex_lock(&lock);                                                                 \
        print(level, format, arguments);                                                           \
        va_end(arguments);                                                                         \
    } while (0)

void inform(const char *format, ...)
{
    LOCK_AND_PRINT(NULL, format);
    pthread_mutex_unlock(&lock);
}

void warn_user(const char *format, ...)
{
    LOCK_AND_PRINT("warning", format);
    warned = true;
    pthread_mutex_unlock(&lock);
}

void complain(const char *format, ...)
{
    LOCK_AND_PRINT("error", format);
    complained = true;
    pthread_mutex_unlock(&lock);
}

/* The lock is kept, so that only one thread reports and exits. */
void fail(const char *format, ...)
{
    LOCK_AND_PRINT("error", format);
    exit(STATUS_FAILED);
}

void fail_usage(const char *format, ...)
{
    LOCK_AND_PRINT("error", format);
    (void)fprintf(stderr, "Try '%s --help'.\n", program);
    exit(STATUS_USAGE);
}

enum status message_status(void)
{
    return complained || (strict && warned) ? STATUS_FAILED : STATUS_OK;
}
