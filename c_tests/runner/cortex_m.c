/* Start-up, output and measurement on a Cortex-M under QEMU. */
#include "runner.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define COPROCESSOR_ACCESS REGISTER(0xE000ED88u)
#define SYSTICK_CONTROL REGISTER(0xE000E010u)
#define SYSTICK_RELOAD REGISTER(0xE000E014u)
#define SYSTICK_VALUE REGISTER(0xE000E018u)
#define SYSTICK_PERIOD (1u << 24)
#define SYSTICK_ON_WITH_INTERRUPT 7u

#define STACK_PAINT 0xC5ACCE55u
#define CALIBRATION_INSTRUCTIONS 2000000u

/* From cortex_m.ld. */
extern uint32_t data_image[], data_start[], data_end[], bss_start[], bss_end[], stack_bottom[], stack_top[];

static void semihost(uint32_t operation, const void *argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

void platform_print(const char *text) { semihost(0x04, text); }

void platform_exit(int code) {
    const uint32_t application_exit[2] = {0x20026, (uint32_t)code};
    semihost(0x20, application_exit);
}

static volatile uint32_t systick_wraps;
static uint32_t calibration_ticks;

static void on_systick(void) { systick_wraps++; }

/* With `-icount`, QEMU's clock advances by the same amount for each instruction. */
static uint64_t ticks(void) {
    uint32_t wraps, value;
    do {
        wraps = systick_wraps;
        value = SYSTICK_VALUE;
    } while (wraps != systick_wraps);
    return (uint64_t)wraps * SYSTICK_PERIOD + ((SYSTICK_PERIOD - value) & (SYSTICK_PERIOD - 1));
}

static void start_clock(void) {
    SYSTICK_RELOAD = SYSTICK_PERIOD - 1;
    SYSTICK_VALUE = 0;
    SYSTICK_CONTROL = SYSTICK_ON_WITH_INTERRUPT;
    uint32_t rounds = CALIBRATION_INSTRUCTIONS / 2;
    uint64_t start = ticks();
    __asm__ volatile(".syntax unified\n1: subs %0, #1\n bne 1b" : "+l"(rounds) : : "cc");
    calibration_ticks = (uint32_t)(ticks() - start);
}

static volatile uint32_t *deepest_used_word(void) {
    volatile uint32_t *word = stack_bottom;
    while (*word == STACK_PAINT) word++;
    return word;
}

/* What measuring calls hides from the figures of their scenario, and what it adds to them. */
static volatile uint32_t *deepest_painted_over;
static uint64_t measuring_ticks;

cost platform_measure(void (*call)(void *job), void *job) {
    uint64_t entered = ticks();
    volatile uint32_t *top, *word = deepest_used_word();
    __asm__ volatile("mov %0, sp" : "=r"(top));
    if (word < deepest_painted_over) deepest_painted_over = word;
    for (; word < top; word++) *word = STACK_PAINT;

    uint64_t start = ticks();
    call(job);
    uint64_t elapsed = ticks() - start;

    cost took = {.stack = (uint32_t)(top - deepest_used_word()) * sizeof *top};
    took.instructions = (uint32_t)(elapsed * CALIBRATION_INSTRUCTIONS / calibration_ticks);
    measuring_ticks += ticks() - entered - elapsed;
    return took;
}

uint32_t platform_lap(void) {
    static uint64_t start;
    uint64_t entered = ticks();
    uint32_t instructions = (uint32_t)((entered - start) * CALIBRATION_INSTRUCTIONS / calibration_ticks);
    start = ticks();
    measuring_ticks += start - entered;
    return instructions;
}

void bare_run(scenario *s) {
    volatile uint32_t *top, *word;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    for (word = stack_bottom; word < top; word++) *word = STACK_PAINT;
    deepest_painted_over = top;
    measuring_ticks = 0;
    /* A full period lies ahead, so that the clock's own interrupt adds nothing to the stack of a small job. */
    SYSTICK_VALUE = 0;

    uint64_t start = ticks();
    s->run(s);
    uint64_t elapsed = ticks() - start - measuring_ticks;

    word = deepest_used_word();
    if (word > deepest_painted_over) word = deepest_painted_over;
    s->peak_stack = (size_t)(top - word) * sizeof *word;
    s->kiloinstructions = (uint32_t)(elapsed * (CALIBRATION_INSTRUCTIONS / 1000) / calibration_ticks);
}

static void on_fault(void) {
    platform_print("hard fault\n");
    platform_exit(1);
}

void on_reset(void) {
#ifdef __ARM_FP
    COPROCESSOR_ACCESS |= 0xFu << 20;
    __asm__ volatile("dsb\n isb" : : : "memory");
#endif
    for (uint32_t *to = data_start, *from = data_image; to < data_end;) *to++ = *from++;
    for (uint32_t *to = bss_start; to < bss_end;) *to++ = 0;
    start_clock();
    bare_main();
}

static const struct {
    uint32_t *stack;
    void (*handlers[15])(void);
} vectors __attribute__((section(".vectors"), used)) = {stack_top, {on_reset, on_fault, on_fault, [14] = on_systick}};
