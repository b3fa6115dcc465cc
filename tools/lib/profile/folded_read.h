/* The one reader of folded text, in every dialect of folded(5). It warns of damaged lines, and ends
 * the program, naming the cause, for an input with no usable sample. */
#ifndef PROFILE_FOLDED_READ_H
#define PROFILE_FOLDED_READ_H

#include "base/input.h"
#include "profile/profile.h"

/* Which count to take from "stack BEFORE AFTER" lines. */
enum two_counts { ONE_COUNT, BEFORE_COUNT, AFTER_COUNT };

/* Zeroed options read whole stacks, with threads to suit the size. */
struct folded_options {
    bool ends_only; /* keep just each stack's root and leaf: all that self shares need */
    bool damage_is_error;
    enum two_counts two_counts;
    size_t jobs;
};

/* Both add to `profile`. */
void folded_read(struct profile *profile, struct input *input,
                 const struct folded_options *options);
void folded_read_files(struct profile *profile, struct paths paths,
                       const struct folded_options *options);

#endif
