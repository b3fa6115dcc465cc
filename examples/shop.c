/* A program to profile: about a second of fixed work. 'shop slow' does more in checksum(). */
#include <stdint.h>
#include <string.h>

enum { ORDERS = 1200, STEPS = 100000 };

static volatile uint64_t ledger = 1;

__attribute__((noinline)) static void price(int steps)
{
    for (int i = 0; i < steps; i++)
        ledger = ledger * ledger + 1;
}

__attribute__((noinline)) static void checksum(int steps)
{
    for (int i = 0; i < steps; i++)
        ledger = ledger * ledger + 3;
}

int main(int argc, char **argv)
{
    const int passes = argc > 1 && strcmp(argv[1], "slow") == 0 ? 3 : 1;
    for (int order = 0; order < ORDERS; order++) {
        price(4 * STEPS);
        checksum(passes * STEPS);
    }
    return 0;
}
