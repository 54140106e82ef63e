/* Live worlds: what an edit does to searches, views and memory, and what is refused. scenarios/nav.c has each call in
 * both number types. */
#include "check.h"

/* A hall of 48 x 16 x 16 voxels, with a wall at x = 24 that has a hole. */
static const gabion_window WINDOW = {{0, 0, 0}, {48, 16, 16}};
static const gabion_lattice_f32 UNIT = {{0, 0, 0}, 1};
static const gabion_aabb_f32 ALL = {{0, 0, 0}, {48, 16, 16}}, WALL = {{24, 0, 0}, {25, 16, 16}};
static const gabion_aabb_f32 HOLE = {{24, 10, 10}, {25, 14, 14}};
static const float WEST[] = {4, 3, 3}, EAST[] = {44, 3, 3}, MIDDLE_OF_WEST[] = {10, 8, 8};
static const gabion_nav_agent_f32 DRONE = {1.5f, NULL, 0};

enum { MEMORY = 1 << 15, SCRATCH = 1 << 16, MOST_POINTS = 32 };
static gabion_nav_live live;
static void *memory;
static unsigned char scratch[SCRATCH], blob[MEMORY], other[MEMORY];
static float points[3 * MOST_POINTS];
static size_t count;

static void build_hall(void) {
    CHECK_OK(gabion_nav_live_init_blocked_f32(&UNIT, &WINDOW, &DRONE.radius, 1, memory, MEMORY, &live, NULL));
    CHECK_OK(gabion_nav_live_carve_box_f32(&live, &ALL, NULL));
    CHECK_OK(gabion_nav_live_fill_box_f32(&live, &WALL, NULL));
    CHECK_OK(gabion_nav_live_carve_box_f32(&live, &HOLE, NULL));
}

static gabion_status cross(const gabion_nav_world *world) {
    return gabion_nav_find_path_f32(world, WEST, EAST, 1, &DRONE, NULL, scratch, SCRATCH, points, MOST_POINTS,
                                    &count, NULL);
}

/* All that can be kept across a change. */
static gabion_nav_world view;
static gabion_nav_search search;
static gabion_nav_snap snap;
static gabion_nav_field field;

static void begin_all(void) {
    static unsigned char own[3][SCRATCH];
    view = live.world;
    CHECK_OK(gabion_nav_search_begin_f32(&view, WEST, EAST, 1, &DRONE, NULL, own[0], SCRATCH, &search));
    CHECK_OK(gabion_nav_snap_begin_f32(&view, WEST, EAST, 2, &DRONE, own[1], SCRATCH, &snap));
    CHECK_OK(gabion_nav_field_begin_f32(&view, EAST, 1, &DRONE, own[2], SCRATCH, &field));
}

static void check_all_give(gabion_status status) {
    uint32_t progress;
    gabion_nav_search along_field;
    CHECK_STATUS(cross(&view), status);
    CHECK_STATUS(gabion_nav_line_of_sight_f32(&view, WEST, EAST, NULL, &progress), status);
    CHECK_STATUS(gabion_nav_search_step_f32(&search, 1, &progress), status);
    CHECK_STATUS(gabion_nav_search_path_f32(&search, points, MOST_POINTS, &count, NULL), status);
    CHECK_STATUS(gabion_nav_snap_step_f32(&snap, 1, &progress, points), status);
    CHECK_STATUS(gabion_nav_field_step_f32(&field, 1, &progress), status);
    CHECK_STATUS(gabion_nav_field_search_begin_f32(&field, WEST, NULL, scratch, SCRATCH, &along_field), status);
    CHECK_STATUS(gabion_nav_field_find_path_f32(&field, WEST, NULL, scratch, SCRATCH, points, MOST_POINTS, &count,
                                                NULL), status);
}

static void check_outdates_all(gabion_status change) {
    CHECK_OK(change);
    check_all_give(GABION_WRONG_STATE);
    begin_all();
    check_all_give(GABION_OK);
}

static void a_change_outdates_what_began_before(void) {
    const gabion_aabb_f32 corner = {{0, 12, 12}, {4, 16, 16}};
    uint32_t zone, progress;
    build_hall();
    begin_all();
    check_outdates_all(gabion_nav_live_fill_sphere_f32(&live, MIDDLE_OF_WEST, 3, NULL));
    check_outdates_all(gabion_nav_live_carve_sphere_f32(&live, MIDDLE_OF_WEST, 3, NULL));
    check_outdates_all(gabion_nav_live_add_zone_f32(&live, &corner, &zone, NULL));
    check_outdates_all(gabion_nav_live_set_zone_closed(&live, zone, 1));
    /* These two change nothing. */
    CHECK_OK(gabion_nav_live_set_zone_closed(&live, zone, 1));
    CHECK_OK(gabion_nav_live_fill_box_f32(&live, &(gabion_aabb_f32){{24, 0, 0}, {25, 4, 4}}, NULL));
    check_all_give(GABION_OK);
    check_outdates_all(gabion_nav_live_set_zone_cost_f32(&live, zone, 4));
    check_outdates_all(gabion_nav_live_remove_zone(&live, zone, NULL));

    /* Even a search that has its path gives it no more. */
    CHECK_OK(gabion_nav_search_step_f32(&search, UINT32_MAX, &progress));
    CHECK_OK(gabion_nav_live_fill_box_f32(&live, &HOLE, NULL));
    check_all_give(GABION_WRONG_STATE);
    CHECK_STATUS(cross(&live.world), GABION_UNREACHABLE);
}

