/* A seeded generator (SplitMix64) that gives the same numbers with every libc. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stdint.h>

static inline uint64_t scramble(uint64_t value)
{
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9U;
    value = (value ^ value >> 27) * 0x94d049bb133111ebU;
    return value ^ value >> 31;
}

static inline uint64_t random_next(uint64_t *state)
{
    return scramble(*state += 0x9e3779b97f4a7c15U);
}

static inline uint64_t random_below(uint64_t *state, uint64_t limit)
{
    return random_next(state) % limit;
}

/* Above 0 and below 1. */
static inline double random_real(uint64_t *state)
{
    return ((double)(random_next(state) >> 11) + 0.5) / 0x1p53;
}

#endif
