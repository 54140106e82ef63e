/* A yard that is built at run time and queried, the same yard walked in ROM, and a long, measured walk. */
#include "collide_level.h"
#include "collide_walk.h"
#include "collide_yard.h"

enum { MOST_SHAPES = 8, MOST_TRIANGLES = 48 };

/* The length of a step at 4.8 a second. */
#define PACE 0.08

static gabion_collide_builder *begin(scenario *s, const gabion_collide_capacity *capacity, uint8_t **blob) {
    size_t blob_size = gabion_collide_blob_size(capacity), scratch_size = gabion_collide_builder_scratch_size(capacity);
    gabion_collide_builder *builder;
    *blob = TAKE(uint8_t, blob_size);
    void *scratch = scenario_scratch(s, scratch_size);
    EXPECT_OK(gabion_collide_begin(capacity, scratch, scratch_size, *blob, blob_size, &builder));
    return builder;
}

static void open_as_body(scenario *s, const uint8_t *blob, size_t size, gabion_collide_body *body) {
    gabion_collide_world *world = TAKE(gabion_collide_world, 1);
    EXPECT_OK(gabion_collide_open(blob, size, world));
    EXPECT_OK(gabion_collide_body_from_world(world, body));
}

static void finish(scenario *s, gabion_collide_builder *builder, const uint8_t *blob, gabion_collide_body *body) {
    size_t size;
    EXPECT_OK(gabion_collide_finish(builder, &size));
    scenario_hash(s, blob, size);
    open_as_body(s, blob, size, body);
}

