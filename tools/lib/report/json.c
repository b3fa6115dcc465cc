#include "report/json.h"

#include "base/output.h"

#include <inttypes.h>

static void add_key(struct buffer *members, const char *key, const char *ending)
{
    buffer_format(members, "%s\"%s%s\": ", members->size > 0 ? ", " : "", key, ending);
}

void json_add_value(struct buffer *members, const char *key, const char *value)
{
    add_key(members, key, "");
    buffer_add_text(members, value);
}

void json_add_format(struct buffer *members, const char *key, const char *format, ...)
{
    add_key(members, key, "");
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(members, format, arguments);
    va_end(arguments);
}

/* Returns whether the string is exactly `text`. */
static bool add_quoted(struct buffer *json, struct slice text)
{
    bool is_exact = true;
    buffer_add_text(json, "\"");
    while (text.size > 0) {
        const bool starts_command = slice_starts(text, "##[");
        const struct glyph glyph = glyph_take(&text);
        is_exact = is_exact && glyph.code != GLYPH_INVALID;
        if (glyph.code == GLYPH_INVALID)
            buffer_add_text(json, "\\ufffd");
        else if (starts_command || glyph_is_active(glyph.code))
            buffer_format(json, "\\u%04" PRIx32, glyph.code);
        else if (glyph.code == '"' || glyph.code == '\\')
            buffer_format(json, "\\%c", glyph.bytes.data[0]);
        else
            buffer_add(json, glyph.bytes);
    }
    buffer_add_text(json, "\"");
    return is_exact;
}

void json_add_string(struct buffer *members, const char *key, struct slice text)
{
    add_key(members, key, "");
    if (add_quoted(members, text))
        return;
    add_key(members, key, "_hex");
    buffer_add_text(members, "\"");
    for (size_t i = 0; i < text.size; i++)
        buffer_format(members, "%02x", (unsigned char)text.data[i]);
    buffer_add_text(members, "\"");
}

static void add_row(struct buffer *members, const struct table *table, const struct row *row)
{
    for (size_t i = 0; i < table->column_count; i++) {
        const struct column *column = &table->columns[i];
        if (!is_for(FOR_PROGRAMS, column->audience))
            continue;
        if (column->kind != COLUMN_NUMBER)
            json_add_string(members, column->key, row->cells[i]);
        else
            json_add_value(members, column->key, row->cells[i].size ? row->cells[i].data : "null");
    }
}

void json_print(const struct table *table)
{
    struct buffer members = {0};
    buffer_add(&members, buffer_slice(&table->members));
    json_add_format(&members, "rows_left_out", "%zu", table->rows_left_out);
    output_format("{%s, \"rows\": [", buffer_string(&members));
    const char *separator = "";
    for (size_t i = 0; i < table->row_count; i++) {
        if (!is_for(FOR_PROGRAMS, table->rows[i].audience))
            continue;
        members.size = 0;
        add_row(&members, table, &table->rows[i]);
        output_format("%s\n  {%s}", separator, buffer_string(&members));
        separator = ",";
    }
    output_text("\n]}\n");
    buffer_free(&members);
}
