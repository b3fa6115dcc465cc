#include "profile/folded_read.h"

#include "base/damage.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/sniff.h"
#include "base/split.h"
#include "profile/frame.h"

#include <inttypes.h>
#include <stdlib.h>

/* What one thread has read. */
struct worker {
    const struct folded_options *options;
    struct reader reader;
    struct profile profile;
    struct id_list frames; /* of the line before */
    uint64_t place;
    uint64_t stack_lines, two_count_lines;
    struct damage malformed, too_deep;
};

struct job {
    struct split split;
    struct worker **workers;
};

/* app;main;parse 31     app;main;parse<TAB>12 */
static bool take_count(struct slice *line, struct count *count)
{
    const size_t start = line->size - slice_span_back(*line, is_in_word);
    const enum count_reading reading =
        start > 0 ? count_parse(slice_from(*line, start), count) : COUNT_MALFORMED;
    if (reading == COUNT_TOO_LARGE)
        fail_total_too_large();
    *line = slice_trim_end(slice_head(*line, start));
    return reading == COUNT_READ;
}

static void add_frame(struct worker *worker, struct slice name)
{
    const struct slice spelled = name.size > 0 ? name : slice_of(UNKNOWN_FRAME);
    id_list_add(&worker->frames, dict_add(&worker->profile.names, spelled));
}

/* Files are mostly sorted, so a line tends to start with the frames of the one before, and
 * comparing costs less than hashing. Returns the rest of the stack. */
static struct slice keep_shared_frames(struct worker *worker, struct slice text)
{
    size_t shared = 0;
    for (; shared < worker->frames.count; shared++) {
        const struct slice name = profile_name(&worker->profile, worker->frames.ids[shared]);
        if (text.size <= name.size || text.data[name.size] != ';' ||
            memcmp(text.data, name.data, name.size) != 0)
            break;
        text = slice_from(text, name.size + 1);
    }
    worker->frames.count = shared;
    return text;
}

static void read_frames(struct worker *worker, struct slice text)
{
    text = keep_shared_frames(worker, text);
    for (const char *end; (end = memchr(text.data, ';', text.size));) {
        add_frame(worker, slice_between(text.data, end));
        text = slice_between(end + 1, slice_end(text));
    }
    add_frame(worker, text);
}

static void read_ends(struct worker *worker, struct slice text)
{
    const struct slice leaf = slice_after_last(text, ';');
    worker->frames.count = 0;
    if (leaf.size < text.size)
        add_frame(worker, slice_take_until(&text, ';'));
    add_frame(worker, leaf);
}

/* The limit is on the frames under the thread. */
static bool is_too_deep(struct slice text)
{
    if (text.size <= DEPTH_LIMIT)
        return false;
    size_t separators = 0;
    for (size_t i = 0; i < text.size; i++)
        separators += text.data[i] == ';';
    return separators > DEPTH_LIMIT;
}

static void read_line(struct worker *worker, struct slice raw)
{
    raw = without_bom(raw);
    const struct slice line = slice_trim(raw);
    /* # interval: 100 */
    if (line.size == 0 || (raw.data[0] == '#' && !slice_contains(line, ";")))
        return;
    struct slice text = line;
    struct count count, before;
    const enum two_counts two_counts = worker->options->two_counts;
    if (!take_count(&text, &count) || (two_counts != ONE_COUNT && !take_count(&text, &before))) {
        damage_note(&worker->malformed, worker->place, line);
        return;
    }
    if (is_too_deep(text)) {
        damage_note(&worker->too_deep, worker->place, EMPTY_SLICE);
        return;
    }
    if (worker->options->ends_only)
        read_ends(worker, text);
    else
        read_frames(worker, text);
    stacks_add(&worker->profile.stacks,
               (struct stack){worker->frames.ids, worker->frames.count,
                              two_counts == BEFORE_COUNT ? before : count});
    worker->stack_lines++;
    /* app;main;parse 31 47 */
    worker->two_count_lines += worker->frames.count > 1 && slice_drop_tail(&text, " ", is_digit);
}

static void read_part(void *context, size_t number, size_t part)
{
    struct job *job = context;
    struct worker *worker = job->workers[number];
    worker->place = split_start_part(&job->split, part, &worker->reader);
    for (struct slice lines; !worker->too_deep.count && reader_next(&worker->reader, &lines);) {
        while (lines.size > 0) {
            worker->place++;
            read_line(worker, slice_take_until(&lines, '\n'));
        }
    }
    split_finish_part(&job->split, part, worker->place);
}

/* Adds a worker's results to `sum`, and frees it. */
static void collect(struct worker *sum, struct worker *worker)
{
    profile_merge(&sum->profile, &worker->profile);
    sum->stack_lines += worker->stack_lines;
    sum->two_count_lines += worker->two_count_lines;
    damage_merge(&sum->malformed, &worker->malformed);
    damage_merge(&sum->too_deep, &worker->too_deep);
    reader_free(&worker->reader);
    free(worker->frames.ids);
    free(worker);
}

static void report(struct worker *sum, const struct split *split, enum text_kind kind)
{
    const char *name = split->input->name;
    if (sum->too_deep.count > 0)
        fail("%s: line %" PRIu64 " has more than the limit of 65,536 frames", name,
             split_line_number(split, sum->too_deep.first));
    if (count_is_zero(sum->profile.stacks.total))
        fail("%s has no positive-sample stack: it %s", name,
             sum->stack_lines > 0 ? "holds only counts of 0; check the command that made it"
                                  : sniff_advice(kind == TEXT_FOLDED ? TEXT_OTHER : kind));
    if (sum->malformed.count > 0) {
        struct buffer lines = {0};
        sum->malformed.first = split_line_number(split, sum->malformed.first);
        damage_describe(&sum->malformed, "malformed line", &lines);
        (sum->options->damage_is_error ? complain : warn_user)(
            "%s: left out %s; a stack ends in a blank and a count, so the file may be cut or mixed "
            "with other output",
            name, buffer_string(&lines));
        buffer_free(&lines);
    }
    if (sum->stack_lines > 1 && sum->two_count_lines == sum->stack_lines)
        warn_user(
            "%s: every line ends in two numbers, and the first was taken as part of the name; "
            "for a differential file, use 'stackfold --merge --two-counts before|after'",
            name);
}

void folded_read(struct profile *profile, struct input *input, const struct folded_options *options)
{
    const enum text_kind kind = sniff(input);
    if (kind == TEXT_PERF || kind == TEXT_COUNT_FIRST || kind == TEXT_PERF_REPORT)
        fail("%s %s", input->name, sniff_advice(kind));

    struct job job;
    split_plan(&job.split, input, options->jobs, NULL, NULL);
    job.workers = allocate(job.split.jobs, sizeof(struct worker *));
    struct worker sum = {.options = options, .profile = EMPTY_PROFILE};
    for (size_t i = 0; i < job.split.jobs; i++) {
        job.workers[i] = allocate(1, sizeof sum);
        *job.workers[i] = sum;
    }
    parallel_run(job.split.jobs, job.split.count, read_part, &job);
    for (size_t i = 0; i < job.split.jobs; i++)
        collect(&sum, job.workers[i]);
    report(&sum, &job.split, kind);
    profile_merge(profile, &sum.profile);
    free(job.workers);
    split_free(&job.split);
}

void folded_read_files(struct profile *profile, struct paths paths,
                       const struct folded_options *options)
{
    for (size_t i = 0; i < paths.count; i++) {
        struct input input;
        input_open(&input, paths.items[i]);
        folded_read(profile, &input, options);
        input_close(&input);
    }
}
