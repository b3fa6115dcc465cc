/* Allocation that ends the program with a message instead of returning NULL. The caller frees. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>

enum { HUGE_PAGE = 2 << 20 };

_Noreturn void fail_out_of_memory(void);
/* Zeroed. A count of 0 still gives a pointer. */
void *allocate(size_t count, size_t size);
/* Not zeroed, and in huge pages if it is large enough: one fault instead of 512. */
void *allocate_block(size_t size);
/* Returns `array`, moved if need be, with room for `needed` items. New room is not zeroed. */
void *reserve(void *array, size_t *capacity, size_t needed, size_t size);

#endif
