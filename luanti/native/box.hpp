// Points and boxes, in the map's coordinates.
#pragma once

#include "binding.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace gabion_luanti {

/// The array of `value(axis)`.
template <class Value> auto each(Value value) {
    return std::array<decltype(value(0)), 3>{value(0), value(1), value(2)};
}

inline Point between(const Point &from, const Point &to, double share) {
    return each([&](size_t axis) { return from[axis] + (to[axis] - from[axis]) * share; });
}

inline double distance(const Point &from, const Point &to) {
    const Point run = each([&](size_t axis) { return to[axis] - from[axis]; });
    return std::sqrt(run[0] * run[0] + run[1] * run[1] + run[2] * run[2]);
}

struct Box {
    static Box around(const Point &from, const Point &to) {
        return {each([&](size_t axis) { return std::min(from[axis], to[axis]); }),
                each([&](size_t axis) { return std::max(from[axis], to[axis]); })};
    }

    Box grown(const Point &by) const {
        return {each([&](size_t axis) { return min[axis] - by[axis]; }),
                each([&](size_t axis) { return max[axis] + by[axis]; })};
    }

    /// For a box that is relative to a node.
    Box at(const Node &node) const {
        return {each([&](size_t axis) { return min[axis] + node[axis]; }),
                each([&](size_t axis) { return max[axis] + node[axis]; })};
    }

    Point nearest_to(const Point &point) const {
        return each([&](size_t axis) { return std::max(min[axis], std::min(point[axis], max[axis])); });
    }

    bool holds(const Point &point) const {
        const auto along = [&](size_t axis) { return min[axis] <= point[axis] && point[axis] <= max[axis]; };
        return along(0) && along(1) && along(2);
    }

    /// The shares of a straight way at which it enters and leaves the box, if it meets it.
    std::optional<std::array<double, 2>> crossing(const Point &from, const Point &to) const {
        double enter = 0, leave = 1;
        for (size_t axis = 0; axis < 3; ++axis) {
            const double run = to[axis] - from[axis], below = min[axis] - from[axis], above = max[axis] - from[axis];
            if ((below > 0 && below > run) || (above < 0 && above < run)) return {};
            if (run == 0) continue;
            enter = std::max(enter, (run > 0 ? below : above) / run);
            leave = std::min(leave, (run > 0 ? above : below) / run);
        }
        if (enter > leave) return {};
        return {{enter, leave}};
    }

    Point min, max;
};

} // namespace gabion_luanti
