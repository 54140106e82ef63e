// What the bindings share: checked arguments, errors, and C++ objects as Lua userdata.
//
// A binding reports a fault by throwing. `guarded` turns that into a Lua error once the C++ frames are gone, since
// Lua may leave by longjmp. For the same reason tables are read raw: a metamethod could raise an error.
#pragma once

#include <gabion.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

extern "C" {
#include <lauxlib.h>
#include <lua.h>
}

namespace gabion_luanti {

/// A position in Luanti's coordinates, where whole numbers are the middles of nodes.
using Point = std::array<double, 3>;
using Node = std::array<int32_t, 3>;

/// Throws the status's message unless it is GABION_OK.
void require(gabion_status status);

// Each reader takes a stack index and the name for its error message.
double read_number(lua_State *L, int index, const char *name, double low, double high);
int64_t read_integer(lua_State *L, int index, const char *name, double low, double high);
std::string_view read_string(lua_State *L, int index, const char *name);
Point read_point(lua_State *L, int index, const char *name);
Node read_node(lua_State *L, int index, const char *name);
void require_table(lua_State *L, int index, const char *name);

/// Pushes a field of the table at a positive index, and returns the new value's index.
int push_field(lua_State *L, int index, const char *key);

void push_point(lua_State *L, const Point &point);
void push_node(lua_State *L, const int32_t node[3]);
/// Pushes {x1, y1, z1, x2, y2, z2}, moved by `shift` along every axis.
void push_box(lua_State *L, const gabion_aabb_f32 &box, double shift);

/// Pushes a list with what `push_item` pushes for each item.
template <class Items, class Push> void push_list(lua_State *L, const Items &items, Push push_item) {
    lua_createtable(L, static_cast<int>(items.size()), 0);
    int index = 0;
    for (const auto &item : items) {
        push_item(item);
        lua_rawseti(L, -2, ++index);
    }
}

/// Reads a list of numbers. `read_item` gets the stack index of each.
template <class T, class Read> std::vector<T> read_list(lua_State *L, int index, const char *name, Read read_item) {
    require_table(L, index, name);
    std::vector<T> items;
    // A table with holes can claim any length, so memory is taken only for the items that prove to be there.
    for (size_t at = 1, length = lua_objlen(L, index); at <= length; ++at) {
        lua_rawgeti(L, index, static_cast<int>(at));
        items.push_back(static_cast<T>(read_item(lua_gettop(L))));
        lua_pop(L, 1);
    }
    return items;
}

/// Calls `fill(items, capacity, &count)`, again with more room if it asks for that.
template <class T, class Fill> gabion_status fill_list(std::vector<T> &items, Fill fill) {
    size_t count = 0;
    items.resize(64);
    gabion_status status = fill(items.data(), items.size(), &count);
    if (status == GABION_OUTPUT_TOO_SMALL) {
        items.resize(count);
        status = fill(items.data(), items.size(), &count);
    }
    items.resize(status == GABION_OK ? count : 0);
    return status;
}

template <class T, class Fill> std::vector<T> collect(Fill fill) {
    std::vector<T> items;
    require(fill_list(items, fill));
    return items;
}

/// Memory that is not cleared, so that the pages that a job leaves alone cost nothing.
struct Memory {
    Memory() = default;
    /// Throws past 1 GiB.
    explicit Memory(size_t bytes);

    std::unique_ptr<unsigned char[]> data;
    size_t size = 0;
};

template <lua_CFunction Body> int guarded(lua_State *L) {
    char message[256];
    try {
        return Body(L);
    } catch (const std::bad_alloc &) {
        std::snprintf(message, sizeof message, "out of memory");
    } catch (const std::logic_error &fault) {
        std::snprintf(message, sizeof message, "%s", fault.what());
    }
    lua_pushfstring(L, "gabion: %s", message);
    return lua_error(L);
}

/// Sets functions in the table at the top of the stack.
void set_functions(lua_State *L, std::initializer_list<luaL_Reg> functions);

// A userdata holds a pointer to a T, which is null once it is closed. T::name names its metatable.

template <class T> T *&object_slot(lua_State *L, int index) {
    const int top = lua_gettop(L);
    luaL_getmetatable(L, T::name);
    const bool matches = index <= top && lua_type(L, index) == LUA_TUSERDATA && lua_getmetatable(L, index) &&
                         lua_rawequal(L, -1, -2);
    lua_settop(L, top);
    if (!matches) throw std::invalid_argument(std::string("expected a ") + T::name);
    return *static_cast<T **>(lua_touserdata(L, index));
}

/// The object that a method was called on.
template <class T> T &self(lua_State *L) {
    T *object = object_slot<T>(L, 1);
    if (!object) throw std::invalid_argument(std::string("this ") + T::name + " is closed");
    return *object;
}

template <class T> int close_object(lua_State *L) {
    T *&object = object_slot<T>(L, 1);
    delete object;
    object = nullptr;
    return 0;
}

template <class T> void push_object(lua_State *L, std::unique_ptr<T> object) {
    auto slot = static_cast<T **>(lua_newuserdata(L, sizeof(T *)));
    *slot = object.release();
    luaL_getmetatable(L, T::name);
    lua_setmetatable(L, -2);
}

/// Defines the methods of T. `close` is added: Lua's collector does not see the memory behind a userdata.
template <class T> void define_class(lua_State *L, std::initializer_list<luaL_Reg> methods) {
    luaL_newmetatable(L, T::name);
    set_functions(L, {{"__gc", guarded<close_object<T>>}});
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_newtable(L);
    set_functions(L, methods);
    set_functions(L, {{"close", guarded<close_object<T>>}});
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
}

// Each adds its module's functions to the table at the top of the stack.
void open_boxes(lua_State *L);
void open_fences(lua_State *L);
void open_paths(lua_State *L);

} // namespace gabion_luanti
