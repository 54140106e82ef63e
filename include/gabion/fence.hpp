// Cable fences for block worlds.
#ifndef GABION_FENCE_HPP
#define GABION_FENCE_HPP

#include "base.hpp"

namespace gabion::fence {

using block = vec3<std::int32_t>;
using capacity = gabion_fence_capacity;
template <class S = float> using position = GABION_TYPE(fence_position);
template <class S = float> using crossing = GABION_TYPE(fence_crossing);
template <class S = float> using ray_hit = GABION_TYPE(fence_ray_hit);
template <class S = float> using cable = GABION_TYPE(fence_cable);
template <class S = float> using piece = GABION_TYPE(fence_piece);
template <class S = float> using vertex = GABION_TYPE(fence_vertex);
template <class S = float> using spark = GABION_TYPE(fence_spark);
template <class S = float> using pole = GABION_TYPE(fence_pole);
template <class S = float> using hit = GABION_TYPE(fence_hit);
template <class S = float> using options = GABION_OPTIONS(fence_options);
template <class S = float> using slice_options = GABION_OPTIONS(fence_slice_options);
template <class S = float> using pick_options = GABION_OPTIONS(fence_pick_options);

/// The mesh of one piece, with room for the largest.
template <class S = float> struct piece_mesh {
    vertex<S> vertices[GABION_FENCE_MAX_MESH_VERTICES];
    std::uint16_t indices[GABION_FENCE_MAX_MESH_INDICES];
    std::size_t vertex_count, index_count;
};

} // namespace gabion::fence

namespace gabion::detail {

template <class Test> std::uint32_t test_block(void *test, const std::int32_t *at) noexcept {
    return (*static_cast<Test *>(test))(fence::block(at[0], at[1], at[2])) ? 1 : 0;
}

template <class S, class Call> result<fence::piece_mesh<S>> mesh_piece(Call call, const fence::piece<S> &part) {
    fence::piece_mesh<S> made{};
    status outcome = call(&part, made.vertices, std::size(made.vertices), &made.vertex_count, made.indices,
                          std::size(made.indices), &made.index_count);
    return {outcome, made};
}

} // namespace gabion::detail

