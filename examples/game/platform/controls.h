/* Turns keys and a mouse, which come at any time, into one input for each frame. */
#ifndef CONTROLS_H
#define CONTROLS_H

#include "game.h"

typedef struct controls {
    uint8_t held;
    input next;
    /* In thousandths of a frame. */
    uint32_t time_owed;
} controls;

/* A press counts for at least one frame, however short it is. */
static inline void controls_press(controls *c, uint8_t button, int is_down) {
    c->held = (uint8_t)(is_down ? c->held | button : c->held & ~button);
    c->next.buttons |= c->held;
}

static inline void controls_point(controls *c, int right, int down) {
    c->next.turn = (int16_t)(c->next.turn + right);
    c->next.tilt = (int16_t)(c->next.tilt + down);
}

/* After a long pause, the game goes on and does not race to catch up. */
static inline void controls_wait(controls *c, uint32_t milliseconds) {
    c->time_owed += (milliseconds < 200 ? milliseconds : 200) * FRAMES_PER_SECOND;
}

/* Gives the next frame's input, if a frame is due. */
static inline int controls_take(controls *c, input *in) {
    if (c->time_owed < 1000) return 0;
    c->time_owed -= 1000;
    *in = c->next;
    in->buttons |= c->held;
    c->next = (input){0};
    return 1;
}

#endif
