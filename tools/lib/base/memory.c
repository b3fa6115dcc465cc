#include "base/memory.h"

#include "base/message.h"

#include <stdint.h>
#include <stdlib.h>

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
