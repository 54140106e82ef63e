/* The part of the scenario runner that is the same on every target. It needs no C library. */
#include "runner.h"

/* The build defines SCENARIOS as `X(name) X(name) ...`. */
#include "scenario_list.h"

#define X(name) void scenario_##name(scenario *s);
SCENARIOS
#undef X

#define X(name) {#name, scenario_##name},
static const struct {
    const char *name;
    void (*run)(scenario *s);
} all[] = {SCENARIOS{NULL, NULL}};
#undef X

/* 64-bit FNV-1a. */
#define HASH_START UINT64_C(0xCBF29CE484222325)

static uint64_t hash_byte(uint64_t hash, unsigned char byte) {
    hash ^= byte;
    /* The prime 2^40 + 0x1B3, by shifts: a Cortex-M0 has no long multiply. */
    return hash + (hash << 1) + (hash << 4) + (hash << 5) + (hash << 7) + (hash << 8) + (hash << 40);
}

void scenario_hash_numbers(scenario *s, const void *numbers, size_t size, size_t width) {
    const size_t reversal = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? width - 1 : 0;
    for (size_t i = 0; i < size; i++) s->hash = hash_byte(s->hash, ((const unsigned char *)numbers)[i ^ reversal]);
}

void scenario_hash_int(scenario *s, int64_t value) { scenario_hash(s, &value, sizeof value); }

static void print_hex(const char *label, uint64_t value) {
    char digits[17] = {0};
    for (int i = 15; i >= 0; i--, value >>= 4) digits[i] = "0123456789abcdef"[value & 15];
    platform_print(label);
    platform_print(digits);
}

static void print_decimal(const char *label, unsigned value) {
    char digits[11] = {0}, *first = digits + 10;
    do *--first = (char)('0' + value % 10);
    while (value /= 10);
    platform_print(label);
    platform_print(first);
}

void scenario_fail(const char *file, int line, int status) {
    platform_print(file);
    print_decimal(":", (unsigned)line);
    if (status >= 0) print_decimal(": status ", (unsigned)status);
    platform_print(": failed\n");
    platform_exit(1);
}

void scenario_expect_ok(gabion_status status, const char *file, int line) {
    if (status != GABION_OK) scenario_fail(file, line, (int)status);
}

static size_t padded(size_t size) { return (size + 7) & ~(size_t)7; }

void *scenario_take(scenario *s, size_t size) {
    EXPECT(s->block_count < MAX_BLOCKS);
    block taken = {platform_allocate(size), size};
    s->blocks[s->block_count++] = taken;
    s->taken += padded(size);
    if (s->taken > s->peak_taken) s->peak_taken = s->taken;
    return taken.start;
}

void *scenario_scratch(scenario *s, size_t size) {
    if (size > s->largest_scratch) s->largest_scratch = size;
    return (unsigned char *)scenario_take(s, size + 1) + 1;
}

static unsigned char *release_last(scenario *s) {
    EXPECT(s->block_count > 0);
    block last = s->blocks[--s->block_count];
    s->taken -= padded(last.size);
    return last.start;
}

void scenario_release(scenario *s, void *block_or_scratch) {
    uintptr_t wanted = (uintptr_t)block_or_scratch & ~(uintptr_t)1;
    for (int found = 0; !found;) {
        unsigned char *start = release_last(s);
        found = (uintptr_t)start == wanted;
        platform_free(start);
    }
}

static void add_cost(scenario *s, const char *name, cost took) {
    measured *sum = s->measured;
    while (sum->name && sum->name != name) EXPECT(++sum < s->measured + MAX_MEASURED);
    sum->name = name;
    sum->calls++;
    sum->instructions += took.instructions;
    if (took.instructions > sum->worst.instructions) sum->worst.instructions = took.instructions;
    if (took.stack > sum->worst.stack) sum->worst.stack = took.stack;
}

void scenario_measure(scenario *s, const char *name, void (*call)(void *job), void *job) {
    add_cost(s, name, platform_measure(call, job));
}

gabion_status scenario_count(scenario *s, const char *name, gabion_status status) {
    add_cost(s, name, (cost){.instructions = platform_lap()});
    return status;
}

int runner_prepare(scenario *s, unsigned index) {
    if (!all[index].name) return 0;
    *s = (scenario){.name = all[index].name, .run = all[index].run, .hash = HASH_START};
    return 1;
}

void runner_release_all(scenario *s) {
    while (s->block_count) platform_free(release_last(s));
}

void runner_report(const scenario *s) {
    EXPECT(s->hash != HASH_START);
    platform_print(s->name);
    print_hex(" ", s->hash);
    print_decimal(" buffers=", (unsigned)s->peak_taken);
    print_decimal(" scratch=", (unsigned)s->largest_scratch);
    print_decimal(" stack=", (unsigned)s->peak_stack);
    print_decimal(" kiloinstructions=", (unsigned)s->kiloinstructions);
    platform_print("\n");
    for (const measured *sum = s->measured; sum < s->measured + MAX_MEASURED && sum->name; sum++) {
        platform_print(s->name);
        platform_print(" ");
        platform_print(sum->name);
        print_decimal(" calls=", sum->calls);
        print_decimal(" mean=", (unsigned)(sum->instructions / sum->calls));
        print_decimal(" worst=", sum->worst.instructions);
        print_decimal(" stack=", sum->worst.stack);
        platform_print("\n");
    }
}

void gabion_panic_is_reachable(void) { scenario_fail("the library panicked", 0, -1); }
