/* Gabion: voxels, collision boxes, 3D paths, tessellation, cable fences and motion compression.
 *
 * What holds for every call, unless its own comment says otherwise:
 * - It allocates nothing, keeps no pointer after it returns, and never aborts. A failure is a gabion_status.
 * - Any number of threads may call at once, as long as none writes memory that another uses.
 * - Scratch may be uninitialised and of any alignment; the matching _scratch_size call says how much is needed.
 * - Options come from a gabion_default_ call. A null pointer stands for the defaults.
 * - An output that is too short gives GABION_OUTPUT_TOO_SMALL and the count needed.
 * - _f32 calls take floats. _q16 calls take gabion_q16 and use no floating point.
 * - The same input gives the same bits on every target.
 *
 * The _approx calls are in the library only if it was built with the feature `micromath`. */

#ifndef GABION_H
#define GABION_H

/* Generated from the ffi crate by scripts/header.sh. Do not edit. */

#include <stddef.h>
#include <stdint.h>

/**
 * One, as a `gabion_q16`.
 */
#define GABION_Q16_ONE 65536

/**
 * The version of this header. While the major version is 0, a new minor version may change the ABI.
 */
#define GABION_VERSION_MAJOR 0

#define GABION_VERSION_MINOR 1

#define GABION_VERSION_PATCH 0

/**
 * The version of this header as one number, which grows with each release.
 */
#define GABION_VERSION (((GABION_VERSION_MAJOR * 10000) + (GABION_VERSION_MINOR * 100)) + GABION_VERSION_PATCH)

/**
 * The most voxels along one side of a world.
 */
#define GABION_NAV_MAX_SIDE 16384

/**
 * The callback has written the tile's words: a set bit is a blocked voxel.
 */
#define GABION_NAV_TILE_WRITTEN 0

/**
 * All of the tile is free, and its words are not read.
 */
#define GABION_NAV_TILE_EMPTY 1

/**
 * All of the tile is blocked, and its words are not read.
 */
#define GABION_NAV_TILE_FULL 2

/**
 * The search keeps the distance flown low.
 */
#define GABION_NAV_COST_DISTANCE 0

/**
 * Each node costs one, however large. That favours open space and expands fewer nodes, for a longer path.
 */
#define GABION_NAV_COST_UNIT 1

/**
 * The search has reached a goal.
 */
#define GABION_NAV_FOUND 0

/**
 * The search's steps ran out. Its path is partial: it ends as near to a goal as the search has come.
 */
#define GABION_NAV_SEARCHING 1

/**
 * The search's scratch ran out, so it cannot go on. Its path is partial.
 */
#define GABION_NAV_OUT_OF_MEMORY 2

/**
 * What became of a call. `gabion_status_message` puts it in words.
 */
