/* Builds a pen with a gate, picks a cable, breaks it, sees the power drop, saves and loads, and mends it. */
#include "check.h"

/* The gate is between the last pole and the first, so the power has one way round. */
static const int32_t POLES[5][3] = {{-31000, 0, 0}, {-30992, 0, 0}, {-30989, 2, 7}, {-30997, 3, 11}, {-31002, 1, 4}};
static const gabion_fence_capacity CAPACITY = {5, 4, 2};

static uint32_t is_rock(void *user, const int32_t *block) { return memcmp(user, block, sizeof POLES[0]) == 0; }

static void build(gabion_fence *fence) {
    int32_t rock[3] = {-30996, 1, 0}, obstacle[3], listed[5][3];
    gabion_fence_span spans[4];
    size_t count;
    for (size_t i = 0; i < 5; i++) CHECK_OK(gabion_fence_add_pole(fence, POLES[i]));

    CHECK_STATUS(gabion_fence_add_span(fence, POLES[0], POLES[1], is_rock, rock, obstacle), GABION_BLOCKED);
    CHECK(is_rock(rock, obstacle));
    CHECK_STATUS(gabion_fence_add_span(fence, POLES[0], rock, NULL, NULL, NULL), GABION_NO_SUCH_POLE);
    CHECK_STATUS(gabion_fence_add_span(fence, POLES[0], POLES[0], NULL, NULL, NULL), GABION_ZERO_LENGTH);
    for (size_t i = 0; i < 4; i++) CHECK_OK(gabion_fence_add_span(fence, POLES[i], POLES[i + 1], NULL, NULL, NULL));
    CHECK_STATUS(gabion_fence_add_span(fence, POLES[4], POLES[0], NULL, NULL, NULL), GABION_FULL);
    CHECK_OK(gabion_fence_set_powered(fence, POLES[0], 1));

    CHECK_OK(gabion_fence_poles(fence, listed[0], 5, &count));
    CHECK(count == 5 && memcmp(listed, POLES, sizeof POLES) == 0);
    CHECK_STATUS(gabion_fence_spans(fence, NULL, 0, &count), GABION_OUTPUT_TOO_SMALL);
    CHECK_OK(gabion_fence_spans(fence, spans, count, &count));
    CHECK(count == 4 && memcmp(spans[3].to, POLES[4], sizeof POLES[4]) == 0);
}

static uint32_t live_levels_at_the_gate(const gabion_fence *fence) {
    gabion_fence_pole_f32 pole;
    CHECK_OK(gabion_fence_get_pole_f32(fence, POLES[4], &pole));
    return pole.live_levels;
}

/* Whether a hand on the middle cable of the first span gets a shock. */
static int shocks(const gabion_fence *fence, int32_t x) {
    const int32_t block[3] = {x, 1, 0};
    const gabion_aabb_f32 hand = {{0.4f, 0.4f, 0.4f}, {0.6f, 0.6f, 0.6f}};
    gabion_fence_piece_f32 piece;
    return gabion_fence_touch_f32(fence, block, &hand, NULL, &piece) == GABION_OK;
}

static gabion_status click(const gabion_fence *fence, uint32_t missing, gabion_fence_hit_f32 *hit) {
    const gabion_fence_position_f32 eye = {{-30996, 1, -2}, {0.5f, 0.5f, 0.5f}};
    const float ahead[3] = {0, 0, 1};
    gabion_fence_pick_options_f32 options;
    CHECK_OK(gabion_fence_pick_options_init_f32(&options, sizeof options));
    options.missing = missing;
    return gabion_fence_pick_f32(fence, &eye, ahead, &options, hit);
}

static void see_the_broken_end(const gabion_fence *fence) {
    const int32_t beside[3] = {-30997, 1, 0};
    gabion_fence_piece_f32 pieces[27];
    gabion_fence_spark_f32 spark;
    float line[9];
    size_t count;
    CHECK_OK(gabion_fence_span_pieces_f32(fence, POLES[1], POLES[0], pieces, COUNT_OF(pieces), &count));
    CHECK(count == 27 && pieces[13].flags == GABION_FENCE_BROKEN && pieces[14].flags == GABION_FENCE_BENT_ENTRY);
    CHECK_STATUS(gabion_fence_next_spark_f32(&pieces[14], 0, 1000, &spark), GABION_NOT_FOUND);

    CHECK_OK(gabion_fence_pieces_in_f32(fence, beside, beside, pieces, 1, &count));
    CHECK(count == 1 && pieces[0].flags == (GABION_FENCE_LIVE | GABION_FENCE_BENT_EXIT));
    CHECK_OK(gabion_fence_centre_line_f32(pieces, line));
    CHECK_OK(gabion_fence_next_spark_f32(pieces, 0, 1000, &spark));
    CHECK(spark.time < 2000 && spark.direction[0] > 0.6f && memcmp(spark.at.offset, line + 6, sizeof(float[3])) == 0);
}

