// Rays, sweeps, overlaps and a mover.
#ifndef GABION_COLLIDE_HPP
#define GABION_COLLIDE_HPP

#include "fence.hpp"
#include "voxel.hpp"

namespace gabion::collide {

using tag = gabion_collide_tag;
using shape = gabion_collide_shape;
using capacity = gabion_collide_capacity;
using counts = gabion_collide_counts;
using body = gabion_collide_body;
using blocks = gabion_collide_blocks;
template <class S = float> using hit = GABION_TYPE(collide_hit);
template <class S = float> using triangle = GABION_TYPE(collide_triangle);
template <class S = float> using contact = GABION_TYPE(collide_contact);
template <class S = float> using contacts = GABION_TYPE(collide_contacts);
template <class S = float> using mover = GABION_OPTIONS(collide_mover);

inline std::size_t builder_scratch_size(const capacity &most) { return gabion_collide_builder_scratch_size(&most); }
inline std::size_t blob_size(const capacity &most) { return gabion_collide_blob_size(&most); }

/// A handle to a world in the making. Its scratch and its blob must stay as they are until `finish`.
template <class S = float> class builder {
  public:
    static result<builder> begin(const capacity &most, room<> scratch, room<> blob) {
        builder begun;
        begun.enough_ = blob_size(most);
        blob.enlarge(begun.enough_);
        begun.blob_ = blob;
        auto size = [&] { return builder_scratch_size(most); };
        return detail::with_scratch(scratch, size, [&](bytes memory) {
            status outcome = gabion_collide_begin(&most, memory.data(), memory.size(), blob.items().data(),
                                                  blob.items().size(), &begun.raw_);
            return result<builder>(outcome, begun, begun.written(outcome).needed());
        });
    }

    /// Give a tag for each box, one for all, or none. After a failure, `added` is the index of the refused box.
    result<> add_boxes(const one_or_many<aabb<S>> &boxes, const one_or_many<tag> &tags = {},
                       std::size_t *added = nullptr) {
        return written(GABION_CALL(collide_add_boxes)(raw_, boxes.items().data(), boxes.items().size(),
                                                      tags.items().data(), tags.items().size(), added));
    }

    result<> add_mesh(const mesh<S> &triangles, const one_or_many<tag> &tags = {}, std::size_t *added = nullptr) {
        span<const tag> all = tags.items();
        return written(GABION_CALL(collide_add_mesh)(raw_, &triangles, all.data(), all.size(), added));
    }

    result<> add_part(strided<const point<S>> points, tag label) {
        return written(GABION_CALL(collide_add_part)(raw_, points.numbers(), points.count, points.stride, label));
    }

    /// Gives the finished blob. One that grows ends up holding just that.
    result<bytes> finish() {
        result<std::size_t> size = detail::get<std::size_t>(gabion_collide_finish, raw_);
        if (!size) return {size.status(), {}, written(size.status()).needed()};
        blob_.resize(*size);
        return {GABION_OK, {blob_.items().data(), *size}};
    }

  private:
    result<> written(status outcome) const { return {outcome, outcome == GABION_OUTPUT_TOO_SMALL ? enough_ : 0}; }

    gabion_collide_builder *raw_ = nullptr;
    room<> blob_;
    std::size_t enough_ = 0;
};

/// A view of a blob, which must outlive it.
template <class S = float> class world {
  public:
    static result<world> open(const_bytes blob) {
        world opened;
        status outcome = gabion_collide_open(blob.data(), blob.size(), &opened.raw_);
        return {outcome, opened};
    }

    /// For the C calls.
    const gabion_collide_world *raw() const { return &raw_; }

    result<counts> describe() const { return detail::get<counts>(gabion_collide_describe, &raw_); }
    result<aabb<S>> bounds() const { return detail::get<aabb<S>>(GABION_CALL(collide_bounds), &raw_); }

  private:
    gabion_collide_world raw_{};
};

/// The body points to `source`, which must stay in place.
template <class S> result<body> body_from_world(const world<S> &source) {
    return detail::get<body>(gabion_collide_body_from_world, source.raw());
}
template <class S> result<body> body_from_world(const world<S> &&) = delete;

/// This and the next two fill `view`, which must then stay in place.
template <class S = float>
result<body> body_from_voxels(const grid &voxels, const lattice<S> &on, std::uint32_t kinds, blocks &view) {
    return detail::get<body>(GABION_CALL(collide_body_from_voxels), &voxels, &on, kinds, &view);
}

template <class S>
result<body> body_from_fence(const fence::handle<S> &source, const fence::block &origin,
                             const fence::slice_options<S> &how, std::uint32_t kinds, blocks &view) {
    return detail::get<body>(GABION_CALL(collide_body_from_fence), source.raw(), &origin.x, &how, kinds, &view);
}

/// What takes the boxes that a query asks for.
class sink {
  public:
    explicit sink(gabion_collide_sink *raw) : raw_(raw) {}

