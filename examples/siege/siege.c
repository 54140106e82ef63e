/* 500 drones fly through a building under fire. Shots tear holes in its walls, and rubble falls into its doorways.
 *
 * All memory is static, and the searches share a fixed number of steps a frame. The program keeps the building's voxels
 * itself, as a game would, and holds Gabion to them: no drone may touch a wall, and each reason that one is given for
 * not arriving must be true. One unit is one voxel, and y is up. */
#include <gabion.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM = 12, WIDTH = 8 * ROOM, HEIGHT = 3 * ROOM };
enum { DRONES = 500, MOST_POINTS = 128 };
enum { SHOTS = 100, FRAMES_PER_SHOT = 3, MOST_FRAMES = 5000 };
enum { STEPS_PER_FRAME = 4000, STEPS_PER_TURN = 20 };
static const float SPEED = 0.5f;
static const gabion_nav_agent_f32 BODY = {0.9f, NULL, 0};
/* Paths graze walls, so rounding may take a drone this much nearer to one than its radius. */
static const float GRAZE = 1.0f / 32;

typedef enum { WAITING, FLYING, ARRIVED, GROUNDED } drone_state;

typedef struct {
    drone_state state;
    gabion_status why_grounded;
    float at[3], goal[3], path[MOST_POINTS][3];
    size_t count, leg;
} drone;

static drone drones[DRONES];
static gabion_nav_live live;
static unsigned char live_memory[1 << 20], scratch[1 << 20];

static void require(int holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "siege: %s\n", what);
    exit(EXIT_FAILURE);
}

static void must(gabion_status status) { require(status == GABION_OK, gabion_status_message(status)); }

static int below(int limit) {
    static uint32_t state = 1;
    state = state * 1664525u + 1013904223u;
    return (int)((state >> 8) % (uint32_t)limit);
}

/* ---- The building. Each change goes both to the game's own voxels and to the live world. ---- */

static unsigned char solid[WIDTH][HEIGHT][WIDTH];

static int is_inside(int x, int y, int z) { return x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT && z >= 0 && z < WIDTH; }
static int is_solid(int x, int y, int z) { return !is_inside(x, y, z) || solid[x][y][z]; }

#define EACH_VOXEL(box)                                              \
    for (int x = (int)(box).min[0]; x < (int)(box).max[0]; x++)      \
        for (int y = (int)(box).min[1]; y < (int)(box).max[1]; y++)  \
            for (int z = (int)(box).min[2]; z < (int)(box).max[2]; z++)

static gabion_aabb_f32 cube_around(const float *at, float half) {
    return (gabion_aabb_f32){{at[0] - half, at[1] - half, at[2] - half}, {at[0] + half, at[1] + half, at[2] + half}};
}

static float square(float number) { return number * number; }

static void set_cube(const float *centre, float half, unsigned char is_filled) {
    const gabion_aabb_f32 cube = cube_around(centre, half);
    EACH_VOXEL(cube) if (is_inside(x, y, z)) solid[x][y][z] = is_filled;
    must((is_filled ? gabion_nav_live_fill_box_f32 : gabion_nav_live_carve_box_f32)(&live, &cube, NULL));
}

static void blast(const float *at, float radius) {
    const gabion_aabb_f32 around = cube_around(at, radius + 1);
    EACH_VOXEL(around) {
        const float squared = square(x + 0.5f - at[0]) + square(y + 0.5f - at[1]) + square(z + 0.5f - at[2]);
        if (is_inside(x, y, z) && squared <= square(radius)) solid[x][y][z] = 0;
    }
    must(gabion_nav_live_carve_sphere_f32(&live, at, radius, NULL));
}

/* A place in some room, at most `spread` from its middle along each axis. */
static void pick_place(float *at, int spread) {
    for (int axis = 0; axis < 3; axis++) {
        const int room = below((axis == 1 ? HEIGHT : WIDTH) / ROOM);
        at[axis] = (float)(room * ROOM + ROOM / 2 - spread + below(2 * spread + 1));
    }
}

/* The middle of some wall or floor. */
static void pick_wall(float *at) {
    pick_place(at, 0);
    at[below(3)] += ROOM / 2;
}

