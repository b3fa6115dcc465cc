/* Makes a frame's name fit a width by giving up its least telling parts first, so that the type and
 * the method are the last to go. */
#ifndef REPORT_SHORTEN_H
#define REPORT_SHORTEN_H

#include "base/buffer.h"

/* Adds the name as inert, valid UTF-8 of at most `width` columns, which is at least 1. */
void shorten_name(struct buffer *text, struct slice name, size_t width);

#endif
