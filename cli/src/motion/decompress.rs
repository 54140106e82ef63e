//! From a clip to frames.

use std::path::Path;

use anyhow::{Context as _, Result};
use gabion_core::motion::{self, Clip};
use gabion_formats::motion::dmat::Encoding;

use super::clock::Clock;
use super::export::{Export, Format, frames_in};
use super::player::{Player, key_times};
use super::review::Source;
use super::{Decompress, ORDER_TAGS};
use crate::context::{Context, scratch, warn};

pub fn run(input: &Path, output: &Path, args: &Decompress, z_up: bool, context: &Context) -> Result<()> {
    let (format, name) = (Format::of(output)?, input.display());
    let bytes = std::fs::read(input).with_context(|| name.to_string())?;
    let clip = Clip::open(&bytes).with_context(|| format!("{name} is no .gmot clip that can be played"))?;
    if !clip.is_complete() {
        warn(format_args!("{name} was cut off; its first {} frames are whole", clip.frame_count()));
    }
    let mut scratch = scratch(motion::cursor_scratch_size(clip.body_count()))?;
    let mut player = Player::new(&clip, context.fixed, &mut scratch).with_context(|| name.to_string())?;
    if format == Format::Glb && clip.origin() != [0; 3] {
        warn(format_args!("glTF's floats are too coarse this far out, so the scene is centred on {:?}", clip.origin()));
        player.origin = [0.0; 3];
    }

    let clock = Clock { ticks_per_second: clip.ticks_per_second() };
    let (start, span) = (clip.start_time(), clock.seconds(clip.end_time().saturating_sub(clip.start_time()).max(0)));
    let decode = |frame: usize| {
        let tick = match args.step {
            Some(step) => start.saturating_add(clock.ticks(frame as f64 * step)),
            None => clip.frame_time(frame as u32).unwrap_or(start),
        };
        let time = args.step.map_or(clock.seconds(tick), |step| clock.seconds(start) + frame as f64 * step);
        (time, player.poses(tick))
    };
    let order = ORDER_TAGS.into_iter().find(|(_, tag)| *tag == clip.tag()).unwrap_or_default().0;
    let encoding = if args.binary { Encoding::Binary } else { Encoding::Text };
    let frames = args.step.map_or(clip.frame_count().into(), |step| frames_in(span, step));
    let source = Source { path: input, keys: key_times(&clip), z_up };
    Export { path: output, inputs: &[input.to_owned()], format, order, encoding, cube_size: args.cube_size }
        .run(&source, frames, decode, context)
}
