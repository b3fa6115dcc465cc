#include "base/input.h"

#include "base/message.h"
#include "base/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A block stays in the second-level cache while it is parsed; larger ones measured slower. */
enum { BLOCK_SIZE = 128 << 10, PIPE_SIZE = 1 << 20 };

const char *input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "stdin" : path;
}

_Noreturn static void fail_to_read(const struct input *input)
{
    fail("cannot read %s: %s", input->name, strerror(errno));
}

void input_open(struct input *input, const char *path)
{
    *input = (struct input){.name = input_name(path)};
    input->descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY);
    struct stat status;
    if (input->descriptor < 0 || fstat(input->descriptor, &status) != 0)
        fail_to_read(input);
    if (S_ISDIR(status.st_mode))
        fail("%s is a directory; name a file in it", input->name);
    const off_t start = S_ISREG(status.st_mode) ? lseek(input->descriptor, 0, SEEK_CUR) : -1;
    if (start >= 0 && status.st_size > start) {
        input->is_file = true;
        input->start = (uint64_t)start;
        input->size = (uint64_t)(status.st_size - start);
        /* Whoever shares the descriptor should find it consumed. */
        (void)lseek(input->descriptor, status.st_size, SEEK_SET);
    } else if (S_ISFIFO(status.st_mode)) {
        /* Fewer switches between writer and reader, where the system allows it. */
        (void)fcntl(input->descriptor, F_SETPIPE_SZ, PIPE_SIZE);
    }
    progress_expect(input->size);
}

/* Adds what a stream has, up to `size` bytes; false at its end. */
static bool read_stream(const struct input *input, size_t size, struct buffer *bytes)
{
    for (;;) {
        const ssize_t got = read(input->descriptor, buffer_room(bytes, size), size);
        if (got >= 0) {
            bytes->size += (size_t)got;
            return got > 0;
        }
        if (errno == EAGAIN)
            (void)poll(&(struct pollfd){.fd = input->descriptor, .events = POLLIN}, 1, -1);
        else if (errno != EINTR)
            fail_to_read(input);
    }
}

void input_read_at(const struct input *input, uint64_t offset, size_t size, struct buffer *bytes)
{
    if (size > input->size - offset)
        size = (size_t)(input->size - offset);
    while (size > 0) {
        const ssize_t got = pread(input->descriptor, buffer_room(bytes, size), size,
                                  (off_t)(input->start + offset));
        if (got == 0)
            fail("%s shrank while it was read; wait for its writer and run again", input->name);
        if (got < 0 && errno != EINTR)
            fail_to_read(input);
        if (got > 0) {
            bytes->size += (size_t)got;
            offset += (uint64_t)got;
            size -= (size_t)got;
        }
    }
}

void input_keep(struct input *input)
{
    if (input->is_file)
        return;
    const char *directory = getenv("TMPDIR");
    struct buffer path = {0}, bytes = {0};
    buffer_format(&path, "%s/foldutils.XXXXXX", directory && *directory ? directory : "/tmp");
    const int copy = mkstemp(path.data);
    bool kept = copy >= 0 && unlink(path.data) == 0;
    for (; kept && read_stream(input, BLOCK_SIZE, &bytes); bytes.size = 0) {
        for (struct slice rest = buffer_slice(&bytes); kept && rest.size > 0;) {
            const ssize_t written = write(copy, rest.data, rest.size);
            kept = written > 0;
            rest = slice_from(rest, (size_t)written);
        }
        input->size += bytes.size;
    }
    if (!kept)
        fail("cannot keep %s in %s: %s; set TMPDIR", input->name, path.data, strerror(errno));
    (void)close(input->descriptor);
    input->descriptor = copy;
    input->is_file = true;
    buffer_free(&path);
    buffer_free(&bytes);
}

struct slice input_peek(struct input *input, size_t size)
{
    struct buffer *head = &input->head;
    if (input->is_file && head->size < size) {
        input_read_at(input, head->size, size - head->size, head);
        input->head_is_all = head->size < size;
    }
    while (head->size < size && !input->head_is_all)
        input->head_is_all = !read_stream(input, size - head->size, head);
    return slice_head(buffer_slice(head), size);
}

void input_close(struct input *input)
{
    (void)close(input->descriptor);
    buffer_free(&input->head);
}

void reader_start(struct reader *reader, const struct input *input, uint64_t offset, uint64_t end)
{
    reader->bytes.size = 0;
    *reader = (struct reader){.input = input, .offset = offset, .end = end, .bytes = reader->bytes};
}

/* Adds the next bytes; false at the end. */
static bool refill(struct reader *reader)
{
    const struct input *input = reader->input;
    const size_t before = reader->bytes.size;
    if (input->is_file) {
        const uint64_t left = reader->end - reader->offset;
        input_read_at(input, reader->offset, left < BLOCK_SIZE ? (size_t)left : BLOCK_SIZE,
                      &reader->bytes);
    } else if (reader->offset < input->head.size) {
        const struct slice left = slice_from(buffer_slice(&input->head), (size_t)reader->offset);
        buffer_add(&reader->bytes, slice_head(left, BLOCK_SIZE));
    } else if (!input->head_is_all) {
        (void)read_stream(input, BLOCK_SIZE, &reader->bytes);
    }
    reader->offset += reader->bytes.size - before;
    progress_advance(reader->bytes.size - before);
    return reader->bytes.size > before;
}

/* Only the first line can be long: the others came in the last refill. */
static void check_first_line(const struct reader *reader)
{
    if (reader->bytes.size > LINE_LIMIT && !memchr(reader->bytes.data, '\n', LINE_LIMIT + 1))
        fail("%s has a line longer than the limit of 64 MiB; is it the right file?",
             reader->input->name);
}

bool reader_next(struct reader *reader, struct slice *lines)
{
    struct buffer *bytes = &reader->bytes;
    if (reader->ended)
        return false;
    if (reader->given > 0)
        (void)buffer_replace(bytes, slice_head(buffer_slice(bytes), reader->given), "");
    for (size_t searched = bytes->size; refill(reader); searched = bytes->size) {
        check_first_line(reader);
        const char *newline = memrchr(bytes->data + searched, '\n', bytes->size - searched);
        if (newline) {
            *lines = slice_between(bytes->data, newline + 1);
            reader->given = lines->size;
            return true;
        }
    }
    reader->ended = true;
    *lines = buffer_slice(bytes);
    return lines->size > 0;
}

void reader_free(struct reader *reader)
{
    buffer_free(&reader->bytes);
}

void input_each_line(struct input *input, line_visitor *visit, void *context)
{
    struct reader reader = {0};
    uint64_t number = 0;
    reader_start(&reader, input, 0, input->size);
    for (struct slice lines; reader_next(&reader, &lines);)
        while (lines.size > 0)
            visit(context, slice_trim_end(without_bom(slice_take_until(&lines, '\n'))), ++number);
    reader_free(&reader);
}
