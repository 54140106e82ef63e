//! Evaluates all groups in registers of either width.
//!
//! A rotation is one long chain of arithmetic, which would fill the processor's queue and leave its units idle. So each
//! link of it is done for several registers before the next. A register of bodies at rest skips them all.
//!
//! What takes a [`Register`] is always inlined, since only that gets the instructions of its caller.

use core::marker::PhantomData;

use heapless::Vec;

use super::register::{Eight, Register};
use crate::StridedMut;
use crate::base::invariant::Invariant;
use crate::motion::format::advance::Channel;
use crate::motion::format::scales::Scales;
use crate::motion::play::float::{self, Curve};
use crate::motion::play::group::rows::{LANES, Row, Segments};
use crate::motion::play::group::sixteen::Group;
use crate::motion::play::playhead::{Buffers, Playhead};

/// The groups whose rotations are under way together. More overlap better, and take more stack.
const GROUPS_AT_ONCE: usize = 4;

/// For each register of those groups that has a rotation with a term, the quaternions by which its lanes have turned.
type Turns<R> = Vec<[R; 4], { GROUPS_AT_ONCE * LANES / Eight::WIDTH }>;

/// Writes every body's pose. Every segment holds the time whose low bits are `now`.
#[inline(always)]
pub(super) fn evaluate<R: Register>(
    playhead: &Playhead<'_>,
    now: i32,
    (mut positions, mut rotations): Buffers<'_, f32>,
) {
    let (scales, bodies) = (&playhead.clip.scales, playhead.body_count());
    let (mut positions, mut rotations) = (Items::of(&mut positions, bodies), Items::of(&mut rotations, bodies));
    if let [Group { segments: [moving, turning], .. }] = &*playhead.groups
        && bodies <= R::WIDTH
    {
        // One register has nothing to overlap with.
        let quaternions = float::rotation::<R>(&curve(turning, 0, now), scales);
        let [x, y, z] = float::position::<R>(&curve(moving, 0, now), scales);
        positions.push([x, y, z, z]);
        return rotations.push(quaternions);
    }
    for groups in playhead.groups.chunks(GROUPS_AT_ONCE) {
        let registers = rotations.left.div_ceil(R::WIDTH);
        let parts = |channel| parts::<R>(groups, channel, registers);
        let mut turns = Turns::<R>::new();
        find_turns(parts(Channel::Rotation), now, scales, &mut turns);
        write_positions::<R>(parts(Channel::Position), now, scales, &mut positions);
        write_rotations(parts(Channel::Rotation), now, &turns, &mut rotations);
    }
}

/// The lanes of one channel that fill one register.
struct Part<'a> {
    segments: &'a Segments,
    /// Which part of their rows.
    number: usize,
    has_term: bool,
}

/// The parts of `groups`, but no more than `most`.
fn parts<R: Register>(groups: &[Group], channel: Channel, most: usize) -> impl Iterator<Item = Part<'_>> {
    (0..most).map_while(move |nth| {
        let (group, number) = (groups.get(nth * R::WIDTH / LANES)?, nth % (LANES / R::WIDTH));
        let segments = &group.segments[channel as usize];
        let moving = segments.moving >> (number * R::WIDTH) & ((1 << R::WIDTH) - 1);
        Some(Part { segments, number, has_term: moving != 0 })
    })
}

#[inline(always)]
fn find_turns<'a, R: Register>(parts: impl Iterator<Item = Part<'a>>, now: i32, scales: &Scales, turns: &mut Turns<R>) {
    for Part { segments, number, has_term } in parts {
        if has_term {
            turns.push(float::halved_vector(&curve(segments, number, now), scales)).surely();
        }
    }
    for turn in turns {
        *turn = float::turn(*turn);
    }
}

#[inline(always)]
fn write_positions<'a, R: Register>(
    parts: impl Iterator<Item = Part<'a>>,
    now: i32,
    scales: &Scales,
    positions: &mut Items<'_, 3>,
) {
    for Part { segments, number, has_term } in parts {
        let [x, y, z] = if has_term {
            float::position::<R>(&curve(segments, number, now), scales)
        } else {
            float::still_position(curve::<R>(segments, number, now).start, scales)
        };
        positions.push([x, y, z, z]);
    }
}

#[inline(always)]
fn write_rotations<'a, R: Register>(
    parts: impl Iterator<Item = Part<'a>>,
    now: i32,
    turns: &Turns<R>,
    rotations: &mut Items<'_, 4>,
) {
    let mut turns = turns.iter();
    for Part { segments, number, has_term } in parts {
        let start = curve::<R>(segments, number, now).start;
        rotations.push(if has_term && let Some(&turn) = turns.next() {
            float::product(turn, start)
        } else {
            debug_assert!(!has_term);
            float::still_rotation(start)
        });
    }
}

/// Part number `part` of the segments' rows.
#[inline(always)]
fn curve<R: Register>(segments: &Segments, part: usize, now: i32) -> Curve<R> {
    #[inline(always)]
    fn three<R: Register>([x, y, z]: &[Row; 3], part: usize) -> [R; 3] {
        [R::load(x, part), R::load(y, part), R::load(z, part)]
    }
    let ([x, y, z, w], [a, b, c]) = (&segments.start, &segments.terms);
    Curve {
        start: [R::load(x, part), R::load(y, part), R::load(z, part), R::load(w, part)],
        terms: [three(a, part), three(b, part), three(c, part)],
        elapsed: R::elapsed(&segments.begin, part, now),
        duration: R::load(&segments.duration, part),
    }
}

/// Where the next items of a buffer go. An item is `N` floats.
struct Items<'a, const N: usize> {
    next: *mut u8,
    stride: usize,
    left: usize,
    buffer: PhantomData<&'a mut [[f32; N]]>,
}

impl<'a, const N: usize> Items<'a, N> {
    fn of(buffer: &'a mut StridedMut<'_, [f32; N]>, bodies: usize) -> Self {
        debug_assert!(buffer.len() >= bodies);
        let (next, stride) = buffer.raw_parts();
        Self { next, stride, left: buffer.len().min(bodies), buffer: PhantomData }
    }

    /// Writes the first `N` components of a register of items, or of as many as are left.
    #[inline(always)]
    fn push<R: Register>(&mut self, components: [R; 4]) {
        let count = self.left.min(R::WIDTH);
        if count > 0 {
            // SAFETY: the buffer is borrowed, and has `left` more items.
            unsafe { R::store::<N>(components, self.next, self.stride, count) };
            (self.next, self.left) = (self.next.wrapping_add(self.stride.wrapping_mul(count)), self.left - count);
        }
    }
}
