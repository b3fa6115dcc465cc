/* The command line that every program shares: --help, --version, --strict, checked values and file
 * operands. A bad argument ends the program with STATUS_USAGE. Strings stay in argv. */
#ifndef BASE_OPTIONS_H
#define BASE_OPTIONS_H

#include "base/input.h"

#include <getopt.h>

/* A program numbers its long-only options from OPTION_OWN. */
enum { OPTION_OPERAND = 1, OPTION_VERSION = 256, OPTION_STRICT, OPTION_OWN };

/* Ends every program's list of long options. */
/* clang-format off */
#define COMMON_OPTIONS                                                                             \
    {"help", no_argument, NULL, 'h'}, {"version", no_argument, NULL, OPTION_VERSION},              \
    {"strict", no_argument, NULL, OPTION_STRICT}, {NULL, 0, NULL, 0}
/* clang-format on */

struct command {
    const char *name;
    const char *summary;       /* usage lines and purpose */
    const char *option_help;   /* the program's own options */
    const char *examples;      /* real command lines */
    const char *short_options; /* as for getopt, without h */
    const struct option *long_options;
};

void options_start(const struct command *command, int argc, char **argv);
/* The next of the program's own options, with its value in `optarg`; OPTION_OPERAND for a file,
 * which is also kept for options_files; -1 at the end. */
int options_next(void);
/* The files met so far, good until the program ends. */
struct paths options_operands(void);
/* The files, or "-" for none. With none and a terminal on stdin, prints the usage and exits. */
struct paths options_files(void);

/* These read `optarg` for the option just returned. */
size_t option_whole(size_t least, size_t most);
double option_real(double least, double most);
/* Its index in `choices`, which ends in NULL. */
size_t option_choice(const char *const *choices);

#endif
