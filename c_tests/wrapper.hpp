// What the tests of gabion.hpp share. Each runs once for each number type.
#ifndef GABION_TEST_WRAPPER_HPP
#define GABION_TEST_WRAPPER_HPP

#include "check.h"
#include "gabion.hpp"

template <class S> constexpr double unit = std::is_same_v<S, float> ? 1 : GABION_Q16_ONE;

template <class S> constexpr S num(double value) { return static_cast<S>(value * unit<S>); }
template <class S> constexpr double real(S value) { return value / unit<S>; }

template <class S> constexpr gabion::point<S> at(double x, double y, double z) {
    return {num<S>(x), num<S>(y), num<S>(z)};
}

/// The value of a result that must have succeeded.
#define VALUE(...) value_of((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

template <class T> T value_of(gabion::result<T> &&result, const char *text, const char *file, int line) {
    check_status(result.status(), GABION_OK, text, file, line);
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// A closed box as a mesh.
template <class S> struct box_mesh {
    static constexpr std::uint16_t indices[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                                  2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    gabion::point<S> corners[8];

    box_mesh(gabion::point<S> low, gabion::point<S> high) {
        for (int i = 0; i < 8; i++)
            corners[i] = {(i & 1 ? high : low).x, (i & 2 ? high : low).y, (i & 4 ? high : low).z};
    }

    gabion::mesh<S> mesh() const { return gabion::make_mesh<S>(corners, indices); }
};

#endif
