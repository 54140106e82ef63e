/* Tessellation: a small scene with every kind of border, a tangle on the finest grid, and tiles on a hill. */
#include "scenario.h"

/* A field, a ring that crosses itself and overlaps the field, a pond between two regions, and a clipped shore. */
#define SCENE(N)                                                                                                     \
    {{N(1.25), N(1.5)}, {N(13.5), N(0.75)}, {N(14.25), N(11)}, {N(2), N(12.125)}, {N(11), N(8)},   {N(15.5), N(13)}, \
     {N(15.5), N(8)},   {N(11), N(13)},     {N(4), N(4)},      {N(8.375), N(4.5)}, {N(6), N(8.25)}, {N(4), N(4)},     \
     {N(-8), N(15.5)},  {N(7), N(13.875)},  {N(24), N(15.25)}}
#define F32(number) ((float)(number))

static const gabion_q16 POINTS_Q16[][2] = SCENE(Q16);
static const float POINTS_F32[][2] = SCENE(F32);
static const gabion_tess_line LINES[] = {{0, 4, 0, 0, 1}, {4, 4, 0, 0, 2}, {8, 4, 3, 1, 0}, {12, 3, 4, 0, 0}};

typedef struct {
    gabion_tess_options options;
    void *scratch;
    int32_t *vertices;
    gabion_tess_triangle *triangles;
    size_t scratch_size, vertex_count, triangle_count;
    gabion_tess_report report;
} job;

static job *start(scenario *s, uint32_t cells, size_t scratch_size, size_t vertex_capacity) {
    job *j = TAKE(job, 1);
    gabion_tess_options_init(&j->options, sizeof j->options);
    j->options.cells[0] = j->options.cells[1] = cells;
    j->scratch_size = scratch_size ? scratch_size : gabion_tess_triangulate_scratch_size(LINES, 4, &j->options);
    j->vertex_count = vertex_capacity;
    j->triangle_count = 2 * vertex_capacity;
    j->vertices = TAKE(int32_t, 2 * j->vertex_count);
    j->triangles = TAKE(gabion_tess_triangle, j->triangle_count);
    j->scratch = scenario_scratch(s, j->scratch_size);
    return j;
}

static void finish(scenario *s, const job *j) {
    EXPECT(j->report.crossings > 0 && j->report.overlaps == 1);
    scenario_hash(s, j->vertices, j->vertex_count * 2 * sizeof(int32_t));
    scenario_hash(s, j->triangles, j->triangle_count * sizeof(gabion_tess_triangle));
    scenario_hash_int(s, j->report.crossings);
    scenario_hash(s, j->report.overlap, sizeof j->report.overlap);
    scenario_release(s, j->scratch);
}

#define TRIANGULATE(type, j, points, count, lines, lattice)                                                       \
    EXPECT_OK(gabion_tess_triangulate_##type(points, count, 0, lines, COUNT_OF(lines), &lattice, &j->options,     \
                                             j->scratch, j->scratch_size, j->vertices, j->vertex_count,           \
                                             &j->vertex_count, j->triangles, j->triangle_count, &j->triangle_count, \
                                             &j->report))

#define SMALL_SCENE(type, number, N, points)                                                                      \
    static const gabion_tess_lattice_##type lattice = {{N(0), N(0)}, {N(1), N(1)}};                               \
    static const number in_pond[2] = {N(6), N(5.5)};                                                              \
    job *j = start(s, 16, 0, 200);                                                                                \
    number *positions;                                                                                            \
    uint32_t region;                                                                                              \
    TRIANGULATE(type, j, points[0], COUNT_OF(points), LINES, lattice);                                            \
    finish(s, j);                                                                                                 \
    EXPECT_OK(gabion_tess_region_at_##type(j->vertices, j->vertex_count, j->triangles, j->triangle_count, in_pond, \
                                           &lattice, &j->options, &region));                                      \
    EXPECT(region == 3);                                                                                          \
    positions = TAKE(number, 2 * j->vertex_count);                                                                \
    EXPECT_OK(gabion_tess_positions_##type(j->vertices, j->vertex_count, j->triangles, j->triangle_count, &lattice, \
                                           &j->options, positions));                                              \
    scenario_hash(s, positions, j->vertex_count * 2 * sizeof(number))

