// Collision boxes for a mesh, grouped by the node that holds them.

#include "binding.hpp"

#include <algorithm>
#include <cmath>

namespace gabion_luanti {
namespace {

// The limit of the mod's .box reader, too.
constexpr double max_coordinate = 1024;
constexpr double max_boxes = 4096;
constexpr size_t default_capacity = 1024;
// A mesh within this of the parent is trimmed to its reach of 1.45, and gets no children, as in `gabion boxes`. Much
// furniture ends at 1.5, the far side of the next node.
constexpr float one_node_extent = 1.55f;

struct Part {
    Node offset;
    std::vector<gabion_aabb_f32> boxes;
};

gabion_boxes_options_f32 read_options(lua_State *L, int index) {
    require_table(L, index, "options");
    const auto has = [&](const char *key) { return !lua_isnil(L, push_field(L, index, key)); };
    gabion_boxes_options_f32 options;
    gabion_boxes_options_init_f32(&options, sizeof options);
    options.grouping = GABION_BOXES_NODES_ANY;
    if (has("max_boxes")) options.max_boxes = uint32_t(read_integer(L, -1, "max_boxes", 1, max_boxes));
    if (has("target_iou")) options.target_iou = float(read_number(L, -1, "target_iou", 0, 1));
    if (has("spacing")) options.spacing = float(read_number(L, -1, "spacing", 0.001, 0.4));
    if (has("enclose")) options.enclose = lua_toboolean(L, -1);
    lua_pop(L, 4);
    return options;
}

std::vector<gabion_boxes_box_f32> fit(const gabion_mesh_f32 &mesh, const gabion_boxes_options_f32 &options) {
    std::vector<gabion_boxes_box_f32> boxes;
    size_t count = std::max<size_t>(options.max_boxes, default_capacity);
    gabion_status status;
    do {
        boxes.resize(count);
        const Memory scratch(gabion_boxes_fit_scratch_size_f32(&mesh, 1, &options, boxes.size()));
        status = gabion_boxes_fit_f32(&mesh, 1, &options, scratch.data.get(), scratch.size, boxes.data(), boxes.size(),
                                      &count, nullptr);
    } while (status == GABION_OUTPUT_TOO_SMALL);
    require(status);
    boxes.resize(count);
    return boxes;
}

/// The parent comes first, even if it has no box.
std::vector<Part> group_by_node(const std::vector<gabion_boxes_box_f32> &boxes) {
    std::vector<Part> parts(1);
    for (auto [bounds, node] : boxes) {
        const Node offset = {node[0], node[1], node[2]};
        if (offset != parts.back().offset) parts.push_back({offset, {}});
        for (size_t axis = 0; axis < 3; ++axis) {
            bounds.min[axis] -= float(offset[axis]);
            bounds.max[axis] -= float(offset[axis]);
        }
        parts.back().boxes.push_back(bounds);
    }
    return parts;
}

// fit_boxes(positions, indices, options) -> a list of {offset, boxes}
// Both lists are flat, and indices count from 0.
int fit_boxes(lua_State *L) {
    const auto positions = read_list<float>(
        L, 1, "positions", [&](int at) { return read_number(L, at, "a coordinate", -max_coordinate, max_coordinate); });
    const auto indices =
        read_list<uint32_t>(L, 2, "indices", [&](int at) { return read_integer(L, at, "an index", 0, UINT32_MAX); });
    gabion_mesh_f32 mesh = {};
    mesh.vertices = positions.data();
    mesh.vertex_count = positions.size() / 3;
    mesh.indices = indices.data();
    mesh.index_count = indices.size();
    mesh.index_size = sizeof(uint32_t);

    gabion_boxes_options_f32 options = read_options(L, 3);
    const auto is_near = [&](uint32_t vertex) {
        const auto is_within = [](float value) { return std::abs(value) <= one_node_extent; };
        return vertex < mesh.vertex_count && std::all_of(&positions[3 * vertex], &positions[3 * vertex] + 3, is_within);
    };
    if (!options.enclose && std::all_of(indices.begin(), indices.end(), is_near)) {
        options.grouping = GABION_BOXES_NODES_SINGLE;
    }

    push_list(L, group_by_node(fit(mesh, options)), [&](const Part &part) {
        lua_createtable(L, 0, 2);
        push_node(L, part.offset.data());
        lua_setfield(L, -2, "offset");
        push_list(L, part.boxes, [&](const gabion_aabb_f32 &box) { push_box(L, box, 0); });
        lua_setfield(L, -2, "boxes");
    });
    return 1;
}

} // namespace

void open_boxes(lua_State *L) { set_functions(L, {{"fit_boxes", guarded<fit_boxes>}}); }

} // namespace gabion_luanti
