//! The latest packets, each in one piece, in a ring of bytes.

use crate::base::invariant::Invariant;
use crate::motion::format::bits::tail;
use crate::motion::stream::packet::packet_size;

/// No packet starts with this byte. It says that the next lies at the front.
const WRAPS: u8 = 0;

/// Where a packet lies, or will.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    /// How many packets were stored before it.
    pub serial: u64,
    /// Where the one before ends.
    pub offset: usize,
}

/// Packets to read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Packets<'a> {
    pub bytes: &'a [u8],
    /// The serial after the last.
    pub end: u64,
}

impl<'a> Packets<'a> {
    /// The packet at `place` if it has come, and the place after it.
    pub fn get(&self, place: Place) -> Option<(&'a [u8], Place)> {
        (place.serial < self.end).then_some(())?;
        let offset = self.start_of(place);
        let rest = tail(self.bytes, offset);
        let packet = packet_size(rest).and_then(|size| rest.get(..size)).surely_some()?;
        Some((packet, Place { serial: place.serial + 1, offset: offset + packet.len() }))
    }

    fn start_of(&self, place: Place) -> usize {
        if self.bytes.get(place.offset).is_none_or(|first| *first == WRAPS) { 0 } else { place.offset }
    }
}

#[derive(Debug)]
pub(super) struct History<'a> {
    bytes: &'a mut [u8],
    next: Place,
}

impl<'a> History<'a> {
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, next: Place::default() }
    }

    pub fn packets(&self) -> Packets<'_> {
        Packets { bytes: self.bytes, end: self.next.serial }
    }

    /// Stores a packet if there is room for it beside those from `oldest` on. That place may move to the front.
    pub fn add(&mut self, packet: &[u8], oldest: &mut Place) -> bool {
        let is_empty = oldest.serial == self.next.serial;
        (oldest.offset, self.next.offset) =
            if is_empty { (0, 0) } else { (self.packets().start_of(*oldest), self.next.offset) };
        let (end, is_wrapped) = (self.next.offset, !is_empty && self.next.offset <= oldest.offset);
        let offset = if end + packet.len() <= if is_wrapped { oldest.offset } else { self.bytes.len() } {
            end
        } else if !is_wrapped && packet.len() <= oldest.offset {
            self.bytes.get_mut(end).into_iter().for_each(|first| *first = WRAPS);
            0
        } else {
            return false;
        };
        self.bytes.iter_mut().skip(offset).zip(packet).for_each(|(to, from)| *to = *from);
        self.next = Place { serial: self.next.serial + 1, offset: offset + packet.len() };
        true
    }

    /// Counts a packet that is too large to store.
    pub fn pass(&mut self) {
        self.next.serial += 1;
    }
}