enum gabion_status
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * The call did its job.
     */
    GABION_OK = 0,
    /**
     * A pointer is null, or is not aligned for its type.
     */
    GABION_BAD_POINTER = 1,
    /**
     * An option or argument has a value that the call does not take.
     */
    GABION_INVALID_OPTION = 2,
    /**
     * A number is NaN or infinite.
     */
    GABION_NOT_FINITE = 3,
    /**
     * A coordinate or a size is past the limit that the call states.
     */
    GABION_OUT_OF_RANGE = 4,
    /**
     * An index names something that does not exist.
     */
    GABION_BAD_INDEX = 5,
    /**
     * The input holds nothing to work on.
     */
    GABION_EMPTY = 6,
    /**
     * The scratch memory is too small.
     */
    GABION_SCRATCH_TOO_SMALL = 7,
    /**
     * An output buffer is too small.
     */
    GABION_OUTPUT_TOO_SMALL = 8,
    /**
     * The memory of a long-lived object is full.
     */
    GABION_FULL = 9,
    /**
     * Stored data is damaged, cut off or of another kind.
     */
    GABION_DAMAGED = 10,
    /**
     * Stored data comes from a newer version of the format.
     */
    GABION_UNSUPPORTED_VERSION = 11,
    /**
     * The object is not in a state that allows this call.
     */
    GABION_WRONG_STATE = 12,
    /**
     * Nothing matches the query.
     */
    GABION_NOT_FOUND = 13,
    /**
     * The item exists already.
     */
    GABION_ALREADY_EXISTS = 14,
    /**
     * Something is in the way.
     */
    GABION_BLOCKED = 15,
    /**
     * The number type cannot hold the result.
     */
    GABION_PRECISION_LOST = 16,
    /**
     * So few boxes cannot enclose the mesh within the reach of their nodes.
     */
    GABION_TOO_FEW_BOXES = 17,
    /**
     * No path joins the start to the goal.
     */
    GABION_UNREACHABLE = 18,
    /**
     * The start lies in blocked space.
     */
    GABION_START_BLOCKED = 19,
    /**
     * The goal lies in blocked space.
     */
    GABION_GOAL_BLOCKED = 20,
    /**
     * A point lies outside the world.
     */
    GABION_OUTSIDE = 21,
    /**
     * Two lines give different regions to the same place.
     */
    GABION_CONTRADICTORY_LABELS = 22,
    /**
     * A region's border does not close.
     */
    GABION_OPEN_REGION = 23,
    /**
     * A frame's time is not after the time of the frame before.
     */
    GABION_TIME_RUNS_BACKWARD = 24,
    /**
     * The error bound is too tight for the number type.
     */
    GABION_BOUND_TOO_TIGHT = 25,
    /**
     * A quaternion is too far from unit length to be a rotation.
     */
    GABION_BAD_ROTATION = 26,
    /**
     * A span names a pole that does not exist.
     */
    GABION_NO_SUCH_POLE = 27,
    /**
     * A span or a direction has no length.
     */
    GABION_ZERO_LENGTH = 28,
    /**
     * A span is longer than the limit.
     */
    GABION_SPAN_TOO_LONG = 29,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum gabion_status gabion_status;
#else
typedef int32_t gabion_status;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * How to bake. A null pointer stands for the defaults.
 */
typedef struct gabion_nav_bake_options {
    uint32_t size;
    /**
     * Voxels along the side of the tile that is held at a time: a power of two from 16 to 1024; 256 by default. It
     * sets the scratch and, as each tile goes over all triangles, the time; never the result.
     */
    uint32_t tile;
    /**
     * Not 0 if the insides of closed meshes block too, and not only their surfaces. 0 by default.
     */
    uint32_t solid;
} gabion_nav_bake_options;

/**
 * A box of voxels on a lattice, within 2^20 voxels of its origin.
 */
typedef struct gabion_window {
    /**
     * The voxel at the low corner.
     */
    int32_t min[3];
    /**
     * Voxels along x, y and z, each from 1 to 65536.
     */
    uint32_t size[3];
} gabion_window;

/**
 * One bit for each voxel of a window, in the caller's words.
 *
 * With `row_words = (size[0] + 63) / 64`, and counted from the window's low corner, voxel (x, y, z) is bit `x % 64`
 * of word `(z * size[1] + y) * row_words + x / 64`. A call that takes a const grid does not write its words.
 */
typedef struct gabion_grid {
    struct gabion_window window;
    uint64_t *words;
    size_t word_count;
} gabion_grid;

/**
 * An endless grid of cubes: voxel (i, j, k) reaches from `origin + (i, j, k) * spacing` to the next.
 */
typedef struct gabion_lattice_f32 {
    float origin[3];
    float spacing;
} gabion_lattice_f32;

/**
 * A Q16.16 fixed-point number: the integer divided by 65536.
 */
typedef int32_t gabion_q16;

/**
 * `gabion_lattice_f32` in fixed point.
 */
typedef struct gabion_lattice_q16 {
    gabion_q16 origin[3];
    gabion_q16 spacing;
} gabion_lattice_q16;

/**
 * Gives the voxels of `tile->window`, and returns a `GABION_NAV_TILE_` constant. Any other value ends the bake with
 * `GABION_INVALID_OPTION`. The words hold what the last call left in them.
 */
typedef uint32_t (*gabion_nav_fill_tile)(void *user, const struct gabion_grid *tile);

/**
 * A triangle mesh in the caller's buffers. Zero it, then set what you have.
 */
