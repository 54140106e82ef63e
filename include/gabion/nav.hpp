// Paths through 3D worlds.
#ifndef GABION_NAV_HPP
#define GABION_NAV_HPP

#include "voxel.hpp"

namespace gabion::nav {

using bake_options = detail::defaulted<gabion_nav_bake_options, gabion_nav_bake_options_init>;
using path_options = detail::defaulted<gabion_nav_path_options, gabion_nav_path_options_init>;
using info = gabion_nav_info;
template <class S = float> using agent = GABION_TYPE(nav_agent);
template <class S = float> using report = GABION_TYPE(nav_report);
template <class S = float> using cell = GABION_TYPE(nav_cell);
template <class S = float> using hit = GABION_TYPE(nav_hit);

template <class S = float> result<bytes> bake_grid(const grid &blocked, const lattice<S> &on, room<> blob) {
    return detail::fill(blob, GABION_CALL(nav_bake_grid), &blocked, &on);
}

inline std::size_t bake_tiles_scratch_size(const window &voxels, const bake_options &how = {}) {
    return gabion_nav_bake_tiles_scratch_size(&voxels, &how);
}

/// `fill(const grid &tile)` returns a GABION_NAV_TILE_ constant, and must not throw. When a blob grows, it is asked for
/// every tile again.
template <class S = float, class Fill>
result<bytes> bake_tiles(Fill fill, const lattice<S> &on, const window &voxels, const bake_options &how, room<> scratch,
                         room<> blob) {
    auto forward = [](void *user, const grid *tile) noexcept -> std::uint32_t {
        return static_cast<std::uint32_t>((*static_cast<Fill *>(user))(*tile));
    };
    auto size = [&] { return bake_tiles_scratch_size(voxels, how); };
    return detail::with_scratch(scratch, size, [&](bytes memory) {
        return detail::fill(blob, GABION_CALL(nav_bake_tiles), +forward, &fill, &on, &voxels, &how, memory.data(),
                            memory.size());
    });
}

inline std::size_t bake_meshes_scratch_size(std::size_t triangle_count, const window &voxels,
                                            const bake_options &how = {}) {
    return gabion_nav_bake_meshes_scratch_size(triangle_count, &voxels, &how);
}

template <class S = float>
result<bytes> bake_meshes(const one_or_many<mesh<S>> &meshes, const lattice<S> &on, const window &voxels,
                          const bake_options &how, room<> scratch, room<> blob) {
    span<const mesh<S>> all = meshes.items();
    auto size = [&] { return bake_meshes_scratch_size(detail::triangle_count(all), voxels, how); };
    return detail::with_scratch(scratch, size, [&](bytes memory) {
        return detail::fill(blob, GABION_CALL(nav_bake_meshes), all.data(), all.size(), &on, &voxels, &how,
                            memory.data(), memory.size());
    });
}

inline std::size_t query_scratch_size(std::size_t node_count, std::size_t goal_count = 1,
                                      std::size_t obstacle_count = 0) {
    return gabion_nav_query_scratch_size(node_count, goal_count, obstacle_count);
}

inline constexpr std::size_t no_leg = SIZE_MAX;

/// One goal, such as `{1, 2, 3}`, or several.
template <class S = float> struct goals : one_or_many<point<S>> {
    using one_or_many<point<S>>::one_or_many;
    goals() = default;
    goals(S x, S y, S z) : one_or_many<point<S>>(point<S>(x, y, z)) {}
};

} // namespace gabion::nav

namespace gabion::detail {

/// Scratch that grows starts with room for this many nodes, and a path with room for this many points.
inline constexpr std::size_t first_nodes = 16384, first_points = 256;

/// `with_scratch` for a call that uses all the scratch that it is given.
template <class Call> auto with_nodes(room<> &scratch, std::size_t goals, std::size_t obstacles, Call call) {
    auto size = [&] { return nav::query_scratch_size(first_nodes, goals, obstacles); };
    scratch.enlarge(size());
    return with_scratch(scratch, size, call);
}

/// Makes a call that finds a path, again if its scratch runs out and can grow. The start among its `arguments` must be
/// a copy, since it is often a point of the last path, which `out` still holds.
template <class Point, class Report, class Call, class... Arguments>
result<span<Point>> find(room<> &scratch, std::size_t goals, std::size_t obstacles, room<Point> &out, Report &about,
                         Call call, Arguments... arguments) {
    for (;;) {
        out.enlarge(first_points);
        auto found = with_nodes(scratch, goals, obstacles, [&](bytes memory) {
            return fill_and_report(out, &about, call, arguments..., memory.data(), memory.size());
        });
        bool ran_out = found && about.progress == GABION_NAV_OUT_OF_MEMORY;
        if (!ran_out || !scratch.enlarge(2 * scratch.items().size())) return found;
    }
}

/// Turns a partial path into a failure, which still holds that path.
template <class Path, class Report>
result<Path> whole(result<Path> path, const Report &about, std::size_t scratch_size) {
    if (!path || about.progress == GABION_NAV_FOUND) return path;
    if (about.progress == GABION_NAV_SEARCHING) return {GABION_NOT_FOUND, *path};
    return {GABION_SCRATCH_TOO_SMALL, *path, 2 * scratch_size};
}

} // namespace gabion::detail

