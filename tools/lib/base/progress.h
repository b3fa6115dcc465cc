/* A line on a terminal's stderr that shows how much has been read, once a run has lasted a second.
 * Call progress_start before any thread starts; the rest is safe from any thread. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include <stdint.h>

void progress_start(void);
/* Adds to the bytes expected. An input of unknown size, given as 0, turns the percentage off. */
void progress_expect(uint64_t bytes);
void progress_advance(uint64_t bytes);
void progress_clear(void);

#endif
