#include "profile/sieve.h"

#include "base/memory.h"
#include "profile/class.h"
#include "profile/frame.h"
#include "profile/stable.h"

#include <stdlib.h>

/* All that the options say of one name, so that a stack needs no look at its text. */
struct reading {
    size_t rule;
    uint32_t new_id; /* unless frames become classes */
    bool is_focus, is_ignored, is_hidden;
    /* As a thread; found when it first is one. */
    bool is_known_thread, is_wanted_thread;
    size_t thread_rule;
    uint32_t new_thread_id;
};

struct sifting {
    struct sieve *sieve;
    const struct profile *source;
    struct profile result;
    struct traits *traits;
    struct reading *readings;
    uint32_t *class_ids; /* each class as a name in the result */
    struct id_list frames;
    struct buffer name;
    bool saw_symbol, saw_library;
};

void class_set_add(struct class_set *set, const struct rules *rules, const char *list)
{
    if (!set->has_class)
        set->has_class = allocate(rules->classes.count, sizeof *set->has_class);
    struct slice rest = slice_of(list);
    do {
        const struct slice name = slice_trim(slice_take_until(&rest, ','));
        const uint32_t id = dict_find(&rules->classes, name);
        if (id != NO_ID) {
            set->has_class[id] = true;
        } else if (slice_is(name, UNNAMED_CLASS)) {
            set->has_unnamed = true;
        } else {
            struct buffer known = {0};
            for (uint32_t i = 0; i < rules->classes.count; i++)
                buffer_format(&known, "%.*s, ", SLICE_ARGS(dict_key(&rules->classes, i)));
            fail_usage("there is no class '%.*s'; choose from %s" UNNAMED_CLASS, SLICE_ARGS(name),
                       buffer_string(&known));
        }
    } while (rest.size > 0);
}

static bool class_set_has(const struct class_set *set, uint32_t class_id, bool is_unnamed)
{
    return set->has_class && (set->has_class[class_id] || (set->has_unnamed && is_unnamed));
}

static uint32_t new_frame_id(struct sifting *sifting, struct slice name)
{
    if (sifting->sieve->naming == AS_FUNCTION) {
        sifting->name.size = 0;
        stable_add_frame(name, &sifting->name);
        name = buffer_slice(&sifting->name);
    } else if (sifting->sieve->naming == AS_LIBRARY) {
        name = library_of_path(frame_parse(name).library);
    }
    return dict_add(&sifting->result.names, name.size > 0 ? name : slice_of(UNKNOWN_FRAME));
}

static void judge_names(struct sifting *sifting)
{
    struct sieve *sieve = sifting->sieve;
    for (uint32_t id = 0; id < sifting->source->names.count; id++) {
        const struct slice name = profile_name(sifting->source, id);
        sifting->readings[id] = (struct reading){
            .rule = rules_for_frame(&sieve->rules, name),
            .new_id = sieve->naming == AS_CLASS ? NO_ID : new_frame_id(sifting, name),
            .is_focus = frame_matches(name, &sieve->focus),
            .is_ignored = frame_matches(name, &sieve->ignore),
            .is_hidden = frame_matches(name, &sieve->hide),
        };
        sifting->saw_library |=
            !sifting->traits[id].is_unnamed && frame_parse(name).library.size > 0;
    }
    for (uint32_t id = 0; id < sieve->rules.classes.count; id++)
        sifting->class_ids[id] =
            dict_add(&sifting->result.names, dict_key(&sieve->rules.classes, id));
}

static const struct reading *judge_thread(struct sifting *sifting, uint32_t id)
{
    struct sieve *sieve = sifting->sieve;
    struct reading *reading = &sifting->readings[id];
    if (reading->is_known_thread)
        return reading;
    const struct slice name = profile_name(sifting->source, id);
    reading->is_known_thread = true;
    reading->is_wanted_thread =
        !patterns_given(&sieve->thread) || patterns_match(&sieve->thread, name);
    reading->thread_rule = rules_for_thread(&sieve->rules, name);
    sifting->name.size = 0;
    if (sieve->merges_threads)
        frame_add_pool(name, &sifting->name);
    reading->new_thread_id = dict_add(&sifting->result.names,
                                      sieve->merges_threads ? buffer_slice(&sifting->name) : name);
    return reading;
}

static uint32_t class_of(const struct sifting *sifting, uint32_t id, size_t thread_rule,
                         enum frame_class built_in)
{
    const struct rules *rules = &sifting->sieve->rules;
    const size_t rule =
        sifting->readings[id].rule < thread_rule ? sifting->readings[id].rule : thread_rule;
    return rule < rules->count ? rules->items[rule].class_id : (uint32_t)built_in;
}

