//! What goes around a packet's content: its size and checksum, its place in the stream, and the times of its frames.

use crate::Error;
use crate::base::invariant::Invariant;
use crate::motion::format::bits::{BitReader, BitWriter, tail, word};
use crate::motion::format::header::{Header, is_intact, seal};
use crate::motion::format::layout::{MAX_TICKS, header};

pub(super) const MAGIC: u32 = u32::from_le_bytes(*b"GMOS");
pub(super) const VERSION: u32 = 1;

/// The most frames in a packet.
pub const MAX_PACKET_FRAMES: u32 = 65_536;

/// A size is stored doubled, so that its first byte is even and the magic's is not. Each byte holds seven bits of it.
const MAX_SIZE_BYTES: usize = 4;
const MORE_FOLLOWS: u8 = 0x80;
const MAX_CONTENT_BYTES: usize = (1 << (7 * MAX_SIZE_BYTES - 1)) - 1;
const CHECKSUM_BYTES: usize = 4;
const PACE_BITS: u32 = 6;

/// The size of the packet that `bytes` start with, once there are enough of them to tell: at most 68.
///
/// It cuts a file or a TCP connection into packets. It checks nothing.
pub fn packet_size(bytes: &[u8]) -> Option<usize> {
    content_range(bytes).map(|(_, end)| end)
}

fn content_range(bytes: &[u8]) -> Option<(usize, usize)> {
    let (first, mut doubled) = (if is_sync(bytes) { header::BYTES } else { 0 }, 0);
    for nth in 0..MAX_SIZE_BYTES {
        let byte = *bytes.get(first + nth)?;
        doubled |= usize::from(byte & !MORE_FOLLOWS) << (7 * nth);
        if byte & MORE_FOLLOWS == 0 || nth + 1 == MAX_SIZE_BYTES {
            return Some((first + nth + 1, first + nth + 1 + doubled / 2 + CHECKSUM_BYTES));
        }
    }
    None
}

pub(super) fn is_sync(packet: &[u8]) -> bool {
    packet.first().is_some_and(|first| first % 2 == 1)
}

/// The content of the packet that `bytes` start with.
pub(super) fn content(bytes: &[u8]) -> BitReader<'_> {
    let (start, end) = content_range(bytes).unwrap_or((0, CHECKSUM_BYTES));
    BitReader { bytes: bytes.get(start..end - CHECKSUM_BYTES).unwrap_or_default(), at: 0 }
}

/// Checks that `packet` is one whole packet, as it was sent.
pub(super) fn check(packet: &[u8]) -> Result<(), Error> {
    let has_magic = word(packet, header::MAGIC) == MAGIC;
    if has_magic && packet.get(..header::BYTES).is_some_and(is_intact) && word(packet, header::VERSION) != VERSION {
        return Err(Error::UnsupportedVersion);
    }
    let is_whole = is_sync(packet) == has_magic && packet_size(packet) == Some(packet.len()) && is_intact(packet);
    if is_whole { Ok(()) } else { Err(Error::Damaged) }
}

/// Writes a packet whose content `fill` gives, and gives its size. A sync packet has a `header`.
pub(super) fn write(
    header: Option<&Header>,
    output: &mut [u8],
    fill: impl FnOnce(&mut BitWriter<'_>),
) -> Result<usize, Error> {
    // The content goes where it belongs after a size of one byte, and moves on if that takes more.
    let head = header.map_or(&[][..], |header| header);
    let mut bits = BitWriter { bytes: output.get_mut(head.len() + 1..).unwrap_or_default(), at: 0 };
    fill(&mut bits);
    bits.fill_byte();
    let content = Some(bits.at / 8).filter(|bytes| *bytes <= MAX_CONTENT_BYTES).ok_or(Error::OutOfRange)?;

    let size_bytes = 1 + (1..MAX_SIZE_BYTES).filter(|nth| (2 * content) >> (7 * nth) != 0).count();
    let needed = head.len() + size_bytes + content + CHECKSUM_BYTES;
    let packet = output.get_mut(..needed).ok_or(Error::OutputTooSmall { needed })?;
    let (front, rest) = packet.split_at_mut_checked(head.len()).or_internal()?;
    front.iter_mut().zip(head).for_each(|(to, from)| *to = *from);
    let mut size = [0; MAX_SIZE_BYTES];
    for (nth, byte) in size.iter_mut().enumerate() {
        *byte =
            ((2 * content) >> (7 * nth)) as u8 & !MORE_FOLLOWS | if nth + 1 < size_bytes { MORE_FOLLOWS } else { 0 };
    }
    for from in (1..content + 1).rev() {
        let byte = rest.get(from).copied().or_internal()?;
        *rest.get_mut(from + size_bytes - 1).or_internal()? = byte;
    }
    rest.iter_mut().zip(size).take(size_bytes).for_each(|(to, from)| *to = from);
    seal(packet);
    Ok(needed)
}

/// How far a stream has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Progress {
    /// The packets of frames so far.
    pub packets: u32,
    /// A part of the last one's checksum. The next repeats it, so that no packet of another stream can follow.
    pub link: u16,
    pub needs_float: bool,
    pub bodies: u32,
    /// The tick of the last frame, and the ticks from the one before. Both start at zero.
    pub time: i64,
    pub interval: i64,
}

