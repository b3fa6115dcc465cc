/* The line that starts a sample: "comm pid/tid [cpu] misc tod time: period event: rest", of which
 * any part may be missing. A thread's name can look like any of the fields, so every place where
 * it might end is tried. No state is kept, and the slices point into the line. */
#ifndef PERF_HEADER_H
#define PERF_HEADER_H

#include "base/slice.h"

/* The kernel keeps 15 bytes of a name, and perf pads it to 16 on a one-line sample. */
enum { LONGEST_COMM = 15, COMM_WIDTH = 16 };

enum header_field {
    FIELD_ID = 1 << 0,
    FIELD_CPU = 1 << 1,
    FIELD_MISC = 1 << 2,
    FIELD_DATE = 1 << 3,
    FIELD_TIME = 1 << 4,
    FIELD_PERIOD = 1 << 5,
    FIELD_EVENT = 1 << 6,
    FIELD_SETS = 1 << 7, /* how many combinations there are */
};

struct header {
    unsigned fields;     /* of enum header_field */
    struct slice comm;   /* from the start of the line, untrimmed */
    struct slice id;     /* "4101" or "4100/4101" */
    struct slice time;   /* without its colon */
    struct slice period; /* digits */
    struct slice event;  /* without its last colon */
    struct slice rest;   /* from the blank after the last field */
    size_t id_width;     /* with its padding */
};

/* `line` is trimmed at its end. Every line has some reading, if only as a name with no fields. */
struct header header_parse(struct slice line);
/* Makes the id the end of the thread's name. */
void header_drop_id(struct header *header);
/* False if the header has no time. */
bool header_nanoseconds(const struct header *header, uint64_t *nanoseconds);

/* Whether the line could be nothing but a header, whatever surrounds it. */
bool header_is_certain(const struct header *header);

/* Whether the id is a lone number that could be the end of the name, as in "worker 12345". */
static inline bool header_id_is_doubtful(const struct header *header)
{
    return (header->fields & FIELD_ID) && header->id_width == header->id.size &&
           slice_all(header->id, is_digit) &&
           slice_trim(slice_between(header->comm.data, slice_end(header->id))).size <= LONGEST_COMM;
}

#endif
