// Oriented boxes and convex hulls for meshes, in float only.
#ifndef GABION_SHAPES_HPP
#define GABION_SHAPES_HPP

#include "voxel.hpp"

namespace gabion::shapes {

using options = detail::defaulted<gabion_shapes_options_f32, gabion_shapes_options_init_f32>;
using part = gabion_shapes_part_f32;
using face = gabion_shapes_face_f32;
using box = gabion_shapes_box_f32;
using mass = gabion_shapes_mass_f32;

/// A report that starts out with its size.
struct report : gabion_shapes_report_f32 {
    report() : gabion_shapes_report_f32() { size = sizeof(gabion_shapes_report_f32); }
};

/// The vertices that a part uses. Like the next two, it is a view into the part.
inline span<const point<>> vertices(const part &of) {
    return {reinterpret_cast<const point<> *>(of.vertices), of.vertex_count};
}

inline span<const face> faces(const part &of) { return {of.faces, of.face_count}; }

/// The indices of a face's vertices, counter-clockwise from outside.
inline span<const std::uint8_t> corners(const part &of, const face &side) {
    return {of.corners + side.first_corner, side.corner_count};
}

inline std::size_t fit_scratch_size(const one_or_many<mesh<>> &meshes, const options &how, std::size_t capacity) {
    return gabion_shapes_fit_scratch_size_f32(meshes.items().data(), meshes.items().size(), &how, capacity);
}

/// A fit makes do with the room that it has. So an output that grows, or is empty, asks for `max_parts`; without that,
/// for 1024 parts if there is a target or a tolerance to reach, and for 64 if not.
inline result<span<part>> fit(const one_or_many<mesh<>> &meshes, const options &how, room<> scratch, room<part> out,
                              report *about = nullptr) {
    std::size_t capacity = how.target_iou != 0 || how.tolerance != 0 ? 1024 : 64;
    if (how.max_parts != 0 && how.max_parts <= GABION_SHAPES_MAX_PARTS) capacity = how.max_parts;
    out.resize(capacity);
    auto size = [&] { return fit_scratch_size(meshes, how, out.items().size()); };
    auto found = detail::with_scratch(scratch, size, [&](bytes memory) {
        return detail::fill_and_report(out, about, gabion_shapes_fit_f32, meshes.items().data(), meshes.items().size(),
                                       &how, memory.data(), memory.size());
    });
    return found.status() == GABION_OUTPUT_TOO_SMALL ? result<span<part>>(found.status(), {}, capacity) : found;
}

} // namespace gabion::shapes

#endif
