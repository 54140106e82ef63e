/* Sends a bouncing, spinning body and a chip, and receives them: whole, late, with a loss, and again from the ring. */
#include "motion_bounds.h"
#include "scenarios/motion_send.h"

#define TICK(frame) ((int64_t)(frame) * TOSS_TICKS)
#define LAST_FRAME_OF(packet) (((packet) + 1) * TOSS_PACKET_FRAMES - 1)

typedef struct packet {
    const uint8_t *bytes;
    size_t size;
} packet;

static packet packets[TOSS_PACKETS], syncs[TOSS_PACKETS];
static toss_body true_bodies[TOSS_FRAMES][TOSS_BODIES];
static uint8_t true_flags[TOSS_FRAMES][TOSS_BODIES];

static packet cut_off(packet *rest) {
    const packet first = {rest->bytes, gabion_motion_packet_size(rest->bytes, rest->size)};
    CHECK(first.size > 0 && first.size <= rest->size);
    rest->bytes += first.size;
    rest->size -= first.size;
    return first;
}

static void send_all(void) {
    static uint8_t stream[4096];
    const gabion_motion_sender_options options = toss_sender_options();
    gabion_motion_options recording;
    CHECK_OK(gabion_motion_options_init(&recording, sizeof recording));
    recording.tag = 42;
    recording.origin[2] = -5;
    const size_t size = gabion_motion_sender_scratch_size(TOSS_BODIES, &options);
    void *scratch = check_scratch(size);
    gabion_motion_sender *sender;
    CHECK_STATUS(gabion_motion_sender_init_f32(TOSS_BODIES, &options, NULL, scratch, size - 1, &sender),
                 GABION_SCRATCH_TOO_SMALL);
    CHECK_OK(gabion_motion_sender_init_f32(TOSS_BODIES, &options, &recording, scratch, size, &sender));

    toss_body bodies[TOSS_BODIES];
    packet rest = {stream, 0};
    CHECK_OK(toss_send(NULL, sender, bodies, true_flags[0], TOSS_BODIES, stream, sizeof stream, &rest.size));
    check_scratch_free(scratch);
    CHECK(gabion_motion_packet_size(stream, 64) == 0 && gabion_motion_packet_size(NULL, 100) == 0);
    for (int number = 0; number < TOSS_PACKETS; number++) {
        if (number % TOSS_SYNC_EVERY == 0) syncs[number] = cut_off(&rest);
        packets[number] = cut_off(&rest);
    }
    CHECK(rest.size == 0);
    for (int frame = 0; frame < TOSS_FRAMES; frame++) {
        toss_frame(frame, bodies, true_flags[frame], TOSS_BODIES);
        memcpy(true_bodies[frame], bodies, sizeof bodies);
    }
}

static gabion_motion_receiver *new_receiver(uint32_t bodies, const gabion_motion_receiver_options *options,
                                            void **scratch) {
    const size_t size = gabion_motion_receiver_scratch_size(bodies, options);
    gabion_motion_receiver *receiver;
    *scratch = check_scratch(size);
    CHECK_STATUS(gabion_motion_receiver_init(bodies, options, *scratch, size - 1, &receiver), GABION_SCRATCH_TOO_SMALL);
    CHECK_OK(gabion_motion_receiver_init(bodies, options, *scratch, size, &receiver));
    return receiver;
}

static gabion_status receive(gabion_motion_receiver *receiver, packet given) {
    return gabion_motion_receive(receiver, given.bytes, given.size);
}

static gabion_motion_stream_info describe(const gabion_motion_receiver *receiver) {
    gabion_motion_stream_info info = {.size = sizeof info};
    CHECK_OK(gabion_motion_receiver_describe(receiver, &info));
    return info;
}

/* Playing `time` shows this frame, in both number types. */
static void check_shows(gabion_motion_receiver *receiver, int64_t time, int frame) {
    gabion_motion_pose_f32 poses[TOSS_BODIES];
    gabion_motion_pose_q16 fixed[TOSS_BODIES];
    uint8_t present[TOSS_BODIES];
    int64_t shown;
    CHECK_OK(gabion_motion_receiver_play_f32(receiver, time, poses->position, sizeof *poses, poses->rotation,
                                             sizeof *poses, TOSS_BODIES, &shown));
    CHECK_OK(gabion_motion_receiver_play_q16(receiver, time, fixed->position, sizeof *fixed, fixed->rotation,
                                             sizeof *fixed, TOSS_BODIES, NULL));
    CHECK_OK(gabion_motion_receiver_play_presence(receiver, time, present, 0, TOSS_BODIES));
    CHECK(shown == TICK(frame));
    for (int body = 0; body < TOSS_BODIES; body++) {
        CHECK(present[body] == (true_flags[frame][body] != GABION_MOTION_ABSENT));
        if (!present[body]) continue;
        check_pose(&true_bodies[frame][body], &poses[body]);
        check_fixed_pose(&true_bodies[frame][body], &fixed[body]);
    }
}

