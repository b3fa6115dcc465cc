#include "perf/flamegraph.h"

#include "profile/frame.h"

bool flamegraph_needs_context(const struct perf_frame *frame, const struct fold_settings *settings)
{
    return slice_starts(frame->symbol, "(") || slice_contains(frame->symbol, "->") ||
           slice_contains(frame->symbol, "/") || (frame->is_unknown && settings->with_addresses);
}

/* StealTask::do_it(GCTaskManager*, unsigned int), but not Go's net/http.(*Client).Do */
static struct slice without_arguments(struct slice name)
{
    const char *receiver = slice_find(name, ".(");
    if (receiver && slice_contains(slice_between(receiver, slice_end(name)), ")."))
        return name;
    for (size_t i = 0; i < name.size; i++)
        if (name.data[i] == '(' && !slice_starts(slice_from(name, i), "(anonymous namespace)"))
            return slice_head(name, i);
    return name;
}

static void add_tidied(struct slice name, bool is_java, struct buffer *names)
{
    name = without_arguments(name);
    /* Lsun/nio/ch/FileDispatcherImpl;.write0 */
    if (is_java && slice_contains(name, "/"))
        (void)slice_drop_prefix(&name, "L");
    for (size_t start = 0, i = 0; i <= name.size; i++) {
        if (i == name.size || name.data[i] == '"' || name.data[i] == '\'') {
            frame_add_text(slice_between(name.data + start, name.data + i), names);
            start = i + 1;
        }
    }
}

static const char *mark_of(struct slice dso, const struct fold_settings *settings)
{
    struct slice pid;
    const char *map = slice_find(dso, "/tmp/perf-");
    if (settings->mark_kernel && (slice_starts(dso, "[") || slice_ends(dso, "vmlinux")) &&
        !slice_contains(dso, "unknown"))
        return "_[k]";
    if (settings->mark_jit && map && is_perf_map(slice_after_last(dso, '/'), &pid))
        return "_[j]";
    return "";
}

static void add_unknown(const struct perf_frame *frame, struct slice address, struct buffer *names)
{
    struct buffer name = {0};
    const struct slice library = slice_after_last(frame->dso, '/');
    buffer_add_text(&name, "[");
    buffer_add(&name,
               library.size && !slice_is(library, UNKNOWN_FRAME) ? library : slice_of("unknown"));
    if (address.size > 0)
        buffer_format(&name, " <%.*s>", SLICE_ARGS(address));
    buffer_add_text(&name, "]");
    add_tidied(buffer_slice(&name), false, names);
    buffer_free(&name);
}

void flamegraph_spell(const struct perf_frame *frame, struct slice address, struct slice thread,
                      const struct fold_settings *settings, struct buffer *names)
{
    const char *mark = mark_of(frame->dso, settings);
    if (frame->symbol.size == 0) {
        if (frame->is_unknown)
            add_unknown(frame, settings->with_addresses ? address : EMPTY_SLICE, names);
        buffer_format(names, "%s%s;", frame->is_unknown ? "" : " ", mark);
        return;
    }
    /* perf-map-agent joins inlined methods: Ldemo/Yarn;::twist->Ldemo/Yarn;::ply */
    struct slice rest = slice_starts(frame->symbol, "(") ? EMPTY_SLICE : frame->symbol;
    for (; rest.size > 0; mark = "_[i]") {
        const char *arrow = slice_find(rest, "->");
        const struct slice name = arrow ? slice_between(rest.data, arrow) : rest;
        add_tidied(name, slice_starts(thread, "java"), names);
        buffer_format(names, "%s;", slice_ends(name, "_[i]") ? "" : mark);
        rest = slice_from(rest, name.size + 2);
    }
}
