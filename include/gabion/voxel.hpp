// Meshes to bit grids.
#ifndef GABION_VOXEL_HPP
#define GABION_VOXEL_HPP

#include "base.hpp"

namespace gabion {

using window = gabion_window;
using grid = gabion_grid;
template <class S = float> using mesh = GABION_TYPE(mesh);
template <class S = float> using lattice = GABION_TYPE(lattice);

/// A mesh with three 16- or 32-bit indices for each triangle.
template <class S = float, class Indices> mesh<S> make_mesh(strided<const point<S>> vertices, const Indices &indices) {
    constexpr std::size_t index_size = sizeof *std::data(indices);
    static_assert(index_size == 2 || index_size == 4, "an index has 16 or 32 bits");
    const S *first = vertices.numbers();
    std::size_t stride = vertices.stride == sizeof(point<S>) ? 0 : vertices.stride;
    return {first, vertices.count, stride, std::data(indices), std::size(indices), index_size, nullptr};
}

/// A grid over the caller's words; `voxel::word_count` says how many.
inline grid make_grid(const window &voxels, span<std::uint64_t> words) { return {voxels, words.data(), words.size()}; }

namespace detail {

template <class Mesh> std::size_t triangle_count(span<const Mesh> meshes) {
    std::size_t count = 0;
    for (const Mesh &each : meshes) count += (each.index_size ? each.index_count : each.vertex_count) / 3;
    return count;
}

} // namespace detail

namespace voxel {

using options = detail::defaulted<gabion_voxel_options, gabion_voxel_options_init>;
using report = gabion_voxel_report;

template <class S = float> struct placement {
    gabion::lattice<S> lattice;
    gabion::window window;
};

template <class S = float> result<aabb<S>> bounds(const one_or_many<mesh<S>> &meshes) {
    return detail::get<aabb<S>>(GABION_CALL(voxel_bounds), meshes.items().data(), meshes.items().size());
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

inline result<> set(grid &voxels, vec3<std::uint32_t> at, bool solid) {
    return gabion_voxel_set(&voxels, at.x, at.y, at.z, solid);
}

inline std::size_t fill_scratch_size(std::size_t triangle_count, const window &voxels, const options &how = {}) {
    return gabion_voxel_fill_scratch_size(triangle_count, &voxels, &how);
}

template <class S = float>
result<report> fill(const one_or_many<mesh<S>> &meshes, const gabion::lattice<S> &on, const options &how,
                    room<> scratch, grid &out) {
    span<const mesh<S>> all = meshes.items();
    auto size = [&] { return fill_scratch_size(detail::triangle_count(all), out.window, how); };
    auto filled = detail::with_scratch(scratch, size, [&](bytes memory) {
        return detail::get<report>(GABION_CALL(voxel_fill), all.data(), all.size(), &on, &how, memory.data(),
                                   memory.size(), &out);
    });
    if (filled.status() == GABION_OUTPUT_TOO_SMALL) return {filled.status(), {}, *word_count(out.window)};
    return filled;
}

/// The same into words of yours, which may grow. It gives the grid over them.
template <class S = float>
result<grid> fill_words(const one_or_many<mesh<S>> &meshes, const placement<S> &where, const options &how,
                        room<> scratch, room<std::uint64_t> words, report *about = nullptr) {
    result<std::size_t> count = word_count(where.window);
    if (!count) return {count.status(), {}};
    words.resize(*count);
    if (words.items().size() < *count) return {GABION_OUTPUT_TOO_SMALL, {}, *count};
    grid out = make_grid(where.window, {words.items().data(), *count});
    result<report> filled = fill<S>(meshes, where.lattice, how, scratch, out);
    if (about) *about = *filled;
    return {filled.status(), out, filled.needed()};
}

} // namespace voxel
} // namespace gabion

#endif
