// The places at which one agent is free, as a live world of Gabion's.
//
// A voxel of that world stands for the *station* at its centre, and is blocked if the agent touches a box there. The
// agent is free throughout any box of free stations, and a ball of half a voxel keeps to just those boxes. So the
// search knows nothing of the agent's shape, and a box that is thinner than a voxel takes no more room than it has.
#pragma once

#include "obstacles.hpp"

#include <map>
#include <optional>

namespace gabion_luanti {

class Chart {
  public:
    /// Stations to a node, along each axis. Twice as many find narrower gaps, and take four times as long to bake.
    static constexpr int per_node = 2;
    /// The agent as the world knows it.
    static constexpr gabion_nav_agent_f32 ball = {0.5f, nullptr, 0};
    /// A point of the world, which is measured in voxels from its low corner.
    using Local = std::array<float, 3>;

    Chart(std::shared_ptr<const Obstacles> obstacles, const Agent &agent);

    /// Notes that the obstacles have changed in these nodes.
    void outdate(const Range &nodes);
    /// Bakes one outdated tile that reaches into `region`, and says whether there was one.
    bool refresh(const Box &region);
    size_t outdated_tiles() const { return outdated_.size(); }

    struct Anchor {
        Point place;
        /// Paths join the stations of one region.
        uint32_t region;
    };

    /// The nearest station to which `flyer`, whom this chart serves, can fly straight from `point`.
    std::optional<Anchor> anchor(const Agent &flyer, const Point &point) const;
    /// The nearest place among the stations, within `reach`.
    std::optional<Point> nearest(const Point &point, double reach) const;
    /// The same among those of one region, in `part` of the map.
    std::optional<Point> nearest_in(uint32_t region, const Point &point, const Box &part) const;
    /// Two places among the stations that a path joins, each within `reach` of its end.
    std::optional<std::array<Point, 2>> snap(const Point &from, const Point &to, double reach) const;

    const gabion_nav_world *world() const { return &live_.world; }
    /// Rises whenever `world` changes or moves.
    uint64_t edition() const { return edition_; }
    Local to_local(const Point &point) const;
    Point to_map(const float *local) const;

    const std::shared_ptr<const Obstacles> obstacles;
    const Agent agent;

  private:
    /// Counted so that stations are at whole numbers.
    Point in_stations(const Point &point) const;
    Point place_of(const Node &station) const;
    Range stations_touching(const Box &box) const;
    Point settle(const float *local) const;
    void block_stations(const Box &box, const Range &part, uint64_t *rows) const;
    void bake(const Range &part);

    /// The place of the first station.
    Point origin_;
    Range stations_;
    /// By tile, the stations that are to be baked again.
    std::map<Node, Range> outdated_;
    Memory memory_;
    gabion_nav_live live_;
    uint64_t edition_ = 0;
};

} // namespace gabion_luanti
