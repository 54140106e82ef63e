// 3D paths. Gabion sees an area from its low corner, so that floats are as exact at the map's edge as at its middle.

#include "binding.hpp"

#include <algorithm>

namespace gabion_luanti {
namespace {

constexpr int64_t max_side = 2048, max_volume = int64_t{1} << 24;
constexpr size_t first_search_nodes = 4096, first_blob_size = size_t{1} << 18;

// What a node type is to a path. The values are those of the mod's path.lua.
enum Kind : char { free_kind, solid_kind, oversized_kind };

/// The nodes from `low` to `high`, both included.
struct Area {
    Area(lua_State *L, int index) : low(read_node(L, index, "minp")), high(read_node(L, index + 1, "maxp")) {}

    int64_t side(size_t axis) const { return std::max(0, high[axis] - low[axis] + 1); }
    int64_t volume() const { return side(0) * side(1) * side(2); }

    /// The part that lies in `other`, or within `margin` of it.
    Area within(const Area &other, int32_t margin) const {
        Area part = *this;
        for (size_t axis = 0; axis < 3; ++axis) {
            part.low[axis] = std::max(low[axis], other.low[axis] - margin);
            part.high[axis] = std::min(high[axis], other.high[axis] + margin);
        }
        return part;
    }

    template <class Visit> void for_each(Visit visit) const {
        for (int32_t z = low[2]; z <= high[2]; ++z)
            for (int32_t y = low[1]; y <= high[1]; ++y)
                for (int32_t x = low[0]; x <= high[0]; ++x) visit(Node{x, y, z});
    }

    /// A node's place in a list whose rows along x are `row_length` apart.
    int64_t index_of(const Node &node, int64_t row_length) const {
        return ((node[2] - low[2]) * side(1) + (node[1] - low[1])) * row_length + (node[0] - low[0]);
    }

    bool holds(const Node &node) const {
        return node[0] >= low[0] && node[0] <= high[0] && node[1] >= low[1] && node[1] <= high[1] &&
               node[2] >= low[2] && node[2] <= high[2];
    }

    Node low, high;
};

/// One bit for each node of an area: set if it blocks.
struct Grid {
    static constexpr const char *name = "gabion grid";

    explicit Grid(const Area &nodes) : area(nodes), row_bits((nodes.side(0) + 63) / 64 * 64) {
        const int64_t longest = std::max({area.side(0), area.side(1), area.side(2)});
        if (longest > max_side || area.volume() < 1 || area.volume() > max_volume)
            throw std::invalid_argument("the area is empty or too large");
        words.resize(size_t(row_bits / 64 * area.side(1) * area.side(2)));
    }

    void block(const Node &node) {
        const auto bit = uint64_t(area.index_of(node, row_bits));
        words[bit / 64] |= uint64_t{1} << bit % 64;
    }

    Area area;
    int64_t row_bits;
    std::vector<uint64_t> words;
};

using Local = std::array<float, 3>;

/// A baked area, and the scratch that its searches share.
class World {
  public:
    static constexpr const char *name = "gabion area";

    explicit World(Grid &grid) {
        const gabion_lattice_f32 lattice = {{0, 0, 0}, 1};
        gabion_grid bits = {{}, grid.words.data(), grid.words.size()};
        for (size_t axis = 0; axis < 3; ++axis) {
            bits.window.size[axis] = uint32_t(grid.area.side(axis));
            corner_[axis] = grid.area.low[axis] - 0.5;
        }
        size_t size = first_blob_size;
        gabion_status status;
        do {
            blob_ = Memory(size);
            status = gabion_nav_bake_grid_f32(&bits, &lattice, blob_.data.get(), blob_.size, &size);
        } while (status == GABION_OUTPUT_TOO_SMALL);
        require(status);
        require(gabion_nav_open(blob_.data.get(), size, &world_));
    }

    /// Never gives a partial path: a search that runs out of scratch starts again with more.
    gabion_status find_path(const Point &from, const Point &to, float radius, std::vector<Point> &path) {
        const gabion_nav_agent_f32 agent = {radius, nullptr, 0};
        const Local start = to_local(from), goal = to_local(to);
        std::vector<Local> points;
        for (gabion_nav_report_f32 report = {};; search_nodes_ *= 4) {
            make_room();
            const gabion_status status = fill_list(points, [&](Local *output, size_t capacity, size_t *count) {
                return gabion_nav_find_path_f32(&world_, start.data(), goal.data(), 1, &agent, nullptr,
                                                scratch_.data.get(), scratch_.size, output->data(), capacity, count,
                                                &report);
            });
            if (status != GABION_OK) return status;
            if (report.progress == GABION_NAV_FOUND) break;
        }
        path = {from};
        for (size_t index = 1; index + 1 < points.size(); ++index) path.push_back(to_map(points[index]));
        path.push_back(to);
        return GABION_OK;
    }

