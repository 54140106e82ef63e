#ifndef GABION_H
#define GABION_H

/* Generated from the ffi crate by scripts/header.sh. Do not edit. */

#include <stddef.h>
#include <stdint.h>

/**
 * One, as a `gabion_q16`.
 */
#define GABION_Q16_ONE 65536

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * A `gabion_status` in words. The text is static; any value is safe to pass.
 */
const char *gabion_status_message(int32_t status);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GABION_H */
