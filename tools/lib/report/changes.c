#include "report/changes.h"

#include "base/damage.h"
#include "base/memory.h"
#include "report/classic.h"
#include "report/json.h"

#include <math.h>
#include <stdlib.h>

static const char *const side_names[] = {"before", "after"};

static void add_line(struct table *table, struct buffer *text)
{
    table_add_note(table, buffer_string(text), EMPTY_SLICE, "");
    text->size = 0;
}

static void add_headline(struct table *table, const struct comparison *comparison,
                         struct buffer *text)
{
    size_t counts[3] = {0};
    for (size_t i = 0; i < comparison->change_count; i++)
        counts[comparison->changes[i].verdict]++;
    const size_t grew = counts[GREW], shrank = counts[SHRANK];
    const struct experiment *experiment = &comparison->experiment;
    if (comparison_symbols_differ(comparison))
        buffer_add_text(text, "The sides' symbols differ, so do not trust this. ");
    if (experiment->are_weights && experiment->runs[BEFORE] + experiment->runs[AFTER] == 2)
        buffer_add_text(
            text, "No change can be told from noise: the counts are weights, with one run a side.");
    else if (grew + shrank == 0)
        buffer_add_text(text, "No change beyond noise.");
    else
        buffer_format(text, "Beyond noise, %zu frame%s grew and %zu shrank.", grew, plural(grew),
                      shrank);
    add_line(table, text);
    json_add_string(&table->members, "view", slice_of(comparison->is_total ? "total" : "self"));
    json_add_string(&table->members, "unit",
                    slice_of(comparison->experiment.are_counts ? "samples" : "percent"));
    json_add_format(&table->members, "grew", "%zu", grew);
    json_add_format(&table->members, "shrank", "%zu", shrank);
    json_add_value(&table->members, "weights", experiment->are_weights ? "true" : "false");
    json_add_value(&table->members, "symbols_differ",
                   comparison_symbols_differ(comparison) ? "true" : "false");
}

static void add_side(struct table *table, const struct comparison *comparison, enum side side,
                     struct buffer *text)
{
    const size_t runs = comparison->experiment.runs[side];
    const double samples = comparison->mean_samples[side];
    if (runs > 1)
        buffer_format(text, " and %zu more", runs - 1);
    buffer_format(text, "; %zu run%s, %.*f %s per run", runs, plural(runs),
                  samples < 100 && samples > floor(samples) ? 2 : 0, samples,
                  comparison->experiment.are_weights ? "of weight" : "samples");
    if (side == AFTER)
        buffer_format(text, " (%+.1f%%)", (samples / comparison->mean_samples[BEFORE] - 1) * 100);
    table_add_note(table, side == BEFORE ? "before: " : "after:  ",
                   slice_of(comparison->runs[side][0].name), buffer_string(text));
    text->size = 0;
    json_add_format(&table->members, side_names[side],
                    "{\"runs\": %zu, \"samples_per_run\": %.2f, \"unnamed\": %.2f}", runs, samples,
                    comparison->mean_unnamed[side]);
}

static void add_head(struct table *table, const struct comparison *comparison,
                     const struct changes_style *style)
{
    struct buffer text = {0};
    add_headline(table, comparison, &text);
    add_side(table, comparison, BEFORE, &text);
    add_side(table, comparison, AFTER, &text);
    const struct experiment *experiment = &comparison->experiment;
    if (experiment->runs[BEFORE] + experiment->runs[AFTER] == 2 && !experiment->are_weights)
        table_add_note(table,
                       "One run a side shows only sampling noise, and real runs differ by more.",
                       EMPTY_SLICE, "");
    if (style->has_gate) {
        if (style->regressions > 0)
            buffer_format(&text, "Gate failed: %zu frame%s", style->regressions,
                          plural(style->regressions));
        else
            buffer_add_text(&text, "Gate passed: no frame");
        buffer_format(&text, " grew beyond noise by over %g point%s.", style->fail_above,
                      fabs(style->fail_above - 1) > 0 ? "s" : "");
        add_line(table, &text);
        json_add_format(&table->members, "fail_above", "%g", style->fail_above);
        json_add_format(&table->members, "regressions", "%zu", style->regressions);
    }
    buffer_format(&text, "%s %s; +/- is a 95%% interval for all rows at once.",
                  comparison->is_total ? "Total" : "Self",
                  comparison->experiment.are_counts ? "samples per run"
                                                    : "shares, delta in points");
    add_line(table, &text);
    buffer_free(&text);
}

