/* Draws the game into memory. It only reads the state, so firmware without a display leaves it out. */
#ifndef DRAW_H
#define DRAW_H

#include "film.h"
#include "game.h"

enum { SCREEN_WIDTH = 960, SCREEN_HEIGHT = 540 };

/* Gives the pixels, row by row, as 0xRRGGBB. They last until the next call. */
const uint32_t *draw(const game *g);

/* Puts all that there is to see on a film. */
void draw_scene(film *f, const game *g);

static const vec TO_THE_SUN = VEC(-0.56, 0.64, 0.526);

/* From one colour to another, as `share` goes from 0 to 1. */
static inline uint32_t mix(uint32_t from, uint32_t to, gabion_q16 share) {
    const uint32_t part = share < 0 ? 0 : share > Q(1) ? 256 : (uint32_t)share >> 8;
    const uint32_t red_and_blue = (from & 0xFF00FF) * (256 - part) + (to & 0xFF00FF) * part;
    const uint32_t green = (from & 0x00FF00) * (256 - part) + (to & 0x00FF00) * part;
    return ((red_and_blue & 0xFF00FF00) | (green & 0x00FF0000)) >> 8;
}

#endif
