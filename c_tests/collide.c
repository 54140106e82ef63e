/* Building worlds, making bodies, queries and moves, and the status of each misuse. */
#include <math.h>

#include "check.h"

#define ALL GABION_COLLIDE_ALL
#define ONE GABION_Q16_ONE
#define AT(x, y, z) ((const float[3]){x, y, z})

enum { STEP, WALL, ROOF, FLOOR = 10, RAMP };
enum { SOLID = 1, GLASS = 2 };

static const gabion_collide_capacity CAPACITY = {.boxes = 3, .parts = 1, .part_vertices = 6, .triangles = 2};
static const gabion_aabb_f32 BOXES[] = {{{2, 0, -1}, {4, 0.25f, 1}}, {{4, 0, -8}, {5, 3, 8}}, {{-1, 3, -1}, {1, 4, 1}}};
static const float CORNERS[4][3] = {{-8, 0, -8}, {8, 0, -8}, {-8, 0, 8}, {8, 0, 8}};
static const uint16_t INDICES[] = {0, 2, 1, 1, 2, 3};
static const gabion_mesh_f32 QUAD = {CORNERS[0], 4, 0, INDICES, 6, 2, NULL};
static const float WEDGE[6][4] = {{-2, 0, -1}, {-4, 0, -1}, {-4, 1, -1}, {-2, 0, 1}, {-4, 0, 1}, {-4, 1, 1}};

/* The blob starts at an odd address. */
static unsigned char memory[2048], *const blob = memory + 1;
static size_t blob_size;
static void *scratch;
static gabion_collide_world world;
static gabion_collide_body level;

static gabion_collide_builder *begin(size_t blob_capacity) {
    gabion_collide_builder *builder;
    CHECK(blob_capacity < sizeof memory);
    size_t scratch_size = gabion_collide_builder_scratch_size(&CAPACITY);
    CHECK_OK(gabion_collide_begin(&CAPACITY, scratch, scratch_size, blob, blob_capacity, &builder));
    return builder;
}

static gabion_collide_counts finish(gabion_collide_builder *builder) {
    gabion_collide_counts counts;
    CHECK_OK(gabion_collide_finish(builder, &blob_size));
    CHECK_OK(gabion_collide_open(blob, blob_size, &world));
    CHECK_OK(gabion_collide_body_from_world(&world, &level));
    CHECK_OK(gabion_collide_describe(&world, &counts));
    return counts;
}

static gabion_collide_hit_f32 ray(const gabion_collide_body *bodies, size_t count, const float *from, const float *to) {
    gabion_collide_hit_f32 hit = {.size = sizeof hit};
    CHECK_OK(gabion_collide_ray_f32(bodies, count, ALL, from, to, &hit));
    return hit;
}

static gabion_status status_of_a_ray(const gabion_collide_body *bodies, size_t count) {
    gabion_collide_hit_f32 hit = {.size = sizeof hit};
    return gabion_collide_ray_f32(bodies, count, ALL, AT(0, 1, 0), AT(0, -1, 0), &hit);
}

static void a_builder_needs_its_memory(void) {
    const gabion_collide_capacity too_many = {.boxes = GABION_COLLIDE_MAX_SHAPES + 1};
    size_t size = gabion_collide_builder_scratch_size(&CAPACITY), needed;
    gabion_collide_builder *builder = begin(64);
    CHECK_STATUS(gabion_collide_add_boxes_f32(builder, BOXES, 3, NULL, 0, NULL), GABION_OUTPUT_TOO_SMALL);
    CHECK_STATUS(gabion_collide_finish(builder, &needed), GABION_OUTPUT_TOO_SMALL);
    CHECK(needed == gabion_collide_blob_size(&CAPACITY));
    CHECK_STATUS(gabion_collide_finish(builder, &needed), GABION_WRONG_STATE);
    CHECK_STATUS(gabion_collide_add_boxes_f32(builder, BOXES, 3, NULL, 0, NULL), GABION_WRONG_STATE);

    CHECK_STATUS(gabion_collide_begin(&CAPACITY, scratch, size - 1, blob, 64, &builder), GABION_SCRATCH_TOO_SMALL);
    CHECK_STATUS(gabion_collide_add_mesh_f32(builder, &QUAD, NULL, 0, NULL), GABION_BAD_POINTER);
    CHECK_STATUS(gabion_collide_begin(&CAPACITY, scratch, size, NULL, 64, &builder), GABION_BAD_POINTER);
    CHECK(gabion_collide_builder_scratch_size(&too_many) == 0 && gabion_collide_blob_size(NULL) == 0);
    CHECK_STATUS(gabion_collide_begin(&too_many, scratch, 0, blob, 0, &builder), GABION_OUT_OF_RANGE);
}

