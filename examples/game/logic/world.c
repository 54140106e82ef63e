/* The island: a level in ROM, walls that can be shot away, a fence, and the air that drones fly in. */
#include "parts.h"

/* The build bakes these. */
#include "baked_air.h"
#include "baked_fence.h"
#include "baked_level.h"

/* The walls from above, as their heights in blocks. */
static const char WALL_PLAN[WALL_DEPTH][WALL_WIDTH + 1] = {
    "2................2",
    "3................3",
    "3................3",
    "32..............23",
    ".1233333333333321.",
};
static const gabion_window WALL_WINDOW = {{-9, 2, 1}, {WALL_WIDTH, WALL_HEIGHT, WALL_DEPTH}};
static const gabion_lattice_q16 METRES = {{0, 0, 0}, Q(1)};

/* Blocks are numbered as a grid's voxels are: along x, then y, then z. */
typedef struct place {
    int32_t x, y, z;
} place;

static place place_of(uint32_t block) {
    const int32_t row = (int32_t)block / WALL_WIDTH;
    return (place){(int32_t)block % WALL_WIDTH, row % WALL_HEIGHT, row / WALL_HEIGHT};
}

vec block_centre(uint32_t block) {
    const place at = place_of(block);
    const vec corner = add(corner_of(WALL_WINDOW.min), corner_of((int32_t[]){at.x, at.y, at.z}));
    return add(corner, (vec)VEC(0.5, 0.5, 0.5));
}

static void build_walls(world *w) {
    w->walls = (gabion_grid){WALL_WINDOW, w->wall_rows, WALL_HEIGHT * WALL_DEPTH};
    for (uint32_t block = 0; block < BLOCKS; block++) {
        const place at = place_of(block);
        if (WALL_PLAN[at.z][at.x] - '0' <= at.y) continue;
        MUST(gabion_voxel_set(&w->walls, at.x, at.y, at.z, 1));
        w->stands_until[block] = UINT32_MAX;
    }
    MUST(gabion_collide_body_from_voxels_q16(&w->walls, &METRES, BLOCK, &w->wall_view, &w->bodies[WALL_BODY]));
    MUST(gabion_nav_live_replace_grid_q16(&w->air, &w->walls, &METRES, NULL));
}

static void build_fence(world *w) {
    gabion_fence_capacity capacity;
    MUST(gabion_fence_saved_counts(baked_fence, sizeof baked_fence, &capacity));
    capacity.breaks = 64;
    MUST(gabion_fence_load(baked_fence, sizeof baked_fence, &capacity, w->fence_memory, sizeof w->fence_memory,
                           &w->fence));

    /* Its spans run along the axes, so one box for each piece of cable is exact. */
    gabion_fence_slice_options_q16 slices;
    gabion_fence_slice_options_init_q16(&slices, sizeof slices);
    slices.count = 1;
    const int32_t origin[3] = {0, 0, 0};
    MUST(gabion_collide_body_from_fence_q16(w->fence, origin, &slices, CABLE, &w->fence_view, &w->bodies[FENCE_BODY]));
}

void world_begin(game *g) {
    world *w = &g->world;
    MUST(gabion_collide_open(baked_level, sizeof baked_level, &w->level));
    MUST(gabion_collide_body_from_world(&w->level, &w->bodies[LEVEL_BODY]));

    gabion_nav_world air;
    MUST(gabion_nav_open(baked_air, sizeof baked_air, &air));
    MUST(gabion_nav_live_init(&air, w->air_memory, sizeof w->air_memory, &w->air, NULL));

    build_walls(w);
    build_fence(w);
}

/* The walls' body reads the bits as they are. The air has to be told. */
void world_break_block(game *g, uint32_t block) {
    const place at = place_of(block);
    MUST(gabion_voxel_set(&g->world.walls, at.x, at.y, at.z, 0));
    g->world.stands_until[block] = g->frame;
    const gabion_aabb_q16 hole = box_round(block_centre(block), Q(0.5));
    MUST(gabion_nav_live_carve_box_q16(&g->world.air, &hole, NULL));
    debris_burst(g, block_centre(block), 8);
    g->tally.blocks++;
}

void world_cut_cable(game *g, vec from, vec direction, gabion_q16 reach) {
    gabion_fence_pick_options_q16 options;
    gabion_fence_pick_options_init_q16(&options, sizeof options);
    options.reach = reach;
    options.margin = Q(0.3);
    const gabion_fence_position_q16 origin = {{0, 0, 0}, {from.x, from.y, from.z}};
    gabion_fence_hit_q16 hit;
    if (gabion_fence_pick_q16(g->world.fence, &origin, direction.xyz, &options, &hit) != GABION_OK) return;

    /* Once the fence has no room for more breaks, the cutters are blunt. */
    const gabion_fence_piece_q16 *piece = &hit.piece;
    g->tally.cables += gabion_fence_break(g->world.fence, piece->cable.from.block, piece->cable.to.block, piece->level,
                                          piece->block) == GABION_OK;
}

gabion_collide_hit_q16 world_ray(const game *g, uint32_t kinds, vec from, vec to) {
    gabion_collide_hit_q16 hit = {.size = sizeof hit};
    MUST(gabion_collide_ray_q16(g->world.bodies, BODIES, kinds, from.xyz, to.xyz, &hit));
    return hit;
}

gabion_collide_hit_q16 world_sweep(const game *g, vec from, vec to, gabion_q16 half_size) {
    const gabion_q16 cube[3] = {half_size, half_size, half_size};
    gabion_collide_hit_q16 hit = {.size = sizeof hit};
    MUST(gabion_collide_sweep_q16(g->world.bodies, BODIES, SOLID, from.xyz, to.xyz, cube, &hit));
    return hit;
}
