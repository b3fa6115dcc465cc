/* The one table printer. Each function writes a whole report to the output, and keeps nothing. */
#ifndef REPORT_PRINT_H
#define REPORT_PRINT_H

#include "report/table.h"

/* In the order of FORMAT_NAMES. */
enum format {
    FORMAT_TEXT,
    FORMAT_MARKDOWN,
    FORMAT_JSON,
    FORMAT_TSV,
    FORMAT_CLASSIC,
    FORMAT_FOLDED
};
#define FORMAT_NAMES "text", "markdown", "json", "tsv", "classic"

/* For the first four formats; classic.h has the tables of perf-report.sh. */
void table_print(const struct table *table, enum format format);

#endif
