/* Records all that moves, and plays the last seconds again. A sender's packets go straight into a receiver's ring. */
#include "parts.h"

enum { RING_BYTES = 14 * 1024 };

void replay_begin(game *g) {
    recorder *r = &g->recorder;
    gabion_motion_options bounds;
    gabion_motion_options_init(&bounds, sizeof bounds);
    bounds.position_error = 0.02f;
    bounds.rotation_error = 3;
    bounds.ticks_per_second = FRAMES_PER_SECOND;
    gabion_motion_sender_options sending;
    gabion_motion_sender_options_init(&sending, sizeof sending);
    sending.packet_frames = 1; /* Longer packets take fewer bytes, but put more work into one frame. */
    MUST(gabion_motion_sender_init_f32(THINGS, &sending, &bounds, r->sender_memory, sizeof r->sender_memory,
                                       &r->sender));

    gabion_motion_receiver_options keeping;
    gabion_motion_receiver_options_init(&keeping, sizeof keeping);
    keeping.history_milliseconds = REPLAY_SECONDS * 1000;
    keeping.history_bytes = RING_BYTES;
    MUST(gabion_motion_receiver_init(THINGS, &keeping, r->ring_memory, sizeof r->ring_memory, &r->ring));

    size_t size;
    MUST(gabion_motion_sender_sync_f32(r->sender, r->packet, sizeof r->packet, &size));
    MUST(gabion_motion_receive(r->ring, r->packet, size));
}

/* The sender is the one part of Gabion here that takes floats. */
void replay_record(game *g) {
    float positions[THINGS][3], rotations[THINGS][4];
    uint8_t flags[THINGS];
    for (int thing = 0; thing < THINGS; thing++) {
        pose *now = &g->poses[thing];
        for (int axis = 0; axis < 3; axis++) {
            positions[thing][axis] = gabion_q16_to_f32(now->position.xyz[axis]);
            rotations[thing][axis] = gabion_q16_to_f32(now->rotation.axis.xyz[axis]);
        }
        rotations[thing][3] = gabion_q16_to_f32(now->rotation.w);
        flags[thing] = !now->present ? GABION_MOTION_ABSENT : now->is_new ? GABION_MOTION_TELEPORTED : 0;
        now->is_new = 0;
    }
    recorder *r = &g->recorder;
    size_t size;
    const gabion_motion_frame_f32 frame = {g->frame, positions[0], 0, rotations[0], 0, flags};
    MUST(gabion_motion_sender_push_f32(r->sender, &frame, THINGS, NULL, 0, NULL));
    MUST(gabion_motion_sender_packet_f32(r->sender, r->packet, sizeof r->packet, &size));
    MUST(gabion_motion_receive(r->ring, r->packet, size));
}

static void show_frame(game *g, uint32_t frame) {
    gabion_motion_receiver *ring = g->recorder.ring;
    pose *shown = g->shown;
    MUST(gabion_motion_receiver_play_q16(ring, frame, shown->position.xyz, sizeof *shown, shown->rotation.axis.xyz,
                                         sizeof *shown, THINGS, NULL));
    MUST(gabion_motion_receiver_play_presence(ring, frame, &shown->present, sizeof *shown, THINGS));
    g->shown_frame = frame;
}

void replay_rewind(game *g) {
    gabion_motion_stream_info kept = {.size = sizeof kept};
    MUST(gabion_motion_receiver_describe(g->recorder.ring, &kept));
    show_frame(g, (uint32_t)kept.start_time);
    g->tally.replays++;
}

void replay_step(game *g) { show_frame(g, g->shown_frame + 1); }
