/* A walk through a grid of voxels: up a step, into a wall, and on through a hole that is dug in it. */
#include "collide_walk.h"

enum { LENGTH = 24, HEIGHT = 8, WIDTH = 8, STEP_FROM = 8, WALL_AT = 16 };

/* Each row of the grid is one word. */
static gabion_grid *lay_voxels(scenario *s) {
    gabion_grid *grid = TAKE(gabion_grid, 1);
    *grid = (gabion_grid){{{0, -1, 0}, {LENGTH, HEIGHT, WIDTH}}, TAKE(uint64_t, HEIGHT * WIDTH), HEIGHT * WIDTH};
    for (unsigned row = 0; row < HEIGHT * WIDTH; row++) {
        unsigned y = row % HEIGHT;
        grid->words[row] = y > 1 ? 1u << WALL_AT : (1u << LENGTH) - (y == 1 ? 1u << STEP_FROM : 1);
    }
    return grid;
}

SCENARIO(collide_voxel_q16) {
    static const gabion_lattice_q16 lattice = {{0, 0, 0}, Q16(0.375)};
    static const gabion_q16 in_the_floor[3] = {Q16(1), Q16(0.75), Q16(1)}, ahead[3] = {Q16(9), Q16(1.5), Q16(1.5)};
    gabion_grid *grid = lay_voxels(s);
    gabion_collide_body *body = TAKE(gabion_collide_body, 1);
    gabion_collide_hit_q16 *hit = TAKE(gabion_collide_hit_q16, 1);
    EXPECT_OK(gabion_collide_body_from_voxels_q16(grid, &lattice, 1, TAKE(gabion_collide_blocks, 1), body));
    walker_q16 *walker = new_walker_q16(s, body, 1);
    const gabion_q16 *at = walker->mover.position;

    place_q16(s, walker, in_the_floor);
    EXPECT(walker->contacts.escaped && is_near_q16(at[1], Q16(0.9)));
    hit->size = sizeof *hit;
    EXPECT_OK(gabion_collide_ray_q16(body, 1, 1, at, ahead, hit));
    EXPECT(hit->position[0] == Q16(6) && hit->shape.tag.number % LENGTH == WALL_AT);
    scenario_hash(s, hit, sizeof *hit);

    walk_q16(s, walker, Q16(0.08), Q16(0.01), 65);
    EXPECT(walker->contacts.wall.found && is_near_q16(at[0], Q16(5.7)) && is_near_q16(at[1], Q16(1.275)));
    for (unsigned row = 0; row < HEIGHT * WIDTH; row++) {
        if (row % HEIGHT > 1 && row % HEIGHT < HEIGHT - 1) grid->words[row] = 0;
    }
    walk_q16(s, walker, Q16(0.08), 0, 20);
    EXPECT(walker->mover.grounded && is_near_q16(at[0], Q16(7.3)));
}
