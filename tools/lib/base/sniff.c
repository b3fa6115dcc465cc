#include "base/sniff.h"

#include "base/message.h"

enum { SNIFFED_BYTES = 64 << 10, SNIFFED_LINES = 200, BINARY_WINDOW = 512 };

static const char utf16[] = "UTF-16 text; convert it with 'iconv -f UTF-16 -t UTF-8'";
static const char perf_data[] =
    "a binary perf.data recording; run 'perf script -i FILE | stackfold', or perf-fold.sh";

static const struct {
    const char *magic, *advice;
} signatures[] = {
    {"PERFILE2", perf_data},
    {"2ELIFREP", perf_data},
    {"\x1f\x8b", "gzip-compressed; pipe it through 'zcat'"},
    {"\xfd\x37zXZ", "xz-compressed; pipe it through 'xzcat'"},
    {"\x28\xb5\x2f\xfd", "zstd-compressed; pipe it through 'zstdcat'"},
    {"BZh91AY", "bzip2-compressed; pipe it through 'bzcat'"},
    {"PK\x03\x04", "a zip archive; unzip it, or give a .trace.zip to perf-fold.sh"},
    {"PK\x05\x06", "a zip archive with nothing in it"},
    {"\x7f\x45LF", "a program, not a profile; record it with perf-capture.sh"},
    {"\xff\xfe", utf16},
    {"\xfe\xff", utf16},
};

static const char *binary_advice(struct slice head)
{
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (slice_starts(head, signatures[i].magic))
            return signatures[i].advice;
    const struct slice window = slice_head(head, BINARY_WINDOW);
    size_t zeros[2] = {0, 0}, controls = 0;
    for (size_t i = 0; i < window.size; i++) {
        zeros[i % 2] += window.data[i] == '\0';
        controls +=
            is_control(window.data[i]) && !is_blank(window.data[i]) && window.data[i] != '\033';
    }
    /* Without its mark, UTF-16 shows as a NUL in every other byte. */
    for (size_t side = 0; side < 2; side++)
        if (zeros[side] > window.size / 3 && zeros[!side] == 0)
            return window.size > 3 ? utf16 : NULL;
    if (controls >= 16 && controls > window.size / 16)
        return "binary data, not text; is it the right file?";
    if (!slice_contains(head, "\n") && slice_contains(slice_trim(head), "\r"))
        return "text whose lines end in a lone carriage return; convert it with \"tr '\\r' '\\n'\"";
    return NULL;
}

static bool is_number_byte(char c)
{
    return is_digit(c) || c == '.';
}

/* loom  4101  7300.010103:   10101010 cpu-clock: */
static bool has_time_stamp(struct slice line)
{
    for (struct slice word; (word = slice_take_word(&line)).size > 0;)
        if (slice_drop_suffix(&word, ":") && slice_drop_tail(&word, ".", is_digit) &&
            slice_all(word, is_digit))
            return true;
    return false;
}

static enum text_kind kind_of_line(struct slice line)
{
    struct slice rest = line;
    struct slice first = slice_take_word(&rest);
    const bool stacked = slice_contains(line, ";");
    const size_t digits = slice_span_back(line, is_number_byte);
    const bool counted = digits > 0 && digits < line.size && rest.size > 0 &&
                         is_blank(line.data[line.size - digits - 1]);
    if (stacked && counted)
        return TEXT_FOLDED;
    /* <TAB>           11d7c weave+0x38 (/opt/demo/bin/loom) */
    if (slice_all(first, is_hex) && slice_end(first) - line.data >= 16)
        return TEXT_PERF;
    if (has_time_stamp(slice_head(line, 128)))
        return TEXT_PERF;
    /*     41.20%  loom  loom  [.] weave */
    if (slice_drop_suffix(&first, "%") && slice_all(first, is_number_byte))
        return stacked ? TEXT_COUNT_FIRST : TEXT_PERF_REPORT;
    /* 12 main;parse */
    if (stacked && slice_all(first, is_number_byte))
        return TEXT_COUNT_FIRST;
    return counted ? TEXT_FOLDED : TEXT_OTHER;
}

enum text_kind sniff(struct input *input)
{
    struct slice head = input_peek(input, SNIFFED_BYTES);
    const char *advice = binary_advice(head);
    if (advice)
        fail("%s is %s", input->name, advice);

    size_t votes[TEXT_OTHER + 1] = {0};
    enum text_kind kind = TEXT_EMPTY;
    for (size_t lines = 0; head.size > 0 && lines < SNIFFED_LINES;) {
        const struct slice line = slice_trim_end(without_bom(slice_take_until(&head, '\n')));
        if (slice_starts(line, "#") && !slice_contains(line, ";")) {
            kind = kind == TEXT_EMPTY ? TEXT_COMMENTS : kind;
        } else if (line.size > 0) {
            kind = TEXT_OTHER;
            votes[kind_of_line(line)]++;
            lines++;
        }
    }
    /* A short perf header can end in a number, so a tie goes to the earlier kind. */
    votes[TEXT_OTHER] = 0;
    for (enum text_kind each = TEXT_PERF; each < TEXT_OTHER; each++)
        if (votes[each] > votes[kind])
            kind = each;
    /* 'perf report -g folded' puts a line of its own above each function's stacks. */
    return kind == TEXT_PERF_REPORT && votes[TEXT_COUNT_FIRST] ? TEXT_COUNT_FIRST : kind;
}

const char *sniff_advice(enum text_kind kind)
{
    switch (kind) {
    case TEXT_EMPTY:
        return "is empty; check the command that made it";
    case TEXT_COMMENTS:
        return "is empty but for comments; check the command that made it";
    case TEXT_PERF:
        return "looks like perf script text; pipe it through stackfold first";
    case TEXT_FOLDED:
        return "looks folded already; give it to sharetop, or sum such files with --merge";
    case TEXT_COUNT_FIRST:
        return "has the count first, like 'perf report -g folded'; use 'perf script | stackfold'";
    case TEXT_PERF_REPORT:
        return "looks like a table from perf report; use 'perf script | stackfold'";
    case TEXT_OTHER:
        break;
    }
    return "is neither perf script text nor folded stacks";
}