/* Builds the new stack in sifting->frames, and returns whether it is selected. */
static bool sift(struct sifting *sifting, struct stack stack)
{
    const struct sieve *sieve = sifting->sieve;
    struct id_list *frames = &sifting->frames;
    size_t thread_rule = sieve->rules.count;
    frames->count = 0;
    uint32_t leaf = stack.frames[0];
    if (sieve->has_thread) {
        const struct reading *thread = judge_thread(sifting, leaf);
        if (!thread->is_wanted_thread)
            return false;
        thread_rule = thread->thread_rule;
        id_list_add(frames, thread->new_thread_id);
    }
    const size_t first = frames->count;
    const bool merges_neighbours = sieve->naming == AS_CLASS || sieve->naming == AS_LIBRARY;
    uint32_t leaf_class = class_of(sifting, leaf, thread_rule, sifting->traits[leaf].frame_class);
    bool in_kernel = false, has_focus = !patterns_given(&sieve->focus);
    for (size_t i = first; i < stack.depth; i++) {
        const uint32_t id = stack.frames[i];
        const struct reading *reading = &sifting->readings[id];
        const enum frame_class built_in = class_in_stack(sifting->traits[id], &in_kernel);
        sifting->saw_symbol |= !sifting->traits[id].is_unnamed;
        has_focus |= reading->is_focus;
        if (reading->is_ignored)
            return false;
        if (reading->is_hidden)
            continue;
        leaf = id;
        leaf_class = class_of(sifting, id, thread_rule, built_in);
        const uint32_t new_id =
            sieve->naming == AS_CLASS ? sifting->class_ids[leaf_class] : reading->new_id;
        if (!merges_neighbours || frames->count == first ||
            frames->ids[frames->count - 1] != new_id)
            id_list_add(frames, new_id);
    }
    const bool is_unnamed = sifting->traits[leaf].is_unnamed;
    return has_focus && frames->count > 0 &&
           !class_set_has(&sieve->except, leaf_class, is_unnamed) &&
           (!sieve->only.has_class || class_set_has(&sieve->only, leaf_class, is_unnamed));
}

/* A mistyped expression would otherwise pass for an answer of 0%. */
static void warn_of_misses(const struct sifting *sifting)
{
    const struct sieve *sieve = sifting->sieve;
    bool found_thread = false, found_focus = false;
    for (uint32_t id = 0; id < sifting->source->names.count; id++) {
        found_thread |= sifting->readings[id].is_wanted_thread;
        found_focus |= sifting->readings[id].is_focus;
    }
    if (patterns_given(&sieve->thread) && !found_thread)
        warn_user("--thread matches no thread; 'sharetop --threads -n 0' lists them");
    if (patterns_given(&sieve->focus) && !found_focus)
        warn_user("--focus matches no frame; 'sharetop --total -n 0' lists them");
    if ((sieve->naming == AS_LIBRARY || sieve->rules.needs_libraries) && sifting->saw_symbol &&
        !sifting->saw_library)
        warn_user(
            "named frames in this profile have no library, so %s; fold it with 'stackfold --dso'",
            sieve->naming == AS_LIBRARY ? "they count as " UNKNOWN_FRAME
                                        : "library rules miss them");
}

void sieve_apply(struct sieve *sieve, struct profile *profile)
{
    struct sifting sifting = {.sieve = sieve,
                              .source = profile,
                              .result = EMPTY_PROFILE,
                              .traits = classify_names(profile),
                              .readings = allocate(profile->names.count, sizeof *sifting.readings),
                              .class_ids =
                                  allocate(sieve->rules.classes.count, sizeof *sifting.class_ids)};
    judge_names(&sifting);
    const uint32_t filtered = dict_add(&sifting.result.names, slice_of(FILTERED_FRAME));
    for (uint32_t i = 0; i < stacks_count(&profile->stacks); i++) {
        const struct stack stack = stacks_get(&profile->stacks, i);
        if (!profile_is_filtered(profile, stack) && sift(&sifting, stack))
            stacks_add(&sifting.result.stacks,
                       (struct stack){sifting.frames.ids, sifting.frames.count, stack.count});
        else if (!sieve->drops_filtered && !count_is_zero(stack.count))
            stacks_add(&sifting.result.stacks, (struct stack){&filtered, 1, stack.count});
    }
    warn_of_misses(&sifting);
    free(sifting.traits);
    free(sifting.readings);
    free(sifting.class_ids);
    free(sifting.frames.ids);
    buffer_free(&sifting.name);
    profile_free(profile);
    *profile = sifting.result;
}

void sieve_free(struct sieve *sieve)
{
    rules_free(&sieve->rules);
    free(sieve->only.has_class);
    free(sieve->except.has_class);
    patterns_free(&sieve->thread);
    patterns_free(&sieve->focus);
    patterns_free(&sieve->ignore);
    patterns_free(&sieve->hide);
}
