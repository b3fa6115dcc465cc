/* measure COMMAND: runs a shell command with its output discarded, and prints the microseconds that
 * it took and the peak memory, in KiB, of its largest process. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    struct timespec start, end;
    if (argc != 2 || clock_gettime(CLOCK_MONOTONIC, &start) != 0)
        return 2;
    const pid_t child = fork();
    if (child == 0) {
        const int nowhere = open("/dev/null", O_WRONLY);
        if (nowhere >= 0 && dup2(nowhere, STDOUT_FILENO) >= 0)
            (void)execlp("bash", "bash", "-o", "pipefail", "-c", argv[1], (char *)NULL);
        _exit(127);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0 ||
        clock_gettime(CLOCK_MONOTONIC, &end) != 0)
        return 1;
    const long long microseconds =
        (long long)(end.tv_sec - start.tv_sec) * 1000000 + (end.tv_nsec - start.tv_nsec) / 1000;
    return printf("%lld %ld\n", microseconds, usage.ru_maxrss) < 0;
}
