// Gabion with Bullet: fits collision boxes to a bowl, drops dice into it, records their motion and plays it back.
//
// It fails unless the boxes hold every die, and every frame of the replay is within the bounds that were asked for.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <vector>

#include <btBulletDynamicsCommon.h>
#include <gabion.hpp>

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

template <class T> T expect(gabion::result<T> result) {
    if (!result) {
        std::fprintf(stderr, "gabion: %s\n", result.message());
        std::exit(EXIT_FAILURE);
    }
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// A bowl, turned from its outline. Being hollow, it is a shape for which a convex hull will not do.
struct Bowl {
    std::vector<gabion::point<>> vertices;
    std::vector<std::uint32_t> indices;

    Bowl() {
        constexpr std::uint32_t segments = 32;
        const gabion::vec2<float> outline[] = {{0, 0}, {1.4f, 0}, {2, 1.5f}, {1.6f, 1.5f}, {1.1f, 0.3f}, {0, 0.3f}};
        for (auto [radius, height] : outline) {
            for (std::uint32_t i = 0; i < segments; i++) {
                float angle = SIMD_2_PI * static_cast<float>(i) / segments;
                vertices.emplace_back(radius * std::cos(angle), height, radius * std::sin(angle));
            }
        }
        for (std::uint32_t a = 0; a + segments < vertices.size(); a++) {
            std::uint32_t b = a - a % segments + (a + 1) % segments;
            indices.insert(indices.end(), {a, a + segments, b, b, a + segments, b + segments});
        }
    }
};

std::vector<gabion::boxes::box<>> fit_boxes(const Bowl &bowl) {
    gabion::boxes::options<> options;
    options.max_boxes = 48;
    gabion::buffer<> scratch;
    std::vector<gabion::boxes::box<>> boxes;
    expect(gabion::boxes::fit(gabion::make_mesh(bowl.vertices, bowl.indices), options, grow(scratch), grow(boxes)));
    return boxes;
}

class Scene {
  public:
    explicit Scene(const std::vector<gabion::boxes::box<>> &boxes) {
        for (const auto &box : boxes) {
            auto low = gabion::point<>(box.bounds.min).as<btVector3>();
            auto high = gabion::point<>(box.bounds.max).as<btVector3>();
            btTransform centre(btQuaternion::getIdentity(), (low + high) / 2);
            bowl_shape_.addChildShape(centre, &box_shapes_.emplace_back((high - low) / 2));
        }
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
    std::deque<btBoxShape> box_shapes_;
    btCompoundShape bowl_shape_;
    btBoxShape die_shape_{btVector3(0.12f, 0.12f, 0.12f)};
    btRigidBody bowl_{0, nullptr, &bowl_shape_};
    std::deque<btRigidBody> dice_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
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
    auto boxes = fit_boxes(Bowl());
    Scene scene(boxes);
    std::vector<Frame> frames;
    std::vector<std::uint8_t> clip = record(scene, frames);

    auto held = std::count_if(frames.back().begin(), frames.back().end(), is_in_bowl);
    std::printf("bowl: %zu boxes, which hold %td of %u dice\n", boxes.size(), held, dice);
    std::printf("clip: %zu bytes, from %zu\n", clip.size(), frame_count * dice * sizeof(Pose));
    return replay_is_within_bounds(clip, frames) && held == dice ? EXIT_SUCCESS : EXIT_FAILURE;
}
