#include "profile/health.h"

#include "base/memory.h"
#include "profile/frame.h"

#include <stdlib.h>

/* kernel.perf_event_max_stack, unless it was raised. */
enum { DEFAULT_MAX_STACK = 127 };
enum { SHORT_UNWIND = 3 };

enum landmark { NO_LANDMARK, START_OF_THREAD, IDLE_LOOP };

/* Samples by the runtime that their stack shows. */
struct votes {
    struct count total;
    double by_runtime[RUNTIME_COUNT];
};

struct examination {
    const struct profile *profile;
    size_t first; /* the index of a stack's outermost frame */
    size_t deepest;
    struct traits *traits;
    enum landmark *landmarks;
    struct votes all, findings[FINDING_COUNT];
    struct dict stripped; /* a struct share for each library */
};

static enum landmark landmark_of(struct slice name)
{
    static const char *const starts[] = {"_start", "__libc_start_main", "__libc_start_call_main",
                                         "main",   "start_thread",      "clone",
                                         "clone3", "__clone",           NULL};
    static const char *const idle[] = {"do_idle", "cpu_startup_entry", "cpu_idle", NULL};
    struct slice symbol = frame_parse(name).symbol;
    /* __libc_start_main@@GLIBC_2.34 */
    symbol = slice_take_until(&symbol, '@');
    return slice_is_any(symbol, starts) ? START_OF_THREAD
           : slice_is_any(symbol, idle) ? IDLE_LOOP
                                        : NO_LANDMARK;
}

/* With no names at all, the thread may be the only sign. */
static enum runtime runtime_of_thread(struct slice thread)
{
    static const char *const prefixes[RUNTIME_COUNT][3] = {[RUNTIME_CORECLR] = {"dotnet", ".NET"},
                                                           [RUNTIME_MONO] = {"mono"},
                                                           [RUNTIME_JVM] = {"java"},
                                                           [RUNTIME_V8] = {"node"},
                                                           [RUNTIME_CPYTHON] = {"python"}};
    for (size_t runtime = 0; runtime < RUNTIME_COUNT; runtime++)
        if (slice_starts_any(thread, prefixes[runtime]))
            return (enum runtime)runtime;
    return RUNTIME_NONE;
}

static void vote(struct votes *votes, struct count samples, enum runtime runtime)
{
    count_add(&votes->total, samples);
    votes->by_runtime[runtime] += count_real(samples);
}

static enum runtime winner(const struct votes *votes)
{
    size_t best = RUNTIME_NONE;
    for (size_t i = RUNTIME_NONE + 1; i < RUNTIME_COUNT; i++)
        if (votes->by_runtime[i] > (best == RUNTIME_NONE ? 0 : votes->by_runtime[best]))
            best = i;
    return (enum runtime)best;
}

/* Sets the findings that the frames of one stack show, and returns its runtime. */
static enum runtime examine_frames(const struct examination *exam, struct stack stack, bool *shows)
{
    enum runtime runtime = RUNTIME_NONE;
    size_t placed_frames = 0; /* outside the kernel, and in some mapping */
    bool in_kernel = false, has_start = false;
    for (size_t i = exam->first; i < stack.depth; i++) {
        const struct traits traits = exam->traits[stack.frames[i]];
        const enum frame_class frame_class = class_in_stack(traits, &in_kernel);
        placed_frames += frame_class != CLASS_KERNEL && frame_class != CLASS_UNKNOWN;
        runtime = traits.runtime != RUNTIME_NONE ? traits.runtime : runtime;
        has_start |= exam->landmarks[stack.frames[i]] == START_OF_THREAD;
        shows[MOSTLY_IDLE] |= exam->landmarks[stack.frames[i]] == IDLE_LOOP;
        shows[NO_PERF_MAP] |= traits.is_unnamed && traits.library == LIBRARY_JIT;
        shows[WX_MAPPING] |= traits.is_unnamed && traits.library == LIBRARY_WX_MAPPING;
        shows[PRECOMPILED] |= traits.is_unnamed && traits.library == LIBRARY_PRECOMPILED;
    }
    const struct traits leaf = exam->traits[stack_leaf(stack)];
    shows[NO_KERNEL_SYMBOLS] = leaf.is_unnamed && in_kernel;
    shows[UNMAPPED_CODE] = leaf.frame_class == CLASS_UNKNOWN && !in_kernel;
    shows[STRIPPED_LIBRARY] = leaf.is_unnamed && leaf.library == LIBRARY_NATIVE;

    const size_t depth = stack.depth - exam->first;
    shows[NO_CALL_GRAPH] = depth <= 1;
    shows[DEPTH_LIMIT_REACHED] =
        depth == DEFAULT_MAX_STACK || (depth > DEFAULT_MAX_STACK && depth == exam->deepest);
    /* An unwind without frame pointers stops at once, or soon meets an address in no mapping. A
     * long one that ends so has only run off the top of the stack. */
    const bool ends_nowhere =
        depth > 0 && exam->traits[stack.frames[exam->first]].frame_class == CLASS_UNKNOWN;
    shows[BROKEN_STACKS] =
        !has_start && (ends_nowhere ? placed_frames <= SHORT_UNWIND : placed_frames == 1);
    return runtime;
}

