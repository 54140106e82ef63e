/* The library opens each blob's array, which equals the file. */
#include "baked.h"
#include "check.h"

static void check_equals_file(const uint8_t *array, size_t size, const char *name) {
    FILE *file = fopen(name, "rb");
    CHECK(file != NULL && (uintptr_t)array % 16 == 0);
    for (size_t at = 0; at < size; at++) CHECK(fgetc(file) == array[at]);
    CHECK(fgetc(file) == EOF);
    fclose(file);
}

int main(void) {
    check_equals_file(level, sizeof level, "level.gcol");
    check_equals_file(sky, sizeof sky, "sky.gnav");
    check_equals_file(pen, sizeof pen, "pen.gfence");
    check_equals_file(clip, sizeof clip, "clip.gmot");
    check_equals_file(stream, sizeof stream, "stream.gmos");

    gabion_collide_world world;
    gabion_nav_world air;
    gabion_fence_capacity counts;
    gabion_motion_clip played;
    CHECK_OK(gabion_collide_open(level, sizeof level, &world));
    CHECK_OK(gabion_nav_open(sky, sizeof sky, &air));
    CHECK_OK(gabion_fence_saved_counts(pen, sizeof pen, &counts));
    CHECK_OK(gabion_motion_open(clip, sizeof clip, &played));
    for (size_t at = 0, size; at < sizeof stream; at += size) {
        size = gabion_motion_packet_size(stream + at, sizeof stream - at);
        CHECK(size > 0 && size <= sizeof stream - at);
    }

    check_typed_arrays();
    return 0;
}
