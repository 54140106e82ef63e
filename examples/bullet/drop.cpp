// Gabion with Bullet: fits collision boxes to a bowl, drops dice into it, records their motion and plays it back.
//
// It fails unless the boxes hold every die, and every frame of the replay is within the bounds that were asked for.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <vector>

#include "collider.hpp"
#include "mesh.hpp"
#include "world.hpp"

namespace {

namespace motion = gabion::motion;
using gabion::grow;

constexpr std::uint32_t dice = 27;
constexpr int frames_per_second = 120, frame_count = 5 * frames_per_second;
constexpr float position_bound = 0.001f, degrees_bound = 0.1f;

struct Pose {
    gabion::point<> position;
    motion::quaternion<> rotation;
};

using Frame = std::vector<Pose>;

/// Being hollow, a bowl is a shape for which a convex hull will not do.
Mesh make_bowl() { return revolve({{0, 0}, {1.4f, 0}, {2, 1.5f}, {1.6f, 1.5f}, {1.1f, 0.3f}, {0, 0.3f}}); }

class Scene {
  public:
    explicit Scene(btCollisionShape &bowl) : bowl_(0, nullptr, &bowl) {
        world_.addRigidBody(&bowl_);
        for (int i = 0; i < static_cast<int>(dice); i++) add_die(i);
    }

    Frame step() {
        world_.stepSimulation(1.0f / frames_per_second, 0);
        Frame frame;
        for (const btRigidBody &die : dice_) {
            btQuaternion q = die.getOrientation();
            frame.push_back({die.getCenterOfMassPosition(), {q.x(), q.y(), q.z(), q.w()}});
        }
        return frame;
    }

  private:
    void add_die(int number) {
        btVector3 inertia, place(btScalar(number % 3 - 1), btScalar(number / 9 + 4), btScalar(number / 3 % 3 - 1));
        die_shape_.calculateLocalInertia(1, inertia);
        btRigidBody &die = dice_.emplace_back(1.0f, nullptr, &die_shape_, inertia);
        die.setCenterOfMassTransform(btTransform(btQuaternion(btScalar(number), 0.5f, 0), place / 2));
        die.setAngularVelocity(btVector3(3, btScalar(number % 5), -2));
        world_.addRigidBody(&die);
    }

    // The world comes last, since it uses the rest until it is destroyed.
    btBoxShape die_shape_{btVector3(0.12f, 0.12f, 0.12f)};
    btRigidBody bowl_;
    std::deque<btRigidBody> dice_;
    World world_;
};

/// Records while the scene runs. The frames are kept only to judge the replay by.
std::vector<std::uint8_t> record(Scene &scene, std::vector<Frame> &frames) {
    motion::options options;
    options.position_error = position_bound;
    options.rotation_error = degrees_bound;
    options.ticks_per_second = frames_per_second;
    gabion::buffer<> scratch, out;
    auto encoder = expect(motion::encoder::begin(dice, options, grow(scratch)));

    std::vector<std::uint8_t> clip;
    auto append = [&](gabion::bytes next) { clip.insert(clip.end(), next.begin(), next.end()); };
    for (int tick = 0; tick < frame_count; tick++) {
        const Frame &frame = frames.emplace_back(scene.step());
        append(expect(encoder.push(tick, {frame, &Pose::position}, {frame, &Pose::rotation}, {}, grow(out))));
    }
    append(expect(encoder.finish(grow(out))));
    return clip;
}

double distance(const gabion::point<> &a, const gabion::point<> &b) {
    return std::hypot(double{a.x} - b.x, double{a.y} - b.y, double{a.z} - b.z);
}

/// From the rotation that takes one to the other. An arc cosine would be too coarse at such small angles.
double degrees_between(const motion::quaternion<> &a, const motion::quaternion<> &b) {
    btQuaternion turn = btQuaternion(a.x, a.y, a.z, a.w) * btQuaternion(b.x, b.y, b.z, b.w).inverse();
    return btDegrees(2 * std::atan2(std::hypot(turn.x(), turn.y(), turn.z()), std::abs(turn.w())));
}

bool replay_is_within_bounds(gabion::const_bytes bytes, const std::vector<Frame> &frames) {
    gabion::buffer<> scratch;
    auto cursor = expect(motion::cursor<>::init(expect(motion::clip<>::open(bytes)), grow(scratch)));
    Frame played(dice);
    double worst_distance = 0, worst_degrees = 0;
    std::int64_t tick = 0;
    for (const Frame &frame : frames) {
        expect(cursor.play(tick++, {played, &Pose::position}, {played, &Pose::rotation}));
        for (std::uint32_t i = 0; i < dice; i++) {
            worst_distance = std::max(worst_distance, distance(frame[i].position, played[i].position));
            worst_degrees = std::max(worst_degrees, degrees_between(frame[i].rotation, played[i].rotation));
        }
    }
    std::printf("replay: off by at most %.3f mm and %.4f degrees\n", worst_distance * 1000, worst_degrees);
    return worst_distance <= position_bound && worst_degrees <= degrees_bound;
}

/// There is no ground, so a die that the boxes do not hold falls for ever.
bool is_in_bowl(const Pose &die) { return die.position.y > 0.3f && die.position.y < 1.5f; }

} // namespace

int main() {
    gabion::boxes::options<> options;
    options.max_boxes = 48;
    Collider bowl(make_bowl().view(), options);
    Scene scene(bowl);
    std::vector<Frame> frames;
    std::vector<std::uint8_t> clip = record(scene, frames);

    auto held = std::count_if(frames.back().begin(), frames.back().end(), is_in_bowl);
    std::printf("bowl: %d boxes, which hold %td of %u dice\n", bowl.getNumChildShapes(), held, dice);
    std::printf("clip: %zu bytes, from %zu\n", clip.size(), frame_count * dice * sizeof(Pose));
    return replay_is_within_bounds(clip, frames) && held == dice ? EXIT_SUCCESS : EXIT_FAILURE;
}
