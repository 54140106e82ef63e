/* The toss as a stream, for the tests of the sender and for the packets that the receiver's firmware holds. */
#ifndef GABION_MOTION_SEND_H
#define GABION_MOTION_SEND_H

#include "motion_toss.h"

/* A sync packet goes before each packet of frames whose number is a multiple of TOSS_SYNC_EVERY. */
enum { TOSS_PACKET_FRAMES = 6, TOSS_PACKETS = TOSS_FRAMES / TOSS_PACKET_FRAMES, TOSS_SYNC_EVERY = 5 };
enum { TOSS_NAME_BYTES = 4, TOSS_CHIP_ID = 77 };

/* A scenario counts the sender's calls, under `s`. Other programs pass no scenario. */
#ifndef TOSS_CALL
#define TOSS_CALL(function, ...) ((void)s, function(__VA_ARGS__))
#endif
struct scenario;

static inline gabion_motion_sender_options toss_sender_options(void) {
    gabion_motion_sender_options options;
    gabion_motion_sender_options_init(&options, sizeof options);
    options.packet_frames = TOSS_PACKET_FRAMES;
    options.name_bytes = TOSS_NAME_BYTES;
    return options;
}

/* Sends all frames of at least two bodies, of which the second is named when it appears. The packets follow each other
 * in `stream`. */
static inline gabion_status toss_send(struct scenario *s, gabion_motion_sender *sender, toss_body *bodies,
                                      uint8_t *flags, uint32_t count, uint8_t *stream, size_t capacity, size_t *size) {
    static const gabion_motion_label chip = {1, TOSS_NAME_BYTES, "chip", TOSS_CHIP_ID};
    gabion_status status = GABION_OK;
    *size = 0;
    for (int number = 0; number < TOSS_FRAMES && !status; number++) {
        const gabion_motion_frame_f32 frame = toss_frame(number, bodies, flags, (int)count);
        size_t written = 0;
        status = TOSS_CALL(gabion_motion_sender_push_f32, sender, &frame, count, &chip, number == TOSS_CHIP_FROM, NULL);
        if (!status && number % (TOSS_SYNC_EVERY * TOSS_PACKET_FRAMES) == 0) {
            status = TOSS_CALL(gabion_motion_sender_sync_f32, sender, stream + *size, capacity - *size, &written);
        } else if (!status && (number + 1) % TOSS_PACKET_FRAMES == 0) {
            status = TOSS_CALL(gabion_motion_sender_packet_f32, sender, stream + *size, capacity - *size, &written);
        }
        *size += written;
    }
    return status;
}

#endif
