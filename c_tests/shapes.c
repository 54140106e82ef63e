/* Fits hulls and oriented boxes to turned beams, and refuses what is wrong. */
#include "check.h"
#include "cube.h"

enum { ROOM = 4 };

static const float CORNERS[24] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1};
/* A beam of 2 x 1 x 0.5 that is turned about z, with its middle at (0.5, 1, 0.25); and a cube beside it. */
static const float TURNED[12] = {1.6f, -0.6f, 0, 0, 1.2f, 0.8f, 0, 0, 0, 0, 0.5f, 0};
static const float BESIDE[12] = {1, 0, 0, 3, 0, 1, 0, 0, 0, 0, 1, 0};
static const gabion_mesh_f32 MESHES[2] = {{CORNERS, 8, 0, CUBE_INDICES, 36, 2, TURNED},
                                          {CORNERS, 8, 0, CUBE_INDICES, 36, 2, BESIDE}};

typedef struct {
    gabion_shapes_part_f32 parts[ROOM];
    size_t count;
    gabion_shapes_report_f32 report;
} fitted;

static gabion_shapes_options_f32 quick_options(void) {
    gabion_shapes_options_f32 options;
    CHECK_OK(gabion_shapes_options_init_f32(&options, sizeof options));
    options.spacing = 0.05f;
    options.effort = 2;
    return options;
}

static fitted junk(void) {
    fitted out;
    memset(&out, 0xA5, sizeof out);
    out.report.size = sizeof out.report;
    return out;
}

/* With just the scratch that is asked for. */
static gabion_status fit(const gabion_mesh_f32 *meshes, size_t mesh_count, const gabion_shapes_options_f32 *options,
                         size_t capacity, fitted *out) {
    size_t size = gabion_shapes_fit_scratch_size_f32(meshes, mesh_count, options, capacity);
    void *scratch = check_scratch(size);
    gabion_status status = gabion_shapes_fit_f32(meshes, mesh_count, options, scratch, size, out->parts, capacity,
                                                 &out->count, &out->report);
    check_scratch_free(scratch);
    return status;
}

static float height_over(const gabion_shapes_face_f32 *face, const float *point) {
    return face->normal[0] * point[0] + face->normal[1] * point[1] + face->normal[2] * point[2] - face->offset;
}

static void check_that_vertices_and_faces_agree(const gabion_shapes_part_f32 *part) {
    CHECK(part->vertex_count >= 4 && part->face_count >= 4);
    for (const gabion_shapes_face_f32 *face = part->faces; face < part->faces + part->face_count; face++) {
        for (uint32_t i = 0; i < part->vertex_count; i++) CHECK(height_over(face, part->vertices[i]) < 1e-3f);
        CHECK(face->corner_count >= 3);
        for (int i = 0; i < face->corner_count; i++)
            CHECK_NEAR(height_over(face, part->vertices[part->corners[face->first_corner + i]]), 0, 1e-3);
    }
}

static void a_turned_beam_is_one_box(void) {
    gabion_shapes_options_f32 options = quick_options();
    options.kind = GABION_SHAPES_BOX;
    fitted out = junk();
    CHECK_OK(fit(MESHES, 1, &options, ROOM, &out));
    CHECK(out.count == 1 && out.parts[0].vertex_count == 8 && out.parts[0].face_count == 6);
    check_that_vertices_and_faces_agree(out.parts);

    const gabion_shapes_box_f32 *box = &out.parts[0].oriented_box;
    CHECK_NEAR(box->center[0], 0.5, 0.03);
    CHECK_NEAR(box->center[1], 1, 0.03);
    CHECK_NEAR(box->half_size[0] + box->half_size[1] + box->half_size[2], 1.75, 0.05);
    CHECK(out.report.iou > 0.95f && out.report.covered > 0.95f && out.report.excess < 0.05f);
    CHECK(out.report.size == sizeof out.report && out.report.distance == -1 && out.report.mesh.open_edges == 0);
    CHECK_NEAR(out.report.spacing, 0.05, 1e-3);
    CHECK_NEAR(out.report.mass.volume, 1, 0.06);
    CHECK_NEAR(out.report.mass.center[2], 0.25, 0.03);
    CHECK_NEAR(out.report.mass.inertia[2][2], 5.0 / 12, 0.04);
}

static void the_defaults_give_a_hull_for_each_solid(void) {
    fitted out = junk();
    CHECK_OK(fit(MESHES, 2, NULL, ROOM, &out));
    CHECK(out.count == 2 && out.report.iou > 0.95f);
    for (size_t i = 0; i < out.count; i++) {
        check_that_vertices_and_faces_agree(&out.parts[i]);
        CHECK(out.parts[i].oriented_box.half_size[0] == 0);
        CHECK(out.parts[i].vertices[GABION_SHAPES_MAX_VERTICES - 1][2] == 0);
    }
}

