#include "perf/fold.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/sniff.h"
#include "base/split.h"
#include "perf/account.h"
#include "perf/parser.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

struct worker {
    struct parser parser;
    struct reader reader;
};

/* The reading of one input. */
struct job {
    const struct fold_settings *settings;
    size_t number;
    struct input input;
    struct layout layout;
    struct late_names *late;
    struct split split;
    struct worker **workers;
    struct worker *last; /* the one that read the last part */
    struct slice tail;   /* in its reader */
};

/* What is left to say about an input, kept so that messages come in the order of the inputs. */
struct outcome {
    enum text_kind kind;
    bool has_samples;
    struct damage damage[DAMAGE_KINDS];
    uint64_t lost_samples;
    struct late_names late;
};

struct run {
    const struct fold_settings *settings;
    struct paths paths;
    size_t jobs_per_input;
    struct outcome *outcomes;
    pthread_mutex_t lock; /* guards the tally */
    struct tally tally;
};

static void read_part(void *context, size_t number, size_t part)
{
    struct job *job = context;
    struct worker *worker = job->workers[number];
    struct parser *parser = &worker->parser;
    parser->place = split_start_part(&job->split, part, &worker->reader);
    struct slice lines, tail = EMPTY_SLICE;
    while (!parser->tally.damage[DAMAGE_TOO_DEEP].count && reader_next(&worker->reader, &lines)) {
        if (slice_ends(lines, "\n"))
            parser_read(parser, lines);
        else
            tail = lines;
    }
    split_finish_part(&job->split, part, parser->place);
    if (part + 1 < job->split.count) {
        parser_end_part(parser);
    } else {
        job->last = worker;
        job->tail = tail;
    }
}

static void end_workers(struct job *job)
{
    for (size_t i = 0; i < job->split.jobs; i++) {
        parser_free(&job->workers[i]->parser);
        reader_free(&job->workers[i]->reader);
        free(job->workers[i]);
    }
    free(job->workers);
    split_free(&job->split);
}

/* Returns false if the input turned out to have samples that span parts. */
static bool read_parts(struct job *job, size_t jobs)
{
    split_plan(&job->split, &job->input, jobs, line_is_boundary, &job->layout);
    job->workers = allocate(job->split.jobs, sizeof(struct worker *));
    for (size_t i = 0; i < job->split.jobs; i++) {
        job->workers[i] = allocate(1, sizeof(struct worker));
        parser_start(&job->workers[i]->parser, job->settings, &job->layout, job->number, job->late);
    }
    parallel_run(job->split.jobs, job->split.count, read_part, job);
    for (size_t i = 0; i < job->split.jobs; i++)
        if (job->workers[i]->parser.builder.has_deferred && job->split.count > 1)
            return false;
    return true;
}

/* Gathers all that was read in the last worker's tally, with line numbers for places. */
static struct tally *gather(struct job *job)
{
    struct tally *tally = &job->last->parser.tally;
    for (size_t i = 0; i < job->split.jobs; i++)
        if (job->workers[i] != job->last)
            tally_merge(tally, &job->workers[i]->parser.tally);
    parser_end_input(&job->last->parser, job->tail);
    tally_settle_names(tally);
    for (size_t kind = 0; kind < DAMAGE_KINDS; kind++)
        tally->damage[kind].first = split_line_number(&job->split, tally->damage[kind].first);
    if (tally->damage[DAMAGE_TOO_DEEP].count > 0)
        fail("%s: the sample at line %" PRIu64 " has more than the limit of 65,536 frames",
             job->input.name, tally->damage[DAMAGE_TOO_DEEP].first);
    return tally;
}

static bool has_samples(const struct tally *tally)
{
    for (uint32_t id = 0; id < tally->events.count; id++) {
        const struct event_tally *event = dict_value(&tally->events, id);
        if (event->samples + event->outside_window > 0)
            return true;
    }
    return false;
}

static void read_input(void *context, size_t worker, size_t number)
{
    (void)worker;
    struct run *run = context;
    const struct fold_settings *settings = run->settings;
    struct outcome *outcome = &run->outcomes[number];
    struct job job = {.settings = settings, .number = number};
    input_open(&job.input, run->paths.items[number]);
    outcome->kind = sniff(&job.input);
    const struct slice head = layout_find(&job.layout, &job.input);
    /* Lines that end in a count can pass for frames or for headers, but never for both. */
    if (outcome->kind == TEXT_FOLDED && !(job.layout.has_headers && job.layout.has_chains) &&
        !job.layout.has_one_line_frames)
        fail("%s %s", job.input.name, sniff_advice(TEXT_FOLDED));
    late_names_start(&outcome->late, settings->maps, settings->map_count, head);
    job.late = settings->map_count > 0 ? &outcome->late : NULL;

    const bool needs_order = job.late || settings->window.is_set;
    if (!read_parts(&job, needs_order ? 1 : run->jobs_per_input)) {
        end_workers(&job);
        (void)read_parts(&job, 1);
    }
    struct tally *tally = gather(&job);
    outcome->has_samples = has_samples(tally);
    outcome->lost_samples = tally->lost_samples;
    memcpy(outcome->damage, tally->damage, sizeof outcome->damage);
    late_names_free(&outcome->late);

    pthread_mutex_lock(&run->lock);
    tally_merge(&run->tally, tally);
    pthread_mutex_unlock(&run->lock);
    end_workers(&job);
    input_close(&job.input);
}

static void report(const struct outcome *outcome, const char *name, bool others_have_samples)
{
    const struct damage *damage = outcome->damage;
    const bool is_damaged =
        damage[DAMAGE_CUT].count + damage[DAMAGE_BROKEN].count + damage[DAMAGE_HEADLESS].count > 0;
    /* perf script --header --time gives just its header for a slice in which nothing ran. */
    const bool is_idle_slice = outcome->kind == TEXT_COMMENTS && others_have_samples;
    const bool is_perf_text = outcome->has_samples || outcome->kind == TEXT_PERF;
    if (is_perf_text)
        account_damage(name, damage, outcome->lost_samples);
    if (!is_perf_text && !is_idle_slice)
        fail("%s has no samples: it %s", name, sniff_advice(outcome->kind));
    if (!outcome->has_samples && !is_idle_slice && (is_damaged || !others_have_samples))
        fail("%s has no %s", name,
             is_damaged ? "whole sample; run perf script again"
                        : "samples, only perf's other records; record for longer");
    late_names_warn(&outcome->late, name);
}

void fold_perf_text(struct profile *profile, struct paths paths,
                    const struct fold_settings *settings)
{
    struct run run = {settings,   paths, settings->jobs, NULL, PTHREAD_MUTEX_INITIALIZER,
                      EMPTY_TALLY};
    const size_t jobs = settings->jobs ? settings->jobs : usable_cpus();
    if (paths.count > 1)
        run.jobs_per_input = jobs > paths.count ? jobs / paths.count : 1;
    run.outcomes = allocate(paths.count, sizeof *run.outcomes);
    parallel_run(jobs, paths.count, read_input, &run);

    const bool any_has_samples = has_samples(&run.tally);
    for (size_t i = 0; i < paths.count; i++)
        report(&run.outcomes[i], input_name(paths.items[i]), any_has_samples);
    account_samples(profile, &run.tally, settings);
    tally_free(&run.tally);
    free(run.outcomes);
}
