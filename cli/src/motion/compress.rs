//! From a recording to a clip.

use std::path::Path;

use anyhow::{Context as _, Result, anyhow, ensure};
use gabion_core::Error;
use gabion_core::motion::{self, ABSENT, Clip, Encoder, EncoderOptions, Frame, MAX_BODIES, TELEPORTED, TOUCHING};
use gabion_formats::motion::contacts::Contacts;
use gabion_formats::motion::{Pose, Spool, gltf};
use serde_json::json;

use super::clock::Clock;
use super::player::{Player, source};
use super::review::Review;
use super::survey::{Survey, present};
use super::{Compress, ORDER_TAGS, read_contacts};
use crate::context::{Context, output_format, progress, scratch};
use crate::output::Outputs;
use crate::reporter::Reporter;

pub fn run(input: &Path, output: &Path, args: &Compress, z_up: bool, context: &Context) -> Result<()> {
    let mut reporter = Reporter::start();
    output_format(output, &[("gmot", ())])?;
    let (order, tag) = ORDER_TAGS[usize::from(args.position_first)];
    let played = gltf::Options { animations: args.animation.clone(), rate: args.rate };
    let mut recording = Spool::read_with(input, order, &played)?;
    recording.doubts().iter().for_each(|doubt| reporter.warn(format_args!("{}: {doubt}", input.display())));
    let contacts = read_contacts(args.contacts.as_ref(), &recording, &mut reporter)?;
    let survey = Survey::of(&mut recording)?;
    survey.warnings().for_each(|warning| reporter.warn(format_args!("{}: {warning}", input.display())));
    let in_input = || input.display().to_string();
    let (clock, ticks) = Clock::fit(recording.times()).with_context(in_input)?;

    let mut options = EncoderOptions::default();
    (options.ticks_per_second, options.tag, options.require_fixed) = (clock.ticks_per_second, tag, context.fixed);
    options.origin = survey.origin(args.position_error);
    // The core keeps the bound from the origin on. Far enough out, adding the origin rounds even in `f64`.
    let rounding = options.origin.iter().map(|value| value.unsigned_abs() as f64 * f64::EPSILON).sum::<f64>();
    ensure!(
        rounding < args.position_error / 2.0,
        "{}: the position error is too tight even for 64-bit floats so far out",
        in_input()
    );
    (options.position_error, options.rotation_error) =
        ((args.position_error - rounding) as f32, args.rotation_error as f32);
    let bytes = encode(&mut recording, &survey, &ticks, &contacts, &options).with_context(in_input)?;

    let clip = Clip::open(&bytes)?;
    let review = compare(&clip, &mut recording, &ticks, [args.position_error, args.rotation_error], context)?;
    let mut source = source(input, &clip, z_up, context);
    source.names = (0..recording.bodies()).map(|body| recording.name(body).unwrap_or_default().to_owned()).collect();
    let (frames, bodies, size) = (ticks.len(), recording.bodies(), bytes.len());
    let (raw, [distance, angle]) = (28 * frames * bodies, review.worst);

    let mut outputs = Outputs::sparing([input].into_iter().chain(args.contacts.as_deref()));
    outputs.write(output, |out| out.write_all(&bytes))?;
    review.write_page(&source, &[("Bytes", &size), ("Bytes as f32", &raw)], context, &mut outputs)?;
    outputs.commit()?;
    let report = json!({
        "frames": frames, "bodies": bodies, "bytes": size, "raw_f32_bytes": raw,
        "position_keys": source.key_counts[0], "rotation_keys": source.key_counts[1],
        "max_position_error": distance, "max_rotation_error": angle,
        "origin": options.origin, "ticks_per_second": clock.ticks_per_second, "plays_fixed": clip.plays_fixed(),
    });
    let share = 100.0 * size as f64 / raw as f64;
    let summary = format_args!(
        "{frames} frames of {bodies} bodies in {size} bytes, {share:.2}% of f32; off by at most {distance:.3e} and {angle:.4}°"
    );
    reporter.print(context, &report, summary)
}

