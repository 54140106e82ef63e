/* Bakes a world of rooms a tile at a time, and flies through it. */
#include "scenario.h"

enum { MOST_POINTS = 48, SAMPLES = 5 };

/* Walls every 22 voxels along x, with a door of 6 x 6 in alternate corners, and a shelf. Rubble if `user` is set. */
static uint32_t fill_tile(void *user, const gabion_grid *tile) {
    const gabion_window *window = &tile->window;
    uint64_t *row = tile->words;
    for (uint32_t z = (uint32_t)window->min[2]; z < window->min[2] + window->size[2]; z++) {
        for (uint32_t y = (uint32_t)window->min[1]; y < window->min[1] + window->size[1]; y++) {
            uint64_t bits = y == 30 && z < 40 ? 0xFFFFFull << 22 : 0;
            if (y - 50 >= 6 || z - 50 >= 6) bits |= 1ull << 21;
            if (y - 4 >= 6 || z - 4 >= 6) bits |= 1ull << 43;
            uint32_t noise = (y * 73u + z * 40503u + (uint32_t)window->min[0]) * 2654435761u;
            if (user && noise >> 26 == 0 && y > 12 && z > 12) bits |= 7ull << (noise >> 20 & 63);
            *row++ = bits >> (window->min[0] & 63);
        }
    }
    return GABION_NAV_TILE_WRITTEN;
}

/* The same job in either number type: `T` is the type, `N` makes a constant of it, and `CALL` names a function. */
#define FLIGHT(name, T, N, CALL)                                                                                      \
    static void name(scenario *s, uint32_t length, size_t capacity, size_t nodes) {                                   \
        static const CALL(gabion_lattice) lattice = {{N(-3), N(0), N(1)}, N(0.25)};                                   \
        static const T start[] = {N(-2), N(1), N(2)}, goals[] = {N(12), N(14), N(3), N(2.375), N(1), N(2)};           \
        static const T fractions[SAMPLES] = {N(0), N(0.3), N(0.5), N(0.9), N(1)};                                     \
        static const CALL(gabion_aabb) crate = {{N(0), N(0), N(0)}, {N(1), N(9), N(9)}};                              \
        static const CALL(gabion_nav_agent) drone = {N(0.3), &crate, 1};                                              \
        const gabion_window window = {{0, 0, 0}, {length, 64, 64}};                                                   \
        gabion_nav_bake_options options;                                                                              \
        gabion_nav_bake_options_init(&options, sizeof options);                                                       \
        options.tile = 16;                                                                                            \
        size_t size, count, bytes = gabion_nav_bake_tiles_scratch_size(&window, &options);                            \
        uint8_t *blob = TAKE(uint8_t, capacity);                                                                      \
        gabion_nav_world *world = TAKE(gabion_nav_world, 1);                                                          \
        void *scratch = scenario_scratch(s, bytes);                                                                   \
        EXPECT_OK(CALL(gabion_nav_bake_tiles)(fill_tile, length > 64 ? s : 0, &lattice, &window, &options, scratch,   \
                                              bytes, blob, capacity, &size));                                         \
        scenario_hash(s, blob, size);                                                                                 \
        EXPECT_OK(gabion_nav_open(blob, size, world));                                                                \
        scenario_release(s, scratch);                                                                                 \
                                                                                                                      \
        T *points = TAKE(T, 3 * MOST_POINTS), *samples = TAKE(T, 3 * SAMPLES);                                        \
        CALL(gabion_nav_report) *report = TAKE(CALL(gabion_nav_report), 1);                                           \
        CALL(gabion_nav_hit) *hit = TAKE(CALL(gabion_nav_hit), 1);                                                    \
        bytes = gabion_nav_query_scratch_size(nodes, 2, 1);                                                           \
        scratch = scenario_scratch(s, bytes);                                                                         \
        for (int is_drone = 0; is_drone < 2; is_drone++) {                                                            \
            const CALL(gabion_nav_agent) *agent = is_drone ? &drone : 0;                                              \
            EXPECT_OK(CALL(gabion_nav_find_path)(world, start, goals, 2, agent, 0, scratch, bytes, points,            \
                                                 MOST_POINTS, &count, report));                                       \
            /* A small board has room for only a part of the drone's search. */                                       \
            EXPECT(report->progress == GABION_NAV_FOUND || (is_drone && length == 64));                               \
            scenario_hash(s, report, sizeof *report);                                                                 \
            scenario_hash(s, points, count * sizeof start);                                                           \
            EXPECT_OK(CALL(gabion_nav_sample_by_fraction)(points, count, fractions, SAMPLES, samples));               \
            EXPECT_OK(CALL(gabion_nav_nearest_free)(world, goals + 3, N(4), agent, scratch, bytes, samples));         \
            EXPECT_OK(CALL(gabion_nav_random_point)(world, start, N(6), 7, agent, scratch, bytes, samples + 12));     \
            scenario_hash(s, samples, SAMPLES * sizeof start);                                                        \
            EXPECT_OK(CALL(gabion_nav_raycast)(world, start, goals, agent, hit));                                     \
            scenario_hash(s, hit, sizeof *hit);                                                                       \
        }                                                                                                             \
    }

