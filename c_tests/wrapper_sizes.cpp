// gabion.hpp: every call asks for memory in the same way, and containers that grow give what fixed memory does.
#include <vector>

#include "wrapper.hpp"

using gabion::grow;
using byte_vector = std::vector<std::uint8_t>;

/// Makes `call(scratch, out)` with no memory, then with what it asks for, then with containers that grow.
template <class T, class Call> static std::vector<T> sized_both_ways(Call call) {
    byte_vector scratch;
    std::vector<T> fixed, grown;
    auto done = call(scratch, fixed);
    CHECK(!done && scratch.empty() && fixed.empty());
    for (int tries = 0; !done && tries < 8; tries++) {
        CHECK(done.status() == GABION_SCRATCH_TOO_SMALL || done.status() == GABION_OUTPUT_TOO_SMALL);
        if (done.status() == GABION_SCRATCH_TOO_SMALL) scratch.resize(done.needed());
        else fixed.resize(done.needed());
        done = call(scratch, fixed);
    }
    CHECK_OK(done.status());

    gabion::buffer<> growing_scratch;
    for (int again = 0; again < 2; again++) {
        auto written = VALUE(call(grow(growing_scratch), grow(grown)));
        CHECK(!grown.empty() && written.data() == grown.data() && written.size() == grown.size());
        CHECK(grown.size() == done->size() && memcmp(grown.data(), fixed.data(), grown.size() * sizeof(T)) == 0);
    }
    return grown;
}

static const box_mesh<float> crate({1, 1, 1}, {3, 2, 2});
static const gabion::voxel::placement<> around = {{{0, 0, 0}, 0.25f}, {{0, 0, 0}, {16, 16, 16}}};

static void voxels_and_boxes() {
    auto words = sized_both_ways<std::uint64_t>([](gabion::room<> scratch, gabion::room<std::uint64_t> out) {
        auto grid = gabion::voxel::fill_words(crate.mesh(), around, {}, scratch, out);
        gabion::span<std::uint64_t> written(grid->words, grid->word_count);
        return gabion::result<decltype(written)>(grid.status(), written, grid.needed());
    });
    const gabion::grid grid = gabion::make_grid(around.window, words);
    CHECK(VALUE(gabion::voxel::get(grid, {5, 5, 5})) && !VALUE(gabion::voxel::get(grid, {3, 5, 5})));

    using box = gabion::boxes::box<>;
    gabion::boxes::options<> options;
    options.max_boxes = 3;
    options.spacing = 0.25f;
    auto of_mesh = [&](auto &&scratch, auto &&out) { return gabion::boxes::fit(crate.mesh(), options, scratch, out); };
    CHECK(sized_both_ways<box>(of_mesh).size() == 1);
    auto of_grid = [&](auto &&scratch, auto &&out) {
        return gabion::boxes::fit_grid(grid, around.lattice, options, scratch, out);
    };
    CHECK(sized_both_ways<box>(of_grid)[0].bounds.max[0] == 3);

    // A fit that took the least room that will do would give one box for the two.
    const box_mesh<float> other({5, 1, 1}, {6, 2, 2});
    const gabion::mesh<> both[] = {crate.mesh(), other.mesh()};
    auto of_both = [&](auto &&scratch, auto &&out) { return gabion::boxes::fit(both, options, scratch, out); };
    CHECK(sized_both_ways<box>(of_both).size() == 2);

    byte_vector scratch;
    gabion::grid short_of_words = gabion::make_grid(around.window, {words.data(), 1});
    CHECK(gabion::voxel::fill(both, around.lattice, {}, grow(scratch), short_of_words).needed() == words.size());
}

static void shapes() {
    const box_mesh<float> other({5, 1, 1}, {6, 2, 2});
    const gabion::mesh<> both[] = {crate.mesh(), other.mesh()};
    gabion::shapes::options options;
    options.spacing = 0.25f;
    auto fit = [&](auto &&scratch, auto &&out) { return gabion::shapes::fit(both, options, scratch, out); };
    CHECK(sized_both_ways<gabion::shapes::part>(fit).size() == 2);
}

static void paths() {
    namespace nav = gabion::nav;
    byte_vector blob = sized_both_ways<std::uint8_t>([](auto &&scratch, auto &&out) {
        return nav::bake_meshes(crate.mesh(), around.lattice, around.window, {}, scratch, out);
    });
    auto world = VALUE(nav::world<>::open(blob));
    auto path = sized_both_ways<gabion::point<>>([&](auto &&scratch, auto &&out) {
        return world.find_whole_path({0.5f, 1.5f, 1.5f}, {3.5f, 1.5f, 1.5f}, {}, {}, scratch, out);
    });
    CHECK(path.size() > 2);

    const float fractions[] = {0, 1};
    auto sample = [&](auto &&, auto &&out) { return nav::sample_by_fraction(path, fractions, out); };
    CHECK(sized_both_ways<gabion::point<>>(sample)[1] == path.back());

    byte_vector scratch;
    const gabion::aabb<> door = {{0, 0, 0}, {1, 1, 1}};
    CHECK(world.nearest_free({0.5f, 0.5f, 0.5f}, 2, {0, &door, 1}, grow(scratch)) && !scratch.empty());

    const gabion::point<> goal = path.back();
    path.shrink_to_fit();
    VALUE(world.find_whole_path(path.back(), path.front(), {}, {}, grow(scratch), grow(path)));
    CHECK(path.front() == goal);

    VALUE(world.random_point(goal, 2, 7, {0, &door, 1}, grow(scratch)));
    const std::size_t size = scratch.size();
    scratch.resize(2 * size);
    CHECK(world.random_point(goal, 2, 7, {0, &door, 1}, grow(scratch)) && scratch.size() == size);
}

