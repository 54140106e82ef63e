//! Finds a body's labels. Each is stored once, in the chunk of its first frame.

use core::iter::successors;

use super::clip::Clip;
use super::index::{Phrase, find_phrase};
use super::open_chunk::OpenChunk;
use crate::motion::format::bits::BitReader;
use crate::motion::format::label::{Label, label_track};

impl<'a> Clip<'a> {
    /// The label that a body has at `time`, if it has been given one by then.
    ///
    /// Times outside the clip count as its first or last.
    pub fn label(&self, body: u32, time: i64) -> Option<Label<'a>> {
        self.latest_label(body, self.clamp(time)).map(|(_, label)| label)
    }

    /// Each label of a body and the tick from which it holds, the latest first.
    pub fn labels(&self, body: u32) -> impl Iterator<Item = (i64, Label<'a>)> + use<'a> {
        let clip = *self;
        successors(clip.latest_label(body, clip.end_time()), move |(since, _)| {
            clip.latest_label(body, since.checked_sub(1)?)
        })
    }

    pub(crate) fn latest_label(&self, body: u32, time: i64) -> Option<(i64, Label<'a>)> {
        let track = (body < self.body_count()).then(|| label_track(body, self.body_count()))?;
        self.chunks_back_from(time).find_map(|chunk| {
            let phrase = find_phrase(chunk.chunk, track, |frame| chunk.time_of(frame) <= time);
            let since = chunk.time_of(phrase.first_frame);
            (phrase.track == track && since <= time).then(|| (since, chunk.label(body, &phrase)))
        })
    }
}

impl<'a> OpenChunk<'a> {
    pub(crate) fn label(&self, body: u32, entry: &Phrase) -> Label<'a> {
        Label::read(body, &mut BitReader { bytes: self.chunk.0, at: entry.bit })
    }
}
