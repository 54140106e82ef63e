//! Hulls and oriented boxes, voxelizing included, beside V-HACD 4 and parry3d's convex decomposition.

#[path = "../common/mod.rs"]
mod common;
mod fitters;
mod iou;
#[path = "../common/meshes.rs"]
mod meshes;

use std::time::Instant;

use common::{Bench, Cost, best_so_far, data_files, duration, growth, times};
use fitters::Fitted;
use gabion_core::shapes::{Kind, Options};
use meshes::Model;
use parry3d::math::{Rotation, Vector};
use parry3d::shape::Cuboid;

const JOBS: [(&str, Kind, bool); 3] =
    [("hulls", Kind::Hull, false), ("boxes", Kind::Box, false), ("enclosing", Kind::Hull, true)];

#[derive(Clone, Copy)]
struct Score {
    seconds: f64,
    iou: f64,
    /// How many parts there are, unless that is as many as were asked for.
    other_count: Option<usize>,
}

/// The scores of [`JOBS`], V-HACD and parry3d. One that was filtered out or is not installed has none.
type Row = [Option<Score>; 5];

fn options(kind: Kind, enclose: bool, count: u32) -> Options {
    let mut options = Options::default();
    (options.kind, options.enclose, options.max_parts) = (kind, enclose, Some(count));
    options
}

fn models() -> Vec<Model> {
    let house = || Model::read_all(vec![concat!(env!("CARGO_MANIFEST_DIR"), "/../samples/house.obj").into()]).remove(0);
    let mut turned = Model { name: "turned house".to_owned(), ..house() };
    let (sin, cos) = 30_f32.to_radians().sin_cos();
    for [x, y, z] in &mut turned.vertices {
        (*y, *z) = (cos * *y - sin * *z, sin * *y + cos * *z);
        (*z, *x) = (cos * *z - sin * *x, sin * *z + cos * *x);
    }
    Model::read_all(data_files("meshes", "obj")).into_iter().chain([house(), turned]).collect()
}

/// A heap of 11³ turned blocks that touch. A fit of one animal would run out of things to add long before 1000 parts.
fn rubble() -> Model {
    let (corners, faces) = Cuboid::new(Vector::new(0.5, 0.4, 0.3)).to_trimesh();
    let mut heap = Model { name: "rubble".to_owned(), vertices: Vec::new(), triangles: Vec::new() };
    for block in 0..11 * 11 * 11 {
        let place = Vector::from([block % 11, block / 11 % 11, block / 121].map(|step| step as f32));
        let turn = Rotation::from_scaled_axis([1.3, 2.9, 4.7].map(|rate| 2.0 * (rate * block as f32).sin()).into());
        heap.triangles.extend(faces.iter().map(|face| face.map(|index| index + heap.vertices.len() as u32)));
        heap.vertices.extend(corners.iter().map(|&corner| (place + turn * corner).to_array()));
    }
    heap
}

fn measure(bench: &mut Bench, model: &Model, count: u32) -> Row {
    let name = |fitter: &str| format!("shapes/{fitter}, {}, {count} parts", model.name);
    let [hulls, boxes, enclosing] =
        JOBS.map(|(job, kind, enclose)| fitters::gabion(bench, &name(job), model, &options(kind, enclose, count)));
    let vhacd = fitters::vhacd(bench, &name("V-HACD"), model, count);
    let parry = fitters::parry(bench, &name("parry"), model, count);

    let solid = fitters::surface(&model.vertices, &model.triangles);
    [hulls, boxes, enclosing, vhacd, parry].map(|fitted| {
        let Fitted { seconds, parts } = fitted?;
        let other_count = Some(parts.len()).filter(|&made| made != count as usize);
        Some(Score { seconds, iou: iou::iou([&solid, &parts.concat()]), other_count })
    })
}

fn mean(rows: &[Row]) -> Row {
    std::array::from_fn(|column| {
        let scores: Vec<Score> = rows.iter().map(|row| row[column]).collect::<Option<_>>()?;
        let mean_of = |figure: fn(&Score) -> f64| scores.iter().map(figure).sum::<f64>() / scores.len() as f64;
        Some(Score { seconds: mean_of(|score| score.seconds), iou: mean_of(|score| score.iou), other_count: None })
    })
}

fn print_row(name: &str, count: u32, row: &Row) {
    if row.iter().all(Option::is_none) {
        return;
    }
    let cell = |Score { seconds, iou, other_count }| {
        let made = other_count.map(|made| format!(" ({made})")).unwrap_or_default();
        format!("{iou:.3}{made}, {}", duration(seconds))
    };
    let cells = row.map(|score| score.map_or("skipped".to_owned(), cell)).join(" | ");
    let [hulls, boxes, enclosing, vhacd, _] = *row;
    let speeds = [hulls, boxes, enclosing].map(|ours| Some(times(vhacd?.seconds / ours?.seconds)));
    let speeds = speeds.map(|speed| speed.unwrap_or("–".to_owned())).join(", ");
    println!("parts | {name}, {count} | {cells} | {speeds} |");
}

/// Hundreds of parts take too long for criterion's samples, so each count is timed twice.
fn grow_tenfold(bench: &Bench, model: &Model, job: &str, kind: Kind, count: u32) {
    let name = |count| format!("shapes/growth, {job}, {count} parts");
    if !bench.wants(&name(count)) {
        return;
    }
    let [(few, usual), (many, tenfold)] = [count, 10 * count].map(|count| {
        let [(first, _), (second, (parts, bytes))] = [(); 2].map(|()| {
            let start = Instant::now();
            let fitted = fitters::fit(model, &options(kind, false, count));
            (start.elapsed().as_secs_f64(), fitted)
        });
        (parts.len(), Cost { seconds: best_so_far(&name(count), first.min(second)), bytes })
    });
    growth(&format!("{job}, {}, {few} to {many}", model.name), "parts", [Some(usual), Some(tenfold)]);
}

fn main() {
    let (mut bench, models) = (Bench::from_args(), models());
    for count in [8, 32] {
        let rows: Vec<Row> = models.iter().map(|model| measure(&mut bench, model, count)).collect();
        for (model, row) in models.iter().zip(&rows) {
            print_row(&model.name, count, row);
        }
        print_row("mean", count, &mean(&rows));
    }
    for (job, kind, _) in &JOBS[..2] {
        for count in [8, 32, 100] {
            grow_tenfold(&bench, &rubble(), job, *kind, count);
        }
    }
}
