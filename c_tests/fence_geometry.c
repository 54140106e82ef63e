/* The calls that take no fence, and the fixed-point calls that do. */
#include <math.h>

#include "check.h"

enum { ONE = GABION_Q16_ONE, HALF = ONE / 2 };

static const gabion_fence_cable_f32 CABLE = {
    {{2000000, 0, -1}, {0.5f, 0.5f, 0.5f}}, {{2000002, 0, 1}, {0.5f, 0.5f, 0.5f}}, 0.125f, 3};
static const gabion_fence_cable_q16 CABLE_Q16 = {
    {{2000000, 0, -1}, {HALF, HALF, HALF}}, {{2000002, 0, 1}, {HALF, HALF, HALF}}, ONE / 8, 3};

static uint32_t is_past(void *user, const int32_t *block) { return block[2] >= *(const int32_t *)user; }

static void check_lines(void) {
    gabion_fence_position_f32 nowhere = CABLE.to;
    gabion_fence_crossing_f32 crossings[5];
    gabion_fence_crossing_q16 fixed[5];
    gabion_fence_ray_hit_f32 hit;
    gabion_fence_ray_hit_q16 fixed_hit;
    int32_t wall = 1;
    size_t count;
    CHECK_STATUS(gabion_fence_traverse_f32(&CABLE.from, &CABLE.to, crossings, 2, &count), GABION_OUTPUT_TOO_SMALL);
    CHECK_OK(gabion_fence_traverse_f32(&CABLE.from, &CABLE.to, crossings, count, &count));
    CHECK(count == 5 && crossings[2].block[0] == 2000001 && crossings[2].entry[2] == 0 && crossings[2].exit[2] == 1);
    CHECK_OK(gabion_fence_traverse_q16(&CABLE_Q16.from, &CABLE_Q16.to, fixed, 5, &count));
    CHECK(count == 5 && fixed[2].exit[2] == ONE && fixed[4].exit[0] == HALF);

    CHECK_OK(gabion_fence_raycast_f32(&CABLE.from, &CABLE.to, is_past, &wall, &hit));
    CHECK(hit.at.block[2] == 1 && hit.at.offset[1] == 0.5f && hit.normal[2] == -1);
    wall = 2;
    CHECK_STATUS(gabion_fence_raycast_q16(&CABLE_Q16.from, &CABLE_Q16.to, is_past, &wall, &fixed_hit),
                 GABION_NOT_FOUND);

    nowhere.offset[1] = NAN;
    CHECK_STATUS(gabion_fence_traverse_f32(&CABLE.from, &nowhere, crossings, 5, &count), GABION_NOT_FINITE);
    CHECK_STATUS(gabion_fence_traverse_f32(NULL, &CABLE.to, crossings, 5, &count), GABION_BAD_POINTER);
}

static void check_pieces(void) {
    gabion_fence_slice_options_f32 options;
    CHECK_OK(gabion_fence_slice_options_init_f32(&options, sizeof options));
    gabion_fence_vertex_f32 vertices[GABION_FENCE_MAX_MESH_VERTICES];
    uint16_t indices[GABION_FENCE_MAX_MESH_INDICES];
    gabion_fence_piece_f32 pieces[3];
    gabion_aabb_f32 boxes[16];
    size_t count, index_count;
    CHECK_OK(gabion_fence_cable_pieces_f32(&CABLE, pieces, 3, &count));
    CHECK(count == 3);
    CHECK_OK(gabion_fence_slices_f32(&pieces[1], NULL, boxes, 16, &count));
    CHECK(count == 16 && boxes[0].min[0] == -0.0625f && boxes[0].max[2] == 0.125f);
    options.tolerance = 0.25f;
    options.wall = 1;
    CHECK_OK(gabion_fence_slices_f32(&pieces[1], &options, boxes, 16, &count));
    CHECK(count == 3 && boxes[2].min[1] == 0 && boxes[2].max[1] == 1);

    CHECK_STATUS(gabion_fence_mesh_f32(pieces, NULL, 0, &count, NULL, 0, &index_count), GABION_OUTPUT_TOO_SMALL);
    CHECK_OK(gabion_fence_mesh_f32(&pieces[1], vertices, count, &count, indices, index_count, &index_count));
    CHECK(count == 16 && index_count == 24 && vertices[0].normal[1] == 1 && vertices[0].position[1] == 0.5625f);
    CHECK_NEAR(vertices[8].uv[0] - vertices[0].uv[0], 1.41421, 1e-4);
}

