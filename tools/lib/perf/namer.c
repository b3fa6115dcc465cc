#include "perf/namer.h"

#include "base/memory.h"
#include "perf/flamegraph.h"
#include "profile/frame.h"
#include "profile/library.h"

#include <stdlib.h>

enum { CACHE_BYTES = 12 << 20 };
static const size_t guesses_size = sizeof(struct known_line *) << GUESS_BITS;

void namer_start(struct namer *namer, const struct fold_settings *settings, bool expect_dso,
                 struct dict *names, struct late_names *late)
{
    *namer = (struct namer){settings,
                            expect_dso,
                            names,
                            late,
                            DICT_OF(struct known_line),
                            allocate_block(guesses_size),
                            DICT_OF(uint32_t),
                            {0}};
    memset(namer->guesses, 0, guesses_size);
}

static uint32_t add_spelled(struct namer *namer, struct slice symbol, struct slice library,
                            struct slice address)
{
    const struct fold_settings *settings = namer->settings;
    struct frame frame = {symbol, library, EMPTY_SLICE, EMPTY_SLICE};
    if (settings->mark_kernel && library_kind(library) == LIBRARY_KERNEL)
        frame.mark = slice_of("_[k]");
    else if (settings->mark_jit && library_is_generated(library_kind(library)))
        frame.mark = slice_of("_[j]");
    if (symbol.size > 0 && !settings->with_dso)
        frame.library = EMPTY_SLICE;
    if (symbol.size == 0 && settings->with_addresses)
        frame.address = address;
    namer->name.size = 0;
    frame_spell(&frame, &namer->name);
    return dict_add(namer->names, buffer_slice(&namer->name));
}

/* `frames` may be NULL for a frame that is known to have one name. Returns the last id. */
static uint32_t add_flamegraph_names(struct namer *namer, const struct perf_frame *frame,
                                     struct frame_context context, struct id_list *frames)
{
    uint32_t id = NO_ID;
    namer->name.size = 0;
    flamegraph_spell(frame, context.address, context.thread, namer->settings, &namer->name);
    for (struct slice rest = buffer_slice(&namer->name); slice_drop_suffix(&rest, ";");) {
        const struct slice name = slice_after_last(rest, ';');
        id = dict_add(namer->names, name);
        if (frames)
            id_list_add(frames, id);
        rest.size -= name.size;
    }
    return id;
}

static bool keeps_libraries(const struct fold_settings *settings)
{
    return !settings->flamegraph &&
           (settings->with_dso || settings->mark_kernel || settings->mark_jit);
}

static bool needs_context(const struct namer *namer, const struct perf_frame *frame)
{
    const struct fold_settings *settings = namer->settings;
    if (is_cookie(frame) || (namer->late && late_names_may_name(frame)))
        return true;
    /* An inlined frame gets its dso from a later line; any other without one may be damaged. */
    if (frame->dso.size == 0 && (frame->is_inlined ? keeps_libraries(settings) : namer->expect_dso))
        return true;
    return settings->flamegraph ? flamegraph_needs_context(frame, settings)
                                : frame->symbol.size == 0 && settings->with_addresses;
}

static bool holds(struct slice text, const char *byte)
{
    return text.size > 0 && text.data <= byte && byte < slice_end(text);
}

