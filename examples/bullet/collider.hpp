// From a mesh to a Bullet shape, by Gabion's convex parts or its axis-aligned boxes.
#pragma once

#include <deque>
#include <vector>

#include <btBulletCollisionCommon.h>
#include <gabion.hpp>

#include "expect.hpp"

/// A compound shape that owns its children.
class Collider : public btCompoundShape {
  public:
    /// Bullet pads a hull by its margin, and rounds a box's edges by it. The default of 0.04 would close small holes.
    static constexpr btScalar margin = 0.001f;

    Collider(const gabion::mesh<> &mesh, const gabion::shapes::options &options) {
        gabion::buffer<> scratch;
        std::vector<gabion::shapes::part> parts;
        expect(gabion::shapes::fit(mesh, options, gabion::grow(scratch), gabion::grow(parts)));
        for (const auto &part : parts) {
            if (options.kind == GABION_SHAPES_BOX) {
                const auto &[center, half_size, q] = part.oriented_box;
                btTransform pose(btQuaternion(q[0], q[1], q[2], q[3]), vector(center));
                add(pose, boxes_.emplace_back(vector(half_size)));
            } else {
                btConvexHullShape &hull = hulls_.emplace_back();
                for (const auto &vertex : gabion::shapes::vertices(part)) hull.addPoint(vector(vertex));
                add(btTransform::getIdentity(), hull);
            }
        }
    }

    Collider(const gabion::mesh<> &mesh, const gabion::boxes::options<> &options) {
        gabion::buffer<> scratch;
        std::vector<gabion::boxes::box<>> boxes;
        expect(gabion::boxes::fit(mesh, options, gabion::grow(scratch), gabion::grow(boxes)));
        for (const auto &box : boxes) {
            btVector3 low = vector(box.bounds.min), high = vector(box.bounds.max);
            add(btTransform(btQuaternion::getIdentity(), (low + high) / 2), boxes_.emplace_back((high - low) / 2));
        }
    }

  private:
    static btVector3 vector(const gabion::point<> &point) { return point.as<btVector3>(); }

    void add(const btTransform &pose, btConvexShape &child) {
        child.setMargin(margin);
        addChildShape(pose, &child);
    }

    std::deque<btBoxShape> boxes_;
    std::deque<btConvexHullShape> hulls_;
};
