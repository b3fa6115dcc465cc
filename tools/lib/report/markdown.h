/* GitHub's Markdown. Names go in code spans, which stop markup, mentions and links. */
#ifndef REPORT_MARKDOWN_H
#define REPORT_MARKDOWN_H

#include "report/table.h"

enum markdown_place { IN_PARAGRAPH, IN_TABLE };

/* Shortens a very long name. */
void markdown_add_code(struct buffer *text, struct slice name, enum markdown_place place);
/* Stays within the size of a pull request comment, and says how many rows that left out. */
void markdown_print(const struct table *table);

#endif
