#include "binding.hpp"

#include "gabion_luanti.h"

#include <cmath>

namespace gabion_luanti {
namespace {

// Raised with every change to the calls, here and in the mod's init.lua.
constexpr int bindings_version = 2;

constexpr const char *axis_names[] = {"x", "y", "z"};
// Room for the engine's 16-bit map, and for a search area that reaches past its edge.
constexpr double coordinate_limit = 65536;
constexpr size_t memory_limit = size_t{1} << 30;

} // namespace

void require(gabion_status status) {
    if (status != GABION_OK) throw std::invalid_argument(gabion_status_message(status));
}

Memory::Memory(size_t bytes) : size(bytes) {
    if (bytes > memory_limit) throw std::length_error("the job needs more than 1 GiB of memory");
    data.reset(new unsigned char[bytes]);
}

double read_number(lua_State *L, int index, const char *name, double low, double high) {
    const double value = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : low - 1;
    // Written so that NaN fails.
    if (!(value >= low && value <= high)) {
        char message[128];
        std::snprintf(message, sizeof message, "%s must be a number from %.10g to %.10g", name, low, high);
        throw std::invalid_argument(message);
    }
    return value;
}

int64_t read_integer(lua_State *L, int index, const char *name, double low, double high) {
    const double value = read_number(L, index, name, low, high);
    if (value != std::floor(value)) throw std::invalid_argument(std::string(name) + " must be whole");
    return static_cast<int64_t>(value);
}

std::string_view read_string(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TSTRING) throw std::invalid_argument(std::string(name) + " must be a string");
    size_t length = 0;
    const char *text = lua_tolstring(L, index, &length);
    return {text, length};
}

void require_table(lua_State *L, int index, const char *name) {
    if (!lua_istable(L, index)) throw std::invalid_argument(std::string(name) + " must be a table");
}

int push_field(lua_State *L, int index, const char *key) {
    lua_pushstring(L, key);
    lua_rawget(L, index);
    return lua_gettop(L);
}

Point read_point(lua_State *L, int index, const char *name) {
    require_table(L, index, name);
    Point point;
    for (size_t axis = 0; axis < 3; ++axis) {
        point[axis] = read_number(L, push_field(L, index, axis_names[axis]), name, -coordinate_limit, coordinate_limit);
        lua_pop(L, 1);
    }
    return point;
}

Node read_node(lua_State *L, int index, const char *name) {
    const Point point = read_point(L, index, name);
    Node node;
    for (size_t axis = 0; axis < 3; ++axis) node[axis] = static_cast<int32_t>(std::lround(point[axis]));
    return node;
}

void push_point(lua_State *L, const Point &point) {
    lua_createtable(L, 0, 3);
    for (size_t axis = 0; axis < 3; ++axis) {
        lua_pushnumber(L, point[axis]);
        lua_setfield(L, -2, axis_names[axis]);
    }
}

void push_node(lua_State *L, const int32_t node[3]) {
    push_point(L, {double(node[0]), double(node[1]), double(node[2])});
}

void push_box(lua_State *L, const gabion_aabb_f32 &box, double shift) {
    const std::array<float, 6> corners = {box.min[0], box.min[1], box.min[2], box.max[0], box.max[1], box.max[2]};
    push_list(L, corners, [&](float value) { lua_pushnumber(L, value + shift); });
}

void set_functions(lua_State *L, std::initializer_list<luaL_Reg> functions) {
    for (const luaL_Reg &function : functions) {
        lua_pushcfunction(L, function.func);
        lua_setfield(L, -2, function.name);
    }
}

} // namespace gabion_luanti

int luaopen_gabion(lua_State *L) {
    using namespace gabion_luanti;
    lua_newtable(L);
    lua_pushinteger(L, bindings_version);
    lua_setfield(L, -2, "version");
    open_boxes(L);
    open_fences(L);
    open_paths(L);
    return 1;
}
