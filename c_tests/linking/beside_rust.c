/* Gabion and a second Rust static library both work in one program. */
#include "check.h"

uint64_t other_divide(uint64_t divisor);

int main(void) {
    CHECK(gabion_version() != 0);
    CHECK(other_divide(UINT64_C(1) << 60) == 1024);
    CHECK(other_divide(0) == 0); /* It panics, and catches that. */
    return 0;
}
