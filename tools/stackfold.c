/* stackfold: perf script text in, folded stacks out. */
#include "base/memory.h"
#include "base/options.h"
#include "base/output.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "perf/fold.h"
#include "profile/folded_read.h"
#include "profile/folded_write.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    OPTION_MERGE = OPTION_OWN,
    OPTION_TWO_COUNTS,
    /* From here on, options mean something only for perf text. */
    OPTION_DSO,
    OPTION_EVENT,
    OPTION_WEIGHT,
    OPTION_PID,
    OPTION_TID,
    OPTION_NO_THREAD,
    OPTION_KERNEL,
    OPTION_JIT,
    OPTION_ALL,
    OPTION_ADDRS,
    OPTION_TIME,
    OPTION_PERF_MAP,
    OPTION_FLAMEGRAPH,
    OPTION_INLINE,
    OPTION_SOURCE,
};

static const struct option long_options[] = {
    {"dso", no_argument, NULL, OPTION_DSO},
    {"event", required_argument, NULL, OPTION_EVENT},
    {"event-filter", required_argument, NULL, OPTION_EVENT},
    {"weight", required_argument, NULL, OPTION_WEIGHT},
    {"pid", optional_argument, NULL, OPTION_PID},
    {"tid", optional_argument, NULL, OPTION_TID},
    {"no-thread", no_argument, NULL, OPTION_NO_THREAD},
    {"kernel", no_argument, NULL, OPTION_KERNEL},
    {"jit", no_argument, NULL, OPTION_JIT},
    {"all", no_argument, NULL, OPTION_ALL},
    {"addrs", no_argument, NULL, OPTION_ADDRS},
    {"time", required_argument, NULL, OPTION_TIME},
    {"perf-map", required_argument, NULL, OPTION_PERF_MAP},
    {"flamegraph", no_argument, NULL, OPTION_FLAMEGRAPH},
    {"merge", no_argument, NULL, OPTION_MERGE},
    {"two-counts", required_argument, NULL, OPTION_TWO_COUNTS},
    {"jobs", required_argument, NULL, 'j'},
    {"output", required_argument, NULL, 'o'},
    {"verbose", no_argument, NULL, 'v'},
    /* FlameGraph's flags that get a hint. */
    {"inline", no_argument, NULL, OPTION_INLINE},
    {"context", no_argument, NULL, OPTION_SOURCE},
    {"srcline", no_argument, NULL, OPTION_SOURCE},
    COMMON_OPTIONS,
};

static const struct command command = {
    .name = "stackfold",
    .summary = "Usage: stackfold [OPTION]... [FILE]...\n"
               "Fold the text of 'perf script' into one line for each distinct stack.\n",
    .option_help =
        "      --dso              keep each frame's library\n"
        "      --event NAME       count this event (alias --event-filter)\n"
        "      --weight KIND      samples (default), or period as in perf report\n"
        "      --pid, --tid       add the process id, or both ids, to the thread's name\n"
        "      --no-thread        leave the thread's name out\n"
        "      --kernel, --jit    mark such frames with _[k] or _[j]; --all does both\n"
        "      --addrs            show the addresses of unknown frames\n"
        "      --time FROM,TO     only these seconds after the first sample\n"
        "      --perf-map FILE    name JIT frames that perf left unknown\n"
        "      --flamegraph       name and weigh as stackcollapse-perf.pl does\n"
        "      --merge            sum folded files instead\n"
        "      --two-counts SIDE  with --merge: before or after, of a differential file\n"
        "  -j, --jobs N           threads (default: the usable CPUs)\n"
        "  -o, --output FILE      replace FILE, and only if all goes well\n"
        "  -v, --verbose          account for every sample on stderr\n",
    .examples = "  perf script | stackfold | sharetop -n 30\n"
                "  perf script | stackfold --dso -o app.folded\n"
                "  perf script --show-mmap-events | stackfold --perf-map /tmp/perf-4100.map\n"
                "  stackfold --merge shard-*.folded > all.folded\n",
    .short_options = "j:o:v",
    .long_options = long_options,
};

struct settings {
    struct fold_settings fold;
    bool merge, has_perf_option, has_weight;
    enum two_counts two_counts;
    const char *output;
    const char **map_paths;
};

/* An empty bound gives `open_end`. */
static bool read_seconds(struct slice text, int64_t open_end, int64_t *nanoseconds)
{
    struct count seconds;
    *nanoseconds = open_end;
    if (text.size == 0)
        return true;
    if (count_parse(text, &seconds) != COUNT_READ || seconds.whole > INT32_MAX)
        return false;
    *nanoseconds = ((int64_t)seconds.whole * MILLION + seconds.millionths) * 1000;
    return true;
}

static struct time_window read_window(const char *text)
{
    struct time_window window = {.is_set = true};
    struct slice to = slice_of(text);
    const struct slice from = slice_take_until(&to, ',');
    if (!strchr(text, ',') || !read_seconds(from, INT64_MIN, &window.from) ||
        !read_seconds(to, INT64_MAX, &window.to) || window.from >= window.to)
        fail_usage("--time takes FROM,TO in seconds, FROM the smaller, as in 2.5,10 or 5, but not "
                   "'%s'",
                   text);
    return window;
}

