// Points, and how the vector types of other libraries become them. Include gabion.hpp, not this file.
#ifndef GABION_VECTOR_HPP
#define GABION_VECTOR_HPP

#include <cstddef>
#include <type_traits>
#include <utility>

namespace gabion {
namespace detail {

// x_of(v) reads v.x, v.X or v.x(). has_x<V, T>(0) says whether V stores a T named x or X as its number `place`.
#define GABION_MEMBER(axis, member, place)                                                                       \
    template <class V> constexpr auto axis##_of(const V &v) -> decltype(+v.member) { return v.member; }          \
    template <class V, class T>                                                                                  \
    constexpr auto has_##axis(int)                                                                               \
        -> std::enable_if_t<std::is_standard_layout_v<V> && std::is_same_v<decltype(V::member), T>, bool> {      \
        return offsetof(V, member) == place * sizeof(T);                                                         \
    }
#define GABION_AXIS(axis, AXIS, place)                                                                           \
    GABION_MEMBER(axis, axis, place)                                                                             \
    GABION_MEMBER(axis, AXIS, place)                                                                             \
    template <class V> constexpr auto axis##_of(const V &v) -> decltype(+v.axis()) { return v.axis(); }          \
    template <class V, class T> constexpr bool has_##axis(...) { return false; }

GABION_AXIS(x, X, 0)
GABION_AXIS(y, Y, 1)
GABION_AXIS(z, Z, 2)
GABION_AXIS(w, W, 3)

#undef GABION_AXIS
#undef GABION_MEMBER

template <class V> using y_type = decltype(y_of(std::declval<V>()));
template <class V> using z_type = decltype(z_of(std::declval<V>()));
template <class V, class = void> inline constexpr bool is_flat = true;
template <class V> inline constexpr bool is_flat<V, std::void_t<z_type<V>>> = false;

} // namespace detail

// A caller's array of its own vectors is read and written as an array of these.
#ifdef __GNUC__
#define GABION_MAY_ALIAS __attribute__((__may_alias__))
#else
#define GABION_MAY_ALIAS
#endif

/// Two numbers. The arrays in the C structs convert to it, and so does any vector of two T.
template <class T> struct GABION_MAY_ALIAS vec2 {
    T x, y;

    vec2() = default;
    constexpr vec2(T first, T second) : x(first), y(second) {}
    constexpr vec2(const T (&array)[2]) : x(array[0]), y(array[1]) {}
    template <class V, class = std::enable_if_t<std::is_same_v<detail::y_type<V>, T> && detail::is_flat<V>>>
    constexpr vec2(const V &other) : x(detail::x_of(other)), y(detail::y_of(other)) {}

    /// The same point in your own vector type.
    template <class V> constexpr V as() const { return V{x, y}; }
    friend constexpr bool operator==(const vec2 &a, const vec2 &b) { return a.x == b.x && a.y == b.y; }
    friend constexpr bool operator!=(const vec2 &a, const vec2 &b) { return !(a == b); }
};

/// Three numbers. The arrays in the C structs convert to it, and so does any vector of three T.
template <class T> struct GABION_MAY_ALIAS vec3 {
    T x, y, z;

    vec3() = default;
    constexpr vec3(T first, T second, T third) : x(first), y(second), z(third) {}
    constexpr vec3(const T (&array)[3]) : x(array[0]), y(array[1]), z(array[2]) {}
    template <class V, class = std::enable_if_t<std::is_same_v<detail::z_type<V>, T>>>
    constexpr vec3(const V &other) : x(detail::x_of(other)), y(detail::y_of(other)), z(detail::z_of(other)) {}

    /// The same point in your own vector type.
    template <class V> constexpr V as() const { return V{x, y, z}; }
    friend constexpr bool operator==(const vec3 &a, const vec3 &b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
    friend constexpr bool operator!=(const vec3 &a, const vec3 &b) { return !(a == b); }
};

#undef GABION_MAY_ALIAS

namespace detail {

/// How many numbers one of Gabion's own vectors has; 0 for any other type.
template <class Own> inline constexpr int axes = 0;
template <class T> inline constexpr int axes<vec2<T>> = 2;
template <class T> inline constexpr int axes<vec3<T>> = 3;

/// Whether a pointer to V may stand for a pointer to Own: V starts with the same numbers, in the same order.
template <class V, class Own> constexpr bool starts_as() {
    constexpr int count = axes<std::remove_const_t<Own>>;
    if constexpr (count == 0 || (std::is_const_v<V> && !std::is_const_v<Own>)) {
        return false;
    } else {
        using T = decltype(Own::x);
        return has_x<V, T>(0) && has_y<V, T>(0) && (count < 3 || has_z<V, T>(0)) && (count < 4 || has_w<V, T>(0));
    }
}

} // namespace detail
} // namespace gabion

#endif
