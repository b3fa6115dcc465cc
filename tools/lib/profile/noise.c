#include "profile/noise.h"

#include "base/memory.h"
#include "profile/student.h"

#include <math.h>
#include <stdlib.h>

static const double false_verdict_chance = 0.05;
/* Before looking, we expect runs to differ by sampling and by at least this fraction of a share...
 */
static const double least_drift = 0.03;
/* ...and trust that as much as this many degrees of freedom. */
static const double prior_freedom = 10;

enum { LEVELS_PER_HALVING = 16, LEVEL_COUNT = 64 * LEVELS_PER_HALVING };

struct model {
    const struct experiment *experiment;
    double freedom;  /* that the runs themselves give */
    double per_run;  /* the variance of a change, for a variance of 1 in a run */
    double sampling; /* one over the samples in a run */
    double drift;    /* the fraction of a share by which runs differ beyond sampling */
    double total_weight;
};

static double mean_of_all(const struct model *model, const struct estimate *frame)
{
    return (frame->sum[BEFORE] + frame->sum[AFTER]) / (model->freedom + 2);
}

/* The variance, in a run of one sample, of a value that is truly `percent`. */
static double spread_at(const struct model *model, double percent)
{
    return model->experiment->are_counts ? percent * 100 : fmax(percent * (100 - percent), 0);
}

static double spread(const struct model *model, const struct estimate *frame)
{
    /* If one side has far longer runs, it knows the true value better than the mean does. */
    const double *samples = model->experiment->samples;
    const size_t *runs = model->experiment->runs;
    const double pooled =
        (frame->sum[BEFORE] * samples[BEFORE] + frame->sum[AFTER] * samples[AFTER]) /
        ((double)runs[BEFORE] * samples[BEFORE] + (double)runs[AFTER] * samples[AFTER]);
    return fmax(spread_at(model, mean_of_all(model, frame)), spread_at(model, pooled));
}

static double expected_variance(const struct model *model, const struct estimate *frame)
{
    const double drift = model->drift * spread(model, frame) / 100;
    return spread(model, frame) * model->sampling + drift * drift;
}

static double seen_variance(const struct model *model, const struct estimate *frame)
{
    double squares = 0;
    for (enum side side = BEFORE; side < SIDES; side++)
        squares += frame->sum_of_squares[side] -
                   frame->sum[side] * estimate_mean(frame, model->experiment, side);
    return fmax(squares, 0) / model->freedom;
}

/* Weights hide how many samples there were, but the scatter of the many small frames shows it. */
static double seen_sampling(const struct model *model, const struct estimate *frames, size_t count)
{
    double sum = 0, terms = 0;
    for (size_t i = 0; i < count; i++) {
        if (spread(model, &frames[i]) > 0) {
            sum += seen_variance(model, &frames[i]) / spread(model, &frames[i]);
            terms++;
        }
    }
    return sum / fmax(terms, 1);
}

struct ratio {
    double value, weight;
};

static int by_value(const void *a, const void *b)
{
    const double left = ((const struct ratio *)a)->value, right = ((const struct ratio *)b)->value;
    return (left > right) - (left < right);
}

/* The drift of the frame that holds the median sample: one that comes in bursts cannot move that.
 */
static double seen_drift(const struct model *model, const struct estimate *frames, size_t count)
{
    struct ratio *ratios = allocate(count, sizeof *ratios);
    double half = 0, median = 0;
    for (size_t i = 0; i < count; i++) {
        const double size = spread(model, &frames[i]);
        const double excess = seen_variance(model, &frames[i]) - size * model->sampling;
        if (size > 0)
            ratios[i] = (struct ratio){sqrt(fmax(excess, 0)) * 100 / size, size};
        half += size / 2;
    }
    qsort(ratios, count, sizeof *ratios, by_value);
    for (size_t i = 0; i < count && half > 0; i++) {
        median = ratios[i].value;
        half -= ratios[i].weight;
    }
    free(ratios);
    return median;
}

static struct model fit(const struct experiment *experiment, const struct estimate *frames,
                        size_t count)
{
    const double before = (double)experiment->runs[BEFORE], after = (double)experiment->runs[AFTER];
    struct model model = {experiment, before + after - 2, 1 / before + 1 / after, 0, 0, 0};
    if (!experiment->are_weights)
        model.sampling = (1 / (before * experiment->samples[BEFORE]) +
                          1 / (after * experiment->samples[AFTER])) /
                         model.per_run;
    else if (model.freedom > 0)
        model.sampling = seen_sampling(&model, frames, count);
    if (model.freedom > 0)
        model.drift = fmax(least_drift, seen_drift(&model, frames, count));
    for (size_t i = 0; i < count; i++)
        model.total_weight += mean_of_all(&model, &frames[i]);
    return model;
}

/* Rounds the level down to a grid, so that a million frames need only a few quantiles. */
static double critical_t(double level, double freedom, double *known)
{
    const size_t index = (size_t)fmin(ceil(-log2(level) * LEVELS_PER_HALVING), LEVEL_COUNT - 1);
    if (known[index] <= 0)
        known[index] = student_quantile(exp2(-(double)index / LEVELS_PER_HALVING), freedom);
    return known[index];
}

void noise_estimate(const struct experiment *experiment, struct estimate *frames, size_t count)
{
    const struct model model = fit(experiment, frames, count);
    const bool is_repeated = model.freedom > 0;
    const double freedom = is_repeated ? prior_freedom + model.freedom : (double)INFINITY;
    /* Samples are whole, so allow half of one on each side. */
    const double granularity = experiment->are_weights ? 0 : 50 * model.sampling * model.per_run;
    double known[LEVEL_COUNT] = {0};
    for (struct estimate *frame = frames; frame < frames + count; frame++) {
        frame->level =
            false_verdict_chance * mean_of_all(&model, frame) / fmax(model.total_weight, 1e-9);
        frame->variance = spread(&model, frame) * model.sampling;
        if (is_repeated) {
            const double blend = (prior_freedom * expected_variance(&model, frame) +
                                  model.freedom * seen_variance(&model, frame)) /
                                 freedom;
            frame->variance = experiment->are_weights ? blend : fmax(blend, frame->variance);
        }
        frame->margin = granularity + critical_t(frame->level, freedom, known) *
                                          sqrt(frame->variance * model.per_run);
        if (experiment->are_weights && !is_repeated)
            frame->margin = (double)INFINITY;
    }
}

size_t noise_runs_needed(const struct experiment *experiment, const struct estimate *frame)
{
    const double change =
        estimate_mean(frame, experiment, AFTER) - estimate_mean(frame, experiment, BEFORE);
    const size_t *runs = experiment->runs;
    /* Fewer than three runs say little about how runs differ. */
    size_t needed = 1 + (runs[BEFORE] < runs[AFTER] ? runs[BEFORE] : runs[AFTER]);
    for (needed = needed < 3 ? 3 : needed; needed < RUNS_NEEDED_LIMIT; needed++) {
        const double t = change / sqrt(frame->variance * 2 / (double)needed);
        if (student_tail(t, prior_freedom + 2 * (double)needed - 2) < frame->level)
            break;
    }
    return needed;
}
