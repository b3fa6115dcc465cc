/* dribble SEED MOST: copies stdin to a pipe in pieces of 1 to MOST bytes, and lets the reader take
 * each piece before it sends the next. */
#include "random.h"

#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    char piece[4096];
    uint64_t state = argc == 3 ? strtoull(argv[1], NULL, 10) : 0;
    const uint64_t most = argc == 3 ? strtoull(argv[2], NULL, 10) : 0;
    if (most == 0 || most > sizeof piece) {
        (void)fputs("usage: dribble SEED MOST\n", stderr);
        return 2;
    }
    for (size_t size;
         (size = fread(piece, 1, (size_t)(1 + random_below(&state, most)), stdin)) > 0;) {
        if (write(STDOUT_FILENO, piece, size) != (ssize_t)size)
            return 1;
        struct pollfd reader_left = {.fd = STDOUT_FILENO};
        for (int unread; ioctl(STDOUT_FILENO, FIONREAD, &unread) == 0 && unread > 0 &&
                         poll(&reader_left, 1, 0) == 0;)
            (void)sched_yield();
    }
    return ferror(stdin) != 0;
}
