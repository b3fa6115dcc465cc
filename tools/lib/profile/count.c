#include "profile/count.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { PLACES = 6, LARGEST_EXPONENT = 999 };

/* A decimal number as written. */
struct decimal {
    struct slice whole, fraction;
    int64_t exponent;
};

static struct slice take_digits(struct slice *text)
{
    const struct slice digits = slice_head(*text, slice_span(*text, is_digit));
    *text = slice_from(*text, digits.size);
    return digits;
}

static bool read_decimal(struct slice text, struct decimal *number)
{
    *number = (struct decimal){take_digits(&text), EMPTY_SLICE, 0};
    if (slice_drop_prefix(&text, "."))
        number->fraction = take_digits(&text);
    if (number->whole.size + number->fraction.size == 0)
        return false;
    /* {main};array_sum 1.0E-5 */
    if (slice_drop_prefix(&text, "E") || slice_drop_prefix(&text, "e")) {
        const bool negative = slice_drop_prefix(&text, "-");
        uint64_t size = 0;
        if (!negative)
            (void)slice_drop_prefix(&text, "+");
        if (!slice_to_decimal(take_digits(&text), &size) || size > LARGEST_EXPONENT)
            return false;
        number->exponent = negative ? -(int64_t)size : (int64_t)size;
    }
    return text.size == 0;
}

/* Digit `index` of the whole and the fraction written together, with zeros on both sides. */
static uint32_t digit_at(const struct decimal *number, int64_t index)
{
    if (index < 0 || (size_t)index >= number->whole.size + number->fraction.size)
        return 0;
    const size_t i = (size_t)index, whole = number->whole.size;
    return (uint32_t)((i < whole ? number->whole.data[i] : number->fraction.data[i - whole]) - '0');
}

enum count_reading count_parse(struct slice text, struct count *count)
{
    *count = count_of(0);
    if (!slice_to_decimal(text, &count->whole)) {
        struct decimal number;
        if (!read_decimal(text, &number))
            return COUNT_MALFORMED;
        const int64_t point = (int64_t)number.whole.size + number.exponent;
        for (int64_t i = 0; i < point; i++) {
            if (count->whole > INT64_MAX / 10)
                return COUNT_TOO_LARGE;
            count->whole = count->whole * 10 + digit_at(&number, i);
        }
        for (int64_t i = point; i < point + PLACES; i++)
            count->millionths = count->millionths * 10 + digit_at(&number, i);
        count_add(count, (struct count){0, digit_at(&number, point + PLACES) >= 5});
    }
    return count_is_too_large(*count) ? COUNT_TOO_LARGE : COUNT_READ;
}

struct count_text count_text(struct count count)
{
    struct count_text result = {{0}};
    /* By hand, since a folded file has one on every line. */
    size_t size = 1;
    for (uint64_t rest = count.whole; rest >= 10; rest /= 10)
        size++;
    for (size_t i = size; i-- > 0; count.whole /= 10)
        result.text[i] = (char)('0' + count.whole % 10);
    if (count.millionths > 0) {
        (void)snprintf(result.text + size, sizeof result.text - size, ".%06" PRIu32,
                       count.millionths % MILLION);
        for (size += PLACES; result.text[size] == '0'; size--)
            result.text[size] = '\0';
    }
    return result;
}

struct count count_minus(struct count whole, struct count part)
{
    const uint32_t borrow = whole.millionths < part.millionths;
    return (struct count){whole.whole - part.whole - borrow,
                          whole.millionths + borrow * MILLION - part.millionths};
}

struct count count_scaled(struct count count, double factor)
{
    if (fabs(factor - 1) < DBL_EPSILON)
        return count;
    const double scaled = fmin(count_real(count) * factor, nextafter(0x1p63, 0));
    struct count result = count_of((uint64_t)scaled);
    count_add(&result, (struct count){0, (uint32_t)lround((scaled - floor(scaled)) * MILLION)});
    return result;
}

int count_compare(struct count a, struct count b)
{
    if (a.whole != b.whole)
        return a.whole < b.whole ? -1 : 1;
    return (a.millionths > b.millionths) - (a.millionths < b.millionths);
}

double count_percent(struct count part, struct count whole)
{
    return count_is_zero(whole) ? 0 : count_real(part) * 100 / count_real(whole);
}
