// Fences. Gabion's block (x, y, z) is Luanti's node (x, y, z), but is measured from its low corner, not its middle.

#include "box.hpp"

#include <algorithm>
#include <cmath>

namespace gabion_luanti {
namespace {

using Piece = gabion_fence_piece_f32;

constexpr double corner_to_middle = 0.5;
constexpr uint32_t spare_capacity = 64;
/// The grid that fence/shapes.lua has node types for.
constexpr double steps_per_node = 4;

/// A fence in memory that grows as it fills.
class Fence {
  public:
    static constexpr const char *name = "gabion fence";

    explicit Fence(const gabion_fence_options_f32 &options) {
        const gabion_fence_capacity capacity = {spare_capacity, spare_capacity, spare_capacity};
        memory_ = memory_for(capacity);
        require(gabion_fence_init_f32(&capacity, &options, memory_.data.get(), memory_.size, &fence_));
    }

    explicit Fence(const std::vector<uint8_t> &saved) { load(saved); }

    gabion_fence *get() const { return fence_; }

    std::vector<uint8_t> save() const {
        return collect<uint8_t>([&](auto... output) { return gabion_fence_save(fence_, output...); });
    }

    /// Makes a change, with more room if it needs that.
    template <class Change> gabion_status edit(Change change) {
        const gabion_status status = change(fence_);
        if (status != GABION_FULL) return status;
        load(save());
        return change(fence_);
    }

  private:
    static Memory memory_for(const gabion_fence_capacity &capacity) {
        return Memory(gabion_fence_memory_size(&capacity));
    }

    void load(const std::vector<uint8_t> &saved) {
        gabion_fence_capacity capacity;
        require(gabion_fence_saved_counts(saved.data(), saved.size(), &capacity));
        for (uint32_t *count : {&capacity.poles, &capacity.spans, &capacity.breaks}) *count += *count + spare_capacity;
        Memory memory = memory_for(capacity);
        gabion_fence *fence = nullptr;
        require(gabion_fence_load(saved.data(), saved.size(), &capacity, memory.data.get(), memory.size, &fence));
        memory_ = std::move(memory);
        fence_ = fence;
    }

    Memory memory_;
    gabion_fence *fence_ = nullptr;
};

Point in_world(const int32_t block[3], const float offset[3]) {
    Point point;
    for (size_t axis = 0; axis < 3; ++axis) point[axis] = block[axis] - corner_to_middle + offset[axis];
    return point;
}

void in_block(const Point &point, const Node &block, float offset[3]) {
    for (size_t axis = 0; axis < 3; ++axis) offset[axis] = float(point[axis] - block[axis] + corner_to_middle);
}

/// The point of that grid on the surface of a node that is nearest to `point`.
Point snap_to_surface(Point point, const int32_t node[3]) {
    size_t outermost = 0;
    for (size_t axis = 0; axis < 3; ++axis) {
        point[axis] = std::clamp(point[axis] - node[axis], -corner_to_middle, corner_to_middle);
        if (std::abs(point[axis]) > std::abs(point[outermost])) outermost = axis;
    }
    point[outermost] = std::copysign(corner_to_middle, point[outermost]);
    for (size_t axis = 0; axis < 3; ++axis) {
        point[axis] = node[axis] + std::round(point[axis] * steps_per_node) / steps_per_node;
    }
    return point;
}

bool is_bent(const Piece &piece) {
    return !(piece.flags & GABION_FENCE_BROKEN) && piece.flags & (GABION_FENCE_BENT_ENTRY | GABION_FENCE_BENT_EXIT);
}

/// A piece as it is drawn, collided with and touched.
///
/// The library bends a piece in its middle, which would take thousands of node types. Here the whole piece turns that
/// way, and ends on the grid: so it has the shape of some straight piece, whose type it shares.
struct Line {
    explicit Line(const Piece &piece)
        : entry(in_world(piece.block, piece.entry)), exit(in_world(piece.block, piece.exit)) {
        if (!is_bent(piece)) return;
        float points[9];
        require(gabion_fence_centre_line_f32(&piece, points));
        const auto turn_about = [&](Point pivot, const float *tip) {
            for (size_t axis = 0; axis < 3; ++axis) pivot[axis] += 2 * (tip[axis] - points[3 + axis]);
            return snap_to_surface(pivot, piece.block);
        };
        if (piece.flags & GABION_FENCE_BENT_ENTRY) entry = turn_about(exit, points);
        if (piece.flags & GABION_FENCE_BENT_EXIT) exit = turn_about(entry, points + 6);
    }

