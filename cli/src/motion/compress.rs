//! From a recording to a clip.

use std::path::Path;

use anyhow::{Context as _, Result, anyhow, ensure};
use gabion_core::Error;
use gabion_core::motion::{self, ABSENT, Clip, Encoder, EncoderOptions, Frame, MAX_BODIES, TOUCHING};
use gabion_formats::motion::contacts::Contacts;
use gabion_formats::motion::{Pose, Recording};
use serde_json::json;

use super::clock::Clock;
use super::player::{Player, key_times};
use super::review::{Review, Source};
use super::{Compress, ORDER_TAGS, read_contacts};
use crate::context::{Context, allocate, output_format, progress, scratch, warn};
use crate::output::Outputs;

pub fn run(input: &Path, output: &Path, args: &Compress, z_up: bool, context: &Context) -> Result<()> {
    output_format(output, &[("gmot", ())])?;
    let (order, tag) = ORDER_TAGS[usize::from(args.position_first)];
    let recording = Recording::read(input, order)?;
    let contacts = read_contacts(args.contacts.as_ref(), &recording)?;
    if let Some(frame) = first_far_from_unit(&recording) {
        let advice = "if the positions come first, give --position-first or a header";
        warn(format_args!("{}: in frame {frame} a quaternion is far from unit length; {advice}", input.display()));
    }
    let in_input = || input.display().to_string();
    let (clock, ticks) = Clock::fit(recording.times()).with_context(in_input)?;

    let mut options = EncoderOptions::default();

    (options.ticks_per_second, options.tag, options.require_fixed) = (clock.ticks_per_second, tag, context.fixed);
    options.origin = origin(&recording, args.position_error);
    // The core keeps the bound from the origin on. Far enough out, adding the origin rounds even in `f64`.
    let rounding = options.origin.iter().map(|value| value.unsigned_abs() as f64 * f64::EPSILON).sum::<f64>();
    ensure!(
        rounding < args.position_error / 2.0,
        "{}: the position error is too tight even for 64-bit floats so far out",
        in_input()
    );
    (options.position_error, options.rotation_error) =
        ((args.position_error - rounding) as f32, args.rotation_error as f32);
    let bytes = encode(&recording, &ticks, &contacts, &options).with_context(in_input)?;

    let clip = Clip::open(&bytes)?;
    let review = compare(&clip, &recording, &ticks, [args.position_error, args.rotation_error], context)?;
    let source = Source { path: input, keys: key_times(&clip), z_up };
    let (frames, bodies, size) = (ticks.len(), recording.bodies(), bytes.len());
    let (raw, [distance, angle]) = (28 * frames * bodies, review.worst);

    let mut outputs = Outputs::sparing([input].into_iter().chain(args.contacts.as_deref()));
    outputs.write(output, |out| out.write_all(&bytes))?;
    review.write_page(&source, &[("Bytes", &size), ("Bytes as f32", &raw)], context, &mut outputs)?;
    outputs.commit()?;
    let report = json!({
        "frames": frames, "bodies": bodies, "bytes": size, "raw_f32_bytes": raw,
        "position_keys": source.key_count(0), "rotation_keys": source.key_count(1),
        "max_position_error": distance, "max_rotation_error": angle,
        "origin": options.origin, "ticks_per_second": clock.ticks_per_second, "plays_fixed": clip.plays_fixed(),
    });
    let share = 100.0 * size as f64 / raw as f64;
    let summary = format_args!(
        "{frames} frames of {bodies} bodies in {size} bytes, {share:.2}% of f32; off by at most {distance:.3e} and {angle:.4}°"
    );
    context.report(&report, summary)
}

fn first_far_from_unit(recording: &Recording) -> Option<usize> {
    let is_far = |pose: &Pose| !(0.8..1.25).contains(&pose.rotation.iter().map(|part| part * part).sum::<f64>());
    recording.frames().position(|(_, poses)| poses.iter().flatten().any(is_far))
}

