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
            EXPECT_OK(COUNTED(CALL(gabion_nav_find_path), world, start, goals, 2, agent, 0, scratch, bytes, points,   \
                              MOST_POINTS, &count, report));                                                          \
            /* A small board has room for only a part of the drone's search. */                                       \
            EXPECT(report->progress == GABION_NAV_FOUND || (is_drone && length == 64));                               \
            scenario_hash(s, report, sizeof *report);                                                                 \
            scenario_hash(s, points, count * sizeof start);                                                           \
            EXPECT_OK(COUNTED(CALL(gabion_nav_sample_by_fraction), points, count, fractions, SAMPLES, samples));      \
            EXPECT_OK(COUNTED(CALL(gabion_nav_nearest_free), world, goals + 3, N(4), agent, scratch, bytes,           \
                              samples));                                                                              \
            EXPECT_OK(CALL(gabion_nav_random_point)(world, start, N(6), 7, agent, scratch, bytes, samples + 12));     \
            scenario_hash(s, samples, SAMPLES * sizeof start);                                                        \
            EXPECT_OK(COUNTED(CALL(gabion_nav_raycast), world, start, goals, agent, hit));                            \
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

/* A hall is carved, and parted by a wall. A hole is shot in that, and gets a door. */
SCENARIO(nav_live_q16) {
    static const gabion_lattice_q16 lattice = {{0, 0, 0}, Q16(0.5)};
    static const gabion_window window = {{0, 0, 0}, {64, 16, 32}};
    static const gabion_aabb_q16 hall = {{0, 0, 0}, {Q16(32), Q16(8), Q16(16)}};
    static const gabion_aabb_q16 wall = {{Q16(13), 0, 0}, {Q16(14), Q16(8), Q16(16)}};
    static const gabion_aabb_q16 door = {{Q16(13), Q16(2), Q16(10)}, {Q16(14), Q16(6), Q16(14)}};
    static const gabion_q16 start[] = {Q16(2), Q16(2), Q16(2)}, goal[] = {Q16(30), Q16(6), Q16(3)};
    static const gabion_q16 hole[] = {Q16(13.5), Q16(4), Q16(12)};
    static const gabion_nav_agent_q16 drone = {Q16(0.75), 0, 0};
    enum { MEMORY = 12 << 10 };
    struct {
        gabion_nav_live live;
        gabion_nav_search search;
        gabion_nav_report_q16 report;
        gabion_q16 points[3 * MOST_POINTS];
        size_t count, leg;
        uint32_t zone, progress;
    } *own = scenario_take(s, sizeof *own);
    gabion_nav_live *live = &own->live;
    const size_t bytes = gabion_nav_query_scratch_size(160, 1, 0);
    void *memory = TAKE(uint8_t, MEMORY), *scratch = scenario_scratch(s, bytes);

    EXPECT_OK(gabion_nav_live_init_blocked_q16(&lattice, &window, &drone.radius, 1, memory, MEMORY, live, 0));
    EXPECT_OK(gabion_nav_live_carve_box_q16(live, &hall, 0));
    EXPECT_OK(COUNTED(gabion_nav_live_fill_box_q16, live, &wall, 0));
    EXPECT(gabion_nav_search_begin_q16(&live->world, start, goal, 1, &drone, 0, scratch, bytes, &own->search) ==
           GABION_UNREACHABLE);
    EXPECT_OK(COUNTED(gabion_nav_live_carve_sphere_q16, live, hole, Q16(1.75), 0));
    EXPECT_OK(COUNTED(gabion_nav_live_add_zone_q16, live, &door, &own->zone, 0));

    EXPECT_OK(COUNTED(gabion_nav_search_begin_q16, &live->world, start, goal, 1, &drone, 0, scratch, bytes,
                      &own->search));
    do EXPECT_OK(COUNTED(gabion_nav_search_step_q16, &own->search, 4, &own->progress));
    while (own->progress == GABION_NAV_SEARCHING);
    EXPECT_OK(gabion_nav_search_path_q16(&own->search, own->points, MOST_POINTS, &own->count, &own->report));
    EXPECT(own->report.progress == GABION_NAV_FOUND && own->count > 2);
    scenario_hash(s, &own->report, sizeof own->report);
    scenario_hash(s, own->points, own->count * sizeof start);

    EXPECT_OK(COUNTED(gabion_nav_live_set_zone_closed, live, own->zone, 1));
    EXPECT_OK(gabion_nav_first_blocked_leg_q16(&live->world, own->points, own->count, &drone, &own->leg));
    EXPECT(own->leg < own->count);
    scenario_hash_int(s, (int64_t)own->leg);
    EXPECT_OK(gabion_nav_search_begin_q16(&live->world, start, goal, 1, &drone, 0, scratch, bytes, &own->search));
    EXPECT(gabion_nav_search_step_q16(&own->search, UINT32_MAX, &own->progress) == GABION_UNREACHABLE);

    EXPECT_OK(gabion_nav_live_bytes_used(live, &own->count));
    scenario_hash_int(s, (int64_t)own->count);
}

