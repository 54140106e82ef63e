/* The calls that the feature `micromath` adds, each beside the call that it stands in for. */
#include "scenario.h"

#define REPEATS 100

static const gabion_fence_piece_f32 piece = {
    .cable = {.from = {{0, 0, 0}, {0.5f, 0.5f, 0.5f}}, .to = {{8, 2, 4}, {0.5f, 0.5f, 0.5f}}, .width = 0.0625f},
    .block = {1, 0, 1},
    .entry = {0.5f, 0.75f, 0},
    .exit = {1, 0.875f, 0.25f},
    .flags = GABION_FENCE_LIVE | GABION_FENCE_BENT_EXIT,
};

typedef gabion_status mesh_call(const gabion_fence_piece_f32 *, gabion_fence_vertex_f32 *, size_t, size_t *, uint16_t *,
                                size_t, size_t *);
typedef gabion_status spark_call(const gabion_fence_piece_f32 *, uint64_t, uint32_t, gabion_fence_spark_f32 *);

static void meshes(scenario *s, mesh_call *mesh) {
    gabion_fence_vertex_f32 *vertices = TAKE(gabion_fence_vertex_f32, GABION_FENCE_MAX_MESH_VERTICES);
    uint16_t *indices = TAKE(uint16_t, GABION_FENCE_MAX_MESH_INDICES);
    size_t vertex_count, index_count;
    for (int i = 0; i < REPEATS; i++) {
        EXPECT_OK(mesh(&piece, vertices, GABION_FENCE_MAX_MESH_VERTICES, &vertex_count, indices,
                       GABION_FENCE_MAX_MESH_INDICES, &index_count));
    }
    scenario_hash(s, vertices, vertex_count * sizeof *vertices);
    scenario_hash(s, indices, index_count * sizeof *indices);
}

static void sparks(scenario *s, spark_call *next_spark) {
    gabion_fence_spark_f32 spark = {0};
    for (int i = 0; i < REPEATS; i++) EXPECT_OK(next_spark(&piece, spark.time, 50, &spark));
    scenario_hash_int(s, (int64_t)spark.time);
    scenario_hash(s, &spark.at, sizeof spark.at);
    scenario_hash(s, spark.direction, sizeof spark.direction);
}

SCENARIO(fence_mesh_exact_f32) { meshes(s, gabion_fence_mesh_f32); }
SCENARIO(fence_mesh_approx_f32) { meshes(s, gabion_fence_mesh_approx_f32); }
SCENARIO(fence_spark_exact_f32) { sparks(s, gabion_fence_next_spark_f32); }
SCENARIO(fence_spark_approx_f32) { sparks(s, gabion_fence_next_spark_approx_f32); }