    bool meets(const Box &box) const { return box.crossing(entry, exit).has_value(); }

    Point entry, exit;
};

void set_point(lua_State *L, const char *key, const Point &point) {
    push_point(L, point);
    lua_setfield(L, -2, key);
}

void set_node(lua_State *L, const char *key, const int32_t node[3]) {
    push_node(L, node);
    lua_setfield(L, -2, key);
}

void set_number(lua_State *L, const char *key, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

void set_flag(lua_State *L, const char *key, uint32_t bits) {
    lua_pushboolean(L, bits != 0);
    lua_setfield(L, -2, key);
}

/// Pushes {pos, from, to, level, entry, exit, broken, live, bent}. A bent piece's `bent` is its line, {entry, exit}.
void push_piece(lua_State *L, const Piece &piece) {
    lua_createtable(L, 0, 9);
    set_node(L, "pos", piece.block);
    set_node(L, "from", piece.cable.from.block);
    set_node(L, "to", piece.cable.to.block);
    set_number(L, "level", piece.level + 1);
    set_point(L, "entry", in_world(piece.block, piece.entry));
    set_point(L, "exit", in_world(piece.block, piece.exit));
    set_flag(L, "broken", piece.flags & GABION_FENCE_BROKEN);
    set_flag(L, "live", piece.flags & GABION_FENCE_LIVE);
    if (is_bent(piece)) {
        const Line line(piece);
        lua_createtable(L, 0, 2);
        set_point(L, "entry", line.entry);
        set_point(L, "exit", line.exit);
        lua_setfield(L, -2, "bent");
    }
}

int push_pieces(lua_State *L, const std::vector<Piece> &pieces) {
    push_list(L, pieces, [&](const Piece &piece) { push_piece(L, piece); });
    return 1;
}

/// Whether a search found something. Any other failure throws.
bool is_found(gabion_status status) {
    if (status == GABION_NOT_FOUND || status == GABION_NO_SUCH_POLE) return false;
    require(status);
    return true;
}

int push_nil(lua_State *L) {
    lua_pushnil(L);
    return 1;
}

/// What names a piece, read from a table that `push_piece` made.
struct PieceName {
    PieceName(lua_State *L, int index) {
        require_table(L, index, "piece");
        block = read_node(L, push_field(L, index, "pos"), "piece.pos");
        from = read_node(L, push_field(L, index, "from"), "piece.from");
        to = read_node(L, push_field(L, index, "to"), "piece.to");
        level = uint32_t(read_integer(L, push_field(L, index, "level"), "piece.level", 1, GABION_FENCE_MAX_LEVELS) - 1);
        lua_pop(L, 4);
    }

    bool names(const Piece &piece) const {
        return piece.level == level && std::equal(from.begin(), from.end(), piece.cable.from.block) &&
               std::equal(to.begin(), to.end(), piece.cable.to.block);
    }

    Node block, from, to;
    uint32_t level;
};

std::vector<Piece> pieces_in(const Fence &fence, const Node &low, const Node &high) {
    return collect<Piece>(
        [&](auto... output) { return gabion_fence_pieces_in_f32(fence.get(), low.data(), high.data(), output...); });
}

// fence_slices(entry, exit, width, count, is_wall) -> boxes; all from the middle of a node
int slices(lua_State *L) {
    Piece piece = {};
    in_block(read_point(L, 1, "entry"), {}, piece.entry);
    in_block(read_point(L, 2, "exit"), {}, piece.exit);
    piece.cable.width = float(read_number(L, 3, "width", 0, 1));
    gabion_fence_slice_options_f32 options;
    gabion_fence_slice_options_init_f32(&options, sizeof options);
    options.count = uint32_t(read_integer(L, 4, "count", 1, GABION_FENCE_MAX_SLICES));
    options.wall = lua_toboolean(L, 5);
    const auto boxes =
        collect<gabion_aabb_f32>([&](auto... output) { return gabion_fence_slices_f32(&piece, &options, output...); });
    push_list(L, boxes, [&](const gabion_aabb_f32 &box) { push_box(L, box, -corner_to_middle); });
    return 1;
}

// new_fence(heights, width) -> fence
int new_fence(lua_State *L) {
    gabion_fence_options_f32 options;
    gabion_fence_options_init_f32(&options, sizeof options);
    const auto heights = read_list<float>(L, 1, "heights", [&](int at) { return read_number(L, at, "height", 0, 64); });
    if (heights.size() > GABION_FENCE_MAX_LEVELS) throw std::invalid_argument("too many heights");
    std::copy(heights.begin(), heights.end(), options.heights);
    options.levels = uint32_t(heights.size());
    options.width = float(read_number(L, 2, "width", 0, 1));
    push_object(L, std::make_unique<Fence>(options));
    return 1;
}

// load_fence(bytes) -> fence
int load_fence(lua_State *L) {
    const std::string_view bytes = read_string(L, 1, "bytes");
    push_object(L, std::make_unique<Fence>(std::vector<uint8_t>(bytes.begin(), bytes.end())));
    return 1;
}

// fence:save() -> bytes
int save(lua_State *L) {
    const std::vector<uint8_t> bytes = self<Fence>(L).save();
    lua_pushlstring(L, reinterpret_cast<const char *>(bytes.data()), bytes.size());
    return 1;
}

// fence:add_pole(pos), and the like
template <gabion_status (*Change)(gabion_fence *, const int32_t *)> int edit_pole(lua_State *L) {
    const Node pole = read_node(L, 2, "pos");
    require(self<Fence>(L).edit([&](gabion_fence *fence) { return Change(fence, pole.data()); }));
    return 0;
}

// fence:set_powered(pos, powered)
int set_powered(lua_State *L) {
    require(gabion_fence_set_powered(self<Fence>(L).get(), read_node(L, 2, "pos").data(), lua_toboolean(L, 3)));
    return 0;
}

// fence:pole(pos) -> {rotation, powered} or nil
int pole(lua_State *L) {
    gabion_fence_pole_f32 state;
    const Node at = read_node(L, 2, "pos");
    if (!is_found(gabion_fence_get_pole_f32(self<Fence>(L).get(), at.data(), &state))) return push_nil(L);
    lua_createtable(L, 0, 2);
    set_number(L, "rotation", state.rotation_degrees);
    set_flag(L, "powered", state.powered);
    return 1;
}

// fence:add_span(from, to)
int add_span(lua_State *L) {
    const Node from = read_node(L, 2, "from"), to = read_node(L, 3, "to");
    require(self<Fence>(L).edit([&](gabion_fence *fence) {
        return gabion_fence_add_span(fence, from.data(), to.data(), nullptr, nullptr, nullptr);
    }));
    return 0;
}

// fence:remove_span(from, to)
int remove_span(lua_State *L) {
    const Node from = read_node(L, 2, "from"), to = read_node(L, 3, "to");
    require(gabion_fence_remove_span(self<Fence>(L).get(), from.data(), to.data()));
    return 0;
}

// fence:span_count() -> number
int span_count(lua_State *L) {
    gabion_fence_capacity counts;
    require(gabion_fence_counts(self<Fence>(L).get(), &counts));
    lua_pushnumber(L, counts.spans);
    return 1;
}

// fence:span_pieces(from, to) -> pieces, or nil if there is no such span
int span_pieces(lua_State *L) {
    const gabion_fence *fence = self<Fence>(L).get();
    const Node from = read_node(L, 2, "from"), to = read_node(L, 3, "to");
    std::vector<Piece> found;
    const gabion_status status = fill_list(
        found, [&](auto... output) { return gabion_fence_span_pieces_f32(fence, from.data(), to.data(), output...); });
    return is_found(status) ? push_pieces(L, found) : push_nil(L);
}

// fence:pieces(minp, maxp) -> pieces
int pieces(lua_State *L) {
    return push_pieces(L, pieces_in(self<Fence>(L), read_node(L, 2, "minp"), read_node(L, 3, "maxp")));
}

// fence:set_broken(piece, broken)
int set_broken(lua_State *L) {
    const auto change = lua_toboolean(L, 3) ? gabion_fence_break : gabion_fence_mend;
    const PieceName piece(L, 2);
    require(self<Fence>(L).edit([&](gabion_fence *fence) {
        return change(fence, piece.from.data(), piece.to.data(), piece.level, piece.block.data());
    }));
    return 0;
}

// fence:pick(eye, direction, reach, margin, missing) -> piece or nil
int pick(lua_State *L) {
    const Node block = read_node(L, 2, "eye");
    gabion_fence_position_f32 eye = {{block[0], block[1], block[2]}, {}};
    in_block(read_point(L, 2, "eye"), block, eye.offset);
    const Point look = read_point(L, 3, "direction");
    const float direction[] = {float(look[0]), float(look[1]), float(look[2])};
    gabion_fence_pick_options_f32 options;
    gabion_fence_pick_options_init_f32(&options, sizeof options);
    options.reach = float(read_number(L, 4, "reach", 0, GABION_FENCE_MAX_SPAN));
    options.margin = float(read_number(L, 5, "margin", 0, 1));
    options.missing = lua_toboolean(L, 6);
    gabion_fence_hit_f32 hit;
    if (!is_found(gabion_fence_pick_f32(self<Fence>(L).get(), &eye, direction, &options, &hit))) return push_nil(L);
    push_piece(L, hit.piece);
    return 1;
}

// fence:touch(minp, maxp) -> a live piece whose line meets that box, or nil
int touch(lua_State *L) {
    const Point low = read_point(L, 2, "minp"), high = read_point(L, 3, "maxp");
    for (const Piece &piece : pieces_in(self<Fence>(L), read_node(L, 2, "minp"), read_node(L, 3, "maxp"))) {
        if (piece.flags & GABION_FENCE_LIVE && Line(piece).meets({low, high})) {
            push_piece(L, piece);
            return 1;
        }
    }
    return push_nil(L);
}

// fence:next_spark(piece, after_ms, interval_ms) -> {time_ms, pos, direction, particles} or nil
int next_spark(lua_State *L) {
    const auto after = uint64_t(read_integer(L, 3, "after_ms", 0, 1e15));
    const auto interval = uint32_t(read_integer(L, 4, "interval_ms", 1, 1e9));
    const PieceName wanted(L, 2);
    for (const Piece &piece : pieces_in(self<Fence>(L), wanted.block, wanted.block)) {
        gabion_fence_spark_f32 spark;
        if (!wanted.names(piece) || !is_found(gabion_fence_next_spark_f32(&piece, after, interval, &spark))) continue;
        lua_createtable(L, 0, 4);
        set_number(L, "time_ms", double(spark.time));
        // A live piece has one bent end: between two breaks there is no power.
        const Line line(piece);
        set_point(L, "pos", piece.flags & GABION_FENCE_BENT_ENTRY ? line.entry : line.exit);
        set_point(L, "direction", {spark.direction[0], spark.direction[1], spark.direction[2]});
        set_number(L, "particles", spark.particles);
        return 1;
    }
    return push_nil(L);
}

} // namespace

void open_fences(lua_State *L) {
    define_class<Fence>(L, {
                               {"save", guarded<save>},
                               {"add_pole", guarded<edit_pole<gabion_fence_add_pole>>},
                               {"remove_pole", guarded<edit_pole<gabion_fence_remove_pole>>},
                               {"flip_pole", guarded<edit_pole<gabion_fence_flip_pole>>},
                               {"set_powered", guarded<set_powered>},
                               {"pole", guarded<pole>},
                               {"add_span", guarded<add_span>},
                               {"remove_span", guarded<remove_span>},
                               {"span_count", guarded<span_count>},
                               {"span_pieces", guarded<span_pieces>},
                               {"pieces", guarded<pieces>},
                               {"set_broken", guarded<set_broken>},
                               {"pick", guarded<pick>},
                               {"touch", guarded<touch>},
                               {"next_spark", guarded<next_spark>},
                           });
    set_functions(
        L, {{"fence_slices", guarded<slices>}, {"new_fence", guarded<new_fence>}, {"load_fence", guarded<load_fence>}});
}

} // namespace gabion_luanti
