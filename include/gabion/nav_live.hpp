// Worlds for paths that can be edited.
#ifndef GABION_NAV_LIVE_HPP
#define GABION_NAV_LIVE_HPP

#include "nav.hpp"

namespace gabion::nav {

/// A world that can be edited, in the caller's memory, which must outlive it and its searches.
///
/// Memory that grows is sized once, when the world is made. An edit that finds no room changes nothing, and fails with
/// GABION_OUTPUT_TOO_SMALL: `copy` the world into `needed()` bytes, and edit that.
template <class S = float> class live {
  public:
    live() = default;
    live(live &&) = default;
    live &operator=(live &&) = default;

    static result<live> init(const nav::world<S> &from, room<> memory) {
        return make(memory, gabion_nav_live_init, from.raw());
    }

    static result<live> init_blocked(const lattice<S> &on, const window &voxels, const one_or_many<S> &radii,
                                     room<> memory) {
        return make(memory, GABION_CALL(nav_live_init_blocked), &on, &voxels, radii.items().data(),
                    radii.items().size());
    }

    /// `memory` must not be this world's.
    result<live> copy(room<> memory) const { return make(memory, gabion_nav_live_copy, &raw_); }

    /// For the C calls.
    gabion_nav_live *raw() { return &raw_; }
    const gabion_nav_live *raw() const { return &raw_; }

    /// The world as it is now. Ask again after each change: an older view gives GABION_WRONG_STATE.
    nav::world<S> world() const {
        nav::world<S> view;
        view.raw_ = raw_.world;
        return view;
    }

    result<std::size_t> bytes_used() const { return detail::get<std::size_t>(gabion_nav_live_bytes_used, &raw_); }

    result<> fill_box(const aabb<S> &bounds) { return edit(GABION_CALL(nav_live_fill_box), &bounds); }
    result<> carve_box(const aabb<S> &bounds) { return edit(GABION_CALL(nav_live_carve_box), &bounds); }

    result<> fill_sphere(const point<S> &centre, S radius) {
        return edit(GABION_CALL(nav_live_fill_sphere), &centre.x, radius);
    }

    result<> carve_sphere(const point<S> &centre, S radius) {
        return edit(GABION_CALL(nav_live_carve_sphere), &centre.x, radius);
    }

    result<> replace_grid(const grid &blocked, const lattice<S> &on) {
        return edit(GABION_CALL(nav_live_replace_grid), &blocked, &on);
    }

    result<> replace_meshes(const one_or_many<mesh<S>> &meshes, const lattice<S> &on, const window &voxels,
                            const bake_options &how, room<> scratch) {
        span<const mesh<S>> all = meshes.items();
        std::size_t size = bake_meshes_scratch_size(detail::triangle_count(all), voxels, how);
        scratch.enlarge(size);
        result<> done = edit(GABION_CALL(nav_live_replace_meshes), all.data(), all.size(), &on, &voxels, &how,
                             scratch.items().data(), scratch.items().size());
        return done.status() == GABION_SCRATCH_TOO_SMALL ? result<>(done.status(), size) : done;
    }

    result<> attach(const nav::world<S> &tile) { return edit(gabion_nav_live_attach, tile.raw()); }
    result<> detach(const nav::world<S> &tile) { return edit(gabion_nav_live_detach, tile.raw()); }

    result<std::uint32_t> add_zone(const aabb<S> &bounds) {
        std::uint32_t zone = 0;
        result<> done = edit(GABION_CALL(nav_live_add_zone), &bounds, &zone);
        return {done.status(), zone, done.needed()};
    }

    result<> remove_zone(std::uint32_t zone) { return edit(gabion_nav_live_remove_zone, zone); }

    result<> set_zone_closed(std::uint32_t zone, bool closed) {
        return gabion_nav_live_set_zone_closed(&raw_, zone, closed);
    }

    result<> set_zone_cost(std::uint32_t zone, S cost) {
        return GABION_CALL(nav_live_set_zone_cost)(&raw_, zone, cost);
    }

  private:
    template <class Call, class... Arguments>
    static result<live> make(room<> &memory, Call call, Arguments... arguments) {
        live made;
        std::size_t needed = 0;
        status outcome;
        do outcome = call(arguments..., memory.items().data(), memory.items().size(), &made.raw_, &needed);
        while (outcome == GABION_OUTPUT_TOO_SMALL && memory.enlarge(needed));
        return {outcome, std::move(made), needed};
    }

    template <class Call, class... Arguments> result<> edit(Call call, Arguments... arguments) {
        std::size_t needed = 0;
        status outcome = call(&raw_, arguments..., &needed);
        return {outcome, needed};
    }

    gabion_nav_live raw_{};
};

} // namespace gabion::nav

#endif