typedef struct gabion_mesh_f32 {
    /**
     * The x of the first vertex; its y and z follow.
     */
    const float *vertices;
    size_t vertex_count;
    /**
     * Bytes from one vertex to the next; 0 if they are packed.
     */
    size_t vertex_stride;
    /**
     * Three for each triangle. Unused when `index_size` is 0.
     */
    const void *indices;
    size_t index_count;
    /**
     * Bytes of one index: 2 or 4, or 0 if every three vertices make a triangle.
     */
    size_t index_size;
    /**
     * Null, or 12 numbers: three rows of four, with the translation last in each row.
     */
    const float *transform;
} gabion_mesh_f32;

/**
 * `gabion_mesh_f32` in fixed point.
 */
typedef struct gabion_mesh_q16 {
    const gabion_q16 *vertices;
    size_t vertex_count;
    size_t vertex_stride;
    const void *indices;
    size_t index_count;
    size_t index_size;
    const gabion_q16 *transform;
} gabion_mesh_q16;

/**
 * How to search. A null pointer stands for the defaults.
 */
typedef struct gabion_nav_path_options {
    uint32_t size;
    /**
     * A `GABION_NAV_COST_` constant; distance by default.
     */
    uint32_t cost;
    /**
     * Not 0, as by default, to pull the path taut.
     */
    uint32_t smooth;
    /**
     * How many nodes `gabion_nav_find_path_f32` and `_q16` may expand; no limit by default.
     */
    uint32_t max_steps;
} gabion_nav_path_options;

/**
 * An open world: a view of a blob, which must stay in place and unchanged. It may be copied, and needs no closing.
 * Queries only read it, so any number of threads may share it, each with its own scratch.
 */
typedef struct gabion_nav_world {
    uint64_t opaque[16];
} gabion_nav_world;

/**
 * An axis-aligned box.
 */
typedef struct gabion_aabb_f32 {
    float min[3];
    float max[3];
} gabion_aabb_f32;

/**
 * Who moves, and what stands in its way beside the baked world. A null pointer stands for a point with no obstacles.
 *
 * A call that takes one gives `GABION_INVALID_OPTION` for a negative length or an inside-out box, and
 * `GABION_PRECISION_LOST` if its number type cannot tell quarter voxels apart throughout the world.
 */
typedef struct gabion_nav_agent_f32 {
    /**
     * The agent is a sphere that keeps out of blocked voxels and, on a path, inside the world.
     */
    float radius;
    /**
     * Boxes, such as closed doors, that block every voxel they reach into.
     */
    const struct gabion_aabb_f32 *obstacles;
    size_t obstacle_count;
} gabion_nav_agent_f32;

/**
 * What is known of a path, beside its points.
 */
typedef struct gabion_nav_report_f32 {
    /**
     * `GABION_NAV_FOUND` for a whole path; `GABION_NAV_SEARCHING` or `GABION_NAV_OUT_OF_MEMORY` for a partial one.
     */
    uint32_t progress;
    /**
     * Which of the goals a whole path ends at; `UINT32_MAX` for a partial one.
     */
    uint32_t goal;
    /**
     * How many nodes the search has expanded.
     */
    uint32_t steps;
    /**
     * The sum of the path's segments.
     */
    float length;
} gabion_nav_report_f32;

/**
 * An axis-aligned box.
 */
typedef struct gabion_aabb_q16 {
    gabion_q16 min[3];
    gabion_q16 max[3];
} gabion_aabb_q16;

/**
 * `gabion_nav_agent_f32` in fixed point.
 */
typedef struct gabion_nav_agent_q16 {
    gabion_q16 radius;
    const struct gabion_aabb_q16 *obstacles;
    size_t obstacle_count;
} gabion_nav_agent_q16;

/**
 * `gabion_nav_report_f32` in fixed point.
 */
typedef struct gabion_nav_report_q16 {
    uint32_t progress;
    uint32_t goal;
    uint32_t steps;
    gabion_q16 length;
} gabion_nav_report_q16;

/**
 * A search that is spread over frames. It uses its scratch and the world's blob until you drop it, which needs no
 * call. It may be moved, but only one copy may be used, by one thread at a time, and with one number type.
 */
typedef struct gabion_nav_search {
    uint64_t opaque[64];
} gabion_nav_search;

