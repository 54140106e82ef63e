/* What the parts of the game's logic call of each other. */
#ifndef PARTS_H
#define PARTS_H

#include "game.h"

void world_begin(game *g);
void world_break_block(game *g, uint32_t block);
void world_cut_cable(game *g, vec from, vec direction, gabion_q16 reach);
gabion_collide_hit_q16 world_ray(const game *g, uint32_t kinds, vec from, vec to);
gabion_collide_hit_q16 world_sweep(const game *g, vec from, vec to, gabion_q16 half_size);

void player_begin(game *g);
void player_step(game *g, uint8_t buttons);
void player_shock(game *g, vec away);

void drones_begin(game *g);
void drones_step(game *g);
void drones_down(game *g, uint32_t index);

void debris_burst(game *g, vec centre, int count);
void debris_step(game *g);

void replay_begin(game *g);
void replay_record(game *g);
void replay_rewind(game *g);
void replay_step(game *g);

#endif