#define F32(number) ((float)(number))
#define IN_F32(name) name##_f32
#define IN_Q16(name) name##_q16
FLIGHT(fly_f32, float, F32, IN_F32)
FLIGHT(fly_q16, gabion_q16, Q16, IN_Q16)

SCENARIO(nav_q16) { fly_q16(s, 64, 10 << 10, 220); }
SCENARIO(nav_f32) { fly_f32(s, 64, 10 << 10, 220); }
SCENARIO(nav_large_q16) { fly_q16(s, 100, 200 << 10, 20000); }
SCENARIO(nav_large_f32) { fly_f32(s, 100, 200 << 10, 20000); }

/* A grid that is held whole, as a game's own block world is. */
SCENARIO(nav_grid_q16) {
    static const gabion_lattice_q16 lattice = {{0, 0, 0}, Q16(1)};
    enum { ROWS = 32 * 32, CAPACITY = 4096 };
    gabion_grid grid = {{{0, 0, 0}, {64, 32, 32}}, TAKE(uint64_t, ROWS), ROWS};
    uint8_t *blob = TAKE(uint8_t, CAPACITY);
    size_t size;
    fill_tile(0, &grid);
    EXPECT_OK(gabion_nav_bake_grid_q16(&grid, &lattice, blob, CAPACITY, &size));
    scenario_hash(s, blob, size);
}

/* A goal in a wall, nearer to the side that a closed door cuts off. */
SCENARIO(nav_snap_q16) {
    static const gabion_lattice_q16 lattice = {{0, 0, 0}, Q16(1)};
    static const gabion_aabb_q16 door = {{Q16(43), Q16(4), Q16(4)}, {Q16(44), Q16(10), Q16(10)}};
    static const gabion_nav_agent_q16 drone = {Q16(0.25), &door, 1};
    static const gabion_q16 start[] = {Q16(24), Q16(12), Q16(3)}, goal[] = {Q16(43.75), Q16(2), Q16(13)};
    enum { ROWS = 16 * 16, CAPACITY = 2048 };
    gabion_grid grid = {{{0, 0, 0}, {64, 16, 16}}, TAKE(uint64_t, ROWS), ROWS};
    uint8_t *blob = TAKE(uint8_t, CAPACITY);
    gabion_nav_world *world = TAKE(gabion_nav_world, 1);
    gabion_nav_snap *snap = TAKE(gabion_nav_snap, 1);
    gabion_q16 *ends = TAKE(gabion_q16, 6);
    size_t size, bytes = gabion_nav_query_scratch_size(200, 1, 1);
    uint32_t progress;
    fill_tile(0, &grid);
    EXPECT_OK(gabion_nav_bake_grid_q16(&grid, &lattice, blob, CAPACITY, &size));
    EXPECT_OK(gabion_nav_open(blob, size, world));
    EXPECT_OK(gabion_nav_snap_begin_q16(world, start, goal, Q16(2), &drone, scenario_scratch(s, bytes), bytes, snap));
    EXPECT_OK(gabion_nav_snap_step_q16(snap, 1000, &progress, ends));
    EXPECT(progress == GABION_NAV_FOUND && ends[3] < Q16(43));
    scenario_hash(s, ends, 2 * sizeof start);
}
