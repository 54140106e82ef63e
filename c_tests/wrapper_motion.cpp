// gabion.hpp: motion. Body 0 rests, and body 1 moves along x at one unit a second.
#include <vector>

#include "wrapper.hpp"

namespace motion = gabion::motion;

constexpr std::uint32_t body_count = 2;

template <class S> struct body {
    std::uint8_t present;
    gabion::point<S> position;
    motion::quaternion<S> rotation;
};

static std::vector<std::uint8_t> record() {
    motion::options options;
    options.ticks_per_second = 10;
    options.drop_bad_poses = 1;
    gabion::buffer<> scratch(motion::encoder_scratch_size(body_count)), out(motion::encoder_output_size(body_count));
    auto encoder = VALUE(motion::encoder::begin(body_count, options, scratch));
    std::vector<std::uint8_t> clip;
    auto append = [&](gabion::bytes next) { clip.insert(clip.end(), next.begin(), next.end()); };

    gabion::point<> positions[body_count] = {{0, 0, 0}, {0, 0, 0}};
    motion::quaternion<> rotations[body_count] = {{0, 0, 0, 1}, {0, 1, 0, 0}};
    for (int tick = 0; tick <= 40; tick++) {
        positions[1].x = static_cast<float>(tick) / 10;
        rotations[0].w = tick == 5 ? 0.0f : 1.0f;
        const motion::label crate = motion::make_label(0, 7, "crate");
        append(VALUE(tick == 25 ? encoder.push_labelled(tick, positions, rotations, {}, crate, out)
                                : encoder.push(tick, positions, rotations, {}, out)));
        if (tick == 10) append(VALUE(encoder.flush(out)));
    }
    CHECK(encoder.dropped_poses() == 1);
    motion::fault fault;
    CHECK(encoder.push(0, positions, rotations, {}, out, &fault).status() == GABION_TIME_RUNS_BACKWARD);
    CHECK(fault.frame == 41);
    CHECK(encoder.push(50, {positions, 1, 0}, rotations, {}, out).status() == GABION_BAD_INDEX);
    append(VALUE(encoder.finish(out)));
    return clip;
}

template <class S> static void plays(gabion::const_bytes bytes) {
    auto clip = VALUE(motion::clip<S>::open(bytes));
    CHECK(VALUE(clip.describe()).frames == 41);
    CHECK(VALUE(clip.frame_time(30)) == 30);
    CHECK_NEAR(real(VALUE(clip.sample(1, 30)).position[0]), 3, 0.001);
    CHECK_NEAR(real(VALUE(clip.velocity(1, 30)).linear.x), 1, 0.01);

    gabion::buffer<> scratch(motion::cursor_scratch_size(body_count));
    auto cursor = VALUE(motion::cursor<S>::init(clip, scratch));
    std::vector<body<S>> bodies(body_count);
    VALUE(cursor.play(20, {bodies, &body<S>::position}, {bodies, &body<S>::rotation}));
    VALUE(cursor.play_presence(20, {bodies, &body<S>::present}));
    CHECK(bodies[1].present == 1);
    CHECK_NEAR(real(bodies[1].position.x), 2, 0.001);
    CHECK_NEAR(real(bodies[1].rotation.y) * real(bodies[1].rotation.y), 1, 0.001);

    gabion::point<S> linear[body_count], angular[body_count];
    VALUE(cursor.play_velocities(20, linear, angular));
    CHECK_NEAR(real(linear[1].x), 1, 0.01);
    CHECK(cursor.play_velocities(20, linear, {angular, 1, 0}).status() == GABION_OUTPUT_TOO_SMALL);

    CHECK(motion::cursor<S>::init_range(clip, 0, UINT32_MAX, gabion::grow(scratch)).status() == GABION_BAD_INDEX);
    cursor = VALUE(motion::cursor<S>::init_range(clip, 1, 1, gabion::grow(scratch)));
    VALUE(cursor.play(30, {&bodies[0].position, 1}, {&bodies[0].rotation, 1}));
    CHECK_NEAR(real(bodies[0].position.x), 3, 0.001);
}

static void trims(gabion::const_bytes bytes) {
    std::vector<std::uint8_t> scratch, out;
    auto whole = VALUE(motion::clip<>::open(bytes));
    auto refused = whole.trim(20, 30, scratch, gabion::grow(out));
    CHECK(refused.status() == GABION_SCRATCH_TOO_SMALL && refused.needed() > 0);
    auto clip = VALUE(motion::clip<>::open(VALUE(whole.trim(20, 30, gabion::grow(scratch), gabion::grow(out)))));
    CHECK(VALUE(clip.describe()).frames == 11);

    std::vector<std::int64_t> times;
    VALUE(clip.label_times(0, gabion::grow(times)));
    CHECK(times == std::vector<std::int64_t>{25});
    CHECK(motion::name(VALUE(clip.label_at(0, 25))) == "crate");
    CHECK(clip.label_at(0, 24).status() == GABION_NOT_FOUND);
}

int main() {
    std::vector<std::uint8_t> clip = record();
    plays<float>(clip);
    plays<gabion::q16>(clip);
    trims(clip);
    return 0;
}
