/* Records one body that stands for three things in turn, beside one whose poses go bad; then trims the clip. */
#include "check.h"

enum { FRAMES = 40, SECOND_THING = 10, JUMP = 20, THIRD_THING = 30, BAD_FROM = 5, BAD_UNTIL = 8 };

/* A frame every two ticks, so that there is a time between frames. */
#define TICK(frame) (2 * (frame))

static float true_x(int frame) {
    return 0.1f * (float)frame + (frame >= SECOND_THING ? 50 : 0) + (frame >= JUMP ? 50 : 0);
}

static void check_refused_labels(gabion_motion_encoder *encoder, const gabion_motion_frame_f32 *frame) {
    static const char long_name[GABION_MOTION_MAX_NAME_BYTES + 1];
    const gabion_motion_label labels[] = {{2, 0, NULL, 1}, {1, sizeof long_name, long_name, 1}, {0, 1, NULL, 1}};
    gabion_motion_fault fault;
    size_t count;
    CHECK_STATUS(gabion_motion_push_labelled_f32(encoder, frame, labels, 1, NULL, 0, &count, &fault), GABION_BAD_INDEX);
    CHECK(fault.frame == 1 && fault.body == 2);
    CHECK_STATUS(gabion_motion_push_labelled_f32(encoder, frame, labels + 1, 1, NULL, 0, &count, NULL),
                 GABION_OUT_OF_RANGE);
    CHECK_STATUS(gabion_motion_push_labelled_f32(encoder, frame, labels + 2, 1, NULL, 0, &count, NULL),
                 GABION_BAD_POINTER);
    CHECK_STATUS(gabion_motion_push_labelled_f32(encoder, frame, NULL, 1, NULL, 0, &count, NULL), GABION_BAD_POINTER);
}

static size_t record(uint8_t *clip, size_t capacity) {
    gabion_motion_options options;
    CHECK_OK(gabion_motion_options_init(&options, sizeof options));
    options.drop_bad_poses = 1;
    const size_t scratch_size = gabion_motion_encoder_scratch_size(2);
    void *scratch = check_scratch(scratch_size);
    gabion_motion_encoder *encoder;
    CHECK_OK(gabion_motion_begin_f32(2, &options, scratch, scratch_size, &encoder));

    const gabion_motion_label things[] = {{0, 5, "crate", 7}, {0, 6, "barrel", UINT64_MAX}, {0, 0, NULL, 9}};
    size_t size = 0, count, thing = 0;
    for (int number = 0; number < FRAMES; number++) {
        const float positions[] = {true_x(number), 0, 0, 0, 3, 0};
        const float rotations[] = {0, 0, 0, 1, 0, 0, 0, number >= BAD_FROM && number < BAD_UNTIL ? 0.0f : 1.0f};
        const uint8_t flags[] = {number == JUMP ? GABION_MOTION_TELEPORTED : 0, 0};
        const gabion_motion_frame_f32 frame = {TICK(number), positions, 0, rotations, 0, flags};
        const size_t labels = number == 0 || number == SECOND_THING || number == THIRD_THING;
        if (number == 1) check_refused_labels(encoder, &frame);
        CHECK_OK(gabion_motion_push_labelled_f32(encoder, &frame, things + thing, labels, clip + size, capacity - size,
                                                 &count, NULL));
        size += count;
        thing += labels;
    }
    uint64_t dropped;
    CHECK_OK(gabion_motion_dropped_poses(encoder, &dropped));
    CHECK(dropped == BAD_UNTIL - BAD_FROM);
    CHECK_OK(gabion_motion_finish_f32(encoder, clip + size, capacity - size, &count));
    check_scratch_free(scratch);
    return size + count;
}

static void labels_hold_from_their_frames(const gabion_motion_clip *clip) {
    gabion_motion_label label;
    CHECK_OK(gabion_motion_label_at(clip, 0, TICK(SECOND_THING) - 1, &label));
    CHECK(label.body == 0 && label.id == 7 && label.name_size == 5 && !memcmp(label.name, "crate", 5));
    CHECK_OK(gabion_motion_label_at(clip, 0, TICK(SECOND_THING), &label));
    CHECK(label.id == UINT64_MAX && label.name_size == 6 && !memcmp(label.name, "barrel", 6));
    CHECK_STATUS(gabion_motion_label_at(clip, 1, TICK(FRAMES), &label), GABION_NOT_FOUND);

    int64_t times[3];
    size_t count;
    CHECK_STATUS(gabion_motion_label_times(clip, 0, times, 2, &count), GABION_OUTPUT_TOO_SMALL);
    CHECK_OK(gabion_motion_label_times(clip, 0, times, count, &count));
    CHECK(count == 3 && times[0] == TICK(THIRD_THING) && times[1] == TICK(SECOND_THING) && times[2] == 0);
}

