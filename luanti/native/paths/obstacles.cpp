#include "obstacles.hpp"

namespace gabion_luanti {
namespace {

/// A flight is tested in pieces of this many nodes, or of the agent's size. Longer ones look at more boxes beside it.
constexpr double piece_length = 3;
/// Each narrows the place at which a ball comes nearest to a box to two thirds.
constexpr int ball_rounds = 40;
/// Each halves the error of `farthest_clear`.
constexpr int halvings = 10;

bool touches(const Agent &agent, const Point &from, const Point &to, const Box &box) {
    const Box outer = box.grown(agent.reach());
    double enter = 0, leave = 1;
    for (size_t axis = 0; axis < 3; ++axis) {
        const double run = to[axis] - from[axis], below = outer.min[axis] - from[axis],
                     above = outer.max[axis] - from[axis];
        if ((below > 0 && below > run) || (above < 0 && above < run)) return false;
        if (run == 0) continue;
        enter = std::max(enter, std::min(below / run, above / run));
        leave = std::min(leave, std::max(below / run, above / run));
    }
    if (enter > leave) return false;
    if (agent.radius == 0) return true;

    // The distance from a box is convex along a line.
    const auto gap = [&](double share) {
        const Point point = between(from, to, share);
        return distance(point, box.nearest_to(point));
    };
    for (int round = 0; round < ball_rounds; ++round) {
        const double third = (leave - enter) / 3, early = gap(enter + third), late = gap(leave - third);
        if (std::min(early, late) <= agent.radius) return true;
        early < late ? leave -= third : enter += third;
    }
    return false;
}

} // namespace

/// The node, and those that the boxes of its shape reach into.
Range Obstacles::nodes_of(Shape shape, const Node &node) const {
    Range nodes = {node, node};
    if (shape > solid_shape)
        for (const Box &box : boxes_.at(shape))
            nodes = nodes.joined(Range::nodes_in(box.at(node).grown({-Agent::hair, -Agent::hair, -Agent::hair})));
    return nodes;
}

Range Obstacles::store(const Node &place, const BlockShapes &shapes) {
    const auto [entry, is_new] = blocks_.try_emplace(key_of(place));
    Block block;
    block.nodes = Range::of_group(place, block_bits);
    bool has_boxes = false;
    for (size_t row = 0; row < block.solid.size(); ++row) {
        for (size_t x = 0; x < block_side; ++x) {
            const Shape shape = shapes[row * block_side + x];
            block.solid[row] |= uint16_t((shape == solid_shape) << x);
            block.boxed[row] |= uint16_t((shape > solid_shape) << x);
            block.solid_count += shape == solid_shape;
        }
        has_boxes |= block.boxed[row] != 0;
    }
    if (has_boxes) block.shapes.assign(shapes.begin(), shapes.end());

    Range changed = Range::none();
    if (is_new) {
        if (!block.is_solid()) changed = block.nodes.grown(has_boxes ? overhang : 0);
    } else if (const Block &old = entry->second; old.solid != block.solid || old.shapes != block.shapes) {
        size_t index = 0;
        block.nodes.for_each([&](const Node &node) {
            const Shape before = old.at(index), now = shapes[index++];
            if (before != now) changed = changed.joined(nodes_of(before, node)).joined(nodes_of(now, node));
        });
    }
    entry->second = std::move(block);
    return changed;
}

bool Obstacles::holds(const Agent &agent, const Point &point) const {
    // A point may lie on the bounds.
    return bounds.grown(each([&](size_t axis) { return Agent::least_half - agent.reach()[axis]; })).holds(point);
}

bool Obstacles::is_clear(const Agent &agent, const Point &from, const Point &to) const {
    if (!holds(agent, from) || !holds(agent, to)) return false;
    const Point reach = agent.reach();
    const int32_t pieces = 1 + round_down(distance(from, to) / std::max(piece_length, 2 * reach[0]));
    for (int32_t piece = 0; piece < pieces; ++piece) {
        const Point start = between(from, to, double(piece) / pieces),
                    end = between(from, to, double(piece + 1) / pieces);
        const auto is_touched = [&](const Box &box) { return touches(agent, start, end, box); };
        if (any_box(Box::around(start, end).grown(reach), is_touched)) return false;
    }
    return true;
}

Point Obstacles::farthest_clear(const Agent &agent, const Point &from, const Point &to) const {
    if (is_clear(agent, from, to)) return to;
    double clear = 0;
    for (int halving = 1; halving <= halvings; ++halving) {
        const double share = clear + 1.0 / (1 << halving);
        if (is_clear(agent, from, between(from, to, share))) clear = share;
    }
    return between(from, to, clear);
}

} // namespace gabion_luanti
