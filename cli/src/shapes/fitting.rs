//! Runs the core on one object, and measures what it gives.

use std::time::Instant;

use anyhow::{Result, anyhow};
use gabion_core::Error;
use gabion_core::shapes::{self, MAX_VOXELS, Options};
use gabion_formats::mesh::{Affine, Mesh};
use gabion_formats::shapes::{Mass, Part};

use super::args::{Args, Kind};
use super::axes::own_axes;
use super::mass::mass_back;
use super::parts::{convex, part_back};
use crate::context::scratch;
use crate::fit::quality::{OnVoxels, measure};
use crate::fit::target::{FINER, UNASKED_VOXELS, reach_target};
use crate::fit::{Bounds, voxel_count};
use crate::working_mesh::{Frame, WorkingMesh};

/// The most parts of an object unless it is given a count: with a goal for its accuracy, and with none.
const GOAL_CAPACITY: u32 = 1024;
const USUAL_CAPACITY: u32 = 64;

/// In a frame, a longer tolerance or spacing means the same as this one, and a shorter one is as hopeless.
const LONGEST: f64 = 1e4;
const SHORTEST: f64 = 1e-6;

/// A finer grid is worth its time if it may gain this much IoU.
const WORTH_REFINING: f64 = 0.05;

pub type ObjectFit = crate::fit::ObjectFit<Parts>;

pub struct Parts {
    pub parts: Vec<Part>,
    pub mass: Mass,
    /// With a tolerance: how far the parts and the solid get from each other.
    pub distance: Option<f64>,
}

/// A mesh, as the core and the measurement each take it.
struct Object<'a> {
    frame: Frame,
    working: WorkingMesh<'a, f32>,
    axes: Affine,
    along_axes: Mesh,
}

pub fn fit(mesh: &Mesh, args: &Args, max_parts: Option<u32>) -> Result<ObjectFit> {
    let frame = Frame::around(mesh.bounds())?;
    let (axes, mut along_axes) = (own_axes(mesh), mesh.clone());
    along_axes.transform(&axes);
    let object = Object { working: WorkingMesh::new(mesh, &frame)?, frame, axes, along_axes };

    let options = object.options(args, max_parts);
    let capacity = max_parts.unwrap_or(if args.has_accuracy_goal() { GOAL_CAPACITY } else { USUAL_CAPACITY }) as usize;
    let mut best = object.fit(&options, capacity).map_err(|error| object.explain(error, args))?;
    let refit = |spacing: f64, aim: Option<f64>| {
        let mut options = options;
        (options.spacing, options.target_iou) = (Some(object.length(spacing)), aim.map(|aim| aim as f32));
        object.fit(&options, capacity)
    };
    let (bounds, may_refine) = (object.along_axes.bounds(), args.spacing.is_none());
    if may_refine && args.tolerance.is_none() {
        best = resolve_thin_things(&bounds, best, |spacing| refit(spacing, args.target_iou));
    }
    if let Some(target) = args.target_iou {
        best = reach_target(&bounds, best, target, may_refine, &refit);
    }
    Ok(best)
}

/// Halves the spacing while the voxels overrate the fit, as they do where much of the mesh is thinner than one.
fn resolve_thin_things(bounds: &Bounds, mut best: ObjectFit, refit: impl Fn(f64) -> Result<ObjectFit>) -> ObjectFit {
    let (mut spacing, mut seconds) = (best.spacing / 2.0, best.seconds);
    while best.own_iou - best.volumes.iou() > WORTH_REFINING && voxel_count(bounds, spacing) <= UNASKED_VOXELS {
        let Ok(next) = refit(spacing) else { break };
        (spacing, seconds) = (spacing / 2.0, seconds + next.seconds);
        if next.volumes.iou() > best.volumes.iou() {
            best = next;
        }
    }
    ObjectFit { seconds, ..best }
}

