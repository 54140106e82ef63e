//! The boxes of all of a mesh's objects together.

use std::borrow::Cow;
use std::collections::HashSet;

use anyhow::{Result, bail};
use gabion_core::Q16;
use gabion_core::boxes::{Grouping, MAX_BOXES};
use gabion_formats::boxes::NodeBox;
use gabion_formats::mesh::Mesh;
use rayon::prelude::*;

use super::args::{Args, Method};
use super::fitting::{self, ObjectFit, USUAL_CAPACITY};
use crate::fit::Totals;
use crate::fit::objects::{share_out, size};
use crate::unseen::normal;

/// Children stand two apart, so a box serves a cube of this side.
const NODE_PITCH: f64 = 2.0;

/// An object is refused if its size alone takes this many times the boxes that it may have.
const HOPELESS: usize = 4;

pub struct Fitted {
    pub boxes: Vec<NodeBox>,
    pub nodes: u32,
    pub children_outside: u32,
    pub totals: Totals,
    pub objects: Vec<ObjectFit>,
}

impl Fitted {
    pub fn new(objects: &[Cow<'_, Mesh>], args: &Args, grouping: Grouping, fixed: bool) -> Result<Self> {
        if matches!(grouping, Grouping::Nodes | Grouping::ChildrenInside) {
            objects.iter().try_for_each(|object| check_size_in_nodes(object, args))?;
        }
        let fit = if fixed { fitting::fit::<Q16> } else { fitting::fit::<f32> };
        let objects = match args.max_boxes {
            None => objects.par_iter().map(|object| fit(object, args, grouping, None)).collect(),
            Some(count) => {
                let sizes = Vec::from_iter(objects.iter().map(|object| size(&object.positions)));
                let fit_share = |index: usize, share| fit(&objects[index], args, grouping, Some(share));
                share_out(count, &sizes, fit_share, |object| object.found.boxes.len())
            }
        }?;

        let mut boxes: Vec<NodeBox> = objects.iter().flat_map(|object| object.found.boxes.iter().copied()).collect();
        if boxes.is_empty() {
            bail!(match args.method {
                _ if grouping == Grouping::SingleNode =>
                    "no box is left within 1.45 of the origin; try --relocate or a .box",
                Method::Grow => "no box is left; lower --spacing and --min-volume, or use --method fit",
                Method::Fit => "the mesh is too small for its spacing",
            });
        }
        if objects.len() > 1 {
            // Objects may share a node.
            boxes.sort_by_key(|item| (item.node != [0; 3], item.node));
        }
        let children = boxes.iter().map(|item| item.node).filter(|&node| node != [0; 3]).collect::<HashSet<_>>().len();
        Ok(Self {
            boxes,
            nodes: if grouping == Grouping::None { 0 } else { 1 + children as u32 },
            children_outside: objects
                .iter()
                .map(|object| object.found.children_outside)
                .sum::<u32>()
                .min(children as u32),
            totals: Totals::of(&objects),
            objects,
        })
    }
}

/// Refuses an object that spans far more nodes than it may have boxes. Its unit is most likely not a node.
fn check_size_in_nodes(mesh: &Mesh, args: &Args) -> Result<()> {
    let [low, high] = mesh.bounds();
    let (mut area, mut volume) = (0.0, 0.0);
    for corners in mesh.triangles.iter().map(|triangle| triangle.map(|index| mesh.positions[index as usize])) {
        let normal = normal(corners);
        area += normal.iter().map(|part| part * part).sum::<f64>().sqrt() / 2.0;
        volume +=
            (0..3).map(|axis| normal[axis] * (corners[0][axis] - (low[axis] + high[axis]) / 2.0)).sum::<f64>() / 6.0;
    }
    let sides = [0, 1, 2].map(|axis| high[axis] - low[axis]);
    let around: f64 = sides.iter().map(|side| (side / NODE_PITCH).ceil().max(1.0)).product();
    // Both sides of a wall share a box.
    let needed = (area / 2.0 / NODE_PITCH.powi(2)).max(volume.abs() / NODE_PITCH.powi(3)).min(around);
    let allowed = if args.method == Method::Grow { MAX_BOXES } else { args.max_boxes.unwrap_or(0) as usize };
    if needed > (HOPELESS * allowed.max(USUAL_CAPACITY)).min(MAX_BOXES) as f64 {
        let [x, y, z] = sides;
        bail!(
            "the mesh spans {x:.0} × {y:.0} × {z:.0} nodes, and would take some {needed:.0} boxes; use --scale if one unit \
             of the mesh is not one node{}",
            if needed <= MAX_BOXES as f64 { ", or raise --max-boxes" } else { "" }
        );
    }
    Ok(())
}
