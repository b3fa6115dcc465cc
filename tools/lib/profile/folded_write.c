#include "profile/folded_write.h"

#include "base/memory.h"
#include "base/output.h"
#include "profile/frame.h"
#include "profile/order.h"

#include <stdlib.h>

static bool runner_is_reading;

/* A runner obeys "##[name]" anywhere in a line, and "::name::" at its start. */
static void add_frame(struct slice name, struct buffer *safe)
{
    frame_add_text(name, safe);
    if (!runner_is_reading)
        return;
    for (const char *found; (found = slice_find(buffer_slice(safe), "##["));)
        (void)buffer_replace(safe, (struct slice){found, 3}, "## [");
    const struct slice text = slice_trim(buffer_slice(safe));
    if (slice_starts(text, "::"))
        (void)buffer_replace(safe, slice_head(text, 2), ": :");
}

/* A stack of nothing but blanks would not be read back. */
static void add_root(struct slice name, struct buffer *safe)
{
    add_frame(name, safe);
    if (slice_trim(buffer_slice(safe)).size == 0)
        (void)buffer_replace(safe, buffer_slice(safe), UNKNOWN_FRAME);
}

static void respell(struct profile *profile)
{
    runner_is_reading = under_github_actions() && !output_is_file();
    profile_rename(profile, add_root, add_frame);
}

/* With `earlier`, whose ids are those of `profile`, its count for each stack comes first. */
static void write_lines(const struct profile *profile, const struct stacks *earlier, double scale)
{
    uint32_t *order = order_as_text(profile);
    struct buffer line = {0};
    for (uint32_t i = 0; i < stacks_count(&profile->stacks); i++) {
        struct stack stack = stacks_get(&profile->stacks, order[i]);
        line.size = 0;
        stack_add_text(profile, stack, &line);
        if (earlier) {
            const uint32_t found = dict_find(&earlier->dict, stack_key(stack));
            const struct count before =
                found == NO_ID ? count_of(0) : stacks_get(earlier, found).count;
            buffer_format(&line, "%s ", count_text(count_scaled(before, scale)).text);
        }
        buffer_add_text(&line, count_text(stack.count).text);
        buffer_add_text(&line, "\n");
        output(buffer_slice(&line));
    }
    buffer_free(&line);
    free(order);
}

void folded_write(struct profile *profile)
{
    respell(profile);
    write_lines(profile, NULL, 1);
}

void folded_write_pair(struct profile *before, struct profile *after, double scale)
{
    respell(before);
    respell(after);
    struct stacks earlier = EMPTY_STACKS;
    uint32_t *ids = names_absorb(&after->names, &before->names, NULL);
    stacks_absorb(&earlier, &before->stacks, ids, ids);
    free(ids);
    for (uint32_t i = 0; i < stacks_count(&earlier); i++) {
        const struct stack stack = stacks_get(&earlier, i);
        stacks_add(&after->stacks, (struct stack){stack.frames, stack.depth, count_of(0)});
    }
    write_lines(after, &earlier, scale);
    stacks_free(&earlier);
    profile_free(before);
    profile_free(after);
}