impl Object<'_> {
    fn length(&self, length: f64) -> f32 {
        (length * self.frame.scale).clamp(SHORTEST, LONGEST) as f32
    }

    fn options(&self, args: &Args, max_parts: Option<u32>) -> Options {
        let mut options = Options::default();
        options.kind = if args.kind == Kind::Box { shapes::Kind::Box } else { shapes::Kind::Hull };
        options.max_faces = args.max_faces.unwrap_or(options.max_faces);
        options.max_parts = max_parts;
        options.target_iou = args.target_iou.map(|target| target as f32);
        options.tolerance = args.tolerance.map(|tolerance| self.length(tolerance));
        options.enclose = args.enclose;
        options.spacing = args.spacing.map(|spacing| self.length(spacing));
        options.effort = args.effort.unwrap_or(options.effort);
        options
    }

    fn fit(&self, options: &Options, capacity: usize) -> Result<ObjectFit> {
        let (started, mesh, frame) = (Instant::now(), self.working.mesh(), &self.frame);
        let mut found = vec![shapes::Part::default(); capacity];
        let mut scratch = scratch(shapes::fit_scratch_size(&mesh, options, capacity)?)?;
        let report = shapes::fit(&mesh, options, &mut scratch, &mut found)?;
        let seconds = started.elapsed().as_secs_f64();
        drop(scratch);

        let parts = Vec::from_iter(found[..report.parts].iter().map(|part| part_back(part, options.kind, frame)));
        let (covered, excess, spacing) =
            (report.covered.into(), report.excess.into(), frame.length_back(report.spacing));
        let own = OnVoxels { covered, excess, is_exact: false, spacing, met: report.mesh };
        let planes = Vec::from_iter(parts.iter().map(|part| convex(part, &self.axes)));
        let distance = report.distance.map(|distance| frame.length_back(distance));
        Ok(ObjectFit {
            volumes: measure(&self.along_axes, &planes, &own)?,
            own_iou: report.iou.into(),
            ran_out: parts.len() == capacity || report.distance > options.tolerance,
            could_be_finer: self.takes(Some(spacing / FINER), None),
            found: Parts { parts, mass: mass_back(&report.mass, frame), distance },
            met: report.mesh,
            spacing,
            seconds,
        })
    }

    /// Whether the core has a grid for this spacing and this tolerance.
    fn takes(&self, spacing: Option<f64>, tolerance: Option<f64>) -> bool {
        let mut options = Options::default();
        [options.spacing, options.tolerance] = [spacing, tolerance].map(|given| given.map(|at| self.length(at)));
        shapes::fit_scratch_size(&self.working.mesh(), &options, 1).is_ok()
    }

    fn explain(&self, error: anyhow::Error, args: &Args) -> anyhow::Error {
        let takes = |spacing, tolerance| self.takes(spacing, tolerance);
        let too_fine = |flag: &str, takes: &dyn Fn(f64) -> bool| {
            let least = round_numbers(SHORTEST / self.frame.scale).find(|&length| takes(length));
            let advice = least.map(|least| format!(" to {least}")).unwrap_or_default();
            anyhow!(
                "{flag} is too fine for a mesh of this size, and would take over {MAX_VOXELS} voxels, or 4096 a side; raise it{advice}"
            )
        };
        match error.downcast_ref() {
            Some(Error::Empty) => anyhow!("there is nothing to fit: no face of the mesh has an area"),
            Some(Error::OutOfRange) if !takes(None, args.tolerance) => {
                too_fine("--tolerance", &|at| takes(None, Some(at)))
            }
            Some(Error::OutOfRange) if !takes(args.spacing, None) => too_fine("--spacing", &|at| takes(Some(at), None)),
            Some(Error::OutOfRange) => {
                anyhow!("--spacing is too coarse to keep --tolerance; lower it, or leave it out")
            }
            _ => error,
        }
    }
}

/// 1, 2, 5, 10, 20 and so on, from about `first` to the longest length in a frame.
fn round_numbers(first: f64) -> impl Iterator<Item = f64> {
    let powers = first.log10() as i32..=(first * LONGEST / SHORTEST).log10() as i32;
    powers.flat_map(|power| [1, 2, 5].map(|digit| format!("{digit}e{power}").parse())).flatten()
}
