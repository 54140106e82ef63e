// Recording and playing rigid-body motion.
#ifndef GABION_MOTION_HPP
#define GABION_MOTION_HPP

#include <string_view>

#include "base.hpp"

namespace gabion::detail {

/// Gives GABION_BAD_INDEX if an input has too few items for the bodies.
inline result<gabion_motion_frame_f32> motion_frame(std::int64_t time, strided<const point<>> positions,
                                                    strided<const quaternion<>> rotations, const_bytes flags,
                                                    std::size_t bodies) {
    bool is_short = positions.count < bodies || rotations.count < bodies || (!flags.empty() && flags.size() < bodies);
    return {is_short ? GABION_BAD_INDEX : GABION_OK,
            {time, positions.numbers(), positions.stride, rotations.numbers(), rotations.stride,
             flags.empty() ? nullptr : flags.data()}};
}

} // namespace gabion::detail

namespace gabion::motion {

using options = detail::defaulted<gabion_motion_options, gabion_motion_options_init>;
using fault = gabion_motion_fault;
using info = gabion_motion_info;
using label = gabion_motion_label;
template <class S = float> using pose = GABION_TYPE(motion_pose);

template <class S = float> struct velocity {
    point<S> linear, angular;
};

using gabion::quaternion;
using gabion::strided;

/// The label points to `name`, which must last until it has been pushed.
inline label make_label(std::uint32_t body, std::uint64_t id, std::string_view name = {}) {
    return {body, name.size() < UINT32_MAX ? static_cast<std::uint32_t>(name.size()) : UINT32_MAX, name.data(), id};
}

inline std::string_view name(const label &of) { return {of.name, of.name_size}; }

inline std::size_t encoder_scratch_size(std::uint32_t bodies) { return gabion_motion_encoder_scratch_size(bodies); }
inline std::size_t encoder_output_size(std::uint32_t bodies) { return gabion_motion_encoder_output_size(bodies); }
inline std::size_t cursor_scratch_size(std::uint32_t bodies) { return gabion_motion_cursor_scratch_size(bodies); }

/// A handle to a recording in the caller's scratch. Each call returns the next bytes of the clip.
class encoder {
  public:
    static result<encoder> begin(std::uint32_t bodies, const options &how, room<> scratch) {
        auto size = [&] { return encoder_scratch_size(bodies); };
        return detail::with_scratch(scratch, size, [&](bytes memory) {
            encoder begun;
            begun.bodies_ = bodies;
            status outcome = gabion_motion_begin_f32(bodies, &how, memory.data(), memory.size(), &begun.raw_);
            return result<encoder>(outcome, begun);
        });
    }

    /// `flags` may be empty. Gives GABION_BAD_INDEX if an input has too few items for the bodies.
    result<bytes> push(std::int64_t time, strided<const point<>> positions, strided<const quaternion<>> rotations,
                       const_bytes flags, room<> out, fault *where = nullptr) {
        auto frame = detail::motion_frame(time, positions, rotations, flags, bodies_);
        if (!frame) return {frame.status(), {}};
        return detail::fill_and_report(out, where, gabion_motion_push_f32, raw_, &*frame);
    }

    result<bytes> push_labelled(std::int64_t time, strided<const point<>> positions,
                                strided<const quaternion<>> rotations, const_bytes flags, one_or_many<label> labels,
                                room<> out, fault *where = nullptr) {
        auto frame = detail::motion_frame(time, positions, rotations, flags, bodies_);
        if (!frame) return {frame.status(), {}};
        return detail::fill_and_report(out, where, gabion_motion_push_labelled_f32, raw_, &*frame,
                                       labels.items().data(), labels.items().size());
    }

    std::uint64_t dropped_poses() const { return *detail::get<std::uint64_t>(gabion_motion_dropped_poses, raw_); }

    result<bytes> flush(room<> out) { return detail::fill(out, gabion_motion_flush_f32, raw_); }
    result<bytes> finish(room<> out) { return detail::fill(out, gabion_motion_finish_f32, raw_); }