static void a_refused_item_is_named_and_the_builder_goes_on(void) {
    const gabion_aabb_f32 boxes[] = {BOXES[0], {{0, 0, 0}, {1, NAN, 1}}, {{0, 0, 0}, {1, -1, 1}}, {{0}, {16001}}};
    const gabion_collide_tag tags[2] = {{0, SOLID}, {1, SOLID}};
    const uint32_t past_the_end[] = {0, 2, 1, 1, 2, 4};
    const gabion_mesh_f32 torn = {CORNERS[0], 4, 0, past_the_end, 6, 4, NULL};
    gabion_collide_builder *builder = begin(gabion_collide_blob_size(&CAPACITY));
    size_t added;
    CHECK_STATUS(gabion_collide_add_boxes_f32(builder, boxes, 4, NULL, 0, &added), GABION_NOT_FINITE);
    CHECK(added == 1);
    CHECK_STATUS(gabion_collide_add_boxes_f32(builder, boxes + 2, 1, NULL, 0, &added), GABION_INVALID_OPTION);
    CHECK(added == 0);
    CHECK_STATUS(gabion_collide_add_boxes_f32(builder, boxes + 3, 1, NULL, 0, NULL), GABION_OUT_OF_RANGE);
    CHECK_STATUS(gabion_collide_add_boxes_f32(builder, BOXES, 3, tags, 2, NULL), GABION_INVALID_OPTION);
    CHECK_STATUS(gabion_collide_add_mesh_f32(builder, &torn, tags, 2, &added), GABION_BAD_INDEX);
    CHECK(added == 1);
    CHECK_STATUS(gabion_collide_add_part_f32(builder, CORNERS[0], 4, 0, tags[0]), GABION_EMPTY);
    CHECK_STATUS(gabion_collide_add_part_f32(builder, WEDGE[0], 6, 8, tags[0]), GABION_INVALID_OPTION);
    CHECK_OK(gabion_collide_add_boxes_f32(builder, BOXES, 3, NULL, 0, NULL));
    CHECK_STATUS(gabion_collide_add_boxes_f32(builder, BOXES, 3, NULL, 0, &added), GABION_FULL);
    CHECK(added == 1);
    gabion_collide_counts counts = finish(builder);
    CHECK(counts.boxes == 5 && counts.parts == 0 && counts.triangles == 1);
}

static void a_mesh_without_indices_is_transformed(void) {
    const gabion_q16 corners[] = {0, 0, 0, ONE, 0, 0, 0, 0, ONE};
    gabion_q16 transform[] = {2 * ONE, 0, 0, 0, 0, ONE, 0, 5 * ONE, 0, 0, 3 * ONE, 0};
    const gabion_mesh_q16 mesh = {corners, 3, 0, NULL, 0, 0, transform};
    gabion_collide_builder *builder = begin(gabion_collide_blob_size(&CAPACITY));
    gabion_aabb_q16 bounds;
    CHECK_OK(gabion_collide_add_mesh_q16(builder, &mesh, NULL, 0, NULL));
    transform[3] = INT32_MAX;
    CHECK_STATUS(gabion_collide_add_mesh_q16(builder, &mesh, NULL, 0, NULL), GABION_OUT_OF_RANGE);
    CHECK(finish(builder).triangles == 1);
    CHECK_OK(gabion_collide_bounds_q16(&world, &bounds));
    CHECK(bounds.max[0] == 2 * ONE && bounds.min[1] == 5 * ONE && bounds.max[2] == 3 * ONE);
}

