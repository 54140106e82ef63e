/* Vectors in Q16.16. */
#ifndef VEC_H
#define VEC_H

#include <gabion.h>

#define Q GABION_Q16

/* Gabion takes a vector as three numbers in a row, which is `xyz`. */
typedef union vec {
    struct {
        gabion_q16 x, y, z;
    };
    gabion_q16 xyz[3];
} vec;

/* A constant, in metres. */
#define VEC(x, y, z) {{Q(x), Q(y), Q(z)}}

static inline vec vec_of(gabion_q16 x, gabion_q16 y, gabion_q16 z) { return (vec){{x, y, z}}; }
static inline vec vec_at(const gabion_q16 *xyz) { return vec_of(xyz[0], xyz[1], xyz[2]); }
static inline vec corner_of(const int32_t *block) { return vec_of(block[0] * Q(1), block[1] * Q(1), block[2] * Q(1)); }

static inline vec add(vec a, vec b) { return vec_of(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline vec sub(vec a, vec b) { return vec_of(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline vec raised(vec a, gabion_q16 height) { return vec_of(a.x, a.y + height, a.z); }

static inline vec scale(vec a, gabion_q16 factor) {
    return vec_of(gabion_q16_mul(a.x, factor), gabion_q16_mul(a.y, factor), gabion_q16_mul(a.z, factor));
}

static inline vec along(vec from, vec direction, gabion_q16 distance) { return add(from, scale(direction, distance)); }

static inline gabion_q16 dot(vec a, vec b) {
    return gabion_q16_mul(a.x, b.x) + gabion_q16_mul(a.y, b.y) + gabion_q16_mul(a.z, b.z);
}

static inline vec cross(vec a, vec b) {
    return vec_of(gabion_q16_mul(a.y, b.z) - gabion_q16_mul(a.z, b.y),
                  gabion_q16_mul(a.z, b.x) - gabion_q16_mul(a.x, b.z),
                  gabion_q16_mul(a.x, b.y) - gabion_q16_mul(a.y, b.x));
}

static inline gabion_q16 length(vec a) { return gabion_q16_length(a.x, a.y, a.z); }

/* Zero stays zero. */
static inline vec unit(vec a) { return scale(a, gabion_q16_div(Q(1), length(a))); }

/* A unit quaternion, with w last, as Gabion takes it. */
typedef struct rotation {
    vec axis;
    gabion_q16 w;
} rotation;

static inline rotation turn_about(vec axis, gabion_q16 degrees) {
    return (rotation){scale(axis, gabion_q16_sin(degrees / 2)), gabion_q16_cos(degrees / 2)};
}

static inline vec rotate(rotation turn, vec a) {
    const vec twice = scale(cross(turn.axis, a), Q(2));
    return add(along(a, twice, turn.w), cross(turn.axis, twice));
}

static const vec UP = VEC(0, 1, 0);

/* A box of this half size round a point. */
static inline gabion_aabb_q16 box_round(vec at, gabion_q16 half) {
    return (gabion_aabb_q16){{at.x - half, at.y - half, at.z - half}, {at.x + half, at.y + half, at.z + half}};
}

#endif
