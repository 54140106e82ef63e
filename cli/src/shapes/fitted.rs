//! The parts of all of a mesh's objects together.

use std::borrow::Cow;

use anyhow::{Result, bail};
use gabion_formats::mesh::{Affine, Mesh};
use gabion_formats::shapes::{Mass, Part};
use rayon::prelude::*;

use super::args::Args;
use super::axes::own_axes;
use super::fitting::{ObjectFit, fit};
use super::mass::joined;
use crate::fit::Totals;
use crate::fit::objects::{share_out, size, split, turned};

/// How often the parts that some objects did not need go to the others. Each time costs those a fit.
const ROUNDS: usize = 6;

/// A mesh is fitted whole if that gains this much IoU. For less, it is better that each small object has a part.
const WORTH_JOINING: f64 = 0.01;

/// Objects can share one grid if the largest has this share of their extent. Smaller ones are a few voxels.
const LEAST_SHARE: f64 = 1.0 / 32.0;

pub struct Fitted {
    pub parts: Vec<Part>,
    pub mass: Mass,
    /// With a tolerance: how far the parts and the solid get from each other.
    pub distance: Option<f64>,
    pub totals: Totals,
    pub objects: Vec<ObjectFit>,
}

impl Fitted {
    pub fn new(mesh: &Mesh, args: &Args) -> Result<Self> {
        let axes = own_axes(mesh);
        let objects = split(mesh, &axes);
        let Some(count) = args.max_parts else {
            // The largest object's error is the one to report, whichever thread meets one first.
            let fits: Vec<_> = objects.par_iter().map(|object| fit(object, args, None)).collect();
            return fits.into_iter().collect::<Result<_>>().map(Self::of);
        };
        let fit_whole = || fit(mesh, args, Some(count)).map(|whole| Self::of(vec![whole]));
        if objects.len() > count as usize {
            if size(&turned(&objects[0], &axes)) < LEAST_SHARE * size(&turned(mesh, &axes)) {
                bail!("the file has {0} objects that lie far apart; raise --max-parts to {0} or more", objects.len());
            }
            return fit_whole();
        }
        let apart = Self::of(share(count, &objects, &axes, args)?);
        if objects.len() == 1 || !apart.is_short_of_parts(args) {
            return Ok(apart);
        }
        // Shares follow sizes and not needs, so one search over all the objects may spend the parts better.
        let Ok(whole) = fit_whole() else { return Ok(apart) };
        let seconds = apart.totals.seconds + whole.totals.seconds;
        let mut best = if whole.beats(&apart, args) { whole } else { apart };
        best.totals.seconds = seconds;
        Ok(best)
    }

    fn of(objects: Vec<ObjectFit>) -> Self {
        let found = || objects.iter().map(|object| &object.found);
        Self {
            parts: found().flat_map(|found| found.parts.iter().cloned()).collect(),
            mass: found().map(|found| found.mass).reduce(joined).unwrap_or_default(),
            distance: found().filter_map(|found| found.distance).reduce(f64::max),
            totals: Totals::of(&objects),
            objects,
        }
    }

    pub fn most_faces(&self) -> usize {
        self.parts.iter().map(|part| part.faces.len()).max().unwrap_or(0)
    }

    pub fn misses_target(&self, args: &Args) -> bool {
        args.target_iou.is_some_and(|target| self.totals.volumes.iou() < target)
    }

    pub fn misses_tolerance(&self, args: &Args) -> bool {
        // The core was given the tolerance as a float, and may have met that exactly.
        self.distance.zip(args.tolerance).is_some_and(|(distance, tolerance)| distance > tolerance * (1.0 + 1e-6))
    }

    fn is_short_of_parts(&self, args: &Args) -> bool {
        if args.has_accuracy_goal() {
            return self.misses_target(args) || self.misses_tolerance(args);
        }
        self.totals.volumes.iou() + WORTH_JOINING < 1.0
    }

    fn beats(&self, other: &Self, args: &Args) -> bool {
        if self.misses_tolerance(args) || other.misses_tolerance(args) {
            return self.distance < other.distance;
        }
        let least_gain = if args.target_iou.is_some() { 0.0 } else { WORTH_JOINING };
        // A coarse grid flatters an IoU that is counted on it.
        !self.totals.volumes.of_voxels && self.totals.volumes.iou() > other.totals.volumes.iou() + least_gain
    }
}

/// Shares `count` among the objects by their sizes, and again among those that used all that they were given.
fn share(count: u32, objects: &[Cow<'_, Mesh>], axes: &Affine, args: &Args) -> Result<Vec<ObjectFit>> {
    let used = |fit: &ObjectFit| fit.found.parts.len();
    let fit_some = |count: u32, chosen: &[usize]| {
        let sizes = Vec::from_iter(chosen.iter().map(|&index| size(&turned(&objects[index], axes))));
        share_out(count, &sizes, |at, share| fit(&objects[chosen[at]], args, Some(share)), used)
    };
    let mut fits = fit_some(count, &Vec::from_iter(0..objects.len()))?;
    for _ in 0..ROUNDS {
        let spare = count - fits.iter().map(used).sum::<usize>() as u32;
        let full = Vec::from_iter((0..fits.len()).filter(|&index| fits[index].ran_out));
        if spare == 0 || full.is_empty() {
            break;
        }
        let held = full.iter().map(|&index| used(&fits[index])).sum::<usize>() as u32;
        for (&index, next) in full.iter().zip(fit_some(held + spare, &full)?) {
            fits[index] = ObjectFit { seconds: fits[index].seconds + next.seconds, ..next };
        }
    }
    Ok(fits)
}
