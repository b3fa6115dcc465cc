/* Everything that goes to stderr, and the exit status that follows from it. A message is one line
 * that starts with the program's name; whatever it quotes is made inert first. Under GitHub
 * Actions, warnings and errors are annotations. Nothing here allocates, and any thread may fail. */
#ifndef BASE_MESSAGE_H
#define BASE_MESSAGE_H

#include <stdbool.h>

#ifdef __GNUC__
#define PRINTF_LIKE(position) __attribute__((format(printf, (position), (position) + 1)))
#else
#define PRINTF_LIKE(position)
#endif

enum status { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_USAGE = 2, STATUS_REGRESSION = 3 };

/* `name` must outlive every message. */
void message_set_program(const char *name);
const char *message_program(void);
void message_set_strict(void);
bool message_is_strict(void);
bool under_github_actions(void);

void inform(const char *format, ...) PRINTF_LIKE(1);
void warn_user(const char *format, ...) PRINTF_LIKE(1);
/* An error after which the program goes on, to end with STATUS_FAILED. */
void complain(const char *format, ...) PRINTF_LIKE(1);
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1);
_Noreturn void fail_usage(const char *format, ...) PRINTF_LIKE(1);

/* STATUS_FAILED after a complaint, or after a warning under --strict. */
enum status message_status(void);

#endif