static void every_frame_keeps_the_bounds(void) {
    void *scratch;
    gabion_motion_receiver *receiver = new_receiver(TOSS_BODIES, NULL, &scratch);
    gabion_motion_stream_info info = {.size = sizeof info};
    CHECK_OK(receive(receiver, syncs[0]));
    CHECK_STATUS(gabion_motion_receiver_describe(receiver, &info), GABION_EMPTY);
    for (int frame = 0; frame < TOSS_FRAMES; frame++) {
        if (frame % TOSS_PACKET_FRAMES == 0) CHECK_OK(receive(receiver, packets[frame / TOSS_PACKET_FRAMES]));
        check_shows(receiver, TICK(frame), frame);
    }
    info = describe(receiver);
    CHECK(info.bodies == TOSS_BODIES && info.ticks_per_second == 7200000 && info.tag == 42 && info.origin[2] == -5);
    CHECK(info.position_error == 0.001f && info.rotation_error == 0.1f && info.plays_fixed);
    CHECK(info.end_time == TICK(TOSS_FRAMES - 1) && info.start_time == info.end_time - info.ticks_per_second);
    check_shows(receiver, INT64_MAX, TOSS_FRAMES - 1);
    check_shows(receiver, 0, TOSS_FRAMES - 61);

    float numbers[7];
    CHECK_STATUS(gabion_motion_receiver_play_f32(receiver, 0, numbers, 0, numbers + 3, 0, 1, NULL),
                 GABION_OUTPUT_TOO_SMALL);
    CHECK_STATUS(gabion_motion_receiver_play_f32(receiver, 0, numbers, 0, NULL, 0, 2, NULL), GABION_BAD_POINTER);
    gabion_motion_stream_info shorter = {.size = offsetof(gabion_motion_stream_info, tag), .tag = 1};
    CHECK_OK(gabion_motion_receiver_describe(receiver, &shorter));
    CHECK(shorter.bodies == TOSS_BODIES && shorter.tag == 1);
    check_scratch_free(scratch);
}

static void check_clip(gabion_motion_receiver *receiver, int first, int last) {
    const size_t scratch_size = gabion_motion_receiver_clip_scratch_size(TOSS_BODIES);
    void *scratch = check_scratch(scratch_size);
    size_t size;
    CHECK_STATUS(gabion_motion_receiver_clip(receiver, 0, 1, scratch, scratch_size, NULL, 0, &size), GABION_EMPTY);
    CHECK_STATUS(gabion_motion_receiver_clip(receiver, TICK(first), TICK(last), scratch, scratch_size, NULL, 0, &size),
                 GABION_OUTPUT_TOO_SMALL);
    uint8_t *bytes = check_scratch(size);
    CHECK_OK(gabion_motion_receiver_clip(receiver, TICK(first), TICK(last), scratch, scratch_size, bytes, size, &size));

    gabion_motion_clip clip;
    gabion_motion_info info;
    gabion_motion_pose_q16 pose;
    CHECK_OK(gabion_motion_open(bytes, size, &clip));
    CHECK_OK(gabion_motion_describe(&clip, &info));
    CHECK(info.start_time == TICK(first) && info.end_time == TICK(last) && info.tag == 42);
    for (int frame = first; frame <= last; frame++) {
        CHECK_OK(gabion_motion_sample_q16(&clip, 0, TICK(frame), &pose));
        check_fixed_pose(&true_bodies[frame][0], &pose);
    }
    check_scratch_free(bytes);
    check_scratch_free(scratch);
}

