// gabion.hpp: boxes.
#include "wrapper.hpp"

namespace boxes = gabion::boxes;

template <class S> static void a_box_comes_back() {
    box_mesh<S> crate(at<S>(0, 0, 0), at<S>(2, 1, 1));
    const gabion::mesh<S> meshes[] = {crate.mesh()};
    boxes::options<S> options;
    options.spacing = num<S>(0.125);
    boxes::box<S> room[4];
    boxes::report<S> report;
    gabion::buffer<> scratch(boxes::fit_scratch_size<S>(meshes, options, COUNT_OF(room)));
    auto found = VALUE(boxes::fit<S>(meshes, options, scratch, room, &report));
    CHECK(found.size() == 1);
    CHECK_NEAR(real(found[0].bounds.max[0]), 2, 0.01);
    CHECK_NEAR(real(report.iou), 1, 0.01);
}

template <class S> static void two_bars_of_a_grid_give_two_boxes() {
    std::uint64_t words[] = {0xF00F, 0xF00F, 0xF00F, 0xF00F};
    const gabion::grid grid = gabion::make_grid({{0, 0, 0}, {16, 2, 2}}, words);
    const gabion::lattice<S> lattice = {{0, 0, 0}, num<S>(1)};
    boxes::box<S> room[4];
    gabion::buffer<> scratch(boxes::fit_grid_scratch_size<S>(grid.window, lattice, {}, COUNT_OF(room)));
    CHECK(VALUE(boxes::fit_grid<S>(grid, lattice, {}, scratch, room)).size() == 2);
}

int main() {
    a_box_comes_back<float>();
    a_box_comes_back<gabion::q16>();
    two_bars_of_a_grid_give_two_boxes<float>();
    two_bars_of_a_grid_give_two_boxes<gabion::q16>();
    return 0;
}
