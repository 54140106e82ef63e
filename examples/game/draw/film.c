/* A pixel is in a triangle if its ray is inside the three planes through the eye and the edges. So nothing is clipped
 * (Olano and Greer, "Triangle scan conversion using 2D homogeneous coordinates", 1997). */
#include "film.h"

#include <stdlib.h>
#include <string.h>

/* In 1024ths of a metre, so that a product of three fits. */
typedef struct wide {
    int64_t x, y, z;
} wide;

static wide widened(vec a) { return (wide){a.x >> 6, a.y >> 6, a.z >> 6}; }

static wide wide_cross(wide a, wide b) {
    return (wide){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* A plane through the eye, times the ray of the first pixel in a row. Each further pixel adds the plane's x. */
static int64_t at_row(const film *f, wide plane, int row) {
    return plane.x * (-f->width / 2) + plane.y * (f->height / 2 - row) + plane.z * f->focal_length;
}

/* A bit for each side of the picture that a point is beyond. */
static int sides_passed(const film *f, wide a) {
    const int64_t x = 2 * a.x * f->focal_length, y = 2 * a.y * f->focal_length;
    return (x > a.z * f->width) | (-x > a.z * f->width) << 1 | (y > a.z * f->height) << 2 | (-y > a.z * f->height) << 3;
}

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t most(int64_t a, int64_t b) { return a > b ? a : b; }

static void fill_row(film *f, const wide edges[3], wide slope, int row, paint colours) {
    int64_t left = 0, right = f->width;
    for (const wide *edge = edges; edge < edges + 3; edge++) {
        const int64_t side = at_row(f, *edge, row);
        if (edge->x > 0) left = most(left, (edge->x - side) / edge->x);
        if (edge->x < 0) right = least(right, (edge->x - side) / edge->x);
        if (edge->x == 0 && side < 0) return;
    }
    const int64_t first = at_row(f, slope, row);
    for (int64_t x = left; x < right; x++) {
        const int64_t pixel = row * f->width + x, nearness = (first + x * slope.x) >> 6;
        if (nearness <= f->nearness[pixel]) continue;
        f->nearness[pixel] = gabion_q16_saturate(nearness);
        if (f->paint) f->paint[pixel] = colours;
    }
}

void film_triangle(film *f, vec a, vec b, vec c, paint colours) {
    /* The sun sees the far sides of things, so that no face is in its own shadow. */
    const wide corners[3] = {widened(film_view(f, a)), widened(film_view(f, f->paint ? b : c)),
                             widened(film_view(f, f->paint ? c : b))};
    if (sides_passed(f, corners[0]) & sides_passed(f, corners[1]) & sides_passed(f, corners[2])) return;

    wide edges[3], normal = {0, 0, 0};
    int64_t top = f->height, bottom = 0;
    for (int i = 0; i < 3; i++) {
        edges[i] = wide_cross(corners[i], corners[(i + 1) % 3]);
        normal = (wide){normal.x + edges[i].x, normal.y + edges[i].y, normal.z + edges[i].z};
        /* A corner behind the eye has no row, and the triangle may then be in any. */
        const int is_ahead = corners[i].z > 0;
        const int64_t row = is_ahead ? f->height / 2 - corners[i].y * f->focal_length / corners[i].z : 0;
        top = least(top, most(row, 0));
        bottom = most(bottom, is_ahead ? least(row + 1, f->height) : f->height);
    }
    /* It is left out if it faces away, or is seen edge on. */
    const int64_t volume = normal.x * corners[0].x + normal.y * corners[0].y + normal.z * corners[0].z;
    if (volume <= llabs(normal.x) + llabs(normal.y) + llabs(normal.z)) return;

    const int64_t one = INT64_C(1) << 32;
    const wide slope = {normal.x * one / volume, normal.y * one / volume, normal.z * one / volume};
    for (int row = (int)top; row < bottom; row++) fill_row(f, edges, slope, row, colours);
}

void film_begin(film *f, vec eye, vec forward) {
    f->eye = eye;
    f->forward = forward;
    f->right = unit(cross(forward, UP));
    f->up = cross(f->right, forward);
    memset(f->nearness, 0, sizeof *f->nearness * (size_t)(f->width * f->height));
}