/**
 * Where a ray ends.
 */
typedef struct gabion_nav_hit_f32 {
    /**
     * 1 if something stopped the ray. If 0, so is all the rest.
     */
    uint32_t stopped;
    /**
     * The last place where the agent's centre is clear; the ray's start if that is blocked.
     */
    float point[3];
    /**
     * From the ray's start to `point`.
     */
    float distance;
    /**
     * The outward normal of the face that was hit, or of the nearest at an edge. Zero if the start is blocked.
     */
    int32_t normal[3];
} gabion_nav_hit_f32;

/**
 * `gabion_nav_hit_f32` in fixed point.
 */
typedef struct gabion_nav_hit_q16 {
    uint32_t stopped;
    gabion_q16 point[3];
    gabion_q16 distance;
    int32_t normal[3];
} gabion_nav_hit_q16;

/**
 * The counts of a world.
 */
typedef struct gabion_nav_info {
    /**
     * Voxels along x, y and z.
     */
    uint32_t size[3];
    /**
     * The boxes that the free space is made of. A search for an agent that fits in a voxel, with no obstacles, meets
     * no more nodes than this.
     */
    uint32_t cell_count;
    /**
     * The separate parts of the free space.
     */
    uint32_t region_count;
} gabion_nav_info;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * A `gabion_status` in words. The text is static; any value is safe to pass.
 */
const char *gabion_status_message(int32_t status);

/**
 * The `GABION_VERSION` of the library that is linked, which for a shared one may differ from the header's.
 */
uint32_t gabion_version(void);

/**
 * The default options for a bake.
 */
struct gabion_nav_bake_options gabion_default_nav_bake_options(void);

/**
 * Bakes a grid whose set voxels are blocked into a `.gnav` blob of any alignment, and writes the blob's size.
 *
 * With `GABION_OUTPUT_TOO_SMALL`, as for a capacity of 0, `size` is a capacity to try next. It is generous, but may
 * rarely be refused once more, so retry in a loop. A side past `GABION_NAV_MAX_SIDE`, or a blob past 2 GiB, is
 * `GABION_OUT_OF_RANGE`. Either number type can query the blob. Bakes share nothing, so may run on any threads.
 */
gabion_status gabion_nav_bake_grid_f32(const struct gabion_grid *grid,
                                       const struct gabion_lattice_f32 *lattice,
                                       void *blob,
                                       size_t capacity,
                                       size_t *size);

/**
 * `gabion_nav_bake_grid_f32` in fixed point.
 */
gabion_status gabion_nav_bake_grid_q16(const struct gabion_grid *grid,
                                       const struct gabion_lattice_q16 *lattice,
                                       void *blob,
                                       size_t capacity,
                                       size_t *size);

/**
 * The scratch bytes that `gabion_nav_bake_tiles_f32` and `_q16` need; 0 if an argument is not valid.
 */
size_t gabion_nav_bake_tiles_scratch_size(const struct gabion_window *window,
                                          const struct gabion_nav_bake_options *options);

/**
 * Like `gabion_nav_bake_grid_f32`, for a world too large to hold: `fill` is asked once for each tile of `window`.
 */
gabion_status gabion_nav_bake_tiles_f32(gabion_nav_fill_tile fill,
                                        void *user,
                                        const struct gabion_lattice_f32 *lattice,
                                        const struct gabion_window *window,
                                        const struct gabion_nav_bake_options *options,
                                        void *scratch,
                                        size_t scratch_size,
                                        void *blob,
                                        size_t capacity,
                                        size_t *size);

/**
 * `gabion_nav_bake_tiles_f32` in fixed point.
 */
gabion_status gabion_nav_bake_tiles_q16(gabion_nav_fill_tile fill,
                                        void *user,
                                        const struct gabion_lattice_q16 *lattice,
                                        const struct gabion_window *window,
                                        const struct gabion_nav_bake_options *options,
                                        void *scratch,
                                        size_t scratch_size,
                                        void *blob,
                                        size_t capacity,
                                        size_t *size);

/**
 * The scratch bytes that `gabion_nav_bake_meshes_f32` and `_q16` need for this many triangles in all; 0 if an argument
 * is not valid.
 */
