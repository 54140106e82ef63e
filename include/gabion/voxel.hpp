// Meshes to bit grids.
#ifndef GABION_VOXEL_HPP
#define GABION_VOXEL_HPP

#include "base.hpp"

namespace gabion {

using window = gabion_window;
using grid = gabion_grid;
template <class S = float> using mesh = GABION_TYPE(mesh);
template <class S = float> using lattice = GABION_TYPE(lattice);

/// A mesh of packed vertices, with three 16- or 32-bit indices for each triangle.
template <class S = float, class Indices> mesh<S> make_mesh(span<const point<S>> vertices, const Indices &indices) {
    constexpr std::size_t index_size = sizeof *std::data(indices);
    static_assert(index_size == 2 || index_size == 4, "an index has 16 or 32 bits");
    const S *first = detail::raw(vertices.data());
    return {first, vertices.size(), 0, std::data(indices), std::size(indices), index_size, nullptr};
}

/// A grid over the caller's words; `voxel::word_count` says how many.
inline grid make_grid(const window &voxels, span<std::uint64_t> words) { return {voxels, words.data(), words.size()}; }

namespace voxel {

using options = detail::defaulted<gabion_default_voxel_options>;
using report = gabion_voxel_report;

template <class S = float> struct placement {
    gabion::lattice<S> lattice;
    gabion::window window;
};

template <class S = float> result<aabb<S>> bounds(span<const mesh<S>> meshes) {
    return detail::get<aabb<S>>(GABION_CALL(voxel_bounds), meshes.data(), meshes.size());
}

/// Give either `resolution` or `spacing`; the other must be 0.
template <class S = float>
result<placement<S>> lattice(const aabb<S> &bounds, std::uint32_t resolution, number<S> spacing = 0) {
    placement<S> placed{};
    status outcome = GABION_CALL(voxel_lattice)(&bounds, resolution, spacing, &placed.lattice, &placed.window);
    return {outcome, placed};
}

inline result<std::size_t> word_count(const window &voxels) {
    return detail::get<std::size_t>(gabion_voxel_word_count, &voxels);
}

inline result<bool> get(const grid &voxels, vec3<std::uint32_t> at) {
    return detail::ask(gabion_voxel_get, &voxels, at.x, at.y, at.z);
}

inline std::size_t fill_scratch_size(std::size_t triangle_count, const window &voxels, const options &how = {}) {
    return gabion_voxel_fill_scratch_size(triangle_count, &voxels, &how);
}

template <class S = float>
result<report> fill(span<const mesh<S>> meshes, const gabion::lattice<S> &on, const options &how, bytes scratch,
                    grid &out) {
    return detail::get<report>(GABION_CALL(voxel_fill), meshes.data(), meshes.size(), &on, &how, scratch.data(),
                               scratch.size(), &out);
}

} // namespace voxel
} // namespace gabion

#endif
