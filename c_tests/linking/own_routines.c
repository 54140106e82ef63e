/* A firmware's own runtime library, which counts its calls. */
#include <stddef.h>
#include <stdint.h>

unsigned own_fills, own_multiplies;

void *memset(void *to, int byte, size_t size) {
    own_fills++;
    for (size_t i = 0; i < size; i++) ((volatile unsigned char *)to)[i] = (unsigned char)byte;
    return to;
}

/* The product is of no interest. */
uint32_t __aeabi_fmul(uint32_t left, uint32_t right) {
    own_multiplies++;
    return left ^ right;
}
