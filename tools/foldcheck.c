/* foldcheck: folded stacks in; out, whether the capture can be trusted. */
#include "base/damage.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/output.h"
#include "profile/folded_read.h"
#include "report/checkup.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    OPTION_REQUIRE_MANAGED = OPTION_OWN,
    OPTION_MIN_SAMPLES,
    OPTION_MAX_UNKNOWN,
    OPTION_PASS,
    OPTION_NO_THREAD,
    OPTION_FORMAT,
};

static const struct option long_options[] = {
    {"require-managed", no_argument, NULL, OPTION_REQUIRE_MANAGED},
    {"min-samples", required_argument, NULL, OPTION_MIN_SAMPLES},
    {"max-unknown", required_argument, NULL, OPTION_MAX_UNKNOWN},
    {"pass", no_argument, NULL, OPTION_PASS},
    {"no-thread", no_argument, NULL, OPTION_NO_THREAD},
    {"format", required_argument, NULL, OPTION_FORMAT},
    COMMON_OPTIONS,
};

static const struct command command = {
    .name = "foldcheck",
    .summary = "Usage: foldcheck [OPTION]... [FILE]...\n"
               "Say what is wrong with a capture, and how to fix it. Findings alone do not fail\n"
               "the check, unless --strict is given.\n",
    .option_help =
        "      --require-managed  fail if no leaf is a named managed method\n"
        "      --min-samples N    fail with fewer samples\n"
        "      --max-unknown PCT  fail if more of the leaves have no name\n"
        "      --pass             copy a profile that passes to stdout; report on stderr\n"
        "      --no-thread        the stacks have no thread at their root\n"
        "      --format FORMAT    text, markdown or json\n",
    .examples = "  perf script | stackfold | foldcheck\n"
                "  foldcheck --require-managed --min-samples 1000 app.folded\n"
                "  foldcheck --pass --max-unknown 20 app.folded | sharetop\n",
    .short_options = "",
    .long_options = long_options,
};

struct settings {
    bool requires_managed, passes, has_thread;
    uint64_t min_samples;
    double max_unknown;
    enum format format;
};

static struct settings read_options(void)
{
    static const char *const formats[] = {"text", "markdown", "json", NULL};
    struct settings settings = {.has_thread = true, .max_unknown = 100};
    for (int option; (option = options_next()) != -1;) {
        settings.requires_managed |= option == OPTION_REQUIRE_MANAGED;
        settings.passes |= option == OPTION_PASS;
        settings.has_thread &= option != OPTION_NO_THREAD;
        if (option == OPTION_MIN_SAMPLES)
            settings.min_samples = option_whole(0, SIZE_MAX / 2);
        else if (option == OPTION_MAX_UNKNOWN)
            settings.max_unknown = option_real(0, 100);
        else if (option == OPTION_FORMAT)
            settings.format = (enum format)option_choice(formats);
    }
    return settings;
}

/* Adds a line to `failures` for each limit that is not met, and says it on stderr too. */
static void apply_limits(const struct health *health, const struct settings *settings,
                         struct buffer *failures)
{
    if (settings->requires_managed && count_is_zero(health->managed))
        buffer_add_text(
            failures,
            "no managed leaf samples; the runtime wrote no perf map, or perf did not read it\n");
    if (count_compare(health->total, count_of(settings->min_samples)) < 0)
        buffer_format(
            failures, "only %s samples, where --min-samples asks for %s; record for longer\n",
            count_text(health->total).text, count_text(count_of(settings->min_samples)).text);
    const double unknown = count_percent(health->unnamed, health->total);
    if (unknown > settings->max_unknown)
        buffer_format(
            failures,
            "%.2f%% of the leaves are unknown, where --max-unknown allows %g%%; see the findings\n",
            unknown, settings->max_unknown);
    if (message_is_strict() && health->finding_count > 0)
        buffer_format(failures, "%zu finding%s, where --strict allows none\n",
                      health->finding_count, plural(health->finding_count));
    const bool was_damaged = message_status() != STATUS_OK;
    for (struct slice rest = buffer_slice(failures); rest.size > 0;) {
        const struct slice failure = slice_take_until(&rest, '\n');
        complain("%.*s", SLICE_ARGS(failure));
    }
    if (was_damaged)
        buffer_add_text(failures, "the file is malformed; stderr says where\n");
}

static void copy_to_output(const struct input *input, bool is_last)
{
    struct reader reader = {0};
    reader_start(&reader, input, 0, input->size);
    for (struct slice lines; reader_next(&reader, &lines);) {
        output(lines);
        output_text(is_last || slice_ends(lines, "\n") ? "" : "\n");
    }
    reader_free(&reader);
}

int main(int argc, char **argv)
{
    options_start(&command, argc, argv);
    const struct settings settings = read_options();
    const struct paths files = options_files();
    struct input *inputs = allocate(files.count, sizeof *inputs);
    struct profile profile = EMPTY_PROFILE;
    for (size_t i = 0; i < files.count; i++) {
        input_open(&inputs[i], files.items[i]);
        if (settings.passes)
            input_keep(&inputs[i]);
        folded_read(&profile, &inputs[i], &(struct folded_options){.damage_is_error = true});
        if (!settings.passes)
            input_close(&inputs[i]);
    }

    const struct health health = health_examine(&profile, settings.has_thread);
    struct buffer failures = {0};
    apply_limits(&health, &settings, &failures);
    output_to_descriptor(settings.passes ? STDERR_FILENO : STDOUT_FILENO);
    checkup_print(&health, buffer_slice(&failures), settings.format);
    output_to_descriptor(STDOUT_FILENO);
    for (size_t i = 0; settings.passes && i < files.count; i++) {
        if (failures.size == 0)
            copy_to_output(&inputs[i], i + 1 == files.count);
        input_close(&inputs[i]);
    }
    buffer_free(&failures);
    profile_free(&profile);
    free(inputs);
    return (int)output_finish();
}
