//! Traversal beside a floating-point loop, the cost per block of slices and meshes, and a fence at two sizes.

#[path = "../common/mod.rs"]
mod common;
mod peer;

use std::hint::black_box;
use std::mem::MaybeUninit;

use common::{Bench, Cost, beside_floor, compare, growth, note};
use gabion_core::Aabb;
use gabion_core::fence::{
    self, Block, Cable, Capacity, Crossing, Fence, MAX_MESH_INDICES, MAX_MESH_VERTICES, Options, PickOptions, Piece,
    Position, SliceOptions, Vertex,
};
use gabion_formats::fence::Layout;
use peer::{Point, amanatides_woo};

/// Too many steps for a branch predictor to learn by heart.
const STEPS: usize = 400_000;

/// Numbers from −1 to 1.
fn random_numbers() -> impl FnMut() -> f32 {
    let mut state = 1u64;
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 32) as i32 as f32 / i32::MAX as f32
    }
}

fn at(offset: Point) -> Position<f32> {
    Position { block: [0; 3], offset }
}

/// Lines in all directions, up to `reach` blocks along each axis.
fn lines(reach: usize) -> Vec<[Point; 2]> {
    let mut random = random_numbers();
    let line = |_| {
        let from = [(); 3].map(|()| 100.0 * random());
        [from, from.map(|start| start + reach as f32 * random())]
    };
    (0..STEPS * 2 / (3 * reach)).map(line).collect()
}

/// Times a job that writes each line's results to one buffer, as an engine would.
fn time_lines<T: Clone + Default>(
    bench: &mut Bench,
    name: &str,
    lines: &[[Point; 2]],
    job: impl Fn(Point, Point, &mut [T]),
) -> Option<f64> {
    let mut results = vec![T::default(); 1024];
    bench.time(name, || lines.iter().for_each(|&[from, to]| job(from, to, black_box(&mut results))))
}

fn fill<T>(slots: &mut [T], items: impl Iterator<Item = T>) {
    slots.iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
}

fn peer_blocks(from: Point, to: Point, slots: &mut [Block]) {
    let mut slots = slots.iter_mut();
    amanatides_woo(from, to, |block, _| slots.next().into_iter().for_each(|slot| *slot = block));
}

fn peer_crossings(from: Point, to: Point, slots: &mut [Crossing<f32>]) {
    let (mut slots, mut last) = (slots.iter_mut(), from);
    amanatides_woo(from, to, |block, share| {
        let next = std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * share);
        let [entry, exit] =
            [last, next].map(|point: Point| std::array::from_fn(|axis| point[axis] - block[axis] as f32));
        slots.next().into_iter().for_each(|slot| *slot = Crossing { block, entry, exit });
        last = next;
    });
}

fn traversal(bench: &mut Bench, reach: usize) {
    let lines = lines(reach);
    let name = format!("fence/blocks on {} lines of reach {reach}", lines.len());
    let ours =
        time_lines(bench, &name, &lines, |from, to, slots| fill(slots, fence::blocks(&at(from), &at(to)).unwrap()));
    let peer = time_lines(bench, &format!("{name}/peer"), &lines, peer_blocks);
    compare(&name, ours, "Amanatides–Woo in f32", peer);

    let name = format!("fence/blocks with entry and exit points on {} lines of reach {reach}", lines.len());
    let ours =
        time_lines(bench, &name, &lines, |from, to, slots| fill(slots, fence::traverse(&at(from), &at(to)).unwrap()));
    let peer = time_lines(bench, &format!("{name}/peer"), &lines, peer_crossings);
    compare(&name, ours, "Amanatides–Woo in f32", peer);
}

/// A powered fence that winds over hills, in rows of 32 poles.
fn build<'a>(capacity: &Capacity, memory: &'a mut [MaybeUninit<u8>]) -> Fence<'a> {
    let mut fence = Fence::new(capacity, &Options::<f32>::default(), memory).unwrap();
    let (mut random, mut last) = (random_numbers(), None);
    for index in 0..capacity.poles as i32 {
        let (row, column) = (index / 32, if index / 32 % 2 == 0 { index % 32 } else { 31 - index % 32 });
        let pole = [12 * column, 0, 12 * row].map(|value| value + (4.0 * random()) as i32);
        fence.add_pole(pole).unwrap();
        match last.replace(pole) {
            Some(last) => fence.add_span(last, pole, |_| false).unwrap(),
            None => fence.set_powered(pole, true).unwrap(),
        }
    }
    fence
}

fn per_item(job: &str, seconds: Option<f64>, items: usize, item: &str) {
    if let Some(seconds) = seconds {
        note(job, format_args!("{:.0} ns a {item}", seconds * 1e9 / items as f64));
    }
}

