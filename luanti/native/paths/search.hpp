// One search, in short steps: Gabion finds a route over a chart's stations, which is then pulled taut against the
// boxes.
#pragma once

#include "chart.hpp"

namespace gabion_luanti {

class Search {
  public:
    static constexpr const char *name = "gabion search";

    enum class State { routing, pulling, found, unreachable, outdated };

    /// The way leads from the first of `ends` to the last, by the others. The route joins the middle two.
    Search(std::shared_ptr<const Chart> chart, const Agent &agent, const std::array<Point, 4> &ends);

    /// A search is `outdated` if the chart changes under it, or if its route has met an obstacle that the chart lacks.
    State step();

    /// Whole once it is found.
    std::vector<Point> path;

  private:
    State begin();
    State route();
    State pull();

    std::shared_ptr<const Chart> chart_;
    Agent agent_;
    uint64_t edition_;
    std::array<Point, 4> ends_;
    size_t scratch_nodes_ = 4096;
    Memory scratch_;
    gabion_nav_search raw_;
    std::vector<Point> route_;
    /// The point of the route that the path's last point is known to see.
    size_t seen_ = 0;
    State state_;
};

} // namespace gabion_luanti
