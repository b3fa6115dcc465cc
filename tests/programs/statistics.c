/* statistics quantile TAIL FREEDOM: prints Student's t.
 * statistics coverage RUNS SAMPLES DRIFT [weights]: simulates comparisons with a known change, and
 * prints in how many of 1,000 every interval held it. */
#include "profile/noise.h"
#include "profile/student.h"
#include "random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES = 60, TRIALS = 1000, CHANGED_FRAME = 3 };

static double random_normal(uint64_t *state)
{
    const double radius = sqrt(-2 * log(random_real(state)));
    return radius * cos(2 * M_PI * random_real(state));
}

static double random_poisson(uint64_t *state, double mean)
{
    if (mean > 100)
        return round(mean + sqrt(mean) * random_normal(state));
    double count = 0, time = -log(random_real(state));
    while (time < mean) {
        time -= log(random_real(state));
        count++;
    }
    return count;
}

/* Shares fall off as 1/rank, and one frame is half as slow again after the change. */
static double true_percent(size_t frame, enum side side)
{
    double own = 0, total = 0;
    for (size_t i = 0; i < FRAMES; i++) {
        const double time = (i == CHANGED_FRAME && side == AFTER ? 1.5 : 1) / (double)(i + 1);
        own += i == frame ? time : 0;
        total += time;
    }
    return own / total * 100;
}

static void add_run(struct estimate *frames, enum side side, double samples, double drift,
                    uint64_t *state)
{
    double counts[FRAMES], total = 0;
    for (size_t i = 0; i < FRAMES; i++) {
        const double mean = samples * true_percent(i, side) / 100;
        counts[i] = random_poisson(state, mean * fmax(0, 1 + drift * random_normal(state)));
        total += counts[i];
    }
    for (size_t i = 0; i < FRAMES; i++)
        estimate_add(&frames[i], side, counts[i] / total * 100);
}

static bool all_intervals_hold(const struct experiment *experiment, double drift, uint64_t *state)
{
    struct estimate frames[FRAMES] = {0};
    for (enum side side = BEFORE; side < SIDES; side++)
        for (size_t run = 0; run < experiment->runs[side]; run++)
            add_run(frames, side, experiment->samples[side], drift, state);
    noise_estimate(experiment, frames, FRAMES);
    for (size_t i = 0; i < FRAMES; i++) {
        const double seen = estimate_mean(&frames[i], experiment, AFTER) -
                            estimate_mean(&frames[i], experiment, BEFORE);
        if (fabs(seen - (true_percent(i, AFTER) - true_percent(i, BEFORE))) > frames[i].margin)
            return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    if (argc == 4 && strcmp(argv[1], "quantile") == 0)
        return printf("%.4f\n", student_quantile(strtod(argv[2], NULL), strtod(argv[3], NULL))) < 0;
    if (argc < 5 || strcmp(argv[1], "coverage") != 0)
        return 2;
    const size_t runs = strtoul(argv[2], NULL, 10);
    const double samples = strtod(argv[3], NULL);
    const struct experiment experiment = {{runs, runs}, {samples, samples}, argc > 5, false};
    uint64_t state = 1;
    int held = 0;
    for (int trial = 0; trial < TRIALS; trial++)
        held += all_intervals_hold(&experiment, strtod(argv[4], NULL), &state);
    return printf("%d\n", held) < 0;
}
