#include "perf/parser.h"

#include "perf/ending.h"

void parser_start(struct parser *parser, const struct fold_settings *settings,
                  const struct layout *layout, uint64_t input, struct late_names *late)
{
    *parser =
        (struct parser){.layout = layout, .tally = EMPTY_TALLY, .shapes = EMPTY_HEADER_SHAPES};
    struct namer namer;
    namer_start(&namer, settings, layout->has_dso, &parser->tally.names, late);
    builder_start(&parser->builder, settings, &parser->tally, input, namer);
}

static void note(struct parser *parser, enum perf_damage kind, struct slice text)
{
    damage_note(&parser->tally.damage[kind], parser->place, text);
}

static void leave_out(struct parser *parser, enum perf_damage kind, struct slice text)
{
    if (parser->state != SAMPLE_LEFT_OUT)
        note(parser, kind, text);
    parser->state = SAMPLE_LEFT_OUT;
}

/* A header that should have had a call chain under it. */
static bool awaits_chain(const struct parser *parser)
{
    return parser->state == SAMPLE_OPEN && parser->layout->has_chains && !parser->is_indented &&
           (parser->context == AFTER_HEADER || parser->context == AFTER_ONE_LINE_SAMPLE);
}

static void end_sample(struct parser *parser, bool at_blank_line)
{
    struct builder *builder = &parser->builder;
    struct damage *damage = parser->tally.damage;
    const bool is_frameless = parser->context == AFTER_HEADER;
    if (parser->state == SAMPLE_OPEN && !(is_frameless && parser->may_be_comment)) {
        /* The chain is empty, so the symbol on the header is that of a data address. */
        if (at_blank_line && awaits_chain(parser) && !parser->layout->is_spaced)
            builder_drop_frames(builder);
        if (is_frameless && parser->has_no_fields && !at_blank_line)
            damage_note(&damage[DAMAGE_UNRECOGNISED], builder->sample.place, EMPTY_SLICE);
        else if (!builder_is_whole(builder))
            damage_note(&damage[DAMAGE_BROKEN], builder->sample.place, EMPTY_SLICE);
        else
            builder_commit(builder);
    }
    parser->state = SAMPLE_NONE;
    parser->context = AFTER_NOTHING;
}

static void drop_name_start(struct parser *parser)
{
    if (parser->name_start.size == 0)
        return;
    damage_merge(&parser->tally.damage[DAMAGE_UNRECOGNISED], &parser->name_start_damage);
    parser->name_start_damage.count = parser->name_start.size = 0;
}

/* perf prints a newline in a thread's name as it is, which cuts the header in two. */
static void keep_name_start(struct parser *parser, const struct line *line, bool is_damage)
{
    const bool is_short = line->text.size < COMM_WIDTH && !parser->layout->is_spaced;
    if (!is_short || parser->name_start.size + line->text.size >= COMM_WIDTH)
        drop_name_start(parser);
    if (is_short) {
        buffer_add(&parser->name_start, line->text);
        buffer_add_text(&parser->name_start, "\n");
    }
    if (is_damage)
        damage_note(is_short ? &parser->name_start_damage
                             : &parser->tally.damage[DAMAGE_UNRECOGNISED],
                    parser->place, line->text);
}

/* Returns false if the lines above cannot be part of this header's name. */
static bool begin_with_split_name(struct parser *parser, const struct line *line)
{
    struct buffer *name = &parser->name_start;
    struct builder *builder = &parser->builder;
    const struct slice end = line->header.comm;
    const size_t size = name->size + end.size;
    if (name->size == 0 || !line->has_thread || builder->settings->root == ROOT_NONE ||
        (name->data[0] == ' ' ? size != COMM_WIDTH : size > LONGEST_COMM))
        return false;
    buffer_add(name, end);
    builder_begin(builder, line, buffer_slice(name), parser->place);
    if (slice_trim(end).size > 0)
        tally_note_split_name(&parser->tally, dict_key(&parser->tally.names, builder->sample.root),
                              namer_spell_root(&builder->namer, end, line->header.id),
                              &parser->name_start_damage);
    parser->name_start_damage.count = name->size = 0;
    return true;
}

static void begin_sample(struct parser *parser, const struct line *line)
{
    const struct header *header = &line->header;
    end_sample(parser, false);
    if (!begin_with_split_name(parser, line))
        builder_begin(&parser->builder, line, header->comm, parser->place);
    parser->state = SAMPLE_OPEN;
    parser->context = line->has_frame ? AFTER_ONE_LINE_SAMPLE : AFTER_HEADER;
    parser->is_indented = slice_starts(line->text, " ");
    parser->has_payload = header->rest.size > 0 && !line->has_frame;
    parser->has_no_fields = header->fields == 0;
    parser->may_be_comment =
        slice_starts(line->text, "#") && !(header->fields & (FIELD_TIME | FIELD_EVENT));
    if (line->has_frame)
        builder_add_frame(&parser->builder, line->frame);
}

static void read_frame(struct parser *parser, const struct line *line)
{
    if (parser->state == SAMPLE_NONE && parser->layout->has_headers) {
        leave_out(parser, DAMAGE_HEADLESS, EMPTY_SLICE);
    } else if (parser->state == SAMPLE_NONE) {
        /* With -F ip,sym the header is an empty line. */
        begin_sample(parser,
                     &(struct line){.text = EMPTY_SLICE, .header = header_parse(EMPTY_SLICE)});
    } else if (parser->context == AFTER_ONE_LINE_SAMPLE) {
        builder_drop_frames(&parser->builder);
    }
    parser->context = line->text.data[0] == '\t' ? AFTER_TAB_FRAME : AFTER_LOOSE_FRAME;
    if (parser->state == SAMPLE_OPEN)
        builder_add_frame(&parser->builder, line->frame);
}

