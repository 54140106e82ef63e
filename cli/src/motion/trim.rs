//! From a clip or a stream to a clip of some of its frames, with the very same poses.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use gabion_core::Error;
use gabion_core::motion::Clip;
use serde_json::json;

use super::ABOUT_CLIP;
use super::cast::Cast;
use super::clock::Clock;
use super::export::check_size;
use super::input::read_clip;
use super::player::{Player, source};
use super::review::Review;
use super::room::Room;
use crate::context::{Context, UsageError, output_format, scratch};
use crate::output::Outputs;
use crate::reporter::Reporter;

/// Each frame that is kept takes time, and a few bytes can stand for billions.
const MAX_FRAMES: u32 = 500_000_000;

/// The frames to keep, in seconds. Both ends are included.
#[derive(Default)]
pub struct Span {
    pub from: Option<f64>,
    pub to: Option<f64>,
    /// A length that ends with the last frame.
    pub last: Option<f64>,
}

pub fn run(input: &Path, output: &Path, Span { from, to, last }: Span, z_up: bool, context: &Context) -> Result<()> {
    let (mut reporter, name) = (Reporter::start(), input.display());
    output_format(output, &[("gmot", ()), ("h", ())])?;
    if let Some((from, to)) = from.zip(to) {
        ensure!(from <= to, UsageError(format!("--from {from} is later than --to {to}")));
    }
    let whole = read_clip(input, last, &mut reporter)?;
    let whole = Clip::open(&whole)?;
    let clock = Clock::of(&whole);
    let span = |clip: &Clip<'_>| [clip.start_time(), clip.end_time()].map(|tick| clock.seconds(tick));
    let [start, end] = span(&whole);
    let from = from.or(last.map(|last| end - last));
    let ticks =
        from.map_or(i64::MIN, |from| tick_meant(&whole, from))..=to.map_or(i64::MAX, |to| tick_meant(&whole, to));
    let kept = whole.frames_before(ticks.end().saturating_add(1)).saturating_sub(whole.frames_before(*ticks.start()));
    ensure!(kept > 0, "{name} has no frame at those times; its frames run from {start} to {end} s");
    ensure!(kept <= MAX_FRAMES, "{kept} frames are past the limit of {MAX_FRAMES}; keep a shorter part of {name}");
    let bytes = trim(&whole, ticks).with_context(|| name.to_string())?;

    let (clip, mut scratch) = (Clip::open(&bytes)?, Vec::new());
    let (cast, frames, size) = (Cast::of(&clip)?, clip.frame_count(), bytes.len());
    let mut player = Player::new(&clip, context.fixed, &mut scratch).with_context(|| name.to_string())?;
    let mut review = Review::new(frames as usize, cast.places.len(), context);
    if context.view.is_some() {
        check_size(frames.into(), cast.places.len(), "trim it further, or leave out --view")?;
        for tick in (0..frames).filter_map(|frame| clip.frame_time(frame)) {
            review.add(clock.seconds(tick), player.poses(tick)?, None);
        }
    }
    let mut outputs = Outputs::sparing([input]);
    outputs.write_blob(output, ABOUT_CLIP, &bytes)?;
    review.write_page(&source(output, &clip, &cast, z_up, context), &[("Bytes", &size)], context, &mut outputs)?;
    outputs.commit()?;

    let (bodies, [start, end]) = (cast.bodies.len(), span(&clip));
    let report = json!({
        "frames": frames, "bodies": bodies, "places": cast.places.len(), "bytes": size,
        "start_time": start, "end_time": end, "plays_fixed": clip.plays_fixed(),
    });
    let summary = format_args!("{frames} frames of {bodies} bodies, from {start:.6} to {end:.6} s, in {size} bytes");
    reporter.print(context, &report, summary)
}

/// The tick of the frame that a time all but meets, or else its own.
fn tick_meant(clip: &Clip<'_>, seconds: f64) -> i64 {
    let (clock, tick) = (Clock::of(clip), Clock::of(clip).ticks(seconds));
    let after = clip.frames_before(tick).clamp(1, (clip.frame_count() - 1).max(1));
    let frames = [after - 1, after].map(|frame| clip.frame_time(frame));
    let step =
        frames[0].zip(frames[1]).map_or(f64::INFINITY, |(early, late)| clock.seconds(late.saturating_sub(early)));
    let nearest = frames.into_iter().flatten().min_by_key(|frame| frame.abs_diff(tick));
    nearest.filter(|frame| (clock.seconds(*frame) - seconds).abs() <= Clock::slack(seconds, step)).unwrap_or(tick)
}

fn trim(clip: &Clip<'_>, ticks: RangeInclusive<i64>) -> Result<Vec<u8>> {
    let (mut room, mut size) = (Room::default(), 0);
    loop {
        let mut scratch = scratch(size)?;
        match room.fill(|room| clip.trim(ticks.clone(), &mut scratch, room)) {
            Err(Error::ScratchTooSmall { needed }) if needed > size => size = needed,
            trimmed => return Ok(trimmed?.to_vec()),
        }
    }
}
