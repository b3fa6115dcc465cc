/* Student's t distribution, two-sided. A `freedom` of INFINITY gives the normal distribution. */
#ifndef PROFILE_STUDENT_H
#define PROFILE_STUDENT_H

/* The chance of a value beyond -t or t. */
double student_tail(double t, double freedom);
/* The t that has this tail, which is above 0 and at most 1. */
double student_quantile(double tail, double freedom);

#endif