/* Two agents read their ways round boulders from one field. */
SCENARIO(nav_field_q16) {
    static const gabion_lattice_q16 lattice = {{0, 0, 0}, Q16(1)};
    static const gabion_window window = {{0, 0, 0}, {64, 16, 16}};
    static const gabion_aabb_q16 hall = {{0, 0, 0}, {Q16(64), Q16(16), Q16(16)}};
    static const gabion_q16 boulders[][3] = {{Q16(20), Q16(5), Q16(8)}, {Q16(42), Q16(11), Q16(8)}};
    static const gabion_q16 starts[][3] = {{Q16(3), Q16(3), Q16(8)}, {Q16(31), Q16(13), Q16(8)}};
    static const gabion_q16 goal[] = {Q16(60), Q16(12), Q16(8)};
    static const gabion_nav_agent_q16 drone = {Q16(1), 0, 0};
    enum { MEMORY = 10 << 10 };
    struct {
        gabion_nav_live live;
        gabion_nav_field field;
        gabion_nav_report_q16 report;
        gabion_q16 points[3 * MOST_POINTS];
        size_t count;
    } *own = scenario_take(s, sizeof *own);
    const size_t bytes = gabion_nav_query_scratch_size(120, 0, 0), few = gabion_nav_query_scratch_size(20, 1, 0);
    void *memory = TAKE(uint8_t, MEMORY), *scratch = scenario_scratch(s, bytes);

    EXPECT_OK(gabion_nav_live_init_blocked_q16(&lattice, &window, &drone.radius, 1, memory, MEMORY, &own->live, 0));
    EXPECT_OK(gabion_nav_live_carve_box_q16(&own->live, &hall, 0));
    for (int i = 0; i < 2; i++) EXPECT_OK(gabion_nav_live_fill_sphere_q16(&own->live, boulders[i], Q16(4), 0));
    EXPECT_OK(gabion_nav_field_begin_q16(&own->live.world, goal, 1, &drone, TAKE(uint8_t, few), few, &own->field));
    EXPECT_OK(COUNTED(gabion_nav_field_step_q16, &own->field, UINT32_MAX, &own->report.progress));
    EXPECT(own->report.progress == GABION_NAV_FOUND);
    for (int i = 0; i < 2; i++) {
        EXPECT_OK(COUNTED(gabion_nav_field_find_path_q16, &own->field, starts[i], 0, scratch, bytes, own->points,
                          MOST_POINTS, &own->count, &own->report));
        EXPECT(own->report.progress == GABION_NAV_FOUND && own->count > 2);
        scenario_hash(s, own->points, own->count * sizeof goal);
    }
}

enum { LARGE_BLOB = 64 << 10, LARGE_MEMORY = 256 << 10, TILES = 2, MOST_CELLS = 4096 };