static void sync_packets_let_it_join_and_mend_a_loss(void) {
    gabion_motion_receiver_options options;
    CHECK_OK(gabion_motion_receiver_options_init(&options, sizeof options));
    options.name_bytes = 3;
    options.history_milliseconds = 5000;
    options.history_bytes = 4096;
    void *scratch;
    gabion_motion_receiver *receiver = new_receiver(TOSS_BODIES, &options, &scratch);
    CHECK_STATUS(receive(receiver, packets[5]), GABION_PACKET_MISSING);
    CHECK_OK(receive(receiver, syncs[5]));
    for (int number = 5; number < 7; number++) CHECK_OK(receive(receiver, packets[number]));
    CHECK_STATUS(receive(receiver, packets[6]), GABION_PACKET_REPEATED);
    CHECK_STATUS(receive(receiver, packets[8]), GABION_PACKET_MISSING);
    CHECK_STATUS(gabion_motion_receive(receiver, packets[7].bytes, packets[7].size - 1), GABION_DAMAGED);
    CHECK_OK(receive(receiver, syncs[10]));
    for (int number = 10; number < TOSS_PACKETS; number++) CHECK_OK(receive(receiver, packets[number]));
    CHECK(describe(receiver).start_time == TICK(LAST_FRAME_OF(4)));
    check_shows(receiver, TICK(LAST_FRAME_OF(8)), LAST_FRAME_OF(6));
    check_shows(receiver, TICK(LAST_FRAME_OF(9)), LAST_FRAME_OF(9));

    gabion_motion_label label;
    CHECK_STATUS(gabion_motion_receiver_label_at(receiver, 1, TICK(LAST_FRAME_OF(6)), &label), GABION_NOT_FOUND);
    CHECK_OK(gabion_motion_receiver_label_at(receiver, 1, TICK(LAST_FRAME_OF(9)), &label));
    CHECK(label.body == 1 && label.id == TOSS_CHIP_ID && label.name_size == 3 && !memcmp(label.name, "chi", 3));
    check_clip(receiver, 70, 170);
    check_scratch_free(scratch);

    receiver = new_receiver(1, NULL, &scratch);
    CHECK_STATUS(receive(receiver, syncs[5]), GABION_FULL);
    check_scratch_free(scratch);
}

static void a_sender_refuses_and_goes_on(void) {
    gabion_motion_options recording;
    CHECK_OK(gabion_motion_options_init(&recording, sizeof recording));
    recording.drop_bad_poses = 1;
    const size_t size = gabion_motion_sender_scratch_size(2, NULL);
    void *scratch = check_scratch(size);
    gabion_motion_sender *sender;
    const size_t size_for_none = gabion_motion_sender_scratch_size(0, NULL);
    CHECK_STATUS(gabion_motion_sender_init_f32(0, NULL, NULL, scratch, size_for_none, &sender), GABION_EMPTY);
    CHECK_OK(gabion_motion_sender_init_f32(2, NULL, &recording, scratch, size, &sender));

    const float positions[9] = {0}, rotations[12] = {0, 0, 0, 1};
    const gabion_motion_label named = {0, 1, "a", 0};
    gabion_motion_frame_f32 frame = {0, positions, 0, rotations, 0, NULL};
    gabion_motion_fault fault;
    CHECK_STATUS(gabion_motion_sender_push_f32(sender, &frame, 3, NULL, 0, NULL), GABION_INVALID_OPTION);
    CHECK_STATUS(gabion_motion_sender_push_f32(sender, &frame, 2, &named, 1, NULL), GABION_OUT_OF_RANGE);
    for (; frame.time < 16; frame.time++) {
        CHECK_OK(gabion_motion_sender_push_f32(sender, &frame, frame.time < 10 ? 1 : 2, NULL, 0, NULL));
    }
    CHECK_STATUS(gabion_motion_sender_push_f32(sender, &frame, 2, NULL, 0, &fault), GABION_FULL);
    CHECK(fault.frame == 16 && fault.body == UINT32_MAX);
    uint64_t dropped;
    CHECK_OK(gabion_motion_sender_dropped_poses(sender, &dropped));
    CHECK(dropped == 6);

    uint8_t bytes[256];
    size_t needed, count;
    CHECK_STATUS(gabion_motion_sender_packet_f32(sender, NULL, 0, &needed), GABION_OUTPUT_TOO_SMALL);
    CHECK_OK(gabion_motion_sender_packet_f32(sender, bytes, sizeof bytes, &count));
    CHECK(count == needed);
    CHECK_OK(gabion_motion_sender_packet_f32(sender, NULL, 0, &count));
    CHECK(count == 0);
    CHECK_OK(gabion_motion_sender_push_f32(sender, &frame, 2, NULL, 0, NULL));
    check_scratch_free(scratch);
}

int main(void) {
    send_all();
    every_frame_keeps_the_bounds();
    sync_packets_let_it_join_and_mend_a_loss();
    a_sender_refuses_and_goes_on();
    return 0;
}
