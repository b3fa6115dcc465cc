#include "base/memory.h"

#include "base/message.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64 };

void fail_out_of_memory(void)
{
    fail("out of memory; raise the memory limit, or work on fewer distinct stacks at a time");
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        fail_out_of_memory();
    return memory;
}

void *allocate_block(size_t size)
{
    const bool is_huge = size >= HUGE_PAGE;
    void *block = NULL;
    if (posix_memalign(&block, is_huge ? HUGE_PAGE : CACHE_LINE, size) != 0)
        fail_out_of_memory();
    if (is_huge)
        (void)madvise(block, size, MADV_HUGEPAGE);
    return block;
}

void *reserve(void *array, size_t *capacity, size_t needed, size_t size)
{
    if (array && needed <= *capacity)
        return array;
    if (needed > SIZE_MAX / 4 / size)
        fail_out_of_memory();
    size_t grown = *capacity < 8 ? 16 : *capacity * 2;
    if (grown < needed)
        grown = needed;
    array = realloc(array, grown * size);
    if (!array)
        fail_out_of_memory();
    *capacity = grown;
    return array;
}
