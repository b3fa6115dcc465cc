#include "report/text.h"

#include "base/damage.h"
#include "base/output.h"
#include "report/shorten.h"

#include <math.h>

enum { GAP = 2, LEAST_NAME_WIDTH = 12, NAME_WIDTH_BEFORE_BARS = 36, PLAIN_INDENT_LIMIT = 256 };

struct layout {
    size_t widths[COLUMN_LIMIT];
    size_t bar_width;
    size_t name_width; /* SIZE_MAX off a terminal */
    size_t indent_step, indent_limit;
    double longest_bar;
    bool has_colour;
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static void print_line(struct slice line, enum tone tone, bool has_colour)
{
    static const char *const escapes[] = {[TONE_HEADING] = "\033[1m",
                                          [TONE_WORSE] = "\033[1;31m",
                                          [TONE_BETTER] = "\033[32m",
                                          [TONE_FAINT] = "\033[2m"};
    const bool is_coloured = has_colour && tone != TONE_PLAIN;
    output_text(is_coloured ? escapes[tone] : "");
    output(line);
    output_text(is_coloured ? "\033[0m\n" : "\n");
}

void text_print_paragraph(struct slice text, size_t indent, enum tone tone)
{
    const size_t columns = output_columns();
    const size_t width = columns > indent + LEAST_NAME_WIDTH ? columns - indent : SIZE_MAX;
    do {
        struct slice line = glyph_head(text, width);
        const char *blank = slice_find_last(slice_head(text, line.size + 1), " ");
        if (line.size < text.size && blank && blank > text.data)
            line = slice_between(text.data, blank);
        output_format("%*s", (int)indent, "");
        print_line(line, tone, output_has_colour());
        text = slice_trim(slice_from(text, line.size));
    } while (text.size > 0);
}

void text_start_line(struct buffer *line, struct slice name, enum invalid_bytes invalid)
{
    buffer_add_inert(line, name, invalid);
    /* A GitHub runner obeys "::error::" after any blanks. */
    if (slice_starts(slice_trim(buffer_slice(line)), "::"))
        (void)buffer_replace(line, slice_head(buffer_slice(line), 0), "'");
}

static void print_notes(const struct table *table)
{
    struct buffer line = {0};
    for (size_t i = 0; i < table->note_count; i++) {
        const struct note *note = &table->notes[i];
        line.size = 0;
        buffer_add(&line, note->lead);
        (line.size == 0 ? text_start_line : buffer_add_inert)(&line, note->name, INVALID_REPLACED);
        buffer_add(&line, note->rest);
        text_print_paragraph(buffer_slice(&line), 0, i == 0 ? TONE_HEADING : TONE_PLAIN);
    }
    buffer_free(&line);
}

static bool is_aligned(const struct column *column)
{
    return is_for(FOR_PEOPLE, column->audience) && column->kind != COLUMN_NAME;
}

static const char *unit_of(const struct column *column, struct slice cell)
{
    return column->unit && cell.size > 0 ? column->unit : "";
}

static size_t column_width(const struct table *table, size_t index)
{
    const struct column *column = &table->columns[index];
    size_t width = strlen(column->key);
    for (size_t i = 0; i < table->row_count; i++) {
        const struct slice cell = table->rows[i].cells[index];
        width = larger(width, cell.size + strlen(unit_of(column, cell)));
    }
    return width;
}

static struct layout plan(const struct table *table)
{
    struct layout layout = {.name_width = SIZE_MAX,
                            .indent_step = 2,
                            .indent_limit = PLAIN_INDENT_LIMIT,
                            .has_colour = output_has_colour()};
    size_t used = 0, deepest = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        layout.widths[i] = is_aligned(&table->columns[i]) ? column_width(table, i) : 0;
        used += layout.widths[i] > 0 ? layout.widths[i] + GAP : 0;
    }
    for (size_t i = 0; i < table->row_count; i++) {
        layout.longest_bar = fmax(layout.longest_bar, table->rows[i].bar);
        deepest = larger(deepest, table->rows[i].indent);
    }
    const size_t columns = output_columns();
    if (columns == 0)
        return layout;
    layout.name_width = larger(columns, used + LEAST_NAME_WIDTH) - used;
    const size_t bar_width = smaller(columns / 10, 20);
    if (layout.longest_bar > 0 && layout.name_width >= NAME_WIDTH_BEFORE_BARS + bar_width + GAP) {
        layout.bar_width = bar_width;
        layout.name_width -= bar_width + GAP;
    }
    layout.indent_step = deepest * 2 > layout.name_width / 3 ? 1 : 2;
    layout.indent_limit = layout.name_width / 3 / layout.indent_step;
    return layout;
}

static void add_bar(struct buffer *line, const struct layout *layout, double length)
{
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    const size_t size = (size_t)ceil(length / layout->longest_bar * 8 * (double)layout->bar_width);
    buffer_repeat(line, "█", size / 8);
    buffer_add_text(line, eighths[size % 8]);
    buffer_repeat(line, " ", layout->bar_width - (size + 7) / 8 + GAP);
}

static void add_name(struct buffer *line, const struct layout *layout, const struct row *row,
                     struct slice name)
{
    if (layout->bar_width > 0)
        add_bar(line, layout, row->bar);
    const size_t start = line->size;
    buffer_repeat(line, " ", smaller(row->indent, layout->indent_limit) * layout->indent_step);
    /* Past the limit, a number stands for the depth. */
    if (row->indent > layout->indent_limit)
        buffer_format(line, "(%zu) ", row->indent);
    shorten_name(line, name,
                 larger(layout->name_width, line->size - start + 1) - (line->size - start));
}

static void print_row(const struct table *table, const struct layout *layout, const struct row *row,
                      bool has_units)
{
    struct buffer line = {0};
    for (size_t i = 0; i < table->column_count; i++) {
        const struct column *column = &table->columns[i];
        const struct slice cell = row->cells[i];
        if (is_aligned(column)) {
            const char *unit = has_units ? unit_of(column, cell) : "";
            const int width = (int)(layout->widths[i] - strlen(unit));
            buffer_format(&line, "%*s%s%*s", column->kind == COLUMN_NUMBER ? width : -width,
                          cell.data, unit, GAP, "");
        } else if (is_for(FOR_PEOPLE, column->audience)) {
            add_name(&line, layout, row, cell);
        }
    }
    print_line(buffer_slice(&line), row->tone, layout->has_colour);
    buffer_free(&line);
}

void text_print(const struct table *table)
{
    print_notes(table);
    if (table->row_count == 0)
        return;
    const struct layout layout = plan(table);
    struct row header = {.tone = TONE_FAINT};
    for (size_t i = 0; i < table->column_count; i++)
        header.cells[i] = slice_of(table->columns[i].key);
    output_text("\n");
    print_row(table, &layout, &header, false);
    for (size_t i = 0; i < table->row_count; i++)
        print_row(table, &layout, &table->rows[i], true);
    if (table->rows_left_out > 0)
        output_format("(%zu more row%s)\n", table->rows_left_out, plural(table->rows_left_out));
}
