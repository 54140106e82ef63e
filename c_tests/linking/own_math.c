/* A program that links Gabion gets its C library's math functions. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <math.h>

#include "check.h"

static void check_comes_from_libm(void *function) {
    Dl_info where;
    CHECK(dladdr(function, &where));
    CHECK(strstr(where.dli_fname, "libm.so") != NULL);
}

int main(void) {
    volatile double number = 27;
    CHECK(gabion_version() != 0);
    CHECK_NEAR(fmod(number, 5), 2, 0);
    CHECK_NEAR(cbrt(number), 3, 1e-12);
    check_comes_from_libm((void *)fmod);
    check_comes_from_libm((void *)cbrt);
    check_comes_from_libm((void *)sqrtf);
    return 0;
}
