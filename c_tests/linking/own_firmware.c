/* Firmware that links Gabion keeps its own memset and soft-float routines. */
#include "runner.h"

extern unsigned own_fills, own_multiplies;
void *memset(void *to, int byte, size_t size);

void bare_main(void) {
    static unsigned char buffer[64];
    volatile float number = 3;
    int linked = gabion_version() == GABION_VERSION;
    memset(buffer, 1, sizeof buffer);
    number = number * number;
    platform_exit(linked && own_fills == 1 && own_multiplies == 1 ? 0 : 1);
}
