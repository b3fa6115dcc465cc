#include "perf/header_shapes.h"

enum { LONGEST_SHAPE = 128, MOST_SHAPES = 4096, LANES = 16 };

/* A loop of fixed length, which compilers make a few vector instructions. */
static void zero_digits(char *bytes)
{
    for (size_t i = 0; i < LANES; i++)
        bytes[i] = (char)(is_digit(bytes[i]) ? '0' : bytes[i]);
}

static struct slice moved(struct slice field, struct slice from, struct slice to)
{
    return (struct slice){to.data + (field.data - from.data), field.size};
}

struct header header_recall(struct header_shapes *shapes, struct slice line)
{
    /* What follows the event, a frame or a payload, seldom repeats. */
    if (line.size > LONGEST_SHAPE || !slice_ends(line, ":"))
        return header_parse(line);
    if (shapes->known.count == MOST_SHAPES)
        dict_free(&shapes->known);
    char bytes[LONGEST_SHAPE] = {0};
    memcpy(bytes, line.data, line.size);
    for (size_t i = 0; i < line.size; i += LANES)
        zero_digits(bytes + i);

    const uint32_t count = shapes->known.count;
    const uint32_t id = dict_add(&shapes->known, (struct slice){bytes, line.size});
    const struct slice shape = dict_key(&shapes->known, id);
    struct header *known = dict_value(&shapes->known, id);
    if (id == count)
        *known = header_parse(shape);
    return (struct header){known->fields,
                           moved(known->comm, shape, line),
                           moved(known->id, shape, line),
                           moved(known->time, shape, line),
                           moved(known->period, shape, line),
                           moved(known->event, shape, line),
                           moved(known->rest, shape, line),
                           known->id_width};
}

void header_shapes_free(struct header_shapes *shapes)
{
    dict_free(&shapes->known);
}
