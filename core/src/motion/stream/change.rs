//! What a packet says of one frame: the bodies that change, in order, and then its labels.

use super::correction::{Correction, Moment};
use super::scene::Body;
use crate::motion::format::advance::Channel;
use crate::motion::format::bits::{BitReader, BitWriter};
use crate::motion::format::label::Label;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// It gets a new curve for its position, its rotation, or both.
    Steers([bool; 2]),
    /// It appears or is put elsewhere, with two new curves and no bridge.
    Jumps,
    Vanishes,
}

impl Kind {
    /// By channel, whether a correction follows.
    pub fn corrected(self) -> [bool; 2] {
        match self {
            Self::Steers(channels) => channels,
            Self::Jumps => [true; 2],
            Self::Vanishes => [false; 2],
        }
    }

    /// Readies a body for its corrections.
    pub fn prepare(self, body: &mut Body) {
        if !matches!(self, Self::Steers(_)) {
            *body = Body::ABSENT;
        }
        body.is_present = self != Self::Vanishes;
    }

    fn write(self, bits: &mut BitWriter<'_>) {
        let channels = if let Self::Steers(channels) = self { channels } else { [false; 2] };
        channels.into_iter().for_each(|is_corrected| bits.put_flag(is_corrected));
        if channels == [false; 2] {
            bits.put_flag(self == Self::Jumps);
        }
    }

    fn read(bits: &mut BitReader<'_>) -> Self {
        match [bits.flag(), bits.flag()] {
            [false, false] if bits.flag() => Self::Jumps,
            [false, false] => Self::Vanishes,
            channels => Self::Steers(channels),
        }
    }
}

/// Says which bodies change, by the gaps between them. Those are in Rice's code, for their mean.
#[derive(Clone, Copy, Debug)]
pub(super) struct Roll {
    left: u32,
    next: u32,
    bodies: u32,
    low_bits: u32,
}

impl Roll {
    fn new(count: u32, bodies: u32) -> Self {
        let low_bits = count.leading_zeros().saturating_sub(bodies.saturating_sub(count).leading_zeros() + 1);
        Self { left: count, next: 0, bodies, low_bits: low_bits % u32::BITS }
    }

    pub fn write_count(count: u32, bodies: u32, bits: &mut BitWriter<'_>) -> Self {
        bits.put_number(count.into());
        Self::new(count, bodies)
    }

    pub fn read_count(bodies: u32, bits: &mut BitReader<'_>) -> Self {
        Self::new(read_count(bodies, bits), bodies)
    }

    /// Writes what comes before a body's corrections.
    pub fn write(&mut self, body: u32, kind: Kind, bits: &mut BitWriter<'_>) {
        let gap = body - core::mem::replace(&mut self.next, body + 1);
        bits.put_unary(gap >> self.low_bits, self.bodies);
        bits.put(gap % (1 << self.low_bits), self.low_bits);
        kind.write(bits);
    }

    /// The next body that changes. Its corrections follow.
    pub fn read(&mut self, bits: &mut BitReader<'_>) -> Option<(u32, Kind)> {
        self.left = self.left.checked_sub(1)?;
        let gap = bits.unary(self.bodies).wrapping_shl(self.low_bits) | bits.take(self.low_bits);
        let body = self.next.checked_add(gap).filter(|body| *body < self.bodies)?;
        self.next = body + 1;
        Some((body, Kind::read(bits)))
    }
}

/// What becomes of one body at a frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub kind: Kind,
    /// By channel.
    pub corrections: [Option<Correction>; 2],
}

impl Change {
    /// Reads the corrections of a body that is as the frame before left it.
    pub fn read(kind: Kind, body: &Body, moment: &Moment, bits: &mut BitReader<'_>) -> Self {
        // A body that does not exist has nowhere to be steered from.
        let kind = if !body.is_present && kind != Kind::Vanishes { Kind::Jumps } else { kind };
        let mut change = Self { kind, corrections: [None; 2] };
        let old = if kind == Kind::Jumps { &Body::ABSENT } else { body };
        for ((correction, old), is_sent) in change.corrections.iter_mut().zip(&old.curves).zip(kind.corrected()) {
            *correction = is_sent.then(|| Correction::read(old, moment, bits));
        }
        change
    }

    pub fn apply(&self, body: &mut Body, moment: &Moment) {
        self.kind.prepare(body);
        for ((correction, curve), channel) in self.corrections.iter().zip(&mut body.curves).zip(Channel::BOTH) {
            correction.iter().for_each(|correction| correction.apply(curve, channel, moment));
        }
    }

    /// The travel of a channel's bridge to this frame, if it has one. A body that jumps or vanishes waits.
    pub fn bridge(&self, channel: Channel) -> Option<[i32; 3]> {
        match self.kind {
            Kind::Steers(_) => self.corrections[channel as usize].map(|correction| correction.travel),
            Kind::Jumps | Kind::Vanishes => Some([0; 3]),
        }
    }
}

/// A count of at most one item for each body. Each takes a bit, so the packet's size bounds the work.
pub(super) fn read_count(bodies: u32, bits: &mut BitReader<'_>) -> u32 {
    let bits_left = (8 * bits.bytes.len()).saturating_sub(bits.at);
    (bits.number() as u32).min(bodies).min(bits_left as u32)
}

pub(super) fn write_label(label: &Label<'_>, bits: &mut BitWriter<'_>) {
    bits.put_number(label.body.into());
    label.write(bits);
}

pub(super) fn read_label<'a>(bits: &mut BitReader<'a>) -> Label<'a> {
    Label::read(bits.number() as u32, bits)
}
