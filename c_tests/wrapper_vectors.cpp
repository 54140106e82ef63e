// gabion.hpp: the vector types of other libraries, in the spellings that they have.
#include <vector>

#include "wrapper.hpp"

namespace {

struct lower {
    float x, y, z;
};
struct upper {
    float X, Y, Z;
};
struct vertex {
    float x, y, z, u, v;
};
struct backward {
    float z, y, x;
};
struct doubles {
    double x, y, z;
};
struct flat {
    float x, y;
};
struct node {
    std::int16_t X, Y, Z;
};
struct w_last {
    float x, y, z, w;
};
struct w_first {
    float w, x, y, z;
};

class by_methods {
  public:
    by_methods(float x, float y, float z) : numbers_{x, y, z, 0} {}
    float x() const { return numbers_[0]; }
    float y() const { return numbers_[1]; }
    float z() const { return numbers_[2]; }

  private:
    float numbers_[4];
};

/// A program may have written its own conversion.
struct bridged {
    float x, y, z;
    operator gabion::point<>() const { return {z, y, x}; }
};

/// Or one the other way, and its own comparison.
struct built {
    float x, y, z;
    built(gabion::point<> from) : x(from.x), y(from.y), z(from.z) {}
    friend bool operator==(const built &a, const built &b) { return a.x == b.x; }
};

/// It declares z() whatever its length.
struct flat_by_methods {
    float numbers[2];
    float x() const { return numbers[0]; }
    float y() const { return numbers[1]; }
    float z() const;
};

using point = gabion::point<>;
using rotations = gabion::strided<gabion::motion::quaternion<>>;
template <class V, class View> constexpr bool array_converts = std::is_convertible_v<std::vector<V> &, View>;

static_assert(array_converts<lower, gabion::span<point>> && array_converts<upper, gabion::span<point>>);
static_assert(array_converts<flat, gabion::span<gabion::tess::point<>>>);
static_assert(array_converts<vertex, gabion::strided<point>> && !array_converts<vertex, gabion::span<point>>);
static_assert(array_converts<w_last, rotations> && !array_converts<w_first, rotations>);
static_assert(!array_converts<backward, gabion::strided<point>> && !array_converts<doubles, gabion::strided<point>>);
static_assert(!array_converts<by_methods, gabion::strided<point>> && !array_converts<bridged, gabion::strided<point>>);
static_assert(!std::is_convertible_v<flat_by_methods, point>);
static_assert(!std::is_convertible_v<const std::vector<lower> &, gabion::span<point>>);
static_assert(!std::is_convertible_v<doubles, point> && !std::is_convertible_v<lower, gabion::point<gabion::q16>>);
static_assert(!std::is_convertible_v<lower, gabion::tess::point<>> && !std::is_convertible_v<flat, point>);

bool is_1_2_3(const point &given) { return given == point(1, 2, 3); }

void single_points_convert() {
    CHECK(is_1_2_3(lower{1, 2, 3}) && is_1_2_3(upper{1, 2, 3}) && is_1_2_3(backward{3, 2, 1}));
    CHECK(is_1_2_3(by_methods(1, 2, 3)) && is_1_2_3(bridged{3, 2, 1}));
    CHECK(is_1_2_3(static_cast<point>(bridged{3, 2, 1})) && built(point(1, 0, 0)) == point(1, 2, 3));
    CHECK(gabion::tess::point<>(flat_by_methods{{1, 2}}).y == 2);
    CHECK(gabion::fence::block(node{1, -2, 3}) == gabion::fence::block(1, -2, 3));
    CHECK(point(1, 2, 3).as<by_methods>().z() == 3);
}

void meshes_and_paths_take_them() {
    const box_mesh<float> crate({1, 1, 1}, {3, 2, 2});
    struct textured {
        float uv[2];
        upper position;
    };
    std::vector<vertex> leading;
    std::vector<textured> inner;
    for (point corner : crate.corners) {
        leading.push_back({corner.x, corner.y, corner.z, 9, 9});
        inner.push_back({{9, 9}, corner.as<upper>()});
    }
    const gabion::mesh<> mesh = gabion::make_mesh(leading, crate.indices);
    CHECK(point(VALUE(gabion::voxel::bounds(mesh)).max) == point(3, 2, 2));
    const gabion::mesh<> of_members = gabion::make_mesh({inner, &textured::position}, crate.indices);
    CHECK(point(VALUE(gabion::voxel::bounds(of_members)).max) == point(3, 2, 2));

    gabion::buffer<> scratch, blob;
    const gabion::window window = {{0, 0, 0}, {16, 16, 16}};
    VALUE(gabion::nav::bake_meshes(mesh, {{0, 0, 0}, 0.25f}, window, {}, gabion::grow(scratch), gabion::grow(blob)));
    auto world = VALUE(gabion::nav::world<>::open(blob));
    const by_methods start(0.5f, 1.5f, 1.5f);
    const std::vector<upper> goals = {{1.1f, 1.1f, 1.1f}, {3.5f, 1.5f, 1.5f}};
    std::vector<lower> path;
    VALUE(world.find_whole_path(start, goals, {}, {}, gabion::grow(scratch), gabion::grow(path)));
    CHECK(path.size() > 2 && path.front().x == 0.5f && path.back().x == 3.5f);
    CHECK(VALUE(gabion::nav::path_length(path)) > 3);
    CHECK(VALUE(world.find_whole_path(start, goals[1], {}, {}, scratch, path)).size() == path.size());
}

} // namespace

int main() {
    single_points_convert();
    meshes_and_paths_take_them();
    return 0;
}
