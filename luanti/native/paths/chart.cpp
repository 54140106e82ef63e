#include "chart.hpp"

namespace gabion_luanti {
namespace {

/// A tile has 2^5 stations a side, so that a row is one word. Larger ones bake faster in all, and overrun a budget.
constexpr int tile_bits = 5;
/// Pages that are never touched cost nothing, and to move a world takes time.
constexpr size_t first_memory = size_t{1} << 22;
constexpr size_t first_snap_nodes = 4096;
constexpr gabion_lattice_f32 lattice = {{0, 0, 0}, 1};

gabion_window window_of(const Range &stations) {
    gabion_window window;
    for (size_t axis = 0; axis < 3; ++axis) {
        window.min[axis] = stations.low[axis];
        window.size[axis] = uint32_t(std::max(stations.side(axis), 1));
    }
    return window;
}

} // namespace

Chart::Chart(std::shared_ptr<const Obstacles> its_obstacles, const Agent &its_agent)
    : obstacles(std::move(its_obstacles)), agent(its_agent) {
    // The agent stands in the middle of a whole number of voxels, so it fits each gap between voxels that is as wide.
    for (size_t axis = 0; axis < 3; ++axis) {
        const int32_t width = round_up(2 * agent.reach()[axis] * per_node);
        origin_[axis] = obstacles->bounds.min[axis] + width / 2.0 / per_node;
        stations_.low[axis] = 0;
        stations_.high[axis] =
            round_down((obstacles->bounds.max[axis] - obstacles->bounds.min[axis]) * per_node) - width;
    }
    const gabion_window window = window_of(stations_);
    size_t size = first_memory;
    gabion_status status;
    do {
        memory_ = Memory(size);
        status = gabion_nav_live_init_blocked_f32(&lattice, &window, nullptr, 0, memory_.data.get(), memory_.size,
                                                  &live_, &size);
    } while (status == GABION_OUTPUT_TOO_SMALL);
    require(status);
}

Point Chart::in_stations(const Point &point) const {
    return each([&](size_t axis) { return (point[axis] - origin_[axis]) * per_node; });
}

Point Chart::place_of(const Node &station) const {
    return each([&](size_t axis) { return origin_[axis] + double(station[axis]) / per_node; });
}

Chart::Local Chart::to_local(const Point &point) const {
    return each([&](size_t axis) { return float(in_stations(point)[axis] + 0.5); });
}

Point Chart::to_map(const float *local) const {
    return each([&](size_t axis) { return origin_[axis] + (local[axis] - 0.5) / per_node; });
}

/// The stations that any box inside this one may block.
Range Chart::stations_touching(const Box &box) const {
    const Box reached = box.grown(agent.reach());
    const Point min = in_stations(reached.min), max = in_stations(reached.max);
    // To an agent that is thin along an axis, a thin box is widened to the nearest station.
    const Point widening = each([&](size_t axis) { return 2 * agent.half[axis] * per_node < 1 ? 0.5 : 0; });
    return Range{each([&](size_t axis) { return round_up(min[axis] - widening[axis]); }),
                 each([&](size_t axis) { return round_down(max[axis] + widening[axis]); })}
        .within(stations_);
}

void Chart::outdate(const Range &nodes) {
    const Range stations = nodes.is_empty() ? nodes : stations_touching(nodes.box());
    if (stations.is_empty()) return;
    stations.groups(tile_bits).for_each([&](const Node &tile) {
        Range &part = outdated_.try_emplace(tile, Range::none()).first->second;
        part = part.joined(stations.within(Range::of_group(tile, tile_bits)));
    });
}

bool Chart::refresh(const Box &region) {
    const Range wanted = stations_touching(region);
    if (wanted.is_empty()) return false;
    const Range tiles = wanted.groups(tile_bits);
    const auto end = outdated_.upper_bound(tiles.high);
    const auto tile = std::find_if(outdated_.lower_bound(tiles.low), end,
                                   [&](const auto &entry) { return !entry.second.within(wanted).is_empty(); });
    if (tile == end) return false;
    bake(tile->second);
    outdated_.erase(tile);
    return true;
}

/// Sets the bits of the stations of `part` at which the agent touches the box.
void Chart::block_stations(const Box &box, const Range &part, uint64_t *rows) const {
    const Box grown = box.grown(agent.half);
    Point min = in_stations(grown.min), max = in_stations(grown.max);
    const double radius = agent.radius * per_node;
    Range touched;
    for (size_t axis = 0; axis < 3; ++axis) {
        // What lies between two stations has to block one of them.
        if (round_up(min[axis]) > max[axis]) {
            const double nearest = round_down((min[axis] + max[axis] + 1) / 2);
            min[axis] = std::min(min[axis], nearest);
            max[axis] = std::max(max[axis], nearest);
        }
        touched.low[axis] = std::max(round_up(min[axis] - radius), part.low[axis]);
        touched.high[axis] = std::min(round_down(max[axis] + radius), part.high[axis]);
    }
    if (touched.is_empty()) return;
    const auto gap = [&](size_t axis, int32_t at) { return std::max({min[axis] - at, at - max[axis], 0.0}); };
    for (int32_t z = touched.low[2]; z <= touched.high[2]; ++z) {
        for (int32_t y = touched.low[1]; y <= touched.high[1]; ++y) {
            int32_t first = touched.low[0], last = touched.high[0];
            if (const double beside = radius > 0 ? gap(1, y) * gap(1, y) + gap(2, z) * gap(2, z) : 0; beside > 0) {
                if (beside > radius * radius) continue;
                const double along = std::sqrt(radius * radius - beside);
                first = std::max(first, round_up(min[0] - along));
                last = std::min(last, round_down(max[0] + along));
                if (first > last) continue;
            }
            const uint64_t run = (uint64_t{2} << (last - first)) - 1;
            rows[(z - part.low[2]) * part.side(1) + (y - part.low[1])] |= run << (first - part.low[0]);
        }
    }
}

void Chart::bake(const Range &part) {
    std::array<uint64_t, size_t{1} << (2 * tile_bits)> rows = {};
    const Range around = part.grown(1);
    obstacles->any_box(Box{place_of(around.low), place_of(around.high)}.grown(agent.reach()), [&](const Box &box) {
        block_stations(box, part, rows.data());
        return false;
    });

    const gabion_grid grid = {window_of(part), rows.data(), rows.size()};
    ++edition_;
    for (size_t needed = 0;;) {
        const gabion_status status = gabion_nav_live_replace_grid_f32(&live_, &grid, &lattice, &needed);
        if (status != GABION_OUTPUT_TOO_SMALL) return require(status);
        Memory larger(std::max(needed, 2 * memory_.size));
        require(gabion_nav_live_copy(&live_, larger.data.get(), larger.size, &live_, &needed));
        memory_ = std::move(larger);
    }
}

std::optional<Chart::Anchor> Chart::anchor(const Agent &flyer, const Point &point) const {
    const Node below = each([&](size_t axis) { return round_down(in_stations(point)[axis]); });
    const Range corners = {below, each([&](size_t axis) { return below[axis] + 1; })};
    std::optional<Anchor> best;
    const auto consider = [&](const Node &station) {
        Anchor next = {place_of(station), 0};
        if (best && distance(point, next.place) >= distance(point, best->place)) return;
        if (gabion_nav_region_f32(world(), to_local(next.place).data(), &next.region) != GABION_OK) return;
        if (obstacles->is_clear(flyer.lenient(), point, next.place)) best = next;
    };
    const Node nearest = each([&](size_t axis) { return round_down(in_stations(point)[axis] + 0.5); });
    for (const Range &candidates : {Range{nearest, nearest}, corners, corners.grown(1)})
        if (!best) candidates.within(stations_).for_each(consider);
    return best;
}

/// A ball can be a little way round a corner of the stations, where the agent is not free.
Point Chart::settle(const float *local) const {
    const Point point = to_map(local);
    if (obstacles->is_clear(agent, point, point)) return point;
    return place_of(each([&](size_t axis) { return round_down(local[axis]); }));
}

std::optional<Point> Chart::nearest(const Point &point, double reach) const {
    Local found;
    const gabion_status status = gabion_nav_nearest_free_f32(world(), to_local(point).data(), float(reach * per_node),
                                                             &ball, nullptr, 0, found.data());
    if (status == GABION_NOT_FOUND) return {};
    require(status);
    return settle(found.data());
}

std::optional<Point> Chart::nearest_in(uint32_t region, const Point &point, const Box &part) const {
    gabion_aabb_f32 within;
    std::copy_n(to_local(part.min).data(), 3, within.min);
    std::copy_n(to_local(part.max).data(), 3, within.max);
    const auto cells = collect<gabion_nav_cell_f32>([&](gabion_nav_cell_f32 *items, size_t capacity, size_t *count) {
        return gabion_nav_cells_f32(world(), 0, &within, items, capacity, count);
    });
    std::optional<Point> best;
    constexpr double inset = -0.5 / per_node;
    for (const gabion_nav_cell_f32 &cell : cells) {
        if (cell.region != region) continue;
        const Box voxels = {to_map(cell.bounds.min), to_map(cell.bounds.max)};
        const Point place = voxels.grown({inset, inset, inset}).nearest_to(point);
        if (!best || distance(point, place) < distance(point, *best)) best = place;
    }
    return best;
}

std::optional<std::array<Point, 2>> Chart::snap(const Point &from, const Point &to, double reach) const {
    for (size_t nodes = first_snap_nodes;; nodes *= 4) {
        const Memory scratch(gabion_nav_query_scratch_size(nodes, 1, 0));
        gabion_nav_snap state;
        uint32_t progress = 0;
        float ends[6];
        gabion_status status =
            gabion_nav_snap_begin_f32(world(), to_local(from).data(), to_local(to).data(), float(reach * per_node),
                                      &ball, scratch.data.get(), scratch.size, &state);
        if (status == GABION_OK) status = gabion_nav_snap_step_f32(&state, UINT32_MAX, &progress, ends);
        if (status == GABION_UNREACHABLE || status == GABION_START_BLOCKED || status == GABION_GOAL_BLOCKED ||
            status == GABION_OUTSIDE)
            return {};
        require(status);
        if (progress == GABION_NAV_FOUND) return {{settle(ends), settle(ends + 3)}};
    }
}

} // namespace gabion_luanti