static void triangles() {
    namespace tess = gabion::tess;
    const tess::point<> points[] = {{1, 1}, {13, 1}, {1, 13}};
    const tess::line ring = {0, 3, 0, 0, 7};
    std::vector<tess::vertex> vertices;
    auto all = sized_both_ways<tess::triangle>([&](gabion::room<> scratch, gabion::room<tess::triangle> out) {
        auto made = tess::triangulate(points, ring, {{0, 0}, {1, 1}}, {}, scratch, grow(vertices), out);
        return gabion::result<gabion::span<tess::triangle>>(made.status(), made->mesh.triangles, made.needed());
    });
    std::uint32_t highest = 0;
    for (const tess::triangle &triangle : all)
        for (std::uint32_t vertex : triangle.vertices) highest = vertex > highest ? vertex : highest;
    CHECK(vertices.size() == highest + 1);
}

static void fences() {
    byte_vector saved = sized_both_ways<std::uint8_t>([](gabion::room<> memory, gabion::room<> out) {
        auto fence = gabion::fence::handle<>::init({2, 1, 1}, {}, memory);
        if (!fence) return gabion::result<gabion::bytes>(fence.status(), {}, fence.needed());
        VALUE(fence->add_pole({1, 2, 3}));
        return fence->save(out);
    });
    byte_vector memory;
    CHECK(VALUE(VALUE(gabion::fence::handle<>::load(saved, {2, 1, 1}, grow(memory))).counts()).poles == 1);
}

static void motion() {
    gabion::point<> position[] = {{1, 2, 3}};
    gabion::motion::quaternion<> rotation[] = {{0, 0, 0, 1}};
    byte_vector scratch, out, clip;
    CHECK(gabion::motion::encoder::begin(1, {}, scratch).needed() == gabion::motion::encoder_scratch_size(1));
    auto encoder = VALUE(gabion::motion::encoder::begin(1, {}, grow(scratch)));
    VALUE(encoder.push(0, position, rotation, {}, grow(clip)));
    VALUE(encoder.finish(grow(out)));
    clip.insert(clip.end(), out.begin(), out.end());

    byte_vector memory;
    position[0] = {};
    auto cursor = VALUE(gabion::motion::cursor<>::init(VALUE(gabion::motion::clip<>::open(clip)), grow(memory)));
    CHECK(cursor.play(0, {}, rotation).needed() == 1);
    VALUE(cursor.play(0, position, rotation));
    CHECK_NEAR(position[0].z, 3, 0.001);
}

/// Among many specks, and before a wall whose hole is too small, a wide agent meets more nodes than fit at first.
static void a_search_grows_its_scratch() {
    namespace nav = gabion::nav;
    const gabion::window window = {{0, 0, 0}, {64, 64, 64}};
    std::vector<std::uint64_t> words(64 * 64);
    for (std::size_t row = 0; row < words.size(); row++)
        words[row] = row / 64 == 56 ? ~std::uint64_t{row % 64 == 9} : row / 64 % 4 + row % 4 ? 0 : 0x1111111111111111;
    byte_vector blob, scratch;
    VALUE(nav::bake_grid(gabion::make_grid(window, words), {{0, 0, 0}, 1}, grow(blob)));
    std::vector<gabion::point<>> path;
    auto world = VALUE(nav::world<>::open(blob));
    const nav::agent<> wide = {1.2f, nullptr, 0};
    auto found = world.find_whole_path({2.5f, 2.5f, 2.5f}, {2.5f, 2.5f, 62.5f}, wide, {}, grow(scratch), grow(path));
    CHECK_STATUS(found.status(), GABION_UNREACHABLE);
    CHECK(scratch.size() > nav::query_scratch_size(gabion::detail::first_nodes));
}

/// A container that cannot grow further ends the retries.
static void a_full_container_is_a_failure() {
    struct capped : byte_vector {
        void resize(std::size_t size) { byte_vector::resize(size < 16 ? size : 16); }
    } memory;
    auto fence = gabion::fence::handle<>::init({2, 1, 1}, {}, grow(memory));
    CHECK(fence.status() == GABION_SCRATCH_TOO_SMALL && fence.needed() == gabion::fence::memory_size({2, 1, 1}));
}

int main() {
    voxels_and_boxes();
    shapes();
    paths();
    a_search_grows_its_scratch();
    triangles();
    fences();
    motion();
    a_full_container_is_a_failure();
    return 0;
}
