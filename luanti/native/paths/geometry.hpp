// Ranges and agents, in the map's coordinates.
#pragma once

#include "../box.hpp"

namespace gabion_luanti {

inline int32_t round_down(double value) { return int32_t(std::floor(value)); }
inline int32_t round_up(double value) { return int32_t(std::ceil(value)); }

/// Nodes, blocks, stations or tiles, from `low` to `high`, both included.
struct Range {
    /// What any `joined` starts from.
    static Range none() { return {{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}}; }

    /// The nodes that a box reaches into.
    static Range nodes_in(const Box &box) {
        return {each([&](size_t axis) { return round_up(box.min[axis] - 0.5); }),
                each([&](size_t axis) { return round_down(box.max[axis] + 0.5); })};
    }

    /// The items of one group, of which each has 2^bits a side.
    static Range of_group(const Node &group, int bits) {
        return {each([&](size_t axis) { return group[axis] * (1 << bits); }),
                each([&](size_t axis) { return (group[axis] + 1) * (1 << bits) - 1; })};
    }

    /// The groups that hold these items.
    Range groups(int bits) const {
        return {each([&](size_t axis) { return low[axis] >> bits; }),
                each([&](size_t axis) { return high[axis] >> bits; })};
    }

    /// The box that these nodes fill.
    Box box() const {
        return {each([&](size_t axis) { return low[axis] - 0.5; }),
                each([&](size_t axis) { return high[axis] + 0.5; })};
    }

    bool is_empty() const { return low[0] > high[0] || low[1] > high[1] || low[2] > high[2]; }
    int32_t side(size_t axis) const { return high[axis] - low[axis] + 1; }

    Range grown(int32_t by) const {
        return {each([&](size_t axis) { return low[axis] - by; }), each([&](size_t axis) { return high[axis] + by; })};
    }

    Range within(const Range &other) const {
        return {each([&](size_t axis) { return std::max(low[axis], other.low[axis]); }),
                each([&](size_t axis) { return std::min(high[axis], other.high[axis]); })};
    }

    Range joined(const Range &other) const {
        return {each([&](size_t axis) { return std::min(low[axis], other.low[axis]); }),
                each([&](size_t axis) { return std::max(high[axis], other.high[axis]); })};
    }

    template <class Visit> void for_each(Visit visit) const {
        for (int32_t z = low[2]; z <= high[2]; ++z)
            for (int32_t y = low[1]; y <= high[1]; ++y)
                for (int32_t x = low[0]; x <= high[0]; ++x) visit(Node{x, y, z});
    }

    Node low, high;
};

/// A box or a ball round a point. It is a hair smaller than it was asked for, so it passes a gap as wide as itself.
struct Agent {
    /// A point is this large, so that it is blocked on a node's face, and slips through no seam.
    static constexpr double least_half = 1.0 / 256;
    static constexpr double hair = 1e-6;
    /// The engine keeps positions as floats, so far from the origin an entity that rests on a box is this deep in it.
    static constexpr double engine_error = 1.0 / 256;

    static Agent of_size(const Point &size, double radius) {
        if (radius > least_half) return {{0, 0, 0}, radius - hair};
        return {each([&](size_t axis) { return std::max(size[axis] / 2 - hair, least_half); }), 0};
    }

    /// The agent as it is tested at places that the engine has rounded.
    Agent lenient() const {
        const auto less = [](double size) { return size == 0 ? 0 : std::max(size - engine_error, least_half); };
        return {each([&](size_t axis) { return less(half[axis]); }), less(radius)};
    }

    /// The agent whose chart serves this one. Balls of nearly one size share a chart.
    Agent charted() const {
        constexpr double radii_per_node = 16;
        return {half, radius > 0 ? std::ceil(radius * radii_per_node) / radii_per_node - hair : 0};
    }

    Point reach() const {
        return each([&](size_t axis) { return half[axis] + radius; });
    }

    bool operator==(const Agent &other) const { return half == other.half && radius == other.radius; }

    Point half;
    double radius;
};

} // namespace gabion_luanti