static void build_the_level(void) {
    const gabion_collide_tag of_boxes[] = {{STEP, SOLID}, {WALL, GLASS}, {ROOF, SOLID}}, of_floor = {FLOOR, SOLID};
    gabion_collide_builder *builder = begin(gabion_collide_blob_size(&CAPACITY));
    gabion_aabb_f32 bounds;
    CHECK_OK(gabion_collide_add_boxes_f32(builder, BOXES, 3, of_boxes, 3, NULL));
    CHECK_OK(gabion_collide_add_mesh_f32(builder, &QUAD, &of_floor, 1, NULL));
    CHECK_OK(gabion_collide_add_part_f32(builder, WEDGE[0], 6, sizeof WEDGE[0], (gabion_collide_tag){RAMP, SOLID}));
    gabion_collide_counts counts = finish(builder);
    CHECK(counts.boxes == 3 && counts.parts == 1 && counts.triangles == 2);
    CHECK_OK(gabion_collide_bounds_f32(&world, &bounds));
    CHECK(bounds.min[0] == -8 && bounds.max[1] == 4);
}

static void rays_and_sweeps_give_the_first_shape_in_the_mask(void) {
    gabion_collide_hit_f32 hit = ray(&level, 1, AT(-3, 1.5f, 0), AT(-3, -0.5f, 0));
    CHECK(hit.found && hit.fraction == 0.5f && hit.position[1] == 0.5f && hit.shape.tag.number == RAMP);
    CHECK_NEAR(hit.normal[0], 0.4472, 1e-3);
    CHECK(ray(&level, 1, AT(4.5f, 1, 0), AT(9, 1, 0)).started_inside);

    CHECK_OK(gabion_collide_ray_f32(&level, 1, SOLID, AT(0, 1, 0), AT(9, 1, 0), &hit));
    CHECK(!hit.found && hit.fraction == 1 && hit.position[0] == 9 && hit.normal[0] == 0 && hit.shape.tag.kinds == 0);
    CHECK(!ray(NULL, 0, AT(0, 1, 0), AT(0, -1, 0)).found);

    CHECK_OK(gabion_collide_sweep_f32(&level, 1, ALL, AT(0, 1, 0), AT(7, 1, 0), AT(0.5f, 0.5f, 0.5f), &hit));
    CHECK(hit.position[0] == 3.5f && hit.normal[0] == -1);
    CHECK(hit.shape.tag.number == WALL && hit.shape.tag.kinds == GLASS);
}

static void a_query_refuses_bad_arguments_and_fills_only_its_size(void) {
    const float *up = AT(0, 1, 0), *down = AT(0, -1, 0);
    gabion_collide_hit_f32 hit = {.size = offsetof(gabion_collide_hit_f32, position), .position = {7}};
    CHECK_OK(gabion_collide_ray_f32(&level, 1, ALL, up, down, &hit));
    CHECK(hit.fraction == 0.5f && hit.position[0] == 7);
    CHECK_STATUS(gabion_collide_ray_f32(&level, 1, ALL, up, AT(0, NAN, 0), &hit), GABION_NOT_FINITE);
    CHECK_STATUS(gabion_collide_ray_f32(&level, 1, ALL, up, AT(0, 16001, 0), &hit), GABION_OUT_OF_RANGE);
    CHECK_STATUS(gabion_collide_ray_f32(&level, 1, ALL, NULL, down, &hit), GABION_BAD_POINTER);
    CHECK_STATUS(gabion_collide_ray_f32(&level, 1, ALL, up, down, NULL), GABION_BAD_POINTER);
    CHECK_STATUS(gabion_collide_sweep_f32(&level, 1, ALL, up, down, down, &hit), GABION_INVALID_OPTION);
    hit.size = 0;
    CHECK_STATUS(gabion_collide_ray_f32(&level, 1, ALL, up, down, &hit), GABION_INVALID_OPTION);
}

static void overlaps_and_surfaces_count_what_does_not_fit(void) {
    const float *centre = AT(4, 0.5f, 0), *half = AT(0.5f, 0.5f, 0.5f);
    const gabion_q16 on_the_floor[3] = {0, ONE / 2, 0}, half_q16[3] = {ONE / 2, ONE / 2, ONE / 2};
    gabion_collide_shape shapes[2];
    gabion_collide_triangle_f32 triangles[12];
    size_t count;
    uint32_t any;
    CHECK_STATUS(gabion_collide_overlap_f32(&level, 1, ALL, centre, half, shapes, 1, &count), GABION_OUTPUT_TOO_SMALL);
    CHECK(count == 2);
    CHECK_OK(gabion_collide_overlap_f32(&level, 1, SOLID, centre, half, shapes, 2, &count));
    CHECK(count == 1 && shapes[0].tag.number == STEP);
    CHECK_OK(gabion_collide_overlap_any_f32(&level, 1, ALL, centre, half, &any));
    CHECK(any == 1);
    CHECK_OK(gabion_collide_overlap_any_q16(&level, 1, ALL, on_the_floor, half_q16, &any));
    CHECK(any == 0);

    CHECK_STATUS(gabion_collide_surfaces_f32(&level, 1, GLASS, centre, half, NULL, 0, &count), GABION_OUTPUT_TOO_SMALL);
    CHECK_OK(gabion_collide_surfaces_f32(&level, 1, GLASS, centre, half, triangles, count, &count));
    CHECK(count == 12 && triangles[11].shape.tag.number == WALL && triangles[11].corners[2][0] >= 4);
}

