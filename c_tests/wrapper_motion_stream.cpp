// gabion.hpp: streams of motion. Body 0 moves along x at one unit a second, and body 1 comes after two seconds.
#include <vector>

#include "wrapper.hpp"

namespace motion = gabion::motion;
using gabion::grow;
using byte_vector = std::vector<std::uint8_t>;

/// The header, and then a packet a second.
static std::vector<byte_vector> send() {
    motion::options how;
    how.ticks_per_second = 10;
    how.drop_bad_poses = 1;
    motion::sender_options limits;
    limits.name_bytes = 8;
    byte_vector scratch;
    CHECK(motion::sender::init(GABION_MOTION_MAX_BODIES + 1, limits, how, grow(scratch)).status() ==
          GABION_OUT_OF_RANGE);
    auto sender = VALUE(motion::sender::init(2, limits, how, grow(scratch)));
    CHECK(scratch.size() == motion::sender_scratch_size(2, limits));

    std::vector<byte_vector> packets;
    VALUE(sender.sync(grow(packets.emplace_back())));
    std::vector<gabion::point<>> positions = {{0, 0, 0}};
    std::vector<motion::quaternion<>> rotations = {{0, 0, 0, 1}, {0, 1, 0, 0}};
    for (int tick = 0; tick < 40; tick++) {
        positions[0].x = static_cast<float>(tick) / 10;
        if (tick == 39) rotations[1].y = 0;
        if (tick == 20) {
            positions.push_back({0, 3, 0});
            VALUE(sender.push(tick, positions, rotations, {}, motion::make_label(1, 7, "crate")));
        } else {
            VALUE(sender.push(tick, positions, rotations));
        }
        if (tick % 10 == 9) VALUE(sender.packet(grow(packets.emplace_back())));
    }
    CHECK(sender.dropped_poses() == 1);
    CHECK(sender.push(40, positions, {rotations.data(), 1}).status() == GABION_BAD_INDEX);
    return packets;
}

template <class S> static void receives(const std::vector<byte_vector> &packets) {
    motion::receiver_options limits;
    limits.name_bytes = 8;
    limits.history_milliseconds = 3000;
    byte_vector memory, scratch, bytes;
    auto receiver = VALUE(motion::receiver<S>::init(2, limits, grow(memory)));
    CHECK(receiver.receive(packets[1]).status() == GABION_PACKET_MISSING);
    for (const byte_vector &packet : packets) {
        CHECK(motion::packet_size(packet) == packet.size());
        VALUE(receiver.receive(packet));
    }
    CHECK(VALUE(receiver.describe()).start_time == 9);

    gabion::point<S> positions[2];
    motion::quaternion<S> rotations[2];
    std::uint8_t present[2];
    CHECK(VALUE(receiver.play(25, positions, rotations)) == 25);
    CHECK_NEAR(real(positions[0].x), 2.5, 0.001);
    CHECK_NEAR(real(positions[1].y), 3, 0.001);
    CHECK(VALUE(receiver.play(99, positions, rotations)) == 39);
    CHECK(receiver.play(25, positions, {rotations, 1}).needed() == 2);
    VALUE(receiver.play_presence(19, present));
    CHECK(present[0] == 1 && present[1] == 0);
    CHECK(motion::name(VALUE(receiver.label_at(1, 20))) == "crate");

    CHECK(receiver.clip(15, 30, scratch, grow(bytes)).needed() == motion::receiver_clip_scratch_size(2));
    auto clip = VALUE(motion::clip<S>::open(VALUE(receiver.clip(15, 30, grow(scratch), grow(bytes)))));
    CHECK(VALUE(clip.describe()).frames == 16);
    CHECK_NEAR(real(VALUE(clip.sample(0, 30)).position[0]), 3, 0.001);
}

int main() {
    std::vector<byte_vector> packets = send();
    receives<float>(packets);
    receives<gabion::q16>(packets);
    return 0;
}
