//! What a clip's bytes mean. `docs/formats/gmot.md` is the specification.
//!
//! | Word | Is |
//! |---|---|
//! | clip | a whole recording: a header, then chunks |
//! | frame | one recorded moment. Its time is in ticks |
//! | chunk | all bodies over a range of frames, under one checksum |
//! | cadence | frames whose times lie at, or near, even intervals |
//! | track | one body's position, or its rotation: these are the two channels |
//! | segment | a cubic that a track follows over some frames |
//! | key | the stored form of a segment: its length in frames, and its terms |
//! | phrase | a track's start and the keys after it, which can be read alone |
//! | loose | of a phrase or a key: it keeps a part of a curve that was fitted for more |
//! | bridge | the straight segment, one frame long, from a curve that is left early to the next |
//! | label | the user's number and name for a body |
//!
//! A key holds only a change, so an error would add up along a phrase. There is none, because the encoder and the
//! decoder both follow the keys with the integer arithmetic of [`advance`].

pub(super) mod advance;
pub(super) mod bits;
pub(super) mod division;
pub(super) mod header;
pub(super) mod label;
pub(super) mod layout;
pub(super) mod loose;
pub(super) mod quaternion;
pub(super) mod scales;
pub(super) mod segment;
