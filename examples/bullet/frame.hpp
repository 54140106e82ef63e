// The poses of a simulation, and how closely they are recorded.
#pragma once

#include <vector>

#include <gabion.hpp>

struct Pose {
    gabion::point<> position;
    gabion::quaternion<> rotation;
};

using Frame = std::vector<Pose>;

constexpr int frames_per_second = 120;
constexpr float position_bound = 0.001f, degrees_bound = 0.1f;

/// A frame's number is its tick.
inline gabion::motion::options recording_options() {
    gabion::motion::options options;
    options.position_error = position_bound;
    options.rotation_error = degrees_bound;
    options.ticks_per_second = frames_per_second;
    return options;
}