static void read_side_band(struct parser *parser, const struct line *line)
{
    struct slice record = slice_trim(line->header.fields ? line->header.rest : line->text);
    end_sample(parser, false);
    parser->context = AFTER_RECORD;
    parser->tally.side_band_records++;
    parser->name_start_damage.count = 0;
    if (parser->builder.namer.late)
        late_names_note_record(parser->builder.namer.late, record);
    /* PERF_RECORD_LOST lost 262 */
    uint64_t lost = 0;
    if (slice_drop_prefix(&record, "PERF_RECORD_LOST lost ") && slice_to_decimal(record, &lost)) {
        note(parser, DAMAGE_LOST_RECORD, EMPTY_SLICE);
        parser->tally.lost_samples += lost;
    }
}

static void read_line(struct parser *parser, const struct line *line)
{
    /* A tracepoint's payload can hold anything, newlines included. */
    const bool in_payload = parser->context == AFTER_HEADER && parser->has_payload;
    switch (line->kind) {
    case LINE_BLANK:
        if (!parser->layout->is_spaced)
            end_sample(parser, true);
        break;
    case LINE_HEADER:
    case LINE_DEFERRED:
        begin_sample(parser, line);
        break;
    case LINE_FRAME:
        read_frame(parser, line);
        break;
    case LINE_BROKEN_FRAME:
        if (!in_payload)
            leave_out(parser, DAMAGE_BROKEN, line->text);
        break;
    case LINE_SIDE_BAND:
        read_side_band(parser, line);
        break;
    case LINE_SOURCE:
        /* With source lines, the mark moves here from the frame:   knot.h:7 (inlined) */
        if (slice_ends(line->text, " (inlined)") && parser->builder.without_dso > 0)
            parser->builder.without_dso--;
        keep_name_start(parser, line, false);
        return;
    case LINE_TRAILER:
        if (!in_payload) {
            end_sample(parser, true);
            parser->context = AFTER_RECORD;
        }
        break;
    case LINE_LOSS:
        note(parser, DAMAGE_LOSS_MESSAGE, line->text);
        break;
    case LINE_COMMENT:
        break;
    case LINE_OTHER:
        keep_name_start(parser, line, !in_payload);
        return;
    }
    drop_name_start(parser);
}

/* Nearly every line of an input goes through here and nowhere else: frames as perf prints them,
 * whose text has been seen before. Returns the
 * lines that are left. */
static struct slice read_known_frames(struct parser *parser, struct slice lines)
{
    struct id_list *frames = &parser->builder.sample.frames;
    const size_t before = frames->count;
    struct known_line *callee = NULL;
    while (lines.size > FRAME_TEXT_COLUMN && has_address_column(lines.data)) {
        size_t size = 0;
        struct known_line *known = namer_recall_next(&parser->builder.namer, callee, lines, &size);
        if (known->name == NO_ID)
            break;
        id_list_add(frames, known->name);
        lines = slice_from(lines, FRAME_TEXT_COLUMN + size);
        callee = known;
    }
    parser->place += frames->count - before;
    if (frames->count > before)
        parser->context = AFTER_TAB_FRAME;
    return lines;
}

void parser_read(struct parser *parser, struct slice lines)
{
    struct builder *builder = &parser->builder;
    while (lines.size > 0) {
        struct line line;
        parser->place++;
        line_read(&line, slice_take_until(&lines, '\n'), parser->layout, parser->context,
                  &parser->shapes);
        read_line(parser, &line);
        if (parser->state != SAMPLE_OPEN)
            continue;
        if (parser->context != AFTER_ONE_LINE_SAMPLE && !builder->inlined &&
            parser->name_start.size == 0)
            lines = read_known_frames(parser, lines);
        if (builder->sample.frames.count > DEPTH_LIMIT) {
            damage_note(&parser->tally.damage[DAMAGE_TOO_DEEP], builder->sample.place, EMPTY_SLICE);
            parser->state = SAMPLE_LEFT_OUT;
        }
    }
}

void parser_end_part(struct parser *parser)
{
    end_sample(parser, false);
    drop_name_start(parser);
}

void parser_end_input(struct parser *parser, struct slice tail)
{
    struct line line;
    line_read(&line, tail, parser->layout, parser->context, &parser->shapes);
    parser->place += tail.size > 0;
    switch (ending_of(&line, tail, parser->layout, parser->context, &parser->builder.namer)) {
    case ENDING_WHOLE:
        if (line.kind != LINE_BLANK)
            read_line(parser, &line);
        if (awaits_chain(parser) && parser->context == AFTER_HEADER && !parser->may_be_comment &&
            !parser->layout->is_spaced)
            leave_out(parser, DAMAGE_CUT, EMPTY_SLICE);
        break;
    case ENDING_CUTS_SAMPLE:
        leave_out(parser, DAMAGE_CUT, tail);
        break;
    case ENDING_CUTS_NEXT:
        note(parser, DAMAGE_CUT, tail);
        break;
    }
    parser_end_part(parser);
    builder_finish(&parser->builder);
}

void parser_free(struct parser *parser)
{
    builder_free(&parser->builder);
    buffer_free(&parser->name_start);
    header_shapes_free(&parser->shapes);
    tally_free(&parser->tally);
}