  private:
    gabion_motion_encoder *raw_ = nullptr;
    std::uint32_t bodies_ = 0;
};

/// A view of a clip's bytes, which must outlive it.
template <class S = float> class clip {
  public:
    static result<clip> open(const_bytes blob) {
        clip opened;
        status outcome = gabion_motion_open(blob.data(), blob.size(), &opened.raw_);
        return {outcome, opened};
    }

    /// For the C calls.
    const gabion_motion_clip *raw() const { return &raw_; }

    result<info> describe() const { return detail::get<info>(gabion_motion_describe, &raw_); }

    result<std::int64_t> frame_time(std::uint32_t frame) const {
        return detail::get<std::int64_t>(gabion_motion_frame_time, &raw_, frame);
    }

    result<pose<S>> sample(std::uint32_t body, std::int64_t time) const {
        return detail::get<pose<S>>(GABION_CALL(motion_sample), &raw_, body, time);
    }

    result<motion::velocity<S>> velocity(std::uint32_t body, std::int64_t time) const {
        motion::velocity<S> found{};
        status outcome = GABION_CALL(motion_velocity)(&raw_, body, time, &found.linear.x, &found.angular.x);
        return {outcome, found};
    }

    result<label> label_at(std::uint32_t body, std::int64_t time) const {
        return detail::get<label>(gabion_motion_label_at, &raw_, body, time);
    }

    result<span<std::int64_t>> label_times(std::uint32_t body, room<std::int64_t> out) const {
        return detail::fill(out, gabion_motion_label_times, &raw_, body);
    }

    result<bytes> trim(std::int64_t first_time, std::int64_t last_time, room<> scratch, room<> out) const {
        std::size_t needed = 0;
        return detail::with_scratch(scratch, [&] { return needed; }, [&](bytes memory) {
            return detail::fill_and_report(out, &needed, gabion_motion_trim, &raw_, first_time, last_time,
                                           memory.data(), memory.size());
        });
    }

  private:
    gabion_motion_clip raw_{};
};

/// A handle to a playhead in the caller's scratch.
template <class S = float> class cursor {
  public:
    static result<cursor> init(const clip<S> &over, room<> scratch) {
        cursor made;
        made.bodies_ = over.describe()->bodies;
        auto size = [&] { return cursor_scratch_size(made.bodies_); };
        return detail::with_scratch(scratch, size, [&](bytes memory) {
            status outcome = gabion_motion_cursor_init(over.raw(), memory.data(), memory.size(), &made.raw_);
            return result<cursor>(outcome, made);
        });
    }

    static result<cursor> init_range(const clip<S> &over, std::uint32_t first_body, std::uint32_t bodies,
                                     room<> scratch) {
        cursor made;
        made.bodies_ = bodies;
        // More bodies than the clip has are refused, and need no memory for that.
        auto size = [&] { return cursor_scratch_size(bodies <= over.describe()->bodies ? bodies : 0); };
        return detail::with_scratch(scratch, size, [&](bytes memory) {
            status outcome = gabion_motion_cursor_init_range(over.raw(), first_body, bodies, memory.data(),
                                                             memory.size(), &made.raw_);
            return result<cursor>(outcome, made);
        });
    }

    result<> play(std::int64_t time, strided<point<S>> positions, strided<quaternion<S>> rotations) {
        return write_both(GABION_CALL(motion_play), time, positions, rotations);
    }

    result<> play_velocities(std::int64_t time, strided<point<S>> linear, strided<point<S>> angular) {
        return write_both(GABION_CALL(motion_play_velocities), time, linear, angular);
    }

    result<> play_presence(std::int64_t time, strided<std::uint8_t> present) {
        return played(gabion_motion_play_presence(raw_, time, present.first, present.stride, present.count));
    }

  private:
    result<> played(status outcome) const { return {outcome, outcome == GABION_OUTPUT_TOO_SMALL ? bodies_ : 0}; }

    template <class Call, class A, class B> result<> write_both(Call call, std::int64_t time, A a, B b) {
        std::size_t capacity = a.count < b.count ? a.count : b.count;
        return played(call(raw_, time, a.numbers(), a.stride, b.numbers(), b.stride, capacity));
    }

    gabion_motion_cursor *raw_ = nullptr;
    std::uint32_t bodies_ = 0;
};

} // namespace gabion::motion

#endif