static void jumps_do_not_glide_and_bad_poses_are_absent(const gabion_motion_clip *clip) {
    gabion_motion_pose_f32 pose;
    for (int frame = SECOND_THING; frame <= JUMP; frame += JUMP - SECOND_THING) {
        CHECK_OK(gabion_motion_sample_f32(clip, 0, TICK(frame) - 1, &pose));
        CHECK_NEAR(pose.position[0], true_x(frame - 1), 0.001);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        CHECK_OK(gabion_motion_sample_f32(clip, 1, TICK(frame), &pose));
        CHECK(pose.present == (frame < BAD_FROM || frame >= BAD_UNTIL));
    }
}

static void a_cursor_plays_a_range(const gabion_motion_clip *clip) {
    const size_t size = gabion_motion_cursor_scratch_size(1);
    void *scratch = check_scratch(size);
    gabion_motion_cursor *cursor;
    float position[3], rotation[4];
    CHECK_STATUS(gabion_motion_cursor_init_range(clip, 1, 0, scratch, size, &cursor), GABION_EMPTY);
    CHECK_STATUS(gabion_motion_cursor_init_range(clip, 2, 1, scratch, size, &cursor), GABION_BAD_INDEX);
    CHECK_STATUS(gabion_motion_cursor_init_range(clip, 1, UINT32_MAX, scratch, size, &cursor), GABION_BAD_INDEX);
    CHECK_OK(gabion_motion_cursor_init_range(clip, 1, 1, scratch, size, &cursor));
    CHECK_OK(gabion_motion_play_f32(cursor, TICK(JUMP), position, 0, rotation, 0, 1));
    CHECK_NEAR(position[1], 3, 0.001);
    check_scratch_free(scratch);
}

static void a_trim_keeps_bits_and_labels(const gabion_motion_clip *clip) {
    const int64_t first = TICK(15) - 1, last = TICK(33);
    size_t scratch_size = 0, needed, size;
    void *scratch = check_scratch(0);
    gabion_status status;
    while ((status = gabion_motion_trim(clip, first, last, scratch, scratch_size, NULL, 0, &size, &needed)) ==
           GABION_SCRATCH_TOO_SMALL) {
        CHECK(needed > scratch_size);
        check_scratch_free(scratch);
        scratch = check_scratch(scratch_size = needed);
    }
    CHECK(status == GABION_OUTPUT_TOO_SMALL && needed == 0);
    uint8_t *bytes = check_scratch(size);
    CHECK_OK(gabion_motion_trim(clip, first, last, scratch, scratch_size, bytes, size, &size, NULL));

    gabion_motion_clip trimmed;
    gabion_motion_info info;
    gabion_motion_label label;
    gabion_motion_pose_q16 before, after;
    CHECK_OK(gabion_motion_open(bytes, size, &trimmed));
    CHECK_OK(gabion_motion_describe(&trimmed, &info));
    CHECK(info.start_time == TICK(15) && info.end_time == last && info.frames == 19);
    for (int64_t time = info.start_time; time <= last; time++) {
        CHECK_OK(gabion_motion_sample_q16(clip, 0, time, &before));
        CHECK_OK(gabion_motion_sample_q16(&trimmed, 0, time, &after));
        CHECK_OK(gabion_motion_label_at(&trimmed, 0, time, &label));
        CHECK(!memcmp(&before, &after, sizeof after) && label.id == (time < TICK(THIRD_THING) ? UINT64_MAX : 9));
    }
    CHECK_STATUS(gabion_motion_trim(clip, first, first, scratch, scratch_size, NULL, 0, &size, NULL), GABION_EMPTY);
    check_scratch_free(bytes);
    check_scratch_free(scratch);
}

int main(void) {
    static uint8_t bytes[4096];
    gabion_motion_clip clip;
    CHECK_OK(gabion_motion_open(bytes, record(bytes, sizeof bytes), &clip));
    labels_hold_from_their_frames(&clip);
    jumps_do_not_glide_and_bad_poses_are_absent(&clip);
    a_cursor_plays_a_range(&clip);
    a_trim_keeps_bits_and_labels(&clip);
    return 0;
}
