#include "perf/ending.h"

static bool is_whole_frame(struct slice text, const struct layout *layout, struct namer *namer)
{
    const struct perf_frame frame = frame_line_parse(text, false);
    const bool has_whole_symbol = frame.has_offset || frame.is_unknown;
    if (layout->has_dso)
        return frame.is_closed && (has_whole_symbol || !layout->has_offsets);
    if (has_whole_symbol || layout->has_offsets || text.size == 0)
        return has_whole_symbol;
    /* With -F ip,sym nothing marks a symbol's end, so trust only one that was seen before. */
    const uint32_t known = namer->names->count;
    return namer_recall(namer, text)->name < known;
}

static bool is_whole_header(const struct line *line, const struct layout *layout,
                            struct namer *namer)
{
    if (!layout->starts_sample[line->header.fields] && !layout->is_flat)
        return false;
    if (line->has_frame)
        return is_whole_frame(line->frame.text, layout, namer);
    return !layout->has_chains && !layout->has_one_line_frames;
}

enum ending ending_of(const struct line *line, struct slice tail, const struct layout *layout,
                      enum line_context context, struct namer *namer)
{
    const bool in_chain =
        context == AFTER_HEADER || context == AFTER_TAB_FRAME || context == AFTER_LOOSE_FRAME;
    const bool continues = in_chain && layout->has_chains && tail.size > 0 &&
                           (is_blank(tail.data[0]) || context == AFTER_LOOSE_FRAME);
    const enum ending cut = continues ? ENDING_CUTS_SAMPLE : ENDING_CUTS_NEXT;
    switch (line->kind) {
    case LINE_BLANK:
        return continues && tail.data[0] == '\t' ? cut : ENDING_WHOLE;
    case LINE_HEADER:
    case LINE_DEFERRED:
        return is_whole_header(line, layout, namer) ? ENDING_WHOLE : ENDING_CUTS_NEXT;
    case LINE_FRAME:
        return is_whole_frame(line->frame.text, layout, namer) ? ENDING_WHOLE : ENDING_CUTS_SAMPLE;
    case LINE_SOURCE:
    case LINE_TRAILER:
        return layout->has_extras && !slice_starts(tail, "   ") ? ENDING_WHOLE : cut;
    case LINE_BROKEN_FRAME:
    case LINE_OTHER:
        return cut;
    case LINE_SIDE_BAND:
    case LINE_COMMENT:
    case LINE_LOSS:
        break;
    }
    return ENDING_WHOLE;
}