size_t gabion_nav_bake_meshes_scratch_size(size_t triangle_count,
                                           const struct gabion_window *window,
                                           const struct gabion_nav_bake_options *options);

/**
 * Like `gabion_nav_bake_grid_f32`, for `window` of `lattice`, where every voxel that a triangle touches is blocked.
 */
gabion_status gabion_nav_bake_meshes_f32(const struct gabion_mesh_f32 *meshes,
                                         size_t mesh_count,
                                         const struct gabion_lattice_f32 *lattice,
                                         const struct gabion_window *window,
                                         const struct gabion_nav_bake_options *options,
                                         void *scratch,
                                         size_t scratch_size,
                                         void *blob,
                                         size_t capacity,
                                         size_t *size);

/**
 * `gabion_nav_bake_meshes_f32` in fixed point.
 */
gabion_status gabion_nav_bake_meshes_q16(const struct gabion_mesh_q16 *meshes,
                                         size_t mesh_count,
                                         const struct gabion_lattice_q16 *lattice,
                                         const struct gabion_window *window,
                                         const struct gabion_nav_bake_options *options,
                                         void *scratch,
                                         size_t scratch_size,
                                         void *blob,
                                         size_t capacity,
                                         size_t *size);

/**
 * The default options for a search.
 */
struct gabion_nav_path_options gabion_default_nav_path_options(void);

/**
 * The scratch bytes for a query that may meet `node_count` nodes, and has this many goals and obstacles.
 *
 * A search uses all that it is given, but touches only what it needs. Most meet a few hundred nodes, or a few
 * thousand for an agent wider than a voxel; see also `gabion_nav_info`.
 */
size_t gabion_nav_query_scratch_size(size_t node_count, size_t goal_count, size_t obstacle_count);

/**
 * Finds a path from `start` to the nearest of `goals` that can be reached. Each point is three numbers, and
 * `goal_count`, `capacity` and `count` count points. The path begins and ends exactly at the points given.
 *
 * `GABION_OK` means a whole path or, when steps or scratch ran out, a partial one: `report` says which. Otherwise
 * `GABION_START_BLOCKED`, `GABION_GOAL_BLOCKED`, `GABION_OUTSIDE`, `GABION_UNREACHABLE`, or `GABION_OUTPUT_TOO_SMALL`
 * with the count needed. A goal only fails the call if all of them do.
 */
gabion_status gabion_nav_find_path_f32(const struct gabion_nav_world *world,
                                       const float *start,
                                       const float *goals,
                                       size_t goal_count,
                                       const struct gabion_nav_agent_f32 *agent,
                                       const struct gabion_nav_path_options *options,
                                       void *scratch,
                                       size_t scratch_size,
                                       float *points,
                                       size_t capacity,
                                       size_t *count,
                                       struct gabion_nav_report_f32 *report);

/**
 * `gabion_nav_find_path_f32` in fixed point.
 */
gabion_status gabion_nav_find_path_q16(const struct gabion_nav_world *world,
                                       const gabion_q16 *start,
                                       const gabion_q16 *goals,
                                       size_t goal_count,
                                       const struct gabion_nav_agent_q16 *agent,
                                       const struct gabion_nav_path_options *options,
                                       void *scratch,
                                       size_t scratch_size,
                                       gabion_q16 *points,
                                       size_t capacity,
                                       size_t *count,
                                       struct gabion_nav_report_q16 *report);

/**
 * Begins the search of `gabion_nav_find_path_f32`, with the same statuses. Goals and obstacles are copied.
 */
gabion_status gabion_nav_search_begin_f32(const struct gabion_nav_world *world,
                                          const float *start,
                                          const float *goals,
                                          size_t goal_count,
                                          const struct gabion_nav_agent_f32 *agent,
                                          const struct gabion_nav_path_options *options,
                                          void *scratch,
                                          size_t scratch_size,
                                          struct gabion_nav_search *search);

/**
 * `gabion_nav_search_begin_f32` in fixed point.
 */
