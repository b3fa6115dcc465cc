/* jit SECONDS [dump]: a runtime in miniature. It spends that much CPU time between main and some
 * generated code, which it names in a perf map. With "dump" it also maps a file that is named like
 * a jitdump. */
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

/* Counts its argument down to 0. */
#ifdef __aarch64__
static const uint32_t code[] = {0xf1000400, 0x54ffffe1, 0xd65f03c0}; /* subs x0, 1; b.ne; ret */
#else
static const unsigned char code[] = {0x48, 0xff, 0xcf, 0x75, 0xfb, 0xc3}; /* dec rdi; jnz; ret */
#endif

static int announce(char *page, int with_dump)
{
    char path[64];
    (void)snprintf(path, sizeof path, "/tmp/perf-%d.map", (int)getpid());
    FILE *map = fopen(path, "w");
    if (!map || fprintf(map, "%p %zx generated_loop\n", (void *)page, sizeof code) < 0 ||
        fclose(map) != 0)
        return 0;
    (void)snprintf(path, sizeof path, "jit-%d.dump", (int)getpid());
    return !with_dump || mmap(NULL, 1, PROT_READ | PROT_EXEC, MAP_PRIVATE,
                              open(path, O_RDWR | O_CREAT, 0600), 0) != MAP_FAILED;
}

int main(int argc, char **argv)
{
    char *page = mmap(NULL, sizeof code, PROT_READ | PROT_WRITE | PROT_EXEC,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (argc < 2 || page == MAP_FAILED || !announce(page, argc > 2))
        return 1;
    memcpy(page, code, sizeof code);
    __builtin___clear_cache(page, page + sizeof code);
    void (*generated_loop)(long);
    memcpy(&generated_loop, &page, sizeof page);
    while ((double)clock() < strtod(argv[1], NULL) * CLOCKS_PER_SEC) {
        generated_loop(1000000);
        for (volatile int i = 0; i < 300000; i++)
            continue;
    }
    return 0;
}
