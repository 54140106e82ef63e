/* Playback from ROM, recording, sending and receiving. */
#include "scenario.h"

#define TOSS_CALL COUNTED
#include "motion_send.h"

#include "motion_packets.h"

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
        EXPECT_OK(COUNTED(gabion_motion_play_q16, cursor, time, poses->position, sizeof *poses, poses->rotation,
                          sizeof *poses, TOSS_BODIES));
        scenario_hash(s, poses, TOSS_BODIES * sizeof *poses);
    }
    for (int64_t time = TOSS_END; time >= 0; time -= 1000003) {
        EXPECT_OK(gabion_motion_sample_q16(&clip, 1, time, poses));
        scenario_hash(s, poses, sizeof *poses);
    }
}

/* Leaps forward and back, each by more than a second. */
SCENARIO(motion_seek_q16) {
    gabion_motion_clip clip;
    gabion_q16 *numbers = TAKE(gabion_q16, 7 * TOSS_BODIES), *rotations = numbers + 3 * TOSS_BODIES;
    gabion_motion_cursor *cursor = open_cursor(s, &clip, TOSS_CLIP, sizeof TOSS_CLIP, TOSS_BODIES);
    for (int leap = 0; leap < TOSS_FRAMES; leap++) {
        const int64_t time = leap * 67 % TOSS_FRAMES * TOSS_TICKS + leap;
        EXPECT_OK(COUNTED(gabion_motion_play_q16, cursor, time, numbers, 0, rotations, 0, TOSS_BODIES));
        scenario_hash(s, numbers, 7 * TOSS_BODIES * sizeof *numbers);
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
        EXPECT_OK(COUNTED(gabion_motion_push_f32, encoder, &frame, clip + size, capacity - size, &written, NULL));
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

static void send(scenario *s, uint32_t count, size_t capacity) {
    uint8_t *stream = TAKE(uint8_t, capacity), *flags = TAKE(uint8_t, count);
    toss_body *bodies = TAKE(toss_body, count);
    const gabion_motion_sender_options options = toss_sender_options();
    const size_t scratch_size = gabion_motion_sender_scratch_size(count, &options);
    gabion_motion_sender *sender;
    size_t size;
    EXPECT_OK(gabion_motion_sender_init_f32(count, &options, NULL, scenario_scratch(s, scratch_size), scratch_size,
                                            &sender));
    EXPECT_OK(toss_send(s, sender, bodies, flags, count, stream, capacity, &size));
    scenario_hash(s, stream, size);
}

/* Two bodies, a label and sync packets. */
SCENARIO(motion_send_f32) { send(s, TOSS_BODIES, 2048); }

SCENARIO(motion_large_send_f32) { send(s, 11, 16384); }

/* Numbers of packets of frames: the receiver's first, the one that it loses, and the first after that is mended. */
enum { JOINS_AT = TOSS_SYNC_EVERY, LOSES = 2 * TOSS_SYNC_EVERY + 2, MENDS_AT = 3 * TOSS_SYNC_EVERY };

#define PACKET_END(number) ((int64_t)(((number) + 1) * TOSS_PACKET_FRAMES - 1) * TOSS_TICKS)

static int64_t play_received(scenario *s, gabion_motion_receiver *receiver, int64_t time,
                             gabion_motion_pose_q16 *poses) {
    int64_t shown;
    uint8_t present[TOSS_BODIES];
    EXPECT_OK(COUNTED(gabion_motion_receiver_play_q16, receiver, time, poses->position, sizeof *poses, poses->rotation,
                      sizeof *poses, TOSS_BODIES, &shown));
    EXPECT_OK(gabion_motion_receiver_play_presence(receiver, time, present, 0, TOSS_BODIES));
    for (int body = 0; body < TOSS_BODIES; body++) poses[body].present = present[body];
    scenario_hash(s, poses, TOSS_BODIES * sizeof *poses);
    return shown;
}

static gabion_status take_next(scenario *s, gabion_motion_receiver *receiver, size_t *at, int is_wanted) {
    const uint8_t *packet = TOSS_STREAM + *at;
    const size_t size = gabion_motion_packet_size(packet, sizeof TOSS_STREAM - *at);
    *at += size;
    return is_wanted ? COUNTED(gabion_motion_receive, receiver, packet, size) : GABION_OK;
}

/* Joins late, loses a packet, and plays between the frames as they come. Its ring wraps round. */
static gabion_motion_receiver *receive(scenario *s, gabion_motion_pose_q16 *poses) {
    gabion_motion_receiver_options options;
    EXPECT_OK(gabion_motion_receiver_options_init(&options, sizeof options));
    options.name_bytes = TOSS_NAME_BYTES;
    options.history_milliseconds = 2000;
    options.history_bytes = 700;
    const size_t size = gabion_motion_receiver_scratch_size(TOSS_BODIES, &options);
    gabion_motion_receiver *receiver;
    EXPECT_OK(gabion_motion_receiver_init(TOSS_BODIES, &options, scenario_scratch(s, size), size, &receiver));

    size_t at = 0;
    int64_t time = PACKET_END(JOINS_AT - 1) + 1;
    for (int number = 0, until_sync = 0; number < TOSS_PACKETS; number++, until_sync--) {
        if (until_sync == 0) {
            EXPECT_OK(take_next(s, receiver, &at, number == JOINS_AT || number == MENDS_AT));
            until_sync = TOSS_SYNC_EVERY;
        }
        const int is_cut_off = number >= LOSES && number < MENDS_AT;
        const int is_early = number < JOINS_AT || (is_cut_off && number != LOSES);
        EXPECT(take_next(s, receiver, &at, number != LOSES) == (is_early ? GABION_PACKET_MISSING : GABION_OK));
        for (; time <= PACKET_END(number); time += 100003) {
            EXPECT(play_received(s, receiver, time, poses) == (is_cut_off ? PACKET_END(LOSES - 1) : time));
        }
    }
    return receiver;
}

SCENARIO(motion_receive_q16) {
    gabion_motion_label label;
    gabion_motion_receiver *receiver = receive(s, TAKE(gabion_motion_pose_q16, TOSS_BODIES));
    EXPECT_OK(gabion_motion_receiver_label_at(receiver, 1, TOSS_END, &label));
    EXPECT(label.id == TOSS_CHIP_ID);
    scenario_hash(s, label.name, label.name_size);
}

/* The same, and then a clip of the ring, across the loss. A part of that is cut out, and has the receiver's poses. */
SCENARIO(motion_replay_q16) {
    enum { CAPACITY = 2048, TRIM_SCRATCH = 4096 };
    gabion_motion_pose_q16 *poses = TAKE(gabion_motion_pose_q16, TOSS_BODIES + 1), *sampled = poses + TOSS_BODIES;
    gabion_motion_receiver *receiver = receive(s, poses);
    gabion_motion_clip *clip = TAKE(gabion_motion_clip, 1);
    uint8_t *whole = TAKE(uint8_t, CAPACITY), *part = TAKE(uint8_t, CAPACITY);
    size_t size = gabion_motion_receiver_clip_scratch_size(TOSS_BODIES);
    void *scratch = scenario_scratch(s, size);
    EXPECT_OK(COUNTED(gabion_motion_receiver_clip, receiver, 0, TOSS_END, scratch, size, whole, CAPACITY, &size));
    scenario_release(s, scratch);
    scenario_hash(s, whole, size);

    int64_t start;
    EXPECT_OK(gabion_motion_open(whole, size, clip));
    EXPECT_OK(gabion_motion_frame_time(clip, 0, &start));
    EXPECT(start > PACKET_END(JOINS_AT) && start < PACKET_END(LOSES - 2));
    EXPECT_OK(gabion_motion_trim(clip, PACKET_END(LOSES - 2), PACKET_END(TOSS_PACKETS - 3),
                                 scenario_scratch(s, TRIM_SCRATCH), TRIM_SCRATCH, part, CAPACITY, &size, NULL));
    scenario_hash(s, part, size);
    EXPECT_OK(gabion_motion_open(part, size, clip));
    for (int64_t time = PACKET_END(LOSES - 2); time <= PACKET_END(TOSS_PACKETS - 3); time += 3 * TOSS_TICKS) {
        EXPECT_OK(gabion_motion_sample_q16(clip, 0, play_received(s, receiver, time, poses), sampled));
        for (int k = 0; k < 3; k++) EXPECT(sampled->position[k] == poses->position[k]);
        for (int k = 0; k < 4; k++) EXPECT(sampled->rotation[k] == poses->rotation[k]);
    }
}
