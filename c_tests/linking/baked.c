/* Prints the height of what gabion_bake has baked, in whole units. */
#include <gabion.h>
#include <stdio.h>

#include "level.h"

int main(void) {
    gabion_collide_world world;
    gabion_aabb_q16 bounds;
    if (gabion_collide_open(level, sizeof level, &world) || gabion_collide_bounds_q16(&world, &bounds)) return 1;
    printf("%d\n", (int)gabion_q16_to_int(bounds.max[1] + GABION_Q16_HALF));
    return 0;
}
