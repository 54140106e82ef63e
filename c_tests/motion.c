/* Records a bouncing, spinning body frame by frame, and plays it back from memory and from a const array. */
#include "motion_bounds.h"

#define SECOND 7200000

static size_t record(uint8_t *clip, size_t capacity, size_t *flushed) {
    gabion_motion_options options;
    CHECK_OK(gabion_motion_options_init(&options, sizeof options));
    options.require_fixed = 1;
    const size_t scratch_size = gabion_motion_encoder_scratch_size(TOSS_BODIES);
    void *scratch = check_scratch(scratch_size);
    gabion_motion_encoder *encoder;
    CHECK_STATUS(gabion_motion_begin_f32(TOSS_BODIES, &options, scratch, scratch_size - 1, &encoder),
                 GABION_SCRATCH_TOO_SMALL);
    CHECK_OK(gabion_motion_begin_f32(TOSS_BODIES, &options, scratch, scratch_size, &encoder));

    toss_body bodies[TOSS_BODIES];
    uint8_t flags[TOSS_BODIES];
    size_t size = 0, count;
    for (int number = 0; number < TOSS_FRAMES; number++) {
        const gabion_motion_frame_f32 frame = toss_frame(number, bodies, flags, TOSS_BODIES);
        CHECK_OK(gabion_motion_push_f32(encoder, &frame, clip + size, capacity - size, &count, NULL));
        size += count;
        if (number != 99) continue;
        gabion_motion_fault fault;
        CHECK_STATUS(gabion_motion_push_f32(encoder, &frame, NULL, 0, &count, &fault), GABION_TIME_RUNS_BACKWARD);
        CHECK(fault.frame == 100 && fault.body == UINT32_MAX);
        CHECK_STATUS(gabion_motion_flush_f32(encoder, NULL, 0, &count), GABION_OUTPUT_TOO_SMALL);
        CHECK(count <= gabion_motion_encoder_output_size(TOSS_BODIES));
        CHECK_OK(gabion_motion_flush_f32(encoder, clip + size, count, &count));
        *flushed = size += count;
    }

    gabion_motion_frame_f32 spoilt = toss_frame(TOSS_FRAMES, bodies, flags, TOSS_BODIES);
    gabion_motion_fault fault;
    const uint32_t nan = 0x7FC00000;
    memcpy(&bodies[1].position[2], &nan, sizeof nan);
    spoilt.flags = NULL;
    CHECK_STATUS(gabion_motion_push_f32(encoder, &spoilt, NULL, 0, &count, &fault), GABION_NOT_FINITE);
    CHECK(fault.frame == TOSS_FRAMES && fault.body == 1);

    CHECK_OK(gabion_motion_finish_f32(encoder, clip + size, capacity - size, &count));
    size += count;
    CHECK_STATUS(gabion_motion_finish_f32(encoder, clip + size, capacity - size, &count), GABION_WRONG_STATE);
    check_scratch_free(scratch);
    return size;
}

/* Plays every frame in both number types, through a cursor and by sampling. */
static void check_playback(const uint8_t *bytes, size_t size, uint32_t frames) {
    gabion_motion_clip clip;
    gabion_motion_info info;
    CHECK_OK(gabion_motion_open(bytes, size, &clip));
    CHECK_OK(gabion_motion_describe(&clip, &info));
    CHECK(info.bodies == TOSS_BODIES && info.frames == frames && info.is_complete == (frames == TOSS_FRAMES));
    CHECK(info.ticks_per_second == SECOND && info.end_time == (frames - 1) * TOSS_TICKS && info.plays_fixed);

    const size_t scratch_size = gabion_motion_cursor_scratch_size(info.bodies);
    void *scratch = check_scratch(scratch_size);
    gabion_motion_cursor *cursor;
    CHECK_OK(gabion_motion_cursor_init(&clip, scratch, scratch_size, &cursor));

    toss_body bodies[TOSS_BODIES];
    uint8_t flags[TOSS_BODIES], present[TOSS_BODIES];
    gabion_motion_pose_f32 poses[TOSS_BODIES], pose;
    gabion_motion_pose_q16 fixed_poses[TOSS_BODIES], fixed;
    for (uint32_t frame = 0; frame < frames; frame++) {
        int64_t time;
        CHECK_OK(gabion_motion_frame_time(&clip, frame, &time));
        CHECK(time == toss_frame((int)frame, bodies, flags, TOSS_BODIES).time);
        CHECK_OK(gabion_motion_play_f32(cursor, time, poses->position, sizeof pose, poses->rotation, sizeof pose, 2));
        CHECK_OK(gabion_motion_play_q16(cursor, time, fixed_poses->position, sizeof fixed, fixed_poses->rotation,
                                        sizeof fixed, 2));
        CHECK_OK(gabion_motion_play_presence(cursor, time, present, 0, 2));
        for (uint32_t body = 0; body < TOSS_BODIES; body++) {
            poses[body].present = fixed_poses[body].present = present[body];
            CHECK_OK(gabion_motion_sample_f32(&clip, body, time, &pose));
            CHECK_OK(gabion_motion_sample_q16(&clip, body, time, &fixed));
            CHECK(!memcmp(&pose, &poses[body], sizeof pose) && !memcmp(&fixed, &fixed_poses[body], sizeof fixed));
            CHECK(pose.present == (flags[body] != GABION_MOTION_ABSENT));
            if (!pose.present) continue;
            check_pose(&bodies[body], &pose);
            check_fixed_pose(&bodies[body], &fixed);
        }
    }
    CHECK_STATUS(gabion_motion_play_f32(cursor, 0, pose.position, 0, pose.rotation, 0, 1), GABION_OUTPUT_TOO_SMALL);
    CHECK_STATUS(gabion_motion_play_f32(cursor, 0, NULL, 0, pose.rotation, 0, 2), GABION_BAD_POINTER);
    CHECK_STATUS(gabion_motion_sample_f32(&clip, TOSS_BODIES, 0, &pose), GABION_BAD_INDEX);
    check_scratch_free(scratch);
}

