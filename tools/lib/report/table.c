#include "report/table.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

void table_add_column(struct table *table, struct column column)
{
    assert(table->column_count < COLUMN_LIMIT);
    table->columns[table->column_count++] = column;
}

struct row *table_add_row(struct table *table)
{
    table->rows =
        reserve(table->rows, &table->row_capacity, table->row_count + 1, sizeof *table->rows);
    table->rows[table->row_count] = (struct row){0};
    return &table->rows[table->row_count++];
}

void table_add_cell(struct table *table, struct slice text)
{
    struct row *row = &table->rows[table->row_count - 1];
    assert(row->cell_count < table->column_count);
    row->cells[row->cell_count++] = arena_copy(&table->arena, text);
}

void table_format_cell(struct table *table, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    table_add_cell(table, buffer_slice(&text));
    buffer_free(&text);
}

void table_add_note(struct table *table, const char *lead, struct slice name, const char *rest)
{
    table->notes =
        reserve(table->notes, &table->note_capacity, table->note_count + 1, sizeof *table->notes);
    table->notes[table->note_count++] =
        (struct note){arena_copy(&table->arena, slice_of(lead)), arena_copy(&table->arena, name),
                      arena_copy(&table->arena, slice_of(rest))};
}

void table_free(struct table *table)
{
    free(table->rows);
    free(table->notes);
    buffer_free(&table->members);
    arena_free(&table->arena);
    *table = (struct table){0};
}
