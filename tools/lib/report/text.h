/* Aligned text. On a terminal it fits the width, with bars and colour; elsewhere names are whole.
 */
#ifndef REPORT_TEXT_H
#define REPORT_TEXT_H

#include "report/table.h"

void text_print(const struct table *table);
/* Makes `name` the start of `line`, which is empty: inert, and no workflow command. */
void text_start_line(struct buffer *line, struct slice name, enum invalid_bytes invalid);
/* Prints inert text and a newline, broken at blanks to fit a terminal. */
void text_print_paragraph(struct slice text, size_t indent, enum tone tone);

#endif
