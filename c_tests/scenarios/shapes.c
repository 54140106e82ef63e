/* Hulls and oriented boxes for a mesh, by each kind of goal. The voxels are coarse, so that emulation is quick. */
#include "gem.h"

enum { CAPACITY = 4 };

static gabion_shapes_options_f32 *coarse_options(scenario *s) {
    gabion_shapes_options_f32 *options = TAKE(gabion_shapes_options_f32, 1);
    EXPECT_OK(gabion_shapes_options_init_f32(options, sizeof *options));
    options->spacing = 0.25f;
    options->effort = 0;
    return options;
}

/* Its numbers have three widths. */
static void hash_part(scenario *s, const gabion_shapes_part_f32 *part) {
    scenario_hash(s, part, offsetof(gabion_shapes_part_f32, faces));
    for (const gabion_shapes_face_f32 *face = part->faces; face < part->faces + COUNT_OF(part->faces); face++) {
        scenario_hash(s, face, offsetof(gabion_shapes_face_f32, first_corner));
        scenario_hash(s, &face->first_corner, 2 * sizeof face->first_corner);
    }
    scenario_hash(s, part->corners, sizeof part->corners);
    scenario_hash(s, &part->oriented_box, sizeof part->oriented_box);
}

static const gabion_shapes_report_f32 *fit(scenario *s, const gabion_shapes_options_f32 *options) {
    gabion_shapes_report_f32 *report = TAKE(gabion_shapes_report_f32, 1);
    gabion_shapes_part_f32 *parts = TAKE(gabion_shapes_part_f32, CAPACITY);
    size_t size = gabion_shapes_fit_scratch_size_f32(&GEM_F32, 1, options, CAPACITY), count;
    void *scratch = scenario_scratch(s, size);
    report->size = sizeof *report;
    EXPECT_OK(gabion_shapes_fit_f32(&GEM_F32, 1, options, scratch, size, parts, CAPACITY, &count, report));
    for (size_t i = 0; i < count; i++) hash_part(s, &parts[i]);
    scenario_hash(s, report, sizeof *report);
    scenario_release(s, parts);
    return report;
}

SCENARIO(shapes_large_f32) {
    gabion_shapes_options_f32 *hulls = coarse_options(s);
    hulls->max_parts = 2;
    hulls->effort = 1;
    EXPECT(fit(s, hulls)->iou > 0.5f);

    gabion_shapes_options_f32 *boxes = coarse_options(s);
    boxes->kind = GABION_SHAPES_BOX;
    boxes->max_parts = 2;
    EXPECT(fit(s, boxes)->iou > 0.5f);

    gabion_shapes_options_f32 *enclosing = coarse_options(s);
    enclosing->enclose = 1;
    enclosing->max_parts = 2;
    EXPECT(fit(s, enclosing)->iou > 0.5f);

    gabion_shapes_options_f32 *near = coarse_options(s);
    near->tolerance = 0.6f;
    EXPECT(fit(s, near)->distance <= near->tolerance);
}
