/* A figure that walks under gravity, for the scenarios of collide. */
#ifndef GABION_COLLIDE_WALK_H
#define GABION_COLLIDE_WALK_H

#include "scenario.h"

#define F32(number) ((float)(number))

/* Defines a walker and its calls for the type with this suffix, in which NUMBER writes a constant. */
#define DEFINE_WALKER(T, scalar, NUMBER) \
    typedef struct walker_##T { \
        const gabion_collide_body *bodies; \
        size_t body_count; \
        gabion_collide_mover_##T mover; \
        gabion_collide_contacts_##T contacts; \
        scalar delta[3]; \
    } walker_##T; \
 \
    static inline void place_##T(scenario *s, walker_##T *walker, const scalar *position) { \
        EXPECT_OK(COUNTED(gabion_collide_place_##T, walker->bodies, walker->body_count, GABION_COLLIDE_ALL, \
                          &walker->mover, position, &walker->contacts)); \
        scenario_hash(s, &walker->mover, sizeof walker->mover); \
        walker->delta[1] = 0; \
    } \
 \
    /* It is 0.6 wide and 1.8 tall, and climbs steps of 0.4. */ \
    static inline walker_##T *new_walker_##T(scenario *s, const gabion_collide_body *bodies, size_t body_count) { \
        walker_##T *walker = TAKE(walker_##T, 1); \
        walker->bodies = bodies; \
        walker->body_count = body_count; \
        walker->contacts.size = sizeof walker->contacts; \
        EXPECT_OK(gabion_collide_mover_init_##T(&walker->mover, sizeof walker->mover)); \
        walker->mover.half_size[0] = walker->mover.half_size[2] = NUMBER(0.3); \
        walker->mover.half_size[1] = NUMBER(0.9); \
        walker->mover.step_height = NUMBER(0.4); \
        return walker; \
    } \
 \
    /* Sets the next move: level by x and z, and down as in a sixtieth of a second on Earth. */ \
    static inline void aim_##T(walker_##T *walker, scalar x, scalar z) { \
        walker->delta[0] = x; \
        walker->delta[1] = (walker->mover.grounded ? 0 : walker->delta[1]) - NUMBER(9.8 / 3600); \
        walker->delta[2] = z; \
    } \
 \
    static inline void walk_##T(scenario *s, walker_##T *walker, scalar x, scalar z, unsigned steps) { \
        while (steps--) { \
            aim_##T(walker, x, z); \
            EXPECT_OK(COUNTED(gabion_collide_move_##T, walker->bodies, walker->body_count, GABION_COLLIDE_ALL, \
                              &walker->mover, walker->delta, &walker->contacts)); \
            scenario_hash(s, &walker->mover, sizeof walker->mover); \
            scenario_hash(s, &walker->contacts, sizeof walker->contacts); \
        } \
    } \
 \
    /* Whether a number is within 0.01 of another. */ \
    static inline int is_near_##T(scalar value, scalar expected) { \
        return value > expected - NUMBER(0.01) && value < expected + NUMBER(0.01); \
    }

DEFINE_WALKER(q16, gabion_q16, Q16)
DEFINE_WALKER(f32, float, F32)

#endif
