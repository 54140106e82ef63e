// What the wrappers of all modules share: spans, points and results. Include gabion.hpp, not this file.
#ifndef GABION_BASE_HPP
#define GABION_BASE_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "../gabion.h"

namespace gabion {

using status = gabion_status;

/// The second number type, beside float: an integer that counts 65536ths.
using q16 = gabion_q16;

/// A view of an array that someone else owns. Arrays and contiguous containers convert to it.
template <class T> class span {
    template <class Range> using item_of = std::remove_pointer_t<decltype(std::data(std::declval<Range &>()))>;

  public:
    constexpr span() = default;
    constexpr span(T *first, std::size_t size) : data_(first), size_(size) {}
    template <class Range, class = std::enable_if_t<std::is_convertible_v<item_of<Range> (*)[], T (*)[]>>>
    constexpr span(Range &&range) : data_(std::data(range)), size_(std::size(range)) {}

    constexpr T *data() const { return data_; }
    constexpr std::size_t size() const { return size_; }
    constexpr bool empty() const { return size_ == 0; }
    constexpr T *begin() const { return data_; }
    constexpr T *end() const { return data_ + size_; }
    constexpr T &operator[](std::size_t index) const { return data_[index]; }

  private:
    T *data_ = nullptr;
    std::size_t size_ = 0;
};

/// Scratch, or room for a blob.
using bytes = span<std::uint8_t>;
using const_bytes = span<const std::uint8_t>;

/// Two numbers. The arrays in the C structs convert to it.
template <class T> struct vec2 {
    T x, y;

    vec2() = default;
    constexpr vec2(T first, T second) : x(first), y(second) {}
    constexpr vec2(const T (&array)[2]) : x(array[0]), y(array[1]) {}
    friend constexpr bool operator==(const vec2 &a, const vec2 &b) { return a.x == b.x && a.y == b.y; }
    friend constexpr bool operator!=(const vec2 &a, const vec2 &b) { return !(a == b); }
};

/// Three numbers. The arrays in the C structs convert to it.
template <class T> struct vec3 {
    T x, y, z;

    vec3() = default;
    constexpr vec3(T first, T second, T third) : x(first), y(second), z(third) {}
    constexpr vec3(const T (&array)[3]) : x(array[0]), y(array[1]), z(array[2]) {}
    friend constexpr bool operator==(const vec3 &a, const vec3 &b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
    friend constexpr bool operator!=(const vec3 &a, const vec3 &b) { return !(a == b); }
};

/// A value, or the status that says why there is none. After a failure, the value is not to be relied on.
template <class T = void> class result;

template <> class [[nodiscard]] result<void> {
  public:
    constexpr result(gabion::status outcome, std::size_t needed = 0) : status_(outcome), needed_(needed) {}

    constexpr explicit operator bool() const { return status_ == GABION_OK; }
    constexpr gabion::status status() const { return status_; }
    const char *message() const { return gabion_status_message(status_); }
    /// If a buffer was too small and the C call says by how much, the size to try next.
    constexpr std::size_t needed() const { return needed_; }

  private:
    gabion::status status_;
    std::size_t needed_;
};

template <class T> class [[nodiscard]] result : public result<void> {
  public:
    constexpr result(gabion::status outcome, T value, std::size_t needed = 0)
        : result<void>(outcome, needed), value_(std::move(value)) {}

    constexpr T &operator*() & { return value_; }
    constexpr const T &operator*() const & { return value_; }
    constexpr T operator*() && { return std::move(value_); }
    constexpr T *operator->() { return &value_; }
    constexpr const T *operator->() const { return &value_; }

  private:
    T value_;
};

namespace detail {

template <class S, class Float, class Fixed> struct choose {
    static_assert(std::is_same_v<S, float> || std::is_same_v<S, q16>, "the number type is float or gabion::q16");
    using type = std::conditional_t<std::is_same_v<S, float>, Float, Fixed>;
};

/// Only the function that is picked gets linked, even without optimisation.
template <class S, auto Float, auto Fixed> constexpr auto pick() {
    if constexpr (std::is_same_v<S, float>) return Float;
    else return Fixed;
}

/// An options struct that starts out with its defaults.
template <auto Defaults> struct defaulted : decltype(Defaults()){defaulted() : decltype(Defaults())(Defaults()){}};

/// Points as the C calls take them.
template <class T> T *raw(T *items) { return items; }
template <class T> T *raw(vec2<T> *points) { return reinterpret_cast<T *>(points); }
template <class T> T *raw(vec3<T> *points) { return reinterpret_cast<T *>(points); }
template <class T> const T *raw(const vec2<T> *points) { return reinterpret_cast<const T *>(points); }
template <class T> const T *raw(const vec3<T> *points) { return reinterpret_cast<const T *>(points); }

/// Makes a call whose last argument is the place for its result.
template <class T, class Call, class... Arguments> result<T> get(Call call, Arguments... arguments) {
    T value{};
    status outcome = call(arguments..., raw(&value));
    return {outcome, value};
}

/// The same for a result that is 0 or 1.
template <class Call, class... Arguments> result<bool> ask(Call call, Arguments... arguments) {
    result<std::uint32_t> answer = get<std::uint32_t>(call, arguments...);
    return {answer.status(), *answer != 0};
}

/// The part of `out` that a call has written.
template <class T> result<span<T>> written(status outcome, span<T> out, std::size_t count) {
    return {outcome, {out.data(), outcome == GABION_OK ? count : 0}, outcome == GABION_OUTPUT_TOO_SMALL ? count : 0};
}

/// Makes a call whose last arguments are pointer, capacity and count.
template <class T, class Call, class... Arguments>
result<span<T>> fill(span<T> out, Call call, Arguments... arguments) {
    std::size_t count = 0;
    status outcome = call(arguments..., raw(out.data()), out.size(), &count);
    return written(outcome, out, count);
}

/// The same for a call that takes a report, or null, after those.
template <class T, class Report, class Call, class... Arguments>
result<span<T>> fill_and_report(span<T> out, Report *report, Call call, Arguments... arguments) {
    std::size_t count = 0;
    status outcome = call(arguments..., raw(out.data()), out.size(), &count, report);
    return written(outcome, out, count);
}

} // namespace detail

// The C type, function and options of this name for the number type S.
#define GABION_TYPE(name) typename ::gabion::detail::choose<S, gabion_##name##_f32, gabion_##name##_q16>::type
#define GABION_CALL(name) (::gabion::detail::pick<S, gabion_##name##_f32, gabion_##name##_q16>())
#define GABION_OPTIONS(name)                                                                       \
    typename ::gabion::detail::choose<S, ::gabion::detail::defaulted<gabion_default_##name##_f32>, \
                                      ::gabion::detail::defaulted<gabion_default_##name##_q16>>::type

/// S itself. Like the other aliases it is never deduced, so a call is in float unless it says `<gabion::q16>`.
template <class S> using number = typename detail::choose<S, float, q16>::type;
template <class S = float> using point = typename detail::choose<S, vec3<float>, vec3<q16>>::type;
template <class S = float> using aabb = GABION_TYPE(aabb);

inline std::uint32_t version() { return gabion_version(); }

} // namespace gabion

#endif
