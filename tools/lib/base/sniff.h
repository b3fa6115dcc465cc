/* Says what an input looks like from its first bytes, so that a refusal can name the cause. */
#ifndef BASE_SNIFF_H
#define BASE_SNIFF_H

#include "base/input.h"

enum text_kind {
    TEXT_EMPTY, /* or blank */
    TEXT_COMMENTS,
    TEXT_PERF,
    TEXT_FOLDED,
    TEXT_COUNT_FIRST,
    TEXT_PERF_REPORT,
    TEXT_OTHER,
};

/* Ends the program, with the remedy, if the input is not text that we could read: perf.data, an
 * archive, UTF-16. The kind that it returns is a guess from the first lines. */
enum text_kind sniff(struct input *input);
/* What such text is and what to do about it, for a program that wanted another kind. It reads on
 * from the input's name. */
const char *sniff_advice(enum text_kind kind);

#endif
