/* Playback from ROM, and recording. */
#include "motion_toss.h"
#include "scenario.h"

#define TOSS_END ((int64_t)TOSS_FRAMES * TOSS_TICKS)

static gabion_motion_cursor *open_cursor(scenario *s, gabion_motion_clip *clip, const uint8_t *bytes, size_t size,
                                         uint32_t bodies) {
    const size_t scratch_size = gabion_motion_cursor_scratch_size(bodies);
    gabion_motion_cursor *cursor;
    EXPECT_OK(gabion_motion_open(bytes, size, clip));
    EXPECT_OK(gabion_motion_cursor_init(clip, scenario_scratch(s, scratch_size), scratch_size, &cursor));
    return cursor;
}

/* The decoder alone: all bodies forward through a cursor, then one body backward by sampling. */
SCENARIO(motion_play_q16) {
    gabion_motion_clip clip;
    gabion_motion_pose_q16 *poses = TAKE(gabion_motion_pose_q16, TOSS_BODIES);
    gabion_motion_cursor *cursor = open_cursor(s, &clip, TOSS_CLIP, sizeof TOSS_CLIP, TOSS_BODIES);
    poses[0].present = poses[1].present = 1;
    for (int64_t time = 0; time <= TOSS_END; time += 100003) {
        EXPECT_OK(gabion_motion_play_q16(cursor, time, poses->position, sizeof *poses, poses->rotation, sizeof *poses,
                                         TOSS_BODIES));
        scenario_hash(s, poses, TOSS_BODIES * sizeof *poses);
    }
    for (int64_t time = TOSS_END; time >= 0; time -= 1000003) {
        EXPECT_OK(gabion_motion_sample_q16(&clip, 1, time, poses));
        scenario_hash(s, poses, sizeof *poses);
    }
}

SCENARIO(motion_velocities_q16) {
    gabion_motion_clip clip;
    gabion_q16 *velocities = TAKE(gabion_q16, 6 * TOSS_BODIES);
    uint8_t *present = TAKE(uint8_t, TOSS_BODIES);
    gabion_motion_cursor *cursor = open_cursor(s, &clip, TOSS_CLIP, sizeof TOSS_CLIP, TOSS_BODIES);
    for (int64_t time = TOSS_END; time >= 0; time -= 300007) {
        EXPECT_OK(gabion_motion_play_velocities_q16(cursor, time, velocities, 24, velocities + 3, 24, TOSS_BODIES));
        EXPECT_OK(gabion_motion_play_presence(cursor, time, present, 0, TOSS_BODIES));
        scenario_hash(s, velocities, 24 * TOSS_BODIES);
        scenario_hash(s, present, TOSS_BODIES);
    }
}

static void hash_playback(scenario *s, const uint8_t *bytes, size_t size, uint32_t bodies) {
    gabion_motion_clip clip;
    float *numbers = TAKE(float, 7 * bodies), *second = numbers + 3 * bodies;
    gabion_motion_cursor *cursor = open_cursor(s, &clip, bytes, size, bodies);
    for (int64_t time = 0; time <= TOSS_END; time += 200003) {
        EXPECT_OK(gabion_motion_play_f32(cursor, time, numbers, 0, second, 0, bodies));
        scenario_hash(s, numbers, 7 * bodies * sizeof(float));
        EXPECT_OK(gabion_motion_velocity_f32(&clip, bodies - 1, time, numbers, numbers + 3));
        scenario_hash(s, numbers, 6 * sizeof(float));
    }
}

SCENARIO(motion_play_f32) { hash_playback(s, TOSS_CLIP, sizeof TOSS_CLIP, TOSS_BODIES); }

/* Records with uneven steps, then plays. */
static void record(scenario *s, uint32_t count, size_t capacity) {
    uint8_t *clip = TAKE(uint8_t, capacity), *flags = TAKE(uint8_t, count);
    toss_body *bodies = TAKE(toss_body, count);
    const size_t scratch_size = gabion_motion_encoder_scratch_size(count);
    void *scratch = scenario_scratch(s, scratch_size);
    gabion_motion_encoder *encoder;
    size_t size = 0, written;
    EXPECT_OK(gabion_motion_begin_f32(count, NULL, scratch, scratch_size, &encoder));
    for (int number = 0; number < TOSS_FRAMES; number++) {
        gabion_motion_frame_f32 frame = toss_frame(number, bodies, flags, (int)count);
        frame.time += number > 150 ? number * number % 1009 : 0;
        EXPECT_OK(gabion_motion_push_f32(encoder, &frame, clip + size, capacity - size, &written, NULL));
        size += written;
    }
    EXPECT_OK(gabion_motion_finish_f32(encoder, clip + size, capacity - size, &written));
    scenario_release(s, scratch);
    scenario_hash(s, clip, size + written);
    hash_playback(s, clip, size + written, count);
}

/* Recording one body fits 32 KiB of RAM and 2 KiB of stack. */
SCENARIO(motion_record_f32) { record(s, 1, 1024); }

/* Enough bodies for each vector width, and a remainder. */
SCENARIO(motion_large_f32) { record(s, 11, 16384); }