static void check_fixed_piece(gabion_fence_piece_q16 piece) {
    gabion_fence_slice_options_q16 options;
    CHECK_OK(gabion_fence_slice_options_init_q16(&options, sizeof options));
    gabion_fence_vertex_q16 vertices[GABION_FENCE_MAX_MESH_VERTICES];
    uint16_t indices[GABION_FENCE_MAX_MESH_INDICES];
    gabion_fence_spark_q16 spark;
    gabion_aabb_q16 box;
    gabion_q16 line[9];
    size_t count, index_count;
    options.count = 1;
    CHECK_OK(gabion_fence_slices_q16(&piece, &options, &box, 1, &count));
    CHECK(box.min[0] == -ONE / 16 && box.max[1] == HALF + ONE / 16);

    piece.flags = GABION_FENCE_LIVE | GABION_FENCE_BENT_ENTRY;
    CHECK_OK(gabion_fence_mesh_q16(&piece, vertices, COUNT_OF(vertices), &count, indices, COUNT_OF(indices),
                                   &index_count));
    CHECK(count == 28 && index_count == 54);
    CHECK_OK(gabion_fence_centre_line_q16(&piece, line));
    CHECK_OK(gabion_fence_next_spark_q16(&piece, 41, 1, &spark));
    CHECK(spark.time == 42 && spark.at.offset[1] == line[1] && line[1] != HALF && line[4] == HALF);
}

static void check_fixed_fence(void) {
    const int32_t *from = CABLE.from.block, *to = CABLE.to.block, middle[3] = {2000001, 0, 0};
    const gabion_fence_capacity capacity = {2, 1, 0};
    const gabion_fence_position_q16 eye = {{2000001, 3, 0}, {HALF, HALF, HALF}};
    const gabion_q16 down[3] = {0, -1, 0};
    const gabion_aabb_q16 whole_block = {{0, 0, 0}, {ONE, ONE, ONE}};
    gabion_fence_options_q16 options;
    CHECK_OK(gabion_fence_options_init_q16(&options, sizeof options));
    gabion_fence_pick_options_q16 pick;
    CHECK_OK(gabion_fence_pick_options_init_q16(&pick, sizeof pick));
    gabion_fence_piece_q16 pieces[3], alone[3];
    gabion_fence_pole_q16 pole;
    gabion_fence_hit_q16 hit;
    gabion_fence *fence;
    size_t size = gabion_fence_memory_size(&capacity), count;
    void *memory = check_scratch(size);
    options.levels = 1;
    options.width = CABLE_Q16.width;
    options.seed = CABLE_Q16.seed;
    CHECK_OK(gabion_fence_init_q16(&capacity, &options, memory, size, &fence));
    CHECK_OK(gabion_fence_add_pole(fence, from));
    CHECK_OK(gabion_fence_add_pole(fence, to));
    CHECK_OK(gabion_fence_add_span(fence, from, to, NULL, NULL, NULL));
    CHECK_OK(gabion_fence_get_options_q16(fence, &options));
    CHECK_OK(gabion_fence_get_pole_q16(fence, to, &pole));
    CHECK(options.heights[1] == 0 && pole.rotation_degrees == 135 * ONE);

    CHECK_OK(gabion_fence_span_pieces_q16(fence, from, to, pieces, 3, &count));
    CHECK_OK(gabion_fence_cable_pieces_q16(&CABLE_Q16, alone, 3, &count));
    CHECK(memcmp(pieces, alone, sizeof pieces) == 0);
    CHECK_OK(gabion_fence_pieces_in_q16(fence, middle, middle, pieces, 3, &count));
    CHECK_OK(gabion_fence_pick_q16(fence, &eye, down, &pick, &hit));
    CHECK(count == 1 && memcmp(&hit.piece, pieces, sizeof hit.piece) == 0);
    CHECK_NEAR(hit.distance, 3 * ONE - ONE / 16, 1); /* Distances are rounded down to the lattice. */
    CHECK_STATUS(gabion_fence_touch_q16(fence, middle, &whole_block, NULL, pieces), GABION_NOT_FOUND);
    check_scratch_free(memory);
    check_fixed_piece(hit.piece);
}

static void check_rotation(void) {
    const int32_t pole[3] = {0, 0, 0}, neighbours[6] = {4, 1, 0, 0, 0, 9};
    gabion_q16 fixed;
    float degrees;
    CHECK_OK(gabion_fence_pole_rotation_f32(pole, neighbours, 1, 0, &degrees));
    CHECK_OK(gabion_fence_pole_rotation_q16(pole, neighbours, 2, 1, &fixed));
    CHECK(degrees == 90 && fixed == 225 * ONE);
}

int main(void) {
    check_lines();
    check_pieces();
    check_fixed_fence();
    check_rotation();
    return 0;
}
