#include "perf/perf_map.h"

#include "base/damage.h"
#include "base/memory.h"
#include "base/sniff.h"

#include <stdlib.h>

struct entry {
    uint64_t start, end, line;
    struct slice name;
};

struct loader {
    struct perf_map *map;
    struct entry *entries;
    size_t count, capacity;
    struct damage malformed;
};

/* 0x7f5d22c30000 110 void [Shop] Shop.Cart::Add(int32)[QuickJitted] */
static void read_line(void *context, struct slice line, uint64_t number)
{
    struct loader *loader = context;
    struct slice rest = line;
    uint64_t start = 0, size = 0;
    if (line.size == 0)
        return;
    if (!slice_to_hex(slice_take_word(&rest), &start) ||
        !slice_to_hex(slice_take_word(&rest), &size) || size > UINT64_MAX - start) {
        damage_note(&loader->malformed, number, line);
        return;
    }
    if (rest.size == 0)
        return;
    loader->entries =
        reserve(loader->entries, &loader->capacity, loader->count + 1, sizeof *loader->entries);
    loader->entries[loader->count++] = (struct entry){
        start, start + size, number, arena_copy(&loader->map->text, slice_trim(rest))};
}

static int compare_addresses(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static int compare_claims(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    const uint64_t a_size = a->end - a->start, b_size = b->end - b->start;
    return a_size != b_size ? compare_addresses(&a_size, &b_size)
                            : compare_addresses(&b->line, &a->line);
}

/* How many bounds are at or below `address`. */
static size_t bounds_up_to(const struct perf_map *map, uint64_t address)
{
    size_t low = 0, high = map->bound_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (map->bounds[middle] <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The first unclaimed piece from `piece` on. Shortening the links keeps the whole job near linear
 * however much the entries overlap. */
static size_t unclaimed(size_t *next, size_t piece)
{
    while (next[piece] != piece)
        piece = next[piece] = next[next[piece]];
    return piece;
}

/* Cuts the address space at every start and end, and lets the best entries claim pieces first. */
static void flatten(struct perf_map *map, struct entry *entries, size_t count)
{
    map->bound_count = 2 * count;
    map->bounds = allocate(map->bound_count, sizeof *map->bounds);
    map->names = allocate(map->bound_count, sizeof *map->names);
    size_t *next = allocate(map->bound_count, sizeof *next);
    for (size_t i = 0; i < map->bound_count; i++) {
        map->bounds[i] = i % 2 ? entries[i / 2].end : entries[i / 2].start;
        map->names[i] = EMPTY_SLICE;
        next[i] = i;
    }
    qsort(map->bounds, map->bound_count, sizeof *map->bounds, compare_addresses);
    qsort(entries, count, sizeof *entries, compare_claims);
    for (size_t i = 0; i < count; i++) {
        size_t piece = unclaimed(next, bounds_up_to(map, entries[i].start) - 1);
        for (; map->bounds[piece] < entries[i].end; piece = unclaimed(next, piece)) {
            map->names[piece] = entries[i].name;
            next[piece] = piece + 1;
        }
    }
    free(next);
}

void perf_map_read(struct perf_map *map, const char *path)
{
    *map = (struct perf_map){.path = input_name(path)};
    struct slice name = slice_of(path);
    if (slice_drop_suffix(&name, ".map")) {
        const struct slice pid = slice_after_last(name, '-');
        if (slice_drop_tail(&name, "perf-", is_digit))
            (void)slice_to_decimal(pid, &map->pid);
    }

    struct input input;
    struct loader loader = {.map = map};
    input_open(&input, path);
    const bool is_empty = sniff(&input) == TEXT_EMPTY;
    input_each_line(&input, read_line, &loader);
    input_close(&input);
    if (loader.count == 0)
        fail("%s %s; give the /tmp/perf-PID.map that the runtime wrote", map->path,
             is_empty ? "is empty" : "has no 'START SIZE NAME' line");
    if (loader.malformed.count > 0) {
        struct buffer lines = {0};
        damage_describe(&loader.malformed, "malformed line", &lines);
        warn_user("%s: left out %s; a perf map has 'START SIZE NAME' lines", map->path,
                  buffer_string(&lines));
        buffer_free(&lines);
    }
    flatten(map, loader.entries, loader.count);
    free(loader.entries);
}

struct slice perf_map_find(const struct perf_map *map, uint64_t address)
{
    const size_t count = bounds_up_to(map, address);
    return count > 0 ? map->names[count - 1] : EMPTY_SLICE;
}

void perf_map_free(struct perf_map *map)
{
    free(map->bounds);
    free(map->names);
    arena_free(&map->text);
}
