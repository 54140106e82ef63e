// Collision boxes for meshes and grids.
#ifndef GABION_BOXES_HPP
#define GABION_BOXES_HPP

#include "voxel.hpp"

namespace gabion::boxes {

template <class S = float> using options = GABION_OPTIONS(boxes_options);
template <class S = float> using box = GABION_TYPE(boxes_box);
template <class S = float> using report = GABION_TYPE(boxes_report);

template <class S = float>
std::size_t fit_scratch_size(span<const mesh<S>> meshes, const options<S> &how, std::size_t capacity) {
    return GABION_CALL(boxes_fit_scratch_size)(meshes.data(), meshes.size(), &how, capacity);
}

template <class S = float>
result<span<box<S>>> fit(span<const mesh<S>> meshes, const options<S> &how, bytes scratch, span<box<S>> out,
                         report<S> *about = nullptr) {
    return detail::fill_and_report(out, about, GABION_CALL(boxes_fit), meshes.data(), meshes.size(), &how,
                                   scratch.data(), scratch.size());
}

template <class S = float>
std::size_t fit_grid_scratch_size(const window &voxels, const lattice<S> &on, const options<S> &how,
                                  std::size_t capacity) {
    return GABION_CALL(boxes_fit_grid_scratch_size)(&voxels, &on, &how, capacity);
}

template <class S = float>
result<span<box<S>>> fit_grid(const grid &solid, const lattice<S> &on, const options<S> &how, bytes scratch,
                              span<box<S>> out, report<S> *about = nullptr) {
    return detail::fill_and_report(out, about, GABION_CALL(boxes_fit_grid), &solid, &on, &how, scratch.data(),
                                   scratch.size());
}

} // namespace gabion::boxes

#endif
