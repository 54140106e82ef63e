//! Runs the core on one placed mesh.

use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use gabion_core::boxes::{self, CollisionBox, Grouping, MAX_BOXES, MAX_VOXELS, Options, Report};
use gabion_core::{Error, Scalar, voxel};
use gabion_formats::boxes::NodeBox;
use gabion_formats::mesh::Mesh;

use super::args::{Args, Method};
use super::quality::{Quality, measure};
use crate::context::{scalar, scratch};
use crate::working_mesh::{Frame, WorkingMesh, shortest};

/// The most boxes that `fit` uses unless it is given a count.
pub const USUAL_CAPACITY: usize = 1024;

/// How far from the parent the core takes a mesh, with room for its last voxels.
const FARTHEST: f64 = 9999.0;

/// How often a target IoU is raised because the finer measure fell short of it.
const RETRIES: usize = 3;

pub struct Fitted {
    pub boxes: Vec<NodeBox>,
    pub nodes: u32,
    pub children_outside: u32,
    pub quality: Quality,
    pub spacing: f64,
    pub met: voxel::Report,
    pub seconds: f64,
}

pub fn fit<S: Scalar>(mesh: &Mesh, args: &Args, grouping: Grouping) -> Result<Fitted> {
    let frame = Frame::around(mesh.bounds())?;
    let frame = if grouping == Grouping::None { frame } else { Frame::IDENTITY };
    if grouping != Grouping::None && mesh.bounds().as_flattened().iter().any(|part| part.abs() > FARTHEST) {
        bail!("the mesh reaches more than {FARTHEST} nodes from the origin; use --relocate, or --scale");
    }
    let working = WorkingMesh::<S>::new(mesh, &frame)?;
    let mut options = options_of(args, grouping, frame.scale)?;
    let (mut seconds, mut retries) = (0.0, 0..RETRIES);
    loop {
        let started = Instant::now();
        let (found, report) = run_core(&working, &options).map_err(|error| explain(error, args, grouping))?;
        seconds += started.elapsed().as_secs_f64();
        if found.is_empty() {
            bail!(match args.method {
                _ if grouping == Grouping::SingleNode =>
                    "no box is left within 1.45 of the origin; try --relocate or a .box",
                Method::Grow => "no box is left; lower --spacing and --min-volume, or use --method fit",
                Method::Fit => "the mesh is too small for its spacing",
            });
        }

        let boxes: Vec<NodeBox> = found.iter().map(|item| node_box(item, &frame)).collect();
        let own =
            Quality { iou: report.iou.to_f64(), covered: report.covered.to_f64(), excess: report.excess.to_f64() };
        // Sheets have no volume but that of their voxels.
        let mostly_thin = report.mesh.sheets > 0 && report.mesh.thin_voxels > 0;
        let quality = if mostly_thin { own } else { measure(mesh, &boxes)?.unwrap_or(own) };
        let shortfall = args.target_iou.map_or(0.0, |target| target - quality.iou);
        if shortfall > 0.0 && options.target_iou.is_some_and(|target| report.iou >= target) && retries.next().is_some()
        {
            options.target_iou = S::from_f64((own.iou + shortfall + 0.001).min(1.0));
            continue;
        }
        let Report { nodes, children_outside, mesh: met, .. } = report;
        let spacing = shortest(report.spacing.to_f64() / frame.scale);
        return Ok(Fitted { boxes, nodes, children_outside, quality, spacing, met, seconds });
    }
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
    options.max_boxes = args.max_boxes;
    options.target_iou = args.target_iou.and_then(S::from_f64);
    options.enclose = args.enclose;
    options.effort = args.effort.unwrap_or(options.effort);
    Ok(options)
}

fn run_core<S: Scalar>(
    working: &WorkingMesh<'_, S>,
    options: &Options<S>,
) -> Result<(Vec<CollisionBox<S>>, Report<S>)> {
    let usual = if options.method == boxes::Method::Grow { MAX_BOXES } else { USUAL_CAPACITY };
    let mut found = vec![CollisionBox::default(); options.max_boxes.map_or(usual, |count| count as usize)];
    let mut scratch = scratch(boxes::fit_scratch_size(&working.mesh(), options, found.len())?)?;
    let report = boxes::fit(&working.mesh(), options, &mut scratch, &mut found)?;
    found.truncate(report.boxes);
    Ok((found, report))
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
