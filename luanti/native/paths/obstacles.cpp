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
    const auto crossing = box.grown(agent.reach()).crossing(from, to);
    if (!crossing) return false;
    if (agent.radius == 0) return true;

    // The distance from a box is convex along a line.
    const auto gap = [&](double share) {
        const Point point = between(from, to, share);
        return distance(point, box.nearest_to(point));
    };
    auto [enter, leave] = *crossing;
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

Range Obstacles::store(const Node &first, const std::vector<Run> &runs) {
    const Node place = Range{first, first}.groups(block_bits).low;
    const auto [entry, is_new] = blocks_.try_emplace(key_of(place), Range::of_group(place, block_bits));
    Block &block = entry->second;
    const Node &corner = block.nodes.low;
    Range changed = is_new ? block.nodes.grown(overhang) : Range::none();
    int32_t index = ((first[2] - corner[2]) * block_side + first[1] - corner[1]) * block_side + first[0] - corner[0];
    for (const auto [shape, count] : runs) {
        const int32_t end = std::min(index + count, block_volume);
        while (index < end) {
            const int32_t row = index / block_side, x = index % block_side,
                          length = std::min(end - index, block_side - x);
            const Node node = {corner[0] + x, corner[1] + row % block_side, corner[2] + row / block_side};
            changed = changed.joined(store_in_row(block, size_t(row), node, length, shape));
            index += length;
        }
    }
    return changed;
}

Range Obstacles::store_in_row(Block &block, size_t row, Node node, int32_t length, Shape shape) const {
    const size_t first = uint32_t(node[0]) % block_side;
    const uint32_t bits = ((1u << length) - 1) << first;
    const uint32_t solid = shape == solid_shape ? bits : 0, boxed = shape > solid_shape ? bits : 0;
    Range changed = Range::none();
    if ((block.solid[row] & bits) == solid && !boxed && !(block.boxed[row] & bits)) return changed;

    if (boxed) block.shapes.resize(block_volume);
    for (size_t x = first; x < first + size_t(length); ++x, ++node[0]) {
        const Shape before = block.at(row, x);
        if (before == shape) continue;
        changed = changed.joined(nodes_of(before, node)).joined(nodes_of(shape, node));
        block.solid_count += (shape == solid_shape) - (before == solid_shape);
        if (boxed) block.shapes[row * block_side + x] = shape;
    }
    block.solid[row] = uint16_t((block.solid[row] & ~bits) | solid);
    block.boxed[row] = uint16_t((block.boxed[row] & ~bits) | boxed);
    return changed;
}

bool Obstacles::holds(const Agent &agent, const Point &point) const {
    // A point may lie on the bounds.
    return bounds.grown(each([&](size_t axis) { return Agent::least_half - agent.reach()[axis]; })).holds(point);
}

bool Obstacles::is_clear(const Agent &agent, const Point &from, const Point &to) const {
    if (!holds(agent, from) || !holds(agent, to)) return false;
    const Point reach = agent.reach();
    const int32_t pieces =
        1 + round_down(distance(from, to) / std::max(piece_length, 2 * std::max(reach[0], reach[2])));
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
