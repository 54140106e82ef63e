/* A level of 200 convex parts, of the sorts that a fit of shapes gives, made from a seed with integers only.
 *
 * It is a walled yard of 7 x 7 plots. Each has a slab for its floor, and on it stairs and a ramp, a wall, or rocks. No
 * part is axis-aligned, and neighbours overlap. About half are hulls of 18 faces and 32 vertices. */
#ifndef GABION_COLLIDE_LEVEL_H
#define GABION_COLLIDE_LEVEL_H

#include "scenario.h"

enum { LEVEL_PARTS = 200, LEVEL_PLOTS = 7, HULL_VERTICES = 32 };

#define PLOT_SIDE Q16(4)

/* A part's number says what it is. */
enum { FLOOR, WALL, STAIR, RAMP, ROCK, PART_USES };

typedef enum form { SLANTED_BOX, WEDGE, HULL } form;

typedef struct level {
    gabion_collide_builder *builder;
    uint32_t seed, parts;
    gabion_q16 points[HULL_VERTICES][3];
} level;

/* Where a part stands: the middle of its top, and the tangent of half its heading. */
typedef struct site {
    gabion_q16 x, top, z, turn;
} site;

static gabion_q16 between(uint32_t *seed, gabion_q16 low, gabion_q16 high) {
    *seed = *seed * 1664525u + 1013904223u;
    return low + (gabion_q16)((int64_t)(*seed >> 16) * (high - low) / 65536);
}

static gabion_q16 about_zero(uint32_t *seed, gabion_q16 most) { return between(seed, -most, most); }
static gabion_q16 times(gabion_q16 a, gabion_q16 b) { return (gabion_q16)((int64_t)a * b / 65536); }
static gabion_q16 over(gabion_q16 a, gabion_q16 b) { return (gabion_q16)((int64_t)a * 65536 / b); }
static gabion_q16 plot_middle(int plot) { return plot * PLOT_SIDE + PLOT_SIDE / 2; }

/* Writes the unit vector of a heading, which is given by the tangent of its half. */
static void heading(gabion_q16 turn, gabion_q16 *cosine, gabion_q16 *sine) {
    gabion_q16 square = times(turn, turn);
    *cosine = over(Q16(1) - square, Q16(1) + square);
    *sine = over(2 * turn, Q16(1) + square);
}

/* Writes the vertices of a form whose top is at 0, and gives their count. A hull is a box with its edges bevelled. */
static unsigned outline(gabion_q16 (*points)[3], form form, const gabion_q16 half[3]) {
    gabion_q16 least = half[0] < half[1] ? half[0] : half[1], bevel = (half[2] < least ? half[2] : least) / 4 * 2;
    unsigned count = 0;
    for (unsigned corner = 0; corner < 8; corner++) {
        /* A wedge falls toward +x. */
        if (form == WEDGE && (corner & 3) == 3) continue;
        for (unsigned face = 0; face < (form == HULL ? 4u : 1u); face++, count++) {
            for (unsigned axis = 0; axis < 3; axis++) {
                gabion_q16 cut = form != HULL || face == axis ? 0 : face == 3 ? bevel / 2 : bevel;
                points[count][axis] = corner >> axis & 1 ? half[axis] - cut : cut - half[axis];
            }
            points[count][1] -= half[1];
        }
    }
    return count;
}

/* Adds a part that leans by up to `lean`. A hull also gets a perspective, so that no two of its edges are parallel. */
static void add_part(level *level, uint32_t use, form form, site site, const gabion_q16 half[3], gabion_q16 lean) {
    if (level->parts == LEVEL_PARTS) return;
    unsigned count = outline(level->points, form, half);
    gabion_q16 lean_x = about_zero(&level->seed, lean), lean_z = about_zero(&level->seed, lean), taper[3], cosine, sine;
    for (unsigned axis = 0; axis < 3; axis++) {
        taper[axis] = form == HULL ? over(about_zero(&level->seed, Q16(0.05)), half[axis]) : 0;
    }
    heading(site.turn, &cosine, &sine);
    for (unsigned i = 0; i < count; i++) {
        gabion_q16 *point = level->points[i], depth = Q16(1);
        for (unsigned axis = 0; axis < 3; axis++) depth += times(taper[axis], point[axis]);
        gabion_q16 x = over(point[0], depth), y = over(point[1], depth), z = over(point[2], depth);
        point[1] = site.top + y + times(lean_x, x) + times(lean_z, z);
        x -= times(lean_x, y);
        z -= times(lean_z, y);
        point[0] = site.x + times(cosine, x) - times(sine, z);
        point[2] = site.z + times(sine, x) + times(cosine, z);
    }
    EXPECT_OK(gabion_collide_add_part_q16(level->builder, level->points[0], count, 0, (gabion_collide_tag){use, 1}));
    level->parts++;
}

