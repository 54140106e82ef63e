// Gabion with Bullet: rolls balls down a gentle ramp with kerbs, which is turned about the vertical.
//
// It fails unless every ball gets down the hulls and the oriented boxes. Axis-aligned boxes make stairs, and stop some.
#include "collider.hpp"
#include "mesh.hpp"
#include "world.hpp"

namespace {

constexpr int balls = 20;
constexpr float length = 6, radius = 0.1f;

/// From the ramp's own axes, in which it runs down along x, to the world's.
const btTransform pose(btQuaternion({0, 1, 0}, btRadians(37)) * btQuaternion({0, 0, 1}, btRadians(-8)));

/// A channel, whose floor is at y = 0. Each end is closed by a ring that is drawn in to a point under each kerb.
Mesh make_ramp() {
    const gabion::vec2<float> outline[] = {{-1.3f, -0.3f}, {-1.3f, 0.4f}, {-1, 0.4f},   {-1, 0},
                                           {1, 0},         {1, 0.4f},     {1.3f, 0.4f}, {1.3f, -0.3f}};
    Mesh mesh;
    for (auto [z, y] : outline) mesh.vertices.push_back(pose({0, -0.15f, std::copysign(1.15f, z)}));
    for (auto [z, y] : outline) mesh.vertices.push_back(pose({0, y, z}));
    for (auto [z, y] : outline) mesh.vertices.push_back(pose({length, y, z}));
    for (auto [z, y] : outline) mesh.vertices.push_back(pose({length, -0.15f, std::copysign(1.15f, z)}));
    mesh.join_rings(std::size(outline));
    return mesh;
}

/// There is no ground, so a ball that gets down flies on past the ramp's foot.
int balls_that_get_down(const char *name, Collider &&ramp) {
    btSphereShape ball(radius);
    int count = 0;
    for (int i = 0; i < balls; i++) {
        btVector3 start(0.4f + 0.3f * btScalar(i / 5), radius + 0.05f, 0.35f * btScalar(i % 5 - 2));
        btVector3 end = let_go(ball, pose(start), ramp, 5);
        count += btVector3(end.x(), 0, end.z()).dot(pose({1, 0, 0})) > length;
    }
    std::printf("ramp: %d of %d balls roll down %d %s\n", count, balls, ramp.getNumChildShapes(), name);
    return count;
}

} // namespace

int main() {
    const Mesh ramp = make_ramp();
    gabion::shapes::options hulls, boxes;
    boxes.kind = GABION_SHAPES_BOX;
    gabion::boxes::options<> aligned;

    int down_hulls = balls_that_get_down("hulls", {ramp.view(), hulls});
    int down_boxes = balls_that_get_down("oriented boxes", {ramp.view(), boxes});
    int down_aligned = balls_that_get_down("axis-aligned boxes", {ramp.view(), aligned});
    return down_hulls == balls && down_boxes == balls && down_aligned < balls ? EXIT_SUCCESS : EXIT_FAILURE;
}
