//! Runs the core on one object, and measures what it gives.

use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use gabion_core::boxes::{self, CollisionBox, Grouping, MAX_BOXES, MAX_VOXELS, Options};
use gabion_core::{Error, Scalar};
use gabion_formats::boxes::NodeBox;
use gabion_formats::mesh::Mesh;

use super::args::{Args, Method};
use super::passages::resolve_passages;
use crate::context::{scalar, scratch};
use crate::fit::quality::{Convex, OnVoxels, measure};
use crate::fit::target::{FINER, reach_target};
use crate::fit::voxel_count;
use crate::working_mesh::{Frame, WorkingMesh};

/// The most boxes that `fit` uses on an object unless it is given a count.
pub const USUAL_CAPACITY: usize = 1024;

/// How far from the parent the core takes a mesh, with room for its last voxels.
const FARTHEST: f64 = 9999.0;

pub type ObjectFit = crate::fit::ObjectFit<Boxes>;

pub struct Boxes {
    pub boxes: Vec<NodeBox>,
    pub children_outside: u32,
    /// Much of the object is thinner than a voxel, though it has a volume.
    pub is_too_coarse: bool,
}

pub fn fit<S: Scalar>(mesh: &Mesh, args: &Args, grouping: Grouping, max_boxes: Option<u32>) -> Result<ObjectFit> {
    let frame = Frame::around(mesh.bounds())?;
    let frame = if grouping == Grouping::None { frame } else { Frame::IDENTITY };
    if grouping != Grouping::None && mesh.bounds().as_flattened().iter().any(|part| part.abs() > FARTHEST) {
        bail!("the mesh reaches more than {FARTHEST} nodes from the origin; use --relocate, or --scale");
    }
    let working = WorkingMesh::<S>::new(mesh, &frame)?;
    let mut options = options_of(args, grouping, frame.scale)?;
    options.max_boxes = max_boxes;
    let first = fit_once(mesh, &working, &frame, &options).map_err(|error| explain(error, args, grouping))?;

    let refit = |spacing: f64, target: Option<f64>| {
        let mut options = options;
        (options.spacing, options.target_iou) = (S::from_f64(spacing * frame.scale), target.and_then(S::from_f64));
        fit_once(mesh, &working, &frame, &options)
    };
    let may_refine = args.method == Method::Fit && args.spacing.is_none();
    Ok(match args.target_iou {
        Some(target) => reach_target(&mesh.bounds(), first, target, may_refine, &refit),
        None if may_refine && max_boxes.is_none() && !args.enclose => resolve_passages(&mesh.bounds(), first, &refit),
        None => first,
    })
}

fn fit_once<S: Scalar>(
    mesh: &Mesh,
    working: &WorkingMesh<'_, S>,
    frame: &Frame,
    options: &Options<S>,
) -> Result<ObjectFit> {
    let started = Instant::now();
    let usual = if options.method == boxes::Method::Grow { MAX_BOXES } else { USUAL_CAPACITY };
    let mut found = vec![CollisionBox::default(); options.max_boxes.map_or(usual, |count| count as usize)];
    let mut scratch = scratch(boxes::fit_scratch_size(&working.mesh(), options, found.len())?)?;
    let report = boxes::fit(&working.mesh(), options, &mut scratch, &mut found)?;
    let seconds = started.elapsed().as_secs_f64();
    drop(scratch);

    let boxes: Vec<NodeBox> = found[..report.boxes].iter().map(|item| node_box(item, frame)).collect();
    let spacing = frame.length_back(report.spacing);
    let is_exact = report.iou == S::ONE && options.method == boxes::Method::Fit && !options.enclose;
    let own = OnVoxels {
        covered: report.covered.to_f64(),
        excess: report.excess.to_f64(),
        is_exact,
        spacing,
        met: report.mesh,
    };
    let volumes = measure(mesh, &Vec::from_iter(boxes.iter().map(|item| Convex::of_box(item.corners))), &own)?;
    let padding = report.mesh.thin_voxels as f64 * spacing.powi(3);
    let is_too_coarse = !is_exact && report.mesh.sheets == 0 && 4.0 * padding > volumes.solid;
    Ok(ObjectFit {
        volumes,
        own_iou: report.iou.to_f64(),
        // Tidying drops a few.
        ran_out: 10 * boxes.len() >= 9 * found.len(),
        could_be_finer: voxel_count(&mesh.bounds(), spacing / FINER) <= MAX_VOXELS as f64,
        met: report.mesh,
        found: Boxes { boxes, children_outside: report.children_outside, is_too_coarse },
        spacing,
        seconds,
    })
}

fn options_of<S: Scalar>(args: &Args, grouping: Grouping, scale: f64) -> Result<Options<S>> {
    let mut options = Options::<S>::default();
    let mut spacing = args.spacing;
    if args.method == Method::Grow {
        options.method = boxes::Method::Grow;
        spacing = spacing.or(Some(0.1));
        options.min_fill = scalar(args.min_fill.unwrap_or(0.7), "--min-fill")?;
        options.min_quality = scalar(args.min_quality.unwrap_or(0.05), "--min-quality")?;
        options.min_volume = scalar(args.min_volume.unwrap_or(0.01) * scale.powi(3), "the scaled --min-volume")?;
    }
    options.grouping = grouping;
    options.spacing = spacing.map(|spacing| scalar(spacing * scale, "the spacing")).transpose()?;
    options.target_iou = args.target_iou.and_then(S::from_f64);
    options.enclose = args.enclose;
    options.effort = args.effort.unwrap_or(options.effort);
    Ok(options)
}

fn node_box<S: Scalar>(item: &CollisionBox<S>, frame: &Frame) -> NodeBox {
    let ends = [item.bounds.min, item.bounds.max];
    NodeBox { corners: std::array::from_fn(|part| frame.back(part % 3, ends[part / 3][part % 3])), node: item.node }
}

fn explain(error: anyhow::Error, args: &Args, grouping: Grouping) -> anyhow::Error {
    let with_nodes = grouping != Grouping::None;
    match error.downcast_ref() {
        Some(Error::InvalidOption) if with_nodes && args.spacing > Some(0.4) => {
            anyhow!("for Luanti, --spacing may be at most 0.4")
        }
        Some(Error::OutOfRange | Error::InvalidOption) => anyhow!(
            "the job is past the limit of {MAX_VOXELS} voxels, 32766 a side, or {MAX_BOXES} boxes; raise --spacing{}",
            if with_nodes { ", or use --scale if one unit of the mesh is not one node" } else { "" }
        ),
        Some(Error::TooFewBoxes) if grouping == Grouping::SingleNode => {
            anyhow!("one node cannot enclose a mesh that reaches more than 1.45 from it; write a .box")
        }
        Some(Error::TooFewBoxes) => anyhow!("{error}; raise --max-boxes"),
        _ => error,
    }
}
