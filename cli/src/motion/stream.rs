//! Gives a stream's file to a receiver, packet by packet, and goes on past what is lost.

use anyhow::{Result, bail, ensure};
use gabion_core::Error;
use gabion_core::motion::{self, MAX_BODIES, MAX_NAME_BYTES, Receiver, ReceiverOptions, packet_size};

use super::clock::Clock;
use super::listed;
use super::room::Room;
use crate::context::scratch;

/// What a sync packet starts with.
pub const MAGIC: &[u8] = b"GMOS";
/// A stream does not say how many bodies it will have, so the room for them grows by this factor until it is enough.
const GROWTH: u32 = 8;

/// The offset of the first thing that looks like a sync packet.
pub fn find_sync(bytes: &[u8]) -> Option<usize> {
    bytes.windows(MAGIC.len()).position(|start| start == MAGIC)
}

/// The good frames as a clip, with the very bits that a receiver plays, and warnings of what is missing.
///
/// It keeps the last `ring_seconds`, or all. Fails unless there is a good frame.
pub fn receive(bytes: &[u8], ring_seconds: Option<f64>) -> Result<(Vec<u8>, Vec<String>)> {
    let mut options = ReceiverOptions::new(GROWTH);
    options.name_bytes = MAX_NAME_BYTES;
    options.history_milliseconds = ring_seconds.map_or(u32::MAX, |seconds| (1000.0 * seconds).ceil() as u32);
    let Ok(history_bytes) = u32::try_from(bytes.len()) else { bail!("a stream's file may have at most 4 GiB") };
    options.history_bytes = history_bytes;
    loop {
        let mut scratch = scratch(motion::receiver_scratch_size(&options))?;
        let mut reception = Reception::new(Receiver::new(&options, &mut scratch)?);
        reception.take_all(bytes);
        if !reception.is_full || options.bodies == MAX_BODIES {
            let warnings = reception.warnings()?;
            return Ok((clip_of(&mut reception.receiver)?, warnings));
        }
        options.bodies = MAX_BODIES.min(GROWTH * options.bodies);
    }
}

fn clip_of(receiver: &mut Receiver<'_>) -> Result<Vec<u8>> {
    let mut scratch = scratch(motion::ring_scratch_size(receiver.info().map_or(0, |info| info.bodies)))?;
    Ok(Room::default().fill(|room| receiver.clip(i64::MIN..=i64::MAX, &mut scratch, room))?.to_vec())
}

/// A receiver, and what it has missed.
struct Reception<'a> {
    receiver: Receiver<'a>,
    /// The last tick before each loss, if there is one, and the first after it.
    gaps: Vec<(Option<i64>, i64)>,
    /// Bytes that were not taken: since the last packet that was, and before it where that cost no frame.
    skipped: usize,
    needless: usize,
    is_full: bool,
    is_newer: bool,
    /// Since the last packet that was taken.
    has_other_stream: bool,
}

impl<'a> Reception<'a> {
    fn new(receiver: Receiver<'a>) -> Self {
        let (is_full, is_newer, has_other_stream) = (false, false, false);
        Self { receiver, gaps: Vec::new(), skipped: 0, needless: 0, is_full, is_newer, has_other_stream }
    }

    fn take_all(&mut self, mut rest: &[u8]) {
        while !rest.is_empty() && !self.is_full {
            if let Some(size) = self.take(rest) {
                rest = &rest[size..];
                continue;
            }
            // Its size may be what is damaged, so it counts only if no sync packet lies within and a packet follows.
            let next_sync = find_sync(&rest[1..]).map_or(rest.len(), |offset| offset + 1);
            let size = packet_size(rest).map_or(next_sync, |size| size.min(next_sync));
            self.skipped += size;
            let taken = if size < next_sync { self.take(&rest[size..]) } else { None };
            self.skipped += if taken.is_none() { next_sync - size } else { 0 };
            rest = &rest[taken.map_or(next_sync, |taken| size + taken)..];
        }
    }

    /// Offers the packet that `bytes` start with, and gives its size unless it is damaged.
    fn take(&mut self, bytes: &[u8]) -> Option<usize> {
        let (packet, before) = (bytes.get(..packet_size(bytes)?)?, self.end_time());
        // Two streams of the same settings differ only in the links of their frames, which a sync packet would pass over.
        let is_foreign = self.has_other_stream && packet.starts_with(MAGIC);
        let outcome = if is_foreign { Err(Error::WrongState) } else { self.receiver.receive(packet) };
        self.is_full |= outcome == Err(Error::Full);
        self.is_newer |= outcome == Err(Error::UnsupportedVersion);
        self.has_other_stream = outcome == Err(Error::WrongState) || (self.has_other_stream && outcome.is_err());
        match (outcome, self.end_time()) {
            (Err(Error::Damaged), _) => return None,
            (Err(_), _) => self.skipped += packet.len(),
            // A sync packet brings a frame only to a receiver that lacks it.
            (Ok(()), Some(now)) if packet.starts_with(MAGIC) && before != Some(now) => {
                self.gaps.push((before, now));
                self.skipped = 0;
            }
            (Ok(()), _) => self.needless += std::mem::take(&mut self.skipped),
        }
        Some(packet.len())
    }

    fn end_time(&self) -> Option<i64> {
        self.receiver.info().map(|info| info.end_time)
    }

    fn warnings(&self) -> Result<Vec<String>> {
        let Some(info) = self.receiver.info() else {
            ensure!(!self.is_newer, Error::UnsupportedVersion);
            bail!("it is cut off or damaged before its first frame, and no good sync packet follows");
        };
        let seconds = |tick| format!("{:.6} s", Clock { ticks_per_second: info.ticks_per_second }.seconds(tick));
        let gap = |&(before, after): &(Option<i64>, i64)| match before {
            Some(before) => format!("between {} and {}", seconds(before), seconds(after)),
            None => format!("before {}", seconds(after)),
        };
        let (gaps, end, Self { skipped, needless, .. }) = (self.gaps.iter().map(gap), seconds(info.end_time), self);
        let cause = if self.has_other_stream { "of another stream" } else { "cut off, damaged or out of place" };
        let warnings = [
            (gaps.len() > 0)
                .then(|| format!("packets are missing or damaged, so any frames {} are lost", listed(gaps))),
            (*skipped > 0).then(|| format!("its last {skipped} bytes are {cause}, so any frames after {end} are lost")),
            (*needless > 0).then(|| format!("{needless} bytes are damaged or repeated, which cost no frame")),
        ];
        Ok(warnings.into_iter().flatten().collect())
    }
}
