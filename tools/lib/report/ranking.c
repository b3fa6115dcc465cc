#include "report/ranking.h"

#include "profile/tree.h"
#include "report/classic.h"
#include "report/json.h"

#include <stdlib.h>

static const struct {
    const char *key, *headline, *classic;
} views[] = {
    [VIEW_SELF] = {"self", "Self time", "by self time"},
    [VIEW_TOTAL] = {"total", "Total time", "by total time"},
    [VIEW_THREADS] = {"threads", "Threads", "threads"},
    [VIEW_PER_THREAD] = {"per-thread", "Self time by thread", NULL},
    [VIEW_CALLERS] = {"callers", "Callers", "callers"},
    [VIEW_CALLEES] = {"callees", "Callees", "callees"},
    [VIEW_TREE] = {"tree", "Call tree", NULL},
};

struct report {
    const struct profile *profile;
    const struct ranking *ranking;
    struct count whole; /* what shares are of */
    struct table table;
};

bool view_needs_ends_only(enum view view)
{
    return view == VIEW_SELF || view == VIEW_THREADS || view == VIEW_PER_THREAD;
}

static void add_head(struct report *report)
{
    const struct ranking *ranking = report->ranking;
    struct table *table = &report->table;
    const struct count total = report->profile->stacks.total;
    const struct count filtered = profile_filtered(report->profile);
    struct buffer text = {0};
    buffer_format(&text, ": %s sample%s", count_text(total).text,
                  count_compare(total, count_of(1)) == 0 ? "" : "s");
    if (!count_is_zero(filtered))
        buffer_format(&text, ", %s (%.2f%%) filtered out; shares are of %s %s",
                      count_text(filtered).text, count_percent(filtered, total),
                      ranking->is_relative ? "the other" : "all", count_text(report->whole).text);
    table_add_note(table, ranking->title ? "" : views[ranking->view].headline,
                   ranking->title ? slice_of(ranking->title) : EMPTY_SLICE, buffer_string(&text));
    buffer_free(&text);

    if (ranking->title)
        json_add_string(&table->members, "title", slice_of(ranking->title));
    json_add_string(&table->members, "view", slice_of(views[ranking->view].key));
    json_add_value(&table->members, "samples", count_text(total).text);
    json_add_value(&table->members, "filtered", count_text(filtered).text);
    json_add_value(&table->members, "relative", ranking->is_relative ? "true" : "false");
    table_add_column(table, (struct column){"samples", COLUMN_NUMBER, FOR_ALL, NULL});
    table_add_column(table, (struct column){"share", COLUMN_NUMBER, FOR_ALL, "%"});
    table_add_column(table, (struct column){"frame", COLUMN_NAME, FOR_ALL, NULL});
}

static struct row *add_row(struct report *report, struct share share)
{
    struct row *row = table_add_row(&report->table);
    row->bar = count_percent(share.samples, report->whole);
    table_format_cell(&report->table, "%s", count_text(share.samples).text);
    table_format_cell(&report->table, "%.2f", row->bar);
    table_add_cell(&report->table, share.name);
    return row;
}

/* How many of `count` rows to show; the table is told of the others. */
static size_t rows_to_show(struct report *report, size_t count)
{
    const size_t limit = report->ranking->limit;
    const size_t shown = limit > 0 && limit < count ? limit : count;
    report->table.rows_left_out += count - shown;
    return shown;
}

static void add_per_thread(struct report *report)
{
    struct table *table = &report->table;
    table_add_column(table, (struct column){"thread", COLUMN_NAME, FOR_PROGRAMS, NULL});
    /* With only roots and leaves, the tree is just that: threads over their hottest frames. */
    const struct tree tree = tree_build(report->profile, 0);
    for (size_t root = 0, next; root < tree.count; root = next) {
        const struct node thread = tree.nodes[root];
        for (next = root + 1; next < tree.count && tree.nodes[next].depth > 0;)
            next++;
        struct row *heading = add_row(report, thread.share);
        heading->audience = FOR_PEOPLE;
        heading->tone = TONE_HEADING;
        for (size_t i = 1, shown = rows_to_show(report, next - root - 1); i <= shown; i++) {
            add_row(report, tree.nodes[root + i].share)->indent = 1;
            table_add_cell(table, thread.share.name);
        }
        /* A stack of one frame is its own leaf. */
        if (!count_is_zero(thread.self)) {
            add_row(report, (struct share){thread.share.name, thread.self})->indent = 1;
            table_add_cell(table, thread.share.name);
        }
    }
    free(tree.nodes);
}