static void a_kept_path_is_blocked_at_the_wall(void) {
    size_t leg;
    build_hall();
    CHECK_OK(cross(&live.world));
    CHECK_OK(gabion_nav_first_blocked_leg_f32(&live.world, points, count, &DRONE, &leg));
    CHECK(leg == SIZE_MAX);
    CHECK_OK(gabion_nav_live_fill_box_f32(&live, &HOLE, NULL));
    CHECK_OK(gabion_nav_first_blocked_leg_f32(&live.world, points, count, NULL, &leg));
    CHECK(leg < count - 1 && points[3 * leg] <= 24 && points[3 * leg + 3] >= 24);
}

static void an_edit_without_room_changes_nothing(void) {
    size_t needed, size, size_after;
    build_hall();
    CHECK_OK(gabion_nav_save(&live.world, blob, sizeof blob, &size));
    CHECK_STATUS(gabion_nav_live_copy(&live, other, 8, &live, &needed), GABION_OUTPUT_TOO_SMALL);
    CHECK_OK(cross(&live.world));

    gabion_nav_world baked;
    CHECK_OK(gabion_nav_open(blob, size, &baked));
    CHECK_OK(gabion_nav_live_init(&baked, memory, MEMORY, &live, &needed));
    CHECK(needed == 0);
    CHECK_OK(gabion_nav_live_bytes_used(&live, &needed));
    void *tight = check_scratch(needed);
    CHECK_OK(gabion_nav_live_copy(&live, tight, needed, &live, NULL));
    begin_all();
    CHECK_STATUS(gabion_nav_live_fill_sphere_f32(&live, MIDDLE_OF_WEST, 4, &needed), GABION_OUTPUT_TOO_SMALL);
    check_all_give(GABION_OK);
    CHECK_OK(gabion_nav_save(&live.world, other, sizeof other, &size_after));
    CHECK(size_after == size && memcmp(blob, other, size) == 0);

    void *roomy = check_scratch(needed);
    CHECK_OK(gabion_nav_live_copy(&live, roomy, needed, &live, NULL));
    check_scratch_free(tight);
    CHECK_OK(gabion_nav_live_fill_sphere_f32(&live, MIDDLE_OF_WEST, 4, &needed));
    CHECK_OK(cross(&live.world));
    check_scratch_free(roomy);
}

static void a_copy_sees_no_edit(void) {
    gabion_nav_live copy;
    build_hall();
    CHECK_OK(gabion_nav_live_copy(&live, other, sizeof other, &copy, NULL));
    gabion_nav_live moved = live;
    CHECK_OK(gabion_nav_live_fill_box_f32(&moved, &HOLE, NULL));
    CHECK_STATUS(cross(&moved.world), GABION_UNREACHABLE);
    CHECK_OK(cross(&copy.world));
}

static void cells_add_up_to_the_free_voxels(void) {
    gabion_nav_cell_f32 cells[16];
    size_t cell_count;
    float volume = 0;
    build_hall();
    CHECK_STATUS(gabion_nav_cells_f32(&live.world, 0, NULL, NULL, 0, &cell_count), GABION_OUTPUT_TOO_SMALL);
    CHECK(cell_count <= COUNT_OF(cells));
    CHECK_OK(gabion_nav_cells_f32(&live.world, 0, NULL, cells, cell_count, &cell_count));
    while (cell_count--) {
        const float *min = cells[cell_count].bounds.min, *max = cells[cell_count].bounds.max;
        volume += (max[0] - min[0]) * (max[1] - min[1]) * (max[2] - min[2]);
    }
    CHECK(volume == 47 * 16 * 16 + 4 * 4);
}

