/* JSON that is valid whatever bytes a name holds. A buffer of "members" holds the inside of an
 * object, without its braces; the json_add functions put in the commas. */
#ifndef REPORT_JSON_H
#define REPORT_JSON_H

#include "report/table.h"

/* `value` is JSON already. */
void json_add_value(struct buffer *members, const char *key, const char *value);
void json_add_format(struct buffer *members, const char *key, const char *format, ...)
    PRINTF_LIKE(3);
/* Bytes that are not UTF-8 become U+FFFD, and a second member, KEY_hex, then has the exact text. */
void json_add_string(struct buffer *members, const char *key, struct slice text);

/* The table's members, then "rows". */
void json_print(const struct table *table);

#endif
