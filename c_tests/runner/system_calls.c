/* Entry point and output for AArch64 and RISC-V under qemu-user, by Linux system calls, and for WebAssembly by the
 * same two calls, which its host provides. */
#include "runner.h"

enum { CALL_WRITE = 64, CALL_EXIT = 93 };

#if defined(__wasm__)
__attribute__((import_module("host"), import_name("call"))) void system_call(long number, long a, long b, long c);
#else
#if defined(__aarch64__)
#define NUMBER "x8"
#define ARGUMENT "x"
#define TRAP "svc 0"
#else
#define NUMBER "a7"
#define ARGUMENT "a"
#define TRAP "ecall"
#endif

static void system_call(long number, long a, long b, long c) {
    register long n __asm__(NUMBER) = number;
    register long r0 __asm__(ARGUMENT "0") = a;
    register long r1 __asm__(ARGUMENT "1") = b;
    register long r2 __asm__(ARGUMENT "2") = c;
    __asm__ volatile(TRAP : "+r"(r0) : "r"(n), "r"(r1), "r"(r2) : "memory");
}
#endif

void platform_print(const char *text) {
    long length = 0;
    while (text[length]) length++;
    system_call(CALL_WRITE, 1, (long)text, length);
}

void platform_exit(int code) { system_call(CALL_EXIT, code, 0, 0); }

void bare_run(scenario *s) { s->run(s); }

void _start(void) { bare_main(); }