    /// Moves the ends, each by at most `reach`, to where a path joins them.
    gabion_status snap_ends(Point &from, Point &to, float radius, float reach) {
        const gabion_nav_agent_f32 agent = {radius, nullptr, 0};
        const Local start = to_local(from), goal = to_local(to);
        float ends[6];
        for (uint32_t progress;; search_nodes_ *= 4) {
            make_room();
            gabion_nav_snap snap;
            gabion_status status = gabion_nav_snap_begin_f32(&world_, start.data(), goal.data(), reach, &agent,
                                                             scratch_.data.get(), scratch_.size, &snap);
            if (status == GABION_OK) status = gabion_nav_snap_step_f32(&snap, UINT32_MAX, &progress, ends);
            if (status != GABION_OK) return status;
            if (progress == GABION_NAV_FOUND) break;
        }
        // An end that stays keeps all of its digits.
        if (const Local moved = {ends[0], ends[1], ends[2]}; moved != start) from = to_map(moved);
        if (const Local moved = {ends[3], ends[4], ends[5]}; moved != goal) to = to_map(moved);
        return GABION_OK;
    }

    gabion_status nearest_free(Point &point, float radius) const {
        const gabion_nav_agent_f32 agent = {radius, nullptr, 0};
        Local nearest = {};
        const gabion_status status =
            gabion_nav_nearest_free_f32(&world_, to_local(point).data(), max_side, &agent, nullptr, 0, nearest.data());
        point = to_map(nearest);
        return status;
    }

  private:
    void make_room() {
        const size_t needed = gabion_nav_query_scratch_size(search_nodes_, 1, 0);
        if (scratch_.size < needed) scratch_ = Memory(needed);
    }

    Local to_local(const Point &point) const {
        return {float(point[0] - corner_[0]), float(point[1] - corner_[1]), float(point[2] - corner_[2])};
    }

    Point to_map(const Local &point) const {
        return {point[0] + corner_[0], point[1] + corner_[1], point[2] + corner_[2]};
    }

    Point corner_;
    Memory blob_, scratch_;
    size_t search_nodes_ = first_search_nodes;
    gabion_nav_world world_;
};

// new_grid(minp, maxp) -> grid
int new_grid(lua_State *L) {
    push_object(L, std::make_unique<Grid>(Area(L, 1)));
    return 1;
}

// grid:fill(content_ids, minp, maxp, kinds) -> the positions of oversized nodes in and beside the grid
// The first three are a VoxelManip's. `kinds` has a byte for each content id; ids past its end are solid.
int fill(lua_State *L) {
    Grid &grid = self<Grid>(L);
    require_table(L, 2, "content_ids");
    const Area source(L, 3);
    const std::string_view kinds = read_string(L, 5, "kinds");
    if (source.volume() > max_volume) throw std::invalid_argument("the area is too large");
    std::vector<Node> oversized;
    source.within(grid.area, 1).for_each([&](const Node &node) {
        lua_rawgeti(L, 2, int(source.index_of(node, source.side(0)) + 1));
        const auto id = size_t(lua_tointeger(L, -1));
        lua_pop(L, 1);
        const char kind = id < kinds.size() ? kinds[id] : char(solid_kind);
        if (kind == free_kind) return;
        if (grid.area.holds(node)) grid.block(node);
        if (kind == oversized_kind) oversized.push_back(node);
    });
    push_list(L, oversized, [&](const Node &node) { push_node(L, node.data()); });
    return 1;
}

// grid:block(minp, maxp)
int block(lua_State *L) {
    Grid &grid = self<Grid>(L);
    Area(L, 2).within(grid.area, 0).for_each([&](const Node &node) { grid.block(node); });
    return 0;
}

// grid:bake() -> area
int bake(lua_State *L) {
    push_object(L, std::make_unique<World>(self<Grid>(L)));
    return 1;
}

const char *outcome_name(gabion_status status) {
    switch (status) {
    case GABION_UNREACHABLE: return "unreachable";
    case GABION_START_BLOCKED: return "start_blocked";
    case GABION_GOAL_BLOCKED: return "goal_blocked";
    case GABION_OUTSIDE: return "outside";
    default: require(status); return "found";
    }
}

float read_radius(lua_State *L, int index) { return float(read_number(L, index, "radius", 0, 8)); }

// area:find_path(from, to, radius, snap) -> points or nil, outcome
int find_path(lua_State *L) {
    World &world = self<World>(L);
    Point from = read_point(L, 2, "from"), to = read_point(L, 3, "to");
    const float radius = read_radius(L, 4);
    const float reach = lua_isnoneornil(L, 5) ? 0 : float(read_number(L, 5, "snap", 0, max_side));
    std::vector<Point> path;
    const gabion_status snapped = reach > 0 ? world.snap_ends(from, to, radius, reach) : GABION_OK;
    const char *outcome = outcome_name(snapped == GABION_OK ? world.find_path(from, to, radius, path) : snapped);
    if (path.empty())
        lua_pushnil(L);
    else
        push_list(L, path, [&](const Point &point) { push_point(L, point); });
    lua_pushstring(L, outcome);
    return 2;
}

// area:nearest_free(pos, radius) -> point or nothing
int nearest_free(lua_State *L) {
    Point point = read_point(L, 2, "pos");
    const gabion_status status = self<World>(L).nearest_free(point, read_radius(L, 3));
    if (status == GABION_NOT_FOUND) return 0;
    require(status);
    push_point(L, point);
    return 1;
}

} // namespace

void open_paths(lua_State *L) {
    define_class<Grid>(L, {{"fill", guarded<fill>}, {"block", guarded<block>}, {"bake", guarded<bake>}});
    define_class<World>(L, {{"find_path", guarded<find_path>}, {"nearest_free", guarded<nearest_free>}});
    set_functions(L, {{"new_grid", guarded<new_grid>}});
}

} // namespace gabion_luanti
