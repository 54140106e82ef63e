/* The game's state, and its one step function. It needs no heap, and no library but Gabion.
 *
 * Lengths are in metres, with y up. Angles are in degrees, and times in frames. */
#ifndef GAME_H
#define GAME_H

#include "vec.h"

enum { FRAMES_PER_SECOND = 60 };

enum button { FORWARD = 1, BACK = 2, LEFT = 4, RIGHT = 8, JUMP = 16, SHOOT = 32, CUT = 64, REPLAY = 128 };

/* All that the player does in one frame. */
typedef struct input {
    uint8_t buttons;
    /* To the right and downward, in eighths of a degree. */
    int16_t turn, tilt;
} input;

/* What a shape is. CMakeLists.txt gives the level's shapes theirs, up to ROCK. */
enum kind { SAND = 1, GRASS = 2, PATH = 4, PLASTER = 8, TILES = 16, WOOD = 32, LEAVES = 64, ROCK = 128 };
enum { BLOCK = 256, CABLE = 512, DRONE = 1024, SOLID = CABLE - 1 };

/* What queries meet. */
enum { LEVEL_BODY, WALL_BODY, FENCE_BODY, DRONE_BODY, BODIES };

/* What moves, and is recorded. */
enum { DRONES = 4, STONES = 24 };
enum { PLAYER, FIRST_DRONE, FIRST_STONE = FIRST_DRONE + DRONES, THINGS = FIRST_STONE + STONES };

enum { WALL_WIDTH = 18, WALL_HEIGHT = 3, WALL_DEPTH = 5, BLOCKS = WALL_WIDTH * WALL_HEIGHT * WALL_DEPTH };
enum { CRYSTALS = 3, ALL_CRYSTALS = (1 << CRYSTALS) - 1 };
enum { MOST_WAYPOINTS = 24, REPLAY_SECONDS = 5 };

typedef struct pose {
    vec position;
    rotation rotation;
    uint8_t present;
    /* It was put here in this frame, and did not move here. */
    uint8_t is_new;
} pose;

typedef struct world {
    gabion_collide_body bodies[BODIES];
    gabion_collide_world level;
    gabion_collide_blocks wall_view, fence_view, drone_view;
    /* The walls, as a bit for each block, and as the frame at which each fell, for replays. */
    gabion_grid walls;
    uint64_t wall_rows[WALL_HEIGHT * WALL_DEPTH];
    uint32_t stands_until[BLOCKS];
    gabion_fence *fence;
    uint8_t fence_memory[2 * 1024];
    gabion_nav_live air;
    uint8_t air_memory[20 * 1024];
} world;

typedef struct camera {
    gabion_q16 yaw, pitch;
    vec eye, forward, right;
} camera;

/* A shot, or a drone's bolt. */
typedef struct beam {
    vec from, to;
    uint32_t until;
} beam;

typedef struct player {
    gabion_collide_mover_q16 mover;
    vec velocity;
    uint32_t busy_until, dazed_until;
    /* A bit for each. */
    uint32_t crystals;
} player;

typedef struct drone {
    vec path[MOST_WAYPOINTS];
    size_t waypoints;
    gabion_q16 flown;
    uint32_t rests_until;
} drone;

typedef struct stone {
    vec velocity, axis;
    gabion_q16 angle, spin;
    uint32_t moves_until;
} stone;

typedef struct recorder {
    gabion_motion_sender *sender;
    gabion_motion_receiver *ring;
    uint8_t sender_memory[32 * 1024], ring_memory[24 * 1024], packet[2 * 1024];
} recorder;

/* It points into itself, so it must stay in place. */
typedef struct game {
    uint32_t frame, random, next_stone;
    uint8_t held;
    world world;
    player player;
    drone drones[DRONES];
    stone stones[STONES];
    pose poses[THINGS];
    beam shot, bolt;
    recorder recorder;
    uint8_t search_scratch[16 * 1024];
    struct {
        unsigned blocks, cables, drones, shocks, replays;
        uint64_t walked;
    } tally;

    /* What to draw: the present or, in a replay, an earlier frame. */
    uint32_t shown_frame;
    pose shown[THINGS];
    gabion_q16 shown_speed;
    camera camera;
} game;

/* `g` must be zeroed. */
void game_begin(game *g);
void game_step(game *g, input in);

/* Adds the state to a hash. The same inputs give the same hash on every machine. */
uint64_t game_hash(const game *g, uint64_t hash);

static inline int is_won(const game *g) { return g->player.crystals == ALL_CRYSTALS; }
static inline int is_replay(const game *g) { return g->shown_frame < g->frame; }

extern const vec CRYSTAL_PLACES[CRYSTALS];
vec block_centre(uint32_t block);

/* The platform provides this. It reports a call that failed, and does not return. */
void game_fail(const char *call, gabion_status status);

static inline void must(const char *call, gabion_status status) {
    if (status != GABION_OK) game_fail(call, status);
}

#define MUST(call) must(__func__, call)

#endif
