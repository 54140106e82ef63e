//! Warnings about a fit. Each names only what would help.

use gabion_core::shapes::MAX_PARTS;
use gabion_formats::mesh::Mesh;

use super::args::{Args, Kind};
use super::fitted::Fitted;
use super::fitting::ObjectFit;
use crate::fit::quality::{POOR_COVER, POOR_IOU};
use crate::mesh_report::mesh_warnings;

pub fn warnings(mesh: &Mesh, fitted: &Fitted, args: &Args) -> Vec<String> {
    let mut warnings = mesh_warnings(mesh, &fitted.totals.met);
    let volumes = &fitted.totals.volumes;
    if let Some(target) = args.target_iou.filter(|_| fitted.misses_target(args)) {
        let advice = remedies(fitted, args, |object| object.volumes.iou() < target);
        warnings.push(format!("the IoU stays below {target}, at {:.4}; {advice}", volumes.iou()));
    }
    if let Some((tolerance, distance)) = args.tolerance.zip(fitted.distance).filter(|_| fitted.misses_tolerance(args)) {
        let advice = remedies(fitted, args, |object| object.found.distance > Some(tolerance));
        let distance = rounded_up(distance);
        warnings
            .push(format!("parts and solid are up to {distance} apart, past the tolerance of {tolerance}; {advice}"));
    }
    if args.has_accuracy_goal() || args.enclose {
        return warnings;
    }
    if args.max_parts.is_none() && fitted.objects.iter().any(|object| object.ran_out) {
        warnings
            .push("the fit stopped at its usual count, so thin things may have no part; give --max-parts".to_owned());
    } else if args.max_parts.is_none() && volumes.iou() < POOR_IOU {
        let iou = volumes.iou();
        let advice = if args.spacing.is_some() { "lower --spacing, or give" } else { "give --tolerance or" };
        warnings.push(format!("the parts fit this mesh badly (IoU {iou:.2}); {advice} --target-iou"));
    } else if args.max_parts.is_some() && volumes.covered_share() < POOR_COVER {
        warnings.push("so few parts leave much of the mesh open; raise --max-parts, or give --enclose".to_owned());
    }
    warnings
}

/// What would help the objects that are short of a goal.
fn remedies(fitted: &Fitted, args: &Args, is_short: impl Fn(&ObjectFit) -> bool) -> String {
    let short = || fitted.objects.iter().filter(|object| is_short(object));
    let remedies = [
        (short().any(|object| object.ran_out && object.found.parts.len() < MAX_PARTS), "raise --max-parts"),
        (short().any(|object| !object.ran_out && object.could_be_finer), "lower --spacing"),
        (args.kind == Kind::Box, "use --kind hull"),
    ];
    let helpful = Vec::from_iter(remedies.into_iter().filter_map(|(helps, remedy)| helps.then_some(remedy)));
    if helpful.is_empty() { "convex parts fit this mesh no better".to_owned() } else { helpful.join(", or ") }
}

/// A length to three digits, and no shorter than it is.
pub fn rounded_up(length: f64) -> f64 {
    let rounded = |value: f64| format!("{value:.2e}").parse().unwrap_or(value);
    let (nearest, last_digit) = (rounded(length), 10f64.powf(length.log10().floor() - 2.0));
    if nearest >= length { nearest } else { rounded(nearest + last_digit) }
}