static void bad_arguments_are_named(void) {
    const gabion_aabb_f32 inside_out = {{9, 0, 0}, {1, 1, 1}}, far = {{90, 0, 0}, {99, 1, 1}};
    const gabion_lattice_f32 shifted = {{0.5f, 0, 0}, 1};
    uint64_t word = 0;
    const gabion_grid grid = {{{0, 0, 0}, {1, 1, 1}}, &word, 1};
    size_t needed = 1;
    uint32_t zone;
    build_hall();
    begin_all();
    CHECK_STATUS(gabion_nav_live_fill_box_f32(NULL, &ALL, &needed), GABION_BAD_POINTER);
    CHECK(needed == 0);
    CHECK_STATUS(gabion_nav_live_fill_box_f32(&live, NULL, NULL), GABION_BAD_POINTER);
    CHECK_STATUS(gabion_nav_live_add_zone_f32(&live, &HOLE, NULL, NULL), GABION_BAD_POINTER);
    CHECK_STATUS(gabion_nav_live_fill_box_f32(&live, &inside_out, NULL), GABION_INVALID_OPTION);
    CHECK_STATUS(gabion_nav_live_carve_sphere_f32(&live, WEST, -1, NULL), GABION_INVALID_OPTION);
    CHECK_STATUS(gabion_nav_live_carve_sphere_f32(&live, WEST, 1e7f, NULL), GABION_OUT_OF_RANGE);
    CHECK_STATUS(gabion_nav_live_replace_grid_f32(&live, &grid, &shifted, NULL), GABION_INVALID_OPTION);
    CHECK_STATUS(gabion_nav_live_add_zone_f32(&live, &far, &zone, NULL), GABION_OUTSIDE);
    CHECK_STATUS(gabion_nav_live_set_zone_closed(&live, 0, 1), GABION_BAD_INDEX);
    CHECK_STATUS(gabion_nav_prepare_f32(&live.world, (float[]){17}, 1, blob, sizeof blob, &needed),
                 GABION_OUT_OF_RANGE);
    CHECK_STATUS(gabion_nav_field_step_q16(&field, 1, &zone), GABION_WRONG_STATE);
    check_all_give(GABION_OK);

    /* What could not be made is refused, whatever the struct held before. */
    CHECK_STATUS(gabion_nav_field_begin_f32(&view, (float[]){24.5f, 1, 1}, 1, NULL, scratch, SCRATCH, &field),
                 GABION_GOAL_BLOCKED);
    CHECK_STATUS(gabion_nav_field_step_f32(&field, 1, &zone), GABION_WRONG_STATE);
    CHECK_STATUS(gabion_nav_live_init(&view, NULL, 0, &live, &needed), GABION_OUTPUT_TOO_SMALL);
    CHECK(needed > 0);
    CHECK_STATUS(gabion_nav_live_fill_box_f32(&live, &ALL, NULL), GABION_WRONG_STATE);
    CHECK_STATUS(cross(&live.world), GABION_WRONG_STATE);
}

/* Walls with a hole at either side by turns, so that the way keeps turning from the goal. */
static void build_chicanes(void) {
    build_hall();
    for (int wall = 0; wall < 4; wall++) {
        const float x = 8.0f + 10 * wall, z = 4.0f * (wall % 2);
        const gabion_aabb_f32 baffle = {{x, 0, z}, {x + 1, 16, z + 12}};
        CHECK_OK(gabion_nav_live_fill_box_f32(&live, &baffle, NULL));
    }
}

static void an_agent_that_follows_partial_paths_arrives(void) {
    build_chicanes();
    CHECK_OK(gabion_nav_field_begin_f32(&live.world, EAST, 1, &DRONE, other, MEMORY, &field));
    uint32_t progress;
    CHECK_OK(gabion_nav_field_step_f32(&field, UINT32_MAX, &progress));
    gabion_nav_path_options options;
    gabion_nav_path_options_init(&options, sizeof options);
    for (int trial = 0; trial < 8; trial++) {
        options.max_steps = (uint32_t)trial / 2;
        float at[] = {WEST[0], WEST[1], WEST[2]};
        gabion_nav_report_f32 report = {.progress = GABION_NAV_SEARCHING};
        for (int asked = 0; report.progress != GABION_NAV_FOUND; asked++) {
            CHECK(asked < 30);
            if (trial % 2)
                CHECK_OK(gabion_nav_field_find_path_f32(&field, at, &options, scratch, SCRATCH, points, MOST_POINTS,
                                                        &count, &report));
            else
                CHECK_OK(gabion_nav_find_path_f32(&live.world, at, EAST, 1, &DRONE, &options, scratch, SCRATCH, points,
                                                  MOST_POINTS, &count, &report));
            for (int axis = 0; axis < 3; axis++) at[axis] = points[3 * (count - 1) + axis];
        }
    }
}

int main(void) {
    memory = check_scratch(MEMORY);
    a_change_outdates_what_began_before();
    a_kept_path_is_blocked_at_the_wall();
    an_edit_without_room_changes_nothing();
    a_copy_sees_no_edit();
    an_agent_that_follows_partial_paths_arrives();
    cells_add_up_to_the_free_voxels();
    bad_arguments_are_named();
    check_scratch_free(memory);
    return 0;
}
