/* Calls every function of the nav module, in both number types. */
#include "check.h"

#define Q(number) ((gabion_q16)((number) * GABION_Q16_ONE))

/* A hall of 32 x 16 x 16 voxels, with a wall at x = 16 that has a hole of 2 x 2 at y = z = 12. */
static const gabion_window WINDOW = {{0, 0, 0}, {32, 16, 16}};
static const gabion_lattice_f32 UNIT_F32 = {{0, 0, 0}, 1};
static const gabion_lattice_q16 UNIT_Q16 = {{0, 0, 0}, GABION_Q16_ONE};
static unsigned char blob[2048], other[2048];
static size_t blob_size;
static gabion_nav_world world;

static uint64_t row_at(int y, int z) { return y / 2 == 6 && z / 2 == 6 ? 0 : 1u << 16; }

static uint32_t fill_tile(void *calls, const gabion_grid *tile) {
    ++*(int *)calls;
    if (tile->window.min[0] == 0) return GABION_NAV_TILE_EMPTY;
    for (int row = 0; row < 256; row++) tile->words[row] = row_at(row % 16, row / 16) >> 16;
    return GABION_NAV_TILE_WRITTEN;
}

static void check_same_blob(gabion_status status, const size_t *size) {
    CHECK_OK(status);
    CHECK(*size == blob_size && memcmp(blob, other, blob_size) == 0);
    memset(other, 0xA5, sizeof other);
}

static void bakes_agree(void) {
    uint64_t words[256];
    for (int row = 0; row < 256; row++) words[row] = row_at(row % 16, row / 16);
    gabion_grid grid = {WINDOW, words, COUNT_OF(words)};
    size_t size;
    CHECK_STATUS(gabion_nav_bake_grid_f32(&grid, &UNIT_F32, NULL, 0, &size), GABION_OUTPUT_TOO_SMALL);
    CHECK(size <= sizeof blob);
    CHECK_OK(gabion_nav_bake_grid_f32(&grid, &UNIT_F32, blob, size, &blob_size));
    check_same_blob(gabion_nav_bake_grid_q16(&grid, &UNIT_Q16, other, sizeof other, &size), &size);

    gabion_nav_bake_options options;
    CHECK_OK(gabion_nav_bake_options_init(&options, sizeof options));
    options.tile = 16;
    size_t bytes = gabion_nav_bake_tiles_scratch_size(&WINDOW, &options);
    void *scratch = check_scratch(bytes);
    int calls = 0;
    check_same_blob(gabion_nav_bake_tiles_f32(fill_tile, &calls, &UNIT_F32, &WINDOW, &options, scratch, bytes, other,
                                              sizeof other, &size), &size);
    check_same_blob(gabion_nav_bake_tiles_q16(fill_tile, &calls, &UNIT_Q16, &WINDOW, &options, scratch, bytes, other,
                                              sizeof other, &size), &size);
    CHECK(calls == 4);
    CHECK_STATUS(gabion_nav_bake_tiles_q16(NULL, NULL, &UNIT_Q16, &WINDOW, &options, scratch, bytes, NULL, 0, &size),
                 GABION_BAD_POINTER);
    check_scratch_free(scratch);
}

static void a_tetrahedron_is_hollow_unless_solid(void) {
    static const float floats[] = {1, 1, 1, 15, 1, 1, 1, 15, 1, 1, 1, 15};
    static const gabion_q16 fixed[] = {Q(1), Q(1), Q(1), Q(15), Q(1), Q(1), Q(1), Q(15), Q(1), Q(1), Q(1), Q(15)};
    static const uint16_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    const gabion_mesh_f32 mesh_f32 = {floats, 4, 0, indices, 12, 2, NULL};
    const gabion_mesh_q16 mesh_q16 = {fixed, 4, 0, indices, 12, 2, NULL};
    static unsigned char output[1 << 14];
    gabion_nav_bake_options options;
    CHECK_OK(gabion_nav_bake_options_init(&options, sizeof options));
    for (options.solid = 0; options.solid < 2; options.solid++) {
        size_t size, bytes = gabion_nav_bake_meshes_scratch_size(4, &WINDOW, &options);
        void *scratch = check_scratch(bytes);
        CHECK_OK(options.solid ? gabion_nav_bake_meshes_f32(&mesh_f32, 1, &UNIT_F32, &WINDOW, &options, scratch, bytes,
                                                            output, sizeof output, &size)
                               : gabion_nav_bake_meshes_q16(&mesh_q16, 1, &UNIT_Q16, &WINDOW, &options, scratch, bytes,
                                                            output, sizeof output, &size));
        gabion_nav_world baked;
        uint32_t region;
        CHECK_OK(gabion_nav_open(output, size, &baked));
        CHECK_STATUS(gabion_nav_region_f32(&baked, (float[]){4, 4, 4}, &region),
                     options.solid ? GABION_BLOCKED : GABION_OK);
        check_scratch_free(scratch);
    }
}

