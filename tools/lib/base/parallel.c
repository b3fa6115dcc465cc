#include "base/parallel.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

/* The default of 8 MiB a thread would count against a memory limit. */
enum { STACK_SIZE = 512 << 10 };

struct queue {
    atomic_size_t next;
    size_t count;
    task_function *run;
    void *context;
};

struct worker {
    pthread_t thread;
    size_t number;
    struct queue *queue;
};

size_t usable_cpus(void)
{
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof set, &set) != 0)
        return 1;
    const size_t count = (size_t)CPU_COUNT(&set);
    return count < JOB_LIMIT ? count : JOB_LIMIT;
}

static void *work(void *argument)
{
    const struct worker *worker = argument;
    struct queue *queue = worker->queue;
    for (size_t task; (task = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->run(queue->context, worker->number, task);
    return NULL;
}

void parallel_run(size_t jobs, size_t count, task_function *run, void *context)
{
    struct queue queue = {.count = count, .run = run, .context = context};
    struct worker *workers = allocate(jobs, sizeof *workers);
    pthread_attr_t attributes;
    size_t started = 1;
    if (pthread_attr_init(&attributes) == 0) {
        (void)pthread_attr_setstacksize(&attributes, STACK_SIZE);
        for (; started < jobs && started < count; started++) {
            workers[started] = (struct worker){.number = started, .queue = &queue};
            if (pthread_create(&workers[started].thread, &attributes, work, &workers[started]) != 0)
                break;
        }
        (void)pthread_attr_destroy(&attributes);
    }
    (void)work(&(struct worker){.queue = &queue});
    while (--started > 0)
        (void)pthread_join(workers[started].thread, NULL);
    free(workers);
}
