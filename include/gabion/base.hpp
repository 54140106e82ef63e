// Results, and the ways in which the wrappers make their C calls. Include gabion.hpp, not this file.
#ifndef GABION_BASE_HPP
#define GABION_BASE_HPP

#include "../gabion.h"
#include "views.hpp"

namespace gabion {

using status = gabion_status;

/// The second number type, beside float: an integer that counts 65536ths.
using q16 = gabion_q16;

/// A value, or the status that says why there is none. After a failure, the value is not to be relied on.
template <class T = void> class result;

template <> class [[nodiscard]] result<void> {
  public:
    constexpr result(gabion::status outcome, std::size_t needed = 0) : status_(outcome), needed_(needed) {}

    constexpr explicit operator bool() const { return status_ == GABION_OK; }
    constexpr gabion::status status() const { return status_; }
    const char *message() const { return gabion_status_message(status_); }
    /// The size to try next: bytes after GABION_SCRATCH_TOO_SMALL, and items after GABION_OUTPUT_TOO_SMALL.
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
template <class Options, status (*Init)(Options *, std::size_t)> struct defaulted : Options {
    defaulted() { Init(this, sizeof(Options)); }
};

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

/// Makes `call(span<T> out, size_t &count)`, again if its output is too small and can grow. Gives what it wrote.
template <class T, class Call> result<span<T>> with_output(room<T> &out, Call call) {
    std::size_t count = 0;
    status outcome;
    do outcome = call(out.items(), count);
    while (outcome == GABION_OUTPUT_TOO_SMALL && out.enlarge(count));
    if (outcome != GABION_OK) return {outcome, {out.items().data(), 0}, outcome == GABION_OUTPUT_TOO_SMALL ? count : 0};
    out.resize(count);
    return {outcome, {out.items().data(), count}};
}

/// Makes `call(bytes scratch)`, again if that is too small and can grow: to what the call asks for, or to `size()`.
template <class Size, class Call> auto with_scratch(room<> &scratch, Size size, Call call) {
    for (;;) {
        auto done = call(scratch.items());
        if (done.status() != GABION_SCRATCH_TOO_SMALL) return done;
        std::size_t needed = done.needed() ? done.needed() : size();
        if (!scratch.enlarge(needed)) return decltype(done)(done.status(), *std::move(done), needed);
    }
}

/// Makes a call whose last arguments are pointer, capacity and count.
template <class T, class Call, class... Arguments>
result<span<T>> fill(room<T> &out, Call call, Arguments... arguments) {
    return with_output(out, [&](span<T> items, std::size_t &count) {
        return call(arguments..., raw(items.data()), items.size(), &count);
    });
}

/// The same for a call that takes a report, or null, after those.
template <class T, class Report, class Call, class... Arguments>
result<span<T>> fill_and_report(room<T> &out, Report *report, Call call, Arguments... arguments) {
    return with_output(out, [&](span<T> items, std::size_t &count) {
        return call(arguments..., raw(items.data()), items.size(), &count, report);
    });
}

/// The same for a call whose last argument is a pointer to exactly `needed` items.
template <class T, class Call, class... Arguments>
result<span<T>> fill_exactly(room<T> &out, std::size_t needed, Call call, Arguments... arguments) {
    return with_output(out, [&](span<T> items, std::size_t &count) -> status {
        count = needed;
        return items.size() < needed ? GABION_OUTPUT_TOO_SMALL : call(arguments..., raw(items.data()));
    });
}

} // namespace detail

// The C type, function and options of this name for the number type S.
#define GABION_TYPE(name) typename ::gabion::detail::choose<S, gabion_##name##_f32, gabion_##name##_q16>::type
#define GABION_CALL(name) (::gabion::detail::pick<S, gabion_##name##_f32, gabion_##name##_q16>())
#define GABION_OPTIONS(name)                                                                                    \
    typename ::gabion::detail::choose<S, ::gabion::detail::defaulted<gabion_##name##_f32, gabion_##name##_init_f32>, \
                                      ::gabion::detail::defaulted<gabion_##name##_q16, gabion_##name##_init_q16>>::type

/// S itself. Like the other aliases it is never deduced, so a call is in float unless it says `<gabion::q16>`.
template <class S> using number = typename detail::choose<S, float, q16>::type;
template <class S = float> using point = typename detail::choose<S, vec3<float>, vec3<q16>>::type;
template <class S = float> using aabb = GABION_TYPE(aabb);

inline std::uint32_t version() { return gabion_version(); }

} // namespace gabion

#endif
