#include "perf/late_names.h"

#include "base/message.h"
#include "profile/frame.h"

#include <inttypes.h>
#include <stdio.h>

/* A runtime maps its code a little at a time; the cap keeps a damaged length from costing more. */
enum { PAGE_BITS = 12, MOST_PAGES = 1 << 16 };

#define KEY_OF(value) ((struct slice){(const char *)&(value), sizeof(value)})

static bool mentions_pid(struct slice head, uint64_t pid)
{
    static const char *const forms[][2] = {{"perf-", ".map"}, {" ", "/"}, {" ", " "}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        char text[40];
        (void)snprintf(text, sizeof text, "%s%" PRIu64 "%s", forms[i][0], pid, forms[i][1]);
        if (slice_contains(head, text))
            return true;
    }
    return false;
}

void late_names_start(struct late_names *late, const struct perf_map *maps, size_t map_count,
                      struct slice head)
{
    *late = (struct late_names){.maps = maps, .map_count = map_count};
    late->pages = late->owners = DICT_OF(uint64_t);
    late->map_is_stray = map_count == 1 && maps[0].pid != 0 && !mentions_pid(head, maps[0].pid);
}

static bool is_memfd(struct slice path)
{
    return slice_starts(path, "/memfd:");
}

/* PERF_RECORD_MMAP2 10908/10908: [0x7f5d23c80000(0x2000) @ 0x111000 00:01 43 165]: r-xs /memfd:x */
void late_names_note_record(struct late_names *late, struct slice record)
{
    uint64_t pid = 0, tid = 0, start = 0, size = 0, offset = 0;
    if (!slice_starts(slice_take_word(&record), "PERF_RECORD_MMAP") ||
        !slice_to_decimal(slice_trim(slice_take_until(&record, '/')), &pid) ||
        !slice_to_decimal(slice_take_until(&record, ':'), &tid))
        return;
    *(uint64_t *)dict_at(&late->owners, KEY_OF(tid)) = pid;
    (void)slice_take_until(&record, '[');
    if (!slice_to_hex(slice_take_until(&record, '('), &start) ||
        !slice_to_hex(slice_take_until(&record, ')'), &size))
        return;
    (void)slice_take_until(&record, '@');
    struct slice file = slice_take_until(&record, ']');
    (void)slice_take_word(&record);
    if (!slice_to_hex(slice_take_word(&file), &offset) ||
        !slice_contains(slice_take_word(&record), "x") || !is_memfd(slice_trim(record)))
        return;

    late->only_mapper = late->pages.count == 0 || late->only_mapper == pid ? pid : 0;
    for (uint64_t page = 0; page < size >> PAGE_BITS && page < MOST_PAGES; page++) {
        const uint64_t key[] = {pid, (offset >> PAGE_BITS) + page};
        *(uint64_t *)dict_at(&late->pages, KEY_OF(key)) = start + (page << PAGE_BITS);
    }
}

/* Code in a file is not the runtime's, and its "address" may be an offset that a map also holds. */
bool late_names_may_name(const struct perf_frame *frame)
{
    return frame->symbol.size == 0 &&
           (frame->dso.size == 0 || slice_is(frame->dso, UNKNOWN_FRAME) || is_memfd(frame->dso) ||
            slice_is(frame->dso, "//anon") || slice_is(library_of_path(frame->dso), JIT_LIBRARY));
}

/* 0 if the input does not say. */
static uint64_t process_of(const struct late_names *late, struct slice dso, struct slice id)
{
    uint64_t number = 0;
    struct slice pid, tid = id;
    if (is_perf_map(slice_after_last(dso, '/'), &pid) && slice_to_decimal(pid, &number))
        return number;
    pid = slice_take_until(&tid, '/');
    if (slice_to_decimal(pid, &number) && tid.size > 0)
        return number;
    const uint32_t owner = dict_find(&late->owners, KEY_OF(number));
    if (owner != NO_ID)
        return *(const uint64_t *)dict_value(&late->owners, owner);
    return is_memfd(dso) ? late->only_mapper : 0;
}

/* Some perf versions print a memfd's frames as file offsets, and some as addresses. */
static uint64_t placed(const struct late_names *late, uint64_t pid, uint64_t address)
{
    const uint64_t key[] = {pid, address >> PAGE_BITS};
    const uint32_t page = dict_find(&late->pages, KEY_OF(key));
    if (page == NO_ID)
        return address;
    return *(const uint64_t *)dict_value(&late->pages, page) + address % (1U << PAGE_BITS);
}

static struct slice look_up(struct late_names *late, uint64_t pid, uint64_t address)
{
    for (size_t i = late->map_count; i-- > 0;) {
        const struct perf_map *map = &late->maps[i];
        const bool is_own = pid == 0 || map->pid == 0 || map->pid == pid;
        const bool is_lent = late->map_is_stray && (!late->stray_user || late->stray_user == pid);
        const struct slice name = is_own || is_lent ? perf_map_find(map, address) : EMPTY_SLICE;
        if (name.size > 0) {
            late->stray_user = is_own ? late->stray_user : pid;
            return name;
        }
    }
    return EMPTY_SLICE;
}

struct slice late_names_find(struct late_names *late, const struct perf_frame *frame,
                             struct slice address, struct slice id)
{
    uint64_t printed = 0;
    if (!slice_to_hex(address, &printed))
        return EMPTY_SLICE;
    const uint64_t pid = process_of(late, frame->dso, id);
    const uint64_t actual = is_memfd(frame->dso) ? placed(late, pid, printed) : printed;
    const struct slice name = look_up(late, pid, actual);
    if (name.size > 0)
        late->named++;
    else if (is_memfd(frame->dso) && printed <= UINT32_MAX && (late->pages.count == 0 || pid == 0))
        late->unplaced++;
    else if (frame->dso.size > 0 && !slice_is(frame->dso, UNKNOWN_FRAME))
        late->missed++;
    return name;
}

void late_names_warn(const struct late_names *late, const char *input_name)
{
    if (late->unplaced > 0)
        warn_user("%s: %" PRIu64 " memfd frames are file offsets that cannot be placed; run "
                  "'perf script --show-mmap-events -F +pid'",
                  input_name, late->unplaced);
    else if (late->named == 0 && late->missed > 0)
        warn_user("%s: --perf-map named none of the %" PRIu64 " unnamed JIT frames; give the map "
                  "of the same run, called perf-PID.map for the pid that perf saw",
                  input_name, late->missed);
    if (late->stray_user != 0)
        warn_user("%s: %s was used for process %" PRIu64 "; if it is that process's map, call it "
                  "perf-%" PRIu64 ".map",
                  input_name, late->maps[0].path, late->stray_user, late->stray_user);
}

void late_names_free(struct late_names *late)
{
    dict_free(&late->pages);
    dict_free(&late->owners);
}
