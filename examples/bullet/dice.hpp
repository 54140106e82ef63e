// Dice that tumble over one fixed shape.
#pragma once

#include <deque>

#include "frame.hpp"
#include "world.hpp"

class Dice {
  public:
    static constexpr btScalar size = 0.24f;

    explicit Dice(btCollisionShape &ground) : ground_(0, nullptr, &ground) { world_.addRigidBody(&ground_); }

    btRigidBody &add(const btVector3 &place, const btQuaternion &turn = btQuaternion::getIdentity()) {
        btVector3 inertia;
        shape_.calculateLocalInertia(1, inertia);
        btRigidBody &die = dice_.emplace_back(1.0f, nullptr, &shape_, inertia);
        die.setCenterOfMassTransform(btTransform(turn, place));
        world_.addRigidBody(&die);
        return die;
    }

    /// Throws the dice within `radius` away from a point.
    void blast(const btVector3 &centre, btScalar radius, btScalar speed) {
        for (btRigidBody &die : dice_) {
            btVector3 away = die.getCenterOfMassPosition() - centre;
            if (away.length() > radius) continue;
            die.activate();
            die.applyCentralImpulse(away.safeNormalize() * speed);
        }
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
    // The world comes last, since it uses the rest until it is destroyed.
    btBoxShape shape_{btVector3(size, size, size) / 2};
    btRigidBody ground_;
    std::deque<btRigidBody> dice_;
    World world_;
};
