/* A walk along a fence that is far out in a block world, on ground that the game gives block by block. */
#include "collide_walk.h"

static const int32_t POLES[2][3] = {{-31000, 7, 30990}, {-30992, 7, 30992}};

/* Blocks that fill the layer below 0. */
static void find_ground(void *user, const gabion_aabb_q16 *region, gabion_collide_sink *sink) {
    (void)user;
    for (gabion_q16 z = (region->min[2] - 1) & -Q16(1); z <= region->max[2]; z += Q16(1)) {
        for (gabion_q16 x = (region->min[0] - 1) & -Q16(1); x <= region->max[0]; x += Q16(1)) {
            const gabion_aabb_q16 block = {{x, Q16(-1), z}, {x + Q16(1), 0, z + Q16(1)}};
            EXPECT_OK(gabion_collide_offer_box_q16(sink, &block, (gabion_collide_tag){0, 1}));
        }
    }
}

static gabion_fence *string_a_fence(scenario *s) {
    static const gabion_fence_capacity capacity = {2, 1, 0};
    size_t size = gabion_fence_memory_size(&capacity);
    gabion_fence *fence;
    EXPECT_OK(gabion_fence_init_q16(&capacity, NULL, scenario_scratch(s, size), size, &fence));
    for (unsigned i = 0; i < 2; i++) EXPECT_OK(gabion_fence_add_pole(fence, POLES[i]));
    EXPECT_OK(gabion_fence_add_span(fence, POLES[0], POLES[1], NULL, NULL, NULL));
    return fence;
}

SCENARIO(collide_fence_q16) {
    static const gabion_aabb_q16 layer = {{Q16(-64), Q16(-1), Q16(-64)}, {Q16(64), 0, Q16(64)}};
    static const gabion_q16 start[3] = {Q16(3), Q16(0.9), Q16(2.5)};
    gabion_fence *fence = string_a_fence(s);
    gabion_collide_body *bodies = TAKE(gabion_collide_body, 2);
    gabion_collide_blocks *blocks = TAKE(gabion_collide_blocks, 2);
    EXPECT_OK(gabion_collide_body_from_callback_q16(find_ground, NULL, Q16(1), &layer, &blocks[0], &bodies[0]));
    EXPECT_OK(gabion_collide_body_from_fence_q16(fence, POLES[0], NULL, 2, &blocks[1], &bodies[1]));
    walker_q16 *walker = new_walker_q16(s, bodies, 2);

    place_q16(s, walker, start);
    walk_q16(s, walker, Q16(-0.02), Q16(-0.08), 20);
    EXPECT(walker->contacts.wall.found && walker->contacts.wall.shape.body == 1 && walker->mover.position[2] > Q16(1.3));
    EXPECT_OK(gabion_fence_remove_pole(fence, POLES[1]));
    walk_q16(s, walker, 0, Q16(-0.08), 20);
    EXPECT(walker->mover.grounded && walker->mover.position[2] < 0);
}
