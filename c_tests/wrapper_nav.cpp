// gabion.hpp: paths, in a room of 16 voxels a side with a wall that reaches from its floor to half its height.
#include "wrapper.hpp"

namespace nav = gabion::nav;

static const gabion::window room = {{0, 0, 0}, {16, 16, 16}};
template <class S> static const gabion::lattice<S> lattice = {{0, 0, 0}, num<S>(1)};

static void draw_wall(const gabion::grid &grid) {
    for (std::size_t row = 0; row < grid.word_count; row++) grid.words[row] = row % 16 < 8 ? 1 << 8 : 0;
}

static bool same(const gabion::buffer<> &a, const gabion::buffer<> &b) {
    return a.size() == b.size() && memcmp(a.data(), b.data(), a.size()) == 0;
}

template <class S> static gabion::buffer<> all_bakes_agree() {
    std::uint64_t words[16 * 16];
    gabion::grid grid = gabion::make_grid(room, words);
    draw_wall(grid);
    auto blob =
        VALUE(gabion::collect<std::uint8_t>([&](auto out) { return nav::bake_grid<S>(grid, lattice<S>, out); }));

    nav::bake_options options;
    options.tile = 16;
    gabion::buffer<> scratch(nav::bake_tiles_scratch_size(room, options));
    auto fill = [](const gabion::grid &tile) { return draw_wall(tile), GABION_NAV_TILE_WRITTEN; };
    auto from_tiles = [&](auto out) { return nav::bake_tiles<S>(fill, lattice<S>, room, options, scratch, out); };
    CHECK(same(blob, VALUE(gabion::collect<std::uint8_t>(from_tiles))));

    box_mesh<S> wall(at<S>(8.25, -1, -1), at<S>(8.75, 7.5, 17));
    const gabion::mesh<S> meshes[] = {wall.mesh()};
    scratch = gabion::buffer<>(nav::bake_meshes_scratch_size(12, room, options));
    auto from_meshes = [&](auto out) { return nav::bake_meshes<S>(meshes, lattice<S>, room, options, scratch, out); };
    CHECK(same(blob, VALUE(gabion::collect<std::uint8_t>(from_meshes))));
    return blob;
}

template <class S> static void queries_see_the_wall(const nav::world<S> &world) {
    auto left = at<S>(2, 2, 8), right = at<S>(14, 2, 8);
    gabion::buffer<> scratch(nav::query_scratch_size(1000));
    S spacing = 0;
    CHECK(VALUE(world.describe()).region_count == 1);
    CHECK(VALUE(world.bounds(&spacing)).max[2] == num<S>(16) && spacing == num<S>(1));
    CHECK(VALUE(world.region(left)) == VALUE(world.region(right)));
    CHECK(!VALUE(world.line_of_sight(left, right)));
    CHECK_NEAR(real(VALUE(world.raycast(left, right)).distance), 6, 0.1);
    CHECK_NEAR(real(VALUE(world.nearest_free(at<S>(8.2, 2, 8), num<S>(3))).x), 8, 0.3);
    CHECK(world.region(VALUE(world.random_point(left, num<S>(20), 7, {}, scratch))));
    nav::ends<S> ends = VALUE(VALUE(world.snap_begin(left, at<S>(8.2, 2, 8), num<S>(3), {}, scratch)).step(100));
    CHECK(ends.progress == GABION_NAV_FOUND && ends.points[0] == left && ends.points[1].x < num<S>(8));
}

template <class S> static void a_path_goes_over_it(const nav::world<S> &world) {
    const gabion::point<S> start = at<S>(2, 2, 8), goals[] = {at<S>(14, 2, 8)};
    gabion::buffer<> scratch(nav::query_scratch_size(1000));
    gabion::point<S> points[32], resumed[32], samples[2];
    nav::report<S> report;
    auto path = VALUE(world.find_path(start, goals, {}, {}, scratch, points, &report));
    CHECK(path.size() > 2 && report.progress == GABION_NAV_FOUND);
    CHECK(world.find_path(start, goals, {}, {}, scratch, {}, &report).needed() >= path.size());
    CHECK_NEAR(real(VALUE(nav::path_length<S>(path))), real(report.length), 0.01);

    nav::search<S> search = VALUE(world.search_begin(start, goals, {}, {}, scratch));
    while (VALUE(search.step(1)) == GABION_NAV_SEARCHING) {}
    CHECK(VALUE(search.path(resumed, &report)).size() == path.size() && resumed[1] == points[1]);

    const S fractions[] = {num<S>(0.5), num<S>(1)}, distances[] = {0, num<S>(100)};
    CHECK(real(VALUE(nav::sample_by_fraction<S>(path, fractions, samples))[0].y) > 7);
    CHECK(VALUE(nav::sample_by_distance<S>(path, distances, samples))[1] == goals[0]);
    CHECK(nav::sample_by_distance<S>(path, distances, {samples, 1}).needed() == 2);
}

template <class S> static void a_partial_path_is_no_success(const nav::world<S> &world) {
    const gabion::point<S> start = at<S>(2, 2, 8), goal = at<S>(14, 2, 8);
    gabion::buffer<> scratch(nav::query_scratch_size(1000));
    gabion::point<S> points[32];
    auto whole = VALUE(world.find_whole_path(start, goal, {}, {}, scratch, points));
    CHECK(whole[whole.size() - 1] == goal);
    CHECK(world.find_whole_path(start, {goal.x, goal.y, goal.z}, {}, {}, scratch, points));

    nav::path_options hurried;
    hurried.max_steps = 1;
    auto partial = world.find_whole_path(start, goal, {}, hurried, scratch, points);
    CHECK(!partial && partial.status() == GABION_NOT_FOUND && (*partial)[0] == start);
    CHECK(world.find_path(start, {&goal, 1}, {}, hurried, scratch, points));

    // A wide agent meets more nodes than this scratch holds.
    const nav::agent<S> wide = {num<S>(1.5), nullptr, 0};
    gabion::buffer<> little(nav::query_scratch_size(4));
    partial = world.find_whole_path(start, goal, wide, {}, little, points);
    CHECK(partial.status() == GABION_SCRATCH_TOO_SMALL && partial.needed() == 2 * little.size());
    CHECK((*partial)[0] == start);
    CHECK(world.find_whole_path(start, goal, wide, {}, gabion::grow(little), points));

    nav::search<S> search = VALUE(world.search_begin(start, goal, {}, {}, scratch));
    CHECK(VALUE(search.step(1)) == GABION_NAV_SEARCHING && search.whole_path(points).status() == GABION_NOT_FOUND);
    CHECK(VALUE(search.step(1000)) == GABION_NAV_FOUND && VALUE(search.whole_path(points)).size() == whole.size());
}

template <class S> static void test() {
    gabion::buffer<> blob = all_bakes_agree<S>();
    CHECK(nav::world<S>::open({blob.data(), blob.size() - 1}).status() == GABION_DAMAGED);
    auto world = VALUE(nav::world<S>::open(blob));
    queries_see_the_wall(world);
    a_path_goes_over_it(world);
    a_partial_path_is_no_success(world);
}

int main() {
    test<float>();
    test<gabion::q16>();
    return 0;
}