static form box_or_hull(level *level) { return between(&level->seed, 0, 2) ? HULL : SLANTED_BOX; }

static void add_slab(level *level, gabion_q16 x, gabion_q16 z) {
    static const gabion_q16 half[3] = {Q16(2.35), Q16(0.25), Q16(2.35)};
    site site = {x, about_zero(&level->seed, Q16(0.02)), z, 0};
    site.turn = about_zero(&level->seed, Q16(0.02));
    add_part(level, FLOOR, box_or_hull(level), site, half, Q16(0.01));
}

static void add_wall(level *level, gabion_q16 x, gabion_q16 z, gabion_q16 turn, gabion_q16 half_length) {
    const gabion_q16 half[3] = {half_length, Q16(1.6), Q16(0.25)};
    site site = {x, Q16(3), z, turn + about_zero(&level->seed, Q16(0.02))};
    add_part(level, WALL, box_or_hull(level), site, half, Q16(0.03));
}

/* Three stairs of 0.25 that rise toward +x, and a ramp of 27 degrees back down. */
static void add_bridge(level *level, gabion_q16 x, gabion_q16 z) {
    static const gabion_q16 stair[3] = {Q16(0.35), Q16(0.45), Q16(1)}, ramp[3] = {Q16(0.8), Q16(0.4), Q16(1)};
    gabion_q16 turn = about_zero(&level->seed, Q16(0.1));
    for (int i = 0; i < 3; i++) {
        site site = {x - Q16(1.2) + i * Q16(0.5), (i + 1) * Q16(0.25), z, turn};
        add_part(level, STAIR, SLANTED_BOX, site, stair, Q16(0.02));
    }
    add_part(level, RAMP, WEDGE, (site){x + Q16(0.9), Q16(0.75), z, turn}, ramp, Q16(0.02));
}

/* Half of them are low enough to step on. */
static void add_rock(level *level, gabion_q16 x, gabion_q16 z) {
    gabion_q16 tallest = between(&level->seed, 0, 2) ? Q16(0.35) : Q16(1.5);
    site site = {x, between(&level->seed, tallest / 3, tallest), z, 0};
    gabion_q16 half[3] = {between(&level->seed, Q16(0.3), Q16(0.7)), site.top / 2 + Q16(0.15), 0};
    half[2] = between(&level->seed, Q16(0.3), Q16(0.7));
    site.x += about_zero(&level->seed, Q16(1.5));
    site.z += about_zero(&level->seed, Q16(1.5));
    site.turn = about_zero(&level->seed, Q16(1));
    add_part(level, ROCK, HULL, site, half, Q16(0.25));
}

static void add_level(level *level) {
    enum { PLOTS = LEVEL_PLOTS * LEVEL_PLOTS };
    for (int along = 0; along < LEVEL_PLOTS; along++) {
        for (int end = 0; end <= LEVEL_PLOTS; end += LEVEL_PLOTS) {
            add_wall(level, plot_middle(along), end * PLOT_SIDE, 0, Q16(2.3));
            add_wall(level, end * PLOT_SIDE, plot_middle(along), Q16(1), Q16(2.3));
        }
    }
    for (int plot = 0; level->parts < LEVEL_PARTS; plot++) {
        gabion_q16 x = plot_middle(plot % LEVEL_PLOTS), z = plot_middle(plot % PLOTS / LEVEL_PLOTS);
        int sort = plot % PLOTS % 4;
        if (plot < PLOTS) add_slab(level, x, z);
        if (plot < PLOTS && sort == 1) add_bridge(level, x, z);
        if (plot < PLOTS && sort == 3) add_wall(level, x, z, about_zero(&level->seed, Q16(0.4)), Q16(1.3));
        if (sort != 1) add_rock(level, x, z);
    }
}

#endif