/// Names the pose that lies farthest out, which need not be the one that the encoder met first.
fn too_wide(recording: &Recording, options: &EncoderOptions) -> anyhow::Error {
    let mut farthest = (0.0, 0, 0);
    for (frame, (_, poses)) in recording.frames().enumerate() {
        for (body, pose) in poses.iter().enumerate() {
            let distance = pose.iter().flat_map(|pose| pose.position).fold(0.0, |most, part| part.abs().max(most));
            farthest = if distance > farthest.0 { (distance, frame, body) } else { farthest };
        }
    }
    let (distance, frame, body) = farthest;
    let limit = match options.require_fixed {
        true => "under --fixed a scene may reach 32767, and 2,000,000 times the position error, from its middle",
        false => "a scene may reach 2,900,000 times the position error from its middle",
    };
    anyhow!(
        "{}: {limit}. In frame {frame}, body {body} is {distance:.4e} out; raise --position-error",
        Error::BoundTooTight
    )
}

/// Zero on each axis where that leaves the bound room in both number types, and the middle of the scene elsewhere.
fn origin(recording: &Recording, position_error: f64) -> [i64; 3] {
    let reach = (1e6 * position_error).min(32000.0);
    std::array::from_fn(|axis| {
        let values = recording.frames().flat_map(|(_, poses)| poses.iter().flatten().map(|pose| pose.position[axis]));
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        if -reach <= low && high <= reach { 0 } else { low.midpoint(high).round() as i64 }
    })
}

fn encode(recording: &Recording, ticks: &[i64], contacts: &Contacts, options: &EncoderOptions) -> Result<Vec<u8>> {
    let bodies = u32::try_from(recording.bodies()).unwrap_or(u32::MAX);
    ensure!(bodies <= MAX_BODIES, "a clip holds at most {MAX_BODIES} bodies, and this has {bodies}");
    let mut scratch = scratch(motion::encoder_scratch_size(bodies))?;
    let mut encoder = Encoder::new(bodies, options, &mut scratch).map_err(|error| match error {
        Error::BoundTooTight => {
            anyhow!("{error}: the least is 0.005°, and a distance of 1e-12, or 0.00005 under --fixed")
        }
        _ => anyhow!("an error bound must lie between 1e-12 and 1e12"),
    })?;
    let (mut clip, mut buffer) = (Vec::new(), allocate(motion::encoder_output_size(bodies), 0)?);
    let bar = progress("compressing", ticks.len());
    for (frame, ((_, poses), &time)) in bar.wrap_iter(recording.frames().zip(ticks).enumerate()) {
        let filled = || poses.iter().map(|pose| pose.unwrap_or(Pose::IDENTITY));
        // Clamped, so that a position past `f32` is refused as too far, and not as infinite.
        let local = |pose: Pose| {
            std::array::from_fn(|axis| (pose.position[axis] - options.origin[axis] as f64).clamp(-1e30, 1e30) as f32)
        };
        let positions = Vec::from_iter(filled().map(local));
        let rotations = Vec::from_iter(filled().map(|pose| pose.rotation.map(|part| part as f32)));
        let flag = |body: usize| {
            if poses[body].is_none() { ABSENT } else { TOUCHING * u8::from(contacts.is_touching(frame, body)) }
        };
        let flags = Vec::from_iter((0..poses.len()).map(flag));
        let frame = Frame { time, positions: positions[..].into(), rotations: rotations[..].into(), flags: &flags };
        let count = encoder.push(&frame, &mut buffer).map_err(|error| match error.cause {
            Error::BoundTooTight => too_wide(recording, options),
            _ => error.into(),
        })?;
        clip.extend_from_slice(&buffer[..count]);
    }
    let count = encoder.finish(&mut buffer)?;
    clip.extend_from_slice(&buffer[..count]);
    Ok(clip)
}

/// Plays the clip against the recording.
fn compare(
    clip: &Clip<'_>,
    recording: &Recording,
    ticks: &[i64],
    bounds: [f64; 2],
    context: &Context,
) -> Result<Review> {
    let mut scratch = scratch(motion::cursor_scratch_size(clip.body_count()))?;
    let mut player = Player::new(clip, context.fixed, &mut scratch)?;
    let mut review = Review::new(ticks.len(), recording.bodies(), context);
    review.bounds = Some(bounds);
    for ((time, recorded), tick) in recording.frames().zip(ticks) {
        review.add(time, &player.poses(*tick), Some(recorded));
    }
    Ok(review)
}
