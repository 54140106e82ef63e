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

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GABION_H */
