/* Draws triangles in integers, as seen by the player or by the sun. */
#ifndef FILM_H
#define FILM_H

#include "vec.h"

/* The two colours of a face, as 0xRRGGBB. */
typedef struct paint {
    uint32_t in_shade, in_sun;
} paint;

typedef struct film {
    int width, height;
    /* In pixels. */
    int focal_length;
    /* For each pixel, `film_nearness` of its depth, or 0 where nothing is. */
    int32_t *nearness;
    /* Null for the sun, which sees only depths. */
    paint *paint;
    vec eye, right, up, forward;
} film;

/* Clears the film, and points it in a direction of unit length. */
void film_begin(film *f, vec eye, vec forward);

/* The corners run counter-clockwise, seen from outside. */
void film_triangle(film *f, vec a, vec b, vec c, paint colours);

/* A point as the film sees it: to the right, up and ahead. */
static inline vec film_view(const film *f, vec point) {
    const vec from_eye = sub(point, f->eye);
    return vec_of(dot(from_eye, f->right), dot(from_eye, f->up), dot(from_eye, f->forward));
}

/* Unlike a depth, this changes evenly across a triangle. It is its own inverse. */
static inline int32_t film_nearness(const film *f, gabion_q16 depth) {
    return gabion_q16_saturate(((int64_t)f->focal_length << 32) / depth);
}

#endif
