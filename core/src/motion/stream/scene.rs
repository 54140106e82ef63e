//! What both ends of a stream know after a frame: which bodies exist, their curves, and their labels.

use crate::Error;
use crate::base::invariant::Invariant;
use crate::base::scratch::{Scratch, ScratchSize};
use crate::motion::format::advance::{Channel, HOLD};
use crate::motion::format::bits::{BitReader, BitWriter};
use crate::motion::format::label::Label;
use crate::motion::format::loose::{read_duration, read_sized_vector, read_value, write_duration, write_value};
use crate::motion::format::quaternion::IDENTITY;
use crate::motion::format::segment::Segment;
use crate::motion::write::key::write_sized_vector;

#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    /// By channel. One that is still holds for ever.
    pub curves: [Segment; 2],
    pub is_present: bool,
}

impl Body {
    /// At the origin and unturned, which is also where a body that appears or jumps is measured from.
    pub const ABSENT: Self = {
        let still = Segment { duration: 1, ..Segment::EMPTY };
        Self { curves: [still, Segment { start: IDENTITY, ..still }], is_present: false }
    };

    /// As of the frame at `time`.
    fn write(&self, time: i64, bits: &mut BitWriter<'_>) {
        bits.put_flag(self.is_present);
        for (curve, channel) in self.curves.iter().zip(Channel::BOTH).filter(|_| self.is_present) {
            write_value(channel, &curve.start, bits);
            write_duration(if curve.is_still() { 0 } else { curve.duration }, bits);
            if !curve.is_still() {
                bits.put_number(curve.elapsed(time).into());
                curve.terms.iter().for_each(|term| write_sized_vector(*term, bits));
            }
        }
    }

    fn read(&mut self, time: i64, bits: &mut BitReader<'_>) {
        *self = Self::ABSENT;
        self.is_present = bits.flag();
        for (curve, channel) in self.curves.iter_mut().zip(Channel::BOTH).filter(|_| self.is_present) {
            let (start, duration, mut terms) = (read_value(channel, bits), read_duration(bits), HOLD);
            let begin = if duration == 0 { time } else { time.wrapping_sub(bits.number() as i64) };
            terms.iter_mut().filter(|_| duration != 0).for_each(|term| *term = read_sized_vector(bits));
            *curve = Segment::new(&start, &terms, begin, duration.into());
        }
    }
}

/// A label without its name.
#[derive(Clone, Copy, Debug)]
struct Tag {
    id: u64,
    name_length: u8,
    is_given: bool,
}

impl Tag {
    const NONE: Self = Self { id: 0, name_length: 0, is_given: false };
}

#[derive(Debug)]
pub(super) struct Scene<'a> {
    pub bodies: &'a mut [Body],
    tags: &'a mut [Tag],
    /// `name_room` bytes for each body.
    names: &'a mut [u8],
    name_room: usize,
}

impl<'a> Scene<'a> {
    /// Adds what a scene takes to `size`. The counts are within their limits.
    pub const fn add_to(size: ScratchSize, bodies: usize, name_room: usize) -> ScratchSize {
        size.add::<Body>(bodies).add::<Tag>(bodies).add::<u8>(bodies * name_room)
    }

    pub fn new(bodies: usize, name_room: usize, scratch: &mut Scratch<'a>) -> Result<Self, Error> {
        let (tags, names) = (scratch.take(bodies, Tag::NONE)?, scratch.take(bodies * name_room, 0)?);
        Ok(Self { bodies: scratch.take(bodies, Body::ABSENT)?, tags, names, name_room })
    }

    /// Becomes another scene of the same size.
    pub fn copy_from(&mut self, other: &Scene<'_>) {
        self.bodies.iter_mut().zip(&*other.bodies).for_each(|(to, from)| *to = *from);
        self.tags.iter_mut().zip(&*other.tags).for_each(|(to, from)| *to = *from);
        self.names.iter_mut().zip(&*other.names).for_each(|(to, from)| *to = *from);
    }

    pub fn label(&self, body: u32) -> Option<Label<'_>> {
        let tag = self.tags.get(body as usize).filter(|tag| tag.is_given)?;
        let name = self.names.get(body as usize * self.name_room..).and_then(|rest| rest.get(..tag.name_length.into()));
        Some(Label { body, id: tag.id, name: name.surely() })
    }

    /// A name is cut to the room that there is.
    pub fn set_label(&mut self, label: &Label<'_>) {
        let Some(tag) = self.tags.get_mut(label.body as usize) else { return };
        let length = label.name.len().min(self.name_room);
        *tag = Tag { id: label.id, name_length: length as u8, is_given: true };
        let room = self.names.iter_mut().skip(label.body as usize * self.name_room).take(length);
        room.zip(label.name).for_each(|(to, from)| *to = *from);
    }

    /// Writes the first `count` bodies, as of the frame at `time`.
    pub fn write(&self, count: u32, time: i64, bits: &mut BitWriter<'_>) {
        for (body, number) in self.bodies.iter().zip(0..count) {
            body.write(time, bits);
            let label = self.label(number);
            bits.put_flag(label.is_some());
            label.iter().for_each(|label| label.write(bits));
        }
    }

    pub fn read(&mut self, count: u32, time: i64, bits: &mut BitReader<'_>) {
        for number in 0..count {
            let Some(body) = self.bodies.get_mut(number as usize) else { return };
            body.read(time, bits);
            if bits.flag() {
                self.set_label(&Label::read(number, bits));
            }
        }
    }
}
