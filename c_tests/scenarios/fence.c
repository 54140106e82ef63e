/* A sloping span that is powered, picked, broken, sliced, meshed, saved and loaded, in both number types. */
#include "scenario.h"

static const int32_t POLES[3][3] = {{-31000, 7, 30990}, {-30991, 10, 30994}, {-30995, 9, 30999}};
static const gabion_fence_capacity CAPACITY = {3, 2, 4};

enum { MOST_PIECES = 64, MOST_CROSSINGS = 24 };

static void string_cables(scenario *s, gabion_fence *fence) {
    for (unsigned i = 0; i < 3; i++) EXPECT_OK(gabion_fence_add_pole(fence, POLES[i]));
    for (unsigned i = 0; i < 2; i++) EXPECT_OK(gabion_fence_add_span(fence, POLES[i], POLES[i + 1], NULL, NULL, NULL));
    EXPECT_OK(COUNTED(gabion_fence_set_powered, fence, POLES[0], 1));
}

static uint32_t is_below_ground(void *user, const int32_t *block) {
    (void)user;
    return block[1] < 0;
}

static gabion_fence *reload(scenario *s, const gabion_fence *fence, size_t memory_size) {
    uint8_t *saved = TAKE(uint8_t, 256);
    gabion_fence *loaded;
    size_t size;
    EXPECT_OK(gabion_fence_save(fence, saved, 256, &size));
    scenario_hash(s, saved, size);
    EXPECT_OK(gabion_fence_load(saved, size, &CAPACITY, scenario_scratch(s, memory_size), memory_size, &loaded));
    return loaded;
}

/* Defines the job for the type with this suffix, in which NUMBER writes a constant. */
#define DEFINE_JOB(T, scalar, NUMBER) \
    static void hash_piece_##T(scenario *s, const gabion_fence_piece_##T *piece) { \
        gabion_aabb_##T *boxes = TAKE(gabion_aabb_##T, 16); \
        gabion_fence_vertex_##T *vertices = TAKE(gabion_fence_vertex_##T, GABION_FENCE_MAX_MESH_VERTICES); \
        uint16_t *indices = TAKE(uint16_t, GABION_FENCE_MAX_MESH_INDICES); \
        gabion_fence_spark_##T *spark = TAKE(gabion_fence_spark_##T, 1); \
        gabion_fence_slice_options_##T options; \
        gabion_fence_slice_options_init_##T(&options, sizeof options); \
        size_t count, index_count; \
        if (piece->level == 2) options.tolerance = NUMBER(0.125); \
        EXPECT_OK(gabion_fence_slices_##T(piece, &options, boxes, 16, &count)); \
        scenario_hash(s, boxes, count * sizeof *boxes); \
        EXPECT_OK(COUNTED(gabion_fence_mesh_##T, piece, vertices, GABION_FENCE_MAX_MESH_VERTICES, &count, indices, \
                          GABION_FENCE_MAX_MESH_INDICES, &index_count)); \
        scenario_hash(s, vertices, count * sizeof *vertices); \
        scenario_hash(s, indices, index_count * sizeof *indices); \
        if (COUNTED(gabion_fence_next_spark_##T, piece, UINT64_C(1) << 40, 1500, spark) == GABION_OK) { \
            scenario_hash(s, &spark->time, sizeof spark->time); \
            scenario_hash(s, &spark->at, sizeof *spark - sizeof spark->time); \
        } \
        scenario_release(s, boxes); \
    } \
 \
    static void break_a_cable_##T(scenario *s, gabion_fence *fence) { \
        static const gabion_fence_position_##T eye = {{-30996, 10, 30989}, {NUMBER(0.25), 0, NUMBER(0.75)}}; \
        static const scalar ahead[3] = {NUMBER(0.75), 0, NUMBER(2.75)}; \
        static const gabion_aabb_##T body = {{0, 0, 0}, {NUMBER(2), NUMBER(2), NUMBER(1)}}; \
        gabion_fence_hit_##T *hit = TAKE(gabion_fence_hit_##T, 1); \
        gabion_fence_piece_##T *piece = &hit->piece; \
        gabion_fence_crossing_##T *crossings = TAKE(gabion_fence_crossing_##T, MOST_CROSSINGS); \
        size_t count; \
        EXPECT_OK(COUNTED(gabion_fence_pick_##T, fence, &eye, ahead, NULL, hit)); \
        scenario_hash(s, hit, sizeof *hit); \
        EXPECT_OK(COUNTED(gabion_fence_break, fence, POLES[0], POLES[1], piece->level, piece->block)); \
        EXPECT_OK(gabion_fence_traverse_##T(&eye, &piece->cable.to, crossings, MOST_CROSSINGS, &count)); \
        scenario_hash(s, crossings, count * sizeof *crossings); \
        EXPECT(COUNTED(gabion_fence_raycast_##T, &eye, &piece->cable.to, is_below_ground, NULL, \
                       TAKE(gabion_fence_ray_hit_##T, 1)) == GABION_NOT_FOUND); \
        EXPECT_OK(COUNTED(gabion_fence_touch_##T, fence, POLES[1], &body, NULL, piece)); \
        scenario_hash(s, piece, sizeof *piece); \
    } \
 \
    static void run_##T(scenario *s) { \
        gabion_fence_piece_##T *pieces = TAKE(gabion_fence_piece_##T, MOST_PIECES); \
        gabion_fence_pole_##T pole; \
        gabion_fence *fence; \
        size_t size = gabion_fence_memory_size(&CAPACITY), count; \
        EXPECT_OK(gabion_fence_init_##T(&CAPACITY, NULL, scenario_scratch(s, size), size, &fence)); \
        string_cables(s, fence); \
        break_a_cable_##T(s, fence); \
        fence = reload(s, fence, size); \
        EXPECT_OK(COUNTED(gabion_fence_get_pole_##T, fence, POLES[1], &pole)); \
        EXPECT(pole.live_levels == 5); \
        scenario_hash(s, &pole, sizeof pole); \
        EXPECT_OK(gabion_fence_span_pieces_##T(fence, POLES[0], POLES[1], pieces, MOST_PIECES, &count)); \
        scenario_hash(s, pieces, count * sizeof *pieces); \
        for (size_t i = 0; i < count; i++) hash_piece_##T(s, &pieces[i]); \
    }

#define F32(number) ((float)(number))

DEFINE_JOB(q16, gabion_q16, Q16)
DEFINE_JOB(f32, float, F32)

SCENARIO(fence_q16) { run_q16(s); }

SCENARIO(fence_f32) { run_f32(s); }
