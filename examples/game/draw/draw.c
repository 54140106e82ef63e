/* Makes the picture: the scene from the sun and from the camera, then shadows, sea, sky and signs for each pixel. */
#include "draw.h"

#include <stdlib.h>

enum { PIXELS = SCREEN_WIDTH * SCREEN_HEIGHT, SUN_SIDE = 1536 };
enum { ZENITH = 0x3F8FE0, HAZE = 0xD6ECF5, SHALLOWS = 0x4FD8D0, SEA = 0x1E86C0, WHITE = 0xFFFFFF, INK = 0x141824 };

static int32_t camera_nearness[PIXELS], sun_nearness[SUN_SIDE * SUN_SIDE];
static paint camera_paint[PIXELS];
static uint32_t pixels[PIXELS];
static film seen = {SCREEN_WIDTH, SCREEN_HEIGHT, 520, .nearness = camera_nearness, .paint = camera_paint};
static film sun = {SUN_SIDE, SUN_SIDE, 3600, .nearness = sun_nearness};

/* How much of the sun reaches a point. Four of the sun's pixels are blended, for a soft edge. */
static gabion_q16 sunlight(vec point) {
    const vec view = film_view(&sun, point);
    const int64_t nearness = film_nearness(&sun, view.z - Q(0.03));
    const int64_t x = Q(SUN_SIDE / 2) + (view.x * nearness >> 16), y = Q(SUN_SIDE / 2) - (view.y * nearness >> 16);
    if (x < 0 || y < 0 || x >= Q(SUN_SIDE - 1) || y >= Q(SUN_SIDE - 1)) return Q(1);

    const int32_t *at = &sun_nearness[(y >> 16) * SUN_SIDE + (x >> 16)];
    const int32_t right = x >> 8 & 255, down = y >> 8 & 255;
    const int32_t upper = (at[0] < nearness) * (256 - right) + (at[1] < nearness) * right;
    const int32_t lower = (at[SUN_SIDE] < nearness) * (256 - right) + (at[SUN_SIDE + 1] < nearness) * right;
    return upper * (256 - down) + lower * down;
}

static uint32_t hazy(uint32_t colour, gabion_q16 depth) { return mix(colour, HAZE, depth / 200 - Q(0.05)); }

/* `ray` goes one metre ahead. */
static uint32_t colour_at(int pixel, vec ray, gabion_q16 tide) {
    if (!camera_nearness[pixel]) {
        if (ray.y >= 0) return mix(HAZE, ZENITH, 3 * ray.y);
        return hazy(SEA, gabion_q16_div(seen.eye.y, -ray.y));
    }
    const gabion_q16 depth = film_nearness(&seen, camera_nearness[pixel]);
    const vec point = along(seen.eye, ray, depth);
    const paint face = camera_paint[pixel];
    const uint32_t lit = face.in_shade == face.in_sun ? face.in_sun : mix(face.in_shade, face.in_sun, sunlight(point));

    const gabion_q16 sunk = tide - point.y;
    if (sunk < 0) return hazy(lit, depth);
    const uint32_t water = mix(mix(lit, SHALLOWS, Q(0.4) + sunk), SEA, sunk * 2 / 3);
    return hazy(sunk < Q(0.08) ? WHITE : water, gabion_q16_div(seen.eye.y, -ray.y));
}

static void wash(int left, int top, int width, int height, uint32_t colour, gabion_q16 share) {
    for (int y = top; y < top + height; y++) {
        uint32_t *row = &pixels[y * SCREEN_WIDTH];
        for (int x = left; x < left + width; x++) row[x] = mix(row[x], colour, share);
    }
}

static void diamond(int x, int y, int size, uint32_t colour, gabion_q16 share) {
    for (int down = -size; down <= size; down++) {
        const int half = (size - abs(down)) * 2 / 3;
        wash(x - half, y + down, 2 * half + 1, 1, colour, share);
    }
}

static void draw_signs(const game *g) {
    if (is_replay(g)) {
        const int left = (int)(g->frame - g->shown_frame) * SCREEN_WIDTH / (REPLAY_SECONDS * FRAMES_PER_SECOND);
        wash(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 0xC89650, Q(0.25));
        wash(0, 0, SCREEN_WIDTH, 48, INK, Q(1));
        wash(0, SCREEN_HEIGHT - 48, SCREEN_WIDTH, 48, INK, Q(1));
        wash(0, SCREEN_HEIGHT - 48, SCREEN_WIDTH - left, 5, 0xFF8A3C, Q(1));
        return;
    }
    if (g->frame < g->player.dazed_until) {
        wash(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 0xFF3B4E, (gabion_q16)(g->player.dazed_until - g->frame) * Q(0.008));
    }
    diamond(SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2, 8, INK, Q(0.6));
    diamond(SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2, 5, WHITE, Q(1));
    const int size = is_won(g) ? 60 : 20, middle = is_won(g) ? SCREEN_WIDTH / 2 : 72;
    for (int crystal = 0; crystal < CRYSTALS; crystal++) {
        const int x = middle + (crystal - 1) * (size + 16) * 9 / 8;
        diamond(x, size + 20, size + 4, is_won(g) ? 0xFFD23C : INK, is_won(g) ? Q(1) : Q(0.45));
        if (g->player.crystals >> crystal & 1) diamond(x, size + 20, size - 1, 0xFF7BE5, Q(1));
    }
}

const uint32_t *draw(const game *g) {
    film_begin(&sun, scale(TO_THE_SUN, Q(128)), scale(TO_THE_SUN, Q(-1)));
    draw_scene(&sun, g);
    film_begin(&seen, g->camera.eye, g->camera.forward);
    draw_scene(&seen, g);

    const gabion_q16 tide = gabion_q16_sin((gabion_q16)(g->shown_frame % 360) * Q(1)) / 12;
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        const vec middle = along(seen.forward, seen.up, (SCREEN_HEIGHT / 2 - y) * Q(1) / seen.focal_length);
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            const vec ray = along(middle, seen.right, (x - SCREEN_WIDTH / 2) * Q(1) / seen.focal_length);
            pixels[y * SCREEN_WIDTH + x] = colour_at(y * SCREEN_WIDTH + x, ray, tide);
        }
    }
    draw_signs(g);
    return pixels;
}
