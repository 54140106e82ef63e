// A Bullet world with the usual parts.
#pragma once

#include <btBulletDynamicsCommon.h>

struct WorldParts {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
};

/// Declare it after its bodies, since it uses them until it is destroyed.
struct World : private WorldParts, btDiscreteDynamicsWorld {
    World() : btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration) {}
};

/// Lets go of one body at `start`, over a fixed one, and says where it is some seconds later.
inline btVector3 let_go(btCollisionShape &moving, const btVector3 &start, btCollisionShape &fixed, int seconds) {
    constexpr int steps_per_second = 240;
    btVector3 inertia;
    moving.calculateLocalInertia(1, inertia);
    btRigidBody body(1, nullptr, &moving, inertia), ground(0, nullptr, &fixed);
    body.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), start));
    World world;
    world.addRigidBody(&ground);
    world.addRigidBody(&body);
    for (int step = 0; step < seconds * steps_per_second; step++) world.stepSimulation(1.0f / steps_per_second, 0);
    return body.getCenterOfMassPosition();
}
