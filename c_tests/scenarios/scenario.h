/* Scenarios: small jobs that must hash to the same value on every target, and that serve as firmware.
 *
 * A scenario is freestanding C99. It keeps its inputs in `static const` arrays and takes every buffer from the runner,
 * which can thus measure its RAM and run it on several threads at once.
 *
 * The name is <module>[_<job>]_<f32|q16>. A q16 scenario uses no floating point. Each must fit 32 KiB of RAM and 2 KiB
 * of stack on a Cortex-M, unless its job starts with `large`.
 *
 * Its file is <module>.c. One that needs a second module has that for its job, and is in <module>_<job>.c. */
#ifndef GABION_SCENARIO_H
#define GABION_SCENARIO_H

#include "gabion.h"

typedef struct scenario scenario;

/* Defines a scenario, whose body sees `scenario *s`. The build finds it by this word at the start of a line. */
#define SCENARIO(name)                 \
    void scenario_##name(scenario *s); \
    void scenario_##name(scenario *s)

#define EXPECT(condition) ((condition) ? (void)0 : scenario_fail(__FILE__, __LINE__, -1))
#define EXPECT_OK(call) scenario_expect_ok((call), __FILE__, __LINE__)

/* An array of junk, which differs from target to target. It lasts until the scenario ends or releases it. */
#define TAKE(type, count) ((type *)scenario_take(s, sizeof(type) * (count)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A constant in Q16.16, worked out by the compiler. */
#define Q16(number) ((int32_t)((number) * 65536.0))

/* Junk, aligned to 8 bytes. */
void *scenario_take(scenario *s, size_t size);

/* Junk at an odd address. */
void *scenario_scratch(scenario *s, size_t size);

/* Gives back `block` and all that was taken after it. */
void scenario_release(scenario *s, void *block);

/* Adds `size` bytes of numbers to the hash, each in little-endian order. The numbers must all be as wide as the
 * alignment of what `numbers` points to, and hold no padding, pointer or size_t. */
#define scenario_hash(s, numbers, size) scenario_hash_numbers(s, numbers, size, __alignof__(*(numbers)))
void scenario_hash_numbers(scenario *s, const void *numbers, size_t size, size_t width);

/* Adds a count, a status or any other integer to the hash. */
void scenario_hash_int(scenario *s, int64_t value);

/* Calls `part` with each index below `count` (at most 8): in order, or each on a thread of its own. */
void scenario_split(scenario *s, unsigned count, void (*part)(void *job, unsigned index), void *job);

/* Calls `call(job)`, and counts its instructions and its stack under `name`, which must be the same pointer each time.
 * Their mean and their worst are reported. scripts/boards/budgets.py holds the limits. */
void scenario_measure(scenario *s, const char *name, void (*call)(void *job), void *job);

/* Calls a function that gives a status, and counts its instructions under its name, for scripts/boards/frame.py. Unlike
 * `scenario_measure` it puts no frame under the call, which a small job has no stack for. */
#define COUNTED(function, ...) (platform_lap(), scenario_count(s, NAME_OF(function), function(__VA_ARGS__)))
#define NAME_OF(function) #function
gabion_status scenario_count(scenario *s, const char *name, gabion_status status);

/* The instructions since the last call, or 0 where they are not counted. */
uint32_t platform_lap(void);

/* Ends the program with a message. `status` is negative if there is none. */
void scenario_fail(const char *file, int line, int status);

void scenario_expect_ok(gabion_status status, const char *file, int line);

#endif