static void only_a_sound_blob_opens(void) {
    gabion_nav_info info;
    CHECK_STATUS(gabion_nav_open(blob, blob_size - 1, &world), GABION_DAMAGED);
    CHECK_STATUS(gabion_nav_describe(&world, &info), GABION_WRONG_STATE);
    CHECK_OK(gabion_nav_open(blob, blob_size, &world));
    CHECK_OK(gabion_nav_describe(&world, &info));
    CHECK(info.size[0] == 32 && info.cell_count == 3 && info.region_count == 1);

    gabion_aabb_f32 floats;
    gabion_aabb_q16 fixed;
    gabion_q16 spacing;
    uint32_t region;
    CHECK_OK(gabion_nav_bounds_f32(&world, &floats, NULL));
    CHECK_OK(gabion_nav_bounds_q16(&world, &fixed, &spacing));
    CHECK(floats.max[0] == 32 && fixed.max[1] == Q(16) && spacing == Q(1));
    CHECK_STATUS(gabion_nav_region_q16(&world, (gabion_q16[]){-Q(1), 0, 0}, &region), GABION_OUTSIDE);
}

static void paths_in_float(void *scratch, size_t bytes) {
    const float start[] = {2, 2, 2}, goals[] = {16.5f, 2, 2, 30, 2, 2};
    float points[16 * 3], stepped[16 * 3], length, ends[2 * 3];
    size_t count;
    gabion_nav_report_f32 report;
    CHECK_OK(gabion_nav_find_path_f32(&world, start, goals, 2, NULL, NULL, scratch, bytes, points, 16, &count,
                                      &report));
    CHECK(report.progress == GABION_NAV_FOUND && report.goal == 1);
    CHECK_NEAR(report.length, 40.2, 0.1);
    CHECK_OK(gabion_nav_path_length_f32(points, count, &length));
    CHECK_NEAR(length, report.length, 0.01);
    CHECK_OK(gabion_nav_sample_by_fraction_f32(points, count, (float[]){0.5f, 1}, 2, ends));
    CHECK(ends[1] > 11 && ends[3] == 30);
    CHECK_OK(gabion_nav_sample_by_distance_f32(points, count, (float[]){0, 99}, 2, ends));
    CHECK(ends[0] == 2 && ends[3] == 30);

    gabion_nav_search search;
    uint32_t progress;
    CHECK_OK(gabion_nav_search_begin_f32(&world, start, goals, 2, NULL, NULL, scratch, bytes, &search));
    CHECK_STATUS(gabion_nav_search_step_q16(&search, 1, &progress), GABION_WRONG_STATE);
    do CHECK_OK(gabion_nav_search_step_f32(&search, 1, &progress));
    while (progress == GABION_NAV_SEARCHING);
    CHECK_STATUS(gabion_nav_search_path_f32(&search, NULL, 0, &count, &report), GABION_OUTPUT_TOO_SMALL);
    CHECK_OK(gabion_nav_search_path_f32(&search, stepped, count, &count, &report));
    CHECK(memcmp(points, stepped, count * sizeof start) == 0);
}

static void paths_in_fixed_point(void *scratch, size_t bytes) {
    const gabion_q16 start[] = {Q(2), Q(2), Q(2)}, goal[] = {Q(30), Q(2), Q(2)};
    const gabion_aabb_q16 door = {{Q(16), Q(12), Q(12)}, {Q(17), Q(14), Q(14)}};
    gabion_nav_agent_q16 agent = {Q(1), &door, 1};
    gabion_nav_path_options options;
    CHECK_OK(gabion_nav_path_options_init(&options, sizeof options));
    gabion_q16 points[16 * 3], length, middle[3];
    size_t count;
    gabion_nav_report_q16 report;
    CHECK_STATUS(gabion_nav_find_path_q16(&world, start, goal, 1, &agent, &options, scratch, bytes, points, 16, &count,
                                          &report), GABION_UNREACHABLE);
    agent.obstacle_count = 0;
    gabion_nav_search search;
    uint32_t progress;
    CHECK_OK(gabion_nav_search_begin_q16(&world, start, goal, 1, &agent, &options, scratch, bytes, &search));
    CHECK_OK(gabion_nav_search_step_q16(&search, UINT32_MAX, &progress));
    CHECK_OK(gabion_nav_search_path_q16(&search, points, 16, &count, &report));
    CHECK_OK(gabion_nav_path_length_q16(points, count, &length));
    CHECK_NEAR(length, report.length, Q(0.01));
    CHECK_OK(gabion_nav_sample_by_distance_q16(points, count, (gabion_q16[]){length / 2}, 1, middle));
    CHECK(middle[1] == Q(13));
    CHECK_OK(gabion_nav_sample_by_fraction_q16(points, count, (gabion_q16[]){Q(0.5)}, 1, middle));
    CHECK(middle[2] == Q(13));
    options.cost = 7;
    CHECK_STATUS(gabion_nav_search_begin_q16(&world, start, goal, 1, NULL, &options, scratch, bytes, &search),
                 GABION_INVALID_OPTION);
    CHECK_STATUS(gabion_nav_search_step_q16(&search, 1, &progress), GABION_WRONG_STATE);
}

