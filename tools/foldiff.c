/* foldiff: two sets of folded runs in; out, what changed beyond noise. */
#include "base/options.h"
#include "base/output.h"
#include "profile/folded_read.h"
#include "profile/folded_write.h"
#include "profile/frame.h"
#include "profile/stable.h"
#include "report/changes.h"

#include <math.h>
#include <unistd.h>

enum {
    OPTION_VS = OPTION_OWN,
    OPTION_FAIL_ABOVE,
    OPTION_TOTAL,
    OPTION_COUNTS,
    OPTION_EXACT,
    OPTION_FORMAT
};

/* GitHub shows ten annotations of a kind. */
enum { DEFAULT_ROWS = 30, MESSAGE_LIMIT = 5 };

static const struct option long_options[] = {
    {"vs", no_argument, NULL, OPTION_VS},
    {"fail-above", required_argument, NULL, OPTION_FAIL_ABOVE},
    {"total", no_argument, NULL, OPTION_TOTAL},
    {"counts", no_argument, NULL, OPTION_COUNTS},
    {"exact", no_argument, NULL, OPTION_EXACT},
    {"rows", required_argument, NULL, 'n'},
    {"format", required_argument, NULL, OPTION_FORMAT},
    COMMON_OPTIONS,
};

static const struct command command = {
    .name = "foldiff",
    .summary = "Usage: foldiff [OPTION]... BEFORE [AFTER]\n"
               "       foldiff [OPTION]... BEFORE... --vs AFTER...\n"
               "Say which frames changed beyond noise. AFTER is stdin if it is not named.\n",
    .option_help =
        "      --vs               ends the runs before, and starts the runs after\n"
        "      --fail-above N     exit 3 if a frame grew beyond noise, by over N points\n"
        "      --total            compare time in a frame and all that it calls\n"
        "      --counts           compare samples per run, for a fixed amount of work\n"
        "      --exact            match names as they are, not their stable forms\n"
        "  -n, --rows N           rows to show (default 30; 0 for all)\n"
        "      --format FORMAT    text, markdown, json, tsv, classic or folded\n",
    .examples = "  foldiff before.folded after.folded\n"
                "  foldiff --fail-above 1 base/run-*.folded --vs head/run-*.folded\n"
                "  foldiff --format folded before.folded after.folded | flamegraph.pl > diff.svg\n",
    .short_options = "n:",
    .long_options = long_options,
};

struct settings {
    struct paths files[SIDES];
    struct changes_style style;
    bool is_total, is_counts, is_exact;
};

/* `before` is how many files came before --vs, or SIZE_MAX without it. */
static void choose_sides(struct settings *settings, size_t before)
{
    static const char *const standard_input[] = {"-"};
    const struct paths files = options_files();
    if (options_operands().count == 0 || before == 0)
        fail_usage("name the profile from before the change");
    if (before == SIZE_MAX && files.count > 2)
        fail_usage("%zu files, but which are before? Put --vs between the two sides", files.count);
    if (before == files.count)
        fail_usage("no file follows --vs; for stdin, write -");
    before = before == SIZE_MAX ? 1 : before;
    settings->files[BEFORE] = (struct paths){files.items, before};
    settings->files[AFTER] = (struct paths){files.items + before, files.count - before};
    if (files.count == 1 && (isatty(STDIN_FILENO) || strcmp(files.items[0], "-") == 0))
        fail_usage("name the profile from after the change too, or pipe it in");
    if (files.count == 1)
        settings->files[AFTER] = (struct paths){standard_input, 1};
}

static struct settings read_options(void)
{
    static const char *const formats[] = {FORMAT_NAMES, "folded", NULL};
    struct settings settings = {.style.limit = DEFAULT_ROWS};
    size_t before = SIZE_MAX;
    for (int option; (option = options_next()) != -1;) {
        settings.is_total |= option == OPTION_TOTAL;
        settings.is_counts |= option == OPTION_COUNTS;
        settings.is_exact |= option == OPTION_EXACT;
        settings.style.has_gate |= option == OPTION_FAIL_ABOVE;
        if (option == OPTION_VS && before != SIZE_MAX)
            fail_usage("there are two sides, so give --vs once");
        else if (option == OPTION_VS)
            before = options_operands().count;
        else if (option == OPTION_FAIL_ABOVE)
            settings.style.fail_above = option_real(0, 1000);
        else if (option == 'n')
            settings.style.limit = option_whole(0, INT32_MAX);
        else if (option == OPTION_FORMAT)
            settings.style.format = (enum format)option_choice(formats);
    }
    if (settings.is_counts && settings.style.format == FORMAT_CLASSIC)
        fail_usage("the classic table shows shares; for --counts use another format");
    choose_sides(&settings, before);
    return settings;
}

