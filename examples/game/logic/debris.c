/* Stones fly, bounce and come to rest. Gabion has no dynamics, and a sweep is all that these need. */
#include "parts.h"

static const gabion_q16 HALF_SIZE = Q(0.13), GRAVITY = Q(0.004), RESTING_SPEED = Q(0.008);
enum { MOST_FRAMES = 240 };

/* From -1 to 1. */
static gabion_q16 any_number(game *g) {
    g->random = g->random * 1664525u + 1013904223u;
    return (gabion_q16)(g->random >> 15) - Q(1);
}

/* A loop fixes the order of the draws. C leaves that of a call's arguments to the compiler. */
static vec any_vec(game *g) {
    vec drawn;
    for (int axis = 0; axis < 3; axis++) drawn.xyz[axis] = any_number(g);
    return drawn;
}

/* New stones take the places of the oldest. */
void debris_burst(game *g, vec centre, int count) {
    while (count--) {
        const uint32_t index = g->next_stone++ % STONES;
        const vec outward = any_vec(g), axis = unit(raised(any_vec(g), Q(1.1)));
        const vec velocity = raised(along(scale(outward, Q(0.06)), g->camera.forward, Q(-0.03)), Q(0.05));
        g->stones[index] = (stone){velocity, axis, 0, Q(4), g->frame + MOST_FRAMES};
        g->poses[FIRST_STONE + index] = (pose){.position = along(centre, outward, Q(0.3)), .present = 1, .is_new = 1};
    }
}

static void tumble(game *g, stone *s, pose *body) {
    s->velocity.y -= GRAVITY;
    const gabion_collide_hit_q16 hit = world_sweep(g, body->position, add(body->position, s->velocity), HALF_SIZE);
    const vec normal = vec_at(hit.normal);
    body->position = along(vec_at(hit.position), normal, GABION_COLLIDE_SKIN_Q16);
    if (hit.found) {
        const vec bounced = along(s->velocity, normal, gabion_q16_mul(dot(s->velocity, normal), Q(-1.6)));
        s->velocity = scale(bounced, Q(0.65));
        s->spin = 60 * length(s->velocity);
        if (normal.y > Q(0.5) && length(s->velocity) < RESTING_SPEED) s->moves_until = g->frame;
    }
    s->angle += s->spin;
    body->rotation = turn_about(s->axis, s->angle);
}

void debris_step(game *g) {
    for (int index = 0; index < STONES; index++) {
        if (g->frame < g->stones[index].moves_until) tumble(g, &g->stones[index], &g->poses[FIRST_STONE + index]);
    }
}
