// Sending and receiving rigid-body motion while it happens.
#ifndef GABION_MOTION_STREAM_HPP
#define GABION_MOTION_STREAM_HPP

#include "motion.hpp"

namespace gabion::motion {

using sender_options = detail::defaulted<gabion_motion_sender_options, gabion_motion_sender_options_init>;
using receiver_options = detail::defaulted<gabion_motion_receiver_options, gabion_motion_receiver_options_init>;
using stream_info = gabion_motion_stream_info;

inline std::size_t sender_scratch_size(std::uint32_t bodies, const sender_options &limits = {}) {
    return gabion_motion_sender_scratch_size(bodies, &limits);
}

inline std::size_t receiver_scratch_size(std::uint32_t bodies, const receiver_options &limits = {}) {
    return gabion_motion_receiver_scratch_size(bodies, &limits);
}

inline std::size_t receiver_clip_scratch_size(std::uint32_t bodies) {
    return gabion_motion_receiver_clip_scratch_size(bodies);
}

/// 0 while there are too few bytes to tell.
inline std::size_t packet_size(const_bytes start) { return gabion_motion_packet_size(start.data(), start.size()); }

/// A handle to a sender in the caller's scratch.
class sender {
  public:
    static result<sender> init(std::uint32_t bodies, const sender_options &limits, const options &how, room<> scratch) {
        auto size = [&] { return sender_scratch_size(bodies, limits); };
        return detail::with_scratch(scratch, size, [&](bytes memory) {
            sender made;
            status outcome =
                gabion_motion_sender_init_f32(bodies, &limits, &how, memory.data(), memory.size(), &made.raw_);
            return result<sender>(outcome, made);
        });
    }

    /// The frame has a body for each position. Gives GABION_BAD_INDEX if there are fewer rotations, or fewer flags but
    /// some.
    result<> push(std::int64_t time, strided<const point<>> positions, strided<const quaternion<>> rotations,
                  const_bytes flags = {}, one_or_many<label> labels = {}, fault *where = nullptr) {
        auto frame = detail::motion_frame(time, positions, rotations, flags, positions.count);
        if (!frame) return frame.status();
        if (positions.count > GABION_MOTION_MAX_BODIES) return GABION_INVALID_OPTION;
        return gabion_motion_sender_push_f32(raw_, &*frame, static_cast<std::uint32_t>(positions.count),
                                             labels.items().data(), labels.items().size(), where);
    }

    /// A packet that does not fit is worked out twice, and `grow` leaves no room to spare. Ample fixed memory is faster.
    result<bytes> packet(room<> out) { return detail::fill(out, gabion_motion_sender_packet_f32, raw_); }
    result<bytes> sync(room<> out) const { return detail::fill(out, gabion_motion_sender_sync_f32, raw_); }

    std::uint64_t dropped_poses() const {
        return *detail::get<std::uint64_t>(gabion_motion_sender_dropped_poses, raw_);
    }

  private:
    gabion_motion_sender *raw_ = nullptr;
};

/// A handle to a receiver in the caller's scratch.
template <class S = float> class receiver {
  public:
    static result<receiver> init(std::uint32_t bodies, const receiver_options &limits, room<> scratch) {
        auto size = [&] { return receiver_scratch_size(bodies, limits); };
        return detail::with_scratch(scratch, size, [&](bytes memory) {
            receiver made;
            status outcome = gabion_motion_receiver_init(bodies, &limits, memory.data(), memory.size(), &made.raw_);
            return result<receiver>(outcome, made);
        });
    }

    result<> receive(const_bytes packet) { return gabion_motion_receive(raw_, packet.data(), packet.size()); }

    result<stream_info> describe() const {
        stream_info found{};
        found.size = sizeof found;
        status outcome = gabion_motion_receiver_describe(raw_, &found);
        return {outcome, found};
    }

    /// Gives the tick that the poses are for.
    result<std::int64_t> play(std::int64_t time, strided<point<S>> positions, strided<quaternion<S>> rotations) {
        std::size_t capacity = positions.count < rotations.count ? positions.count : rotations.count;
        auto shown = detail::get<std::int64_t>(GABION_CALL(motion_receiver_play), raw_, time, positions.numbers(),
                                               positions.stride, rotations.numbers(), rotations.stride, capacity);
        return {shown.status(), *shown, needed_after(shown.status())};
    }

    result<> play_presence(std::int64_t time, strided<std::uint8_t> present) {
        status outcome = gabion_motion_receiver_play_presence(raw_, time, present.first, present.stride, present.count);
        return {outcome, needed_after(outcome)};
    }

    /// The name lasts until the receiver's next call that is not const.
    result<label> label_at(std::uint32_t body, std::int64_t time) {
        return detail::get<label>(gabion_motion_receiver_label_at, raw_, body, time);
    }

    /// The bytes of a clip, for `motion::clip::open`.
    result<bytes> clip(std::int64_t first_time, std::int64_t last_time, room<> scratch, room<> out) {
        auto size = [&] { return receiver_clip_scratch_size(describe()->bodies); };
        return detail::with_scratch(scratch, size, [&](bytes memory) {
            return detail::fill(out, gabion_motion_receiver_clip, raw_, first_time, last_time, memory.data(),
                                memory.size());
        });
    }

  private:
    std::size_t needed_after(status outcome) const {
        return outcome == GABION_OUTPUT_TOO_SMALL ? describe()->bodies : 0;
    }

    gabion_motion_receiver *raw_ = nullptr;
};

} // namespace gabion::motion

#endif
