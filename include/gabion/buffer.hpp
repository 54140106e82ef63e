// Owning buffers, for programs that have a heap.
#ifndef GABION_BUFFER_HPP
#define GABION_BUFFER_HPP

#include <memory>
#include <new>

#include "base.hpp"

namespace gabion {

/// An uninitialised array on the heap, which converts to a span.
///
/// If there is no memory it is empty, so the call that gets it fails with a status.
template <class T = std::uint8_t> class buffer {
  public:
    buffer() = default;
    explicit buffer(std::size_t size)
        : items_(size <= PTRDIFF_MAX / sizeof(T) ? new (std::nothrow) T[size] : nullptr), size_(size) {}

    T *data() { return items_.get(); }
    const T *data() const { return items_.get(); }
    std::size_t size() const { return items_ ? size_ : 0; }
    T *begin() { return data(); }
    T *end() { return data() + size(); }
    const T *begin() const { return data(); }
    const T *end() const { return data() + size(); }
    T &operator[](std::size_t index) { return items_[index]; }
    const T &operator[](std::size_t index) const { return items_[index]; }

    /// Forgets the items past `size`. Their memory is freed with the rest.
    void truncate(std::size_t size) { size_ = size < size_ ? size : size_; }

    /// Keeps the items that fit. As scratch that grows, a buffer is quicker than a vector, which writes zeros.
    void resize(std::size_t size) {
        if (size <= this->size()) return truncate(size);
        buffer larger(size);
        for (std::size_t i = 0; i < this->size() && i < larger.size(); i++) larger[i] = items_[i];
        *this = std::move(larger);
    }

  private:
    std::unique_ptr<T[]> items_;
    std::size_t size_ = 0;
};

/// Calls `fill(span<T>)` with ever larger buffers, as it asks for them, and returns the one that it filled. For
/// Gabion's own calls, `grow` does the same.
template <class T, class Fill> result<buffer<T>> collect(Fill &&fill, std::size_t first_size = 0) {
    for (std::size_t size = first_size;;) {
        buffer<T> out(size);
        result<span<T>> filled = fill(span<T>(out));
        if (filled.status() != GABION_OUTPUT_TOO_SMALL || filled.needed() <= size) {
            out.truncate(filled->size());
            return {filled.status(), std::move(out), filled.needed()};
        }
        size = filled.needed();
    }
}

} // namespace gabion

#endif
