// The ways to hand arrays to a call. None of them owns memory. Include gabion.hpp, not this file.
#ifndef GABION_VIEWS_HPP
#define GABION_VIEWS_HPP

#include <array>
#include <cstdint>

#include "vector.hpp"

namespace gabion {
namespace detail {

template <class Range> using item_of = std::remove_pointer_t<decltype(std::data(std::declval<Range &>()))>;
template <bool Condition> using only_if = std::enable_if_t<Condition, bool>;

template <class Item, class T> inline constexpr bool is_same_item = std::is_convertible_v<Item (*)[], T (*)[]>;
template <class Item, class T>
inline constexpr bool is_same_vector = !is_same_item<Item, T> && starts_as<Item, T>() && sizeof(Item) == sizeof(T);

} // namespace detail

/// An array. C arrays and contiguous containers convert to it; for points, those of your own vector type too.
template <class T> class span {
  public:
    constexpr span() = default;
    constexpr span(T *first, std::size_t size) : data_(first), size_(size) {}
    template <class Range, detail::only_if<detail::is_same_item<detail::item_of<Range>, T>> = true>
    constexpr span(Range &&range) : data_(std::data(range)), size_(std::size(range)) {}
    template <class Range, detail::only_if<detail::is_same_vector<detail::item_of<Range>, T>> = true>
    span(Range &&range) : data_(reinterpret_cast<T *>(std::data(range))), size_(std::size(range)) {}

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

using bytes = span<std::uint8_t>;
using const_bytes = span<const std::uint8_t>;

namespace detail {

template <class Range, class T> inline constexpr bool is_span_of = std::is_convertible_v<Range, span<T>>;

} // namespace detail

/// One item, or whatever converts to a span of them.
template <class T> class one_or_many {
  public:
    one_or_many() = default;
    one_or_many(const T *first, std::size_t size) : many_(first, size) {}
    template <class Range, detail::only_if<detail::is_span_of<Range, const T>> = true>
    one_or_many(Range &&many) : many_(std::forward<Range>(many)) {}
    template <class One, detail::only_if<std::is_convertible_v<const One &, T>> = true>
    one_or_many(const One &one) : one_(one), is_one_(true) {}

    span<const T> items() const { return is_one_ ? span<const T>(&one_, 1) : many_; }

  private:
    span<const T> many_;
    T one_{};
    bool is_one_ = false;
};

/// Items at even distances: an array of them, an array of structs that start as they do, or one member of each struct.
template <class T> struct strided {
    T *first = nullptr;
    std::size_t count = 0, stride = 0;

    strided() = default;
    strided(T *first_item, std::size_t item_count, std::size_t bytes_apart = sizeof(T))
        : first(first_item), count(item_count), stride(bytes_apart) {}

    template <class Range, detail::only_if<detail::is_span_of<Range, T>> = true> strided(Range &&packed) {
        span<T> items = std::forward<Range>(packed);
        *this = {items.data(), items.size()};
    }

    template <class Range, class Item = detail::item_of<Range>,
              detail::only_if<detail::starts_as<Item, T>() && (sizeof(Item) > sizeof(T))> = true>
    strided(Range &&structs) : strided(viewed(std::data(structs)), std::size(structs), sizeof(Item)) {}

    template <class Range, class Struct, class Member>
    strided(Range &structs, Member Struct::*member)
        : strided(std::size(structs) ? viewed(&(std::data(structs)->*member)) : nullptr, std::size(structs),
                  sizeof *std::data(structs)) {}

    /// The first number of the first item, as the C calls take it.
    auto *numbers() const { return first ? &first->x : nullptr; }

  private:
    template <class Item> static T *viewed(Item *item) {
        if constexpr (detail::starts_as<Item, T>()) return reinterpret_cast<T *>(item);
        else return item;
    }
};

template <class Container> struct growing {
    Container &container;
};

/// Lets a call resize a container of yours, such as a std::vector, that you give it as scratch or as an output.
inline constexpr auto grow = [](auto &container) {
    return growing<std::remove_reference_t<decltype(container)>>{container};
};

/// Where a call writes: fixed memory, from whatever converts to a span, or `grow(container)`.
template <class T = std::uint8_t> class room {
  public:
    room() = default;
    room(T *first, std::size_t size) : items_(first, size) {}
    template <class Range, detail::only_if<detail::is_span_of<Range, T>> = true>
    room(Range &&fixed) : items_(std::forward<Range>(fixed)) {}
    template <class Container>
    room(growing<Container> given)
        : items_(given.container), container_(&given.container), resize_(resized<Container>) {}

    span<T> items() const { return items_; }

    /// Does nothing to fixed memory.
    void resize(std::size_t size) {
        if (resize_) items_ = resize_(container_, size);
    }

    /// Says whether it was smaller than `size`, and no longer is.
    bool enlarge(std::size_t size) {
        if (size <= items_.size()) return false;
        resize(size);
        return size <= items_.size();
    }

  private:
    template <class Container> static span<T> resized(void *untyped, std::size_t size) {
        Container &container = *static_cast<Container *>(untyped);
        container.resize(static_cast<decltype(std::size(container))>(size));
        return container;
    }

    span<T> items_;
    void *container_ = nullptr;
    span<T> (*resize_)(void *, std::size_t) = nullptr;
};

} // namespace gabion

#endif
