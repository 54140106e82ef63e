#include "search.hpp"

namespace gabion_luanti {
namespace {

// What one step does. Each takes some tens of microseconds; more would overrun a budget.
constexpr uint32_t expansions_per_step = 128;
constexpr double nodes_pulled_per_step = 512;

} // namespace

Search::Search(std::shared_ptr<const Chart> chart, const Agent &agent, const std::array<Point, 4> &ends)
    : chart_(std::move(chart)), agent_(agent), edition_(chart_->edition()), ends_(ends) {
    state_ = begin();
}

Search::State Search::step() {
    if (state_ == State::routing) return state_ = chart_->edition() == edition_ ? route() : State::outdated;
    if (state_ == State::pulling) return state_ = pull();
    return state_;
}

Search::State Search::begin() {
    const std::optional<Chart::Anchor> start = chart_->anchor(agent_, ends_[1]),
                                       goal = chart_->anchor(agent_, ends_[2]);
    if (!start || !goal || start->region != goal->region) return State::unreachable;
    gabion_nav_path_options options;
    gabion_nav_path_options_init(&options, sizeof options);
    // Smoothing would cut round corners as a ball does.
    options.smooth = 0;
    scratch_ = Memory(gabion_nav_query_scratch_size(scratch_nodes_, 1, 0));
    const Chart::Local from = chart_->to_local(start->place), to = chart_->to_local(goal->place);
    require(gabion_nav_search_begin_f32(chart_->world(), from.data(), to.data(), 1, &Chart::ball, &options,
                                        scratch_.data.get(), scratch_.size, &raw_));
    return State::routing;
}

Search::State Search::route() {
    uint32_t progress;
    require(gabion_nav_search_step_f32(&raw_, expansions_per_step, &progress));
    if (progress == GABION_NAV_SEARCHING) return State::routing;
    if (progress == GABION_NAV_OUT_OF_MEMORY) {
        scratch_nodes_ *= 8;
        return begin();
    }
    const auto stations = collect<Chart::Local>([&](Chart::Local *points, size_t capacity, size_t *count) {
        return gabion_nav_search_path_f32(&raw_, points->data(), capacity, count, nullptr);
    });
    route_ = {ends_[0], ends_[1]};
    for (const Chart::Local &local : stations) route_.push_back(chart_->to_map(local.data()));
    route_.insert(route_.end(), {ends_[2], ends_[3]});
    route_.erase(std::unique(route_.begin(), route_.end()), route_.end());
    path = {route_.front()};
    return State::pulling;
}

/// Skips each point of the route past which the path's last point can see.
Search::State Search::pull() {
    const Obstacles &obstacles = *chart_->obstacles;
    for (double pulled = 0; pulled < nodes_pulled_per_step; ++seen_) {
        if (seen_ + 1 == route_.size()) {
            path.push_back(route_.back());
            return State::found;
        }
        const Point &next = route_[seen_ + 1];
        pulled += 1 + distance(path.back(), next);
        if (obstacles.is_clear(agent_, path.back(), next)) continue;
        if (!obstacles.is_clear(agent_.lenient(), route_[seen_], next)) return State::outdated;
        if (seen_ > 0) path.push_back(route_[seen_]);
    }
    return State::pulling;
}

} // namespace gabion_luanti