namespace gabion::nav {

template <class S> class field;
template <class S> class live;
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

    /// Succeeds and fails as `world::find_whole_path` does. The search can go on.
    result<span<point<S>>> whole_path(room<point<S>> out, report<S> *about = nullptr) {
        report<S> unwanted{};
        if (!about) about = &unwanted;
        auto found = path(out, about);
        return detail::whole(found, *about, scratch_size_);
    }

    /// Unlike `whole_path`, it also succeeds with a partial path.
    result<span<point<S>>> path(room<point<S>> out, report<S> *about = nullptr) {
        return detail::fill_and_report(out, about, GABION_CALL(nav_search_path), &raw_);
    }

  private:
    friend class field<S>;
    friend class world<S>;

    template <class Call, class... Arguments>
    static result<search> begin(room<> &scratch, std::size_t goals, std::size_t obstacles, Call call,
                                Arguments... arguments) {
        return detail::with_nodes(scratch, goals, obstacles, [&](bytes memory) {
            search begun;
            begun.scratch_size_ = memory.size();
            status outcome = call(arguments..., memory.data(), memory.size(), &begun.raw_);
            return result<search>(outcome, std::move(begun));
        });
    }

    gabion_nav_search raw_{};
    std::size_t scratch_size_ = 0;
};

/// The ways to some goals from everywhere. It uses its scratch and its world's blob for as long as it lives.
template <class S = float> class field {
  public:
    field() = default;
    field(field &&) = default;
    field &operator=(field &&) = default;

    /// Gives GABION_NAV_FOUND, GABION_NAV_SEARCHING or GABION_NAV_OUT_OF_MEMORY.
    result<std::uint32_t> step(std::uint32_t max_steps) {
        return detail::get<std::uint32_t>(GABION_CALL(nav_field_step), &raw_, max_steps);
    }

    /// These three are as those of `world`. Their scratch must not be the field's.
    result<span<point<S>>> find_whole_path(const point<S> &start, const path_options &how, room<> scratch,
                                           room<point<S>> out, report<S> *about = nullptr) const {
        report<S> unwanted{};
        if (!about) about = &unwanted;
        auto found = find_in(scratch, start, how, out, *about);
        return detail::whole(found, *about, scratch.items().size());
    }

    result<span<point<S>>> find_path(const point<S> &start, const path_options &how, room<> scratch, room<point<S>> out,
                                     report<S> *about = nullptr) const {
        report<S> unwanted{};
        return find_in(scratch, start, how, out, about ? *about : unwanted);
    }

    result<search<S>> search_begin(const point<S> &start, const path_options &how, room<> scratch) const {
        return search<S>::begin(scratch, 0, 0, GABION_CALL(nav_field_search_begin), &raw_, &start.x, &how);
    }

  private:
    friend class world<S>;

    result<span<point<S>>> find_in(room<> &scratch, point<S> start, const path_options &how, room<point<S>> &out,
                                   report<S> &about) const {
        return detail::find(scratch, 0, 0, out, about, GABION_CALL(nav_field_find_path), &raw_, &start.x, &how);
    }

    gabion_nav_field raw_{};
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

/// A view of a baked blob or of a live world's memory, which must outlive it.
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

    /// `blob` must not be the one that this world reads.
    result<bytes> prepare(const one_or_many<S> &sizes, room<> blob) const {
        return detail::fill(blob, GABION_CALL(nav_prepare), &raw_, sizes.items().data(), sizes.items().size());
    }

    result<bytes> save(room<> blob) const { return detail::fill(blob, gabion_nav_save, &raw_); }

    result<span<S>> radii(room<S> out) const { return detail::fill(out, GABION_CALL(nav_radii), &raw_); }

    result<span<cell<S>>> cells(S radius, room<cell<S>> out, const aabb<S> *within = nullptr) const {
        return detail::fill(out, GABION_CALL(nav_cells), &raw_, radius, within);
    }

    /// Succeeds only with a path that reaches a goal. When `how.max_steps` run out it fails with GABION_NOT_FOUND, and
    /// when fixed scratch does, with GABION_SCRATCH_TOO_SMALL. Its value is then the best partial path, if any.
    result<span<point<S>>> find_whole_path(const point<S> &start, const goals<S> &to, const agent<S> &who,
                                           const path_options &how, room<> scratch, room<point<S>> out,
                                           report<S> *about = nullptr) const {
        report<S> unwanted{};
        if (!about) about = &unwanted;
        auto found = find_in(scratch, start, to.items(), who, how, out, *about);
        return detail::whole(found, *about, scratch.items().size());
    }

    /// Unlike `find_whole_path`, it also succeeds with a partial path, which only `about` tells from a whole one.
    result<span<point<S>>> find_path(const point<S> &start, span<const point<S>> to, const agent<S> &who,
                                     const path_options &how, room<> scratch, room<point<S>> out,
                                     report<S> *about = nullptr) const {
        report<S> unwanted{};
        return find_in(scratch, start, to, who, how, out, about ? *about : unwanted);
    }

    /// Scratch cannot grow once a search or a snap has begun. If it runs out, make it larger, and begin again.
    result<search<S>> search_begin(const point<S> &start, const goals<S> &to, const agent<S> &who,
                                   const path_options &how, room<> scratch) const {
        span<const point<S>> all = to.items();
        return search<S>::begin(scratch, all.size(), who.obstacle_count, GABION_CALL(nav_search_begin), &raw_, &start.x,
                                detail::raw(all.data()), all.size(), &who, &how);
    }

    /// Scratch that grows gets a node for each second cell, which is seldom too few.
    result<field<S>> field_begin(const goals<S> &to, const agent<S> &who, room<> scratch) const {
        span<const point<S>> all = to.items();
        scratch.enlarge(query_scratch_size(describe()->cell_count / 2, all.size(), who.obstacle_count));
        return detail::with_nodes(scratch, all.size(), who.obstacle_count, [&](bytes memory) {
            field<S> begun;
            status outcome = GABION_CALL(nav_field_begin)(&raw_, detail::raw(all.data()), all.size(), &who,
                                                          memory.data(), memory.size(), &begun.raw_);
            return result<field<S>>(outcome, std::move(begun));
        });
    }

    result<snap<S>> snap_begin(const point<S> &start, const point<S> &goal, S max_distance, const agent<S> &who,
                               room<> scratch) const {
        return detail::with_nodes(scratch, 1, who.obstacle_count, [&](bytes memory) {
            snap<S> begun;
            status outcome = GABION_CALL(nav_snap_begin)(&raw_, &start.x, &goal.x, max_distance, &who, memory.data(),
                                                         memory.size(), &begun.raw_);
            return result<snap<S>>(outcome, std::move(begun));
        });
    }

    result<bool> line_of_sight(const point<S> &from, const point<S> &to, const agent<S> &who = {}) const {
        return detail::ask(GABION_CALL(nav_line_of_sight), &raw_, &from.x, &to.x, &who);
    }

    result<hit<S>> raycast(const point<S> &from, const point<S> &to, const agent<S> &who = {}) const {
        return detail::get<hit<S>>(GABION_CALL(nav_raycast), &raw_, &from.x, &to.x, &who);
    }

    /// Gives `no_leg` if the whole path is still free.
    result<std::size_t> first_blocked_leg(span<const point<S>> path, const agent<S> &who = {}) const {
        return detail::get<std::size_t>(GABION_CALL(nav_first_blocked_leg), &raw_, detail::raw(path.data()),
                                        path.size(), &who);
    }

    result<point<S>> nearest_free(const point<S> &near_to, S max_distance, const agent<S> &who = {},
                                  room<> scratch = {}) const {
        auto size = [&] { return query_scratch_size(0, 0, who.obstacle_count); };
        return detail::with_scratch(scratch, size, [&](bytes memory) {
            return detail::get<point<S>>(GABION_CALL(nav_nearest_free), &raw_, &near_to.x, max_distance, &who,
                                         memory.data(), memory.size());
        });
    }

    result<point<S>> random_point(const point<S> &start, S max_distance, std::uint32_t seed, const agent<S> &who,
                                  room<> scratch) const {
        // The place depends on the size of the scratch, so one that grows must not keep what other calls gave it.
        scratch.resize(query_scratch_size(detail::first_nodes, 0, who.obstacle_count));
        return detail::with_nodes(scratch, 0, who.obstacle_count, [&](bytes memory) {
            return detail::get<point<S>>(GABION_CALL(nav_random_point), &raw_, &start.x, max_distance, seed, &who,
                                         memory.data(), memory.size());
        });
    }

  private:
    friend class live<S>;

    result<span<point<S>>> find_in(room<> &scratch, point<S> start, span<const point<S>> to, const agent<S> &who,
                                   const path_options &how, room<point<S>> &out, report<S> &about) const {
        return detail::find(scratch, to.size(), who.obstacle_count, out, about, GABION_CALL(nav_find_path), &raw_,
                            &start.x, detail::raw(to.data()), to.size(), &who, &how);
    }

    gabion_nav_world raw_{};
};

template <class S = float> result<S> path_length(span<const point<S>> path) {
    return detail::get<S>(GABION_CALL(nav_path_length), detail::raw(path.data()), path.size());
}

template <class S = float>
result<span<point<S>>> sample_by_distance(span<const point<S>> path, span<const number<S>> distances,
                                          room<point<S>> out) {
    return detail::fill_exactly(out, distances.size(), GABION_CALL(nav_sample_by_distance), detail::raw(path.data()),
                                path.size(), distances.data(), distances.size());
}

template <class S = float>
result<span<point<S>>> sample_by_fraction(span<const point<S>> path, span<const number<S>> fractions,
                                          room<point<S>> out) {
    return detail::fill_exactly(out, fractions.size(), GABION_CALL(nav_sample_by_fraction), detail::raw(path.data()),
                                path.size(), fractions.data(), fractions.size());
}

} // namespace gabion::nav

#endif
