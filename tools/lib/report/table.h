/* A report before it has a format: notes, then rows of cells. Every format prints the same cells,
 * so they cannot disagree. A zeroed table is empty. It copies all text but the constants in its
 * columns, and keeps it until table_free. Only names, of cells and of notes, may hold text from a
 * profile or a user: the printers make those safe, and print the rest as it is. */
#ifndef REPORT_TABLE_H
#define REPORT_TABLE_H

#include "base/arena.h"
#include "base/buffer.h"

enum { COLUMN_LIMIT = 9 };

enum column_kind { COLUMN_NUMBER, COLUMN_WORD, COLUMN_NAME };
/* Text and Markdown are for people; TSV and JSON are for programs. */
enum audience { FOR_ALL, FOR_PEOPLE, FOR_PROGRAMS };
enum tone { TONE_PLAIN, TONE_HEADING, TONE_WORSE, TONE_BETTER, TONE_FAINT };

/* People get one name column, after all the others. */
struct column {
    const char *key;
    enum column_kind kind;
    enum audience audience;
    const char *unit; /* after the value, for people; may be NULL */
};

struct row {
    struct slice cells[COLUMN_LIMIT]; /* an empty number has no value */
    size_t cell_count;
    enum audience audience;
    enum tone tone;
    size_t indent;
    double bar; /* in any unit: the longest fills the space */
};

/* A line for people, which reads: lead, name, rest. The first note is the headline. */
struct note {
    struct slice lead, name, rest;
};

struct table {
    struct column columns[COLUMN_LIMIT];
    size_t column_count;
    struct row *rows;
    size_t row_count, row_capacity;
    struct note *notes;
    size_t note_count, note_capacity;
    size_t rows_left_out;
    struct buffer members; /* what JSON has in place of the notes; see json.h */
    struct arena arena;
};

void table_add_column(struct table *table, struct column column);
/* Good until the next row is added. */
struct row *table_add_row(struct table *table);
/* These fill the next cell of the last row. */
void table_add_cell(struct table *table, struct slice text);
void table_format_cell(struct table *table, const char *format, ...) PRINTF_LIKE(2);
void table_add_note(struct table *table, const char *lead, struct slice name, const char *rest);
void table_free(struct table *table);

static inline bool is_for(enum audience reader, enum audience audience)
{
    return audience == FOR_ALL || audience == reader;
}

#endif
