// Gabion with Bullet: fits collision boxes to a bowl, drops dice into it, records their motion and plays it back.
//
// It fails unless the boxes hold every die, and every frame of the replay is within the bounds that were asked for.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "collider.hpp"
#include "dice.hpp"
#include "mesh.hpp"
#include "replay.hpp"

namespace {

namespace motion = gabion::motion;
using gabion::grow;

constexpr std::uint32_t dice = 27;
constexpr int frame_count = 5 * frames_per_second;

/// Being hollow, a bowl is a shape for which a convex hull will not do.
Mesh make_bowl() { return revolve({{0, 0}, {1.4f, 0}, {2, 1.5f}, {1.6f, 1.5f}, {1.1f, 0.3f}, {0, 0.3f}}); }

void throw_dice(Dice &scene) {
    for (int number = 0; number < static_cast<int>(dice); number++) {
        btVector3 place(btScalar(number % 3 - 1), btScalar(number / 9 + 4), btScalar(number / 3 % 3 - 1));
        btRigidBody &die = scene.add(place / 2, btQuaternion(btScalar(number), 0.5f, 0));
        die.setAngularVelocity(btVector3(3, btScalar(number % 5), -2));
    }
}

/// Records while the scene runs. The frames are kept only to judge the replay by.
std::vector<std::uint8_t> record(Dice &scene, std::vector<Frame> &frames) {
    gabion::buffer<> scratch, out;
    auto encoder = expect(motion::encoder::begin(dice, recording_options(), grow(scratch)));

    std::vector<std::uint8_t> clip;
    auto append = [&](gabion::bytes next) { clip.insert(clip.end(), next.begin(), next.end()); };
    for (int tick = 0; tick < frame_count; tick++) {
        const Frame &frame = frames.emplace_back(scene.step());
        append(expect(encoder.push(tick, {frame, &Pose::position}, {frame, &Pose::rotation}, {}, grow(out))));
    }
    append(expect(encoder.finish(grow(out))));
    return clip;
}

/// There is no ground, so a die that the boxes do not hold falls for ever.
bool is_in_bowl(const Pose &die) { return die.position.y > 0.3f && die.position.y < 1.5f; }

} // namespace

int main() {
    gabion::boxes::options<> options;
    options.max_boxes = 48;
    Collider bowl(make_bowl().view(), options);
    Dice scene(bowl);
    throw_dice(scene);
    std::vector<Frame> frames;
    std::vector<std::uint8_t> clip = record(scene, frames);

    auto held = std::count_if(frames.back().begin(), frames.back().end(), is_in_bowl);
    std::printf("bowl: %d boxes, which hold %td of %u dice\n", bowl.getNumChildShapes(), held, dice);
    std::printf("clip: %zu bytes, from %zu\n", clip.size(), frame_count * dice * sizeof(Pose));
    return replay_is_within_bounds(clip, frames) && held == dice ? EXIT_SUCCESS : EXIT_FAILURE;
}
