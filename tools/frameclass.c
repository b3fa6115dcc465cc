/* frameclass: folded stacks in; the same samples out, selected and renamed. */
#include "base/memory.h"
#include "base/options.h"
#include "base/output.h"
#include "profile/folded_read.h"
#include "profile/folded_write.h"
#include "profile/sieve.h"

#include <stdlib.h>

enum {
    OPTION_RULES = OPTION_OWN,
    OPTION_NO_THREAD,
    /* Any of these turns the default of --as class off. */
    OPTION_AS,
    OPTION_ONLY,
    OPTION_EXCEPT,
    OPTION_THREAD,
    OPTION_FOCUS,
    OPTION_IGNORE,
    OPTION_HIDE,
    OPTION_DROP,
    OPTION_MERGE_THREADS,
};

static const struct option long_options[] = {
    {"as", required_argument, NULL, OPTION_AS},
    {"only", required_argument, NULL, OPTION_ONLY},
    {"except", required_argument, NULL, OPTION_EXCEPT},
    {"thread", required_argument, NULL, OPTION_THREAD},
    {"focus", required_argument, NULL, OPTION_FOCUS},
    {"ignore", required_argument, NULL, OPTION_IGNORE},
    {"hide", required_argument, NULL, OPTION_HIDE},
    {"drop", no_argument, NULL, OPTION_DROP},
    {"merge-threads", no_argument, NULL, OPTION_MERGE_THREADS},
    {"no-thread", no_argument, NULL, OPTION_NO_THREAD},
    {"rules", required_argument, NULL, OPTION_RULES},
    COMMON_OPTIONS,
};

static const struct command command = {
    .name = "frameclass",
    .summary = "Usage: frameclass [OPTION]... [FILE]...\n"
               "Select folded stacks and rename their frames. With no option, each frame\n"
               "becomes its class: managed, native, kernel or unknown.\n",
    .option_help =
        "      --as KIND          rename frames to their class, library or function\n"
        "      --only A,B         keep stacks whose leaf has such a class, or is unnamed\n"
        "      --except A,B       keep the other stacks\n"
        "      --thread RE        keep the threads that match\n"
        "      --focus RE         keep stacks with a frame that matches\n"
        "      --ignore RE        keep stacks with no frame that matches\n"
        "      --hide RE          remove frames, charging their callers\n"
        "      --drop             write no [filtered] line for what was not kept\n"
        "      --merge-threads    write N for the digits in a thread's name\n"
        "      --no-thread        the stacks have no thread at their root\n"
        "      --rules FILE       classes of your own; see 'man frameclass-rules'\n",
    .examples = "  frameclass app.folded | sharetop\n"
                "  frameclass --only native,kernel app.folded | sharetop\n"
                "  frameclass --thread '^rocksdb' --as library app.folded | sharetop --relative\n"
                "  frameclass --focus Compaction --drop app.folded | flamegraph.pl > out.svg\n",
    .short_options = "",
    .long_options = long_options,
};

/* --only and --except wait for the rules, which may come later and add classes. */
struct class_list {
    struct class_set *set;
    const char *names;
};

static void read_rules(struct rules *rules, const char *path)
{
    struct input input;
    input_open(&input, path);
    rules_read(rules, &input);
    input_close(&input);
}

static void set_option(struct sieve *sieve, int option)
{
    static const char *const namings[] = {NAMING_NAMES, NULL};
    sieve->drops_filtered |= option == OPTION_DROP;
    sieve->merges_threads |= option == OPTION_MERGE_THREADS;
    sieve->has_thread &= option != OPTION_NO_THREAD;
    if (option == OPTION_AS)
        sieve->naming = (enum naming)option_choice(namings);
    else if (option == OPTION_RULES)
        read_rules(&sieve->rules, optarg);
    else if (option == OPTION_THREAD)
        patterns_add_option(&sieve->thread, "--thread", optarg);
    else if (option == OPTION_FOCUS)
        patterns_add_option(&sieve->focus, "--focus", optarg);
    else if (option == OPTION_IGNORE)
        patterns_add_option(&sieve->ignore, "--ignore", optarg);
    else if (option == OPTION_HIDE)
        patterns_add_option(&sieve->hide, "--hide", optarg);
}

static void read_options(struct sieve *sieve, size_t argument_count)
{
    struct class_list *lists = allocate(argument_count, sizeof *lists);
    size_t list_count = 0;
    bool wants_default = true;
    for (int option; (option = options_next()) != -1;) {
        wants_default &= option < OPTION_AS;
        if (option == OPTION_ONLY || option == OPTION_EXCEPT)
            lists[list_count++] =
                (struct class_list){option == OPTION_ONLY ? &sieve->only : &sieve->except, optarg};
        else
            set_option(sieve, option);
    }
    for (size_t i = 0; i < list_count; i++)
        class_set_add(lists[i].set, &sieve->rules, lists[i].names);
    free(lists);
    if (wants_default)
        sieve->naming = AS_CLASS;
    if (!sieve->has_thread && (sieve->merges_threads || patterns_given(&sieve->thread)))
        fail_usage("with --no-thread there is no thread for --thread or --merge-threads");
}

int main(int argc, char **argv)
{
    options_start(&command, argc, argv);
    struct sieve sieve = {.naming = AS_GIVEN, .has_thread = true};
    rules_start(&sieve.rules);
    read_options(&sieve, (size_t)argc);

    struct profile profile = EMPTY_PROFILE;
    folded_read_files(&profile, options_files(), &(struct folded_options){0});
    sieve_apply(&sieve, &profile);
    if (stacks_count(&profile.stacks) == 0)
        warn_user("no stack was selected, so with --drop the output is empty");
    /* Under --strict a warning is a failure, which must not pass for a result further on. */
    if (message_status() == STATUS_OK)
        folded_write(&profile);
    profile_free(&profile);
    sieve_free(&sieve);
    return (int)output_finish();
}
