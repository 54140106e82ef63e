// Gabion with Bullet: fits hulls to a plate within a tolerance, which keeps its hole open, and drops a peg through.
//
// It fails unless the peg falls through the hole, and is stopped beside it and by a single hull.
#include <algorithm>

#include "collider.hpp"
#include "mesh.hpp"
#include "world.hpp"

namespace {

constexpr float thickness = 0.5f, hole_radius = 0.08f, tolerance = 0.03f;
/// The hulls may narrow the hole by the tolerance, and by their margin.
constexpr float peg_radius = hole_radius - tolerance - 5 * Collider::margin;

/// A square plate of 2 x 2: a disc whose rim is pushed out.
Mesh make_plate() {
    Mesh mesh = revolve({{hole_radius, 0}, {1, 0}, {1, thickness}, {hole_radius, thickness}, {hole_radius, 0}});
    for (auto &[x, y, z] : mesh.vertices) {
        float reach = std::max(std::abs(x), std::abs(z));
        if (reach > 0.5f) x /= reach, z /= reach;
    }
    return mesh;
}

bool peg_falls_through(const char *where, Collider &plate, float x) {
    btCylinderShape peg({peg_radius, 0.1f, peg_radius});
    bool is_through = let_go(peg, {x, thickness + 0.15f, 0}, plate, 2).y() < 0;
    std::printf("peg: %s %s, with %d parts\n", is_through ? "falls" : "is stopped", where, plate.getNumChildShapes());
    return is_through;
}

} // namespace

int main() {
    const Mesh mesh = make_plate();
    gabion::shapes::options within_tolerance, one_hull;
    within_tolerance.tolerance = tolerance;
    one_hull.max_parts = 1;
    Collider plate(mesh.view(), within_tolerance), slab(mesh.view(), one_hull);

    bool through_hole = peg_falls_through("at the hole", plate, 0);
    bool through_plate = peg_falls_through("beside the hole", plate, 0.3f);
    bool through_slab = peg_falls_through("at the hole", slab, 0);
    return through_hole && !through_plate && !through_slab ? EXIT_SUCCESS : EXIT_FAILURE;
}
