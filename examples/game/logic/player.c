/* The player walks, shoots, cuts cables and gathers crystals. Speeds are in metres a frame. */
#include "parts.h"

const vec CRYSTAL_PLACES[CRYSTALS] = {VEC(-18, 8, 3), VEC(19, 8, -8), VEC(0, 3.1, -11)};

static const vec START = VEC(4.6, 5.6, 18.5);
static const gabion_q16 WALKING_SPEED = Q(0.09), JUMPING_SPEED = Q(0.1), GRAVITY = Q(0.005), DEEP_WATER = Q(-0.4);
static const gabion_q16 SHOT_RANGE = Q(60), CUTTER_REACH = Q(3.5);
enum { RELOAD_FRAMES = 14, DAZED_FRAMES = 40 };

static void go_to_the_start(game *g) {
    MUST(gabion_collide_place_q16(g->world.bodies, BODIES, SOLID, &g->player.mover, START.xyz, NULL));
}

void player_begin(game *g) {
    gabion_collide_mover_q16 *mover = &g->player.mover;
    gabion_collide_mover_init_q16(mover, sizeof *mover);
    mover->half_size[0] = mover->half_size[2] = Q(0.25);
    mover->half_size[1] = Q(0.8);
    mover->step_height = Q(0.35);
    mover->max_slope = Q(55);
    go_to_the_start(g);
}

/* It throws the player back, and costs a crystal unless the game is won. */
void player_shock(game *g, vec away) {
    player *p = &g->player;
    if (g->frame < p->dazed_until) return;
    p->dazed_until = g->frame + DAZED_FRAMES;
    p->velocity = raised(scale(unit(vec_of(away.x, 0, away.z)), Q(0.1)), Q(0.06));
    if (!is_won(g)) p->crystals &= p->crystals - 1;
    g->tally.shocks++;
}

static void steer(player *p, vec right, uint8_t buttons) {
    const int across = !!(buttons & RIGHT) - !!(buttons & LEFT), ahead = !!(buttons & FORWARD) - !!(buttons & BACK);
    const vec heading = unit(along(scale(right, across * Q(1)), cross(UP, right), ahead * Q(1)));
    const vec wanted = raised(scale(heading, WALKING_SPEED), p->velocity.y);
    p->velocity = along(p->velocity, sub(wanted, p->velocity), p->mover.grounded ? Q(0.2) : Q(0.03));
    if (buttons & JUMP && p->mover.grounded) p->velocity.y = JUMPING_SPEED;
    p->velocity.y -= GRAVITY;
}

/* A cable's number is the flags of its piece. */
static int is_live_cable(gabion_collide_contact_q16 contact) {
    return contact.shape.tag.kinds == CABLE && contact.shape.tag.number & GABION_FENCE_LIVE;
}

static void walk(game *g) {
    player *p = &g->player;
    const vec was_at = vec_at(p->mover.position);
    gabion_collide_contacts_q16 met = {.size = sizeof met};
    MUST(gabion_collide_move_q16(g->world.bodies, BODIES, SOLID | CABLE, &p->mover, p->velocity.xyz, &met));
    if (met.ground.found || met.ceiling.found) p->velocity.y = 0;
    if (is_live_cable(met.wall)) player_shock(g, vec_at(met.wall.normal));
    if (is_live_cable(met.ground)) player_shock(g, p->velocity);
    if (met.ground.found) g->tally.walked += (uint64_t)length(sub(vec_at(p->mover.position), was_at));
    if (p->mover.position[1] < DEEP_WATER) go_to_the_start(g);
    g->poses[PLAYER] = (pose){vec_at(p->mover.position), turn_about(UP, -g->camera.yaw), .present = 1};
}

static void shoot(game *g, vec from) {
    const gabion_collide_hit_q16 hit = world_ray(g, SOLID | DRONE, from, along(from, g->camera.forward, SHOT_RANGE));
    const vec gun = raised(along(g->poses[PLAYER].position, g->camera.right, Q(0.36)), Q(0.12));
    g->shot = (beam){gun, vec_at(hit.position), g->frame + 5};
    if (hit.shape.tag.kinds == BLOCK) world_break_block(g, hit.shape.tag.number);
    if (hit.shape.tag.kinds == DRONE) drones_down(g, hit.shape.tag.number);
}

static void use_tools(game *g, uint8_t buttons) {
    if (!(buttons & (SHOOT | CUT)) || g->frame < g->player.busy_until) return;
    g->player.busy_until = g->frame + RELOAD_FRAMES;

    /* Along the line of the sights, but from beside the player, so that nothing behind is hit. */
    const camera *view = &g->camera;
    const vec from = along(view->eye, view->forward, dot(sub(g->poses[PLAYER].position, view->eye), view->forward));
    if (buttons & SHOOT) shoot(g, from);
    if (buttons & CUT) world_cut_cable(g, from, view->forward, CUTTER_REACH);
}

void player_step(game *g, uint8_t buttons) {
    steer(&g->player, g->camera.right, buttons);
    walk(g);
    use_tools(g, buttons);
    for (int crystal = 0; crystal < CRYSTALS; crystal++) {
        const gabion_q16 distance = length(sub(CRYSTAL_PLACES[crystal], g->poses[PLAYER].position));
        if (distance < Q(1.2)) g->player.crystals |= 1u << crystal;
    }
}