SCENARIO(tess_q16) { SMALL_SCENE(q16, gabion_q16, Q16, POINTS_Q16); }

SCENARIO(tess_f32) { SMALL_SCENE(f32, float, F32, POINTS_F32); }

/* Long edges that cross in large cells need the widest integers. */
SCENARIO(tess_large_q16) {
    static const gabion_tess_lattice_q16 lattice = {{Q16(-8000), Q16(-8000)}, {Q16(0.49), Q16(0.51)}};
    static const gabion_tess_line rings[] = {{0, 20, 0, 0, 1}, {20, 20, 0, 0, 2}};
    gabion_q16 *points = TAKE(gabion_q16, 80);
    job *j = start(s, 32768, 1250000, 13000);
    uint32_t random = 1;
    for (unsigned i = 0; i < 80; i++) {
        random = random * 1664525u + 1013904223u;
        points[i] = (gabion_q16)(random >> 2) / 4 * 5 - Q16(10240);
    }
    TRIANGULATE(q16, j, points, 40, rings, lattice);
    finish(s, j);
}

/* Each tile of a hill under the small scene, at its own level of detail, with flips. */
#define HILL(type, number, N, points)                                                                                \
    static const gabion_tess_lattice_##type lattice = {{N(0), N(0)}, {N(1), N(1)}};                                  \
    static const gabion_tess_line lines[] = {{0, 4, 0, 0, 1}, {8, 4, 3, 1, 0}};                                      \
    number *samples = TAKE(number, 9 * 9), *lifted = TAKE(number, 100);                                              \
    gabion_tess_heights_##type *heights = TAKE(gabion_tess_heights_##type, 1);                                       \
    job *j = start(s, 16, 9000, 100);                                                                                \
    for (int row = 0; row < 9; row++) {                                                                              \
        for (int column = 0; column < 9; column++) samples[9 * row + column] = N(0.0625) * (row * (8 - row) * column); \
    }                                                                                                                \
    gabion_tess_heights_init_##type(heights, sizeof *heights);                                                       \
    heights->samples = samples;                                                                                      \
    heights->columns = heights->rows = 9;                                                                            \
    heights->spacing = 2;                                                                                            \
    heights->seam_error = N(0.25);                                                                                   \
    j->options.tile_side = 8;                                                                                        \
    j->options.delaunay = 1;                                                                                         \
    for (int tile = 0; tile < 4; tile++) {                                                                           \
        j->options.tile[0] = (uint32_t)tile & 1;                                                                     \
        j->options.tile[1] = (uint32_t)tile >> 1;                                                                    \
        heights->error = N(0.25) * (1 + tile);                                                                       \
        EXPECT_OK(COUNTED(gabion_tess_triangulate_ground_##type, points[0], COUNT_OF(points), 0, lines,              \
                          COUNT_OF(lines), heights, &lattice, &j->options, j->scratch, j->scratch_size, j->vertices, \
                          100, &j->vertex_count, j->triangles, 200, &j->triangle_count, &j->report));                \
        EXPECT_OK(gabion_tess_heights_at_##type(j->vertices, j->vertex_count, heights, lifted));                     \
        scenario_hash(s, j->vertices, j->vertex_count * 2 * sizeof(int32_t));                                        \
        scenario_hash(s, j->triangles, j->triangle_count * sizeof(gabion_tess_triangle));                            \
        scenario_hash(s, lifted, j->vertex_count * sizeof(number));                                                  \
    }                                                                                                                \
    scenario_release(s, j->scratch)

SCENARIO(tess_ground_q16) { HILL(q16, gabion_q16, Q16, POINTS_Q16); }

SCENARIO(tess_ground_f32) { HILL(f32, float, F32, POINTS_F32); }
