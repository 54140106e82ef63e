//! `--config`: the settings and the per-body key files of the paper's tool.

use std::path::Path;

use anyhow::{Context as _, Result};
use gabion_formats::motion::contacts::Contacts;
use gabion_formats::motion::dmat::{self, Encoding};
use gabion_formats::motion::keys::{self, BodyKeys};
use gabion_formats::motion::settings::{Settings, Thresholds};
use gabion_formats::motion::{Identity, Pose, Spool, key_fit};
use gabion_formats::text::read_with;
use rayon::prelude::*;
use serde_json::json;

use super::export::{Decoded, Export, Format, frames_in};
use super::review::{Review, Source};
use super::{Decompress, read_contacts};
use crate::context::Context;
use crate::output::Outputs;
use crate::reporter::Reporter;

/// A body is fitted whole, so the bodies are taken in this many groups, of which one is in memory.
const GROUPS: usize = 8;

fn read_settings(config: &Path, reporter: &mut Reporter, context: &Context) -> Result<Settings> {
    if context.fixed {
        reporter.warn("--fixed changes nothing here: the key files of --config hold doubles");
    }
    let settings = read_with(config, Settings::parse)?;
    for field in settings.unknown.keys() {
        reporter.warn(format_args!("{}: the field `{field:.40}` is not used", config.display()));
    }
    Ok(settings)
}

fn missing(config: &Path, field: &str) -> String {
    format!("{}: `{field}` is missing", config.display())
}

fn source<'a>(path: &'a Path, bodies: &[BodyKeys], z_up: bool, context: &Context) -> Source<'a> {
    let times = |body: &BodyKeys| {
        [body.positions.iter().map(|key| key[0]).collect(), body.rotations.iter().map(|key| key[0]).collect()]
    };
    Source::new(path, bodies.iter().map(times), z_up, context)
}

fn poses(bodies: &[BodyKeys], time: f64) -> Vec<Option<Pose>> {
    bodies.iter().map(|body| Some(body.pose(time))).collect()
}

fn fit(recording: &mut Spool, contacts: &Contacts, limits: &Thresholds) -> Result<Vec<BodyKeys>> {
    let (frames, count) = (recording.times().len(), recording.bodies());
    let mut bodies = Vec::new();
    while bodies.len() < count {
        let group = bodies.len()..count.min(bodies.len() + count.div_ceil(GROUPS));
        let mut tracks = Vec::from_iter(group.clone().map(|_| Vec::with_capacity(frames)));
        recording.play(|_, _, poses| {
            for (track, pose) in tracks.iter_mut().zip(&poses[group.clone()]) {
                track.push(pose.context("key files cannot hold bodies that come and go")?);
            }
            anyhow::Ok(())
        })?;
        let times = recording.times();
        let fit = |(body, track): (usize, Vec<Pose>)| {
            key_fit::fit(times, &track, |frame| contacts.is_touching(frame, body), limits)
        };
        bodies.par_extend(group.into_par_iter().zip(tracks).map(fit));
    }
    for (body, BodyKeys { positions, .. }) in bodies.iter().enumerate() {
        // Keys that could not be read back are not written.
        keys::from_matrix::<7>(&keys::to_matrix(positions)).with_context(|| format!("body {body}"))?;
    }
    Ok(bodies)
}