/* weave+0x38 (/opt/loom) is kept as weave+0x0 (/opt/loom), which has the same name. */
struct known_line *namer_recall(struct namer *namer, struct slice text)
{
    const char *plus = slice_find_last(text, "+0x");
    const size_t head_size = plus ? (size_t)(plus - text.data) + strlen("+0x") : text.size;
    const size_t digits = slice_span(slice_from(text, head_size), is_hex);
    if (digits > 0) {
        namer->name.size = 0;
        buffer_add(&namer->name, slice_head(text, head_size + 1));
        buffer_add(&namer->name, slice_from(text, head_size + digits));
        namer->name.data[head_size] = '0';
        text = buffer_slice(&namer->name);
    }
    const uint32_t known = namer->lines.count, id = dict_add(&namer->lines, text);
    struct known_line *line = dict_value(&namer->lines, id);
    if (id < known)
        return line;
    text = dict_key(&namer->lines, id);
    line->head = digits > 0 ? slice_head(text, head_size) : text;
    line->tail = slice_from(text, line->head.size + 1);
    const struct perf_frame frame = frame_line_parse(text, namer->expect_dso);
    const struct frame_context none = {EMPTY_SLICE, EMPTY_SLICE, EMPTY_SLICE};
    /* In "f (/opt/a+0x1.so)" those digits were no offset. */
    const char *zero = slice_end(line->head);
    if (needs_context(namer, &frame) || holds(frame.symbol, zero) || holds(frame.dso, zero))
        line->name = NO_ID;
    else if (namer->settings->flamegraph)
        line->name = add_flamegraph_names(namer, &frame, none, NULL);
    else
        line->name = add_spelled(namer, frame.symbol, library_of_path(frame.dso), EMPTY_SLICE);
    return line;
}

void namer_forget_if_full(struct namer *namer)
{
    if (namer->lines.arena.used > CACHE_BYTES) {
        dict_free(&namer->lines);
        memset(namer->guesses, 0, guesses_size);
    }
}

void namer_add_frame(struct namer *namer, struct perf_frame frame, struct frame_context context,
                     struct id_list *frames)
{
    if (namer->late && late_names_may_name(&frame)) {
        frame.symbol = late_names_find(namer->late, &frame, context.address, context.id);
        /* From here on it is as if perf had read the map; the pid shows in no name. */
        if (frame.symbol.size > 0)
            frame.dso = slice_of("/tmp/perf-0.map");
    }
    if (namer->settings->flamegraph)
        (void)add_flamegraph_names(namer, &frame, context, frames);
    else
        id_list_add(frames,
                    add_spelled(namer, frame.symbol, library_of_path(frame.dso), context.address));
}

uint32_t namer_place_inlined(struct namer *namer, uint32_t name, struct slice dso)
{
    const struct slice symbol = frame_parse(dict_key(namer->names, name)).symbol;
    if (!keeps_libraries(namer->settings) || symbol.size == 0)
        return name;
    return add_spelled(namer, symbol, library_of_path(dso), EMPTY_SLICE);
}

struct slice namer_spell_root(struct namer *namer, struct slice comm, struct slice id)
{
    const struct fold_settings *settings = namer->settings;
    struct buffer *root = &namer->name;
    root->size = 0;
    frame_add_text(slice_trim(comm), root);
    if (slice_trim(buffer_slice(root)).size == 0)
        (void)buffer_replace(root, buffer_slice(root), "[unnamed]");
    for (size_t i = 0; settings->flamegraph && i < root->size; i++)
        root->data[i] = (char)(root->data[i] == ' ' ? '_' : root->data[i]);
    if (settings->root == ROOT_NAME)
        return slice_trim(buffer_slice(root));

    /* A lone id is the tid. */
    struct slice tid = slice_after_last(id, '/');
    struct slice pid = slice_head(id, tid.size < id.size ? id.size - tid.size - 1 : 0);
    if (settings->flamegraph && pid.size > 0 && slice_is(tid, "0")) {
        tid = pid;
        pid = EMPTY_SLICE;
    }
    buffer_add_text(root, "-");
    buffer_add(root, pid.size > 0 ? pid : slice_of("?"));
    if (settings->root == ROOT_TID) {
        buffer_add_text(root, "/");
        buffer_add(root, tid.size > 0 ? tid : slice_of("?"));
    }
    return slice_trim(buffer_slice(root));
}

uint32_t namer_root(struct namer *namer, struct slice comm, struct slice id)
{
    if (namer->settings->root != ROOT_NAME)
        return dict_add(namer->names, namer_spell_root(namer, comm, id));
    const uint32_t known = namer->threads.count;
    uint32_t *root = dict_at(&namer->threads, comm);
    if (namer->threads.count > known)
        *root = dict_add(namer->names, namer_spell_root(namer, comm, id));
    return *root;
}

void namer_free(struct namer *namer)
{
    dict_free(&namer->lines);
    dict_free(&namer->threads);
    free(namer->guesses);
    buffer_free(&namer->name);
}
