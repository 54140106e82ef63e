// gabion.hpp: tessellation.
#include "wrapper.hpp"

namespace tess = gabion::tess;

template <class S> static tess::point<S> flat(double x, double y) { return {num<S>(x), num<S>(y)}; }

template <class S> static double area_of(const tess::mesh &mesh, gabion::span<tess::point<S>> positions) {
    double area = 0;
    for (const tess::triangle &triangle : mesh.triangles) {
        auto a = positions[triangle.vertices[0]], b = positions[triangle.vertices[1]],
             c = positions[triangle.vertices[2]];
        area += (real<S>(b.x - a.x) * real<S>(c.y - a.y) - real<S>(b.y - a.y) * real<S>(c.x - a.x)) / 2;
    }
    return area;
}

template <class S> static void a_ring_keeps_its_area() {
    const tess::point<S> points[] = {flat<S>(1, 1), flat<S>(13, 1), flat<S>(1, 13)};
    const tess::line lines[] = {{0, 3, 0, 0, 7}};
    const tess::lattice<S> lattice = {{0, 0}, {num<S>(1), num<S>(1)}};
    tess::options options;
    options.cells[0] = options.cells[1] = 16;
    CHECK(tess::triangulate<S>(points, lines, lattice, options, {}, {}, {}).needed() > 0);

    gabion::buffer<> scratch(tess::triangulate_scratch_size(lines, options));
    auto counted = tess::triangulate<S>(points, lines, lattice, options, scratch, {}, {});
    CHECK(counted.status() == GABION_OUTPUT_TOO_SMALL);
    gabion::buffer<tess::vertex> vertices(counted->vertex_count);
    gabion::buffer<tess::triangle> triangles(counted->triangle_count);
    tess::mesh mesh = VALUE(tess::triangulate<S>(points, lines, lattice, options, scratch, vertices, triangles)).mesh;

    auto convert = [&](auto out) { return tess::positions<S>(mesh, lattice, options, out); };
    auto positions = VALUE(gabion::collect<tess::point<S>>(convert));
    CHECK_NEAR(area_of<S>(mesh, positions), 72, 0.01);
    CHECK(VALUE(tess::region_at<S>(mesh, flat<S>(3, 3), lattice, options)) == 7);
    CHECK(VALUE(tess::cell_at<S>(flat<S>(5.5, 2.5), lattice, options)).code == VALUE(tess::cell_make(5, 2, 4)).code);
}

static void cells_know_their_relatives() {
    tess::cell cell = VALUE(tess::cell_make(5, 2, 4));
    CHECK(VALUE(tess::cell_position(tess::cell_neighbour(cell, 1, -1))) == gabion::vec2<std::uint32_t>(6, 1));
    CHECK(VALUE(tess::cell_child(VALUE(tess::cell_parent(cell)), 1)).code == cell.code);
}

int main() {
    a_ring_keeps_its_area<float>();
    a_ring_keeps_its_area<gabion::q16>();
    cells_know_their_relatives();
    return 0;
}