pub fn compress(config: &Path, z_up: bool, context: &Context) -> Result<()> {
    let mut reporter = Reporter::start();
    let settings = read_settings(config, &mut reporter, context)?;
    let input = settings.input_file.as_ref().with_context(|| missing(config, "input_file"))?;
    let mut recording = Spool::read(input, settings.order())?;
    let contacts = read_contacts(settings.contact_file(), &recording, &mut reporter)?;
    let bodies =
        fit(&mut recording, &contacts, &settings.compression_params).with_context(|| input.display().to_string())?;

    let (frames, source) = (recording.times().len(), source(input, &bodies, z_up, context));
    let mut review = Review::new(frames, bodies.len(), context);
    recording.play(|_, time, recorded| {
        review.add(time, &poses(&bodies, time), Some(recorded));
        anyhow::Ok(())
    })?;
    let mut outputs = Outputs::sparing([config, input].into_iter().chain(settings.contact_file().map(AsRef::as_ref)));
    for (body, BodyKeys { positions, rotations }) in bodies.iter().enumerate() {
        for (path, matrix) in
            settings.key_files(body).iter().zip([keys::to_matrix(positions), keys::to_matrix(rotations)])
        {
            outputs.write(path, |out| matrix.write(out, settings.encoding()))?;
        }
    }
    review.write_page(&source, &[], context, &mut outputs)?;
    outputs.commit()?;
    if let [stale, _] = settings.key_files(bodies.len())
        && stale.exists()
    {
        reporter.warn(format_args!(
            "{} is left from a run with more bodies; remove it before you decompress",
            stale.display()
        ));
    }

    let (count, [distance, angle], keys) = (bodies.len(), review.worst, source.key_counts);
    let report = json!({
        "frames": frames, "bodies": count, "position_keys": keys[0], "rotation_keys": keys[1],
        "max_position_error": distance, "max_rotation_error": angle,
    });
    let total = keys[0] + keys[1];
    reporter.print(
        context,
        &report,
        format_args!(
            "{frames} frames of {count} bodies in {total} keys; off by at most {distance:.3e} and {angle:.4}°"
        ),
    )
}

pub fn decompress(config: &Path, args: &Decompress, z_up: bool, context: &Context) -> Result<()> {
    let mut reporter = Reporter::start();
    let settings = read_settings(config, &mut reporter, context)?;
    let path = args.output.as_ref().or(settings.decompressed_output_file.as_ref());
    let path = path.with_context(|| missing(config, "decompressed_output_file"))?;
    // The tool writes DMAT under any name.
    let format = Format::of(path).or_else(|error| if args.output.is_some() { Err(error) } else { Ok(Format::Dmat) })?;
    let step = args.step.or(settings.decompress_rate).with_context(|| missing(config, "decompress_rate"))?;

    let mut bodies = Vec::new();
    while let [positions, rotations] = &settings.key_files(bodies.len())
        && (bodies.is_empty() || positions.exists() || rotations.exists())
    {
        bodies.push(BodyKeys { positions: read_keys(positions)?, rotations: read_keys(rotations)? });
    }
    let spans = bodies.iter().map(BodyKeys::span);
    let [start, end] = spans.fold([f64::MAX, f64::MIN], |[start, end], span| [start.min(span[0]), end.max(span[1])]);
    let (frames, tenants) = (frames_in(end - start, step), Vec::from_iter((0..bodies.len()).map(Some)));
    let decode = |frame: usize, visit: &mut dyn FnMut(f64, Decoded<'_>) -> Result<()>| {
        let time = start + frame as f64 * step;
        visit(time, Decoded::Frame { poses: &poses(&bodies, time), bodies: &tenants })
    };
    let encoding = if args.binary { Encoding::Binary } else { settings.encoding() };
    let key_files = (0..bodies.len()).flat_map(|body| settings.key_files(body));
    let inputs = &Vec::from_iter(key_files.chain([config.to_owned()]).chain(settings.input_file.clone()));
    let export = Export {
        path,
        inputs,
        format,
        order: settings.order(),
        encoding,
        cube_size: args.cube_size,
        bodies: &Vec::from_iter((0..bodies.len() as u64).map(Identity::unnamed)),
        is_shared: false,
        poses: frames * bodies.len() as f64,
    };
    export.run(&source(config, &bodies, z_up, context), frames, decode, reporter, context)
}

fn read_keys<const N: usize>(path: &Path) -> Result<Vec<[f64; N]>> {
    Ok(read_with(path, |bytes| keys::from_matrix(&dmat::parse(bytes)?))?)
}
