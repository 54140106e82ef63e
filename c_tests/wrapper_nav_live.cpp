// gabion.hpp: live worlds and fields, in a hall of 32 x 16 x 16 voxels that a wall at x = 16 can part.
#include <vector>

#include "wrapper.hpp"

namespace nav = gabion::nav;
using memory = std::vector<std::uint8_t>;

static const gabion::window hall = {{0, 0, 0}, {32, 16, 16}};
template <class S> static const gabion::lattice<S> lattice = {{0, 0, 0}, num<S>(1)};
template <class S> static const gabion::point<S> west = at<S>(4, 3, 8);
template <class S> static const gabion::point<S> east = at<S>(28, 3, 8);
template <class S> static const nav::agent<S> drone = {num<S>(1), nullptr, 0};

template <class S> static gabion::aabb<S> across(double from_x, double to_x) {
    return {{num<S>(from_x), 0, 0}, {num<S>(to_x), num<S>(16), num<S>(16)}};
}

template <class S> static std::uint32_t regions(const nav::live<S> &live) {
    return VALUE(live.world().describe()).region_count;
}

template <class S> static void every_edit_parts_or_joins_the_hall(nav::live<S> &live) {
    VALUE(live.carve_box(across<S>(0, 32)));
    VALUE(live.fill_sphere(at<S>(16, 8, 8), num<S>(12)));
    CHECK(regions(live) == 2);
    VALUE(live.carve_sphere(at<S>(16, 8, 8), num<S>(12)));
    CHECK(regions(live) == 1);

    memory scratch;
    box_mesh<S> wall(at<S>(16.25, -1, -1), at<S>(16.75, 17, 17));
    auto refused = live.replace_meshes(wall.mesh(), lattice<S>, hall, {}, {});
    CHECK(refused.status() == GABION_SCRATCH_TOO_SMALL && refused.needed() == nav::bake_meshes_scratch_size(12, hall));
    VALUE(live.replace_meshes(wall.mesh(), lattice<S>, hall, {}, gabion::grow(scratch)));
    CHECK(regions(live) == 2);

    std::uint64_t words[16 * 16] = {};
    const gabion::grid gap = gabion::make_grid({{16, 0, 0}, {1, 16, 16}}, words);
    VALUE(live.replace_grid(gap, lattice<S>));
    CHECK(regions(live) == 1);

    memory blob;
    auto tile = VALUE(nav::world<S>::open(VALUE(nav::bake_grid<S>(gap, lattice<S>, gabion::grow(blob)))));
    VALUE(live.detach(tile));
    CHECK(regions(live) == 2);
    VALUE(live.attach(tile));
    CHECK(regions(live) == 1);
}

template <class S> static void a_door_ends_what_began_before(nav::live<S> &live) {
    memory scratch;
    std::vector<gabion::point<S>> path;
    const std::uint32_t door = VALUE(live.add_zone(across<S>(16, 17)));
    VALUE(live.set_zone_cost(door, num<S>(2)));
    const nav::world<S> before = live.world();
    VALUE(before.find_whole_path(west<S>, east<S>, drone<S>, {}, gabion::grow(scratch), gabion::grow(path)));
    CHECK(VALUE(before.first_blocked_leg(path, drone<S>)) == nav::no_leg);
    nav::search<S> search = VALUE(before.search_begin(west<S>, east<S>, drone<S>, {}, scratch));

    VALUE(live.set_zone_closed(door, true));
    CHECK(before.describe().status() == GABION_WRONG_STATE && search.step(1).status() == GABION_WRONG_STATE);
    CHECK(VALUE(live.world().first_blocked_leg(path, drone<S>)) < path.size() - 1);
    VALUE(live.remove_zone(door));
    CHECK(VALUE(live.world().first_blocked_leg(path, drone<S>)) == nav::no_leg);
}

template <class S> static void a_field_leads_through_a_hole(nav::live<S> &live) {
    VALUE(live.fill_box(across<S>(16, 17)));
    VALUE(live.carve_sphere(at<S>(16, 12, 8), num<S>(3)));
    memory for_field, scratch;
    std::vector<gabion::point<S>> path, stepped;
    nav::field<S> field = VALUE(live.world().field_begin(east<S>, drone<S>, gabion::grow(for_field)));
    while (VALUE(field.step(1)) == GABION_NAV_SEARCHING) {}
    VALUE(field.find_whole_path(west<S>, {}, gabion::grow(scratch), gabion::grow(path)));
    CHECK(path.size() > 2 && path.back() == east<S> && real(path[1].y) > 9);

    nav::search<S> search = VALUE(field.search_begin(west<S>, {}, scratch));
    while (VALUE(search.step(1)) == GABION_NAV_SEARCHING) {}
    CHECK(search.whole_path(gabion::grow(stepped)) && stepped == path);

    nav::path_options hurried;
    hurried.max_steps = 1;
    CHECK(field.find_whole_path(west<S>, hurried, scratch, gabion::grow(path)).status() == GABION_NOT_FOUND);
    CHECK(VALUE(field.find_path(west<S>, hurried, scratch, gabion::grow(path)))[0] == west<S>);
}

template <class S> static void a_saved_world_lives_again(const nav::live<S> &live) {
    memory saved, for_points, for_drones, tight, roomy;
    auto baked = VALUE(nav::world<S>::open(VALUE(live.world().save(gabion::grow(saved)))));
    S radii[GABION_NAV_MAX_RADII];
    CHECK(VALUE(baked.radii(radii)).size() == 1 && radii[0] == drone<S>.radius);
    auto plain = VALUE(nav::world<S>::open(VALUE(baked.prepare({}, gabion::grow(for_points)))));
    CHECK(VALUE(plain.radii(radii)).empty());
    CHECK(plain.prepare(drone<S>.radius, gabion::grow(for_drones)) && for_drones == saved);

    std::vector<nav::cell<S>> cells;
    const gabion::aabb<S> west_end = across<S>(1, 2);
    CHECK(VALUE(baked.cells(0, gabion::grow(cells))).size() == VALUE(baked.describe()).cell_count);
    CHECK(VALUE(baked.cells(0, gabion::grow(cells), &west_end)).size() == 1 && cells[0].bounds.max[0] == num<S>(16));

    CHECK(nav::live<S>::init(baked, {}).needed() > saved.size());
    nav::live<S> again = VALUE(nav::live<S>::init(baked, gabion::grow(roomy)));
    tight.resize(VALUE(again.bytes_used()));
    again = VALUE(again.copy(tight));
    auto refused = again.fill_sphere(at<S>(8, 8, 8), num<S>(4));
    CHECK(refused.status() == GABION_OUTPUT_TOO_SMALL && again.world().region(at<S>(8, 8, 8)));
    roomy.resize(refused.needed());
    again = VALUE(again.copy(roomy));
    CHECK(again.fill_sphere(at<S>(8, 8, 8), num<S>(4)) && !again.world().region(at<S>(8, 8, 8)));
}

template <class S> static void test() {
    memory room(1 << 16);
    nav::live<S> live = VALUE(nav::live<S>::init_blocked(lattice<S>, hall, drone<S>.radius, room));
    CHECK(regions(live) == 0 && nav::live<S>().bytes_used().status() == GABION_WRONG_STATE);
    every_edit_parts_or_joins_the_hall(live);
    a_door_ends_what_began_before(live);
    a_field_leads_through_a_hole(live);
    a_saved_world_lives_again(live);
}

int main() {
    test<float>();
    test<gabion::q16>();
    return 0;
}
