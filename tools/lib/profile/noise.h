/* How far a frame's value can move between two sets of runs by chance: the arithmetic of METHOD in
 * foldiff(1), and nothing else. Values are in percent. Nothing here keeps memory. */
#ifndef PROFILE_NOISE_H
#define PROFILE_NOISE_H

#include <stdbool.h>
#include <stddef.h>

enum side { BEFORE, AFTER, SIDES };
enum { RUNS_NEEDED_LIMIT = 200 };

struct experiment {
    size_t runs[SIDES];    /* at least 1 */
    double samples[SIDES]; /* in a run: the harmonic mean */
    bool are_weights;      /* then `samples` says nothing about noise */
    bool are_counts;       /* values are percent of one fixed number of samples, and may pass 100 */
};

/* One frame. A run that lacks it adds 0 to the sums. */
struct estimate {
    double sum[SIDES], sum_of_squares[SIDES];
    /* From noise_estimate: */
    double margin;   /* half the interval of the change; INFINITY if nothing bounds it */
    double variance; /* of one run */
    double level;    /* the frame's part of the 5% chance of a false verdict */
};

static inline void estimate_add(struct estimate *estimate, enum side side, double value)
{
    estimate->sum[side] += value;
    estimate->sum_of_squares[side] += value * value;
}

static inline double estimate_mean(const struct estimate *estimate,
                                   const struct experiment *experiment, enum side side)
{
    return estimate->sum[side] / (double)experiment->runs[side];
}

/* Judges all frames together: each tells something of the others' noise. */
void noise_estimate(const struct experiment *experiment, struct estimate *frames, size_t count);
/* The runs a side at which a change like the one seen would stand out; RUNS_NEEDED_LIMIT at most.
 */
size_t noise_runs_needed(const struct experiment *experiment, const struct estimate *frame);

#endif
