#include "perf/header.h"

#include "perf/frame_line.h"

/* perf's printf widths. A number that does not fill its column is probably part of a name. */
enum { ID_WIDTH = 5, BARE_CPU_WIDTH = 3, MISC_WIDTH = 6, SECONDS_WIDTH = 5, PERIOD_WIDTH = 10 };
/* Tools that rewrite perf's text are not held to the kernel's limit on names. */
enum { LONGEST_FOREIGN_COMM = 128 };

/* One way to read a line, taken a word at a time. */
struct reading {
    struct header header;
    struct slice word, after;
    size_t width; /* of the word with its padding, less the blank that separates fields */
    int score;
    bool is_squeezed; /* some column is narrower than perf prints it */
};

static void advance(struct reading *reading)
{
    const char *column = reading->after.data;
    reading->header.rest = reading->after;
    reading->word = slice_take_word(&reading->after);
    reading->width = (size_t)(reading->after.data - column);
    reading->width -= column != reading->header.comm.data && reading->width > 0;
}

static void accept(struct reading *reading, enum header_field field, bool is_well_formed)
{
    reading->header.fields |= field;
    reading->score += is_well_formed ? 3 : 1;
    advance(reading);
}

static bool drop_signed(struct slice *text)
{
    (void)slice_drop_prefix(text, "-");
    const size_t digits = slice_span(*text, is_digit);
    *text = slice_from(*text, digits);
    return digits > 0;
}

/* 4101   4100/4101   -1 */
static bool is_id(struct slice word)
{
    return drop_signed(&word) && (!slice_drop_prefix(&word, "/") || drop_signed(&word)) &&
           word.size == 0;
}

/* [003] */
static bool is_cpu(struct slice word)
{
    return slice_drop_prefix(&word, "[") && drop_signed(&word) && slice_is(word, "]");
}

static bool is_misc_letter(char c)
{
    return c != '\0' && strchr("KUHGgMESp", c) != NULL;
}

/* 2026-01-31 */
static bool is_date(struct slice word)
{
    return word.size == 10 && word.data[4] == '-' && slice_drop_tail(&word, "-", is_digit) &&
           slice_drop_tail(&word, "-", is_digit) && slice_all(word, is_digit);
}

/* 1083.772352: gives 6; what is not a time gives 0. */
static size_t time_decimals(struct slice word)
{
    const size_t seconds = slice_span(word, is_digit);
    word = slice_from(word, seconds);
    const bool is_time = seconds > 0 && slice_drop_prefix(&word, ".") &&
                         slice_drop_suffix(&word, ":") && slice_all(word, is_digit);
    return is_time ? word.size : 0;
}

/* cpu-clock:ppp:   sched:sched_switch:   cpu_core/cycles/P: */
static bool is_event(struct slice word)
{
    return word.size > 1 && slice_ends(word, ":") && time_decimals(word) == 0 &&
           !slice_starts(word, "PERF_RECORD_");
}

/* The column that holds an ip or a data address is wider than any field before it. */
static bool is_address_column(const struct reading *reading)
{
    const size_t misc_padding = reading->header.fields & FIELD_MISC ? MISC_WIDTH : 0;
    struct slice after = reading->after;
    return reading->width >= ADDRESS_WIDTH + misc_padding && !is_event(slice_take_word(&after));
}

static void read_thread_fields(struct reading *reading)
{
    struct header *header = &reading->header;
    const bool is_lone = slice_all(reading->word, is_digit);
    if ((is_lone && reading->width < PERIOD_WIDTH) || (!is_lone && is_id(reading->word))) {
        struct slice id = reading->word;
        header->id = id;
        header->id_width = reading->width;
        (void)slice_take_until(&id, '/');
        const size_t pid_width = reading->width - (id.size ? id.size + 1 : 0);
        accept(reading, FIELD_ID, pid_width >= ID_WIDTH);
        /* perf script -L:    small 13910   1  1284.787840: */
        if (pid_width >= ID_WIDTH && reading->width >= BARE_CPU_WIDTH &&
            reading->width < PERIOD_WIDTH && reading->word.size <= BARE_CPU_WIDTH &&
            slice_all(reading->word, is_digit))
            accept(reading, FIELD_CPU, false);
    }
    if (is_cpu(reading->word))
        accept(reading, FIELD_CPU, reading->word.size >= strlen("[000]"));
    if (slice_all(reading->word, is_misc_letter) &&
        (reading->after.size == 0
             ? header->fields != 0
             : reading->word.size + slice_span(reading->after, is_blank) >= MISC_WIDTH))
        accept(reading, FIELD_MISC, header->fields != 0);
}

