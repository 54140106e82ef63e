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
    let usual = if options.method == Method::Grow { 4096 } else { 256 };
    let mut found = vec![CollisionBox::default(); usual.max(options.max_boxes.unwrap_or(0) as usize)];
    let mut scratch = Box::new_uninit_slice(boxes::fit_scratch_size(&model.mesh(), &options, found.len()).unwrap());
    let mut job = || boxes::fit(&model.mesh(), &options, &mut scratch, &mut found).unwrap();
    let seconds = bench.time(&format!("boxes/{label}"), &mut job)?;
    let report = job();
    note(
        label,
        format_args!(
            "{} boxes, IoU {:.3} by its own report, {} of scratch",
            report.boxes,
            report.iou,
            size(scratch.len())
        ),
    );
    Some(Cost { seconds, bytes: scratch.len() })
}

fn main() {
    let mut bench = Bench::from_args();
    for model in Model::read_all(data_files("meshes", "obj")) {
        let (name, vertices) = (&model.name, model.parry_vertices());
        let decompose = || VHACD::decompose(&VHACDParameters::default(), &vertices, &model.triangles, false);
        let peer = bench.time_only(&format!("boxes/parry, {name}"), decompose);
        for (method, label, max_boxes) in [(Method::Grow, "grow", None), (Method::Fit, "fit", Some(boxgen_count(name)))]
        {
            let label = format!("{label}, {name}");
            let ours =
                cost(&mut bench, &label, &model, |options| (options.method, options.max_boxes) = (method, max_boxes));
            compare(&label, ours.map(|cost| cost.seconds), "parry3d VHACD", peer);
        }
    }

    // Each voxel that `grow` leaves out seeds a box of up to `min_volume`, so that volume in voxels is part of its work.
    type Change = fn(&mut Options<f32>, f32);
    let jobs: [(&str, Change); 3] = [
        ("fit", |options, _| options.max_boxes = Some(25)),
        ("grow, `min_volume` of 80 voxels", |options, spacing| {
            (options.method, options.min_volume) = (Method::Grow, 80.0 * spacing.powi(3));
        }),
        ("grow, `min_volume` of 80 and 800 voxels", |options, _| options.method = Method::Grow),
    ];
    for (name, change) in jobs {
        let costs = [(20_000, 0.05), (200_000, 0.0232)].map(|(triangles, spacing)| {
            let (model, label) =
                (Model::ball(triangles), format!("{name}, ball of {triangles} triangles at {spacing}"));
            let ours = cost(&mut bench, &label, &model, |options| {
                options.spacing = Some(spacing);
                change(options, spacing);
            });
            let floor = bench.time_only(&format!("boxes/{label}/floor"), || model.read_once());
            beside_floor(&label, ours.map(|cost| cost.seconds), floor);
            ours
        });
        growth(name, "triangles and voxels", costs);
    }

    // The grid is fine enough for each box to find something to cover.
    let model = Model::ball(20_000);
    let costs = [100, 1000].map(|count| {
        cost(&mut bench, &format!("fit, ball in {count} boxes"), &model, |options| {
            (options.spacing, options.max_boxes) = (Some(0.0232), Some(count));
        })
    });
    growth("fit", "boxes", costs);
}
