// gabion.hpp: collide.
#include <algorithm>
#include <vector>

#include "wrapper.hpp"

namespace collide = gabion::collide;

enum { FLOOR = 1, STEP, RAMP };

static const collide::capacity YARD = {1, 1, 6, 12};

template <class World, class = void> constexpr bool makes_a_body = false;
template <class World>
constexpr bool makes_a_body<World, std::void_t<decltype(collide::body_from_world(std::declval<World>()))>> = true;
static_assert(makes_a_body<collide::world<> &> && !makes_a_body<collide::world<>>);

/// A floor at 0, with a step of 0.25 from x = 2 on, and a ramp that rises from x = -2 toward -x.
template <class S> static void add_yard(collide::builder<S> &builder) {
    struct vertex {
        S x, y, z, u, v;
    };
    const S one = num<S>(1);
    const vertex ramp[] = {{-2 * one, 0, -one, 0, 0}, {-4 * one, 0, -one, 0, 0}, {-4 * one, one, -one, 0, 0},
                           {-2 * one, 0, one, 0, 0},  {-4 * one, 0, one, 0, 0},  {-4 * one, one, one, 0, 0}};
    const gabion::aabb<S> step = {{2 * one, 0, -one}, {4 * one, num<S>(0.25), one}};
    std::size_t added;
    VALUE(builder.add_mesh(box_mesh<S>(at<S>(-8, -1, -8), at<S>(8, 0, 8)).mesh(), collide::tag{FLOOR, 1}, &added));
    CHECK(added == 12);
    VALUE(builder.add_boxes(step, collide::tag{STEP, 2}));
    VALUE(builder.add_part(ramp, {RAMP, 1}));
}

template <class S> static std::vector<std::uint8_t> yard() {
    std::vector<std::uint8_t> scratch, blob;
    auto builder = VALUE(collide::builder<S>::begin(YARD, gabion::grow(scratch), gabion::grow(blob)));
    add_yard(builder);
    CHECK(VALUE(builder.finish()).size() < collide::blob_size(YARD) && blob.size() < collide::blob_size(YARD));
    return blob;
}

template <class S> static void fixed_memory_says_what_it_lacks() {
    gabion::buffer<> scratch(collide::builder_scratch_size(YARD));
    std::uint8_t few[64];
    auto begun = collide::builder<S>::begin(YARD, few, scratch);
    CHECK(begun.status() == GABION_SCRATCH_TOO_SMALL && begun.needed() == scratch.size());
    auto finished = VALUE(collide::builder<S>::begin(YARD, scratch, few)).finish();
    CHECK(finished.status() == GABION_OUTPUT_TOO_SMALL && finished.needed() == collide::blob_size(YARD));
}

template <class S> static void queries_meet_posed_bodies() {
    const auto blob = yard<S>();
    const auto world = VALUE(collide::world<S>::open(blob));
    CHECK(VALUE(world.describe()).triangles == 12 && VALUE(world.bounds()).max[1] == num<S>(1));
    std::vector<collide::body> bodies(2, VALUE(collide::body_from_world(world)));
    VALUE(collide::pose<S>(bodies[1], at<S>(0, 10, 0), {0, num<S>(1), 0, 0}));
    const collide::scene<S> scene(bodies);

    auto hit = VALUE(scene.ray(at<S>(-3, 11.25, 0), at<S>(-3, 9.25, 0)));
    CHECK(hit.found && hit.shape.body == 1 && hit.shape.tag.number == STEP);
    CHECK_NEAR(real(hit.fraction), 0.5, 1e-4);
    VALUE(collide::pose<S>(bodies[1], at<S>(0, 20, 0)));
    CHECK(!VALUE(scene.ray(at<S>(-3, 11.25, 0), at<S>(-3, 9.25, 0))).found);
    hit = VALUE(scene.sweep(at<S>(0, 0.5, 0), at<S>(3, 0.5, 0), at<S>(0.5, 0.5, 0.5)));
    CHECK(hit.position[0] == num<S>(1.5) && hit.normal[0] == num<S>(-1));

    const auto centre = at<S>(3, 0, 0), half = at<S>(0.125, 0.125, 0.125);
    const collide::scene<S> steps(bodies[0], 2);
    std::vector<collide::shape> shapes;
    std::vector<collide::triangle<S>> triangles;
    CHECK(VALUE(scene.overlap(centre, half, gabion::grow(shapes))).size() == 2 && shapes.size() == 2);
    CHECK(VALUE(steps.overlap_any(centre, half)) && !VALUE(steps.overlap_any(at<S>(0, 0, 0), half)));
    CHECK(VALUE(steps.surfaces(centre, half, gabion::grow(triangles))).size() == 12);
}

