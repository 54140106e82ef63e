/* Boxes for a mesh on a grid of 32 voxels a side, and by each method on a larger one. */
#include "gem.h"

enum { SMALL = 8, LARGE = 96 };

static void fit_q16(scenario *s, const gabion_boxes_options_q16 *options, size_t capacity) {
    size_t size, count;
    gabion_boxes_report_q16 report;
    gabion_boxes_box_q16 *boxes = TAKE(gabion_boxes_box_q16, capacity);
    EXPECT_OK(gabion_boxes_fit_scratch_size_q16(&GEM_Q16, 1, options, capacity, &size));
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
    EXPECT_OK(gabion_boxes_fit_scratch_size_f32(&GEM_F32, 1, options, capacity, &size));
    EXPECT_OK(gabion_boxes_fit_f32(&GEM_F32, 1, options, scenario_scratch(s, size), size, boxes, capacity, &count, &report));
    EXPECT(count > 0 && report.covered > 0.5f);
    scenario_hash(s, boxes, count * sizeof *boxes);
    scenario_hash(s, &report, sizeof report);
    scenario_release(s, boxes);
}

SCENARIO(boxes_q16) {
    gabion_boxes_options_q16 options = gabion_default_boxes_options_q16();
    options.spacing = Q16(2.5 / 32);
    options.max_boxes = SMALL;
    options.effort = 0;
    fit_q16(s, &options, SMALL);
}

SCENARIO(boxes_f32) {
    gabion_boxes_options_f32 options = gabion_default_boxes_options_f32();
    options.spacing = 2.5f / 32;
    options.max_boxes = SMALL;
    options.effort = 0;
    fit_f32(s, &options, SMALL);
}

SCENARIO(boxes_large_q16) {
    gabion_boxes_options_q16 options = gabion_default_boxes_options_q16();
    options.spacing = Q16(0.07);
    options.effort = 1;
    options.grouping = GABION_BOXES_NODES_INSIDE;
    fit_q16(s, &options, LARGE);
    options.method = GABION_BOXES_GROW;
    fit_q16(s, &options, LARGE);
}

SCENARIO(boxes_large_f32) {
    gabion_boxes_options_f32 options = gabion_default_boxes_options_f32();
    options.spacing = 0.07f;
    options.effort = 1;
    options.grouping = GABION_BOXES_NODES_ANY;
    options.enclose = 1;
    fit_f32(s, &options, LARGE);
}
