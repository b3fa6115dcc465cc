#include "perf/layout.h"

#include "perf/frame_line.h"

/* Side-band records can fill megabytes before the first sample. */
enum { FIRST_LOOK = 128 << 10, LAST_LOOK = 16 << 20, ENOUGH_LINES = 64 };

struct survey {
    struct layout layout;
    struct header candidate; /* the last line that frames could belong to */
    bool has_candidate, candidate_is_first, in_chain, after_blank, after_frame;
    size_t lines, adjacent_lines, sample_lines, certain_headers;
    size_t frames, closed_frames, offset_frames, flat_frames, chain_ends;
    /* Headers with frames, by whether a blank line came between and by their fields. */
    size_t headers[2][FIELD_SETS];
};

static bool has_letter(struct slice text)
{
    for (size_t i = 0; i < text.size; i++)
        if (is_letter(text.data[i]))
            return true;
    return false;
}

static void note_thread(struct survey *survey, const struct header *header, bool is_first_line)
{
    /* The first line may have lost its start, and the end of an id would pass for a name. */
    if (slice_trim(header->comm).size == 0 || (is_first_line && !has_letter(header->comm)))
        return;
    survey->layout.has_comm = true;
    survey->layout.lacks_id[header->fields] |= !(header->fields & FIELD_ID);
}

static void note_frame(struct survey *survey, struct slice text)
{
    const struct perf_frame frame = frame_line_parse(text, false);
    survey->frames++;
    survey->sample_lines++;
    survey->closed_frames += frame.is_closed;
    survey->offset_frames += frame.has_offset;
}

static void note_chain_frame(struct survey *survey, struct slice line, struct frame_line frame)
{
    note_frame(survey, frame.text);
    survey->flat_frames +=
        line.data[0] == ' ' && slice_end(frame.address) - line.data == ADDRESS_WIDTH + 1;
    survey->chain_ends += survey->after_blank && survey->after_frame;
    const struct header *header = &survey->candidate;
    /* A line that has no field at all proves little, next to headers that have. */
    if (survey->has_candidate && (header->fields || survey->certain_headers == 0)) {
        survey->headers[survey->after_blank][header->fields]++;
        if (header->fields || !survey->after_blank)
            note_thread(survey, header, survey->candidate_is_first);
    }
    survey->has_candidate = false;
    survey->in_chain = survey->layout.has_chains = true;
}

/* Returns whether the line is a frame of a call chain. */
static bool note_line(struct survey *survey, struct slice line)
{
    struct frame_line frame;
    const bool is_plain_frame = line.size > FRAME_TEXT_COLUMN && has_address_column(line.data);
    const struct header header = header_parse(is_plain_frame ? EMPTY_SLICE : line);
    if (slice_starts(slice_trim(header.rest), "PERF_RECORD_"))
        return false;
    const bool is_certain = header_is_certain(&header);
    const bool is_padded = header.comm.size == COMM_WIDTH && line.data[0] == ' ';
    const bool is_one_line = (is_padded || header.fields) && frame_line_find(header.rest, &frame);
    if (is_one_line)
        note_frame(survey, frame.text);
    survey->layout.has_one_line_frames |= is_one_line;
    if (is_certain || is_one_line || (is_padded && (header.fields & FIELD_EVENT))) {
        survey->certain_headers += is_certain;
        survey->sample_lines++;
        survey->headers[0][header.fields]++;
        note_thread(survey, &header, survey->lines == 0);
    } else if (frame_line_split(line, &frame)) {
        note_chain_frame(survey, line, frame);
        return true;
    } else if (survey->in_chain && is_blank(line.data[0]) && !(header.fields & FIELD_EVENT)) {
        survey->layout.has_extras = true;
        return false;
    } else if (is_padded && header.fields) {
        survey->headers[0][header.fields]++;
        note_thread(survey, &header, false);
    }
    survey->candidate = header;
    survey->candidate_is_first = survey->lines == 0;
    survey->has_candidate = header.fields || slice_trim(header.comm).size <= LONGEST_COMM;
    survey->in_chain = is_one_line;
    return false;
}

static void survey_lines(struct survey *survey, struct slice text)
{
    while (text.size > 0) {
        const struct slice line = slice_trim_end(without_bom(slice_take_until(&text, '\n')));
        if (line.size == 0) {
            survey->after_blank = true;
            survey->in_chain = false;
            continue;
        }
        survey->adjacent_lines += survey->lines > 0 && !survey->after_blank;
        survey->after_frame = note_line(survey, line);
        survey->after_blank = false;
        survey->lines++;
    }
}

static void conclude(struct survey *survey)
{
    struct layout *layout = &survey->layout;
    size_t *headers = survey->headers[0];
    for (unsigned fields = 1; fields < FIELD_SETS; fields++)
        layout->is_spaced |= survey->adjacent_lines == 0 && survey->headers[1][fields] > 0;
    unsigned commonest = 0;
    for (unsigned fields = 0; fields < FIELD_SETS; fields++) {
        headers[fields] += layout->is_spaced ? survey->headers[1][fields] : 0;
        commonest = headers[fields] >= headers[commonest] ? fields : commonest;
    }
    /* One odd line above frames is a title or a damaged header, not a layout. */
    for (unsigned fields = 0; fields < FIELD_SETS; fields++)
        layout->starts_sample[fields] = headers[fields] > (fields == commonest ? 0 : 1);
    layout->is_flat = commonest == 0 && !layout->has_one_line_frames && survey->chain_ends == 0 &&
                      survey->frames > 0 && survey->flat_frames == survey->frames;
    const bool is_title = commonest == 0 && headers[0] == 1 && survey->chain_ends > 0;
    if (layout->is_flat || is_title)
        layout->starts_sample[0] = layout->has_comm = false;
    layout->has_headers = layout->starts_sample[commonest] || survey->frames == 0;
    layout->has_chains &= !layout->is_flat;
    layout->has_one_line_frames |= layout->is_flat;
    layout->has_dso = survey->closed_frames * 4 > survey->frames;
    layout->has_offsets = survey->offset_frames > 0;
}

struct slice layout_find(struct layout *layout, struct input *input)
{
    for (size_t size = FIRST_LOOK;; size *= 2) {
        const struct slice head = input_peek(input, size);
        struct slice lines = slice_head(head, head.size - slice_after_last(head, '\n').size);
        struct survey survey = {0};
        survey_lines(&survey, lines);
        /* The only frame may be on an unterminated last line. */
        if (survey.frames == 0 && head.size < size &&
            frame_line_parse(slice_from(head, lines.size), false).is_closed)
            survey_lines(&survey, slice_from(head, lines.size));
        if (survey.sample_lines >= ENOUGH_LINES || head.size < size || size >= LAST_LOOK) {
            conclude(&survey);
            *layout = survey.layout;
            return head;
        }
    }
}
