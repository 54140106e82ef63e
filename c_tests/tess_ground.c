/* Makes tiles of a hill at two levels of detail, in both number types. */
#include <math.h>

#include "check.h"

enum { CELLS = 32, TILE = 16, SAMPLES = CELLS + 1, MOST = 1024, SEAM = TILE * GABION_TESS_STEPS_PER_CELL };

static const float POINTS[][2] = {{-1, -1}, {99, -1}, {-1, 99}, {9.5f, 3}, {23, 5.25f}, {15, 12}};
static const gabion_tess_line LINES[] = {{0, 3, 0, 0, 1}, {3, 3, 0, 0, 2}};
static const gabion_tess_lattice_f32 LATTICE = {{0, 0}, {1, 1}};
static const gabion_tess_lattice_q16 LATTICE_Q16 = {{0, 0}, {GABION_Q16_ONE, GABION_Q16_ONE}};

typedef struct {
    int32_t vertices[MOST][2];
    gabion_tess_triangle triangles[2 * MOST];
    size_t vertex_count, triangle_count;
} tile;

static float samples[SAMPLES][SAMPLES];
static gabion_tess_heights_f32 heights;
static gabion_tess_options options;
static gabion_tess_report report;
static tile west, east;

static gabion_status make(tile *made, uint32_t column, float error) {
    size_t size;
    void *scratch;
    gabion_status status;
    options.tile[0] = column;
    heights.error = error;
    size = gabion_tess_triangulate_ground_scratch_size_f32(LINES, COUNT_OF(LINES), &heights, &options);
    scratch = check_scratch(size);
    status = gabion_tess_triangulate_ground_f32(POINTS[0], COUNT_OF(POINTS), 0, LINES, COUNT_OF(LINES), &heights,
                                                &LATTICE, &options, scratch, size, made->vertices[0], MOST,
                                                &made->vertex_count, made->triangles, 2 * MOST, &made->triangle_count,
                                                &report);
    check_scratch_free(scratch);
    return status;
}

/* Gives how many vertices a tile has on the seam, and checks that the other has each of them. */
static size_t seam_is_within(const tile *own, const tile *other) {
    size_t count = 0;
    for (size_t i = 0; i < own->vertex_count; i++) {
        size_t j = 0;
        if (own->vertices[i][0] != SEAM) continue;
        while (j < other->vertex_count && memcmp(own->vertices[i], other->vertices[j], sizeof own->vertices[i])) j++;
        CHECK(j < other->vertex_count);
        count++;
    }
    return count;
}

static void fixed_point_gives_the_same_tile(void) {
    static gabion_q16 fixed_samples[SAMPLES * SAMPLES], points[COUNT_OF(POINTS)][2], fixed_lifted[MOST];
    static float lifted[MOST];
    static tile same;
    gabion_tess_heights_q16 fixed;
    size_t size;
    void *scratch;
    for (size_t i = 0; i < COUNT_OF(fixed_samples); i++) {
        fixed_samples[i] = (gabion_q16)(samples[i / SAMPLES][i % SAMPLES] * GABION_Q16_ONE);
    }
    for (size_t i = 0; i < 2 * COUNT_OF(POINTS); i++) {
        points[i / 2][i % 2] = (gabion_q16)(POINTS[i / 2][i % 2] * GABION_Q16_ONE);
    }
    CHECK_OK(gabion_tess_heights_init_q16(&fixed, sizeof fixed));
    fixed.samples = fixed_samples;
    fixed.columns = fixed.rows = SAMPLES;
    fixed.error = (gabion_q16)(heights.error * GABION_Q16_ONE);
    fixed.seam_error = (gabion_q16)(heights.seam_error * GABION_Q16_ONE);

    size = gabion_tess_triangulate_ground_scratch_size_q16(LINES, COUNT_OF(LINES), &fixed, &options);
    scratch = check_scratch(size);
    CHECK_OK(gabion_tess_triangulate_ground_q16(points[0], COUNT_OF(points), 0, LINES, COUNT_OF(LINES), &fixed,
                                                &LATTICE_Q16, &options, scratch, size, same.vertices[0], MOST,
                                                &same.vertex_count, same.triangles, 2 * MOST, &same.triangle_count, NULL));
    check_scratch_free(scratch);
    CHECK(same.vertex_count == east.vertex_count && same.triangle_count == east.triangle_count);
    CHECK(memcmp(same.triangles, east.triangles, east.triangle_count * sizeof east.triangles[0]) == 0);

    CHECK_OK(gabion_tess_heights_at_f32(east.vertices[0], east.vertex_count, &heights, lifted));
    CHECK_OK(gabion_tess_heights_at_q16(same.vertices[0], same.vertex_count, &fixed, fixed_lifted));
    for (size_t i = 0; i < east.vertex_count; i++) CHECK_NEAR(lifted[i] * GABION_Q16_ONE, fixed_lifted[i], 0);
    CHECK_NEAR(lifted[0], samples[east.vertices[0][1] / 256][east.vertices[0][0] / 256], 0);
}

