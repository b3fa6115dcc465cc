#include "report/classic.h"

#include "base/output.h"
#include "report/text.h"

#include <stdio.h>
#include <stdlib.h>

enum { RANKING_WIDTH = 72, SHIFT_WIDTH = 64 };

static const char dashes[] = "------------------------------------------------------------";

static double to_four_places(double value)
{
    char text[64];
    (void)snprintf(text, sizeof text, "%.4f", value);
    return strtod(text, NULL);
}

static void print_title(struct slice title)
{
    struct buffer text = {0};
    text_start_line(&text, title, INVALID_KEPT);
    output_format("\n  %s\n\n", buffer_string(&text));
    buffer_free(&text);
}

/* A long name keeps its tail. */
static void print_name(struct slice name, size_t width, bool starts_line)
{
    struct buffer text = {0};
    (starts_line ? text_start_line : buffer_add_inert)(&text, name, INVALID_KEPT);
    if (text.size > width)
        buffer_replace(&text, slice_head(buffer_slice(&text), text.size - (width - 3)), "...");
    output_format("%-*s", (int)width, buffer_string(&text));
    buffer_free(&text);
}

/* What `sort -rn` does with equal keys: whole lines, in reverse. */
static int by_samples(const void *a, const void *b)
{
    const struct share *left = a, *right = b;
    const int order = count_compare(right->samples, left->samples);
    return order != 0 ? order : slice_compare(right->name, left->name);
}

void classic_print_ranking(struct slice title, const char *share_heading, struct shares shares,
                           struct count whole, size_t limit)
{
    qsort(shares.items, shares.count, sizeof *shares.items, by_samples);
    print_title(title);
    output_format("  %-4s %-72s %10s %8s\n", "#", "Frame", "Samples", share_heading);
    output_format("  %-4.3s %-72.60s %10.8s %8.6s\n", dashes, dashes, dashes, dashes);
    for (size_t i = 0; i < shares.count && (limit == 0 || i < limit); i++) {
        const struct count samples = shares.items[i].samples;
        output_format("  %-4zu ", i + 1);
        print_name(shares.items[i].name, RANKING_WIDTH, false);
        output_format(" %10s %7.2f%%\n", count_text(samples).text,
                      to_four_places(count_percent(samples, whole)));
    }
    output_text("\n");
}

static double change_of(const struct shift *shift)
{
    return to_four_places(shift->after - shift->before);
}

static int by_change(const void *a, const void *b)
{
    const struct shift *left = a, *right = b;
    /* Shares have four places by now, so changes are equal or a whole place apart. */
    const double gap = (left->after - left->before) - (right->after - right->before);
    return gap > 0.00005 ? 1 : gap < -0.00005 ? -1 : slice_compare(left->name, right->name);
}

void classic_print_shifts(struct slice title, struct shift *shifts, size_t count, size_t limit)
{
    for (size_t i = 0; i < count; i++) {
        shifts[i].before = to_four_places(shifts[i].before);
        shifts[i].after = to_four_places(shifts[i].after);
    }
    qsort(shifts, count, sizeof *shifts, by_change);
    print_title(title);
    output_format("  %-64s %9s %9s %9s\n", "Frame", "A %", "B %", "Delta");
    output_format("  %-64.50s %9.7s %9.7s %9.7s\n", dashes, dashes, dashes, dashes);
    const size_t half = limit == 0 ? count : (limit + 1) / 2;
    for (size_t i = 0; i < count; i++) {
        if (i == half && count > 2 * half) {
            output_format("  %-64s %9s %9s %9s\n", "...", "", "", "");
            i = count - half;
        }
        output_text("  ");
        print_name(shifts[i].name, SHIFT_WIDTH, true);
        output_format(" %8.2f%% %8.2f%% %+8.2f\n", shifts[i].before, shifts[i].after,
                      change_of(&shifts[i]));
    }
    output_text("\n");
}