gabion_status gabion_nav_search_begin_q16(const struct gabion_nav_world *world,
                                          const gabion_q16 *start,
                                          const gabion_q16 *goals,
                                          size_t goal_count,
                                          const struct gabion_nav_agent_q16 *agent,
                                          const struct gabion_nav_path_options *options,
                                          void *scratch,
                                          size_t scratch_size,
                                          struct gabion_nav_search *search);

/**
 * Expands at most `max_steps` more nodes, and writes `GABION_NAV_FOUND`, `GABION_NAV_SEARCHING` or
 * `GABION_NAV_OUT_OF_MEMORY`. Gives `GABION_UNREACHABLE` once the radius or the obstacles are known to bar every way.
 */
gabion_status gabion_nav_search_step_f32(struct gabion_nav_search *search, uint32_t max_steps, uint32_t *progress);

/**
 * `gabion_nav_search_step_f32` in fixed point.
 */
gabion_status gabion_nav_search_step_q16(struct gabion_nav_search *search, uint32_t max_steps, uint32_t *progress);

/**
 * Writes the path, or the best partial one so far, as `gabion_nav_find_path_f32` does. The search can go on.
 */
gabion_status gabion_nav_search_path_f32(struct gabion_nav_search *search,
                                         float *points,
                                         size_t capacity,
                                         size_t *count,
                                         struct gabion_nav_report_f32 *report);

/**
 * `gabion_nav_search_path_f32` in fixed point.
 */
gabion_status gabion_nav_search_path_q16(struct gabion_nav_search *search,
                                         gabion_q16 *points,
                                         size_t capacity,
                                         size_t *count,
                                         struct gabion_nav_report_q16 *report);

/**
 * Writes 1 to `clear` if the agent can fly straight from `from` to `to` (three numbers each), and 0 if not.
 *
 * Either end may lie outside the world, where nothing blocks, up to 2^20 voxels from its origin.
 */
gabion_status gabion_nav_line_of_sight_f32(const struct gabion_nav_world *world,
                                           const float *from,
                                           const float *to,
                                           const struct gabion_nav_agent_f32 *agent,
                                           uint32_t *clear);

/**
 * `gabion_nav_line_of_sight_f32` in fixed point.
 */
gabion_status gabion_nav_line_of_sight_q16(const struct gabion_nav_world *world,
                                           const gabion_q16 *from,
                                           const gabion_q16 *to,
                                           const struct gabion_nav_agent_q16 *agent,
                                           uint32_t *clear);

/**
 * Like `gabion_nav_line_of_sight_f32`, and says where the agent is first stopped.
 */
gabion_status gabion_nav_raycast_f32(const struct gabion_nav_world *world,
                                     const float *from,
                                     const float *to,
                                     const struct gabion_nav_agent_f32 *agent,
                                     struct gabion_nav_hit_f32 *hit);

/**
 * `gabion_nav_raycast_f32` in fixed point.
 */
gabion_status gabion_nav_raycast_q16(const struct gabion_nav_world *world,
                                     const gabion_q16 *from,
                                     const gabion_q16 *to,
                                     const struct gabion_nav_agent_q16 *agent,
                                     struct gabion_nav_hit_q16 *hit);

/**
 * Writes the nearest place to `point` (three numbers each) where the agent fits: `point` itself if it does there.
 *
 * Gives `GABION_NOT_FOUND` if there is none within `max_distance`. `point` may lie outside the world. The scratch is
 * that of `gabion_nav_query_scratch_size` for no nodes; without obstacles it may be null.
 */
gabion_status gabion_nav_nearest_free_f32(const struct gabion_nav_world *world,
                                          const float *point,
                                          float max_distance,
                                          const struct gabion_nav_agent_f32 *agent,
                                          void *scratch,
                                          size_t scratch_size,
                                          float *nearest);

/**
 * `gabion_nav_nearest_free_f32` in fixed point.
 */
gabion_status gabion_nav_nearest_free_q16(const struct gabion_nav_world *world,
                                          const gabion_q16 *point,
                                          gabion_q16 max_distance,
                                          const struct gabion_nav_agent_q16 *agent,
                                          void *scratch,
                                          size_t scratch_size,
                                          gabion_q16 *nearest);

