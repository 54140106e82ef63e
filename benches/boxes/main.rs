//! The box fitters, voxelizing and node groups included, beside parry3d's convex decomposition.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/meshes.rs"]
mod meshes;

use common::{Bench, compare, data_files, note};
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

fn time(bench: &mut Bench, label: &str, model: &Model, change: impl FnOnce(&mut Options<f32>)) -> Option<f64> {
    let mut options = Options::default();
    options.grouping = Grouping::Nodes;
    change(&mut options);
    let mut found = [CollisionBox::default(); 256];
    let mut scratch = Box::new_uninit_slice(boxes::fit_scratch_size(&model.mesh(), &options, found.len()).unwrap());
    let mut job = || boxes::fit(&model.mesh(), &options, &mut scratch, &mut found).unwrap();
    let seconds = bench.time(&format!("boxes/{label}"), &mut job)?;
    let report = job();
    let mebibytes = scratch.len() as f64 / f64::from(1 << 20);
    note(
        label,
        format_args!("{} boxes, IoU {:.3} on its voxels, {mebibytes:.1} MiB of scratch", report.boxes, report.iou),
    );
    Some(seconds)
}

fn main() {
    let mut bench = Bench::from_args();
    for model in Model::read_all(data_files("meshes", "obj")) {
        let (name, vertices) = (&model.name, model.parry_vertices());
        let decompose = || VHACD::decompose(&VHACDParameters::default(), &vertices, &model.triangles, false);
        let peer = bench.time(&format!("boxes/parry, {name}"), decompose);
        let (grow, fit) = (format!("grow, {name}"), format!("fit, {name}"));
        compare(&grow, time(&mut bench, &grow, &model, |options| options.method = Method::Grow), "parry3d VHACD", peer);
        let ours = time(&mut bench, &fit, &model, |options| options.max_boxes = Some(boxgen_count(name)));
        compare(&fit, ours, "parry3d VHACD", peer);
    }

    let [usual, tenfold] = [(20_000, 0.05, "20k triangles at 0.05"), (200_000, 0.0232, "200k triangles at 0.0232")]
        .map(|(triangles, spacing, size)| {
            let (model, label) = (Model::ball(triangles), format!("fit, {size}"));
            let ours = time(&mut bench, &label, &model, |options| {
                (options.max_boxes, options.spacing) = (Some(25), Some(spacing))
            });
            compare(&label, ours, "floor", bench.time(&format!("boxes/{label}/floor"), || model.read_once()));
            ours
        });
    compare("fit, usual size", usual, "ten times the size", tenfold);
}
