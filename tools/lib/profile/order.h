/* A stack as a line of text, and the order in which `LC_ALL=C sort` would put such lines, found
 * without building them. No name may hold a ';'. */
#ifndef PROFILE_ORDER_H
#define PROFILE_ORDER_H

#include "profile/profile.h"

/* Adds all that comes before the count. */
void stack_add_text(const struct profile *profile, struct stack stack, struct buffer *line);
/* The indexes of the profile's stacks, sorted. The caller frees. */
uint32_t *order_as_text(const struct profile *profile);

#endif
