// Points, and how the vector types of other libraries become them. Include gabion.hpp, not this file.
#ifndef GABION_VECTOR_HPP
#define GABION_VECTOR_HPP

#include <cstddef>
#include <type_traits>
#include <utility>

namespace gabion {
namespace detail {

/// Short integers become int.
template <class T> using as_number = std::enable_if_t<std::is_arithmetic_v<T>, decltype(+std::declval<T>())>;

// x_of(v) reads v.x, v.X or v.x(). has_x<V, T>(0) says whether V stores a T named x or X as its number `place`.
#define GABION_READ(axis, how)                                                                              \
    template <class V> constexpr auto axis##_of(const V &v) -> as_number<std::decay_t<decltype(v.how)>> {   \
        return v.how;                                                                                       \
    }
#define GABION_MEMBER(axis, member, place)                                                                  \
    GABION_READ(axis, member)                                                                               \
    template <class V, class T>                                                                             \
    constexpr auto has_##axis(int)                                                                          \
        -> std::enable_if_t<std::is_standard_layout_v<V> && std::is_same_v<decltype(V::member), T>, bool> { \
        return offsetof(V, member) == place * sizeof(T);                                                    \
    }
#define GABION_AXIS(axis, AXIS, place) \
    GABION_MEMBER(axis, axis, place)   \
    GABION_MEMBER(axis, AXIS, place)   \
    GABION_READ(axis, axis())          \
    template <class V, class T> constexpr bool has_##axis(...) { return false; }

GABION_AXIS(x, X, 0)
GABION_AXIS(y, Y, 1)
GABION_AXIS(z, Z, 2)
GABION_AXIS(w, W, 3)

#undef GABION_AXIS
#undef GABION_MEMBER
#undef GABION_READ

template <class V> using number_of = decltype(y_of(std::declval<V>()));

/// Some libraries declare z() for vectors of every length, so the size counts too.
template <class V, class = void> inline constexpr bool is_flat = true;
template <class V>
inline constexpr bool is_flat<V, std::void_t<decltype(z_of(std::declval<V>()))>> =
    std::is_floating_point_v<number_of<V>> && sizeof(V) == 2 * sizeof(number_of<V>);

template <class V, class Own, class = void> inline constexpr bool converts_itself = false;
template <class V, class Own>
inline constexpr bool converts_itself<V, Own, std::void_t<decltype(std::declval<V &>().operator Own())>> = true;

/// A type that has conversions of its own to or from Own keeps them: they may swap axes or change units.
template <class V, class Own> constexpr bool is_stranger() {
    if constexpr (std::is_base_of_v<Own, V> || converts_itself<V, Own>) return false;
    else return !std::is_convertible_v<Own, V>;
}

template <class V, class Own, class T, bool Flat>
using if_vector_like = std::enable_if_t<std::is_same_v<number_of<V>, T> && is_flat<V> == Flat && is_stranger<V, Own>()>;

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
    template <class V, class = detail::if_vector_like<V, vec2, T, true>>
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
    template <class V, class = detail::if_vector_like<V, vec3, T, false>>
    constexpr vec3(const V &other) : x(detail::x_of(other)), y(detail::y_of(other)), z(detail::z_of(other)) {}

    /// The same point in your own vector type.
    template <class V> constexpr V as() const { return V{x, y, z}; }
    friend constexpr bool operator==(const vec3 &a, const vec3 &b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
    friend constexpr bool operator!=(const vec3 &a, const vec3 &b) { return !(a == b); }
};

#undef GABION_MAY_ALIAS

template <class T = float> struct quaternion {
    T x, y, z, w;
};

namespace detail {

/// How many numbers one of Gabion's own vectors has; 0 for any other type.
template <class Own> inline constexpr int axes = 0;
template <class T> inline constexpr int axes<vec2<T>> = 2;
template <class T> inline constexpr int axes<vec3<T>> = 3;
template <class T> inline constexpr int axes<quaternion<T>> = 4;

/// Whether a pointer to V may stand for a pointer to Own: V starts with the same numbers, in the same order.
template <class V, class Own> constexpr bool starts_as() {
    constexpr int count = axes<std::remove_const_t<Own>>;
    if constexpr (count == 0 || (std::is_const_v<V> && !std::is_const_v<Own>)) {
        return false;
    } else if constexpr (!is_stranger<std::remove_const_t<V>, std::remove_const_t<Own>>()) {
        return false;
    } else {
        using T = decltype(Own::x);
        return has_x<V, T>(0) && has_y<V, T>(0) && (count < 3 || has_z<V, T>(0)) && (count < 4 || has_w<V, T>(0));
    }
}

} // namespace detail
} // namespace gabion

#endif
