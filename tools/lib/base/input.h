/* A file or stream that is read as blocks of whole lines. Any failure to open or read ends the
 * program with the input's name. Files are read, not mapped, so one that shrinks is an error
 * and not a crash. */
#ifndef BASE_INPUT_H
#define BASE_INPUT_H

#include "base/buffer.h"
#include "base/slice.h"

enum { LINE_LIMIT = 64 << 20 };

/* Paths from the command line, borrowed; "-" is stdin. */
struct paths {
    const char *const *items;
    size_t count;
};

struct input {
    const char *name; /* for messages; borrowed from the path */
    int descriptor;
    bool is_file;         /* it has a size, and any part can be read at any time */
    uint64_t start, size; /* of a file: stdin may have been read in part already */
    struct buffer head;   /* what input_peek has read */
    bool head_is_all;
};

const char *input_name(const char *path);
void input_open(struct input *input, const char *path);
/* Reads a stream into a temporary file, so that it can be read twice. Call before input_peek. */
void input_keep(struct input *input);
/* The first `size` bytes, or all if there are fewer, however the stream delivers them. They will
 * be read again. Good until the next call. */
struct slice input_peek(struct input *input, size_t size);
/* Adds up to `size` bytes from `offset` of a file to `bytes`. */
void input_read_at(const struct input *input, uint64_t offset, size_t size, struct buffer *bytes);
void input_close(struct input *input);

/* Reads bytes [offset, end) of a file, or all of a stream. Readers of one file may run side by
 * side. A zeroed reader is ready for reader_start, which reuses its memory. */
struct reader {
    const struct input *input;
    uint64_t offset, end;
    struct buffer bytes;
    size_t given;
    bool ended;
};

void reader_start(struct reader *reader, const struct input *input, uint64_t offset, uint64_t end);
/* Gives one or more lines, good until the next call. Each ends in a newline, except that a last
 * line without one comes in a block of its own. */
bool reader_next(struct reader *reader, struct slice *lines);
void reader_free(struct reader *reader);

/* A byte order mark can start any line, since files get concatenated. */
static inline struct slice without_bom(struct slice line)
{
    (void)slice_drop_prefix(&line, "\xef\xbb\xbf");
    return line;
}

/* Calls `visit` for each line of a small file, trimmed at its end and numbered from 1. */
typedef void line_visitor(void *context, struct slice line, uint64_t number);
void input_each_line(struct input *input, line_visitor *visit, void *context);

#endif