    result<> offer(const aabb<q16> &box, tag label) const { return gabion_collide_offer_box_q16(raw_, &box, label); }

  private:
    gabion_collide_sink *raw_;
};

/// `find(region, sink)` offers the boxes in an `aabb<q16>`. It must not throw, and must stay in place.
template <class Find> result<body> body_from_callback(Find &find, q16 spacing, const aabb<q16> *bounds, blocks &view) {
    static_assert(std::is_object_v<Find>, "wrap a function in a lambda");
    gabion_collide_find_boxes_q16 call = [](void *user, const aabb<q16> *region, gabion_collide_sink *to) noexcept {
        (*static_cast<Find *>(user))(*region, sink(to));
    };
    void *user = const_cast<std::remove_const_t<Find> *>(&find);
    return detail::get<body>(gabion_collide_body_from_callback_q16, call, user, spacing, bounds, &view);
}
template <class Find> result<body> body_from_callback(const Find &&, q16, const aabb<q16> *, blocks &) = delete;

template <class S = float> result<> pose(body &posed, const point<S> &position) {
    return GABION_CALL(collide_pose)(&posed, &position.x, nullptr);
}

template <class S = float> result<> pose(body &posed, const point<S> &position, const quaternion<number<S>> &rotation) {
    return GABION_CALL(collide_pose)(&posed, &position.x, &rotation.x);
}

/// A view of one body or an array of them, which must outlive it, and the kinds of their shapes that it meets.
template <class S = float> class scene {
  public:
    explicit scene(span<const body> bodies, std::uint32_t mask = GABION_COLLIDE_ALL) : bodies_(bodies), mask_(mask) {}
    explicit scene(const body &one, std::uint32_t mask = GABION_COLLIDE_ALL) : bodies_(&one, 1), mask_(mask) {}
    explicit scene(const body &&, std::uint32_t = 0) = delete;

    /// A miss succeeds too, with `found` at 0.
    result<hit<S>> ray(const point<S> &from, const point<S> &to) const {
        return sized<hit<S>>(GABION_CALL(collide_ray), &from.x, &to.x);
    }

    result<hit<S>> sweep(const point<S> &from, const point<S> &to, const point<S> &half_size) const {
        return sized<hit<S>>(GABION_CALL(collide_sweep), &from.x, &to.x, &half_size.x);
    }

    result<span<shape>> overlap(const point<S> &centre, const point<S> &half_size, room<shape> out) const {
        return detail::fill(out, GABION_CALL(collide_overlap), bodies_.data(), bodies_.size(), mask_, &centre.x,
                            &half_size.x);
    }

    result<bool> overlap_any(const point<S> &centre, const point<S> &half_size) const {
        return detail::ask(GABION_CALL(collide_overlap_any), bodies_.data(), bodies_.size(), mask_, &centre.x,
                           &half_size.x);
    }

    result<span<triangle<S>>> surfaces(const point<S> &centre, const point<S> &half_size, room<triangle<S>> out) const {
        return detail::fill(out, GABION_CALL(collide_surfaces), bodies_.data(), bodies_.size(), mask_, &centre.x,
                            &half_size.x);
    }

    result<contacts<S>> place(mover<S> &who, const point<S> &position) const {
        return sized<contacts<S>>(GABION_CALL(collide_place), &who, &position.x);
    }

    result<contacts<S>> move(mover<S> &who, const point<S> &delta) const {
        return sized<contacts<S>>(GABION_CALL(collide_move), &who, &delta.x);
    }

  private:
    /// Makes a call whose last argument is a struct that starts with its size.
    template <class T, class Call, class... Arguments> result<T> sized(Call call, Arguments... arguments) const {
        T found{};
        found.size = sizeof found;
        status outcome = call(bodies_.data(), bodies_.size(), mask_, arguments..., &found);
        return {outcome, found};
    }

    span<const body> bodies_;
    std::uint32_t mask_;
};

} // namespace gabion::collide

#endif
