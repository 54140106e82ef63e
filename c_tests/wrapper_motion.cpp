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
    gabion::buffer<> scratch(motion::encoder_scratch_size(body_count)), out(motion::encoder_output_size(body_count));
    auto encoder = VALUE(motion::encoder::begin(body_count, options, scratch));
    std::vector<std::uint8_t> clip;
    auto append = [&](gabion::bytes next) { clip.insert(clip.end(), next.begin(), next.end()); };

    gabion::point<> positions[body_count] = {{0, 0, 0}, {0, 0, 0}};
    const motion::quaternion<> rotations[body_count] = {{0, 0, 0, 1}, {0, 1, 0, 0}};
    for (int tick = 0; tick <= 40; tick++) {
        positions[1].x = static_cast<float>(tick) / 10;
        append(VALUE(encoder.push(tick, positions, rotations, {}, out)));
        if (tick == 10) append(VALUE(encoder.flush(out)));
    }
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
}

int main() {
    std::vector<std::uint8_t> clip = record();
    plays<float>(clip);
    plays<gabion::q16>(clip);
    return 0;
}