static void a_copy_of_a_body_has_its_own_pose(void) {
    const float quarter_turn[4] = {0, 0.70710678f, 0, 0.70710678f}, none[4] = {0};
    gabion_collide_body bodies[2] = {level, level};
    CHECK_OK(gabion_collide_pose_f32(&bodies[1], AT(0, 10, 0), quarter_turn));
    CHECK_STATUS(gabion_collide_pose_f32(&bodies[1], AT(0, 0, 0), none), GABION_BAD_ROTATION);
    CHECK_STATUS(gabion_collide_pose_f32(&bodies[1], AT(15999, 0, 0), NULL), GABION_OUT_OF_RANGE);
    CHECK_STATUS(gabion_collide_pose_f32(&bodies[1], AT(NAN, 0, 0), NULL), GABION_NOT_FINITE);
    gabion_collide_hit_f32 hit = ray(bodies, 2, AT(0, 11, 0), AT(0, 11, -8));
    CHECK(hit.shape.body == 1 && hit.shape.tag.number == WALL);
    CHECK_NEAR(hit.position[2], -4, 1e-3);
    CHECK(ray(bodies, 2, AT(0, 1, 0), AT(8, 1, 0)).position[0] == 4);
}

static void a_body_or_a_world_that_was_not_made_is_refused(void) {
    gabion_collide_body bodies[2] = {level};
    gabion_collide_world other;
    gabion_collide_counts counts;
    CHECK_STATUS(status_of_a_ray(NULL, 1), GABION_BAD_POINTER);
    for (int junk = 0; junk <= 0xA5; junk += 0xA5) {
        memset(&bodies[1], junk, sizeof bodies[1]);
        memset(&other, junk, sizeof other);
        CHECK_STATUS(status_of_a_ray(bodies, 2), GABION_WRONG_STATE);
        CHECK_STATUS(gabion_collide_pose_f32(&bodies[1], AT(0, 0, 0), NULL), GABION_WRONG_STATE);
        CHECK_STATUS(gabion_collide_describe(&other, &counts), GABION_WRONG_STATE);
    }
    CHECK_STATUS(gabion_collide_body_from_world(&other, &bodies[0]), GABION_WRONG_STATE);
    CHECK_STATUS(status_of_a_ray(bodies, 1), GABION_WRONG_STATE);

    other = world;
    CHECK_OK(gabion_collide_body_from_world(&other, &bodies[0]));
    CHECK_OK(status_of_a_ray(bodies, 1));
    CHECK_STATUS(gabion_collide_open(blob, blob_size - 4, &other), GABION_DAMAGED);
    CHECK_STATUS(status_of_a_ray(bodies, 1), GABION_WRONG_STATE);
}

static void offer_a_crate(void *crate, const gabion_aabb_q16 *region, gabion_collide_sink *sink) {
    const gabion_aabb_q16 inverted = {{ONE, 0, 0}, {0, ONE, ONE}};
    const gabion_collide_tag tag = {77, SOLID};
    CHECK(region->min[0] <= region->max[0]);
    CHECK_STATUS(gabion_collide_offer_box_q16(sink, &inverted, tag), GABION_INVALID_OPTION);
    CHECK_STATUS(gabion_collide_offer_box_q16(NULL, crate, tag), GABION_BAD_POINTER);
    CHECK_OK(gabion_collide_offer_box_q16(sink, crate, tag));
}