/* Rooms are carved from a solid block, and joined by so few doorways that some stay sealed. */
static void build(void) {
    const gabion_lattice_f32 lattice = {{0, 0, 0}, 1};
    const gabion_window window = {{0, 0, 0}, {WIDTH, HEIGHT, WIDTH}};
    must(gabion_nav_live_init_blocked_f32(&lattice, &window, &BODY.radius, 1, live_memory, sizeof live_memory, &live,
                                          NULL));
    memset(solid, 1, sizeof solid);
    for (int x = ROOM / 2; x < WIDTH; x += ROOM)
        for (int y = ROOM / 2; y < HEIGHT; y += ROOM)
            for (int z = ROOM / 2; z < WIDTH; z += ROOM) set_cube((float[]){x, y, z}, ROOM / 2 - 1, 0);
    for (int doorway = 0; doorway < 400; doorway++) {
        float at[3];
        pick_wall(at);
        set_cube(at, 2, 0);
    }
}

/* ---- Finding ways. The drones take turns at one search, which goes on from frame to frame. ---- */

static gabion_nav_search search;
static drone *searcher;
static int searches, searches_cut_short, paths_blocked;

static drone *next_in_line(void) {
    static int last;
    for (int tried = 0; tried < DRONES; tried++) {
        last = (last + 1) % DRONES;
        if (drones[last].state == WAITING) return &drones[last];
    }
    return NULL;
}

static gabion_status begin_search(const drone *own) {
    /* A drone that was stopped as it grazed a wall sets out from just beside that place. */
    float start[3];
    if (gabion_nav_nearest_free_f32(&live.world, own->at, GRAZE, &BODY, NULL, 0, start) != GABION_OK)
        return GABION_START_BLOCKED;
    searches++;
    return gabion_nav_search_begin_f32(&live.world, start, own->goal, 1, &BODY, NULL, scratch, sizeof scratch, &search);
}

static void take_turn(void) {
    gabion_status status = GABION_OK;
    uint32_t progress = GABION_NAV_SEARCHING;
    if (!searcher) {
        if (!(searcher = next_in_line())) return;
        status = begin_search(searcher);
    }
    if (status == GABION_OK) status = gabion_nav_search_step_f32(&search, STEPS_PER_TURN, &progress);

    if (status == GABION_WRONG_STATE) {
        /* The building has changed since the search began. The drone stays in line. */
        searches_cut_short++;
    } else if (status != GABION_OK) {
        searcher->state = GROUNDED;
        searcher->why_grounded = status;
    } else if (progress == GABION_NAV_SEARCHING) {
        return;
    } else {
        require(progress == GABION_NAV_FOUND, "a search ran out of scratch");
        must(gabion_nav_search_path_f32(&search, searcher->path[0], MOST_POINTS, &searcher->count, NULL));
        searcher->state = FLYING;
        searcher->leg = 0;
    }
    searcher = NULL;
}

/* After a change, a drone whose way is no longer free stops and asks again. So does one that had no way. */
static void reconsider(drone *own) {
    if (own->state == GROUNDED) own->state = WAITING;
    if (own->state != FLYING) return;
    size_t blocked;
    memcpy(own->path[own->leg], own->at, sizeof own->at);
    must(gabion_nav_first_blocked_leg_f32(&live.world, own->path[own->leg], own->count - own->leg, &BODY, &blocked));
    if (blocked == SIZE_MAX) return;
    own->state = WAITING;
    paths_blocked++;
}

static void fly(drone *own) {
    const float *to = own->path[own->leg + 1];
    const float left = sqrtf(square(to[0] - own->at[0]) + square(to[1] - own->at[1]) + square(to[2] - own->at[2]));
    for (int axis = 0; axis < 3; axis++)
        own->at[axis] = left <= SPEED ? to[axis] : own->at[axis] + (to[axis] - own->at[axis]) * SPEED / left;
    if (left <= SPEED && ++own->leg == own->count - 1) own->state = ARRIVED;
}

/* ---- The referee, who looks only at the game's own voxels. ---- */

static float gap_to(int voxel, float at) { return at < voxel ? voxel - at : at > voxel + 1 ? at - voxel - 1 : 0; }

static int touches_wall(const float *at, float radius) {
    const gabion_aabb_f32 around = cube_around(at, 2);
    EACH_VOXEL(around) {
        if (!is_solid(x, y, z)) continue;
        if (square(gap_to(x, at[0])) + square(gap_to(y, at[1])) + square(gap_to(z, at[2])) < square(radius)) return 1;
    }
    return 0;
}

