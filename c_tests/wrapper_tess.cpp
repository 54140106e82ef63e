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

template <class S> static void a_tile_rises_to_its_one_peak() {
    const tess::point<S> points[] = {flat<S>(-1, -1), flat<S>(99, -1), flat<S>(-1, 99)};
    const tess::line lines[] = {{0, 3, 0, 0, 1}};
    const tess::lattice<S> lattice = {{0, 0}, {num<S>(1), num<S>(1)}};
    gabion::number<S> samples[17 * 17] = {};
    samples[3 * 17 + 11] = num<S>(5);
    tess::heights<S> ground;
    ground.samples = samples;
    ground.columns = ground.rows = 17;
    ground.error = num<S>(0.5);
    tess::options options;
    options.cells[0] = options.cells[1] = 16;
    options.tile_side = 8;
    options.tile[0] = 1;

    gabion::buffer<> scratch(tess::triangulate_ground_scratch_size<S>(lines, ground, options));
    gabion::buffer<tess::vertex> vertices(99);
    gabion::buffer<tess::triangle> triangles(199);
    tess::mesh mesh =
        VALUE(tess::triangulate_ground<S>(points, lines, ground, lattice, options, scratch, vertices, triangles)).mesh;
    auto lift = [&](auto out) { return tess::heights_at<S>(mesh.vertices, ground, out); };
    double sum = 0;
    auto lifted = VALUE(gabion::collect<gabion::number<S>>(lift));
    for (auto height : lifted) sum += real<S>(height);
    CHECK_NEAR(sum, 5, 0);

    options.tile_side = 2;
    tess::tiles changed = VALUE(tess::tiles_near<S>(flat<S>(11, 3), flat<S>(11, 3), lattice, options));
    CHECK(changed.first[0] == 4 && changed.end[0] == 7 && changed.first[1] == 0 && changed.end[1] == 3);
}

static void cells_know_their_relatives() {
    tess::cell cell = VALUE(tess::cell_make(5, 2, 4));
    CHECK(VALUE(tess::cell_position(tess::cell_neighbour(cell, 1, -1))) == gabion::vec2<std::uint32_t>(6, 1));
    CHECK(VALUE(tess::cell_child(VALUE(tess::cell_parent(cell)), 1)).code == cell.code);
}

int main() {
    a_ring_keeps_its_area<float>();
    a_ring_keeps_its_area<gabion::q16>();
    a_tile_rises_to_its_one_peak<float>();
    a_tile_rises_to_its_one_peak<gabion::q16>();
    cells_know_their_relatives();
    return 0;
}
