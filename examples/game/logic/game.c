/* One frame of the game, and the camera that follows it. */
#include "parts.h"

static const gabion_q16 STEEPEST_LOOK = Q(60);

static void look(camera *view, input in) {
    view->yaw = (gabion_q16)((view->yaw + (int64_t)in.turn * Q(0.125)) % Q(360));
    view->pitch -= in.tilt * Q(0.125);
    if (view->pitch > STEEPEST_LOOK) view->pitch = STEEPEST_LOOK;
    if (view->pitch < -STEEPEST_LOOK) view->pitch = -STEEPEST_LOOK;
    view->right = vec_of(gabion_q16_cos(view->yaw), 0, gabion_q16_sin(view->yaw));
    view->forward = raised(scale(cross(UP, view->right), gabion_q16_cos(view->pitch)), gabion_q16_sin(view->pitch));
}

/* From over the player's shoulder. A sweep keeps the eye out of walls. */
static void follow(game *g) {
    camera *view = &g->camera;
    const vec head = raised(g->shown[PLAYER].position, Q(0.55));
    const vec shoulder = raised(along(head, view->right, Q(0.9)), Q(0.9));
    const vec wanted = along(shoulder, view->forward, is_replay(g) ? Q(-6.5) : Q(-4.5));
    view->eye = vec_at(world_sweep(g, head, wanted, Q(0.2)).position);
}

static void show_the_present(game *g) {
    g->shown_frame = g->frame;
    for (int thing = 0; thing < THINGS; thing++) g->shown[thing] = g->poses[thing];
}

void game_begin(game *g) {
    world_begin(g);
    drones_begin(g);
    player_begin(g);
    replay_begin(g);
    g->camera.yaw = Q(-12);
    g->camera.pitch = Q(-13);
    game_step(g, (input){0});
}

void game_step(game *g, input in) {
    const vec was_at = g->shown[PLAYER].position;
    const int toggles_replay = in.buttons & ~g->held & REPLAY;
    g->held = in.buttons;
    look(&g->camera, in);

    if (toggles_replay && !is_replay(g)) {
        replay_rewind(g);
    } else if (is_replay(g) && !toggles_replay) {
        replay_step(g);
    } else {
        g->frame++;
        player_step(g, in.buttons);
        drones_step(g);
        debris_step(g);
        replay_record(g);
        show_the_present(g);
    }
    g->shown_speed = length(sub(g->shown[PLAYER].position, was_at));
    follow(g);
}

/* FNV-1a, a number at a time, so that the order of bytes does not matter. */
static uint64_t hashed(uint64_t hash, uint32_t number) { return (hash ^ number) * 0x100000001B3u; }

static uint64_t hashed_vec(uint64_t hash, vec a) {
    return hashed(hashed(hashed(hash, (uint32_t)a.x), (uint32_t)a.y), (uint32_t)a.z);
}

uint64_t game_hash(const game *g, uint64_t hash) {
    for (const pose *thing = g->shown; thing < g->shown + THINGS; thing++) {
        hash = hashed_vec(hashed_vec(hash, thing->position), thing->rotation.axis);
        hash = hashed(hashed(hash, (uint32_t)thing->rotation.w), thing->present);
    }
    for (int row = 0; row < WALL_HEIGHT * WALL_DEPTH; row++) hash = hashed(hash, (uint32_t)g->world.wall_rows[row]);
    hash = hashed(hashed(hash, g->tally.cables), g->player.crystals);
    return hashed_vec(hashed_vec(hash, g->shot.to), g->camera.eye);
}
