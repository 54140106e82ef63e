// Paths through 3D worlds.
#ifndef GABION_NAV_HPP
#define GABION_NAV_HPP

#include "voxel.hpp"

namespace gabion::nav {

using bake_options = detail::defaulted<gabion_default_nav_bake_options>;
using path_options = detail::defaulted<gabion_default_nav_path_options>;
using info = gabion_nav_info;
template <class S = float> using agent = GABION_TYPE(nav_agent);
template <class S = float> using report = GABION_TYPE(nav_report);
template <class S = float> using hit = GABION_TYPE(nav_hit);

template <class S = float> result<bytes> bake_grid(const grid &blocked, const lattice<S> &on, bytes blob) {
    return detail::fill(blob, GABION_CALL(nav_bake_grid), &blocked, &on);
}

inline std::size_t bake_tiles_scratch_size(const window &voxels, const bake_options &how = {}) {
    return gabion_nav_bake_tiles_scratch_size(&voxels, &how);
}

/// `fill(const grid &tile)` returns a GABION_NAV_TILE_ constant, and must not throw.
template <class S = float, class Fill>
result<bytes> bake_tiles(Fill fill, const lattice<S> &on, const window &voxels, const bake_options &how, bytes scratch,
                         bytes blob) {
    auto forward = [](void *user, const grid *tile) noexcept -> std::uint32_t {
        return static_cast<std::uint32_t>((*static_cast<Fill *>(user))(*tile));
    };
    return detail::fill(blob, GABION_CALL(nav_bake_tiles), +forward, &fill, &on, &voxels, &how, scratch.data(),
                        scratch.size());
}

inline std::size_t bake_meshes_scratch_size(std::size_t triangle_count, const window &voxels,
                                            const bake_options &how = {}) {
    return gabion_nav_bake_meshes_scratch_size(triangle_count, &voxels, &how);
}

template <class S = float>
result<bytes> bake_meshes(span<const mesh<S>> meshes, const lattice<S> &on, const window &voxels,
                          const bake_options &how, bytes scratch, bytes blob) {
    return detail::fill(blob, GABION_CALL(nav_bake_meshes), meshes.data(), meshes.size(), &on, &voxels, &how,
                        scratch.data(), scratch.size());
}

inline std::size_t query_scratch_size(std::size_t node_count, std::size_t goal_count = 1,
                                      std::size_t obstacle_count = 0) {
    return gabion_nav_query_scratch_size(node_count, goal_count, obstacle_count);
}

template <class S> class world;

/// A search that is spread over frames. It uses its scratch and its world's blob for as long as it lives.
template <class S = float> class search {
  public:
    search() = default;
    search(search &&) = default;
    search &operator=(search &&) = default;

    /// Gives GABION_NAV_FOUND, GABION_NAV_SEARCHING or GABION_NAV_OUT_OF_MEMORY.
    result<std::uint32_t> step(std::uint32_t max_steps) {
        return detail::get<std::uint32_t>(GABION_CALL(nav_search_step), &raw_, max_steps);
    }

    result<span<point<S>>> path(span<point<S>> out, report<S> *about = nullptr) {
        return detail::fill_and_report(out, about, GABION_CALL(nav_search_path), &raw_);
    }

  private:
    friend class world<S>;
    gabion_nav_search raw_{};
};

/// The start and the goal of a trip, and how far their snapping has come.
template <class S = float> struct ends {
    std::uint32_t progress;
    point<S> points[2];
};

/// The snapping of two ends, which uses its scratch and its world's blob for as long as it lives.
template <class S = float> class snap {
  public:
    snap() = default;
    snap(snap &&) = default;
    snap &operator=(snap &&) = default;

    /// A path joins the ends once their progress is GABION_NAV_FOUND.
    result<ends<S>> step(std::uint32_t max_steps) {
        ends<S> so_far{};
        status outcome = GABION_CALL(nav_snap_step)(&raw_, max_steps, &so_far.progress, detail::raw(so_far.points));
        return {outcome, so_far};
    }

  private:
    friend class world<S>;
    gabion_nav_snap raw_{};
};

/// A view of a baked blob, which must outlive it.
template <class S = float> class world {
  public:
    static result<world> open(const_bytes blob) {
        world opened;
        status outcome = gabion_nav_open(blob.data(), blob.size(), &opened.raw_);
        return {outcome, opened};
    }

    /// For the C calls.
    const gabion_nav_world *raw() const { return &raw_; }

    result<info> describe() const { return detail::get<info>(gabion_nav_describe, &raw_); }

    result<aabb<S>> bounds(S *spacing = nullptr) const {
        aabb<S> box{};
        status outcome = GABION_CALL(nav_bounds)(&raw_, &box, spacing);
        return {outcome, box};
    }

    result<std::uint32_t> region(const point<S> &at) const {
        return detail::get<std::uint32_t>(GABION_CALL(nav_region), &raw_, &at.x);
    }

    /// The path is partial if steps or scratch ran out; `about` says so.
    result<span<point<S>>> find_path(const point<S> &start, span<const point<S>> goals, const agent<S> &who,
                                     const path_options &how, bytes scratch, span<point<S>> out,
                                     report<S> *about = nullptr) const {
        return detail::fill_and_report(out, about, GABION_CALL(nav_find_path), &raw_, &start.x,
                                       detail::raw(goals.data()), goals.size(), &who, &how, scratch.data(),
                                       scratch.size());
    }

    result<search<S>> search_begin(const point<S> &start, span<const point<S>> goals, const agent<S> &who,
                                   const path_options &how, bytes scratch) const {
        search<S> begun;
        status outcome = GABION_CALL(nav_search_begin)(&raw_, &start.x, detail::raw(goals.data()), goals.size(), &who,
                                                       &how, scratch.data(), scratch.size(), &begun.raw_);
        return {outcome, std::move(begun)};
    }

    result<snap<S>> snap_begin(const point<S> &start, const point<S> &goal, S max_distance, const agent<S> &who,
                               bytes scratch) const {
        snap<S> begun;
        status outcome = GABION_CALL(nav_snap_begin)(&raw_, &start.x, &goal.x, max_distance, &who, scratch.data(),
                                                     scratch.size(), &begun.raw_);
        return {outcome, std::move(begun)};
    }

    result<bool> line_of_sight(const point<S> &from, const point<S> &to, const agent<S> &who = {}) const {
        return detail::ask(GABION_CALL(nav_line_of_sight), &raw_, &from.x, &to.x, &who);
    }

    result<hit<S>> raycast(const point<S> &from, const point<S> &to, const agent<S> &who = {}) const {
        return detail::get<hit<S>>(GABION_CALL(nav_raycast), &raw_, &from.x, &to.x, &who);
    }

    result<point<S>> nearest_free(const point<S> &near_to, S max_distance, const agent<S> &who = {},
                                  bytes scratch = {}) const {
        return detail::get<point<S>>(GABION_CALL(nav_nearest_free), &raw_, &near_to.x, max_distance, &who,
                                     scratch.data(), scratch.size());
    }

    result<point<S>> random_point(const point<S> &start, S max_distance, std::uint32_t seed, const agent<S> &who,
                                  bytes scratch) const {
        return detail::get<point<S>>(GABION_CALL(nav_random_point), &raw_, &start.x, max_distance, seed, &who,
                                     scratch.data(), scratch.size());
    }

  private:
    gabion_nav_world raw_{};
};

template <class S = float> result<S> path_length(span<const point<S>> path) {
    return detail::get<S>(GABION_CALL(nav_path_length), detail::raw(path.data()), path.size());
}

} // namespace gabion::nav

namespace gabion::detail {

template <class S, class Call>
result<span<vec3<S>>> sample(Call call, span<const vec3<S>> path, span<const S> places, span<vec3<S>> out) {
    status outcome = out.size() < places.size()
                         ? GABION_OUTPUT_TOO_SMALL
                         : call(raw(path.data()), path.size(), places.data(), places.size(), raw(out.data()));
    return written(outcome, out, places.size());
}

} // namespace gabion::detail

namespace gabion::nav {

template <class S = float>
result<span<point<S>>> sample_by_distance(span<const point<S>> path, span<const number<S>> distances,
                                          span<point<S>> out) {
    return detail::sample(GABION_CALL(nav_sample_by_distance), path, distances, out);
}

template <class S = float>
result<span<point<S>>> sample_by_fraction(span<const point<S>> path, span<const number<S>> fractions,
                                          span<point<S>> out) {
    return detail::sample(GABION_CALL(nav_sample_by_fraction), path, fractions, out);
}

} // namespace gabion::nav

#endif
