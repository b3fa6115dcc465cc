#include "base/progress.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool enabled, showing, size_unknown;
static uint64_t expected, done;
static double started, due;

static double now(void)
{
    struct timespec time = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void progress_start(void)
{
    enabled = isatty(STDERR_FILENO);
    started = now();
    due = started + 1;
}

void progress_expect(uint64_t bytes)
{
    pthread_mutex_lock(&lock);
    expected += bytes;
    size_unknown |= bytes == 0;
    pthread_mutex_unlock(&lock);
}

void progress_advance(uint64_t bytes)
{
    if (!enabled)
        return;
    pthread_mutex_lock(&lock);
    done += bytes;
    const double time = now();
    if (time >= due) {
        (void)fprintf(stderr, "\r\033[Kread %.1f MB in %.0f s", (double)done / 1e6, time - started);
        if (!size_unknown && done <= expected)
            (void)fprintf(stderr, " (%.0f%%)", 100 * (double)done / (double)expected);
        showing = true;
        due = time + 0.2;
    }
    pthread_mutex_unlock(&lock);
}

void progress_clear(void)
{
    pthread_mutex_lock(&lock);
    if (showing)
        (void)fputs("\r\033[K", stderr);
    showing = false;
    pthread_mutex_unlock(&lock);
}