static void add_number(struct table *table, double value, bool is_signed)
{
    if (isinf(value))
        table_add_cell(table, EMPTY_SLICE);
    else if (fabs(value) < 0.005)
        table_add_cell(table, slice_of("0.00"));
    else
        table_format_cell(table, is_signed ? "%+.2f" : "%.2f", value);
}

static void add_rows(struct table *table, const struct comparison *comparison, size_t limit)
{
    static const char *const verdicts[] = {[NOISE] = "noise", [GREW] = "grew", [SHRANK] = "shrank"};
    static const enum tone tones[] = {
        [NOISE] = TONE_PLAIN, [GREW] = TONE_WORSE, [SHRANK] = TONE_BETTER};
    const char *unit = comparison->experiment.are_counts ? NULL : "%";
    const struct column columns[] = {
        {"before", COLUMN_NUMBER, FOR_ALL, unit},     {"after", COLUMN_NUMBER, FOR_ALL, unit},
        {"delta", COLUMN_NUMBER, FOR_PEOPLE, NULL},   {"+/-", COLUMN_NUMBER, FOR_PEOPLE, NULL},
        {"delta", COLUMN_NUMBER, FOR_PROGRAMS, NULL}, {"low", COLUMN_NUMBER, FOR_PROGRAMS, NULL},
        {"high", COLUMN_NUMBER, FOR_PROGRAMS, NULL},  {"verdict", COLUMN_WORD, FOR_ALL, NULL},
        {"frame", COLUMN_NAME, FOR_ALL, NULL}};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        table_add_column(table, columns[i]);
    const double scale =
        comparison->experiment.are_counts ? comparison->mean_samples[BEFORE] / 100 : 1;
    for (size_t i = 0; i < comparison->change_count && (limit == 0 || i < limit); i++) {
        const struct change *change = &comparison->changes[i];
        const double delta = change_in_points(change) * scale,
                     margin = change->estimate.margin * scale;
        struct row *row = table_add_row(table);
        row->tone = tones[change->verdict];
        row->bar = fabs(delta);
        add_number(table, change->before * scale, false);
        add_number(table, change->after * scale, false);
        add_number(table, delta, true);
        add_number(table, margin, false);
        add_number(table, delta, false);
        add_number(table, delta - margin, false);
        add_number(table, delta + margin, false);
        table_add_cell(table, slice_of(verdicts[change->verdict]));
        table_add_cell(table, change->name);
    }
    table->rows_left_out = comparison->change_count - table->row_count;
}

static void print_classic(const struct comparison *comparison, size_t limit)
{
    struct shift *shifts = allocate(comparison->change_count, sizeof *shifts);
    for (size_t i = 0; i < comparison->change_count; i++) {
        const struct change *change = &comparison->changes[i];
        shifts[i] = (struct shift){change->name, change->before, change->after};
    }
    struct buffer title = {0};
    buffer_format(&title, "Largest %s-time shifts, %s -> %s (percentage points of profile)",
                  comparison->is_total ? "total" : "self",
                  slice_after_last(slice_of(comparison->runs[BEFORE][0].name), '/').data,
                  slice_after_last(slice_of(comparison->runs[AFTER][0].name), '/').data);
    classic_print_shifts(buffer_slice(&title), shifts, comparison->change_count, limit);
    buffer_free(&title);
    free(shifts);
}

void changes_print(const struct comparison *comparison, const struct changes_style *style)
{
    if (style->format == FORMAT_CLASSIC) {
        print_classic(comparison, style->limit);
        return;
    }
    struct table table = {0};
    add_head(&table, comparison, style);
    add_rows(&table, comparison, style->limit);
    table_print(&table, style->format);
    table_free(&table);
}
