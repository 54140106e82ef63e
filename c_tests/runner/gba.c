/* Start-up and output on a Game Boy Advance, through mGBA's log. mgba.c is the other side. */
#include "runner.h"

#define LOG_TEXT ((volatile char *)0x04FFF600u)
#define LOG_SEND (*(volatile uint16_t *)0x04FFF700u)
#define LOG_ENABLE (*(volatile uint16_t *)0x04FFF780u)

enum { LOG_CAPACITY = 255, LOG_KEY = 0xC0DE, AS_ERROR = 0x101, AS_INFO = 0x103 };

/* From gba.ld. */
extern uint32_t data_image[], data_start[], data_end[], bss_start[], bss_end[];

void platform_print(const char *text) {
    while (*text) {
        for (int i = 0; i < LOG_CAPACITY && *text; i++) LOG_TEXT[i] = *text++;
        LOG_SEND = AS_INFO;
    }
}

/* An error's text is the exit code. */
void platform_exit(int code) {
    LOG_TEXT[0] = code ? '1' : '0';
    LOG_SEND = AS_ERROR;
}

void on_reset(void) {
    for (uint32_t *to = data_start, *from = data_image; to < data_end;) *to++ = *from++;
    for (uint32_t *to = bss_start; to < bss_end;) *to++ = 0;
    LOG_ENABLE = LOG_KEY;
    bare_main();
}

/* A cartridge starts with a jump in ARM code, over 188 bytes that only a real BIOS reads. */
__attribute__((naked, target("arm"), section(".header"))) void header(void) {
    __asm__("b 1f\n .space 188\n 1: ldr r0, =on_reset\n bx r0\n .ltorg");
}
