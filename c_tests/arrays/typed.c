/* The library takes each typed array, and rays meet it where they meet a world that was baked from the same result. */
#include "baked.h"
#include "check.h"

#ifdef FIXED
#define TYPED(name) name##_q16
#define ONE 65536.0
typedef gabion_q16 number;
#else
#define TYPED(name) name##_f32
#define ONE 1.0
typedef float number;
#endif

#define RAYS_A_SIDE 23
#define NOTHING -1000.0f

/* The height at which a ray from above meets a body. */
static double top_of(const gabion_collide_body *body, double x, double z) {
    const float from[] = {(float)x, 100, (float)z}, to[] = {(float)x, -100, (float)z};
    gabion_collide_hit_f32 hit;
    hit.size = sizeof hit;
    CHECK_OK(gabion_collide_ray_f32(body, 1, GABION_COLLIDE_ALL, from, to, &hit));
    return hit.found ? hit.position[1] : NOTHING;
}

static gabion_collide_body body_of(const void *blob, size_t size, gabion_collide_world *world) {
    gabion_collide_body body;
    CHECK_OK(gabion_collide_open(blob, size, world));
    CHECK_OK(gabion_collide_body_from_world(world, &body));
    return body;
}

static void check_same_tops(const gabion_collide_body *body, const void *blob, size_t size, double tolerance) {
    gabion_collide_world world;
    const gabion_collide_body expected = body_of(blob, size, &world);
    gabion_aabb_f32 bounds;
    CHECK_OK(gabion_collide_bounds_f32(&world, &bounds));
    int hits = 0;
    for (int ray = 0; ray < RAYS_A_SIDE * RAYS_A_SIDE; ray++) {
        const int column = ray % RAYS_A_SIDE, row = ray / RAYS_A_SIDE;
        const double x = bounds.min[0] + (bounds.max[0] - bounds.min[0]) * (column + 0.5) / RAYS_A_SIDE;
        const double z = bounds.min[2] + (bounds.max[2] - bounds.min[2]) * (row + 0.5) / RAYS_A_SIDE;
        CHECK_NEAR(top_of(body, x, z), top_of(&expected, x, z), tolerance);
        hits += top_of(body, x, z) > NOTHING;
    }
    CHECK(hits > RAYS_A_SIDE);
}

static uint8_t scratch[1 << 16], built[1 << 16];

static gabion_collide_builder *begin(gabion_collide_capacity capacity) {
    gabion_collide_builder *builder;
    CHECK_OK(gabion_collide_begin(&capacity, scratch, sizeof scratch, built, sizeof built, &builder));
    return builder;
}

static void check_builds(gabion_collide_builder *builder, const void *expected, size_t expected_size) {
    size_t size;
    CHECK_OK(gabion_collide_finish(builder, &size));
    gabion_collide_world world;
    const gabion_collide_body body = body_of(built, size, &world);
    check_same_tops(&body, expected, expected_size, 0.001);
}

static void check_boxes(void) {
    const gabion_collide_capacity capacity = {COUNT_OF(boxes), 0, 0, 0};
    gabion_collide_builder *builder = begin(capacity);
    CHECK_OK(TYPED(gabion_collide_add_boxes)(builder, boxes, COUNT_OF(boxes), NULL, 0, NULL));
    check_builds(builder, boxes_world, sizeof boxes_world);
}

static void check_parts(void) {
    const gabion_collide_capacity capacity = {0, COUNT_OF(parts_starts) - 1, COUNT_OF(parts), 0};
    gabion_collide_builder *builder = begin(capacity);
    for (uint32_t part = 0; part < capacity.parts; part++) {
        const uint32_t first = parts_starts[part], count = parts_starts[part + 1] - first;
        const gabion_collide_tag tag = {part, 1};
        CHECK_OK(TYPED(gabion_collide_add_part)(builder, parts[first], count, 0, tag));
    }
    check_builds(builder, parts_world, sizeof parts_world);
}

/* The voxels were made of the boxes. */
static void check_voxels(void) {
    gabion_collide_world world;
    const gabion_collide_body expected = body_of(boxes_world, sizeof boxes_world, &world);
    gabion_collide_blocks blocks;
    gabion_collide_body body;
    CHECK_OK(TYPED(gabion_collide_body_from_voxels)(&voxels_grid, &voxels_lattice, 1, &blocks, &body));
    for (size_t index = 0; index < COUNT_OF(boxes); index++) {
        const number *low = boxes[index].min, *high = boxes[index].max;
        const double x = (low[0] + high[0]) / ONE / 2, z = (low[2] + high[2]) / ONE / 2;
        CHECK_NEAR(top_of(&body, x, z), top_of(&expected, x, z), voxels_lattice.spacing / ONE);
    }
}

static void check_ground(void) {
    gabion_collide_world world;
    const gabion_collide_body expected = body_of(island_world, sizeof island_world, &world);
    const gabion_tess_options options = island_options();
    CHECK(island_count > 100 && island_count == COUNT_OF(island) && island_vertex_count == COUNT_OF(island_heights));
    for (size_t index = 0; index < island_count; index++) {
        double middle[] = {island_lattice.origin[0] / ONE, island_lattice.origin[1] / ONE}, height = 0;
        for (int corner = 0; corner < 3; corner++) {
            const uint32_t vertex = island[index].vertices[corner];
            height += island_heights[vertex] / ONE / 3;
            for (uint32_t axis = 0; axis < 2; axis++) {
                const double step = island_lattice.cell_size[axis] / ONE / GABION_TESS_STEPS_PER_CELL;
                middle[axis] += island_vertices[2 * vertex + axis] * step / 3;
            }
        }
        CHECK_NEAR(top_of(&expected, middle[0], -middle[1]), height, 0.01);
        const number point[] = {(number)(middle[0] * ONE), (number)(middle[1] * ONE)};
        uint32_t region;
        CHECK_OK(TYPED(gabion_tess_region_at)(island_vertices, island_vertex_count, island, island_count, point,
                                              &island_lattice, &options, &region));
        CHECK(region == island[index].region);
    }
    CHECK(tile_0_0_count > 0 && tile_0_7_count == 0 && tile_0_7_vertex_count == 0);
}

void check_typed_arrays(void) {
    check_boxes();
    check_parts();
    check_voxels();
    check_ground();
}