/// Names the pose that lies farthest out, which need not be the one that the encoder met first.
fn too_wide(survey: &Survey, options: &EncoderOptions) -> anyhow::Error {
    let limit = match options.require_fixed {
        true => "under --fixed a scene may reach 32767, and 2,000,000 times the position error, from its middle",
        false => "a scene may reach 2,900,000 times the position error from its middle",
    };
    anyhow!("{}: {limit}. {}; raise --position-error", Error::BoundTooTight, survey.farthest())
}

fn encode(
    recording: &mut Spool,
    survey: &Survey,
    ticks: &[i64],
    contacts: &Contacts,
    options: &EncoderOptions,
) -> Result<Vec<u8>> {
    let bodies = u32::try_from(recording.bodies()).unwrap_or(u32::MAX);
    ensure!(bodies <= MAX_BODIES, "a clip holds at most {MAX_BODIES} bodies, and this has {bodies}");
    let mut scratch = scratch(motion::encoder_scratch_size(bodies))?;
    let mut encoder = Encoder::new(bodies, options, &mut scratch).map_err(|error| match error {
        Error::BoundTooTight => {
            anyhow!("{error}: the least is 0.005°, and a distance of 1e-12, or 0.00005 under --fixed")
        }
        _ => anyhow!("an error bound must lie between 1e-12 and 1e12"),
    })?;
    let (mut clip, bar) = (Vec::new(), progress("compressing", ticks.len()));
    // Clamped, so that a position past `f32` is refused as too far, and not as infinite.
    let local = |pose: &Pose| {
        std::array::from_fn(|axis| (pose.position[axis] - options.origin[axis] as f64).clamp(-1e30, 1e30) as f32)
    };
    let (count, jumps) = (recording.bodies(), recording.jumps());
    let (mut positions, mut rotations, mut flags) = (vec![[0.0; 3]; count], vec![[0.0; 4]; count], vec![0; count]);
    recording.play(|frame, _, poses| {
        flags.fill(ABSENT);
        for (body, pose) in present(poses) {
            (positions[body], rotations[body]) = (local(pose), pose.rotation.map(|part| part as f32));
            flags[body] = TOUCHING * u8::from(contacts.is_touching(frame, body));
            flags[body] |= TELEPORTED * u8::from(jumps.contains(frame, body));
        }
        let (time, positions, rotations) = (ticks[frame], positions[..].into(), rotations[..].into());
        let frame = Frame { time, positions, rotations, flags: &flags };
        append(&mut clip, |room| encoder.push(&frame, room), |error| error.cause).map_err(|error| {
            match error.cause {
                Error::BoundTooTight => too_wide(survey, options),
                _ => error.into(),
            }
        })?;
        bar.inc(1);
        anyhow::Ok(())
    })?;
    append(&mut clip, |room| encoder.finish(room), |error| *error)?;
    Ok(clip)
}

/// Gives a call of the encoder just the room that it asks for: the most that it could need is over 4 KiB a body.
fn append<E>(
    clip: &mut Vec<u8>,
    mut write: impl FnMut(&mut [u8]) -> Result<usize, E>,
    cause: fn(&E) -> Error,
) -> Result<(), E> {
    let Err(error) = write(&mut []) else { return Ok(()) };
    let Error::OutputTooSmall { needed } = cause(&error) else { return Err(error) };
    let start = clip.len();
    clip.resize(start + needed, 0);
    write(&mut clip[start..]).map(|written| clip.truncate(start + written))
}

/// Plays the clip against the recording.
fn compare(
    clip: &Clip<'_>,
    recording: &mut Spool,
    ticks: &[i64],
    bounds: [f64; 2],
    context: &Context,
) -> Result<Review> {
    let mut scratch = scratch(motion::cursor_scratch_size(clip.body_count()))?;
    let mut player = Player::new(clip, context.fixed, &mut scratch)?;
    let mut review = Review::new(ticks.len(), recording.bodies(), context);
    review.bounds = Some(bounds);
    recording.play(|frame, time, recorded| {
        review.add(time, player.poses(ticks[frame])?, Some(recorded));
        anyhow::Ok(())
    })?;
    Ok(review)
}