/* Defines the jobs for the type with this suffix, in which N writes a constant. */
#define DEFINE_JOBS(T, scalar, N) \
    /* A door that is turned by 30 degrees about its hinge, which stands at (-3, 0, -2). */ \
    static void hang_a_door_##T(scenario *s, gabion_collide_body *body) { \
        static const gabion_collide_capacity capacity = {.boxes = 1}; \
        static const gabion_aabb_##T leaf = {{0, 0, N(-0.05)}, {N(1.5), N(2), N(0.05)}}; \
        static const gabion_collide_tag tag = {YARD_DOOR, 2}; \
        static const scalar hinge[3] = {N(-3), 0, N(-2)}, rotation[4] = {0, N(0.258819), 0, N(0.965926)}; \
        uint8_t *blob; \
        gabion_collide_builder *builder = begin(s, &capacity, &blob); \
        EXPECT_OK(gabion_collide_add_boxes_##T(builder, &leaf, 1, &tag, 1, NULL)); \
        finish(s, builder, blob, body); \
        EXPECT_OK(gabion_collide_pose_##T(body, hinge, rotation)); \
    } \
 \
    static void cast_##T(scenario *s, const gabion_collide_body *bodies) { \
        static const scalar from[3] = {N(-2.5), N(1), 0}, half[3] = {N(0.25), N(0.25), N(0.25)}; \
        static const struct { \
            scalar to[3]; \
            uint32_t number; \
        } ways[] = {{{N(-2.5), N(1), N(-9)}, YARD_DOOR}, \
                    {{N(-2), N(-1), N(1)}, YARD_FLOOR}, \
                    {{N(-9), N(2), N(1)}, YARD_WEST_WALL}, \
                    {{N(1.5), N(-0.1), 0}, YARD_FIRST_STAIR}}; \
        gabion_collide_hit_##T *hit = TAKE(gabion_collide_hit_##T, 1); \
        hit->size = sizeof *hit; \
        for (unsigned i = 0; i < COUNT_OF(ways); i++) { \
            EXPECT_OK(gabion_collide_ray_##T(bodies, 2, GABION_COLLIDE_ALL, from, ways[i].to, hit)); \
            EXPECT(hit->found && hit->shape.tag.number == ways[i].number); \
            scenario_hash(s, hit, sizeof *hit); \
            EXPECT_OK(gabion_collide_sweep_##T(bodies, 2, GABION_COLLIDE_ALL, from, ways[i].to, half, hit)); \
            EXPECT(hit->found && hit->shape.tag.number == ways[i].number); \
            scenario_hash(s, hit, sizeof *hit); \
        } \
        EXPECT_OK(gabion_collide_ray_##T(bodies, 2, 1, from, ways[0].to, hit)); \
        EXPECT(!hit->found); \
    } \
 \
    static void look_round_##T(scenario *s, const gabion_collide_body *bodies) { \
        static const scalar centre[3] = {N(2), N(0.5), 0}, half[3] = {N(0.25), N(0.125), N(0.25)}; \
        gabion_collide_shape *shapes = TAKE(gabion_collide_shape, MOST_SHAPES); \
        gabion_collide_triangle_##T *triangles = TAKE(gabion_collide_triangle_##T, MOST_TRIANGLES); \
        size_t count; \
        EXPECT_OK(gabion_collide_overlap_##T(bodies, 2, 1, centre, half, shapes, MOST_SHAPES, &count)); \
        EXPECT(count == 2); \
        scenario_hash(s, shapes, count * sizeof *shapes); \
        EXPECT_OK(gabion_collide_surfaces_##T(bodies, 2, 1, centre, half, triangles, MOST_TRIANGLES, &count)); \
        scenario_hash(s, triangles, count * sizeof *triangles); \
    } \
 \
    static void build_and_query_##T(scenario *s) { \
        gabion_collide_body *bodies = TAKE(gabion_collide_body, 2); \
        uint8_t *blob; \
        gabion_collide_builder *builder = begin(s, &YARD_CAPACITY, &blob); \
        add_yard_##T(builder); \
        finish(s, builder, blob, &bodies[0]); \
        hang_a_door_##T(s, &bodies[1]); \
        cast_##T(s, bodies); \
        look_round_##T(s, bodies); \
    } \
 \
    static void walk_the_yard_##T(scenario *s) { \
        static const scalar start[3] = {N(-1), N(1.5), 0}, in_the_ramp[3] = {N(3), N(1), 0}; \
        static const scalar aside[3] = {N(0.5), 0, N(-4)}, turned[4] = {0, N(0.258819), 0, N(0.965926)}; \
        gabion_collide_body *bodies = TAKE(gabion_collide_body, 2); \
        open_as_body(s, YARD_BLOB, sizeof YARD_BLOB, &bodies[0]); \
        walker_##T *walker = new_walker_##T(s, bodies, 1); \
        const scalar *at = walker->mover.position; \
 \
        place_##T(s, walker, start); \
        walk_##T(s, walker, 0, 0, 25); \
        walk_##T(s, walker, N(PACE), 0, 32); \
        EXPECT(walker->mover.grounded && is_near_##T(at[0], N(1.56)) && is_near_##T(at[1], N(1.65))); \
        walk_##T(s, walker, N(PACE), 0, 20); \
        EXPECT(walker->contacts.ground.shape.tag.number == YARD_RAMP && is_near_##T(at[1], N(1.3275))); \
        walk_##T(s, walker, N(-PACE), N(PACE), 100); \
        EXPECT(walker->contacts.wall.found && is_near_##T(at[0], N(-3.7)) && is_near_##T(at[2], N(3.7))); \
 \
        place_##T(s, walker, in_the_ramp); \
        EXPECT(walker->contacts.escaped); \
 \
        /* A second yard, turned, stands across the first. */ \
        bodies[1] = bodies[0]; \
        EXPECT_OK(gabion_collide_pose_##T(&bodies[1], aside, turned)); \
        walker->body_count = 2; \
        place_##T(s, walker, start); \
        walk_##T(s, walker, 0, N(PACE), 20); \
        EXPECT(walker->contacts.wall.found && walker->contacts.wall.shape.body == 1); \
    }

DEFINE_JOBS(q16, gabion_q16, Q16)
DEFINE_JOBS(f32, float, F32)

SCENARIO(collide_q16) { build_and_query_q16(s); }

SCENARIO(collide_f32) { build_and_query_f32(s); }

SCENARIO(collide_walk_q16) { walk_the_yard_q16(s); }

SCENARIO(collide_walk_f32) { walk_the_yard_f32(s); }

enum { TOUR_STEPS = 1200, STEPS_TO_A_PLOT = 70, STEPS_TO_A_JUMP = 170, STEPS_TO_A_LOOK = 4, STEPS_OF_A_DODGE = 10 };

/* A walk from plot to plot, row by row. */
typedef struct tour {
    walker_q16 *walker;
    uint32_t seed;
    int plot, steps_to_plot, steps_to_dodge;
    /* The steps that ended on each use of part, that slid along something, and that were all but stopped. */
    unsigned steps_on[PART_USES], slides, stops;
    gabion_q16 target[3];
    gabion_collide_hit_q16 hit;
} tour;

static void move(void *job) {
    walker_q16 *walker = ((tour *)job)->walker;
    EXPECT_OK(gabion_collide_move_q16(walker->bodies, 1, 1, &walker->mover, walker->delta, &walker->contacts));
}

static void ray(void *job) {
    tour *tour = job;
    const walker_q16 *walker = tour->walker;
    EXPECT_OK(gabion_collide_ray_q16(walker->bodies, 1, 1, walker->mover.position, tour->target, &tour->hit));
}

static void sweep(void *job) {
    static const gabion_q16 half[3] = {Q16(0.25), Q16(0.25), Q16(0.25)};
    tour *tour = job;
    const walker_q16 *walker = tour->walker;
    EXPECT_OK(gabion_collide_sweep_q16(walker->bodies, 1, 1, walker->mover.position, tour->target, half, &tour->hit));
}

static gabion_q16 magnitude(gabion_q16 value) { return value < 0 ? -value : value; }

/* Within 7%. */
static gabion_q16 length_of(gabion_q16 x, gabion_q16 z) {
    gabion_q16 a = magnitude(x), b = magnitude(z);
    return a > b ? a + b * 3 / 8 : b + a * 3 / 8;
}

/* Heads for the middle of the next plot, or sideways after a stop, as a player would. */
static void steer(tour *tour) {
    const gabion_q16 *at = tour->walker->mover.position;
    int row = tour->plot / LEVEL_PLOTS, column = tour->plot % LEVEL_PLOTS;
    gabion_q16 x = plot_middle(row % 2 ? LEVEL_PLOTS - 1 - column : column) - at[0], z = plot_middle(row) - at[2];
    gabion_q16 distance = length_of(x, z) + 1;
    if (distance < Q16(0.5) || ++tour->steps_to_plot == STEPS_TO_A_PLOT) {
        tour->plot++;
        tour->steps_to_plot = 0;
    }
    x = times(over(x, distance), Q16(PACE));
    z = times(over(z, distance), Q16(PACE));
    if (tour->steps_to_dodge > 0) aim_q16(tour->walker, -z, x);
    else aim_q16(tour->walker, x, z);
    tour->steps_to_dodge--;
}

static void take_a_step(scenario *s, tour *tour, int jumps) {
    walker_q16 *walker = tour->walker;
    const gabion_q16 *at = walker->mover.position, x = at[0], z = at[2];
    steer(tour);
    if (jumps && walker->mover.grounded) walker->delta[1] = Q16(0.07);
    scenario_measure(s, "gabion_collide_move_q16", move, tour);
    scenario_hash(s, &walker->mover, sizeof walker->mover);
    scenario_hash(s, &walker->contacts, sizeof walker->contacts);

    if (walker->contacts.ground.found) tour->steps_on[walker->contacts.ground.shape.tag.number]++;
    if (length_of(at[0] - x, at[2] - z) < Q16(PACE / 4)) {
        tour->stops++;
        tour->steps_to_dodge = tour->steps_to_dodge > 0 ? 0 : STEPS_OF_A_DODGE;
    } else if (walker->contacts.wall.found) {
        tour->slides++;
    }
}

/* Sets the target at `distance` in any heading, and up to a fifth of that higher or lower. */
static void look(tour *tour, gabion_q16 distance) {
    const gabion_q16 *at = tour->walker->mover.position;
    gabion_q16 cosine, sine;
    heading(about_zero(&tour->seed, Q16(1)), &cosine, &sine);
    tour->target[0] = at[0] + times(between(&tour->seed, 0, 2) ? cosine : -cosine, distance);
    tour->target[1] = at[1] + about_zero(&tour->seed, distance / 5);
    tour->target[2] = at[2] + times(sine, distance);
}

/* The calls that are only counted. They work on copies, and leave the walk as it is. */
static void look_about(scenario *s, const walker_q16 *walker) {
    static const gabion_q16 half[3] = {Q16(1), Q16(1), Q16(1)}, rotation[4] = {0, Q16(0.258819), 0, Q16(0.965926)};
    const gabion_q16 *at = walker->mover.position;
    struct {
        gabion_collide_mover_q16 mover;
        gabion_collide_body body;
        gabion_collide_shape shapes[LEVEL_PARTS];
        size_t count;
    } *own = scenario_take(s, sizeof *own);
    own->mover = walker->mover;
    own->body = *walker->bodies;
    EXPECT_OK(COUNTED(gabion_collide_overlap_q16, &own->body, 1, 1, at, half, own->shapes, LEVEL_PARTS, &own->count));
    EXPECT_OK(COUNTED(gabion_collide_place_q16, &own->body, 1, 1, &own->mover, at, NULL));
    EXPECT_OK(COUNTED(gabion_collide_pose_q16, &own->body, at, rotation));
    scenario_release(s, own);
}

static const gabion_collide_body *build_the_level(scenario *s) {
    static const gabion_collide_capacity capacity = {0, LEVEL_PARTS, LEVEL_PARTS * HULL_VERTICES, 0};
    gabion_collide_body *body = TAKE(gabion_collide_body, 1);
    level *made = TAKE(level, 1);
    uint8_t *blob;
    *made = (level){.builder = begin(s, &capacity, &blob), .seed = 1};
    add_level(made);
    finish(s, made->builder, blob, body);
    return body;
}

SCENARIO(collide_large_q16) {
    static const gabion_q16 start[3] = {Q16(1), Q16(2.5), Q16(1)};
    tour *walk = TAKE(tour, 1);
    *walk = (tour){.walker = new_walker_q16(s, build_the_level(s), 1), .seed = 2, .hit.size = sizeof walk->hit};
    place_q16(s, walk->walker, start);
    for (unsigned step = 1; step <= TOUR_STEPS; step++) {
        take_a_step(s, walk, step % STEPS_TO_A_JUMP == 0);
        EXPECT(!walk->walker->contacts.escaped && walk->walker->mover.position[1] > Q16(0.8));
        if (step % STEPS_TO_A_LOOK != 0) continue;
        look_about(s, walk->walker);
        look(walk, Q16(20));
        scenario_measure(s, "gabion_collide_ray_q16", ray, walk);
        scenario_hash(s, &walk->hit, sizeof walk->hit);
        look(walk, Q16(5));
        scenario_measure(s, "gabion_collide_sweep_q16", sweep, walk);
        scenario_hash(s, &walk->hit, sizeof walk->hit);
    }
    /* The figures mean something only if the walk is a hard one. */
    EXPECT(walk->steps_on[STAIR] >= 30 && walk->steps_on[RAMP] >= 30 && walk->steps_on[ROCK] >= 10);
    EXPECT(walk->slides >= 60 && walk->stops >= 5);
}
