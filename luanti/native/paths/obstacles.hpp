// A copy of what blocks the way in a part of the map, by map block, and the exact test of a flight against it.
#pragma once

#include "geometry.hpp"

#include <unordered_map>

namespace gabion_luanti {

/// What one node is to a path: free, solid, or the number of a list of boxes. As in the mod's path/rules.lua.
using Shape = uint32_t;
constexpr Shape free_shape = 0, solid_shape = 1;

constexpr int block_bits = 4, block_side = 1 << block_bits, block_volume = 1 << 3 * block_bits;

/// Nodes of one shape that follow each other in a map block, where x runs fastest, then y.
struct Run {
    Shape shape;
    int32_t count;
};

class Obstacles {
  public:
    /// How many nodes past its own a node's boxes can stop anything.
    static constexpr int32_t overhang = 1;

    /// All is solid until it is stored, and so is all that boxes of a block that is not stored could reach into.
    explicit Obstacles(const Range &nodes) : bounds(nodes.box()) {}

    bool knows(Shape shape) const { return shape <= solid_shape || boxes_.count(shape); }
    /// The boxes are relative to their node.
    void define(Shape shape, std::vector<Box> boxes) { boxes_[shape] = std::move(boxes); }
    /// Stores nodes of one block, of shapes that are known. Gives the nodes in which anything has changed.
    Range store(const Node &first, const std::vector<Run> &runs);

    /// Whether the agent can fly straight from one point to the other, inside the bounds.
    bool is_clear(const Agent &agent, const Point &from, const Point &to) const;
    /// How far it gets on that way, if it is clear at its start.
    Point farthest_clear(const Agent &agent, const Point &from, const Point &to) const;

    /// Calls `test(box)` until it holds, with boxes that cover all that blocks within `region`.
    template <class Test> bool any_box(const Box &region, Test test) const {
        const Range nodes = Range::nodes_in(region);
        bool found = false;
        nodes.grown(overhang).groups(block_bits).for_each([&](const Node &block) {
            found = found || any_box_of_block(block, nodes, test);
        });
        return found;
    }

    /// Calls `visit` with the nodes of each block that is not solid throughout.
    template <class Visit> void for_each_open_block(Visit visit) const {
        for (const auto &[key, block] : blocks_)
            if (!block.is_solid()) visit(block.nodes);
    }

    const Box bounds;

  private:
    using Rows = std::array<uint16_t, block_side * block_side>;

    struct Block {
        explicit Block(const Range &its_nodes) : nodes(its_nodes) { solid.fill(UINT16_MAX); }

        Shape at(size_t row, size_t x) const {
            return boxed[row] >> x & 1 ? shapes[row * block_side + x] : Shape(solid[row] >> x & 1);
        }

        bool is_solid() const { return solid_count == block_volume; }

        Range nodes;
        /// A bit for each node: whether it is solid, and whether it has boxes.
        Rows solid, boxed = {};
        /// Those of the nodes that have boxes. Empty until there is one.
        std::vector<Shape> shapes;
        int32_t solid_count = block_volume;
    };

    bool holds(const Agent &agent, const Point &point) const;
    Range nodes_of(Shape shape, const Node &node) const;
    Range store_in_row(Block &block, size_t row, Node node, int32_t length, Shape shape) const;

    static uint64_t key_of(const Node &block) {
        return uint64_t(uint16_t(block[0])) << 32 | uint64_t(uint16_t(block[1])) << 16 | uint16_t(block[2]);
    }

    /// Calls `test(run, index of its first node)` until it holds, for each run of set bits among these nodes of a
    /// block.
    template <class Test> static bool any_run(const Rows &rows, const Range &nodes, Test test) {
        if (nodes.is_empty()) return false;
        const uint32_t wanted = (1u << nodes.side(0)) - 1, first = uint32_t(nodes.low[0]) % block_side;
        for (int32_t z = nodes.low[2]; z <= nodes.high[2]; ++z) {
            for (int32_t y = nodes.low[1]; y <= nodes.high[1]; ++y) {
                const size_t row = uint32_t(z) % block_side * block_side + uint32_t(y) % block_side;
                int32_t x = nodes.low[0];
                for (uint32_t bits = rows[row] >> first & wanted; bits;) {
                    for (; !(bits & 1); bits >>= 1) ++x;
                    const int32_t start = x;
                    for (; bits & 1; bits >>= 1) ++x;
                    if (test(Range{{start, y, z}, {x - 1, y, z}}, row * block_side + uint32_t(start) % block_side))
                        return true;
                }
            }
        }
        return false;
    }

    template <class Test> bool any_box_of_block(const Node &place, const Range &nodes, Test &test) const {
        const auto entry = blocks_.find(key_of(place));
        const Range own = Range::of_group(place, block_bits);
        const Range inside = nodes.within(own.grown(entry == blocks_.end() ? overhang : 0));
        if (entry == blocks_.end() || entry->second.is_solid()) return !inside.is_empty() && test(inside.box());
        const Block &block = entry->second;
        const auto test_solid = [&](const Range &run, size_t) { return test(run.box()); };
        const auto test_boxed = [&](const Range &run, size_t index) {
            for (Node node = run.low; node[0] <= run.high[0]; ++node[0]) {
                for (const Box &box : boxes_.at(block.shapes[index++]))
                    if (test(box.at(node))) return true;
            }
            return false;
        };
        return (block.solid_count > 0 && any_run(block.solid, inside, test_solid)) ||
               (!block.shapes.empty() && any_run(block.boxed, nodes.grown(overhang).within(own), test_boxed));
    }

    std::unordered_map<uint64_t, Block> blocks_;
    std::unordered_map<Shape, std::vector<Box>> boxes_;
};

} // namespace gabion_luanti