static void voxels_and_a_callback_are_seen_as_they_are_now(void) {
    const float *from = AT(0, 0.25f, 0.25f), *to = AT(8, 0.25f, 0.25f);
    const gabion_lattice_f32 lattice = {{0, 0, 0}, 0.5f}, too_fine = {{0, 0, 0}, 1e-4f};
    uint64_t row = 1 << 6;
    const gabion_grid grid = {{{0, 0, 0}, {8, 1, 1}}, &row, 1};
    gabion_aabb_q16 crate = {{5 * ONE, 0, 0}, {6 * ONE, ONE, ONE}};
    gabion_collide_blocks blocks;
    gabion_collide_body voxels, own;
    CHECK_STATUS(gabion_collide_body_from_voxels_f32(&grid, &too_fine, SOLID, &blocks, &voxels), GABION_INVALID_OPTION);
    CHECK_STATUS(gabion_collide_body_from_voxels_f32(&grid, &lattice, SOLID, NULL, &voxels), GABION_BAD_POINTER);
    CHECK_OK(gabion_collide_body_from_voxels_f32(&grid, &lattice, SOLID, &blocks, &voxels));
    CHECK(ray(&voxels, 1, from, to).position[0] == 3);
    row |= 1 << 2;
    CHECK(ray(&voxels, 1, from, to).shape.tag.number == 2);

    CHECK_STATUS(gabion_collide_body_from_callback_q16(NULL, NULL, ONE, NULL, &blocks, &own), GABION_BAD_POINTER);
    CHECK_STATUS(gabion_collide_body_from_callback_q16(offer_a_crate, NULL, 0, NULL, &blocks, &own),
                 GABION_INVALID_OPTION);
    CHECK_OK(gabion_collide_body_from_callback_q16(offer_a_crate, &crate, ONE, NULL, &blocks, &own));
    CHECK(ray(&own, 1, from, to).shape.tag.number == 77);
    crate.min[0] = 2 * ONE;
    CHECK(ray(&own, 1, from, to).position[0] == 2);
    CHECK_STATUS(status_of_a_ray(&voxels, 1), GABION_WRONG_STATE);
}

static void a_fence_is_seen_as_it_is_now(void) {
    const int32_t poles[2][3] = {{50004, 0, -2}, {50004, 0, 2}}, origin[3] = {50000, 0, 0};
    const float *from = AT(0, 0.5f, 0.5f), *to = AT(8, 0.5f, 0.5f);
    const gabion_fence_capacity capacity = {2, 1, 0};
    unsigned char room[1024];
    gabion_fence *fence;
    gabion_collide_blocks blocks;
    gabion_collide_body body;
    CHECK_OK(gabion_fence_init_f32(&capacity, NULL, room, sizeof room, &fence));
    CHECK_STATUS(gabion_collide_body_from_fence_f32(NULL, origin, NULL, SOLID, &blocks, &body), GABION_BAD_POINTER);
    CHECK_OK(gabion_collide_body_from_fence_f32(fence, origin, NULL, SOLID, &blocks, &body));
    CHECK(!ray(&body, 1, from, to).found);
    for (int i = 0; i < 2; i++) CHECK_OK(gabion_fence_add_pole(fence, poles[i]));
    CHECK_OK(gabion_fence_add_span(fence, poles[0], poles[1], NULL, NULL, NULL));
    CHECK_NEAR(ray(&body, 1, from, to).position[0], 4.5 - 1.0 / 32, 1e-3);
    CHECK(!(ray(&body, 1, from, to).shape.tag.number & GABION_FENCE_LIVE));
    CHECK_OK(gabion_fence_set_powered(fence, poles[0], 1));
    CHECK(ray(&body, 1, from, to).shape.tag.number & GABION_FENCE_LIVE);
}

static gabion_collide_mover_f32 figure(void) {
    gabion_collide_mover_f32 mover;
    CHECK_OK(gabion_collide_mover_init_f32(&mover, sizeof mover));
    mover.half_size[0] = mover.half_size[1] = mover.half_size[2] = 0.5f;
    mover.step_height = 0.3f;
    return mover;
}

