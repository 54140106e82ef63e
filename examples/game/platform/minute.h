/* One recorded minute of play, which every platform can run to show that it gives the same bits. */
#ifndef MINUTE_H
#define MINUTE_H

#include "game.h"

/* Gives each recorded input to `step`, which must take a step of the game. Returns a hash of all frames. */
uint64_t play_the_minute(game *g, void (*step)(game *g, input in));

#endif
