/* samples SEED COUNT SHAPE FIELDS: prints made-up samples as perf script would.
 *
 * SHAPE is typical, awkward (names that look like other things), distinct (no stack repeats),
 * addresses (no frame line repeats) or processes (thousands of short-lived ones). FIELDS holds
 * words from: tid pid cpu time ns period event offset dso dsoff wide srcline regs. With the word
 * "answer", it prints each sample's folded stack instead. It shares no code with the product. */
#include "random.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FUNCTIONS = 3000, DEEPEST = 48, NAME_SIZE = 256 };
enum shape { TYPICAL, AWKWARD, DISTINCT, ADDRESSES, PROCESSES, SHAPES };

struct fields {
    bool tid, pid, cpu, time, ns, period, event, offset, dso, dsoff, wide, srcline, regs, answer;
};

struct sample {
    char thread[NAME_SIZE];
    uint64_t id, index;
    uint64_t functions[DEEPEST], offsets[DEEPEST];
    size_t depth;
};

static void name_function(uint64_t function, enum shape shape, char *name)
{
    static const char *const plain[][2] = {
        {"instance void [Shop.Core] Shop.Core.Checkout.Basket",
         "::Add(class Shop.Core.Item,int32)[OptimizedTier1]"},
        {"rocksdb::BlockBasedTableBuilder", "::WriteMaybeCompressedBlock"},
        {"compress_fragment_", ""}};
    static const char *const awkward[][2] = {{"std::function<void (int)>::operator()", " const"},
                                             {"(anonymous namespace)::step", ""},
                                             {"<[u8; ", "] as shop::Digest>::digest"},
                                             {"JS:*get total /opt/a b/shop.js:1:", ""},
                                             {"Shop.P:Fib", " (int)"},
                                             {"caf\xc3\xa9_\xff", ""},
                                             {"dead", "beef"},
                                             {"operator+", ""}};
    const char *const *parts = shape == AWKWARD ? awkward[function % 8] : plain[function % 3];
    (void)snprintf(name, NAME_SIZE, "%s%" PRIu64 "%s", parts[0], function, parts[1]);
}

static void make_sample(struct sample *sample, enum shape shape, uint64_t *state)
{
    static const char *const threads[] = {"app", ".NET TP Worker", "rocksdb:low", "worker 1", "a;b",
                                          "#7",  "io [3]",         "12345"};
    const uint64_t thread =
        shape == PROCESSES ? sample->index / 20 : random_below(state, shape == AWKWARD ? 8 : 3);
    sample->id = 4100 + thread;
    if (shape == PROCESSES)
        (void)snprintf(sample->thread, NAME_SIZE, "job-%" PRIu64, thread);
    else
        (void)snprintf(sample->thread, NAME_SIZE, "%s", threads[thread]);
    /* A walk down a fixed call graph that mostly takes the first branch, so that stacks repeat. */
    uint64_t function = thread % 3, digits = sample->index;
    for (sample->depth = 0; sample->depth < DEEPEST;) {
        sample->functions[sample->depth] = function;
        sample->offsets[sample->depth++] =
            shape == ADDRESSES ? random_next(state) >> 36 : function % 200;
        if (shape == DISTINCT ? sample->depth == 12 : random_below(state, 14) == 0)
            break;
        const uint64_t branch = shape == DISTINCT ? digits % 5 : random_below(state, 24) == 0;
        function = (scramble(function) + branch) % FUNCTIONS;
        digits /= 5;
    }
}

static void print_name(const char *name)
{
    for (; *name; name++)
        (void)putchar(*name == ';' ? ':' : *name);
}

static void print_answer(const struct sample *sample, enum shape shape)
{
    print_name(sample->thread);
    for (size_t i = 0; i < sample->depth; i++) {
        char name[NAME_SIZE];
        name_function(sample->functions[i], shape, name);
        (void)putchar(';');
        print_name(name);
    }
    (void)putchar('\n');
}

static void print_header(const struct sample *sample, const struct fields *fields)
{
    const int width = fields->wide ? 7 : 5;
    (void)printf("%s ", sample->thread);
    if (fields->pid)
        (void)printf("%*d/%-*" PRIu64 " ", width, 4100, width, sample->id);
    else if (fields->tid)
        (void)printf("%*" PRIu64 " ", width, sample->id);
    if (fields->cpu)
        (void)printf("[%03" PRIu64 "] ", sample->index % 4);
    if (fields->time)
        (void)printf("%5" PRIu64 ".%03" PRIu64 "%s: ", 998 + sample->index / 1000,
                     sample->index % 1000, fields->ns ? "250000" : "250");
    (void)printf("%s%s\n", fields->period ? "   1001001 " : "",
                 fields->event ? "cpu-clock:ppp: " : "");
}

static void print_sample(const struct sample *sample, enum shape shape, const struct fields *fields)
{
    static const char *const libraries[] = {"/tmp/perf-4100.map",
                                            "/usr/lib/x86_64-linux-gnu/librocksdb.so.7.8.3",
                                            "/opt/my app (2)/lib;z.so (deleted)"};
    print_header(sample, fields);
    for (size_t i = sample->depth; i-- > 0;) {
        char name[NAME_SIZE];
        const uint64_t function = sample->functions[i],
                       address = 0x7f3a10400000U + function * 256 + sample->offsets[i];
        name_function(function, shape, name);
        (void)printf("\t%16" PRIx64 " %s", address, name);
        if (fields->offset)
            (void)printf("+0x%" PRIx64, sample->offsets[i]);
        if (fields->dso)
            (void)printf(" (%s%s)", libraries[function % (shape == AWKWARD ? 3 : 2)],
                         fields->dsoff ? "+0x2724a" : "");
        (void)printf("\n%s", fields->srcline ? "  basket.c:31\n" : "");
    }
    (void)puts(fields->regs ? " ABI:2    AX:0x77601    SP:0x7ffcca6d01a8 " : "");
}

static bool has_word(const char *words, const char *word)
{
    const size_t size = strlen(word);
    for (const char *at = words; (at = strstr(at, word)); at += size)
        if ((at == words || at[-1] == ' ') && (at[size] == ' ' || at[size] == '\0'))
            return true;
    return false;
}

int main(int argc, char **argv)
{
    static const char *const shapes[] = {"typical", "awkward", "distinct", "addresses",
                                         "processes"};
    enum shape shape = TYPICAL;
    while (argc == 5 && shape < SHAPES && strcmp(argv[3], shapes[shape]) != 0)
        shape++;
    if (argc != 5 || shape == SHAPES) {
        (void)fputs("usage: samples SEED COUNT SHAPE FIELDS\n", stderr);
        return 2;
    }
#define HAS(word) .word = has_word(argv[4], #word)
    const struct fields fields = {HAS(tid),    HAS(pid),     HAS(cpu),    HAS(time),  HAS(ns),
                                  HAS(period), HAS(event),   HAS(offset), HAS(dso),   HAS(dsoff),
                                  HAS(wide),   HAS(srcline), HAS(regs),   HAS(answer)};
    uint64_t state = strtoull(argv[1], NULL, 10);
    const uint64_t count = strtoull(argv[2], NULL, 10);
    for (struct sample sample = {.index = 0}; sample.index < count; sample.index++) {
        make_sample(&sample, shape, &state);
        if (fields.answer)
            print_answer(&sample, shape);
        else
            print_sample(&sample, shape, &fields);
    }
    return fflush(stdout) != 0 || ferror(stdout);
}
