/* libFuzzer targets for each parser; FUZZ_TARGET names one. tests/fuzz.sh builds and runs them.
 * Beyond not crashing, whatever is read must survive being written and read again. */
#include "base/output.h"
#include "perf/fold.h"
#include "profile/folded_read.h"
#include "profile/folded_write.h"
#include "profile/health.h"
#include "profile/sieve.h"
#include "report/ranking.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
/* The build renames fail to this, as a refusal must end the case and not the process. */
_Noreturn void refuse_case(const char *format, ...) __asm__("__wrap_fail");

enum { INPUT = 100, WRITTEN = 101 };

static jmp_buf refused;
static bool must_succeed;

void refuse_case(const char *format, ...)
{
    (void)format;
    if (must_succeed)
        abort();
    longjmp(refused, 1);
}

static void make_file(int descriptor, const void *data, size_t size)
{
    const int file = memfd_create("fuzz", 0);
    if (file < 0 || write(file, data, size) != (ssize_t)size || dup2(file, descriptor) < 0 ||
        close(file) != 0)
        abort();
}

static const char *const input_path[] = {"/proc/self/fd/100"};
static const char *const written_path[] = {"/proc/self/fd/101"};

static void check_round_trip(struct profile *profile)
{
    struct profile again = EMPTY_PROFILE;
    make_file(WRITTEN, "", 0);
    output_to_descriptor(WRITTEN);
    folded_write(profile);
    output_flush();
    /* A refusal here is allowed: a name can make the file look like a zip, or like perf text. */
    folded_read_files(&again, (struct paths){written_path, 1}, &(struct folded_options){.jobs = 1});
    if (count_compare(again.stacks.total, profile->stacks.total) != 0)
        abort();
    profile_free(&again);
    profile_free(profile);
}

static void fuzz_perf(size_t choice)
{
    const struct fold_settings settings = {.jobs = 1,
                                           .with_dso = choice % 4 == 1,
                                           .flamegraph = choice % 4 == 2,
                                           .with_addresses = choice % 3 == 1,
                                           .mark_jit = choice % 3 == 1,
                                           .weigh_by_period = choice % 5 == 1,
                                           .root = choice % 7 == 1   ? ROOT_TID
                                                   : choice % 7 == 2 ? ROOT_NONE
                                                                     : ROOT_NAME};
    struct profile profile = EMPTY_PROFILE;
    fold_perf_text(&profile, (struct paths){input_path, 1}, &settings);
    check_round_trip(&profile);
}

static void sift(struct sieve *sieve, struct profile *profile)
{
    const struct count total = profile->stacks.total;
    must_succeed = true;
    sieve_apply(sieve, profile);
    must_succeed = false;
    if (count_compare(total, profile->stacks.total) != 0)
        abort();
    sieve_free(sieve);
}

static void fuzz_folded(size_t choice)
{
    struct profile profile = EMPTY_PROFILE;
    folded_read_files(&profile, (struct paths){input_path, 1}, &(struct folded_options){.jobs = 1});
    (void)health_examine(&profile, choice % 2);
    make_file(WRITTEN, "", 0);
    output_to_descriptor(WRITTEN);
    ranking_print(&profile, &(struct ranking){.view = choice % 3 ? VIEW_TOTAL : VIEW_TREE,
                                              .format = (enum format)(choice % 4)});
    output_flush();
    struct sieve sieve = {.naming = choice % 5 ? AS_FUNCTION : AS_LIBRARY,
                          .has_thread = choice % 2};
    rules_start(&sieve.rules);
    sift(&sieve, &profile);
    check_round_trip(&profile);
}

/* The same bytes are the map and the text that it names, MMAP2 records and all. */
static void fuzz_map(size_t choice)
{
    struct perf_map map = {0};
    struct profile profile = EMPTY_PROFILE;
    perf_map_read(&map, input_path[0]);
    (void)perf_map_find(&map, choice);
    fold_perf_text(&profile, (struct paths){input_path, 1},
                   &(struct fold_settings){.jobs = 1, .maps = &map, .map_count = 1});
    perf_map_free(&map);
    check_round_trip(&profile);
}

static void fuzz_rules(size_t choice)
{
    struct sieve sieve = {.naming = AS_CLASS, .has_thread = choice % 2};
    struct profile profile = EMPTY_PROFILE;
    struct input input;
    rules_start(&sieve.rules);
    input_open(&input, input_path[0]);
    rules_read(&sieve.rules, &input);
    input_close(&input);
    const uint32_t frames[] = {dict_add(&profile.names, slice_of("app")),
                               dict_add(&profile.names, slice_of("memcpy (in libc.so.6)"))};
    stacks_add(&profile.stacks, (struct stack){frames, COUNT_OF(frames), count_of(1)});
    sift(&sieve, &profile);
    check_round_trip(&profile);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *target = getenv("FUZZ_TARGET");
    if (!target)
        abort();
    make_file(INPUT, data, size);
    /* A refusal leaves its input open, in the lowest free descriptor. */
    const int first_free = dup(INPUT);
    (void)close(first_free);
    if (setjmp(refused) != 0)
        (void)close(first_free);
    else if (strcmp(target, "perf") == 0)
        fuzz_perf(size);
    else if (strcmp(target, "folded") == 0)
        fuzz_folded(size);
    else if (strcmp(target, "map") == 0)
        fuzz_map(size);
    else
        fuzz_rules(size);
    return 0;
}
