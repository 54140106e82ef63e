// Collision boxes for meshes and grids.
#ifndef GABION_BOXES_HPP
#define GABION_BOXES_HPP

#include "voxel.hpp"

namespace gabion::detail {

/// A fit makes do with the room that it has. So an output that grows, or is empty, asks for all that the options allow,
/// or else for the boxes of a tilted room.
template <class Box, class Options, class Size, class Call>
result<span<Box>> fit_into(room<Box> &out, const Options &how, room<> &scratch, Size scratch_size, Call call) {
    constexpr std::size_t ample = 1024, most = 16384;
    std::size_t capacity = how.max_boxes != 0 && how.max_boxes <= most ? how.max_boxes : ample;
    out.resize(capacity);
    auto found = with_scratch(scratch, scratch_size, call);
    bool is_first_try = found.status() == GABION_OUTPUT_TOO_SMALL && out.items().empty();
    return is_first_try && how.method == GABION_BOXES_FIT ? result<span<Box>>(found.status(), {}, capacity) : found;
}

} // namespace gabion::detail

namespace gabion::boxes {

template <class S = float> using options = GABION_OPTIONS(boxes_options);
template <class S = float> using box = GABION_TYPE(boxes_box);
template <class S = float> using report = GABION_TYPE(boxes_report);

template <class S = float>
std::size_t fit_scratch_size(const one_or_many<mesh<S>> &meshes, const options<S> &how, std::size_t capacity) {
    return GABION_CALL(boxes_fit_scratch_size)(meshes.items().data(), meshes.items().size(), &how, capacity);
}

template <class S = float>
result<span<box<S>>> fit(const one_or_many<mesh<S>> &meshes, const options<S> &how, room<> scratch, room<box<S>> out,
                         report<S> *about = nullptr) {
    auto size = [&] { return fit_scratch_size<S>(meshes, how, out.items().size()); };
    return detail::fit_into(out, how, scratch, size, [&](bytes memory) {
        return detail::fill_and_report(out, about, GABION_CALL(boxes_fit), meshes.items().data(), meshes.items().size(),
                                       &how, memory.data(), memory.size());
    });
}

template <class S = float>
std::size_t fit_grid_scratch_size(const window &voxels, const lattice<S> &on, const options<S> &how,
                                  std::size_t capacity) {
    return GABION_CALL(boxes_fit_grid_scratch_size)(&voxels, &on, &how, capacity);
}

template <class S = float>
result<span<box<S>>> fit_grid(const grid &solid, const lattice<S> &on, const options<S> &how, room<> scratch,
                              room<box<S>> out, report<S> *about = nullptr) {
    auto size = [&] { return fit_grid_scratch_size<S>(solid.window, on, how, out.items().size()); };
    return detail::fit_into(out, how, scratch, size, [&](bytes memory) {
        return detail::fill_and_report(out, about, GABION_CALL(boxes_fit_grid), &solid, &on, &how, memory.data(),
                                       memory.size());
    });
}

} // namespace gabion::boxes

#endif
