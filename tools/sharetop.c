/* sharetop: folded stacks in, a table of where the time goes out. */
#include "base/memory.h"
#include "base/options.h"
#include "base/output.h"
#include "base/pattern.h"
#include "profile/folded_read.h"
#include "profile/frame.h"
#include "report/ranking.h"

#include <stdlib.h>

enum {
    OPTION_FORMAT = OPTION_OWN,
    OPTION_RELATIVE,
    OPTION_MIN_SHARE,
    OPTION_NO_THREAD,
    OPTION_TITLE,
    OPTION_VIEW, /* plus an enum view */
};

enum { DEFAULT_ROWS = 30 };

static const struct option long_options[] = {
    {"rows", required_argument, NULL, 'n'},
    {"total", no_argument, NULL, OPTION_VIEW + VIEW_TOTAL},
    {"threads", no_argument, NULL, OPTION_VIEW + VIEW_THREADS},
    {"per-thread", no_argument, NULL, OPTION_VIEW + VIEW_PER_THREAD},
    {"callers", required_argument, NULL, OPTION_VIEW + VIEW_CALLERS},
    {"callees", required_argument, NULL, OPTION_VIEW + VIEW_CALLEES},
    {"tree", no_argument, NULL, OPTION_VIEW + VIEW_TREE},
    {"min-share", required_argument, NULL, OPTION_MIN_SHARE},
    {"relative", no_argument, NULL, OPTION_RELATIVE},
    {"no-thread", no_argument, NULL, OPTION_NO_THREAD},
    {"format", required_argument, NULL, OPTION_FORMAT},
    {"title", required_argument, NULL, OPTION_TITLE},
    COMMON_OPTIONS,
};

static const struct command command = {
    .name = "sharetop",
    .summary = "Usage: sharetop [OPTION]... [FILE]...\n"
               "Rank the frames of folded stacks by their share of the samples.\n",
    .option_help = "  -n, --rows N           rows to show (default 30; 0 for all)\n"
                   "      --total            rank by time in a frame and all that it calls\n"
                   "      --threads          rank the threads\n"
                   "      --per-thread       the top N frames under each thread\n"
                   "      --callers RE       who calls the frames that match\n"
                   "      --callees RE       what the frames that match call\n"
                   "      --tree             the call tree\n"
                   "      --min-share PCT    the smallest branch of the tree (default 1)\n"
                   "      --relative         shares of what frameclass did not filter out\n"
                   "      --no-thread        the stacks have no thread at their root\n"
                   "      --format FORMAT    text, markdown, json, tsv or classic\n"
                   "      --title TEXT       the table's title\n",
    .examples = "  perf script | stackfold | sharetop -n 30\n"
                "  sharetop --callers memmove app.folded\n"
                "  frameclass --thread '^rocksdb' app.folded | sharetop --relative\n"
                "  sharetop --format markdown app.folded >> \"$GITHUB_STEP_SUMMARY\"\n",
    .short_options = "n:",
    .long_options = long_options,
};

static void set_view(struct ranking *ranking, enum view view)
{
    if (ranking->view != VIEW_SELF && (ranking->view != view || optarg))
        fail_usage("give only one of --total, --threads, --per-thread, --callers, --callees and "
                   "--tree");
    ranking->view = view;
    ranking->pattern = view == VIEW_CALLERS || view == VIEW_CALLEES ? optarg : NULL;
}

static struct ranking read_options(void)
{
    static const char *const formats[] = {FORMAT_NAMES, NULL};
    struct ranking ranking = {.min_share = 1, .has_thread = true};
    bool has_limit = false, has_min_share = false;
    for (int option; (option = options_next()) != -1;) {
        has_limit |= option == 'n';
        has_min_share |= option == OPTION_MIN_SHARE;
        ranking.is_relative |= option == OPTION_RELATIVE;
        ranking.has_thread &= option != OPTION_NO_THREAD;
        if (option == 'n')
            ranking.limit = option_whole(0, INT32_MAX);
        else if (option == OPTION_FORMAT)
            ranking.format = (enum format)option_choice(formats);
        else if (option == OPTION_MIN_SHARE)
            ranking.min_share = option_real(0, 100);
        else if (option == OPTION_TITLE)
            ranking.title = optarg;
        else if (option >= OPTION_VIEW)
            set_view(&ranking, (enum view)(option - OPTION_VIEW));
    }
    const enum view view = ranking.view;
    if (!has_limit && view != VIEW_TREE)
        ranking.limit = DEFAULT_ROWS;
    if (has_min_share && view != VIEW_TREE)
        fail_usage("--min-share cuts the call tree, so it needs --tree");
    if (ranking.format == FORMAT_CLASSIC && (view == VIEW_TREE || view == VIEW_PER_THREAD))
        fail_usage("the classic table is flat; for --tree or --per-thread use another format");
    if (!ranking.has_thread && (view == VIEW_THREADS || view == VIEW_PER_THREAD))
        fail_usage("with --no-thread there are no threads to rank");
    return ranking;
}

/* A flag for each name; the caller frees. */
static bool *choose_frames(const struct profile *profile, struct patterns *pattern)
{
    bool *chosen = allocate(profile->names.count, sizeof *chosen);
    for (uint32_t id = 0; id < profile->names.count; id++)
        chosen[id] = frame_matches(profile_name(profile, id), pattern);
    return chosen;
}

int main(int argc, char **argv)
{
    options_start(&command, argc, argv);
    struct ranking ranking = read_options();
    struct patterns pattern = {0};
    if (ranking.pattern)
        patterns_add_option(&pattern, ranking.view == VIEW_CALLERS ? "--callers" : "--callees",
                            ranking.pattern);
    const struct paths files = options_files();
    ranking.source = files.count > 1
                         ? "several files"
                         : slice_after_last(slice_of(input_name(files.items[0])), '/').data;

    struct profile profile = EMPTY_PROFILE;
    folded_read_files(&profile, files,
                      &(struct folded_options){.ends_only = view_needs_ends_only(ranking.view)});
    profile_rename(&profile, frame_add_function, frame_add_function);
    bool *chosen = choose_frames(&profile, &pattern);
    ranking.chosen = chosen;
    ranking_print(&profile, &ranking);
    free(chosen);
    patterns_free(&pattern);
    profile_free(&profile);
    return (int)output_finish();
}