impl Progress {
    /// What opens a sync packet.
    pub fn write(&self, bits: &mut BitWriter<'_>) {
        bits.put_words(&[self.packets]);
        bits.put(self.link.into(), u16::BITS);
        bits.put_flag(self.needs_float);
        [self.time, self.interval].into_iter().for_each(|ticks| bits.put_number(folded(ticks)));
    }

    /// The progress of a sync packet, and its scene.
    pub fn of_sync(packet: &[u8]) -> (Self, BitReader<'_>) {
        let mut bits = content(packet);
        let (packets, link, needs_float) = (bits.take(u32::BITS), bits.take(u16::BITS) as u16, bits.flag());
        let (time, interval) = (unfolded(bits.number()), unfolded(bits.number()));
        (Self { packets, link, needs_float, bodies: word(packet, header::BODIES), time, interval }, bits)
    }

    pub fn write_time(&mut self, time: i64, bits: &mut BitWriter<'_>) {
        let interval = time.wrapping_sub(self.time);
        bits.put_number(folded(interval.wrapping_sub(self.interval)));
        (self.time, self.interval) = (time, interval);
    }

    pub fn read_time(&mut self, bits: &mut BitReader<'_>) {
        self.interval = self.interval.wrapping_add(unfolded(bits.number()));
        self.time = self.time.wrapping_add(self.interval);
    }

    /// Counts a packet of frames.
    pub fn pass(&mut self, packet: &[u8]) {
        (self.packets, self.link) = (self.packets.saturating_add(1), link_to(packet));
    }

    /// The progress after a packet of frames, unless its times do not rise within their range.
    pub fn after(mut self, packet: &[u8]) -> Option<Self> {
        // No sender has that many frames, and this packet could not be counted.
        (self.packets < u32::MAX).then_some(())?;
        let mut bits = content(packet);
        let head = Head::read(&mut bits);
        for frame in 0..head.frames {
            let before = if self.packets == 0 && frame == 0 { i64::MIN } else { self.time };
            self.read_time(&mut bits);
            (before < self.time && is_in_range(self.time) && bits.at <= 8 * bits.bytes.len()).then_some(())?;
        }
        (self.needs_float, self.bodies) = (head.needs_float, self.bodies.saturating_add(head.new_bodies));
        self.pass(packet);
        Some(self)
    }
}

pub(super) fn is_in_range(time: i64) -> bool {
    time.unsigned_abs() <= MAX_TICKS as u64
}

/// What the packet after these bytes repeats of their checksum.
pub(super) fn link_to(sealed: &[u8]) -> u16 {
    word(tail(sealed, sealed.len().saturating_sub(CHECKSUM_BYTES)), 0) as u16
}

/// What opens a packet of frames. Their times follow, and then their changes.
#[derive(Clone, Copy)]
pub(super) struct Head {
    /// The low bits of the count of packets before it.
    pub number: u16,
    pub link: u16,
    pub needs_float: bool,
    pub new_bodies: u32,
    pub frames: u32,
    /// The code of a duration near that of a frame, from which those of its curves are counted.
    pub pace: u32,
}

impl Head {
    pub fn write(&self, bits: &mut BitWriter<'_>) {
        bits.put_words(&[u32::from(self.number) | u32::from(self.link) << u16::BITS]);
        bits.put_flag(self.needs_float);
        bits.put_number(self.new_bodies.into());
        bits.put_number((self.frames - 1).into());
        bits.put(self.pace, PACE_BITS);
    }

    pub fn read(bits: &mut BitReader<'_>) -> Self {
        let (number, link, needs_float) = (bits.take(u16::BITS) as u16, bits.take(u16::BITS) as u16, bits.flag());
        let (new_bodies, frames) = (bits.number() as u32, bits.number() as u32 % MAX_PACKET_FRAMES + 1);
        Self { number, link, needs_float, new_bodies, frames, pace: bits.take(PACE_BITS) }
    }
}

/// 0, −1, 1, −2 and so on become 0, 1, 2, 3.
fn folded(number: i64) -> u64 {
    (number << 1 ^ number >> 63) as u64
}

fn unfolded(number: u64) -> i64 {
    (number >> 1) as i64 ^ -((number & 1) as i64)
}