_Noreturn static void refuse_id(int option, const char *value)
{
    const char *name = option == OPTION_PID ? "--pid" : "--tid";
    fail_usage("%s takes no value; to select by id, use 'perf script %s %s | stackfold'", name,
               name, value);
}

static void set_root(struct fold_settings *fold, enum root_style root)
{
    if (fold->root != ROOT_NAME && (fold->root == ROOT_NONE) != (root == ROOT_NONE))
        fail_usage("--no-thread leaves no root for --pid or --tid to add to");
    fold->root = root > fold->root ? root : fold->root;
}

static void set_perf_option(struct settings *settings, int option)
{
    static const char *const weights[] = {"samples", "period", NULL};
    struct fold_settings *fold = &settings->fold;
    settings->has_perf_option = true;
    fold->with_dso |= option == OPTION_DSO;
    fold->mark_kernel |= option == OPTION_KERNEL || option == OPTION_ALL;
    fold->mark_jit |= option == OPTION_JIT || option == OPTION_ALL;
    fold->with_addresses |= option == OPTION_ADDRS;
    fold->flamegraph |= option == OPTION_FLAMEGRAPH;
    switch (option) {
    case OPTION_EVENT:
        fold->event = optarg;
        break;
    case OPTION_WEIGHT:
        fold->weigh_by_period = option_choice(weights) == 1;
        settings->has_weight = true;
        break;
    case OPTION_PID:
    case OPTION_TID:
        if (optarg)
            refuse_id(option, optarg);
        set_root(fold, option == OPTION_PID ? ROOT_PID : ROOT_TID);
        break;
    case OPTION_NO_THREAD:
        set_root(fold, ROOT_NONE);
        break;
    case OPTION_TIME:
        fold->window = read_window(optarg);
        break;
    case OPTION_PERF_MAP:
        settings->map_paths[fold->map_count++] = optarg;
        break;
    case OPTION_INLINE:
        fail_usage("--inline is not needed: use 'perf script --inline', whose frames are kept");
    case OPTION_SOURCE:
        fail_usage("--context and --srcline are not offered, as frames are functions; for lines, "
                   "use 'perf report --sort srcline'");
    default:
        break;
    }
}

static bool is_in_id_list(char c)
{
    return is_digit(c) || c == ',';
}

static void read_options(struct settings *settings)
{
    static const char *const sides[] = {"before", "after", NULL};
    for (int option, previous = 0; (option = options_next()) != -1; previous = option) {
        if (option == OPTION_OPERAND && (previous == OPTION_PID || previous == OPTION_TID) &&
            slice_all(slice_of(optarg), is_in_id_list) && access(optarg, F_OK) != 0)
            refuse_id(previous, optarg);
        else if (option == 'j')
            settings->fold.jobs = option_whole(1, JOB_LIMIT);
        else if (option == 'o')
            settings->output = optarg;
        else if (option == 'v')
            settings->fold.verbose = true;
        else if (option == OPTION_MERGE)
            settings->merge = true;
        else if (option == OPTION_TWO_COUNTS)
            settings->two_counts = option_choice(sides) == 0 ? BEFORE_COUNT : AFTER_COUNT;
        else if (option != OPTION_OPERAND)
            set_perf_option(settings, option);
    }
    if (settings->merge && settings->has_perf_option)
        fail_usage("--merge only sums folded files; to change their frames, use frameclass");
    if (settings->two_counts != ONE_COUNT && !settings->merge)
        fail_usage("--two-counts is for folded files, so it needs --merge");
    if (settings->fold.flamegraph && settings->fold.with_dso)
        fail_usage("--flamegraph names have no library; leave out either it or --dso");
    settings->fold.weigh_by_period |= settings->fold.flamegraph && !settings->has_weight;
}

static void fold(struct profile *profile, struct paths files, const struct settings *settings)
{
    struct fold_settings with_maps = settings->fold;
    struct perf_map *maps = allocate(with_maps.map_count, sizeof *maps);
    for (size_t i = 0; i < with_maps.map_count; i++)
        perf_map_read(&maps[i], settings->map_paths[i]);
    with_maps.maps = maps;
    fold_perf_text(profile, files, &with_maps);
    for (size_t i = 0; i < with_maps.map_count; i++)
        perf_map_free(&maps[i]);
    free(maps);
}

static void merge(struct profile *profile, struct paths files, const struct settings *settings)
{
    const struct folded_options options = {.two_counts = settings->two_counts,
                                           .jobs = settings->fold.jobs};
    folded_read_files(profile, files, &options);
    if (settings->fold.verbose)
        inform("%s samples in %" PRIu32 " distinct stacks", count_text(profile->stacks.total).text,
               stacks_count(&profile->stacks));
}

int main(int argc, char **argv)
{
    struct settings settings = {.map_paths = allocate((size_t)argc, sizeof(char *))};
    options_start(&command, argc, argv);
    read_options(&settings);
    const struct paths files = options_files();
    if (settings.output)
        output_to_file(settings.output);
    progress_start();

    struct profile profile = EMPTY_PROFILE;
    (settings.merge ? merge : fold)(&profile, files, &settings);
    /* Under --strict a warning is a failure, which must not pass for a result further on. */
    if (message_status() == STATUS_OK)
        folded_write(&profile);
    profile_free(&profile);
    free(settings.map_paths);
    return (int)output_finish();
}
