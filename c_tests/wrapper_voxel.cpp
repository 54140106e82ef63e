// gabion.hpp: its spans, results and buffers, and the voxel module.
#include <vector>

#include "wrapper.hpp"

static void spans_view_arrays_and_containers() {
    std::vector<int> numbers = {1, 2, 3};
    gabion::span<int> view = numbers;
    view[1] = 5;
    gabion::span<const int> constant = view;
    CHECK(constant.size() == 3 && constant.data() == numbers.data() && numbers[1] == 5);
    static_assert(!std::is_convertible_v<const std::vector<int> &, gabion::span<int>>);
    static_assert(!std::is_convertible_v<std::vector<short> &, gabion::span<int>>);
}

static void failures_are_values() {
    auto count = gabion::voxel::word_count({{0, 0, 0}, {1u << 30, 1, 1}});
    CHECK(!count && count.status() == GABION_OUT_OF_RANGE);
    CHECK(strcmp(count.message(), gabion_status_message(GABION_OUT_OF_RANGE)) == 0);
    CHECK(gabion::version() == GABION_VERSION);
    constexpr gabion::q16 sixty = GABION_Q16(60);
    CHECK_NEAR(gabion_q16_length(gabion_q16_sin(sixty), gabion_q16_cos(sixty), 0), GABION_Q16_ONE, 2);
}

static void collect_ends_when_there_is_no_memory() {
    using filled = gabion::result<gabion::span<double>>;
    auto all = gabion::collect<double>([](auto) { return filled(GABION_OUTPUT_TOO_SMALL, {}, SIZE_MAX); });
    CHECK(all.status() == GABION_OUTPUT_TOO_SMALL && all.needed() == SIZE_MAX && all->size() == 0);
}

template <class S> static void a_box_voxelizes() {
    box_mesh<S> tall(at<S>(0, 0, 0), at<S>(1, 4, 1)), low(at<S>(3, 0, 0), at<S>(4, 1, 1));
    const gabion::mesh<S> meshes[] = {tall.mesh(), low.mesh()};
    auto [lattice, window] = VALUE(gabion::voxel::lattice<S>(VALUE(gabion::voxel::bounds<S>(meshes)), 8));
    CHECK(window.size[0] == 8 && window.size[1] == 8);

    gabion::buffer<std::uint64_t> words(VALUE(gabion::voxel::word_count(window)));
    gabion::buffer<> scratch(gabion::voxel::fill_scratch_size(24, window));
    gabion::grid grid = gabion::make_grid(window, words);
    CHECK(VALUE(gabion::voxel::fill<S>(meshes, lattice, {}, scratch, grid)).open_edges == 0);
    CHECK(VALUE(gabion::voxel::get(grid, {0, 7, 1})));
    CHECK(!VALUE(gabion::voxel::get(grid, {7, 7, 1})));
    CHECK(gabion::voxel::set(grid, {7, 7, 1}, true));
    CHECK(VALUE(gabion::voxel::get(grid, {7, 7, 1})));
}

int main() {
    spans_view_arrays_and_containers();
    failures_are_values();
    collect_ends_when_there_is_no_memory();
    a_box_voxelizes<float>();
    a_box_voxelizes<gabion::q16>();
    return 0;
}
