/* Tessellates a scene from static buffers, and calls every function of the module. */
#include <math.h>

#include "check.h"

enum { FIELD = 1, POND = 2, RIVER = 3 };

/* A field of 12 by 12 with a pond of 4 by 2, and a river, 1 wide on average, that starts and ends off the grid. */
static const float POINTS[][2] = {{1, 1}, {13, 1}, {13, 13}, {1, 13},     {4, 4},       {8, 4},
                                  {8, 6}, {4, 6},  {4, 4},   {-8, 15.5f}, {24, 14.5f}};
static const gabion_tess_line LINES[] = {{0, 4, 0, 0, FIELD}, {4, 5, POND, FIELD, 0}, {9, 2, RIVER, 0, 0}};
static const gabion_tess_lattice_f32 LATTICE = {{0, 0}, {0.5f, 0.5f}};
static const gabion_tess_lattice_q16 LATTICE_Q16 = {{0, 0}, {GABION_Q16_ONE / 2, GABION_Q16_ONE / 2}};

static unsigned char scratch[32768];
static int32_t vertices[512][2];
static gabion_tess_triangle triangles[1024];
static size_t vertex_count, triangle_count;
static gabion_tess_options options;
static gabion_tess_report report;

static gabion_status triangulate(const gabion_tess_line *lines, size_t scratch_size, size_t capacity) {
    return gabion_tess_triangulate_f32(POINTS[0], COUNT_OF(POINTS), 0, lines, COUNT_OF(LINES), &LATTICE, &options,
                                       scratch, scratch_size, vertices[0], COUNT_OF(vertices), &vertex_count, triangles,
                                       capacity, &triangle_count, &report);
}

static void regions_have_their_areas(void) {
    static float positions[COUNT_OF(vertices)][2];
    double areas[4] = {0};
    CHECK_OK(gabion_tess_positions_f32(vertices[0], vertex_count, triangles, triangle_count, &LATTICE, &options,
                                       positions[0]));
    for (size_t i = 0; i < triangle_count; i++) {
        const uint32_t *corners = triangles[i].vertices;
        const float *a = positions[corners[0]], *b = positions[corners[1]], *c = positions[corners[2]];
        double area = ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
        CHECK(area > 0 && triangles[i].region <= RIVER);
        areas[triangles[i].region] += area;
    }
    CHECK_NEAR(areas[FIELD], 144 - 8, 1e-9);
    CHECK_NEAR(areas[POND], 8, 1e-9);
    CHECK_NEAR(areas[RIVER], 16, 0.02);
}

static void points_have_their_regions(void) {
    const float probes[][2] = {{0.5f, 0.5f}, {2, 9}, {5, 5}, {3, 15.9f}, {17, 0}, {NAN, 0}};
    const gabion_status statuses[] = {GABION_OK, GABION_OK, GABION_OK, GABION_OK, GABION_OUTSIDE, GABION_NOT_FINITE};
    for (uint32_t i = 0; i < COUNT_OF(probes); i++) {
        uint32_t region = i;
        CHECK_STATUS(gabion_tess_region_at_f32(vertices[0], vertex_count, triangles, triangle_count, probes[i], &LATTICE,
                                               &options, &region),
                     statuses[i]);
        CHECK(region == i);
    }
}

static void fixed_point_gives_the_same_mesh(void) {
    static int32_t same_vertices[COUNT_OF(vertices)][2];
    static gabion_tess_triangle same_triangles[COUNT_OF(triangles)];
    gabion_q16 points[COUNT_OF(POINTS)][3];
    size_t size = gabion_tess_triangulate_scratch_size(LINES, COUNT_OF(LINES), &options), counts[2];
    void *exact = check_scratch(size);
    uint32_t region;
    for (size_t i = 0; i < 2 * COUNT_OF(POINTS); i++) {
        points[i / 2][i % 2] = (gabion_q16)(POINTS[i / 2][i % 2] * GABION_Q16_ONE);
    }
    CHECK_OK(gabion_tess_triangulate_q16(points[0], COUNT_OF(points), sizeof points[0], LINES, COUNT_OF(LINES),
                                         &LATTICE_Q16, &options, exact, size, same_vertices[0], vertex_count,
                                         &counts[0], same_triangles, triangle_count, &counts[1], NULL));
    check_scratch_free(exact);
    CHECK(counts[0] == vertex_count && memcmp(vertices, same_vertices, vertex_count * sizeof vertices[0]) == 0);
    CHECK(counts[1] == triangle_count && memcmp(triangles, same_triangles, triangle_count * sizeof triangles[0]) == 0);

    CHECK_OK(gabion_tess_positions_q16(vertices[0], vertex_count, triangles, triangle_count, &LATTICE_Q16, &options,
                                       same_vertices[0]));
    CHECK(same_vertices[7][1] == vertices[7][1] * (LATTICE_Q16.cell_size[1] / GABION_TESS_STEPS_PER_CELL));
    CHECK_OK(gabion_tess_region_at_q16(vertices[0], vertex_count, triangles, triangle_count, points[2], &LATTICE_Q16,
                                       &options, &region));
    CHECK(region == FIELD || region == 0);
}