static void each_goal_reaches_the_fit(void) {
    gabion_shapes_options_f32 options = quick_options();
    fitted out = junk();
    options.max_parts = 1;
    options.max_faces = 7;
    options.enclose = 1;
    CHECK_OK(fit(MESHES, 2, &options, ROOM, &out));
    CHECK(out.count == 1 && out.parts[0].face_count <= 7 && out.report.covered == 1 && out.report.excess > 0.3f);

    options = quick_options();
    options.target_iou = 0.3f;
    CHECK_OK(fit(MESHES, 2, &options, ROOM, &out));
    CHECK(out.count == 1 && out.report.iou >= 0.3f);

    options = quick_options();
    options.tolerance = 0.2f;
    CHECK_OK(fit(MESHES, 2, &options, ROOM, &out));
    CHECK(out.count == 2 && out.report.distance >= 0 && out.report.distance <= 0.2f);
}

static void a_fit_keeps_within_its_buffers(void) {
    gabion_shapes_options_f32 options = quick_options();
    const fitted before = junk();
    fitted out = before;
    out.report.size = offsetof(gabion_shapes_report_f32, covered);
    CHECK_OK(fit(MESHES, 2, &options, 1, &out));
    CHECK(out.count == 1 && memcmp(&out.parts[1], &before.parts[1], sizeof out.parts[1]) == 0);
    CHECK(out.report.iou > 0 && out.report.covered == before.report.covered);

    size_t size = gabion_shapes_fit_scratch_size_f32(MESHES, 2, &options, 1), count;
    void *scratch = check_scratch(size);
    gabion_shapes_part_f32 again;
    CHECK_OK(gabion_shapes_fit_f32(MESHES, 2, &options, scratch, size, &again, 1, &count, NULL));
    CHECK(memcmp(&again, out.parts, sizeof again) == 0);
    CHECK_STATUS(gabion_shapes_fit_f32(MESHES, 2, &options, scratch, size - 1, &again, 1, &count, NULL),
                 GABION_SCRATCH_TOO_SMALL);
    check_scratch_free(scratch);

    CHECK_STATUS(fit(MESHES, 2, &options, 0, &out), GABION_OUTPUT_TOO_SMALL);
    CHECK(out.count > 0);
    options.max_parts = ROOM + 1;
    CHECK_STATUS(fit(MESHES, 2, &options, ROOM, &out), GABION_OUTPUT_TOO_SMALL);
    CHECK(out.count == ROOM + 1);
}

#define CHECK_REFUSED(field, value, status)                                        \
    do {                                                                           \
        gabion_shapes_options_f32 options = quick_options();                       \
        fitted out = junk();                                                       \
        options.field = (value);                                                   \
        CHECK(gabion_shapes_fit_scratch_size_f32(MESHES, 1, &options, ROOM) == 0); \
        CHECK_STATUS(fit(MESHES, 1, &options, ROOM, &out), status);                \
    } while (0)

static void bad_options_are_refused(void) {
    CHECK_REFUSED(size, sizeof options + 4, GABION_INVALID_OPTION);
    CHECK_REFUSED(kind, 2, GABION_INVALID_OPTION);
    CHECK_REFUSED(max_faces, 3, GABION_INVALID_OPTION);
    CHECK_REFUSED(max_parts, GABION_SHAPES_MAX_PARTS + 1, GABION_INVALID_OPTION);
    CHECK_REFUSED(enclose, 2, GABION_INVALID_OPTION);
    CHECK_REFUSED(effort, 10001, GABION_INVALID_OPTION);
    CHECK_REFUSED(target_iou, 1.5f, GABION_INVALID_OPTION);
    CHECK_REFUSED(tolerance, -1, GABION_INVALID_OPTION);
    CHECK_REFUSED(spacing, -1, GABION_INVALID_OPTION);
    CHECK_REFUSED(spacing, 1e-4f, GABION_OUT_OF_RANGE);
}

static void bad_meshes_and_pointers_are_refused(void) {
    fitted out = junk();
    gabion_mesh_f32 mesh = MESHES[0];
    mesh.vertex_count = 7;
    CHECK_STATUS(fit(&mesh, 1, NULL, ROOM, &out), GABION_BAD_INDEX);
    mesh.index_count = 0;
    CHECK_STATUS(fit(&mesh, 1, NULL, ROOM, &out), GABION_EMPTY);
    CHECK_STATUS(fit(NULL, 1, NULL, ROOM, &out), GABION_BAD_POINTER);
    CHECK_STATUS(gabion_shapes_fit_f32(MESHES, 1, NULL, NULL, 0, out.parts, ROOM, NULL, NULL), GABION_BAD_POINTER);
    CHECK_STATUS(gabion_shapes_fit_f32(MESHES, 1, NULL, NULL, 0, NULL, ROOM, &out.count, NULL), GABION_BAD_POINTER);
    CHECK_STATUS(gabion_shapes_fit_f32(MESHES, 1, NULL, NULL, 9, out.parts, ROOM, &out.count, NULL), GABION_BAD_POINTER);

    out.report.size = 0;
    CHECK_STATUS(fit(MESHES, 1, NULL, ROOM, &out), GABION_INVALID_OPTION);
    out.report.size = sizeof out.report + 4;
    CHECK_STATUS(fit(MESHES, 1, NULL, ROOM, &out), GABION_INVALID_OPTION);
}

int main(void) {
    a_turned_beam_is_one_box();
    the_defaults_give_a_hull_for_each_solid();
    each_goal_reaches_the_fit();
    a_fit_keeps_within_its_buffers();
    bad_options_are_refused();
    bad_meshes_and_pointers_are_refused();
    return 0;
}
