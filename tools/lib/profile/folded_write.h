/* The one writer of folded text. Lines go to the output in the order of `LC_ALL=C sort`. */
#ifndef PROFILE_FOLDED_WRITE_H
#define PROFILE_FOLDED_WRITE_H

#include "profile/profile.h"

/* Names that could not stand in a folded file are respelled first, in `profile` itself. */
void folded_write(struct profile *profile);
/* "stack BEFORE AFTER" for every stack of either profile, with BEFORE times `scale`. Both are left
 * empty. */
void folded_write_pair(struct profile *before, struct profile *after, double scale);

#endif
