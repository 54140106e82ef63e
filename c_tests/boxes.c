/* Fits boxes to meshes and to a grid, in both number types. */
#include "check.h"
#include "cube.h"

static void a_long_beam_takes_two_nodes(void) {
    static const float stretched[12] = {4.5f, 0, 0, -1.25f, 0, 0.3f, 0, 0, 0, 0, 0.7f, 0};
    float corners[24];
    for (int part = 0; part < 24; part++) corners[part] = CUBE_CORNERS_Q16[part] ? 1.0f : 0.0f;
    const gabion_mesh_f32 mesh = {corners, 8, 0, CUBE_INDICES, 36, 2, stretched};
    gabion_boxes_options_f32 options;
    CHECK_OK(gabion_boxes_options_init_f32(&options, sizeof options));
    options.grouping = GABION_BOXES_NODES_ANY;

    gabion_boxes_box_f32 boxes[8];
    gabion_boxes_report_f32 report;
    size_t size, count;
    size = gabion_boxes_fit_scratch_size_f32(&mesh, 1, &options, 8);
    void *scratch = check_scratch(size);
    CHECK_OK(gabion_boxes_fit_f32(&mesh, 1, &options, scratch, size, boxes, 8, &count, &report));
    CHECK(count == 2 && report.nodes == 2 && report.iou == 1 && boxes[0].node[0] == 0 && boxes[1].node[0] == 2);
    CHECK(boxes[0].bounds.min[0] == -1.25f && boxes[1].bounds.max[0] == 3.25f && boxes[1].bounds.max[1] == 0.3f);

    CHECK_STATUS(gabion_boxes_fit_f32(&mesh, 1, &options, scratch, size - 1, boxes, 8, &count, NULL),
                 GABION_SCRATCH_TOO_SMALL);
    options.max_boxes = 9;
    CHECK(gabion_boxes_fit_scratch_size_f32(&mesh, 1, &options, 8) == 0);
    CHECK_STATUS(gabion_boxes_fit_f32(&mesh, 1, &options, scratch, size, boxes, 8, &count, NULL),
                 GABION_OUTPUT_TOO_SMALL);
    CHECK(count == 9);

    /* Arguments that have no size are refused for their own fault. */
    options.max_boxes = 0;
    options.spacing = 1e-4f;
    CHECK(gabion_boxes_fit_scratch_size_f32(&mesh, 1, &options, 8) == 0);
    CHECK_STATUS(gabion_boxes_fit_f32(&mesh, 1, &options, NULL, 0, boxes, 8, &count, NULL), GABION_OUT_OF_RANGE);
    check_scratch_free(scratch);
}

static void a_cube_grows_into_one_box(void) {
    const gabion_mesh_q16 mesh = {CUBE_CORNERS_Q16, 8, 0, CUBE_INDICES, 36, 2, NULL};
    gabion_boxes_options_q16 options;
    CHECK_OK(gabion_boxes_options_init_q16(&options, sizeof options));
    options.method = GABION_BOXES_GROW;

    gabion_boxes_box_q16 box;
    size_t size, count;
    size = gabion_boxes_fit_scratch_size_q16(&mesh, 1, &options, 1);
    void *scratch = check_scratch(size);
    CHECK_OK(gabion_boxes_fit_q16(&mesh, 1, &options, scratch, size, &box, 1, &count, NULL));
    CHECK(count == 1 && box.bounds.min[2] == 0);
    CHECK_NEAR(box.bounds.max[2], GABION_Q16_ONE, 8);
    CHECK_STATUS(gabion_boxes_fit_q16(&mesh, 1, &options, scratch, size, &box, 1, NULL, NULL), GABION_BAD_POINTER);
    check_scratch_free(scratch);
}

static void a_step_of_voxels_takes_two_boxes(void) {
    uint64_t words[4] = {0xff, 0xff, 0x03, 0x03};
    const gabion_grid grid = {{{0, 0, 0}, {8, 4, 1}}, words, 4};
    const gabion_lattice_f32 lattice = {{0, 0, 0}, 0.5f};
    const gabion_lattice_q16 fixed_lattice = {{0, 0, 0}, GABION_Q16_ONE / 2};

    gabion_boxes_box_f32 boxes[4];
    gabion_boxes_box_q16 fixed_boxes[4];
    size_t size, fixed_size, count, fixed_count;
    size = gabion_boxes_fit_grid_scratch_size_f32(&grid.window, &lattice, NULL, 4);
    fixed_size = gabion_boxes_fit_grid_scratch_size_q16(&grid.window, &fixed_lattice, NULL, 4);
    CHECK(size == fixed_size);
    void *scratch = check_scratch(size);
    CHECK_OK(gabion_boxes_fit_grid_f32(&grid, &lattice, NULL, scratch, size, boxes, 4, &count, NULL));
    CHECK_OK(gabion_boxes_fit_grid_q16(&grid, &fixed_lattice, NULL, scratch, size, fixed_boxes, 4, &fixed_count, NULL));
    CHECK(count == 2 && fixed_count == 2);
    CHECK(boxes[0].bounds.max[0] == 4 && boxes[0].bounds.max[1] == 1 && boxes[1].bounds.max[1] == 2);
    CHECK(fixed_boxes[1].bounds.max[0] == GABION_Q16_ONE);
    check_scratch_free(scratch);
}

int main(void) {
    a_long_beam_takes_two_nodes();
    a_cube_grows_into_one_box();
    a_step_of_voxels_takes_two_boxes();
    return 0;
}
