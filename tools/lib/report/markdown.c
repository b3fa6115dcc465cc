#include "report/markdown.h"

#include "base/damage.h"
#include "base/output.h"
#include "report/shorten.h"

/* A comment may have 65,536 characters; the rest is room for the poster's own. */
enum { SIZE_LIMIT = 60000, NAME_WIDTH = 240, INDENT_LIMIT = 40 };

static bool is_backtick(char c)
{
    return c == '`';
}

static size_t longest_backtick_run(struct slice text)
{
    size_t longest = 0;
    while (text.size > 0) {
        const size_t run = slice_span(text, is_backtick);
        longest = run > longest ? run : longest;
        text = slice_from(text, run + 1);
    }
    return longest;
}

void markdown_add_code(struct buffer *text, struct slice name, enum markdown_place place)
{
    struct buffer shown = {0};
    shorten_name(&shown, name, NAME_WIDTH);
    /* List`1 needs a longer fence, and the blanks keep its own backticks from joining that. */
    const size_t run = longest_backtick_run(buffer_slice(&shown));
    const char *padding = run > 0 || shown.size == 0 ? " " : "";
    buffer_repeat(text, "`", run + 1);
    buffer_add_text(text, padding);
    for (size_t i = 0; i < shown.size; i++) {
        /* A bar ends the cell even inside a code span. */
        if (shown.data[i] == '|' && place == IN_TABLE)
            buffer_add_text(text, "\\");
        buffer_add(text, (struct slice){shown.data + i, 1});
    }
    buffer_add_text(text, padding);
    buffer_repeat(text, "`", run + 1);
    buffer_free(&shown);
}

static void add_notes(struct buffer *text, const struct table *table)
{
    for (size_t i = 0; i < table->note_count; i++) {
        const struct note *note = &table->notes[i];
        const bool is_bold = i == 0 && note->name.size == 0;
        buffer_add_text(text, is_bold ? "**" : i > 0 ? "- " : "");
        buffer_add(text, note->lead);
        if (note->name.size > 0)
            markdown_add_code(text, note->name, IN_PARAGRAPH);
        buffer_add(text, note->rest);
        buffer_add_text(text, is_bold ? "**\n" : "\n");
        if (i == 0 || i + 1 == table->note_count)
            buffer_add_text(text, "\n");
    }
}

static void add_header(struct buffer *text, const struct table *table)
{
    struct buffer rule = {0};
    for (size_t i = 0; i < table->column_count; i++) {
        const struct column *column = &table->columns[i];
        if (!is_for(FOR_PEOPLE, column->audience))
            continue;
        buffer_format(text, "| %s ", column->key);
        buffer_add_text(&rule, column->kind == COLUMN_NUMBER ? "| ---: " : "| --- ");
    }
    buffer_format(text, "|\n%s|\n", buffer_string(&rule));
    buffer_free(&rule);
}

static void add_row(struct buffer *text, const struct table *table, const struct row *row)
{
    const char *weight = row->tone == TONE_PLAIN || row->tone == TONE_FAINT ? "" : "**";
    for (size_t i = 0; i < table->column_count; i++) {
        const struct column *column = &table->columns[i];
        if (!is_for(FOR_PEOPLE, column->audience))
            continue;
        buffer_add_text(text, "| ");
        if (column->kind == COLUMN_NAME) {
            buffer_repeat(text, "&ensp;", row->indent < INDENT_LIMIT ? row->indent : INDENT_LIMIT);
            if (row->indent > INDENT_LIMIT)
                buffer_format(text, "(%zu) ", row->indent);
            markdown_add_code(text, row->cells[i], IN_TABLE);
        } else if (row->cells[i].size > 0) {
            buffer_format(text, "%s%s%s%s", weight, row->cells[i].data,
                          column->unit ? column->unit : "", weight);
        }
        buffer_add_text(text, " ");
    }
    buffer_add_text(text, "|\n");
}

void markdown_print(const struct table *table)
{
    struct buffer text = {0};
    add_notes(&text, table);
    if (table->row_count > 0)
        add_header(&text, table);
    size_t shown = 0;
    for (; shown < table->row_count; shown++) {
        const size_t before = text.size;
        add_row(&text, table, &table->rows[shown]);
        if (text.size > SIZE_LIMIT) {
            text.size = before;
            break;
        }
    }
    const size_t missing = table->row_count - shown + table->rows_left_out;
    if (missing > 0)
        buffer_format(&text, "\n%zu more row%s not shown%s.\n", missing, plural(missing),
                      shown < table->row_count ? ", to stay within GitHub's size limit" : "");
    /* Whatever is appended to a step summary next must not join the table. */
    buffer_add_text(&text, table->row_count > 0 ? "\n" : "");
    output(buffer_slice(&text));
    buffer_free(&text);
}
