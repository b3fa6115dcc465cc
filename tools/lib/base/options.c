#include "base/options.h"

#include "base/memory.h"
#include "base/output.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char version[] = "0.1.0";

static struct {
    const struct command *command;
    int argc;
    char **argv;
    char short_options[32];
    char current[40]; /* the option just returned, as in "--format" */
    const char **operands;
    size_t operand_count;
    bool ended;
} line;

void options_start(const struct command *command, int argc, char **argv)
{
    message_set_program(command->name);
    /* Both are wanted as errors from write, where they can be told apart. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    line.command = command;
    line.argc = argc;
    line.argv = argv;
    line.operands = allocate((size_t)argc, sizeof *line.operands);
    /* "-" keeps operands in their places, and ":" leaves the messages to us. */
    (void)snprintf(line.short_options, sizeof line.short_options, "-:h%s", command->short_options);
}

_Noreturn static void print_help(void)
{
    const struct command *command = line.command;
    output_format("%s\nOptions:\n%s"
                  "      --strict           exit 1 on any warning\n"
                  "  -h, --help             print this help\n"
                  "      --version          print the version\n"
                  "\nExamples:\n%s\nSee 'man %s'.\n",
                  command->summary, command->option_help, command->examples, command->name);
    exit((int)output_finish());
}

_Noreturn static void refuse(int code, const char *argument)
{
    if (code == ':')
        fail_usage("%s needs a value", argument);
    if (strncmp(argument, "--", 2) != 0 && optopt > 0)
        fail_usage("unknown option -%c in '%s'", optopt, argument);
    fail_usage("unknown, ambiguous or misused option '%s'", argument);
}

static int next_code(void)
{
    if (!line.ended) {
        const char *argument = line.argv[optind];
        int index = -1;
        const int code = getopt_long(line.argc, line.argv, line.short_options,
                                     line.command->long_options, &index);
        if (code == '?' || code == ':')
            refuse(code, argument);
        if (index >= 0)
            (void)snprintf(line.current, sizeof line.current, "--%s",
                           line.command->long_options[index].name);
        else
            (void)snprintf(line.current, sizeof line.current, "-%c", code);
        if (code != -1)
            return code;
        line.ended = true;
    }
    /* Only what follows "--" is left. */
    if (optind >= line.argc)
        return -1;
    optarg = line.argv[optind++];
    return OPTION_OPERAND;
}

int options_next(void)
{
    for (;;) {
        const int code = next_code();
        switch (code) {
        case 'h':
            print_help();
        case OPTION_VERSION:
            output_format("%s (foldutils) %s\n", line.command->name, version);
            exit((int)output_finish());
        case OPTION_STRICT:
            message_set_strict();
            break;
        case OPTION_OPERAND:
            line.operands[line.operand_count++] = optarg;
            return code;
        default:
            return code;
        }
    }
}

struct paths options_operands(void)
{
    return (struct paths){line.operands, line.operand_count};
}

struct paths options_files(void)
{
    static const char *const standard_input[] = {"-"};
    size_t dashes = 0;
    for (size_t i = 0; i < line.operand_count; i++)
        dashes += strcmp(line.operands[i], "-") == 0;
    if (dashes > 1)
        fail_usage("stdin (-) can be read only once");
    if (line.operand_count > 0)
        return options_operands();
    if (isatty(STDIN_FILENO)) {
        (void)fprintf(stderr, "%s\nExamples:\n%s\nTry '%s --help'.\n", line.command->summary,
                      line.command->examples, line.command->name);
        exit(STATUS_USAGE);
    }
    return (struct paths){standard_input, 1};
}

size_t option_whole(size_t least, size_t most)
{
    uint64_t value = 0;
    if (!slice_to_decimal(slice_of(optarg), &value) || value < least || value > most)
        fail_usage("%s takes a whole number from %zu to %zu, not '%s'", line.current, least, most,
                   optarg);
    return (size_t)value;
}

double option_real(double least, double most)
{
    char *end = NULL;
    const double value = strtod(optarg, &end);
    const bool plain = optarg[strspn(optarg, "0123456789.")] == '\0';
    if (!plain || end == optarg || *end != '\0' || value < least || value > most)
        fail_usage("%s takes a number from %g to %g, not '%s'", line.current, least, most, optarg);
    return value;
}

size_t option_choice(const char *const *choices)
{
    for (size_t i = 0; choices[i]; i++)
        if (strcmp(optarg, choices[i]) == 0)
            return i;
    struct buffer list = {0};
    for (size_t i = 0; choices[i]; i++)
        buffer_format(&list, "%s%s", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    fail_usage("%s takes %s, not '%s'", line.current, buffer_string(&list), optarg);
}
