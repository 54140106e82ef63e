/* The game in a window, by SDL2. */
#include <SDL.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "controls.h"
#include "draw.h"
#include "minute.h"

static const char TITLE[] = "Crystal Island: WASD walks, Space jumps, click shoots, E cuts, R replays, Esc quits";

static void fail(const char *what, const char *why) {
    fprintf(stderr, "game: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

void game_fail(const char *call, gabion_status status) { fail(call, gabion_status_message(status)); }

/* By their places, so that any layout of keyboard works. */
static const uint8_t KEYS[SDL_NUM_SCANCODES] = {
    [SDL_SCANCODE_W] = FORWARD,  [SDL_SCANCODE_S] = BACK, [SDL_SCANCODE_A] = LEFT,  [SDL_SCANCODE_D] = RIGHT,
    [SDL_SCANCODE_SPACE] = JUMP, [SDL_SCANCODE_E] = CUT,  [SDL_SCANCODE_R] = REPLAY,
};

/* Returns 0 when the player leaves. */
static int read_events(controls *c) {
    for (SDL_Event e; SDL_PollEvent(&e);) {
        if (e.type == SDL_QUIT || (e.type == SDL_KEYDOWN && e.key.keysym.sym == SDLK_ESCAPE)) return 0;
        if (e.type == SDL_KEYDOWN || e.type == SDL_KEYUP) controls_press(c, KEYS[e.key.keysym.scancode], e.key.state);
        if (e.type == SDL_MOUSEMOTION) controls_point(c, e.motion.xrel, e.motion.yrel);
        if (e.type == SDL_MOUSEBUTTONDOWN || e.type == SDL_MOUSEBUTTONUP) {
            controls_press(c, e.button.button == SDL_BUTTON_LEFT ? SHOOT : CUT, e.button.state);
        }
    }
    return 1;
}

static void play(game *g, FILE *recording) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) fail("no display", SDL_GetError());
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    SDL_Window *window = SDL_CreateWindow(TITLE, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, SCREEN_WIDTH,
                                          SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!renderer) fail("no window", SDL_GetError());
    SDL_Texture *screen =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, SCREEN_WIDTH, SCREEN_HEIGHT);
    SDL_RenderSetLogicalSize(renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
    SDL_SetRelativeMouseMode(SDL_TRUE);

    controls c = {0};
    for (uint32_t then = SDL_GetTicks(), now; read_events(&c); then = now) {
        now = SDL_GetTicks();
        controls_wait(&c, now - then);
        for (input in; controls_take(&c, &in);) {
            game_step(g, in);
            if (recording) fprintf(recording, "{1, {%d, %d, %d}},\n", in.buttons, in.turn, in.tilt);
        }
        SDL_UpdateTexture(screen, NULL, draw(g), SCREEN_WIDTH * sizeof(uint32_t));
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, screen, NULL, NULL);
        SDL_RenderPresent(renderer);
    }
    SDL_Quit();
}

int main(int argc, char **argv) {
    static game g;
    game_begin(&g);
    if (argc == 1) {
        play(&g, NULL);
    } else if (argc == 3 && strcmp(argv[1], "--record") == 0) {
        FILE *recording = fopen(argv[2], "wx");
        if (!recording) fail(argv[2], "it exists already, or cannot be made");
        play(&g, recording);
        if (fclose(recording) != 0) fail(argv[2], "it cannot be written");
    } else if (argc == 2 && strcmp(argv[1], "--minute") == 0) {
        printf("hash %016" PRIx64 "\n", play_the_minute(&g, game_step));
        printf("blocks %u\ncables %u\ndrones %u\nshocks %u\nreplays %u\nwon %d\n", g.tally.blocks, g.tally.cables,
               g.tally.drones, g.tally.shocks, g.tally.replays, is_won(&g));
    } else {
        fail("usage", "game [--record FILE | --minute]");
    }
    return 0;
}
