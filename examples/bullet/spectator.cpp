// Joins the host's game late, watches it to its end, and shows the last five seconds again. It needs no Bullet.
//
// It fails unless it began at a sync packet, after the game had.
#include <cmath>
#include <string>

#include "expect.hpp"
#include "frame.hpp"
#include "loopback.hpp"

namespace {

namespace motion = gabion::motion;
using gabion::grow;

constexpr std::uint32_t most_bodies = 500, replay_seconds = 5;

/// TCP has no packets, so this cuts its bytes into them. Empty at the end.
std::vector<std::uint8_t> next_packet(Socket &host, std::vector<std::uint8_t> &unread) {
    std::size_t size;
    while ((size = motion::packet_size(unread)) == 0 || size > unread.size()) {
        if (!host.read_more(unread)) return {};
    }
    std::vector<std::uint8_t> packet(unread.data(), unread.data() + size);
    unread.erase(unread.begin(), unread.begin() + static_cast<std::ptrdiff_t>(size));
    return packet;
}

/// From the side: 20 metres across, and 4 up.
void draw(const Frame &frame, std::int64_t tick) {
    constexpr int width = 80, height = 8;
    std::vector<std::string> lines(height, std::string(width, ' '));
    for (const Pose &die : frame) {
        float column = std::floor(4 * die.position.x) + width / 2, row = height - 1 - std::floor(2 * die.position.y);
        bool is_in_view = column >= 0 && column < width && row >= 0 && row < height;
        if (is_in_view) lines[std::size_t(row)][std::size_t(column)] = '#';
    }
    for (const std::string &line : lines) std::puts(line.c_str());
    std::printf("%s %4.1f s\n", std::string(width - 7, '-').c_str(), double(tick) / frames_per_second);
}

void show(gabion::const_bytes replay) {
    gabion::buffer<> scratch;
    auto clip = expect(motion::clip<>::open(replay));
    auto cursor = expect(motion::cursor<>::init(clip, grow(scratch)));
    motion::info info = expect(clip.describe());
    Frame frame(info.bodies);
    for (std::int64_t tick = info.start_time; tick <= info.end_time; tick += frames_per_second) {
        expect(cursor.play(tick, {frame, &Pose::position}, {frame, &Pose::rotation}));
        draw(frame, tick);
    }
}

} // namespace

int main(int count, char **arguments) {
    if (count != 2) {
        std::fputs("usage: spectator PORT, with the port that `host` prints\n", stderr);
        return EXIT_FAILURE;
    }
    Socket host = Socket::connect(static_cast<std::uint16_t>(std::atoi(arguments[1])));

    motion::receiver_options ring;
    ring.history_milliseconds = 1000 * replay_seconds;
    ring.history_bytes = 2 << 20;
    gabion::buffer<> scratch, clip_scratch, out;
    auto receiver = expect(motion::receiver<>::init(most_bodies, ring, grow(scratch)));

    // A receiver refuses any first packet but a sync packet.
    std::vector<std::uint8_t> unread, packet = next_packet(host, unread);
    expect(receiver.receive(packet));
    const std::int64_t joined = expect(receiver.describe()).start_time;
    std::printf("spectator: joined at frame %lld, with a sync packet of %zu bytes\n", (long long)joined, packet.size());

    // A game would draw `receiver.play(...)` between packets, a little behind the latest frame.
    std::size_t packets = 0, bytes = 0;
    for (; !(packet = next_packet(host, unread)).empty(); packets++, bytes += packet.size()) {
        expect(receiver.receive(packet));
    }
    motion::stream_info seen = expect(receiver.describe());
    std::printf("spectator: %u bodies up to frame %lld, in %zu packets of %zu bytes in all\n", seen.bodies,
                (long long)seen.end_time, packets, bytes);

    gabion::bytes replay = expect(receiver.clip(seen.start_time, seen.end_time, grow(clip_scratch), grow(out)));
    std::printf("spectator: the last %u seconds again, from a clip of %zu bytes\n", replay_seconds, replay.size());
    show(replay);
    host.send(replay);
    return joined > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
