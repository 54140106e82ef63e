/* Prints scenarios/motion_packets.h, since the firmware of a receiver in Q16.16 cannot make its own packets. */
#include "../check.h"
#include "motion_send.h"

enum { BYTES_A_LINE = 19 };

int main(void) {
    static uint8_t stream[4096];
    const gabion_motion_sender_options options = toss_sender_options();
    const size_t scratch_size = gabion_motion_sender_scratch_size(TOSS_BODIES, &options);
    void *scratch = check_scratch(scratch_size);
    gabion_motion_sender *sender;
    toss_body bodies[TOSS_BODIES];
    uint8_t flags[TOSS_BODIES];
    size_t size;
    CHECK_OK(gabion_motion_sender_init_f32(TOSS_BODIES, &options, NULL, scratch, scratch_size, &sender));
    CHECK_OK(toss_send(NULL, sender, bodies, flags, TOSS_BODIES, stream, sizeof stream, &size));
    check_scratch_free(scratch);

    puts("/* What toss_send gives for two bodies. `python3 scripts/boards packets` writes this file. */");
    printf("static const uint8_t TOSS_STREAM[] = {");
    for (size_t at = 0; at < size; at++) printf("%s0x%02x,", at % BYTES_A_LINE ? " " : "\n    ", stream[at]);
    puts("\n};");
    return 0;
}
