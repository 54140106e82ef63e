/* The game on a Cortex-M, without a display. It plays the recorded minute, and says what the frames cost. */
#include "minute.h"
#include "runner.h"

/* The instructions of a frame at 168 MHz, if each took one cycle. */
enum { FRAME_BUDGET = 168000000 / FRAMES_PER_SECOND };

static game g;
static uint32_t frames, slow_frames, stack, worst;
static uint64_t total;

static void print(const char *name, uint64_t value, unsigned base, int least_digits) {
    char text[24] = {[22] = '\n'}, *first = text + 22;
    while (least_digits-- > 0 || value) {
        *--first = "0123456789abcdef"[value % base];
        value /= base;
    }
    platform_print(name);
    platform_print(first);
}

void game_fail(const char *call, gabion_status status) {
    platform_print(call);
    print(" failed with status ", (uint64_t)status, 10, 1);
    platform_exit(1);
}

static uint32_t instructions_of(void (*call)(void *), void *argument) {
    const cost took = platform_measure(call, argument);
    if (took.stack > stack) stack = took.stack;
    return took.instructions;
}

static void begin(void *state) { game_begin(state); }
static void step(void *in) { game_step(&g, *(input *)in); }

static void measured_step(game *state, input in) {
    (void)state;
    const uint32_t took = instructions_of(step, &in);
    if (took > worst) worst = took;
    total += took;
    frames++;
    slow_frames += took > FRAME_BUDGET;
}

void bare_main(void) {
    const uint32_t start = instructions_of(begin, &g);
    print("hash ", play_the_minute(&g, measured_step), 16, 16);
    print("frames ", frames, 10, 1);
    print("start ", start, 10, 1);
    print("mean ", total / frames, 10, 1);
    print("worst ", worst, 10, 1);
    print("slow_frames ", slow_frames, 10, 1);
    print("stack ", stack, 10, 1);
    platform_exit(0);
}