static void check_velocities(void) {
    gabion_motion_clip clip;
    gabion_motion_cursor *cursor;
    const size_t scratch_size = gabion_motion_cursor_scratch_size(TOSS_BODIES);
    void *scratch = check_scratch(scratch_size);
    CHECK_OK(gabion_motion_open(TOSS_CLIP, sizeof TOSS_CLIP, &clip));
    CHECK_OK(gabion_motion_cursor_init(&clip, scratch, scratch_size, &cursor));

    float linear[3], angular[3], all_linear[6], all_angular[6];
    gabion_q16 fixed_linear[3], fixed_angular[3], all_fixed_linear[6], all_fixed_angular[6];
    CHECK_OK(gabion_motion_velocity_f32(&clip, 0, SECOND / 4, linear, angular));
    CHECK_OK(gabion_motion_velocity_q16(&clip, 0, SECOND / 4, fixed_linear, fixed_angular));
    CHECK_OK(gabion_motion_play_velocities_f32(cursor, SECOND / 4, all_linear, 0, all_angular, 0, 2));
    CHECK_OK(gabion_motion_play_velocities_q16(cursor, SECOND / 4, all_fixed_linear, 0, all_fixed_angular, 0, 2));
    CHECK_NEAR(linear[0], 1.5, 0.01);
    CHECK_NEAR(linear[1], -9.81 * (0.25 + 0.5 / 60), 0.01);
    CHECK_NEAR(angular[2], -12.0, 0.06);
    CHECK_NEAR(fixed_angular[2] / 65536.0, angular[2], 1e-4);
    CHECK(!memcmp(linear, all_linear, sizeof linear) && !memcmp(angular, all_angular, sizeof angular));
    CHECK(!memcmp(fixed_linear, all_fixed_linear, 12) && !memcmp(fixed_angular, all_fixed_angular, 12));
    check_scratch_free(scratch);
}

static void check_damage(uint8_t *bytes, size_t size) {
    gabion_motion_clip clip;
    gabion_motion_pose_q16 pose;
    for (size_t at = 8; at < size; at++) {
        bytes[at] ^= 0x10;
        CHECK_STATUS(gabion_motion_open(bytes, size, &clip), GABION_DAMAGED);
        bytes[at] ^= 0x10;
    }
    CHECK_STATUS(gabion_motion_sample_q16(&clip, 0, 0, &pose), GABION_WRONG_STATE);
    CHECK_STATUS(gabion_motion_open(bytes, 100, &clip), GABION_DAMAGED);
    CHECK_STATUS(gabion_motion_open(NULL, size, &clip), GABION_BAD_POINTER);
}

int main(void) {
    static uint8_t clip[4096];
    size_t flushed = 0;
    const size_t size = record(clip, sizeof clip, &flushed);
    check_playback(clip, size, TOSS_FRAMES);
    check_playback(clip, flushed + 20, 100);
    check_playback(TOSS_CLIP, sizeof TOSS_CLIP, TOSS_FRAMES);
    check_velocities();
    check_damage(clip, size);
    return 0;
}