static void add_tree(struct report *report)
{
    struct table *table = &report->table;
    const double min_share = report->ranking->min_share;
    struct buffer text = {0};
    buffer_format(&text, "Calls under %g%% are counted in their callers only.", min_share);
    if (min_share > 0)
        table_add_note(table, buffer_string(&text), EMPTY_SLICE, "");
    buffer_free(&text);
    json_add_format(&table->members, "min_share", "%g", min_share);
    table_add_column(table, (struct column){"depth", COLUMN_NUMBER, FOR_PROGRAMS, NULL});
    table_add_column(table, (struct column){"self", COLUMN_NUMBER, FOR_PROGRAMS, NULL});
    const struct tree tree =
        tree_build(report->profile, count_real(report->whole) * min_share / 100);
    for (size_t i = 0, shown = rows_to_show(report, tree.count); i < shown; i++) {
        const struct node node = tree.nodes[i];
        struct row *row = add_row(report, node.share);
        row->indent = node.depth;
        row->tone = node.depth == 0 ? TONE_HEADING : TONE_PLAIN;
        table_format_cell(table, "%zu", node.depth);
        table_format_cell(table, "%s", count_text(node.self).text);
    }
    free(tree.nodes);
}

static struct shares find_neighbours(struct report *report)
{
    const struct ranking *ranking = report->ranking;
    struct table *table = &report->table;
    const bool of_callers = ranking->view == VIEW_CALLERS;
    const struct neighbours found =
        of_callers ? shares_of_callers(report->profile, ranking->chosen, ranking->has_thread)
                   : shares_of_callees(report->profile, ranking->chosen);
    if (count_is_zero(found.matched))
        warn_user("no frame matches '%s'; 'sharetop --total -n 0' lists them all",
                  ranking->pattern);
    const struct count part = of_callers ? found.orphans : found.self;
    struct buffer text = {0};
    buffer_format(&text, " are in %s (%.2f%%), of which %s (%.2f%%) %s.",
                  count_text(found.matched).text, count_percent(found.matched, report->whole),
                  count_text(part).text, count_percent(part, report->whole),
                  of_callers ? "have no known caller" : "are self time");
    table_add_note(table, "Frames that match ", slice_of(ranking->pattern), buffer_string(&text));
    buffer_free(&text);
    json_add_string(&table->members, "pattern", slice_of(ranking->pattern));
    json_add_value(&table->members, "matched", count_text(found.matched).text);
    json_add_value(&table->members, of_callers ? "no_known_caller" : "self", count_text(part).text);
    return found.shares;
}

static void print_classic(const struct report *report, struct shares shares)
{
    const struct ranking *ranking = report->ranking;
    struct buffer title = {0};
    if (ranking->title)
        buffer_add_text(&title, ranking->title);
    else
        buffer_format(&title, "Top %zu %s — %s", ranking->limit > 0 ? ranking->limit : shares.count,
                      views[ranking->view].classic, ranking->source);
    classic_print_ranking(buffer_slice(&title), ranking->view == VIEW_SELF ? "Self %" : "Total %",
                          shares, report->whole, ranking->limit);
    buffer_free(&title);
}

static void add_flat(struct report *report)
{
    const enum view view = report->ranking->view;
    const struct shares shares = view == VIEW_SELF      ? shares_self(report->profile)
                                 : view == VIEW_TOTAL   ? shares_total(report->profile)
                                 : view == VIEW_THREADS ? shares_of_threads(report->profile)
                                                        : find_neighbours(report);
    if (report->ranking->format == FORMAT_CLASSIC) {
        print_classic(report, shares);
    } else {
        shares_sort(shares);
        for (size_t i = 0, shown = rows_to_show(report, shares.count); i < shown; i++)
            add_row(report, shares.items[i]);
    }
    free(shares.items);
}

void ranking_print(const struct profile *profile, const struct ranking *ranking)
{
    struct report report = {.profile = profile, .ranking = ranking, .whole = profile->stacks.total};
    if (ranking->is_relative)
        report.whole = count_minus(report.whole, profile_filtered(profile));
    add_head(&report);
    if (ranking->view == VIEW_PER_THREAD)
        add_per_thread(&report);
    else if (ranking->view == VIEW_TREE)
        add_tree(&report);
    else
        add_flat(&report);
    if (ranking->format != FORMAT_CLASSIC)
        table_print(&report.table, ranking->format);
    table_free(&report.table);
}