static void read_sample_fields(struct reading *reading)
{
    struct header *header = &reading->header;
    /* 2026-01-31 04:11:57.184788825 */
    if (is_date(reading->word)) {
        advance(reading);
        accept(reading, FIELD_DATE, true);
    }
    const size_t decimals = time_decimals(reading->word);
    if (decimals > 0) {
        header->time = slice_head(reading->word, reading->word.size - 1);
        const bool is_padded = reading->width >= SECONDS_WIDTH + decimals + 2;
        reading->is_squeezed |= !is_padded;
        accept(reading, FIELD_TIME, is_padded && decimals >= 6);
    }
    if (slice_all(reading->word, is_digit) && !is_address_column(reading)) {
        header->period = reading->word;
        reading->is_squeezed |= reading->width < PERIOD_WIDTH;
        accept(reading, FIELD_PERIOD, reading->width >= PERIOD_WIDTH);
    }
    if (is_event(reading->word)) {
        header->event = slice_head(reading->word, reading->word.size - 1);
        accept(reading, FIELD_EVENT, header->fields != 0);
    }
}

/* Reads the line as if the thread's name were its first `comm_size` bytes. */
static struct reading read_after(struct slice line, size_t comm_size)
{
    const struct slice none = slice_head(line, 0);
    struct reading reading = {.after = slice_from(line, comm_size)};
    reading.header =
        (struct header){0, slice_head(line, comm_size), none, none, none, none, none, 0};
    advance(&reading);
    read_thread_fields(&reading);
    read_sample_fields(&reading);
    /* a 12 3.4: 12722  1224.052871: has its real time still to come. */
    if (!(reading.header.fields & FIELD_EVENT) && time_decimals(reading.word) >= 6)
        reading.score = 0;
    return reading;
}

/* Past the comm column, a time cannot be part of a name. */
static bool is_settled(const struct reading *reading)
{
    const struct header *header = &reading->header;
    return reading->score > 0 && (header->fields & FIELD_TIME) &&
           slice_end(header->time) - header->comm.data >= COMM_WIDTH;
}

/* With no field, the name runs to an address column or to the end of the line. */
static struct header without_fields(struct slice line)
{
    struct slice rest = line;
    for (struct slice after = rest, word; (word = slice_take_word(&after)).size > 0; rest = after)
        if (after.data - rest.data > ADDRESS_WIDTH && slice_all(word, is_hex))
            break;
    struct header header = read_after(line, line.size).header;
    header.comm = slice_between(line.data, rest.data);
    header.rest = rest;
    return header;
}

struct header header_parse(struct slice line)
{
    /* VM: 1234 VCPU:001 qemu  4101 ... */
    const char *vcpu =
        slice_starts(line, "VM:") ? slice_find(slice_head(line, 24), " VCPU:") : NULL;
    if (vcpu) {
        line = slice_between(vcpu + 1, slice_end(line));
        (void)slice_take_until(&line, ' ');
    }
    const size_t indent = slice_span(line, is_blank);
    struct reading best = {.score = 0};
    /* An empty name is padded like any other. */
    struct slice rest = slice_from(line, indent > COMM_WIDTH ? COMM_WIDTH : 0);
    for (; rest.size > 0; (void)slice_take_word(&rest)) {
        const size_t comm_size = line.size - rest.size;
        const bool is_foreign = comm_size > indent + LONGEST_COMM;
        if (comm_size > LONGEST_FOREIGN_COMM || (is_foreign && (best.header.fields & FIELD_EVENT)))
            break;
        const struct reading reading = read_after(line, comm_size);
        if (reading.score > best.score &&
            (!is_foreign || (reading.header.fields & FIELD_TIME) || reading.score >= 6))
            best = reading;
        if (is_settled(&best))
            break;
    }
    if (best.score == 0)
        return without_fields(line);
    /* worker 1  1083.772352: has no id, as perf would have printed "worker     1". */
    if (best.header.id_width < ID_WIDTH && !best.is_squeezed && (best.header.fields & FIELD_ID) &&
        slice_trim(slice_between(line.data, slice_end(best.header.id))).size <= LONGEST_COMM)
        header_drop_id(&best.header);
    return best.header;
}

bool header_is_certain(const struct header *header)
{
    /* # cmdline : /usr/bin/perf record ./loom --until 1.500000: */
    if (!(header->fields & FIELD_TIME) ||
        (header->comm.size > COMM_WIDTH && header->comm.data[0] == '#'))
        return false;
    return (header->fields & (FIELD_ID | FIELD_EVENT)) ||
           slice_after_last(header->time, '.').size >= 6;
}

void header_drop_id(struct header *header)
{
    header->comm = slice_between(header->comm.data, slice_end(header->id));
    header->id = slice_head(header->id, 0);
    header->fields &= ~(unsigned)FIELD_ID;
}

bool header_nanoseconds(const struct header *header, uint64_t *nanoseconds)
{
    struct slice fraction = header->time;
    uint64_t sum = 0;
    if (!slice_to_decimal(slice_take_until(&fraction, '.'), &sum))
        return false;
    for (size_t i = 0; i < 9; i++)
        sum = sum * 10 + (i < fraction.size ? (uint64_t)(fraction.data[i] - '0') : 0);
    *nanoseconds = sum;
    return true;
}