/**
 * Writes a place (three numbers) within `max_distance` of `start` that the agent can reach, picked evenly by volume.
 *
 * The same `seed` gives the same place. With obstacles, or for an agent wider than a voxel, it is picked from as much
 * as a search can reach in the scratch. Gives `GABION_START_BLOCKED` or `GABION_OUTSIDE` for a bad start.
 */
gabion_status gabion_nav_random_point_f32(const struct gabion_nav_world *world,
                                          const float *start,
                                          float max_distance,
                                          uint32_t seed,
                                          const struct gabion_nav_agent_f32 *agent,
                                          void *scratch,
                                          size_t scratch_size,
                                          float *point);

/**
 * `gabion_nav_random_point_f32` in fixed point.
 */
gabion_status gabion_nav_random_point_q16(const struct gabion_nav_world *world,
                                          const gabion_q16 *start,
                                          gabion_q16 max_distance,
                                          uint32_t seed,
                                          const struct gabion_nav_agent_q16 *agent,
                                          void *scratch,
                                          size_t scratch_size,
                                          gabion_q16 *point);

/**
 * Writes the sum of the segments between `point_count` points of three numbers each. Any points will do.
 */
gabion_status gabion_nav_path_length_f32(const float *points, size_t point_count, float *length);

/**
 * `gabion_nav_path_length_f32` in fixed point.
 */
gabion_status gabion_nav_path_length_q16(const gabion_q16 *points, size_t point_count, gabion_q16 *length);

/**
 * Writes `count` points to `samples`: the one at each of `distances` along a path.
 *
 * A distance before the start or past the end gives that end, exactly. Rising distances take one pass over the path.
 */
gabion_status gabion_nav_sample_by_distance_f32(const float *points,
                                                size_t point_count,
                                                const float *distances,
                                                size_t count,
                                                float *samples);

/**
 * `gabion_nav_sample_by_distance_f32` in fixed point.
 */
gabion_status gabion_nav_sample_by_distance_q16(const gabion_q16 *points,
                                                size_t point_count,
                                                const gabion_q16 *distances,
                                                size_t count,
                                                gabion_q16 *samples);

/**
 * Like `gabion_nav_sample_by_distance_f32`, with 0 for the path's start and 1 for its end.
 */
gabion_status gabion_nav_sample_by_fraction_f32(const float *points,
                                                size_t point_count,
                                                const float *fractions,
                                                size_t count,
                                                float *samples);

/**
 * `gabion_nav_sample_by_fraction_f32` in fixed point.
 */
gabion_status gabion_nav_sample_by_fraction_q16(const gabion_q16 *points,
                                                size_t point_count,
                                                const gabion_q16 *fractions,
                                                size_t count,
                                                gabion_q16 *samples);

/**
 * Checks a `.gnav` blob of exactly `size` bytes and any alignment, which may be in read-only memory.
 *
 * Gives `GABION_DAMAGED` or `GABION_UNSUPPORTED_VERSION`; queries then refuse `world` with `GABION_WRONG_STATE`.
 */
gabion_status gabion_nav_open(const void *blob, size_t size, struct gabion_nav_world *world);

/**
 * Writes the counts of a world.
 */
gabion_status gabion_nav_describe(const struct gabion_nav_world *world, struct gabion_nav_info *info);

/**
 * Writes the space that a world covers and, unless `spacing` is null, the side of a voxel.
 */
gabion_status gabion_nav_bounds_f32(const struct gabion_nav_world *world,
                                    struct gabion_aabb_f32 *bounds,
                                    float *spacing);

/**
 * `gabion_nav_bounds_f32` in fixed point.
 */
gabion_status gabion_nav_bounds_q16(const struct gabion_nav_world *world,
                                    struct gabion_aabb_q16 *bounds,
                                    gabion_q16 *spacing);

/**
 * Writes the region, from 0, of the voxel at `point` (three numbers). No path leads from one region to another.
 *
 * Gives `GABION_OUTSIDE` or `GABION_BLOCKED` where there is none.
 */
gabion_status gabion_nav_region_f32(const struct gabion_nav_world *world, const float *point, uint32_t *region);

/**
 * `gabion_nav_region_f32` in fixed point.
 */
gabion_status gabion_nav_region_q16(const struct gabion_nav_world *world, const gabion_q16 *point, uint32_t *region);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GABION_H */
