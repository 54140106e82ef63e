//! The box fitters, voxelizing and node groups included, beside parry3d's convex decomposition.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/meshes.rs"]
mod meshes;

use common::{Bench, Cost, beside_floor, compare, data_files, growth, note, size};
use gabion_core::boxes::{self, CollisionBox, Grouping, Method, Options};
use meshes::Model;
use parry3d::transformation::vhacd::{VHACD, VHACDParameters};

/// How many boxes Boxgen makes of some well-known meshes.
fn boxgen_count(name: &str) -> u32 {
    match name {
        "spot" => 50,
        "cow" => 29,
        "homer" => 26,
        _ => 25,
    }
}

fn cost(bench: &mut Bench, label: &str, model: &Model, change: impl FnOnce(&mut Options<f32>)) -> Option<Cost> {
    let mut options = Options::default();
    options.grouping = Grouping::Nodes;
    change(&mut options);
    let mut found = [CollisionBox::default(); 256];
    let mut scratch = Box::new_uninit_slice(boxes::fit_scratch_size(&model.mesh(), &options, found.len()).unwrap());
    let mut job = || boxes::fit(&model.mesh(), &options, &mut scratch, &mut found).unwrap();
    let seconds = bench.time(&format!("boxes/{label}"), &mut job)?;
    let report = job();
    note(
        label,
        format_args!("{} boxes, IoU {:.3} on its voxels, {} of scratch", report.boxes, report.iou, size(scratch.len())),
    );
    Some(Cost { seconds, bytes: scratch.len() })
}

fn main() {
    let mut bench = Bench::from_args();
    for model in Model::read_all(data_files("meshes", "obj")) {
        let (name, vertices) = (&model.name, model.parry_vertices());
        let decompose = || VHACD::decompose(&VHACDParameters::default(), &vertices, &model.triangles, false);
        let peer = bench.time(&format!("boxes/parry, {name}"), decompose);
        for (method, label, max_boxes) in [(Method::Grow, "grow", None), (Method::Fit, "fit", Some(boxgen_count(name)))]
        {
            let label = format!("{label}, {name}");
            let ours =
                cost(&mut bench, &label, &model, |options| (options.method, options.max_boxes) = (method, max_boxes));
            compare(&label, ours.map(|cost| cost.seconds), "parry3d VHACD", peer);
        }
    }

    for (method, name) in [(Method::Grow, "grow"), (Method::Fit, "fit")] {
        let costs = [(20_000, 0.05), (200_000, 0.0232)].map(|(triangles, spacing)| {
            let (model, label) =
                (Model::ball(triangles), format!("{name}, ball of {triangles} triangles at {spacing}"));
            let ours = cost(&mut bench, &label, &model, |options| {
                (options.method, options.max_boxes, options.spacing) = (method, Some(25), Some(spacing))
            });
            let floor = bench.time(&format!("boxes/{label}/floor"), || model.read_once());
            beside_floor(&label, ours.map(|cost| cost.seconds), floor);
            ours
        });
        growth(&format!("{name}, ball"), "triangles and voxels", costs);
    }
}
