//! From a clip or a stream to frames.

use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use gabion_core::motion::Clip;
use gabion_formats::motion::dmat::Encoding;
use gabion_formats::text::extension;

use super::cast::{Cast, Stay};
use super::clock::Clock;
use super::export::{Decoded, Export, Format, frames_in};
use super::input::read_clip;
use super::jumps::jump_ticks;
use super::player::{Player, source};
use super::{Decompress, ORDER_TAGS, trim};
use crate::c_header::is_header;
use crate::context::{Context, UsageError};
use crate::reporter::Reporter;

pub fn run(input: &Path, output: &Path, args: &Decompress, z_up: bool, context: &Context) -> Result<()> {
    if extension(output) == "gmot" {
        let mistake = "--step and --body are for frames; a .gmot keeps the input's own, of all bodies";
        ensure!(args.step.is_none() && args.body.is_empty(), UsageError(mistake.to_owned()));
        return trim::run(input, output, trim::Span::default(), z_up, context);
    }
    let advice = "frames have no form in C; `gabion motion trim IN -o NAME.h` writes the clip, for a program to play";
    ensure!(!is_header(output), UsageError(format!("{}: {advice}", output.display())));
    let mut reporter = Reporter::start();
    let format = Format::of(output).map_err(|error| UsageError(format!("{error}, or in .gmot for a clip")))?;
    let (bytes, name) = (read_clip(input, None, &mut reporter)?, input.display());
    let (clip, mut scratch) = (Clip::open(&bytes)?, Vec::new());
    let mut cast = Cast::of(&clip)?;
    if cast.has_broken_names && format != Format::Dmat {
        reporter.warn(format_args!("{name}: some names are not UTF-8, and have � for the bytes that are not"));
    }
    let player = if args.body.is_empty() {
        Player::new(&clip, context.fixed, &mut scratch)
    } else {
        cast.select(&args.body).and_then(|()| Player::of_places(&clip, &cast.places, context.fixed))
    };
    let mut player = player.with_context(|| name.to_string())?;
    if format == Format::Glb && clip.origin() != [0; 3] {
        reporter.warn(format_args!(
            "glTF's floats are too coarse this far out, so the scene is centred on {:?}",
            clip.origin()
        ));
        player.origin = [0.0; 3];
    }

    let (clock, start) = (Clock::of(&clip), clip.start_time());
    let frames_of = |start: i64, end: Option<i64>| {
        let end = end.map_or(clip.end_time(), |end| end.saturating_sub(1));
        let recorded = || clip.frames_before(end.saturating_add(1)).saturating_sub(clip.frames_before(start)).into();
        args.step.map_or_else(recorded, |step| frames_in(clock.seconds(end.saturating_sub(start).max(0)), step))
    };
    let frames = args.step.map_or(clip.frame_count().into(), |_| frames_of(start, None));
    // Frames a step apart can miss an absence or a jump, and an animation or a page would then glide across it.
    let shows_between = args.step.is_some() && (format == Format::Glb || context.view.is_some());
    let mut events = events(&clip, &cast, format == Format::Glb).into_iter().peekable();
    let (mut tenants, mut poses) = (vec![None; cast.places.len()], Vec::new());
    let decode = |frame: usize, visit: &mut dyn FnMut(f64, Decoded<'_>) -> Result<()>| {
        let tick = match args.step {
            Some(step) => start.saturating_add(clock.ticks(frame as f64 * step)),
            None => clip.frame_time(frame as u32).unwrap_or(start),
        };
        while let Some((at, event, place, body)) = events.next_if(|(at, ..)| *at <= tick) {
            match event {
                Event::Leaves => tenants[place] = None,
                Event::Jumps => visit(clock.seconds(at), Decoded::Jump(body))?,
                Event::Enters => tenants[place] = Some(body),
                Event::Passes => {}
            }
            if shows_between && at > start {
                let pose = if event == Event::Leaves { None } else { player.pose(cast.places[place], at)? };
                visit(clock.seconds(at), Decoded::Body { place, body, pose })?;
            }
        }
        let time = args.step.map_or(clock.seconds(tick), |step| clock.seconds(start) + frame as f64 * step);
        poses.clear();
        poses.extend(player.poses(tick)?.iter().zip(&tenants).map(|(pose, body)| body.and(*pose)));
        visit(time, Decoded::Frame { poses: &poses, bodies: &tenants })
    };
    let export = Export {
        path: output,
        inputs: &[input.to_owned()],
        format,
        order: ORDER_TAGS.into_iter().find(|(_, tag)| *tag == clip.tag()).unwrap_or_default().0,
        encoding: if args.binary { Encoding::Binary } else { Encoding::Text },
        cube_size: args.cube_size,
        bodies: &cast.bodies,
        is_shared: cast.is_shared,
        poses: cast.stays.iter().map(|stay| frames_of(stay.start, stay.end)).sum(),
    };
    export.run(&source(input, &clip, &cast, z_up, context), frames, decode, reporter, context)
}

/// What a body does at a frame, in the order in which it happens there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Leaves,
    Jumps,
    Enters,
    /// It will leave or jump at the next frame.
    Passes,
}

/// Each event with its tick, its place and its body, in order.
fn events(clip: &Clip<'_>, cast: &Cast, with_jumps: bool) -> Vec<(i64, Event, usize, usize)> {
    let frame_before = |tick| clip.frame_time(clip.frames_before(tick).saturating_sub(1)).unwrap_or(tick);
    let mut events = Vec::new();
    for (place, &index) in cast.places.iter().enumerate() {
        let mut jumps = with_jumps.then(|| jump_ticks(clip, index)).into_iter().flatten().peekable();
        for &Stay { body, start, end, .. } in cast.stays_in(place) {
            events.push((start, Event::Enters, place, body));
            let jumps = std::iter::from_fn(|| jumps.next_if(|jump| end.is_none_or(|end| *jump < end)));
            let jumps = jumps.filter(|jump| *jump > start).map(|jump| (jump, Event::Jumps));
            for (tick, event) in jumps.chain(end.map(|end| (end, Event::Leaves))) {
                events.extend([(frame_before(tick), Event::Passes, place, body), (tick, event, place, body)]);
            }
        }
    }
    events.sort_unstable();
    events
}