/* Adds each run to the comparison and, for a flame graph, to `sum`. */
static void read_side(struct comparison *comparison, struct profile *sum,
                      const struct settings *settings, enum side side)
{
    const bool keeps_stacks = settings->style.format == FORMAT_FOLDED;
    const struct folded_options options = {.ends_only = !settings->is_total && !keeps_stacks,
                                           .damage_is_error = settings->style.has_gate};
    for (size_t i = 0; i < settings->files[side].count; i++) {
        const struct paths file = {settings->files[side].items + i, 1};
        struct profile run = EMPTY_PROFILE;
        folded_read_files(&run, file, &options);
        if (count_compare(profile_filtered(&run), run.stacks.total) == 0)
            (settings->style.has_gate ? complain : warn_user)("all of %s is " FILTERED_FRAME
                                                              "; check the options of frameclass",
                                                              input_name(file.items[0]));
        profile_rename(&run, settings->is_exact ? frame_add_function : stable_add_thread,
                       settings->is_exact ? frame_add_function : stable_add_frame);
        comparison_add_run(comparison, side, &run, input_name(file.items[0]));
        if (keeps_stacks)
            profile_merge(sum, &run);
        profile_free(&run);
    }
}

static bool is_large(const struct change *change, const struct changes_style *style)
{
    /* 31% less 30% is a hair over 1 in binary. */
    return style->has_gate && change_in_points(change) > style->fail_above + 1e-9;
}

static void explain_gate(const struct comparison *comparison, const struct changes_style *style)
{
    const double *samples = comparison->mean_samples;
    if (style->has_gate &&
        fmax(samples[BEFORE], samples[AFTER]) > 3 * fmin(samples[BEFORE], samples[AFTER]))
        warn_user("the runs have %.0f samples before and %.0f after; check that no side is cut, "
                  "and that both did the same work",
                  samples[BEFORE], samples[AFTER]);
    size_t told[] = {[NOISE] = 0, [GREW] = 0, [SHRANK] = 0};
    for (size_t i = 0; i < comparison->change_count; i++) {
        const struct change *change = &comparison->changes[i];
        if (!is_large(change, style) || told[change->verdict]++ >= MESSAGE_LIMIT)
            continue;
        if (change->verdict == GREW) {
            complain("regression: %.*s grew by %.2f points, from %.2f%% to %.2f%%",
                     SLICE_ARGS(change->name), change_in_points(change), change->before,
                     change->after);
            continue;
        }
        const size_t runs = noise_runs_needed(&comparison->experiment, &change->estimate);
        warn_user("%.*s rose by %.2f points, but within noise; %s %zu runs a side would settle it",
                  SLICE_ARGS(change->name), change_in_points(change),
                  runs < RUNS_NEEDED_LIMIT ? "about" : "over", runs);
    }
}

/* Colours show after less before, so the two must be on one scale. */
static void print_flame_input(const struct comparison *comparison, struct profile *sums)
{
    const size_t *runs = comparison->experiment.runs;
    const double scale =
        comparison->experiment.are_counts
            ? (double)runs[AFTER] / (double)runs[BEFORE]
            : count_real(sums[AFTER].stacks.total) / count_real(sums[BEFORE].stacks.total);
    folded_write_pair(&sums[BEFORE], &sums[AFTER], scale);
}

/* Returns the number of regressions. */
static size_t report(struct comparison *comparison, struct profile *sums,
                     struct changes_style style)
{
    comparison_finish(comparison);
    if (comparison_symbols_differ(comparison)) {
        (style.has_gate ? complain : warn_user)(
            "the sides' symbols differ: %.1f%% of the leaves are unnamed before and %.1f%% after; "
            "foldcheck says how to get them back",
            comparison->mean_unnamed[BEFORE], comparison->mean_unnamed[AFTER]);
        if (style.has_gate)
            return 0;
    }
    for (size_t i = 0; i < comparison->change_count; i++)
        style.regressions +=
            comparison->changes[i].verdict == GREW && is_large(&comparison->changes[i], &style);
    if (style.format == FORMAT_FOLDED)
        print_flame_input(comparison, sums);
    else
        changes_print(comparison, &style);
    output_flush();
    explain_gate(comparison, &style);
    return style.regressions;
}

int main(int argc, char **argv)
{
    options_start(&command, argc, argv);
    const struct settings settings = read_options();
    struct comparison comparison;
    struct profile sums[SIDES] = {EMPTY_PROFILE, EMPTY_PROFILE};
    comparison_start(&comparison, settings.is_total, settings.is_counts);
    for (enum side side = BEFORE; side < SIDES; side++)
        read_side(&comparison, &sums[side], &settings, side);
    const size_t regressions =
        message_status() == STATUS_OK ? report(&comparison, sums, settings.style) : 0;
    comparison_free(&comparison);
    profile_free(&sums[BEFORE]);
    profile_free(&sums[AFTER]);
    const enum status status = output_finish();
    return (int)(regressions > 0 ? STATUS_REGRESSION : status);
}
