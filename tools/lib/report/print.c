#include "report/print.h"

#include "base/output.h"
#include "report/json.h"
#include "report/markdown.h"
#include "report/text.h"

static void add_tsv_cell(struct buffer *line, enum column_kind kind, struct slice cell)
{
    /* A spreadsheet would run these as a formula, even after blanks. */
    struct buffer name = {0};
    buffer_add_inert(&name, cell, INVALID_KEPT);
    const struct slice start = slice_head(slice_trim(buffer_slice(&name)), 1);
    if (kind == COLUMN_NAME && start.size > 0 && strchr("=+-@", start.data[0]))
        buffer_add_text(line, "'");
    buffer_add(line, buffer_slice(&name));
    buffer_free(&name);
}

/* A NULL row is the header. */
static void print_tsv_line(const struct table *table, const struct row *row, struct buffer *line)
{
    line->size = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        const struct column *column = &table->columns[i];
        if (!is_for(FOR_PROGRAMS, column->audience))
            continue;
        add_tsv_cell(line, column->kind, row ? row->cells[i] : slice_of(column->key));
        buffer_add_text(line, "\t");
    }
    output(slice_head(buffer_slice(line), line->size - 1));
    output_text("\n");
}

static void print_tsv(const struct table *table)
{
    struct buffer line = {0};
    print_tsv_line(table, NULL, &line);
    for (size_t i = 0; i < table->row_count; i++)
        if (is_for(FOR_PROGRAMS, table->rows[i].audience))
            print_tsv_line(table, &table->rows[i], &line);
    buffer_free(&line);
}

void table_print(const struct table *table, enum format format)
{
    if (format == FORMAT_TSV)
        print_tsv(table);
    else if (format == FORMAT_JSON)
        json_print(table);
    else if (format == FORMAT_MARKDOWN)
        markdown_print(table);
    else
        text_print(table);
}
