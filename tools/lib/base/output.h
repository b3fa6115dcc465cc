/* The program's one result stream, buffered: stdout unless told otherwise. For the main thread
 * only. A failed write ends the program with a message. If the reader closes the pipe, the rest is
 * dropped in silence and the exit status stays what it would have been. */
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include "base/message.h"
#include "base/slice.h"

/* Writes beside `path`, and moves the result there in output_finish. Until then an error or an
 * interrupt leaves `path` as it was. `path` must outlive the output. */
void output_to_file(const char *path);
/* Flushes, and sends what follows to `descriptor`. */
void output_to_descriptor(int descriptor);

void output(struct slice text);
void output_text(const char *text);
void output_format(const char *format, ...) PRINTF_LIKE(1);
void output_flush(void);
/* Completes the output, and returns the status for main. */
enum status output_finish(void);

bool output_is_file(void);
/* The terminal's width in columns, or 0 if the output is not a terminal. */
size_t output_columns(void);
bool output_has_colour(void);

#endif