/* Floods the corners between voxels at which a drone fits, from the one nearest to `from`. */
static int are_joined(const float *from, const float *to) {
    static unsigned char seen[WIDTH + 1][HEIGHT + 1][WIDTH + 1], queue[sizeof seen][3];
    size_t count = 1;
    memset(seen, 0, sizeof seen);
    for (int axis = 0; axis < 3; axis++) queue[0][axis] = (unsigned char)(from[axis] + 0.5f);
    for (size_t next = 0; next < count; next++) {
        for (int side = 0; side < 6; side++) {
            unsigned char at[3] = {queue[next][0], queue[next][1], queue[next][2]};
            at[side / 2] += side % 2 ? 1 : -1;
            if (seen[at[0]][at[1]][at[2]]++ || touches_wall((float[]){at[0], at[1], at[2]}, BODY.radius)) continue;
            if (at[0] == to[0] && at[1] == to[1] && at[2] == to[2]) return 1;
            memcpy(queue[count++], at, sizeof at);
        }
    }
    return 0;
}

static int is_rightly_grounded(const drone *own) {
    switch (own->why_grounded) {
    case GABION_START_BLOCKED: return touches_wall(own->at, BODY.radius);
    case GABION_GOAL_BLOCKED: return touches_wall(own->goal, BODY.radius);
    case GABION_UNREACHABLE: return !are_joined(own->at, own->goal);
    default: return 0;
    }
}

static void judge_outcome(void) {
    int told[GABION_INTERNAL + 1] = {0};
    for (const drone *own = drones; own < drones + DRONES; own++) {
        if (own->state == ARRIVED) {
            require(memcmp(own->at, own->goal, sizeof own->at) == 0, "a path ended short of its goal");
        } else {
            require(is_rightly_grounded(own), "a drone was given a false reason");
            told[own->why_grounded]++;
        }
    }
    for (int status = 0; status <= GABION_INTERNAL; status++)
        if (told[status]) printf("%d were rightly told that %s\n", told[status], gabion_status_message(status));
}

/* ---- The game ---- */

/* A shot blasts one wall, and brings rubble down at another. */
static void shoot(void) {
    float at[3];
    pick_wall(at);
    at[1] += (float)(below(5) - 2);
    blast(at, 3.25f);
    pick_wall(at);
    set_cube(at, 2, 1);
    for (drone *own = drones; own < drones + DRONES; own++) reconsider(own);
}

static void play_frame(int frame) {
    if (frame % FRAMES_PER_SHOT == 0 && frame <= SHOTS * FRAMES_PER_SHOT) shoot();
    for (int steps = STEPS_PER_FRAME; steps >= STEPS_PER_TURN; steps -= STEPS_PER_TURN) take_turn();
    for (drone *own = drones; own < drones + DRONES; own++) {
        if (own->state != FLYING) continue;
        /* A move is shorter than the radius, so no wall fits between two of these tests. */
        fly(own);
        require(!touches_wall(own->at, BODY.radius - GRAZE), "a drone flew into a wall");
    }
}

static int count_of(drone_state state) {
    int count = 0;
    for (const drone *own = drones; own < drones + DRONES; own++) count += own->state == state;
    return count;
}

static void report(int frame) {
    printf("frame %4d: %3d waiting, %3d flying, %3d arrived, %3d grounded\n", frame, count_of(WAITING),
           count_of(FLYING), count_of(ARRIVED), count_of(GROUNDED));
}

int main(void) {
    build();
    for (drone *own = drones; own < drones + DRONES; own++) pick_place(own->at, 4), pick_place(own->goal, 4);

    int frame = 0;
    while (count_of(WAITING) || count_of(FLYING)) {
        if (frame % 50 == 0) report(frame);
        require(++frame < MOST_FRAMES, "some drones neither arrive nor give up");
        play_frame(frame);
    }
    report(frame);
    judge_outcome();

    size_t bytes;
    must(gabion_nav_live_bytes_used(&live, &bytes));
    printf("%d searches, %d of them cut short by a shot; rubble blocked %d paths; the building takes %d KiB\n",
           searches, searches_cut_short, paths_blocked, (int)(bytes >> 10));
    return 0;
}