/// Times a job that fills `results` for each piece, beside only writing that much.
fn per_piece<T: Copy>(
    bench: &mut Bench,
    name: &str,
    pieces: &[Piece<f32>],
    mut results: T,
    job: impl Fn(&Piece<f32>, &mut T),
) -> Option<f64> {
    let ours = bench.time(name, || pieces.iter().for_each(|piece| job(piece, black_box(&mut results))));
    let copy = results;
    let floor = bench.time_only(&format!("{name}/floor"), || {
        pieces.iter().for_each(|piece| *black_box(&mut results) = *black_box((*piece, &copy)).1);
    });
    beside_floor(name, ours, floor);
    per_item(name, ours, pieces.len(), "block");
    ours
}

fn geometry(bench: &mut Bench, input: &str, pieces: &[Piece<f32>]) -> [Option<f64>; 2] {
    let name = |job: &str| format!("fence/{job}, {input}");
    let slices = per_piece(bench, &name("16 slices a block"), pieces, [Aabb::default(); 16], |piece, boxes| {
        piece.slices(&SliceOptions::default(), boxes).unwrap();
    });
    let buffers = ([Vertex::default(); MAX_MESH_VERTICES], [0; MAX_MESH_INDICES]);
    let meshes = per_piece(bench, &name("meshes"), pieces, buffers, |piece, (vertices, indices)| {
        piece.mesh(vertices, indices).unwrap();
    });
    [slices, meshes]
}

fn layout_pieces(layout: &Layout) -> Vec<Piece<f32>> {
    let cables = (0..layout.spans.len()).flat_map(|span| {
        layout.cable_heights.iter().map(move |&height| {
            let [from, to] =
                layout.span_blocks(span).map(|block| Position { block, offset: [0.5, height as f32, 0.5] });
            Cable { from, to, width: layout.cable_width as f32, seed: layout.seed }
        })
    });
    cables.flat_map(|cable| cable.pieces().unwrap()).collect()
}

const WHOLE_JOBS: [&str; 6] = ["build", "slices", "meshes", "200 picks", "200 touches", "break and mend"];

/// Gives the costs of [`WHOLE_JOBS`].
fn whole_fence(bench: &mut Bench, spans: u32) -> [Option<Cost>; 6] {
    let name = |job: &str| format!("fence/{job}, {spans} spans");
    let capacity = Capacity { poles: spans + 1, spans, breaks: 1 };
    let mut memory = Box::new_uninit_slice(Fence::memory_size(&capacity).unwrap());
    let built = bench.time(&name("build"), || build(&capacity, &mut memory).counts());
    per_item(&name("build"), built, spans as usize, "span");

    let mut fence = build(&capacity, &mut memory);
    let mut pieces = Vec::new();
    fence.pieces_in([i32::MIN; 3], [i32::MAX; 3], |piece: Piece<f32>| pieces.push(piece));
    let [slices, meshes] = geometry(bench, &format!("{spans} spans"), &pieces);

    let targets: Vec<_> = pieces.iter().step_by(pieces.len() / 200).collect();
    let pick = |piece: &Piece<f32>| {
        let eye =
            Position { block: piece.block, offset: [piece.entry[0] - 2.0, piece.entry[1] + 1.0, piece.entry[2] - 2.0] };
        fence.pick(&eye, [2.0, -1.0, 2.0], &PickOptions::default()).unwrap().is_some()
    };
    let picked = bench.time(&name("pick"), || targets.iter().filter(|piece| pick(piece)).count());
    per_item(&name("pick"), picked, targets.len(), "ray");

    let (body, options) = (Aabb { min: [0.2, 0.0, 0.2], max: [0.8, 1.8, 0.8] }, SliceOptions::default());
    let touch = |piece: &Piece<f32>| fence.touch(piece.block, &body, &options).unwrap().is_some();
    let touched = bench.time(&name("touch"), || targets.iter().filter(|piece| touch(piece)).count());
    per_item(&name("touch"), touched, targets.len(), "box");

    let id = pieces[1].id();
    let cut = bench.time(&name("break and mend at the source"), || (fence.break_piece(&id), fence.mend_piece(&id)));
    per_item(&name("break and mend at the source"), cut, spans as usize, "live span");
    [built, slices, meshes, picked, touched, cut].map(|seconds| Cost::new(seconds, memory.len()))
}

fn main() {
    let bench = &mut Bench::from_args();
    [10, 100].into_iter().for_each(|reach| traversal(bench, reach));
    let [usual, tenfold] = [1000, 10_000].map(|spans| whole_fence(bench, spans));
    for (index, job) in WHOLE_JOBS.into_iter().enumerate() {
        growth(job, "spans", [usual[index], tenfold[index]]);
    }
    for path in common::data_files("fences", "json") {
        let layout = gabion_formats::text::read_with(&path, Layout::parse).unwrap();
        geometry(bench, &path.file_stem().unwrap().to_string_lossy(), &layout_pieces(&layout));
    }
}
