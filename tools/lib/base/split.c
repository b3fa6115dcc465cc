#include "base/split.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <stdlib.h>

enum {
    BYTES_PER_JOB = 4 << 20, /* below this, merging a thread's tables costs what it saved */
    PARTS_PER_JOB = 32,      /* small parts keep every thread busy to the end */
    SMALLEST_PART = 1 << 10,
    FIRST_WINDOW = 4 << 10,
    LAST_WINDOW = 1 << 20,
    LINE_BITS = 48,
};

/* The first boundary in `window`, whose first and last lines may be fragments; else NULL. */
static const char *find_boundary(struct slice window, boundary_test *test, const void *context)
{
    window.size -= slice_after_last(window, '\n').size;
    (void)slice_take_until(&window, '\n');
    struct slice previous = slice_take_until(&window, '\n');
    while (window.size > 0) {
        const struct slice line = slice_take_until(&window, '\n');
        if (!test || test(context, previous, line))
            return line.data;
        previous = line;
    }
    return NULL;
}

static size_t suitable_jobs(uint64_t size)
{
    const size_t cpus = usable_cpus();
    return size / BYTES_PER_JOB < cpus ? (size_t)(size / BYTES_PER_JOB) + 1 : cpus;
}

void split_plan(struct split *split, const struct input *input, size_t jobs, boundary_test *test,
                const void *context)
{
    jobs = jobs ? jobs : suitable_jobs(input->size);
    const size_t most = jobs > 1 ? jobs * PARTS_PER_JOB : 1;
    *split = (struct split){.input = input, .count = 1};
    split->starts = allocate(most + 1, sizeof *split->starts);
    split->ends = allocate(most, sizeof *split->ends);

    const uint64_t step = input->size / most > SMALLEST_PART ? input->size / most : SMALLEST_PART;
    struct buffer window = {0};
    for (uint64_t offset = step; offset < input->size && split->count < most; offset += step) {
        for (size_t size = FIRST_WINDOW; size <= LAST_WINDOW; size *= 4) {
            window.size = 0;
            input_read_at(input, offset, size, &window);
            const char *found = find_boundary(buffer_slice(&window), test, context);
            if (found) {
                offset += (uint64_t)(found - window.data);
                split->starts[split->count++] = offset;
            }
            if (found || size >= step)
                break;
        }
    }
    buffer_free(&window);
    split->starts[split->count] = input->size;
    split->jobs = jobs < split->count ? jobs : split->count;
}

uint64_t split_start_part(const struct split *split, size_t part, struct reader *reader)
{
    reader_start(reader, split->input, split->starts[part], split->starts[part + 1]);
    return (uint64_t)part << LINE_BITS;
}

void split_finish_part(struct split *split, size_t part, uint64_t last_place)
{
    split->ends[part] = last_place;
}

uint64_t split_line_number(const struct split *split, uint64_t place)
{
    const uint64_t mask = ((uint64_t)1 << LINE_BITS) - 1;
    uint64_t number = place & mask;
    for (size_t part = 0; part < place >> LINE_BITS; part++)
        number += split->ends[part] & mask;
    return number;
}

void split_free(struct split *split)
{
    free(split->starts);
    free(split->ends);
}
