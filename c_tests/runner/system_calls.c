/* Entry point and output for AArch64, RISC-V and PowerPC under qemu-user, by two Linux system calls. For WebAssembly
 * its host provides the same two, and for Microsoft's ABI kernel32 does. */
#include "runner.h"

#if defined(__powerpc__)
enum { CALL_WRITE = 4, CALL_EXIT = 1 };
#else
enum { CALL_WRITE = 64, CALL_EXIT = 93 };
#endif

#if defined(__wasm__)
__attribute__((import_module("host"), import_name("call")))
void system_call(intptr_t number, intptr_t a, intptr_t b, intptr_t c);
#elif defined(_WIN32)
__declspec(dllimport) void *GetStdHandle(long which);
__declspec(dllimport) int WriteFile(void *file, const void *bytes, long size, long *written, void *overlapped);
__declspec(dllimport) void ExitProcess(unsigned code);

/* Code that uses floating point names this variable of the C runtime. */
int _fltused;

/* Its stack probe has nothing to do, since the whole stack is committed from the start. */
__attribute__((naked)) void __chkstk(void) { __asm__("ret"); }

static void system_call(intptr_t number, intptr_t a, intptr_t b, intptr_t c) {
    long written;
    if (number == CALL_EXIT) ExitProcess((unsigned)a);
    WriteFile(GetStdHandle(-11), (const void *)b, (long)c, &written, NULL);
}
#elif defined(__powerpc__)
static void system_call(intptr_t number, intptr_t a, intptr_t b, intptr_t c) {
    register intptr_t r0 __asm__("r0") = number, r3 __asm__("r3") = a, r4 __asm__("r4") = b, r5 __asm__("r5") = c;
    __asm__ volatile("sc"
                     : "+r"(r0), "+r"(r3), "+r"(r4), "+r"(r5)
                     :
                     : "r6", "r7", "r8", "r9", "r10", "r11", "r12", "cr0", "ctr", "xer", "memory");
}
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

static void system_call(intptr_t number, intptr_t a, intptr_t b, intptr_t c) {
    register intptr_t n __asm__(NUMBER) = number;
    register intptr_t r0 __asm__(ARGUMENT "0") = a;
    register intptr_t r1 __asm__(ARGUMENT "1") = b;
    register intptr_t r2 __asm__(ARGUMENT "2") = c;
    __asm__ volatile(TRAP : "+r"(r0) : "r"(n), "r"(r1), "r"(r2) : "memory");
}
#endif

void platform_print(const char *text) {
    long length = 0;
    while (text[length]) length++;
    system_call(CALL_WRITE, 1, (intptr_t)text, length);
}

void platform_exit(int code) { system_call(CALL_EXIT, code, 0, 0); }

void _start(void) { bare_main(); }