namespace gabion::fence {

template <class S = float>
result<span<crossing<S>>> traverse(const position<S> &from, const position<S> &to, room<crossing<S>> out) {
    return detail::fill(out, GABION_CALL(fence_traverse), &from, &to);
}

/// `solid(block)` says whether the ray stops there, and must not throw.
template <class S = float, class Test>
result<ray_hit<S>> raycast(const position<S> &from, const position<S> &to, Test solid) {
    return detail::get<ray_hit<S>>(GABION_CALL(fence_raycast), &from, &to, detail::test_block<Test>, &solid);
}

template <class S = float> result<span<piece<S>>> cable_pieces(const cable<S> &whole, room<piece<S>> out) {
    return detail::fill(out, GABION_CALL(fence_cable_pieces), &whole);
}

template <class S = float>
result<span<aabb<S>>> slices(const piece<S> &part, const slice_options<S> &how, room<aabb<S>> out) {
    return detail::fill(out, GABION_CALL(fence_slices), &part, &how);
}

template <class S = float> result<piece_mesh<S>> mesh(const piece<S> &part) {
    return detail::mesh_piece<S>(GABION_CALL(fence_mesh), part);
}

template <class S = float> result<std::array<point<S>, 3>> centre_line(const piece<S> &part) {
    std::array<point<S>, 3> points{};
    status outcome = GABION_CALL(fence_centre_line)(&part, detail::raw(points.data()));
    return {outcome, points};
}

template <class S = float>
result<spark<S>> next_spark(const piece<S> &part, std::uint64_t after, std::uint32_t interval) {
    return detail::get<spark<S>>(GABION_CALL(fence_next_spark), &part, after, interval);
}

/// Links only with a library that has the feature `micromath`, as does `next_spark_approx`.
inline result<piece_mesh<>> mesh_approx(const piece<> &part) {
    return detail::mesh_piece<float>(gabion_fence_mesh_approx_f32, part);
}

inline result<spark<>> next_spark_approx(const piece<> &part, std::uint64_t after, std::uint32_t interval) {
    return detail::get<spark<>>(gabion_fence_next_spark_approx_f32, &part, after, interval);
}

template <class S = float>
result<S> pole_rotation(const block &at, span<const block> neighbours, bool flipped = false) {
    return detail::get<S>(GABION_CALL(fence_pole_rotation), &at.x, detail::raw(neighbours.data()), neighbours.size(),
                          flipped);
}

inline std::size_t memory_size(const capacity &most) { return gabion_fence_memory_size(&most); }

inline result<capacity> saved_counts(const_bytes saved) {
    return detail::get<capacity>(gabion_fence_saved_counts, saved.data(), saved.size());
}

/// A handle to a fence in the caller's memory, which must outlive it. Copies share that fence.
template <class S = float> class handle {
  public:
    static result<handle> init(const capacity &most, const options<S> &how, room<> memory) {
        return place(most, memory, GABION_CALL(fence_init), &most, &how);
    }

    static result<handle> load(const_bytes saved, const capacity &most, room<> memory) {
        return place(most, memory, gabion_fence_load, saved.data(), saved.size(), &most);
    }

    /// For the C calls.
    gabion_fence *raw() const { return raw_; }

    result<> add_pole(const block &at) { return gabion_fence_add_pole(raw_, &at.x); }
    result<> remove_pole(const block &at) { return gabion_fence_remove_pole(raw_, &at.x); }
    result<> flip_pole(const block &at) { return gabion_fence_flip_pole(raw_, &at.x); }
    result<> set_powered(const block &at, bool powered) { return gabion_fence_set_powered(raw_, &at.x, powered); }

    result<> add_span(const block &from, const block &to) {
        return gabion_fence_add_span(raw_, &from.x, &to.x, nullptr, nullptr, nullptr);
    }

    /// `in_the_way(block)` must not throw. The block at which it refuses the span goes to `obstacle`.
    template <class Test>
    result<> add_span(const block &from, const block &to, Test in_the_way, block *obstacle = nullptr) {
        return gabion_fence_add_span(raw_, &from.x, &to.x, detail::test_block<Test>, &in_the_way,
                                     detail::raw(obstacle));
    }

    result<> remove_span(const block &from, const block &to) { return gabion_fence_remove_span(raw_, &from.x, &to.x); }

    result<> break_piece(const piece<S> &part) {
        return gabion_fence_break(raw_, part.cable.from.block, part.cable.to.block, part.level, part.block);
    }

    result<> mend(const piece<S> &part) {
        return gabion_fence_mend(raw_, part.cable.from.block, part.cable.to.block, part.level, part.block);
    }

    result<capacity> counts() const { return detail::get<capacity>(gabion_fence_counts, raw_); }
    result<options<S>> get_options() const { return detail::get<options<S>>(GABION_CALL(fence_get_options), raw_); }
    result<span<block>> poles(room<block> out) const { return detail::fill(out, gabion_fence_poles, raw_); }

    result<span<gabion_fence_span>> spans(room<gabion_fence_span> out) const {
        return detail::fill(out, gabion_fence_spans, raw_);
    }

    result<pole<S>> get_pole(const block &at) const {
        return detail::get<pole<S>>(GABION_CALL(fence_get_pole), raw_, &at.x);
    }

    result<span<piece<S>>> span_pieces(const block &from, const block &to, room<piece<S>> out) const {
        return detail::fill(out, GABION_CALL(fence_span_pieces), raw_, &from.x, &to.x);
    }

    result<span<piece<S>>> pieces_in(const block &low, const block &high, room<piece<S>> out) const {
        return detail::fill(out, GABION_CALL(fence_pieces_in), raw_, &low.x, &high.x);
    }

    result<hit<S>> pick(const position<S> &origin, const point<S> &direction, const pick_options<S> &how = {}) const {
        return detail::get<hit<S>>(GABION_CALL(fence_pick), raw_, &origin, &direction.x, &how);
    }

    result<piece<S>> touch(const block &at, const aabb<S> &bounds, const slice_options<S> &how = {}) const {
        return detail::get<piece<S>>(GABION_CALL(fence_touch), raw_, &at.x, &bounds, &how);
    }

    result<bytes> save(room<> out) const { return detail::fill(out, gabion_fence_save, raw_); }

  private:
    template <class Call, class... Arguments>
    static result<handle> place(const capacity &most, room<> &memory, Call call, Arguments... arguments) {
        auto size = [&] { return memory_size(most); };
        return detail::with_scratch(memory, size, [&](bytes within) {
            handle made;
            status outcome = call(arguments..., within.data(), within.size(), &made.raw_);
            return result<handle>(outcome, made);
        });
    }

    gabion_fence *raw_ = nullptr;
};

} // namespace gabion::fence

#endif