template <class S> static collide::mover<S> figure() {
    collide::mover<S> mover;
    std::fill_n(mover.half_size, 3, num<S>(0.5));
    mover.step_height = num<S>(0.3);
    return mover;
}

template <class S> static void a_mover_climbs_a_step() {
    const auto blob = yard<S>();
    const auto world = VALUE(collide::world<S>::open(blob));
    const collide::body level = VALUE(collide::body_from_world(world));
    const collide::scene<S> scene(level);
    auto mover = figure<S>();
    CHECK(VALUE(scene.place(mover, at<S>(0, 0.5, 0))).ground.shape.tag.number == FLOOR);
    const collide::contact<S> ground = VALUE(scene.move(mover, at<S>(3, 0, 0))).ground;
    CHECK(ground.shape.tag.number == STEP && mover.position[0] == num<S>(3));
    CHECK_NEAR(real(mover.position[1]), 0.75, 0.002);
}

template <class S> static void voxels_fences_and_callables_make_bodies() {
    std::uint64_t words[] = {4};
    const gabion::grid grid = gabion::make_grid({{0, 0, 0}, {4, 1, 1}}, words);
    gabion::buffer<> memory;
    auto fence = VALUE(gabion::fence::handle<S>::init({2, 1, 0}, {}, gabion::grow(memory)));
    VALUE(fence.add_pole({104, 0, -2}));
    VALUE(fence.add_pole({104, 0, 2}));
    VALUE(fence.add_span({104, 0, -2}, {104, 0, 2}));
    const gabion::aabb<gabion::q16> crate = {{6 * GABION_Q16_ONE, 0, 0}, {7 * GABION_Q16_ONE, 65536, 65536}};
    const auto find = [&](const gabion::aabb<gabion::q16> &, collide::sink to) { VALUE(to.offer(crate, {9, 4})); };

    collide::blocks views[3];
    const collide::body bodies[] = {VALUE(collide::body_from_voxels<S>(grid, {{0, 0, 0}, num<S>(1)}, 1, views[0])),
                                    VALUE(collide::body_from_fence(fence, {100, 0, 0}, {}, 2, views[1])),
                                    VALUE(collide::body_from_callback(find, GABION_Q16_ONE, &crate, views[2]))};
    const double faces[] = {2, 4.5 - 1.0 / 32, 6};
    for (std::uint32_t i = 0; i < 3; i++) {
        auto hit = VALUE(collide::scene<S>(bodies, 1u << i).ray(at<S>(0, 0.5, 0.5), at<S>(8, 0.5, 0.5)));
        CHECK(hit.found && hit.shape.body == i);
        CHECK_NEAR(real(hit.position[0]), faces[i], 0.001);
    }
}

static void a_fitted_part_goes_straight_in() {
    gabion::shapes::options options;
    options.max_parts = 1;
    options.spacing = 0.125f;
    gabion::buffer<> scratch, blob;
    gabion::shapes::part part[1];
    VALUE(gabion::shapes::fit(box_mesh<float>({0, 0, 0}, {2, 1, 1}).mesh(), options, gabion::grow(scratch), part));
    auto builder = VALUE(collide::builder<>::begin({0, 1, part->vertex_count, 0}, scratch, gabion::grow(blob)));
    VALUE(builder.add_part(gabion::shapes::vertices(*part), {0, 1}));
    CHECK_NEAR(VALUE(VALUE(collide::world<>::open(VALUE(builder.finish()))).bounds()).max[0], 2, 0.1);
}

template <class S> static void run() {
    fixed_memory_says_what_it_lacks<S>();
    queries_meet_posed_bodies<S>();
    a_mover_climbs_a_step<S>();
    voxels_fences_and_callables_make_bodies<S>();
}

int main() {
    run<float>();
    run<gabion::q16>();
    CHECK(yard<float>() == yard<gabion::q16>());
    a_fitted_part_goes_straight_in();
    return 0;
}
