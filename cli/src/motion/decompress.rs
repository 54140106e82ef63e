//! From a clip to frames.

use std::path::Path;

use anyhow::{Context as _, Result};
use gabion_core::motion::{self, Clip};
use gabion_formats::motion::dmat::Encoding;

use super::clock::Clock;
use super::export::{Decoded, Export, Format, frames_in};
use super::player::{Player, source};
use super::{Decompress, ORDER_TAGS};
use crate::context::{Context, scratch};
use crate::reporter::Reporter;

pub fn run(input: &Path, output: &Path, args: &Decompress, z_up: bool, context: &Context) -> Result<()> {
    let mut reporter = Reporter::start();
    let (format, name) = (Format::of(output)?, input.display());
    let bytes = std::fs::read(input).with_context(|| name.to_string())?;
    let clip = Clip::open(&bytes).with_context(|| format!("{name} is no .gmot clip that can be played"))?;
    if !clip.is_complete() {
        reporter.warn(format_args!("{name} was cut off; its first {} frames are whole", clip.frame_count()));
    }
    let mut scratch = scratch(motion::cursor_scratch_size(clip.body_count()))?;
    let mut player = Player::new(&clip, context.fixed, &mut scratch).with_context(|| name.to_string())?;
    if format == Format::Glb && clip.origin() != [0; 3] {
        reporter.warn(format_args!(
            "glTF's floats are too coarse this far out, so the scene is centred on {:?}",
            clip.origin()
        ));
        player.origin = [0.0; 3];
    }

    let clock = Clock { ticks_per_second: clip.ticks_per_second() };
    let (start, span) = (clip.start_time(), clock.seconds(clip.end_time().saturating_sub(clip.start_time()).max(0)));
    let frames = args.step.map_or(clip.frame_count().into(), |step| frames_in(span, step));
    // Frames a step apart can miss a body's absence, and an animation or a page would then join its two lives.
    let joins_frames = format == Format::Glb || context.view.is_some();
    let changes = if args.step.is_some() && joins_frames { comings_and_goings(&clip)? } else { Vec::new() };
    let mut changes = changes.into_iter().peekable();
    let decode = |frame: usize, visit: &mut dyn FnMut(f64, Decoded<'_>) -> Result<()>| {
        let tick = match args.step {
            Some(step) => start.saturating_add(clock.ticks(frame as f64 * step)),
            None => clip.frame_time(frame as u32).unwrap_or(start),
        };
        while let Some((at, body)) = changes.next_if(|(at, _)| *at <= tick) {
            visit(clock.seconds(at), Decoded::Body(body as usize, player.pose(body, at)?))?;
        }
        let time = args.step.map_or(clock.seconds(tick), |step| clock.seconds(start) + frame as f64 * step);
        visit(time, Decoded::Frame(player.poses(tick)?))
    };
    let order = ORDER_TAGS.into_iter().find(|(_, tag)| *tag == clip.tag()).unwrap_or_default().0;
    let encoding = if args.binary { Encoding::Binary } else { Encoding::Text };
    let source = source(input, &clip, z_up, context);
    Export { path: output, inputs: &[input.to_owned()], format, order, encoding, cube_size: args.cube_size }
        .run(&source, frames, decode, reporter, context)
}

/// In order of time, each body's first frame after an absence, its last before one, and the first of that absence.
fn comings_and_goings(clip: &Clip<'_>) -> Result<Vec<(i64, u32)>> {
    let mut changes = Vec::new();
    for body in 0..clip.body_count() {
        // Each of those frames has a key.
        let mut before = None;
        for tick in clip.position_keys(body) {
            let is_present = clip.sample::<f32>(body, tick)?.present;
            match before.replace((tick, is_present)) {
                Some((last, true)) if !is_present => changes.extend([(last, body), (tick, body)]),
                Some((_, false)) if is_present => changes.push((tick, body)),
                _ => {}
            }
        }
    }
    changes.sort_unstable();
    Ok(changes)
}
