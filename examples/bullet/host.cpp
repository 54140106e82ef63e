// Blasts a wall of 500 dice, and sends their motion to a spectator who comes two seconds late.
//
// The spectator hands back its replay. This fails unless that is the last five seconds, within the bounds.
#include <optional>

#include "dice.hpp"
#include "loopback.hpp"
#include "replay.hpp"

namespace {

namespace motion = gabion::motion;
using gabion::grow;

constexpr int columns = 50, rows = 10;
constexpr int join_tick = 2 * frames_per_second, last_tick = 10 * frames_per_second;
constexpr int replay_ticks = 5 * frames_per_second, ticks_per_packet = frames_per_second / 20;

void build_wall(Dice &dice) {
    for (int i = 0; i < columns * rows; i++) {
        btScalar x = 1.05f * btScalar(i % columns - columns / 2), y = btScalar(i / columns) + 0.5f;
        dice.add(btVector3(x, y, 0) * Dice::size);
    }
}

/// Every other second, under the next part of the wall.
void blast_now_and_then(Dice &dice, int tick) {
    if (tick % (2 * frames_per_second) != 3 * frames_per_second / 2) return;
    dice.blast(btVector3(1.2f * btScalar(tick) / frames_per_second - 6.6f, -0.3f, 0.1f), 2.2f, 8);
}

/// A game would play on meanwhile. Waiting gives each run the same output.
Socket wait_for_spectator() {
    Socket door = Socket::listen();
    std::printf("host: waiting on port %u\n", door.port());
    std::fflush(stdout);
    return door.accept();
}

} // namespace

int main() {
    btStaticPlaneShape ground(btVector3(0, 1, 0), 0);
    Dice dice(ground);
    build_wall(dice);

    gabion::buffer<> scratch;
    auto sender = expect(motion::sender::init(columns * rows, {}, recording_options(), grow(scratch)));
    std::vector<std::uint8_t> out(1 << 18);
    std::optional<Socket> spectator;
    std::vector<Frame> frames; // Only to judge the replay by.

    for (int tick = 0; tick <= last_tick; tick++) {
        blast_now_and_then(dice, tick);
        const Frame &frame = frames.emplace_back(dice.step());
        expect(sender.push(tick, {frame, &Pose::position}, {frame, &Pose::rotation}));
        if (tick % ticks_per_packet != 0) continue;

        // All spectators would get the same packet. Only a newcomer needs a sync packet.
        gabion::bytes packet = expect(sender.packet(out));
        if (spectator) spectator->send(packet);
        if (tick == join_tick) spectator.emplace(wait_for_spectator()).send(expect(sender.sync(out)));
    }
    spectator->stop_sending();

    std::vector<std::uint8_t> replay;
    while (spectator->read_more(replay)) {}
    return replay_is_within_bounds(replay, frames, last_tick - replay_ticks) ? EXIT_SUCCESS : EXIT_FAILURE;
}
