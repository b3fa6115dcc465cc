#include "perf/line.h"

/* An empty name leaves one blank before the id's column of 5 or 7: " 12724  1224.097466: ..." */
static bool has_thread(const struct header *header, const struct layout *layout)
{
    struct slice tid = header->id;
    const size_t pid_size = slice_take_until(&tid, '/').size;
    const size_t width = header->id_width - (header->id.size - pid_size);
    return layout->has_comm || header->comm.size > 0 ||
           ((header->fields & FIELD_ID) && width > pid_size && (width == 6 || width == 8));
}

static enum line_kind kind_of_header(struct line *line, const struct layout *layout)
{
    struct header *header = &line->header;
    const struct slice rest = slice_trim(header->rest);
    /* small 13910 [001]  1284.786847: PERF_RECORD_COMM exec: small:13910/13910 */
    if (slice_starts(rest, "PERF_RECORD_"))
        return LINE_SIDE_BAND;
    if (header_id_is_doubtful(header) && layout->lacks_id[header->fields & ~(unsigned)FIELD_ID])
        header_drop_id(header);
    line->has_thread = has_thread(header, layout);
    /* pwd  2312  121.163447: DEFERRED CALLCHAIN [cookie: b00000006] */
    if (slice_starts(rest, "DEFERRED CALLCHAIN"))
        return LINE_DEFERRED;
    line->has_frame = rest.size > 0 && frame_line_find(header->rest, &line->frame);
    return LINE_HEADER;
}

/* loom  4101 cpu-clock: could be a message, unless this input is known to have such headers. */
static bool is_usual_header(const struct line *line, const struct layout *layout,
                            enum line_context context)
{
    const struct header *header = &line->header;
    if (header->fields != 0 && slice_starts(slice_trim(header->rest), "PERF_RECORD_"))
        return true;
    if (!layout->starts_sample[header->fields])
        return false;
    if (header->fields != 0)
        return !slice_is(line->text, "Warning:");
    /* -F comm,ip,sym: small */
    const bool is_indented_extra =
        is_blank(line->text.data[0]) && context != AFTER_NOTHING && header->rest.size == 0;
    return !is_indented_extra && slice_trim(header->comm).size <= LONGEST_COMM;
}

/* Warning:
 * Processed 1417 events and lost 1 chunks!
 * Check IO/CPU overload! */
static bool is_loss_message(struct slice text)
{
    return slice_contains(text, "Processed ") && slice_contains(text, " and lost ");
}

static bool is_comment(struct slice text)
{
    static const char *const asides[] = {"Warning:", "Check IO/CPU overload!", NULL};
    /* -F +srccode: |31       total += weave(row); */
    return text.data[0] == '#' ||
           (text.size > 1 && text.data[0] == '|' && is_digit(text.data[1])) ||
           slice_is_any(text, asides) || slice_ends(text, "event type. Ignoring.");
}

/* -F +brstackinsn: <TAB>main+12:   <TAB>00000000004011a6<TAB>insn: 55   <TAB>... not reaching */
static bool is_tabbed_trailer(struct slice text)
{
    static const char *const starts[] = {"\t...", "\t\t", "\t IPC:", "\t ilen:", NULL};
    struct slice rest = text;
    return slice_starts_any(text, starts) || slice_ends(text, ":") ||
           (slice_all(slice_take_word(&rest), is_hex) && slice_starts(rest, "\t"));
}

/* What is left of a line that is neither a header nor an expected frame. */
static enum line_kind kind_of_extra(struct slice text, enum line_context context)
{
    if (is_loss_message(text))
        return LINE_LOSS;
    if (is_comment(text))
        return LINE_COMMENT;
    if (slice_starts(text, "PERF_RECORD_"))
        return LINE_SIDE_BAND;
    if (!is_blank(text.data[0]) || context == AFTER_NOTHING)
        return LINE_OTHER;
    if (context == AFTER_RECORD)
        return LINE_TRAILER;
    if (text.data[0] == '\t')
        return is_tabbed_trailer(text) ? LINE_TRAILER : LINE_BROKEN_FRAME;
    /* A source line has two blanks, "  weave.c:31", and registers one: " ABI:2    AX:0x77601" */
    return slice_starts(text, "  ") ? LINE_SOURCE : LINE_TRAILER;
}

static enum line_kind kind_of(struct line *line, const struct layout *layout,
                              enum line_context context, struct header_shapes *shapes)
{
    const struct slice text = line->text;
    if (text.size == 0)
        return LINE_BLANK;
    if (text.size > FRAME_TEXT_COLUMN && has_address_column(text.data) &&
        frame_line_split(text, &line->frame))
        return LINE_FRAME;
    line->header = header_recall(shapes, text);
    if (header_is_certain(&line->header))
        return kind_of_header(line, layout);

    struct frame_line frame;
    const bool is_frame = frame_line_split(text, &frame);
    const bool in_loose_chain = context == AFTER_HEADER || context == AFTER_LOOSE_FRAME;
    const bool is_expected = is_frame && (text.data[0] == '\t' || in_loose_chain);
    if (!is_expected && is_usual_header(line, layout, context))
        return kind_of_header(line, layout);
    /* After tab-led frames, a bare column of hex is a trailer such as phys_addr. */
    if (is_frame && (is_expected || context != AFTER_TAB_FRAME ||
                     frame_line_parse(frame.text, false).is_closed)) {
        line->frame = frame;
        /* -F ip,sym with no call chains:      55f9b79b03a2 leaf */
        line->has_frame = layout->is_flat;
        line->header = header_parse(EMPTY_SLICE);
        return layout->is_flat ? LINE_HEADER : LINE_FRAME;
    }
    return kind_of_extra(text, context);
}

void line_read(struct line *line, struct slice text, const struct layout *layout,
               enum line_context context, struct header_shapes *shapes)
{
    line->text = slice_trim_end(without_bom(text));
    line->has_thread = line->has_frame = false;
    line->kind = kind_of(line, layout, context, shapes);
}

bool line_is_boundary(const void *context, struct slice previous, struct slice line)
{
    const struct layout *layout = context;
    if (slice_trim(previous).size == 0 && !layout->is_spaced)
        return true;
    /* A short line may be the start of a name that holds a newline. */
    if (previous.size < COMM_WIDTH && !layout->is_spaced)
        return false;
    const struct header header = header_parse(slice_trim_end(line));
    return header_is_certain(&header) && line.data[0] != '\t';
}
