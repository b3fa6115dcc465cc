#include "profile/student.h"

#include <math.h>

enum { FRACTION_TERMS = 200, HALVINGS = 60 };

/* The regularised incomplete beta function, by the continued fraction of DLMF 8.17.22, summed from
 * its far end. It converges quickly for x < (a + 1) / (a + b + 2). */
static double incomplete_beta(double x, double a, double b)
{
    double fraction = 1;
    for (int term = FRACTION_TERMS; term > 0; term--) {
        const double m = floor(term / 2.0);
        const double above = term % 2 ? -(a + m) * (a + b + m) : m * (b - m);
        fraction = 1 + above * x / ((a + term - 1) * (a + term)) / fraction;
    }
    const double log_beta = lgamma(a) + lgamma(b) - lgamma(a + b);
    return exp(a * log(x) + b * log1p(-x) - log_beta) / (a * fraction);
}

double student_tail(double t, double freedom)
{
    if (isinf(freedom))
        return erfc(fabs(t) / sqrt(2));
    const double x = freedom / (freedom + t * t), a = freedom / 2, b = 0.5;
    return x < (a + 1) / (a + b + 2) ? incomplete_beta(x, a, b) : 1 - incomplete_beta(1 - x, b, a);
}

double student_quantile(double tail, double freedom)
{
    double low = 0, high = 1;
    while (student_tail(high, freedom) > tail)
        high *= 2;
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (low + high) / 2;
        *(student_tail(middle, freedom) > tail ? &low : &high) = middle;
    }
    return high;
}
