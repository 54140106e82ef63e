/* The game in a page, by Emscripten. With `?minute` in its address, the page shows the recorded minute's hash. */
#include <emscripten.h>
#include <emscripten/html5.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "controls.h"
#include "draw.h"
#include "minute.h"

static game g;
static controls c;
static int is_paused = 1;

EM_JS(int, wants_the_minute, (void), { return location.search === "?minute"; })
/* A browser refuses this for a moment after Esc. The game goes on without it until the next click. */
EM_JS(void, take_the_mouse, (void), {
    Promise.resolve(document.querySelector("canvas").requestPointerLock()).catch(function() {});
})
EM_JS(void, say, (const char *text), { document.querySelector("output").textContent = UTF8ToString(text); })
EM_JS(void, show, (const uint32_t *pixels, int width, int height), {
    const image = new ImageData(new Uint8ClampedArray(HEAPU8.buffer, pixels, 4 * width * height), width);
    document.querySelector("canvas").getContext("2d").putImageData(image, 0, 0);
})

void game_fail(const char *call, gabion_status status) {
    emscripten_log(EM_LOG_ERROR, "%s: %s", call, gabion_status_message(status));
    abort();
}

/* By their places, so that any layout of keyboard works. */
static const struct key {
    const char *code;
    uint8_t button;
} KEYS[] = {{"KeyW", FORWARD}, {"KeyS", BACK}, {"KeyA", LEFT},  {"KeyD", RIGHT},
            {"Space", JUMP},   {"KeyE", CUT},  {"KeyR", REPLAY}};

static EM_BOOL on_key(int type, const EmscriptenKeyboardEvent *event, void *user) {
    (void)user;
    const int is_down = type == EMSCRIPTEN_EVENT_KEYDOWN;
    if (is_down && (event->ctrlKey || event->metaKey)) return EM_FALSE;
    for (const struct key *key = KEYS; key < KEYS + sizeof KEYS / sizeof *KEYS; key++) {
        if (strcmp(event->code, key->code) != 0) continue;
        controls_press(&c, key->button, is_down);
        if (is_down) is_paused = 0;
        return EM_TRUE;
    }
    return EM_FALSE;
}

static EM_BOOL on_mouse(int type, const EmscriptenMouseEvent *event, void *user) {
    (void)user;
    const int is_down = type == EMSCRIPTEN_EVENT_MOUSEDOWN;
    if (is_down) take_the_mouse();
    if (is_paused) is_paused = !is_down;
    else if (type == EMSCRIPTEN_EVENT_MOUSEMOVE) controls_point(&c, event->movementX, event->movementY);
    else controls_press(&c, event->button == 0 ? SHOOT : CUT, is_down);
    return EM_FALSE;
}

/* Esc frees the mouse, as does going to another window. A key that is let go there must not stay down. */
static EM_BOOL on_lock(int type, const EmscriptenPointerlockChangeEvent *event, void *user) {
    (void)type, (void)user;
    is_paused = !event->isActive;
    if (is_paused) c = (controls){0};
    return EM_FALSE;
}

static void paint_the_canvas(void) {
    /* A canvas takes red, green, blue and opacity, in that order. */
    static uint32_t image[SCREEN_WIDTH * SCREEN_HEIGHT];
    const uint32_t *pixels = draw(&g);
    for (int i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++) image[i] = __builtin_bswap32(pixels[i] << 8 | 0xFF);
    show(image, SCREEN_WIDTH, SCREEN_HEIGHT);
}

static void tell_the_score(void) {
    char text[200];
    const char *state = is_paused ? "Click to play" : is_replay(&g) ? "Replay" : is_won(&g) ? "You won" : "Playing";
    snprintf(text, sizeof text, "%s · metres walked %u · blocks shot %u · cables cut %u · drones downed %u", state,
             (unsigned)(g.tally.walked / Q(1)), g.tally.blocks, g.tally.cables, g.tally.drones);
    say(text);
}

static EM_BOOL on_frame(double milliseconds, void *user) {
    static uint32_t then;
    (void)user;
    if (!is_paused) controls_wait(&c, (uint32_t)milliseconds - then);
    then = (uint32_t)milliseconds;
    int is_stale = 0;
    for (input in; controls_take(&c, &in); is_stale = 1) game_step(&g, in);
    if (is_stale) paint_the_canvas();
    tell_the_score();
    return EM_TRUE;
}

int main(void) {
    game_begin(&g);
    paint_the_canvas();
    if (wants_the_minute()) {
        char text[32];
        snprintf(text, sizeof text, "hash %016" PRIx64, play_the_minute(&g, game_step));
        say(text);
        return 0;
    }
    emscripten_set_keydown_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, EM_FALSE, on_key);
    emscripten_set_keyup_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, EM_FALSE, on_key);
    emscripten_set_pointerlockchange_callback(EMSCRIPTEN_EVENT_TARGET_DOCUMENT, NULL, EM_FALSE, on_lock);
    emscripten_set_mousedown_callback("canvas", NULL, EM_FALSE, on_mouse);
    emscripten_set_mouseup_callback("canvas", NULL, EM_FALSE, on_mouse);
    emscripten_set_mousemove_callback("canvas", NULL, EM_FALSE, on_mouse);
    emscripten_request_animation_frame_loop(on_frame, NULL);
    return 0;
}