static void examine_stack(struct examination *exam, struct stack stack)
{
    bool shows[FINDING_COUNT] = {false};
    const struct slice thread =
        exam->first > 0 ? profile_name(exam->profile, stack.frames[0]) : EMPTY_SLICE;
    enum runtime runtime = examine_frames(exam, stack, shows);
    runtime = runtime != RUNTIME_NONE ? runtime : runtime_of_thread(thread);
    /* swapper   swapper/3   swapper-0 */
    if (shows[MOSTLY_IDLE] || slice_starts(thread, "swapper")) {
        vote(&exam->findings[MOSTLY_IDLE], stack.count, RUNTIME_NONE);
        return;
    }
    if (shows[STRIPPED_LIBRARY]) {
        const struct slice library =
            frame_parse(profile_name(exam->profile, stack_leaf(stack))).library;
        /* No package has symbols for [vdso]. */
        shows[STRIPPED_LIBRARY] = !slice_starts(library, "[");
        if (shows[STRIPPED_LIBRARY]) {
            struct share *share = dict_at(&exam->stripped, library);
            share->name = library;
            count_add(&share->samples, stack.count);
        }
    }
    vote(&exam->all, stack.count, runtime);
    for (size_t kind = 0; kind < FINDING_COUNT; kind++)
        if (shows[kind])
            vote(&exam->findings[kind], stack.count, runtime);
}

static void name_libraries(const struct dict *stripped, struct finding *finding)
{
    const struct shares shares = {allocate(stripped->count, sizeof(struct share)), stripped->count};
    for (uint32_t id = 0; id < stripped->count; id++)
        shares.items[id] = *(const struct share *)dict_value(stripped, id);
    shares_sort(shares);
    for (size_t i = 0; i < shares.count && i < NAMED_LIBRARY_LIMIT; i++)
        finding->libraries[finding->library_count++] = shares.items[i];
    free(shares.items);
}

static bool is_found(const struct examination *exam, enum finding_kind kind)
{
    struct count whole = exam->all.total;
    if (kind == MOSTLY_IDLE)
        count_add(&whole, exam->findings[MOSTLY_IDLE].total);
    const struct count samples = exam->findings[kind].total;
    return !count_is_zero(samples) &&
           count_percent(samples, whole) >= finding_rule(kind)->threshold;
}

static void conclude(struct examination *exam, struct health *health)
{
    if (count_compare(health->total, count_of(ENOUGH_SAMPLES)) < 0)
        exam->findings[FEW_SAMPLES].total = health->total;
    for (enum finding_kind kind = FEW_SAMPLES; kind < FINDING_COUNT; kind++) {
        /* Stacks that were never recorded are not broken. */
        if (!is_found(exam, kind) || (kind == BROKEN_STACKS && is_found(exam, NO_CALL_GRAPH)))
            continue;
        const enum runtime own = winner(&exam->findings[kind]);
        struct finding *finding = &health->findings[health->finding_count++];
        *finding = (struct finding){.kind = kind,
                                    .samples = exam->findings[kind].total,
                                    .runtime = own != RUNTIME_NONE ? own : winner(&exam->all)};
        if (kind == STRIPPED_LIBRARY)
            name_libraries(&exam->stripped, finding);
    }
}

struct health health_examine(const struct profile *profile, bool has_thread)
{
    struct health health = {.total = profile->stacks.total, .filtered = profile_filtered(profile)};
    struct examination exam = {.profile = profile,
                               .first = has_thread ? 1 : 0,
                               .traits = classify_names(profile),
                               .landmarks = allocate(profile->names.count, sizeof *exam.landmarks),
                               .stripped = DICT_OF(struct share)};
    for (uint32_t id = 0; id < profile->names.count; id++)
        exam.landmarks[id] = landmark_of(profile_name(profile, id));
    for (uint32_t i = 0; i < stacks_count(&profile->stacks); i++) {
        const size_t depth = stacks_get(&profile->stacks, i).depth - exam.first;
        exam.deepest = depth > exam.deepest ? depth : exam.deepest;
    }
    for (uint32_t i = 0; i < stacks_count(&profile->stacks); i++) {
        const struct stack stack = stacks_get(&profile->stacks, i);
        if (profile_is_filtered(profile, stack))
            continue;
        const struct traits leaf = exam.traits[stack_leaf(stack)];
        count_add(leaf.is_unnamed                     ? &health.unnamed
                  : leaf.frame_class == CLASS_MANAGED ? &health.managed
                                                      : &health.native,
                  stack.count);
        examine_stack(&exam, stack);
    }
    conclude(&exam, &health);
    free(exam.traits);
    free(exam.landmarks);
    dict_free(&exam.stripped);
    return health;
}