/* Tiles are baked apart and attached, edited in every way and saved. Then agents read their ways from one field. */
#define STREAMING(name, T, N, CALL)                                                                                   \
    static const CALL(gabion_lattice) name##_lattice = {{N(-3), N(0), N(1)}, N(0.25)};                                \
    static const CALL(gabion_nav_agent) name##_drone = {N(0.3), 0, 0};                                                \
                                                                                                                      \
    static void name##_tiles(scenario *s, gabion_nav_live *live) {                                                    \
        gabion_grid grid = {{{0, 0, 0}, {64, 64, 64}}, TAKE(uint64_t, 64 * 64), 64 * 64};                             \
        uint8_t *blob = TAKE(uint8_t, LARGE_BLOB);                                                                    \
        gabion_nav_world tile;                                                                                        \
        size_t size;                                                                                                  \
        for (; grid.window.min[0] <= 64 * TILES; grid.window.min[0] += 64) {                                          \
            fill_tile(s, &grid);                                                                                      \
            EXPECT_OK(CALL(gabion_nav_bake_grid)(&grid, &name##_lattice, blob, LARGE_BLOB, &size));                   \
            EXPECT_OK(gabion_nav_open(blob, size, &tile));                                                            \
            EXPECT_OK(gabion_nav_live_attach(live, &tile, 0));                                                        \
        }                                                                                                             \
        EXPECT_OK(gabion_nav_live_detach(live, &tile, 0));                                                            \
        grid.window = (gabion_window){{64, 20, 20}, {50, 9, 30}};                                                     \
        fill_tile(0, &grid);                                                                                          \
        EXPECT_OK(CALL(gabion_nav_live_replace_grid)(live, &grid, &name##_lattice, 0));                               \
        scenario_release(s, grid.words);                                                                              \
    }                                                                                                                 \
                                                                                                                      \
    static void name##_edits(scenario *s, gabion_nav_live *live) {                                                    \
        static const T centre[] = {N(7.8), N(8.1), N(9.3)};                                                           \
        static const T ramp[] = {N(14), N(1), N(2), N(17), N(5), N(2), N(14), N(1), N(6)};                            \
        static const CALL(gabion_mesh) mesh = {ramp, 3, 0, 0, 0, 0, 0};                                               \
        static const gabion_window window = {{66, 2, 2}, {17, 20, 20}};                                               \
        static const CALL(gabion_aabb) gap = {{N(2), N(1), N(9)}, {N(3), N(3), N(11)}};                               \
        static const CALL(gabion_aabb) smoke = {{N(9), N(4), N(4)}, {N(12), N(12), N(12)}};                           \
        size_t bytes = gabion_nav_bake_meshes_scratch_size(1, &window, 0);                                            \
        uint32_t door, cloud;                                                                                         \
        EXPECT_OK(CALL(gabion_nav_live_replace_meshes)(live, &mesh, 1, &name##_lattice, &window, 0,                   \
                                                       scenario_scratch(s, bytes), bytes, 0));                        \
        EXPECT_OK(COUNTED(CALL(gabion_nav_live_fill_sphere), live, centre, N(2), 0));                                 \
        EXPECT_OK(COUNTED(CALL(gabion_nav_live_carve_sphere), live, centre, N(1.2), 0));                              \
        EXPECT_OK(COUNTED(CALL(gabion_nav_live_fill_box), live, &gap, 0));                                            \
        EXPECT_OK(COUNTED(CALL(gabion_nav_live_carve_box), live, &gap, 0));                                           \
        EXPECT_OK(COUNTED(CALL(gabion_nav_live_add_zone), live, &gap, &door, 0));                                     \
        EXPECT_OK(COUNTED(CALL(gabion_nav_live_add_zone), live, &smoke, &cloud, 0));                                  \
        EXPECT_OK(COUNTED(CALL(gabion_nav_live_set_zone_cost), live, cloud, N(2.5)));                                 \
        EXPECT_OK(COUNTED(gabion_nav_live_remove_zone, live, door, 0));                                               \
    }                                                                                                                 \
                                                                                                                      \
    static void name##_saves(scenario *s, gabion_nav_live *live) {                                                    \
        static const T radii[] = {N(0.5), N(0.3)};                                                                    \
        uint8_t *saved = TAKE(uint8_t, LARGE_MEMORY), *prepared = TAKE(uint8_t, LARGE_MEMORY);                        \
        CALL(gabion_nav_cell) *cells = TAKE(CALL(gabion_nav_cell), MOST_CELLS);                                       \
        gabion_nav_world baked;                                                                                       \
        T listed[2];                                                                                                  \
        size_t size;                                                                                                  \
        EXPECT_OK(gabion_nav_save(&live->world, saved, LARGE_MEMORY, &size));                                         \
        scenario_hash(s, saved, size);                                                                                \
        EXPECT_OK(gabion_nav_open(saved, size, &baked));                                                              \
        EXPECT_OK(CALL(gabion_nav_prepare)(&baked, radii, 2, prepared, LARGE_MEMORY, &size));                         \
        scenario_hash(s, prepared, size);                                                                             \
        EXPECT_OK(gabion_nav_open(prepared, size, &baked));                                                           \
        EXPECT_OK(CALL(gabion_nav_radii)(&baked, listed, 2, &size));                                                  \
        EXPECT(size == 2 && listed[1] == radii[0]);                                                                   \
        EXPECT_OK(CALL(gabion_nav_cells)(&live->world, 0, 0, cells, MOST_CELLS, &size));                              \
        scenario_hash(s, cells, size * sizeof *cells);                                                                \
        EXPECT_OK(gabion_nav_live_init(&baked, saved, LARGE_MEMORY, live, 0));                                        \
        EXPECT_OK(gabion_nav_live_copy(live, prepared, LARGE_MEMORY, live, 0));                                       \
    }                                                                                                                 \
                                                                                                                      \
    typedef struct {                                                                                                  \
        const gabion_nav_field *field;                                                                                \
        void *scratch;                                                                                                \
        size_t bytes, count;                                                                                          \
        T points[3 * MOST_POINTS];                                                                                    \
    } name##_reader;                                                                                                  \
                                                                                                                      \
    static void name##_read(void *readers, unsigned index) {                                                          \
        static const T starts[][3] = {{N(-2), N(1), N(2)}, {N(5), N(2), N(3)}, {N(11), N(1), N(15)}};                 \
        name##_reader *own = (name##_reader *)readers + index;                                                        \
        CALL(gabion_nav_report) report;                                                                               \
        gabion_nav_search search;                                                                                     \
        size_t count;                                                                                                 \
        EXPECT_OK(CALL(gabion_nav_field_search_begin)(own->field, starts[index], 0, own->scratch, own->bytes,         \
                                                      &search));                                                      \
        do EXPECT_OK(CALL(gabion_nav_search_step)(&search, 9, &report.progress));                                     \
        while (report.progress == GABION_NAV_SEARCHING);                                                              \
        EXPECT_OK(CALL(gabion_nav_search_path)(&search, own->points, MOST_POINTS, &count, 0));                        \
        EXPECT_OK(CALL(gabion_nav_field_find_path)(own->field, starts[index], 0, own->scratch, own->bytes,            \
                                                   own->points, MOST_POINTS, &own->count, &report));                  \
        EXPECT(report.progress == GABION_NAV_FOUND && own->count == count);                                           \
    }                                                                                                                 \
                                                                                                                      \
    /* A search of its own for the first agent, a few steps at a time. */                                             \
    static void name##_search(scenario *s, const gabion_nav_world *world, const T *goal, name##_reader *own) {        \
        gabion_nav_search *search = TAKE(gabion_nav_search, 1);                                                       \
        uint32_t progress;                                                                                            \
        EXPECT_OK(COUNTED(CALL(gabion_nav_search_begin), world, own->points, goal, 1, &name##_drone, 0, own->scratch, \
                          own->bytes, search));                                                                       \
        do EXPECT_OK(COUNTED(CALL(gabion_nav_search_step), search, 4, &progress));                                    \
        while (progress == GABION_NAV_SEARCHING);                                                                     \
        EXPECT(progress == GABION_NAV_FOUND);                                                                         \
        EXPECT_OK(COUNTED(CALL(gabion_nav_search_path), search, own->points, MOST_POINTS, &own->count, 0));           \
    }                                                                                                                 \
                                                                                                                      \
    static void name##_field(scenario *s, const gabion_nav_world *world) {                                            \
        static const T goal[] = {N(27), N(1), N(2)};                                                                  \
        gabion_nav_field *field = TAKE(gabion_nav_field, 1);                                                          \
        name##_reader *readers = TAKE(name##_reader, 3);                                                              \
        size_t leg, bytes = gabion_nav_query_scratch_size(2000, 1, 0);                                                \
        uint32_t progress;                                                                                            \
        EXPECT_OK(COUNTED(CALL(gabion_nav_field_begin), world, goal, 1, &name##_drone, scenario_scratch(s, bytes),    \
                          bytes, field));                                                                             \
        do EXPECT_OK(COUNTED(CALL(gabion_nav_field_step), field, 4, &progress));                                      \
        while (progress == GABION_NAV_SEARCHING);                                                                     \
        EXPECT(progress == GABION_NAV_FOUND);                                                                         \
        for (name##_reader *own = readers; own < readers + 3; own++)                                                  \
            own->field = field, own->scratch = scenario_scratch(s, bytes), own->bytes = bytes;                        \
        scenario_split(s, 3, name##_read, readers);                                                                   \
        for (name##_reader *own = readers; own < readers + 3; own++) {                                                \
            EXPECT_OK(COUNTED(CALL(gabion_nav_first_blocked_leg), world, own->points, own->count, &name##_drone,      \
                              &leg));                                                                                 \
            EXPECT(leg == SIZE_MAX);                                                                                  \
            scenario_hash(s, own->points, own->count * sizeof goal);                                                  \
        }                                                                                                             \
        name##_search(s, world, goal, readers);                                                                       \
    }                                                                                                                 \
                                                                                                                      \
    static void name(scenario *s) {                                                                                   \
        static const gabion_window window = {{0, 0, 0}, {64 * (TILES + 1), 64, 64}};                                  \
        gabion_nav_live *live = TAKE(gabion_nav_live, 1);                                                             \
        EXPECT_OK(CALL(gabion_nav_live_init_blocked)(&name##_lattice, &window, &name##_drone.radius, 1,               \
                                                     TAKE(uint8_t, LARGE_MEMORY), LARGE_MEMORY, live, 0));            \
        name##_tiles(s, live);                                                                                        \
        name##_edits(s, live);                                                                                        \
        name##_saves(s, live);                                                                                        \
        name##_field(s, &live->world);                                                                                \
    }

STREAMING(stream_f32, float, F32, IN_F32)
STREAMING(stream_q16, gabion_q16, Q16, IN_Q16)

SCENARIO(nav_large_live_q16) { stream_q16(s); }
SCENARIO(nav_large_live_f32) { stream_f32(s); }
