/* Holds a played pose to the default bounds. */
#ifndef GABION_MOTION_BOUNDS_H
#define GABION_MOTION_BOUNDS_H

#include "check.h"
#include "scenarios/motion_toss.h"

/* The chord between two quaternions that are 0.1 degrees apart. */
#define ROTATION_CHORD 0.000873

static inline void check_pose(const toss_body *body, const gabion_motion_pose_f32 *pose) {
    double distance = 0, dot = 0, lengths[2] = {0, 0};
    for (int k = 0; k < 3; k++) {
        distance += (pose->position[k] - body->position[k]) * (pose->position[k] - body->position[k]);
    }
    for (int k = 0; k < 4; k++) {
        dot += (double)pose->rotation[k] * body->rotation[k];
        lengths[0] += (double)pose->rotation[k] * pose->rotation[k];
        lengths[1] += (double)body->rotation[k] * body->rotation[k];
    }
    CHECK(distance <= 0.001 * 0.001);
    CHECK(1 - dot * dot / (lengths[0] * lengths[1]) <= ROTATION_CHORD * ROTATION_CHORD);
}

static inline void check_fixed_pose(const toss_body *body, const gabion_motion_pose_q16 *fixed) {
    gabion_motion_pose_f32 pose;
    for (int k = 0; k < 3; k++) pose.position[k] = (float)fixed->position[k] / GABION_Q16_ONE;
    for (int k = 0; k < 4; k++) pose.rotation[k] = (float)fixed->rotation[k] / GABION_Q16_ONE;
    check_pose(body, &pose);
}

#endif
