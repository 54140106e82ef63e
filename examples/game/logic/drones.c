/* Drones find their way to the player, sting, and fly home to rest. */
#include "parts.h"

static const vec HOMES[DRONES] = {VEC(-6.5, 3.5, -0.5), VEC(5.5, 3.5, -0.5), VEC(0.5, 3.5, -9.5),
                                  VEC(-0.5, 3.5, -15.5)};
/* The air is baked for this radius. */
static const gabion_nav_agent_q16 AGENT = {.radius = Q(0.4)};
static const gabion_q16 SPEED = Q(0.045), STING_RANGE = Q(2.2);
enum { REST_FRAMES = 300, REPAIR_FRAMES = 600 };
/* One drone plans in a frame, and for so many steps at most. It flies a partial path as it does a whole one. */
enum { PLAN_EVERY = 24, PLAN_STEPS = 48 };

/* Drones move every frame, so queries ask for their boxes. */
static void offer_drones(void *user, const gabion_aabb_q16 *region, gabion_collide_sink *sink) {
    const pose *poses = user;
    (void)region;
    for (uint32_t index = 0; index < DRONES; index++) {
        const gabion_aabb_q16 box = box_round(poses[index].position, Q(0.55));
        if (poses[index].present) gabion_collide_offer_box_q16(sink, &box, (gabion_collide_tag){index, DRONE});
    }
}

void drones_begin(game *g) {
    MUST(gabion_collide_body_from_callback_q16(offer_drones, &g->poses[FIRST_DRONE], Q(64), NULL, &g->world.drone_view,
                                               &g->world.bodies[DRONE_BODY]));
    for (uint32_t index = 0; index < DRONES; index++) g->drones[index].rests_until = (index + 2) * REST_FRAMES / 2;
}

void drones_down(game *g, uint32_t index) {
    g->poses[FIRST_DRONE + index].present = 0;
    g->drones[index] = (drone){.rests_until = g->frame + REPAIR_FRAMES};
    debris_burst(g, g->poses[FIRST_DRONE + index].position, 3);
    g->tally.drones++;
}

/* The player may stand where no drone fits, so the ends are first moved to free air. With no path, the drone waits. */
static void plan(game *g, drone *d, vec from, vec to) {
    const gabion_nav_world *air = &g->world.air.world;
    void *scratch = g->search_scratch;
    const size_t size = sizeof g->search_scratch;
    d->waypoints = 0;
    d->flown = 0;
    if (gabion_nav_nearest_free_q16(air, from.xyz, Q(1), &AGENT, NULL, 0, from.xyz) != GABION_OK) return;
    if (gabion_nav_nearest_free_q16(air, to.xyz, Q(3), &AGENT, NULL, 0, to.xyz) != GABION_OK) return;

    gabion_nav_path_options options;
    gabion_nav_path_options_init(&options, sizeof options);
    options.max_steps = PLAN_STEPS;
    size_t count;
    if (gabion_nav_find_path_q16(air, from.xyz, to.xyz, 1, &AGENT, &options, scratch, size, d->path[0].xyz,
                                 MOST_WAYPOINTS, &count, NULL) == GABION_OK)
        d->waypoints = count;
}

static void fly(game *g, uint32_t index) {
    drone *d = &g->drones[index];
    pose *body = &g->poses[FIRST_DRONE + index];
    const vec player = g->poses[PLAYER].position;
    const int hunts = g->frame >= d->rests_until;

    if (g->frame % PLAN_EVERY == index * PLAN_EVERY / DRONES) {
        plan(g, d, body->position, hunts ? raised(player, Q(0.8)) : HOMES[index]);
    }
    d->flown += SPEED;
    if (d->waypoints) {
        MUST(gabion_nav_sample_by_distance_q16(d->path[0].xyz, d->waypoints, &d->flown, 1, body->position.xyz));
    }
    body->rotation = turn_about(UP, (gabion_q16)(g->frame % 360) * Q(2));

    const vec toward = sub(player, body->position);
    if (hunts && length(toward) < STING_RANGE && !world_ray(g, SOLID, body->position, player).found) {
        g->bolt = (beam){body->position, player, g->frame + 10};
        d->rests_until = g->frame + REST_FRAMES;
        player_shock(g, toward);
    }
}

void drones_step(game *g) {
    for (uint32_t index = 0; index < DRONES; index++) {
        pose *body = &g->poses[FIRST_DRONE + index];
        if (!is_won(g) && !body->present && g->frame >= g->drones[index].rests_until) {
            *body = (pose){.position = HOMES[index], .present = 1};
        }
        if (body->present && is_won(g)) drones_down(g, index);
        if (body->present) fly(g, index);
    }
}
