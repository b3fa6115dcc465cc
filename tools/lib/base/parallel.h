/* Runs numbered tasks on a few threads. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include <stddef.h>

enum { JOB_LIMIT = 256 };

/* The CPUs that this process may run on, at most JOB_LIMIT. */
size_t usable_cpus(void);

/* Each `worker`, a number below `jobs`, gets one task at a time, in rising order. */
typedef void task_function(void *context, size_t worker, size_t task);
/* Returns when tasks 0 to `count` - 1 are done. The caller is worker 0, so the work is done even if
 * no thread can be started. */
void parallel_run(size_t jobs, size_t count, task_function *run, void *context);

#endif
