/* Files that version 1.0.0 stored open whole through the C calls. */
#include "check.h"

static uint8_t file[1 << 16];

static size_t read_file(const char *path) {
    FILE *stream = fopen(path, "rb");
    CHECK(stream != NULL);
    size_t size = fread(file, 1, sizeof file, stream);
    CHECK(feof(stream) && fclose(stream) == 0);
    return size;
}

static void a_world_is_flown(void) {
    static uint8_t scratch[1 << 16];
    const float start[] = {1.5f, 1.5f, 1.5f}, goal[] = {7.5f, 1.5f, 1.5f};
    float points[3 * 32];
    size_t count;
    gabion_nav_world world;
    gabion_nav_report_f32 report;
    CHECK_OK(gabion_nav_open(file, read_file("core/tests/nav/hall-v1.gnav"), &world));
    CHECK_OK(gabion_nav_find_path_f32(&world, start, goal, 1, NULL, NULL, scratch, sizeof scratch, points, 32, &count,
                                      &report));
    /* The only way is through a hole in the far corner of a wall. */
    CHECK(report.progress == GABION_NAV_FOUND && report.length > 12);
}

static void a_clip_is_sampled(void) {
    gabion_motion_clip clip;
    gabion_motion_info info;
    gabion_motion_pose_f32 pose;
    int64_t time = 0;
    CHECK_OK(gabion_motion_open(file, read_file("core/tests/motion/version-1.gmot"), &clip));
    CHECK_OK(gabion_motion_describe(&clip, &info));
    CHECK(info.is_complete && info.tag == 42 && info.position_error == 0.002f && info.frames > 1 && info.bodies > 0);
    for (uint32_t frame = 0; frame < info.frames; frame++) {
        CHECK_OK(gabion_motion_frame_time(&clip, frame, &time));
        for (uint32_t body = 0; body < info.bodies; body++)
            CHECK_OK(gabion_motion_sample_f32(&clip, body, time, &pose));
    }
    CHECK(time == info.end_time);
}

static void a_fence_keeps_its_breaks_and_power(void) {
    static uint8_t memory[4096];
    const int32_t corner[] = {0, 0, 0};
    size_t size = read_file("core/tests/fence/corner-v1.gfence");
    gabion_fence_capacity counts;
    gabion_fence *fence;
    gabion_fence_pole_f32 pole;
    CHECK_OK(gabion_fence_saved_counts(file, size, &counts));
    CHECK(counts.poles == 3 && counts.spans == 2 && counts.breaks == 1);
    CHECK_OK(gabion_fence_load(file, size, &counts, memory, sizeof memory, &fence));
    CHECK_OK(gabion_fence_get_pole_f32(fence, corner, &pole));
    CHECK(pole.flipped && pole.live_levels == 5);
}

int main(void) {
    a_world_is_flown();
    a_clip_is_sampled();
    a_fence_keeps_its_breaks_and_power();
    return 0;
}
