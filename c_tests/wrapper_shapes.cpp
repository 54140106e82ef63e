// gabion.hpp: shapes.
#include <vector>

#include "wrapper.hpp"

namespace shapes = gabion::shapes;

static const box_mesh<float> crate({0, 0, 0}, {2, 1, 1});

static void a_box_comes_back_as_vertices_and_faces() {
    shapes::options options;
    options.kind = GABION_SHAPES_BOX;
    options.spacing = 0.125f;
    shapes::part room[2];
    shapes::report report;
    gabion::buffer<> scratch(shapes::fit_scratch_size(crate.mesh(), options, COUNT_OF(room)));
    auto found = VALUE(shapes::fit(crate.mesh(), options, scratch, room, &report));
    CHECK(found.size() == 1);
    CHECK_NEAR(report.mass.volume, 2, 0.1);

    const shapes::part &part = found[0];
    CHECK(shapes::vertices(part).size() == 8 && shapes::faces(part).size() == 6);
    for (const shapes::face &face : shapes::faces(part)) {
        CHECK(shapes::corners(part, face).size() == 4);
        for (std::uint8_t corner : shapes::corners(part, face)) {
            auto [x, y, z] = shapes::vertices(part)[corner];
            CHECK_NEAR(face.normal[0] * x + face.normal[1] * y + face.normal[2] * z, face.offset, 1e-3);
        }
    }
}

static void a_refused_fit_gives_no_parts() {
    shapes::options options;
    options.max_parts = GABION_SHAPES_MAX_PARTS + 1;
    gabion::buffer<> scratch;
    std::vector<shapes::part> parts;
    auto found = shapes::fit(crate.mesh(), options, gabion::grow(scratch), gabion::grow(parts));
    CHECK(found.status() == GABION_INVALID_OPTION && found->empty());

    options.max_parts = 3;
    shapes::part room[2];
    found = shapes::fit(crate.mesh(), options, gabion::grow(scratch), room);
    CHECK(found.status() == GABION_OUTPUT_TOO_SMALL && found.needed() == 3);
}

int main() {
    a_box_comes_back_as_vertices_and_faces();
    a_refused_fit_gives_no_parts();
    return 0;
}