static void rays_and_free_points(void *scratch, size_t bytes) {
    const float from[] = {2, 2, 2}, to[] = {30, 2, 2};
    const gabion_q16 from_q16[] = {Q(2), Q(13), Q(13)}, to_q16[] = {Q(30), Q(13), Q(13)};
    const gabion_nav_agent_f32 ball = {1, NULL, 0};
    uint32_t clear;
    CHECK_OK(gabion_nav_line_of_sight_f32(&world, from, to, NULL, &clear));
    CHECK(clear == 0);
    CHECK_OK(gabion_nav_line_of_sight_q16(&world, from_q16, to_q16, NULL, &clear));
    CHECK(clear == 1);
    gabion_nav_hit_f32 hit;
    gabion_nav_hit_q16 miss;
    CHECK_OK(gabion_nav_raycast_f32(&world, from, to, &ball, &hit));
    CHECK(hit.stopped && hit.point[0] == 15 && hit.distance == 13 && hit.normal[0] == -1);
    CHECK_OK(gabion_nav_raycast_q16(&world, from_q16, to_q16, NULL, &miss));
    CHECK(!miss.stopped);

    float place[3];
    gabion_q16 fixed[3];
    CHECK_OK(gabion_nav_nearest_free_f32(&world, (float[]){16, 2, 2}, 5, &ball, NULL, 0, place));
    CHECK(place[0] == 15 && place[1] == 2);
    CHECK_STATUS(gabion_nav_nearest_free_q16(&world, (gabion_q16[]){-Q(9), 0, 0}, Q(5), NULL, NULL, 0, fixed),
                 GABION_NOT_FOUND);
    CHECK_OK(gabion_nav_random_point_f32(&world, from, 3, 1, &ball, scratch, bytes, place));
    CHECK(place[0] >= 1 && place[0] <= 5 && place[0] != 2);
    CHECK_OK(gabion_nav_random_point_q16(&world, to_q16, Q(3), 1, NULL, scratch, bytes, fixed));
    CHECK(fixed[0] >= Q(27) && fixed[0] != Q(30));
}

/* The goal lies nearer to the wall's far side, and the agent is too wide for the hole. */
static void a_goal_snaps_to_the_near_side(void *scratch, size_t bytes) {
    const gabion_nav_agent_f32 wide = {1.5f, NULL, 0};
    gabion_nav_snap snap;
    uint32_t progress;
    float ends[6];
    CHECK_OK(gabion_nav_snap_begin_f32(&world, (float[]){2, 2, 2}, (float[]){17, 2, 2}, 3, &wide, scratch, bytes,
                                       &snap));
    do CHECK_OK(gabion_nav_snap_step_f32(&snap, 1, &progress, ends));
    while (progress == GABION_NAV_SEARCHING);
    CHECK(progress == GABION_NAV_FOUND && ends[0] == 2 && ends[3] == 14.5f);

    const gabion_nav_agent_q16 wide_q16 = {Q(1.5), NULL, 0};
    const gabion_q16 start[] = {Q(2), Q(2), Q(2)}, goal[] = {Q(17), Q(2), Q(2)};
    gabion_q16 fixed[6];
    CHECK_STATUS(gabion_nav_snap_step_q16(&snap, 1, &progress, fixed), GABION_WRONG_STATE);
    CHECK_OK(gabion_nav_snap_begin_q16(&world, start, goal, Q(2), &wide_q16, scratch, bytes, &snap));
    CHECK_STATUS(gabion_nav_snap_step_q16(&snap, UINT32_MAX, &progress, fixed), GABION_UNREACHABLE);
    CHECK_STATUS(gabion_nav_snap_begin_q16(&world, start, goal, Q(1), &wide_q16, scratch, bytes, &snap),
                 GABION_GOAL_BLOCKED);
    CHECK_STATUS(gabion_nav_snap_step_q16(&snap, 1, &progress, fixed), GABION_WRONG_STATE);
}

int main(void) {
    bakes_agree();
    a_tetrahedron_is_hollow_unless_solid();
    only_a_sound_blob_opens();
    size_t bytes = gabion_nav_query_scratch_size(2000, 2, 1);
    void *scratch = check_scratch(bytes);
    paths_in_float(scratch, bytes);
    paths_in_fixed_point(scratch, bytes);
    rays_and_free_points(scratch, bytes);
    a_goal_snaps_to_the_near_side(scratch, bytes);
    check_scratch_free(scratch);
    return 0;
}