static void a_change_reaches_the_tiles_round_it(void) {
    const float corners[2][2] = {{9.5f, 1}, {9, 3}};
    const gabion_q16 far[2] = {900 * GABION_Q16_ONE, 0};
    gabion_tess_options small = options;
    gabion_tess_tiles tiles;
    small.tile_side = 4;
    CHECK_OK(gabion_tess_tiles_near_f32(corners[0], corners[1], &LATTICE, &small, &tiles));
    CHECK(tiles.first[0] == 1 && tiles.end[0] == 4 && tiles.first[1] == 0 && tiles.end[1] == 2);
    CHECK_OK(gabion_tess_tiles_near_q16(far, far, &LATTICE_Q16, &small, &tiles));
    CHECK(tiles.first[0] == tiles.end[0]);
    CHECK_STATUS(gabion_tess_tiles_near_q16(far, NULL, &LATTICE_Q16, &small, &tiles), GABION_BAD_POINTER);
}

static void bad_heights_are_refused(void) {
    CHECK_STATUS(make(&east, 2, 1), GABION_INVALID_OPTION);
    CHECK_STATUS(make(&east, 1, 0), GABION_INVALID_OPTION);
    samples[3][20] = NAN;
    CHECK_STATUS(make(&east, 1, 1), GABION_NOT_FINITE);
    CHECK(report.line == UINT32_MAX && report.place[0] == 20 * 256 && report.place[1] == 3 * 256);
    heights.rows--;
    CHECK_STATUS(make(&east, 1, 1), GABION_INVALID_OPTION);
    heights.samples = NULL;
    CHECK_STATUS(make(&east, 1, 1), GABION_BAD_POINTER);
}

int main(void) {
    for (int y = 0; y < SAMPLES; y++) {
        for (int x = 0; x < SAMPLES; x++) samples[y][x] = (float)(x * (CELLS - x) * y * (CELLS - y) / 64) / 64;
    }
    CHECK_OK(gabion_tess_options_init(&options, sizeof options));
    options.cells[0] = options.cells[1] = CELLS;
    options.tile_side = TILE;
    options.delaunay = 1;
    CHECK_OK(gabion_tess_heights_init_f32(&heights, sizeof heights));
    heights.samples = samples[0];
    heights.columns = heights.rows = SAMPLES;
    heights.seam_error = 0.0625f;

    CHECK_OK(make(&west, 0, 0.0625f));
    CHECK_OK(make(&east, 1, 4));
    CHECK(west.triangle_count > east.triangle_count);
    CHECK(seam_is_within(&west, &east) > 8 && seam_is_within(&east, &west) > 8);

    fixed_point_gives_the_same_tile();
    a_change_reaches_the_tiles_round_it();
    bad_heights_are_refused();
    return 0;
}
