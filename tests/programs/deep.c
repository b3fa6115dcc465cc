/* deep SECONDS: spends that much CPU time in call stacks of varied depth, for a recording. */
#include <stdlib.h>
#include <time.h>

static volatile unsigned long sink;

static void descend(unsigned long path, int depth);

__attribute__((noinline)) static void spin(void)
{
    for (int i = 0; i < 20000; i++)
        sink = sink * 3 + 1;
}

/* NOLINTBEGIN(misc-no-recursion) */
__attribute__((noinline)) static void turn(unsigned long path, int depth)
{
    descend(path / 2, depth - 1);
    sink++;
}

__attribute__((noinline)) static void descend(unsigned long path, int depth)
{
    if (depth <= 0)
        spin();
    else if (path % 2)
        turn(path, depth);
    else
        descend(path / 2, depth - 1);
    sink++;
}
/* NOLINTEND(misc-no-recursion) */

int main(int argc, char **argv)
{
    const double seconds = argc > 1 ? strtod(argv[1], NULL) : 1;
    for (unsigned long path = 0; (double)clock() < seconds * CLOCKS_PER_SEC;)
        for (int i = 0; i < 100; i++, path++)
            descend(path % 512, (int)(path % 17));
    return 0;
}
