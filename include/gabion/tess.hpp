// Regions to triangles, on a quadtree.
#ifndef GABION_TESS_HPP
#define GABION_TESS_HPP

#include "base.hpp"

namespace gabion::tess {

using options = detail::defaulted<gabion_default_tess_options>;
using line = gabion_tess_line;
using cell = gabion_tess_cell;
using triangle = gabion_tess_triangle;
using report = gabion_tess_report;
/// On the lattice.
using vertex = vec2<std::int32_t>;
template <class S = float> using point = typename detail::choose<S, vec2<float>, vec2<q16>>::type;
template <class S = float> using lattice = GABION_TYPE(tess_lattice);

struct mesh {
    span<vertex> vertices;
    span<triangle> triangles;
};

/// What `triangulate` gives. The report and the counts are also set after a failure.
struct tessellation {
    tess::mesh mesh;
    tess::report report;
    /// After GABION_OUTPUT_TOO_SMALL, the room needed.
    std::size_t vertex_count, triangle_count;
};

inline std::size_t triangulate_scratch_size(span<const line> lines, const options &how = {}) {
    return gabion_tess_triangulate_scratch_size(lines.data(), lines.size(), &how);
}

/// After GABION_SCRATCH_TOO_SMALL, `needed()` is the scratch to try next.
template <class S = float>
result<tessellation> triangulate(span<const point<S>> points, span<const line> lines, const lattice<S> &on,
                                 const options &how, bytes scratch, span<vertex> vertices, span<triangle> triangles) {
    tessellation made{};
    status outcome = GABION_CALL(tess_triangulate)(
        detail::raw(points.data()), points.size(), 0, lines.data(), lines.size(), &on, &how, scratch.data(),
        scratch.size(), detail::raw(vertices.data()), vertices.size(), &made.vertex_count, triangles.data(),
        triangles.size(), &made.triangle_count, &made.report);
    if (outcome == GABION_OK)
        made.mesh = {{vertices.data(), made.vertex_count}, {triangles.data(), made.triangle_count}};
    return {outcome, made, made.report.scratch_needed};
}

template <class S = float>
result<std::uint32_t> region_at(const mesh &of, const point<S> &at, const lattice<S> &on, const options &how) {
    return detail::get<std::uint32_t>(GABION_CALL(tess_region_at), detail::raw(of.vertices.data()), of.vertices.size(),
                                      of.triangles.data(), of.triangles.size(), &at.x, &on, &how);
}

template <class S = float>
result<span<point<S>>> positions(const mesh &of, const lattice<S> &on, const options &how, span<point<S>> out) {
    status outcome = GABION_OUTPUT_TOO_SMALL;
    if (out.size() >= of.vertices.size()) {
        outcome = GABION_CALL(tess_positions)(detail::raw(of.vertices.data()), of.vertices.size(), of.triangles.data(),
                                              of.triangles.size(), &on, &how, detail::raw(out.data()));
    }
    return detail::written(outcome, out, of.vertices.size());
}

inline result<cell> cell_make(std::uint32_t column, std::uint32_t row, std::uint32_t level) {
    return detail::get<cell>(gabion_tess_cell_make, column, row, level);
}

inline result<vec2<std::uint32_t>> cell_position(cell of) {
    return detail::get<vec2<std::uint32_t>>(gabion_tess_cell_position, of);
}

inline result<cell> cell_parent(cell of) { return detail::get<cell>(gabion_tess_cell_parent, of); }

inline result<cell> cell_child(cell of, std::uint32_t quadrant) {
    return detail::get<cell>(gabion_tess_cell_child, of, quadrant);
}

inline cell cell_neighbour(cell of, std::int32_t east, std::int32_t north) {
    return gabion_tess_cell_neighbour(of, east, north);
}

template <class S = float> result<cell> cell_at(const point<S> &at, const lattice<S> &on, const options &how) {
    return detail::get<cell>(GABION_CALL(tess_cell_at), &at.x, &on, &how);
}

} // namespace gabion::tess

#endif
