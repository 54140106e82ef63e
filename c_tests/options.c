/* Every options struct is set up in the same way, and only as far as its size says. */
#include "check.h"

enum { JUNK = 0xA5 };

static int is_junk(const void *start, size_t from, size_t to) {
    for (; from < to; from++)
        if (((const unsigned char *)start)[from] != JUNK) return 0;
    return 1;
}

#define CHECK_OPTIONS(name, suffix) CHECK_INIT(name, suffix, gabion_default_##name##suffix())

#define CHECK_INIT(name, suffix, defaults)                                                           \
    do {                                                                                             \
        gabion_##name##suffix whole = defaults, two[2];                                              \
        CHECK(whole.size == sizeof whole);                                                           \
        for (size_t size = sizeof whole.size; size <= sizeof whole; size += 4) {                     \
            memset(two, JUNK, sizeof two);                                                           \
            CHECK_OK(gabion_##name##_init##suffix(two, size));                                       \
            CHECK(two[0].size == size && is_junk(two, size, sizeof two));                            \
            two[0].size = whole.size;                                                                \
            CHECK(memcmp(two, &whole, size) == 0);                                                   \
        }                                                                                            \
        memset(two, JUNK, sizeof two);                                                               \
        CHECK_STATUS(gabion_##name##_init##suffix(two, 3), GABION_INVALID_OPTION);                   \
        CHECK(is_junk(two, 0, sizeof two));                                                          \
        CHECK_STATUS(gabion_##name##_init##suffix(two, sizeof whole + 4), GABION_INVALID_OPTION);    \
        CHECK_STATUS(gabion_##name##_init##suffix(NULL, sizeof whole), GABION_BAD_POINTER);          \
    } while (0)

#define CHECK_BOTH(name)           \
    do {                           \
        CHECK_OPTIONS(name, _f32); \
        CHECK_OPTIONS(name, _q16); \
    } while (0)

static gabion_shapes_options_f32 shapes_defaults(void) {
    const gabion_shapes_options_f32 stated = {.size = sizeof stated, .max_faces = 18, .effort = 30};
    return stated;
}

static const gabion_window WINDOW = {{0, 0, 0}, {64, 64, 64}};

static void missing_fields_take_their_defaults(void) {
    gabion_nav_bake_options options;
    CHECK_OK(gabion_nav_bake_options_init(&options, offsetof(gabion_nav_bake_options, tile)));
    options.tile = 16;
    options.solid = 0;
    CHECK(gabion_nav_bake_tiles_scratch_size(&WINDOW, &options) == gabion_nav_bake_tiles_scratch_size(&WINDOW, NULL));
    options.size = sizeof options;
    CHECK(gabion_nav_bake_tiles_scratch_size(&WINDOW, &options) < gabion_nav_bake_tiles_scratch_size(&WINDOW, NULL));
}

static void options_of_a_later_header_stay_refused(void) {
    gabion_nav_bake_options later[2];
    CHECK_OK(gabion_nav_bake_options_init(later, sizeof later[0]));
    CHECK(gabion_nav_bake_tiles_scratch_size(&WINDOW, later) > 0);
    CHECK_STATUS(gabion_nav_bake_options_init(later, sizeof later), GABION_INVALID_OPTION);
    CHECK(gabion_nav_bake_tiles_scratch_size(&WINDOW, later) == 0);
}

int main(void) {
    CHECK_OPTIONS(voxel_options, );
    CHECK_BOTH(boxes_options);
    CHECK_INIT(shapes_options, _f32, shapes_defaults());
    CHECK_INIT(collide_mover, _f32, ((gabion_collide_mover_f32){.size = sizeof whole, .max_slope = 45}));
    CHECK_INIT(collide_mover, _q16, ((gabion_collide_mover_q16){.size = sizeof whole, .max_slope = 45 << 16}));
    CHECK_OPTIONS(nav_bake_options, );
    CHECK_OPTIONS(nav_path_options, );
    CHECK_OPTIONS(tess_options, );
    CHECK_BOTH(fence_options);
    CHECK_BOTH(fence_slice_options);
    CHECK_BOTH(fence_pick_options);
    CHECK_OPTIONS(motion_options, );
    CHECK_INIT(motion_sender_options, , ((gabion_motion_sender_options){.size = sizeof whole, .packet_frames = 16}));
    CHECK_INIT(motion_receiver_options, ,
               ((gabion_motion_receiver_options){.size = sizeof whole, .history_milliseconds = 1000}));
    missing_fields_take_their_defaults();
    options_of_a_later_header_stay_refused();
    return 0;
}