/* Moves a fence into new memory, as a restart does. */
static gabion_fence *reload(const gabion_fence *fence, void **memory) {
    gabion_fence_capacity counts;
    gabion_fence *loaded;
    size_t saved_size, size;
    CHECK_STATUS(gabion_fence_save(fence, NULL, 0, &saved_size), GABION_OUTPUT_TOO_SMALL);
    uint8_t *saved = (uint8_t *)check_scratch(saved_size);
    CHECK_OK(gabion_fence_save(fence, saved, saved_size, &saved_size));
    check_scratch_free(*memory);

    CHECK_STATUS(gabion_fence_saved_counts(saved, saved_size - 1, &counts), GABION_DAMAGED);
    CHECK_OK(gabion_fence_saved_counts(saved, saved_size, &counts));
    size = gabion_fence_memory_size(&counts);
    *memory = check_scratch(size);
    CHECK_OK(gabion_fence_load(saved, saved_size, &counts, *memory, size, &loaded));
    check_scratch_free(saved);
    return loaded;
}

static void take_down(gabion_fence *fence) {
    gabion_fence_capacity counts;
    gabion_fence_pole_f32 pole;
    CHECK_OK(gabion_fence_flip_pole(fence, POLES[0]));
    CHECK_OK(gabion_fence_get_pole_f32(fence, POLES[0], &pole));
    CHECK(pole.rotation_degrees == 270 && pole.flipped && pole.powered);

    CHECK_OK(gabion_fence_remove_span(fence, POLES[4], POLES[3]));
    CHECK(live_levels_at_the_gate(fence) == 0);
    CHECK_OK(gabion_fence_remove_pole(fence, POLES[1]));
    CHECK_OK(gabion_fence_counts(fence, &counts));
    CHECK(counts.poles == 4 && counts.spans == 1 && counts.breaks == 0);
}

int main(void) {
    gabion_fence_options_f32 options;
    CHECK_OK(gabion_fence_options_init_f32(&options, sizeof options));
    gabion_fence_hit_f32 hit;
    const gabion_fence_piece_f32 *piece = &hit.piece;
    gabion_fence *fence;
    const gabion_fence_capacity absurd = {UINT32_MAX, 0, 0};
    CHECK(gabion_fence_memory_size(&absurd) == 0);
    CHECK_STATUS(gabion_fence_init_f32(&absurd, &options, NULL, 0, &fence), GABION_OUT_OF_RANGE);
    const size_t size = gabion_fence_memory_size(&CAPACITY);
    void *memory = check_scratch(size);
    options.seed = 9;
    CHECK_STATUS(gabion_fence_init_f32(&CAPACITY, &options, memory, size - 1, &fence), GABION_SCRATCH_TOO_SMALL);
    CHECK_STATUS(gabion_fence_add_pole(fence, POLES[0]), GABION_BAD_POINTER);
    CHECK_OK(gabion_fence_init_f32(&CAPACITY, &options, memory, size, &fence));
    build(fence);
    CHECK(live_levels_at_the_gate(fence) == 7 && shocks(fence, -30994));

    CHECK_OK(click(fence, 0, &hit));
    CHECK(piece->level == 1 && piece->block[0] == -30996 && hit.distance == 2 - options.width / 2);
    CHECK_OK(gabion_fence_break(fence, piece->cable.from.block, piece->cable.to.block, piece->level, piece->block));
    CHECK(live_levels_at_the_gate(fence) == 5 && !shocks(fence, -30994) && shocks(fence, -30998));
    CHECK_STATUS(click(fence, 0, &hit), GABION_NOT_FOUND);

    fence = reload(fence, &memory);
    CHECK_OK(gabion_fence_options_init_f32(&options, sizeof options));
    CHECK_OK(gabion_fence_get_options_f32(fence, &options));
    CHECK(options.seed == 9 && live_levels_at_the_gate(fence) == 5);
    see_the_broken_end(fence);

    CHECK_OK(click(fence, 1, &hit));
    CHECK_OK(gabion_fence_mend(fence, piece->cable.from.block, piece->cable.to.block, piece->level, piece->block));
    CHECK(live_levels_at_the_gate(fence) == 7 && shocks(fence, -30994));

    take_down(fence);
    check_scratch_free(memory);
    return 0;
}
