#include "profile/compare.h"

#include "base/memory.h"
#include "profile/frame.h"
#include "profile/shares.h"

#include <math.h>
#include <stdlib.h>

/* No recording has more samples than this; a sum of periods does. */
static const double most_samples = 1e8;
static const double unnamed_gap = 10;

void comparison_start(struct comparison *comparison, bool is_total, bool is_counts)
{
    *comparison = (struct comparison){.is_total = is_total,
                                      .experiment.are_counts = is_counts,
                                      .frames = DICT_OF(struct estimate)};
}

static bool has_weights(const struct profile *profile)
{
    bool has_fraction = false;
    for (uint32_t i = 0; i < stacks_count(&profile->stacks); i++)
        has_fraction |= stacks_get(&profile->stacks, i).count.millionths != 0;
    return has_fraction || count_real(profile->stacks.total) > most_samples;
}

static double unnamed_percent(struct shares leaves, struct count total)
{
    struct count unnamed = {0};
    for (size_t i = 0; i < leaves.count; i++)
        if (frame_parse(leaves.items[i].name).symbol.size == 0)
            count_add(&unnamed, leaves.items[i].samples);
    return count_percent(unnamed, total);
}

void comparison_add_run(struct comparison *comparison, enum side side,
                        const struct profile *profile, const char *name)
{
    const struct count total = profile->stacks.total;
    struct shares shares = shares_self(profile);
    size_t *count = &comparison->experiment.runs[side];
    comparison->runs[side] = reserve(comparison->runs[side], &comparison->run_capacity[side],
                                     *count + 1, sizeof(struct run));
    comparison->runs[side][(*count)++] =
        (struct run){name, count_real(total), unnamed_percent(shares, total)};
    comparison->experiment.are_weights |= has_weights(profile);

    if (comparison->is_total) {
        free(shares.items);
        shares = shares_total(profile);
    }
    for (const struct share *share = shares.items; share < shares.items + shares.count; share++)
        estimate_add(dict_at(&comparison->frames, share->name), side,
                     comparison->experiment.are_counts ? count_real(share->samples)
                                                       : count_percent(share->samples, total));
    free(shares.items);
}

static void sum_up_side(struct comparison *comparison, enum side side)
{
    const size_t count = comparison->experiment.runs[side];
    const struct run *runs = comparison->runs[side];
    double samples = 0, inverses = 0, unnamed = 0;
    for (size_t i = 0; i < count; i++) {
        samples += runs[i].samples;
        inverses += 1 / runs[i].samples;
        unnamed += runs[i].unnamed;
    }
    comparison->mean_samples[side] = samples / (double)count;
    comparison->mean_unnamed[side] = unnamed / (double)count;
    comparison->experiment.samples[side] = (double)count / inverses;
    for (size_t i = 0; count > 1 && i < count; i++) {
        const double others = (double)count - 1;
        const double usual_samples = (samples - runs[i].samples) / others;
        const double usual_unnamed = (unnamed - runs[i].unnamed) / others;
        if (runs[i].samples < usual_samples / 3)
            warn_user("%s has %.0f samples, where the other runs of its side have %.0f; it may be "
                      "cut, and it widens the intervals",
                      runs[i].name, runs[i].samples, usual_samples);
        if (runs[i].unnamed > usual_unnamed + unnamed_gap)
            warn_user("%s has %.1f%% unnamed leaves, where the other runs of its side have %.1f%%; "
                      "it may have lost symbols, so run foldcheck on it",
                      runs[i].name, runs[i].unnamed, usual_unnamed);
    }
}

static int by_name(const void *a, const void *b)
{
    return slice_compare(((const struct change *)a)->name, ((const struct change *)b)->name);
}

static int by_importance(const void *a, const void *b)
{
    const struct change *left = a, *right = b;
    if ((left->verdict == NOISE) != (right->verdict == NOISE))
        return left->verdict == NOISE ? 1 : -1;
    /* Rounded, so that equal changes tie whatever their last bits are. */
    const double gap =
        round(fabs(change_in_points(right)) * 1e9) - round(fabs(change_in_points(left)) * 1e9);
    return gap > 0 ? 1 : gap < 0 ? -1 : by_name(a, b);
}

/* Counts become percent of a mean run before, so that one arithmetic serves both kinds. */
static struct estimate in_percent(const struct comparison *comparison, struct estimate estimate)
{
    const double factor =
        comparison->experiment.are_counts ? 100 / comparison->mean_samples[BEFORE] : 1;
    for (enum side side = BEFORE; side < SIDES; side++) {
        estimate.sum[side] *= factor;
        estimate.sum_of_squares[side] *= factor * factor;
    }
    return estimate;
}

void comparison_finish(struct comparison *comparison)
{
    struct experiment *experiment = &comparison->experiment;
    sum_up_side(comparison, BEFORE);
    sum_up_side(comparison, AFTER);
    if (comparison->experiment.are_counts)
        experiment->samples[BEFORE] = experiment->samples[AFTER] = comparison->mean_samples[BEFORE];

    const uint32_t count = comparison->frames.count;
    struct change *changes = allocate(count, sizeof *changes);
    struct estimate *estimates = allocate(count, sizeof *estimates);
    for (uint32_t id = 0; id < count; id++) {
        changes[id].name = dict_key(&comparison->frames, id);
        changes[id].estimate =
            in_percent(comparison, *(const struct estimate *)dict_value(&comparison->frames, id));
    }
    /* Sums of doubles depend on their order, and ids depend on threads. */
    qsort(changes, count, sizeof *changes, by_name);
    for (uint32_t i = 0; i < count; i++)
        estimates[i] = changes[i].estimate;
    noise_estimate(experiment, estimates, count);
    for (uint32_t i = 0; i < count; i++) {
        struct change *change = &changes[i];
        change->estimate = estimates[i];
        change->before = estimate_mean(&estimates[i], experiment, BEFORE);
        change->after = estimate_mean(&estimates[i], experiment, AFTER);
        if (fabs(change_in_points(change)) > estimates[i].margin)
            change->verdict = change_in_points(change) > 0 ? GREW : SHRANK;
    }
    free(estimates);
    qsort(changes, count, sizeof *changes, by_importance);
    comparison->changes = changes;
    comparison->change_count = count;
}

bool comparison_symbols_differ(const struct comparison *comparison)
{
    return fabs(comparison->mean_unnamed[AFTER] - comparison->mean_unnamed[BEFORE]) > unnamed_gap;
}

void comparison_free(struct comparison *comparison)
{
    free(comparison->runs[BEFORE]);
    free(comparison->runs[AFTER]);
    free(comparison->changes);
    dict_free(&comparison->frames);
}
