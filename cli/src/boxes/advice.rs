//! Warnings about a fit. Each names only what would help.

use gabion_core::boxes::{Grouping, MAX_BOXES};
use gabion_formats::boxes::REACH;
use gabion_formats::mesh::{Format, Mesh};

use super::args::{Args, Method};
use super::fitted::Fitted;
use super::fitting::{ObjectFit, USUAL_CAPACITY};
use crate::fit::quality::{POOR_COVER, POOR_IOU};
use crate::mesh_report::mesh_warnings;
use crate::unseen::normal;
use crate::up::Up;

/// With fewer boxes, a poor IoU is what the user chose.
const PLENTY_OF_BOXES: usize = 32;

pub fn warnings(mesh: &Mesh, fitted: &Fitted, args: &Args, grouping: Grouping) -> Vec<String> {
    let mut warnings = mesh_warnings(mesh, &fitted.totals.met);
    if grouping == Grouping::SingleNode && mesh.bounds().as_flattened().iter().any(|part| part.abs() > REACH + 1e-4) {
        warnings.push("what lies more than 1.45 from the node has no box; a .box can use more nodes".to_owned());
    } else {
        warnings.extend(about_the_fit(mesh, fitted, args));
    }
    if grouping == Grouping::ChildrenInside && fitted.children_outside > 0 {
        let count = fitted.children_outside;
        warnings
            .push(format!("some children ({count}) only touch the object: it is too thin there to hold their centres"));
    }
    if grouping != Grouping::None && args.up != Up::Y && args.mesh_output.is_none() {
        warnings.push("Luanti will not turn the mesh; --mesh-output writes it turned".to_owned());
    }
    if args.mesh_output.is_some() && matches!(mesh.format, Format::Gltf | Format::B3d) {
        warnings.push("the mesh that was written has the model's shape, but not its texture coordinates".to_owned());
    }
    warnings
}

fn about_the_fit(mesh: &Mesh, fitted: &Fitted, args: &Args) -> Vec<String> {
    let mut warnings = Vec::new();
    let any_empty = fitted.objects.iter().any(|object| object.found.boxes.is_empty());
    if args.method == Method::Grow {
        warnings.extend(any_empty.then(|| "an object has no box; lower --spacing and --min-volume".to_owned()));
        return warnings;
    }
    if let Some(target) = args.target_iou {
        warnings.extend((fitted.totals.volumes.iou() < target).then(|| missed_target(fitted, target)));
        return warnings;
    }
    if args.max_boxes.is_none() && fitted.objects.iter().any(|object| object.ran_out) {
        warnings.push(format!("the fit stopped at {USUAL_CAPACITY} boxes, so parts may have none; give --max-boxes"));
        return warnings;
    }
    if args.max_boxes.is_some() && fitted.totals.volumes.covered_share() < POOR_COVER {
        warnings.push("so few boxes leave much of the mesh open; raise --max-boxes, or give --enclose".to_owned());
    }
    let has_plenty = |object: &&ObjectFit| args.max_boxes.is_none() || object.found.boxes.len() >= PLENTY_OF_BOXES;
    let worst = fitted.objects.iter().filter(has_plenty).min_by(|a, b| a.volumes.iou().total_cmp(&b.volumes.iou()));
    let worst = worst.filter(|object| object.volumes.iou() < POOR_IOU && !args.enclose);
    warnings.extend(worst.map(|object| poor_fit(mesh, object, args)));
    warnings
}

fn poor_fit(mesh: &Mesh, object: &ObjectFit, args: &Args) -> String {
    let more_boxes = if args.max_boxes.is_some() { "raise --max-boxes" } else { "give --target-iou for more boxes" };
    let mut advice = vec![more_boxes];
    if object.found.is_too_coarse && object.could_be_finer {
        advice.insert(0, "lower --spacing, since parts are thinner than a voxel and a narrow passage may be closed");
    }
    if is_slanted(mesh) {
        advice.insert(0, "turn the mesh to lie along the axes");
    }
    format!("axis-aligned boxes fit this mesh badly (IoU {:.2}); {}", object.volumes.iou(), advice.join(", or "))
}

/// Whether a quarter of the surface lies across the axes.
fn is_slanted(mesh: &Mesh) -> bool {
    let (mut all, mut slanted) = (0.0, 0.0);
    for triangle in &mesh.triangles {
        let [x, y, z] = normal(triangle.map(|vertex| mesh.positions[vertex as usize])).map(f64::abs);
        all += x + y + z;
        slanted += if x.max(y).max(z) < 0.99 * (x + y + z) { x + y + z } else { 0.0 };
    }
    4.0 * slanted > all
}

fn missed_target(fitted: &Fitted, target: f64) -> String {
    let short = || fitted.objects.iter().filter(|object| object.volumes.iou() < target);
    let more_boxes = short().any(|object| object.ran_out && object.found.boxes.len() < MAX_BOXES);
    let finer = short().any(|object| !object.ran_out && object.could_be_finer);
    let advice = match (more_boxes, finer) {
        (true, true) => "raise --max-boxes, and lower --spacing",
        (true, false) => "raise --max-boxes",
        (false, true) => "lower --spacing",
        (false, false) => "axis-aligned boxes fit this mesh no better",
    };
    format!("the IoU stays below {target}; {advice}")
}