static void codes_lead_from_cell_to_cell(void) {
    const float point[2] = {3.2f, 1.7f};
    const gabion_q16 point_q16[2] = {3 * GABION_Q16_ONE, 3 * GABION_Q16_ONE / 2};
    gabion_tess_cell cell, other, root = {0, 0};
    uint32_t position[2];
    CHECK_OK(gabion_tess_cell_at_f32(point, &LATTICE, &options, &cell));
    CHECK_OK(gabion_tess_cell_at_q16(point_q16, &LATTICE_Q16, &options, &other));
    CHECK(cell.code == other.code && cell.level == 5);
    CHECK_OK(gabion_tess_cell_make(6, 3, 5, &other));
    CHECK(cell.code == other.code);

    CHECK_OK(gabion_tess_cell_parent(cell, &other));
    CHECK_OK(gabion_tess_cell_child(other, 2, &other));
    CHECK(cell.code == other.code);
    CHECK_OK(gabion_tess_cell_position(gabion_tess_cell_neighbour(cell, 1, -1), position));
    CHECK(position[0] == 7 && position[1] == 2);
    CHECK_STATUS(gabion_tess_cell_position(gabion_tess_cell_neighbour(root, 1, 0), position), GABION_OUTSIDE);
    CHECK_STATUS(gabion_tess_cell_parent(root, &other), GABION_OUT_OF_RANGE);
    CHECK_STATUS(gabion_tess_cell_child(root, 0, NULL), GABION_BAD_POINTER);
}

static void failures_say_what_to_change(void) {
    const size_t needed = triangle_count;
    const gabion_tess_line open[] = {LINES[0], {4, 4, POND, FIELD, 0}, LINES[2]};
    const gabion_tess_line wrong[] = {LINES[0], {4, 5, POND, 0, 0}, LINES[2]};
    CHECK_STATUS(triangulate(LINES, sizeof scratch, 10), GABION_OUTPUT_TOO_SMALL);
    CHECK(triangle_count == needed);
    CHECK_STATUS(triangulate(LINES, 100, needed), GABION_SCRATCH_TOO_SMALL);
    CHECK(report.scratch_needed <= sizeof scratch);
    CHECK_OK(triangulate(LINES, report.scratch_needed, needed));

    CHECK_STATUS(triangulate(open, sizeof scratch, needed), GABION_OPEN_REGION);
    CHECK(report.line == 1 && report.place[0] == 8 * GABION_TESS_STEPS_PER_CELL && triangle_count == 0);
    CHECK_STATUS(triangulate(wrong, sizeof scratch, needed), GABION_CONTRADICTORY_LABELS);
    CHECK(report.line == 1 && report.region == POND);
    CHECK_STATUS(triangulate(NULL, sizeof scratch, needed), GABION_BAD_POINTER);
    options.cells[0] = 32769;
    CHECK_STATUS(triangulate(LINES, sizeof scratch, needed), GABION_INVALID_OPTION);
    CHECK(gabion_tess_triangulate_scratch_size(LINES, COUNT_OF(LINES), &options) == 0);
}

int main(void) {
    CHECK_OK(gabion_tess_options_init(&options, sizeof options));
    options.cells[0] = options.cells[1] = 32;
    CHECK_OK(triangulate(LINES, sizeof scratch, COUNT_OF(triangles)));
    CHECK(report.crossings == 0 && report.overlaps == 0);

    regions_have_their_areas();
    points_have_their_regions();
    fixed_point_gives_the_same_mesh();
    codes_lead_from_cell_to_cell();
    failures_say_what_to_change();
    return 0;
}
