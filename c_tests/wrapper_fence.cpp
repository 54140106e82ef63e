// gabion.hpp: fences.
#include "wrapper.hpp"

namespace fence = gabion::fence;

template <class S> static fence::position<S> centre_of(fence::block block) {
    return {{block.x, block.y, block.z}, {num<S>(0.5), num<S>(0.5), num<S>(0.5)}};
}

template <class S> static void a_cable_needs_no_fence() {
    auto from = centre_of<S>({0, 0, 0}), to = centre_of<S>({4, 0, 0});
    fence::crossing<S> crossings[8];
    CHECK(VALUE(fence::traverse<S>(from, to, crossings)).size() == 5);
    CHECK(VALUE(fence::raycast<S>(from, to, [](fence::block block) { return block.x == 3; })).at.block[0] == 3);

    fence::cable<S> cable = {from, to, num<S>(0.125), 1};
    auto pieces = VALUE(gabion::collect<fence::piece<S>>([&](auto out) { return fence::cable_pieces<S>(cable, out); }));
    gabion::aabb<S> boxes[16];
    CHECK(pieces.size() == 5);
    CHECK(VALUE(fence::slices<S>(pieces[2], {}, boxes)).size() == 16);
    CHECK(VALUE(fence::mesh<S>(pieces[2])).index_count >= 24);
    CHECK(VALUE(fence::centre_line<S>(pieces[2]))[1] == at<S>(0.5, 0.5, 0.5));

    pieces[2].flags = GABION_FENCE_LIVE | GABION_FENCE_BENT_EXIT;
    std::uint64_t time = VALUE(fence::next_spark<S>(pieces[2], 1000, 50)).time;
    CHECK(time > 1000 && time <= 1100);
    if constexpr (std::is_same_v<S, float>) {
        CHECK(VALUE(fence::next_spark_approx(pieces[2], 1000, 50)).time == time);
        CHECK(VALUE(fence::mesh_approx(pieces[2])).index_count == VALUE(fence::mesh(pieces[2])).index_count);
    }
}

static const fence::block west = {0, 0, 0}, east = {6, 0, 0};
static const fence::capacity capacity = {4, 4, 4};

template <class S> static void build(fence::handle<S> pen) {
    VALUE(pen.add_pole(west));
    VALUE(pen.add_pole(east));
    fence::block obstacle{}, poles[4];
    auto has_tree = [](fence::block block) { return block.x == 2; };
    CHECK(pen.add_span(west, east, has_tree, &obstacle).status() == GABION_BLOCKED && obstacle.x == 2);
    VALUE(pen.add_span(west, east));
    VALUE(pen.set_powered(west, true));
    VALUE(pen.flip_pole(west));

    gabion_fence_span spans[4];
    fence::piece<S> pieces[32];
    CHECK(VALUE(pen.poles(poles)).size() == 2);
    CHECK(fence::block(VALUE(pen.spans(spans))[0].to) == east);
    CHECK(VALUE(pen.span_pieces(west, east, pieces)).size() == 7);
    CHECK(VALUE(pen.pieces_in({2, 0, 0}, {3, 0, 0}, pieces)).size() == 2);
    CHECK(VALUE(pen.get_pole(west)).rotation_degrees == VALUE(fence::pole_rotation<S>(west, {&east, 1}, true)));
}

template <class S> static void a_break_cuts_the_power(fence::handle<S> pen) {
    const gabion::aabb<S> body = {{0, 0, 0}, {num<S>(1), num<S>(1), num<S>(1)}};
    CHECK(pen.touch({5, 0, 0}, body));
    auto hit = VALUE(pen.pick(centre_of<S>({3, 0, -2}), at<S>(0, 0, 1)));
    CHECK(hit.piece.block[0] == 3);
    VALUE(pen.break_piece(hit.piece));
    CHECK(pen.touch({5, 0, 0}, body).status() == GABION_NOT_FOUND);
    VALUE(pen.mend(hit.piece));
    CHECK(VALUE(pen.get_pole(east)).live_levels == 1);
}

template <class S> static void a_saved_fence_loads(const fence::handle<S> &pen) {
    auto saved = VALUE(gabion::collect<std::uint8_t>([&](auto out) { return pen.save(out); }));
    gabion::buffer<> memory(fence::memory_size(capacity));
    CHECK(VALUE(fence::saved_counts(saved)).spans == 1);
    auto loaded = VALUE(fence::handle<S>::load(saved, capacity, memory));
    CHECK(VALUE(loaded.get_options()).levels == 1);
    VALUE(loaded.remove_span(east, west));
    VALUE(loaded.remove_pole(east));
    CHECK(VALUE(loaded.counts()).poles == 1);
}

template <class S> static void test() {
    a_cable_needs_no_fence<S>();
    fence::options<S> options;
    options.levels = 1;
    gabion::buffer<> memory(fence::memory_size(capacity));
    auto pen = VALUE(fence::handle<S>::init(capacity, options, memory));
    build(pen);
    a_break_cuts_the_power(pen);
    a_saved_fence_loads(pen);
}

int main() {
    test<float>();
    test<gabion::q16>();
    return 0;
}
