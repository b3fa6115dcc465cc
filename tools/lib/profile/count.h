/* A number of samples, or a weight: exact up to 2^63-1, with six decimal places. A zeroed count
 * is 0. A double would lose whole samples from a sum of periods. */
#ifndef PROFILE_COUNT_H
#define PROFILE_COUNT_H

#include "base/slice.h"

enum { MILLION = 1000000 };

struct count {
    uint64_t whole;
    uint32_t millionths; /* below MILLION */
};

enum count_reading { COUNT_READ, COUNT_MALFORMED, COUNT_TOO_LARGE };

/* Takes "12", "0.5" and "1.0E-5", rounding to six places. */
enum count_reading count_parse(struct slice text, struct count *count);

struct count_text {
    char text[32];
};

/* Without trailing zeros. The text lasts to the end of the caller's expression. */
struct count_text count_text(struct count count);

/* `part` must not exceed `whole`. */
struct count count_minus(struct count whole, struct count part);
/* Exact for a factor of 1; never above the limit. */
struct count count_scaled(struct count count, double factor);
int count_compare(struct count a, struct count b);
/* 0 if `whole` is. */
double count_percent(struct count part, struct count whole);

static inline struct count count_of(uint64_t whole)
{
    return (struct count){whole, 0};
}

/* Two counts within the limit cannot wrap; whoever keeps the total checks count_is_too_large. */
static inline void count_add(struct count *sum, struct count more)
{
    sum->whole += more.whole;
    sum->millionths += more.millionths;
    if (sum->millionths >= MILLION) {
        sum->millionths -= MILLION;
        sum->whole++;
    }
}

static inline bool count_is_too_large(struct count count)
{
    return count.whole > INT64_MAX;
}

static inline bool count_is_zero(struct count count)
{
    return count.whole == 0 && count.millionths == 0;
}

static inline double count_real(struct count count)
{
    return (double)count.whole + (double)count.millionths / MILLION;
}

#endif
