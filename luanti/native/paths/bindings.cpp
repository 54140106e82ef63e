// What the mod's path/ folder calls. No call takes long, so that the mod can keep to a budget.
// An agent is a table {width, height, depth, radius}.

#include "search.hpp"

namespace gabion_luanti {
namespace {

constexpr int32_t max_side = 4096;
constexpr double max_size = 16, max_reach = 1 << 17;
/// A space keeps the charts of this many sizes of agent, and forgets the one that has been unused for longest.
constexpr size_t max_charts = 32;

/// A part of the map: its obstacles, and a chart for each size of agent that has asked.
class Space {
  public:
    static constexpr const char *name = "gabion space";

    explicit Space(const Range &nodes) : obstacles(std::make_shared<Obstacles>(nodes)) {}

    /// Says whether anything has changed.
    bool store(const Node &first, const std::vector<Run> &runs) {
        const Range changed = obstacles->store(first, runs);
        for (const auto &chart : charts_) chart->outdate(changed);
        return !changed.is_empty();
    }

    const std::shared_ptr<Chart> &chart(const Agent &agent) {
        auto found = std::find_if(charts_.begin(), charts_.end(), [&](const auto &it) { return it->agent == agent; });
        if (found == charts_.end()) {
            auto made = std::make_shared<Chart>(obstacles, agent);
            obstacles->for_each_open_block([&](const Range &nodes) { made->outdate(nodes); });
            if (charts_.size() == max_charts) charts_.pop_back();
            found = charts_.insert(charts_.end(), std::move(made));
        }
        std::rotate(charts_.begin(), found, found + 1);
        return charts_.front();
    }

    const std::shared_ptr<Obstacles> obstacles;

