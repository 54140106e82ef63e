// Regions to triangles, on a quadtree.
#ifndef GABION_TESS_HPP
#define GABION_TESS_HPP

#include "base.hpp"

namespace gabion::tess {

using options = detail::defaulted<gabion_tess_options, gabion_tess_options_init>;
using line = gabion_tess_line;
using cell = gabion_tess_cell;
using triangle = gabion_tess_triangle;
using report = gabion_tess_report;
/// On the lattice.
using vertex = vec2<std::int32_t>;
template <class S = float> using point = typename detail::choose<S, vec2<float>, vec2<q16>>::type;
template <class S = float> using lattice = GABION_TYPE(tess_lattice);
template <class S = float> using heights = GABION_OPTIONS(tess_heights);
using tiles = gabion_tess_tiles;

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

inline std::size_t triangulate_scratch_size(const one_or_many<line> &lines, const options &how = {}) {
    return gabion_tess_triangulate_scratch_size(lines.items().data(), lines.items().size(), &how);
}

template <class S = float>
std::size_t triangulate_ground_scratch_size(const one_or_many<line> &lines, const heights<S> &ground,
                                            const options &how) {
    return GABION_CALL(tess_triangulate_ground_scratch_size)(lines.items().data(), lines.items().size(), &ground, &how);
}

} // namespace gabion::tess

namespace gabion::detail {

/// Makes a call that takes `inputs` and then the scratch, the two outputs and the report.
template <class Size, class Call, class... Inputs>
result<tess::tessellation> tessellate(room<> &scratch, room<tess::vertex> &vertices, room<tess::triangle> &triangles,
                                      Size size, Call call, Inputs... inputs) {
    scratch.enlarge(size());
    return with_scratch(scratch, size, [&](bytes memory) -> result<tess::tessellation> {
        tess::tessellation made{};
        auto attempt = [&] {
            span<tess::vertex> corners = vertices.items();
            span<tess::triangle> faces = triangles.items();
            return call(inputs..., memory.data(), memory.size(), raw(corners.data()), corners.size(),
                        &made.vertex_count, faces.data(), faces.size(), &made.triangle_count, &made.report);
        };
        status outcome = attempt();
        if (outcome == GABION_OUTPUT_TOO_SMALL) {
            bool has_more_vertices = vertices.enlarge(made.vertex_count);
            if (triangles.enlarge(made.triangle_count) || has_more_vertices) outcome = attempt();
        }
        if (outcome == GABION_OUTPUT_TOO_SMALL)
            return {outcome, made, made.vertex_count > made.triangle_count ? made.vertex_count : made.triangle_count};
        if (outcome != GABION_OK) return {outcome, made, made.report.scratch_needed};
        vertices.resize(made.vertex_count);
        triangles.resize(made.triangle_count);
        made.mesh = {{vertices.items().data(), made.vertex_count}, {triangles.items().data(), made.triangle_count}};
        return {outcome, made};
    });
}

} // namespace gabion::detail

namespace gabion::tess {

/// After GABION_OUTPUT_TOO_SMALL, `needed()` is enough for either output.
template <class S = float>
result<tessellation> triangulate(span<const point<S>> points, const one_or_many<line> &lines, const lattice<S> &on,
                                 const options &how, room<> scratch, room<vertex> vertices, room<triangle> triangles) {
    auto size = [&] { return triangulate_scratch_size(lines, how); };
    return detail::tessellate(scratch, vertices, triangles, size, GABION_CALL(tess_triangulate),
                              detail::raw(points.data()), points.size(), std::size_t{0}, lines.items().data(),
                              lines.items().size(), &on, &how);
}

/// The same, within the error of the ground.
template <class S = float>
result<tessellation> triangulate_ground(span<const point<S>> points, const one_or_many<line> &lines,
                                        const heights<S> &ground, const lattice<S> &on, const options &how,
                                        room<> scratch, room<vertex> vertices, room<triangle> triangles) {
    auto size = [&] { return triangulate_ground_scratch_size<S>(lines, ground, how); };
    return detail::tessellate(scratch, vertices, triangles, size, GABION_CALL(tess_triangulate_ground),
                              detail::raw(points.data()), points.size(), std::size_t{0}, lines.items().data(),
                              lines.items().size(), &ground, &on, &how);
}

template <class S = float>
result<span<number<S>>> heights_at(span<const vertex> vertices, const heights<S> &ground, room<number<S>> out) {
    return detail::fill_exactly(out, vertices.size(), GABION_CALL(tess_heights_at), detail::raw(vertices.data()),
                                vertices.size(), &ground);
}

template <class S = float>
result<tiles> tiles_near(const point<S> &corner, const point<S> &opposite, const lattice<S> &on, const options &how) {
    return detail::get<tiles>(GABION_CALL(tess_tiles_near), &corner.x, &opposite.x, &on, &how);
}

template <class S = float>
result<std::uint32_t> region_at(const mesh &of, const point<S> &at, const lattice<S> &on, const options &how) {
    return detail::get<std::uint32_t>(GABION_CALL(tess_region_at), detail::raw(of.vertices.data()), of.vertices.size(),
                                      of.triangles.data(), of.triangles.size(), &at.x, &on, &how);
}

template <class S = float>
result<span<point<S>>> positions(const mesh &of, const lattice<S> &on, const options &how, room<point<S>> out) {
    return detail::fill_exactly(out, of.vertices.size(), GABION_CALL(tess_positions), detail::raw(of.vertices.data()),
                                of.vertices.size(), of.triangles.data(), of.triangles.size(), &on, &how);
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
