// Judges a clip by the frames that the simulation had.
#pragma once

#include <algorithm>
#include <cmath>

#include <LinearMath/btQuaternion.h>

#include "expect.hpp"
#include "frame.hpp"

inline double distance(const gabion::point<> &a, const gabion::point<> &b) {
    return std::hypot(double{a.x} - b.x, double{a.y} - b.y, double{a.z} - b.z);
}

/// From the rotation that takes one to the other. An arc cosine would be too coarse at such small angles.
inline double degrees_between(const gabion::quaternion<> &a, const gabion::quaternion<> &b) {
    btQuaternion turn = btQuaternion(a.x, a.y, a.z, a.w) * btQuaternion(b.x, b.y, b.z, b.w).inverse();
    return btDegrees(2 * std::atan2(std::hypot(turn.x(), turn.y(), turn.z()), std::abs(turn.w())));
}

/// Whether the clip holds just the frames from `first` on, each within the bounds.
inline bool replay_is_within_bounds(gabion::const_bytes bytes, const std::vector<Frame> &frames,
                                    std::size_t first = 0) {
    gabion::buffer<> scratch;
    auto clip = expect(gabion::motion::clip<>::open(bytes));
    auto cursor = expect(gabion::motion::cursor<>::init(clip, gabion::grow(scratch)));
    Frame played(frames.back().size());
    double worst_distance = 0, worst_degrees = 0;
    for (std::size_t tick = first; tick < frames.size(); tick++) {
        expect(cursor.play(static_cast<std::int64_t>(tick), {played, &Pose::position}, {played, &Pose::rotation}));
        for (std::size_t i = 0; i < played.size(); i++) {
            worst_distance = std::max(worst_distance, distance(frames[tick][i].position, played[i].position));
            worst_degrees = std::max(worst_degrees, degrees_between(frames[tick][i].rotation, played[i].rotation));
        }
    }
    std::uint32_t count = expect(clip.describe()).frames;
    std::printf("replay: %u frames, off by at most %.3f mm and %.4f degrees\n", count, worst_distance * 1000,
                worst_degrees);
    return count == frames.size() - first && worst_distance <= position_bound && worst_degrees <= degrees_bound;
}