static void a_mover_says_what_it_meets(void) {
    const float skin = (float)GABION_COLLIDE_SKIN_Q16 / ONE;
    gabion_collide_mover_f32 mover = figure();
    gabion_collide_contacts_f32 met = {.size = sizeof met};
    CHECK_OK(gabion_collide_place_f32(&level, 1, ALL, &mover, AT(0, 0.25f, 0), &met));
    CHECK(met.escaped && mover.grounded && met.ground.shape.tag.number == FLOOR && met.ground.normal[1] == 1);
    CHECK_NEAR(mover.position[1], 0.5f + skin, skin / 4);

    CHECK_OK(gabion_collide_move_f32(&level, 1, ALL, &mover, AT(0, 9, 0), &met));
    CHECK(!mover.grounded && !met.ground.found && !met.escaped && met.ceiling.shape.tag.number == ROOF);
    CHECK_OK(gabion_collide_move_f32(&level, 1, ALL, &mover, AT(0, -9000, 0), NULL));
    CHECK_OK(gabion_collide_move_f32(&level, 1, ALL, &mover, AT(6, 0, 0.5f), &met));
    CHECK(met.ground.shape.tag.number == STEP && met.wall.shape.tag.number == WALL && met.wall.normal[0] == -1);
    CHECK_NEAR(mover.position[0], 3.5f - skin, skin / 4);
    CHECK_NEAR(mover.position[2], 0.5, skin);
    CHECK_OK(gabion_collide_move_f32(&level, 1, SOLID, &mover, AT(2, 0, 0), &met));
    CHECK(!met.wall.found && mover.position[0] > 5);
}

static void offer_everything(void *user, const gabion_aabb_q16 *region, gabion_collide_sink *sink) {
    const gabion_aabb_q16 everything = {{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}};
    (void)user, (void)region;
    CHECK_OK(gabion_collide_offer_box_q16(sink, &everything, (gabion_collide_tag){0, SOLID}));
}

static void a_move_that_fails_leaves_the_mover(void) {
    gabion_collide_mover_f32 mover = figure(), before, zeroed = {0};
    gabion_collide_contacts_f32 unsized = {0};
    gabion_collide_blocks blocks;
    gabion_collide_body rock;
    const float *ahead = AT(1, 0, 0);
    CHECK_OK(gabion_collide_body_from_callback_q16(offer_everything, NULL, 1000 * ONE, NULL, &blocks, &rock));
    CHECK_STATUS(gabion_collide_place_f32(&rock, 1, ALL, &mover, AT(0, 2, 0), NULL), GABION_START_BLOCKED);
    CHECK(mover.position[1] == 2);
    before = mover;
    CHECK_STATUS(gabion_collide_move_f32(&rock, 1, ALL, &mover, ahead, NULL), GABION_START_BLOCKED);
    CHECK_STATUS(gabion_collide_move_f32(&level, 1, ALL, &mover, AT(INFINITY, 0, 0), NULL), GABION_NOT_FINITE);
    CHECK_STATUS(gabion_collide_move_f32(&level, 1, ALL, &mover, ahead, &unsized), GABION_INVALID_OPTION);
    CHECK_STATUS(gabion_collide_move_f32(&level, 1, ALL, &mover, NULL, NULL), GABION_BAD_POINTER);
    CHECK(memcmp(&mover, &before, sizeof mover) == 0);
    CHECK_STATUS(gabion_collide_move_f32(&level, 1, ALL, NULL, ahead, NULL), GABION_BAD_POINTER);
    CHECK_STATUS(gabion_collide_move_f32(&level, 1, ALL, &zeroed, ahead, NULL), GABION_INVALID_OPTION);
    mover.max_slope = 90;
    CHECK_STATUS(gabion_collide_move_f32(&level, 1, ALL, &mover, ahead, NULL), GABION_INVALID_OPTION);
}

int main(void) {
    scratch = check_scratch(gabion_collide_builder_scratch_size(&CAPACITY));
    a_builder_needs_its_memory();
    a_refused_item_is_named_and_the_builder_goes_on();
    a_mesh_without_indices_is_transformed();
    build_the_level();
    check_scratch_free(scratch);

    rays_and_sweeps_give_the_first_shape_in_the_mask();
    a_query_refuses_bad_arguments_and_fills_only_its_size();
    overlaps_and_surfaces_count_what_does_not_fit();
    a_copy_of_a_body_has_its_own_pose();
    a_body_or_a_world_that_was_not_made_is_refused();
    voxels_and_a_callback_are_seen_as_they_are_now();
    a_fence_is_seen_as_it_is_now();
    a_mover_says_what_it_meets();
    a_move_that_fails_leaves_the_mover();
    return 0;
}