  private:
    std::vector<std::shared_ptr<Chart>> charts_;
};

Agent read_agent(lua_State *L) {
    require_table(L, 2, "agent");
    const auto size = [&](const char *key) { return read_number(L, push_field(L, 2, key), key, 0, max_size); };
    const Agent agent = Agent::of_size({size("width"), size("height"), size("depth")}, size("radius"));
    lua_pop(L, 4);
    return agent;
}

const std::shared_ptr<Chart> &read_chart(lua_State *L) {
    Space &space = self<Space>(L);
    return space.chart(read_agent(L).charted());
}

Box read_box(lua_State *L, int index) {
    return Box::around(read_point(L, index, "minp"), read_point(L, index + 1, "maxp"));
}

/// Reads a flat list, of six numbers a box.
std::vector<Box> read_boxes(lua_State *L, int index) {
    constexpr double reach = Obstacles::overhang + 0.5;
    const auto numbers =
        read_list<double>(L, index, "a shape", [&](int at) { return read_number(L, at, "a corner", -reach, reach); });
    std::vector<Box> boxes;
    for (size_t at = 0; at + 6 <= numbers.size(); at += 6)
        boxes.push_back(Box::around({numbers[at], numbers[at + 1], numbers[at + 2]},
                                    {numbers[at + 3], numbers[at + 4], numbers[at + 5]}));
    return boxes;
}

int push_optional(lua_State *L, const std::optional<Point> &point) {
    point ? push_point(L, *point) : lua_pushnil(L);
    return 1;
}

// new_space(minp, maxp) -> space
int new_space(lua_State *L) {
    const Range nodes = {read_node(L, 1, "minp"), read_node(L, 2, "maxp")};
    if (nodes.is_empty() || std::max({nodes.side(0), nodes.side(1), nodes.side(2)}) > max_side)
        throw std::invalid_argument("the area is empty or too large");
    push_object(L, std::make_unique<Space>(nodes));
    return 1;
}

// space:store(first, count, runs, boxes) -> whether anything has changed
// `runs` has shapes and counts by turns, for `count` nodes of one map block. `boxes` has those of each shape.
int store(lua_State *L) {
    Space &space = self<Space>(L);
    const Node first = read_node(L, 2, "first");
    int64_t left = read_integer(L, 3, "count", 1, block_volume);
    require_table(L, 4, "runs");
    require_table(L, 5, "boxes");
    std::vector<Run> runs;
    for (int read = 0; left > 0; lua_settop(L, 5)) {
        lua_rawgeti(L, 4, ++read);
        lua_rawgeti(L, 4, ++read);
        const auto shape = Shape(read_integer(L, -2, "a shape", 0, INT32_MAX));
        runs.push_back({shape, int32_t(read_integer(L, -1, "a count", 1, double(left)))});
        left -= runs.back().count;
        if (!space.obstacles->knows(shape)) {
            lua_rawgeti(L, 5, int(shape));
            space.obstacles->define(shape, read_boxes(L, lua_gettop(L)));
        }
    }
    lua_pushboolean(L, space.store(first, runs));
    return 1;
}

// space:is_clear(agent, from, to, is_lenient) -> whether the agent can fly straight. Lenient is for the engine's
// positions.
int is_clear(lua_State *L) {
    const Obstacles &obstacles = *self<Space>(L).obstacles;
    const Agent agent = lua_toboolean(L, 5) ? read_agent(L).lenient() : read_agent(L);
    lua_pushboolean(L, obstacles.is_clear(agent, read_point(L, 3, "from"), read_point(L, 4, "to")));
    return 1;
}

// space:farthest_clear(agent, from, to) -> point
int farthest_clear(lua_State *L) {
    const Obstacles &obstacles = *self<Space>(L).obstacles;
    push_point(L, obstacles.farthest_clear(read_agent(L), read_point(L, 3, "from"), read_point(L, 4, "to")));
    return 1;
}

// The calls from here on are the chart's.

// space:refresh(agent, minp, maxp) -> whether there was a tile to bake
int refresh(lua_State *L) {
    lua_pushboolean(L, read_chart(L)->refresh(read_box(L, 3)));
    return 1;
}

// space:outdated_tiles(agent) -> how many are left to bake
int outdated_tiles(lua_State *L) {
    lua_pushnumber(L, double(read_chart(L)->outdated_tiles()));
    return 1;
}

// space:anchor(agent, point) -> station, region; or nothing
int anchor(lua_State *L) {
    const Chart &chart = *read_chart(L);
    const std::optional<Chart::Anchor> found = chart.anchor(read_agent(L), read_point(L, 3, "point"));
    if (!found) return 0;
    push_point(L, found->place);
    lua_pushnumber(L, found->region);
    return 2;
}

// space:nearest(agent, point, reach) -> point or nil
int nearest(lua_State *L) {
    const Chart &chart = *read_chart(L);
    return push_optional(L, chart.nearest(read_point(L, 3, "point"), read_number(L, 4, "reach", 0, max_reach)));
}

// space:nearest_in(agent, region, point, minp, maxp) -> point or nil
int nearest_in(lua_State *L) {
    const Chart &chart = *read_chart(L);
    const auto region = uint32_t(read_integer(L, 3, "region", 0, UINT32_MAX));
    return push_optional(L, chart.nearest_in(region, read_point(L, 4, "point"), read_box(L, 5)));
}

// space:snap(agent, from, to, reach) -> start, goal; or nothing
int snap(lua_State *L) {
    const Chart &chart = *read_chart(L);
    const auto ends =
        chart.snap(read_point(L, 3, "from"), read_point(L, 4, "to"), read_number(L, 5, "reach", 0, max_reach));
    if (!ends) return 0;
    for (const Point &end : *ends) push_point(L, end);
    return 2;
}

// space:search(agent, from, start, goal, to) -> search
int search(lua_State *L) {
    const std::shared_ptr<Chart> &chart = read_chart(L);
    const std::array<Point, 4> ends = {read_point(L, 3, "from"), read_point(L, 4, "start"), read_point(L, 5, "goal"),
                                       read_point(L, 6, "to")};
    push_object(L, std::make_unique<Search>(chart, read_agent(L), ends));
    return 1;
}

// search:step() -> nothing while it goes on; then "found" and the points, "unreachable" or "outdated"
int step(lua_State *L) {
    Search &search = self<Search>(L);
    switch (search.step()) {
    case Search::State::found:
        lua_pushstring(L, "found");
        push_list(L, search.path, [&](const Point &point) { push_point(L, point); });
        return 2;
    case Search::State::unreachable: lua_pushstring(L, "unreachable"); return 1;
    case Search::State::outdated: lua_pushstring(L, "outdated"); return 1;
    default: return 0;
    }
}

} // namespace

void open_paths(lua_State *L) {
    define_class<Space>(L, {{"store", guarded<store>},
                            {"is_clear", guarded<is_clear>},
                            {"farthest_clear", guarded<farthest_clear>},
                            {"refresh", guarded<refresh>},
                            {"outdated_tiles", guarded<outdated_tiles>},
                            {"anchor", guarded<anchor>},
                            {"nearest", guarded<nearest>},
                            {"nearest_in", guarded<nearest_in>},
                            {"snap", guarded<snap>},
                            {"search", guarded<search>}});
    define_class<Search>(L, {{"step", guarded<step>}});
    set_functions(L, {{"new_space", guarded<new_space>}});
}

} // namespace gabion_luanti
