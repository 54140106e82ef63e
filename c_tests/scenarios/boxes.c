/* Boxes for a grid of 32 voxels a side, and for a mesh by each method. */
#include "gem.h"

enum { SMALL = 8, LARGE = 96 };

static void fit_q16(scenario *s, const gabion_boxes_options_q16 *options, size_t capacity) {
    size_t size, count;
    gabion_boxes_report_q16 report;
    gabion_boxes_box_q16 *boxes = TAKE(gabion_boxes_box_q16, capacity);
    size = gabion_boxes_fit_scratch_size_q16(&GEM_Q16, 1, options, capacity);
    EXPECT_OK(gabion_boxes_fit_q16(&GEM_Q16, 1, options, scenario_scratch(s, size), size, boxes, capacity, &count, &report));
    EXPECT(count > 0 && report.covered > Q16(0.5));
    scenario_hash(s, boxes, count * sizeof *boxes);
    scenario_hash(s, &report, sizeof report);
    scenario_release(s, boxes);
}

static void fit_f32(scenario *s, const gabion_boxes_options_f32 *options, size_t capacity) {
    size_t size, count;
    gabion_boxes_report_f32 report;
    gabion_boxes_box_f32 *boxes = TAKE(gabion_boxes_box_f32, capacity);
    size = gabion_boxes_fit_scratch_size_f32(&GEM_F32, 1, options, capacity);
    EXPECT_OK(gabion_boxes_fit_f32(&GEM_F32, 1, options, scenario_scratch(s, size), size, boxes, capacity, &count, &report));
    EXPECT(count > 0 && report.covered > 0.5f);
    scenario_hash(s, boxes, count * sizeof *boxes);
    scenario_hash(s, &report, sizeof report);
    scenario_release(s, boxes);
}

/* A ball with a hole through it. */
static gabion_grid *bead(scenario *s) {
    gabion_grid *grid = TAKE(gabion_grid, 1);
    *grid = gem_grid(s, 32);
    for (int row = 0; row < 32 * 32; row++) {
        const int y = row % 32 - 16, z = row / 32 - 16;
        grid->words[row] = 0;
        for (int x = -16; x < 16; x++) {
            if (x * x + y * y + z * z < 230 && x * x + y * y > 20) grid->words[row] |= (uint32_t)1 << (x + 16);
        }
    }
    return grid;
}

SCENARIO(boxes_q16) {
    static const gabion_lattice_q16 lattice = {{0, 0, 0}, Q16(0.1)};
    const gabion_grid *grid = bead(s);
    gabion_boxes_options_q16 options;
    gabion_boxes_options_init_q16(&options, sizeof options);
    options.max_boxes = SMALL;
    options.effort = 0;

    size_t size, count;
    gabion_boxes_box_q16 *boxes = TAKE(gabion_boxes_box_q16, SMALL);
    size = gabion_boxes_fit_grid_scratch_size_q16(&grid->window, &lattice, &options, SMALL);
    void *scratch = scenario_scratch(s, size);
    EXPECT_OK(gabion_boxes_fit_grid_q16(grid, &lattice, &options, scratch, size, boxes, SMALL, &count, NULL));
    EXPECT(count == SMALL);
    scenario_hash(s, boxes, count * sizeof *boxes);
}

SCENARIO(boxes_f32) {
    static const gabion_lattice_f32 lattice = {{0, 0, 0}, 0.1f};
    const gabion_grid *grid = bead(s);
    gabion_boxes_options_f32 options;
    gabion_boxes_options_init_f32(&options, sizeof options);
    options.max_boxes = SMALL;
    options.effort = 0;

    size_t size, count;
    gabion_boxes_box_f32 *boxes = TAKE(gabion_boxes_box_f32, SMALL);
    size = gabion_boxes_fit_grid_scratch_size_f32(&grid->window, &lattice, &options, SMALL);
    void *scratch = scenario_scratch(s, size);
    EXPECT_OK(gabion_boxes_fit_grid_f32(grid, &lattice, &options, scratch, size, boxes, SMALL, &count, NULL));
    EXPECT(count == SMALL);
    scenario_hash(s, boxes, count * sizeof *boxes);
}

SCENARIO(boxes_large_q16) {
    gabion_boxes_options_q16 options;
    gabion_boxes_options_init_q16(&options, sizeof options);
    options.spacing = Q16(0.07);
    options.effort = 1;
    options.grouping = GABION_BOXES_NODES_INSIDE;
    fit_q16(s, &options, LARGE);
    options.method = GABION_BOXES_GROW;
    fit_q16(s, &options, LARGE);
}

SCENARIO(boxes_large_f32) {
    gabion_boxes_options_f32 options;
    gabion_boxes_options_init_f32(&options, sizeof options);
    options.spacing = 0.07f;
    options.effort = 1;
    options.grouping = GABION_BOXES_NODES_ANY;
    options.enclose = 1;
    fit_f32(s, &options, LARGE);
}
