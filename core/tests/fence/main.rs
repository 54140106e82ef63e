//! The fence module against exact arithmetic, brute force and a plain model.
#![cfg(feature = "fence")]

#[path = "../checksum/mod.rs"]
mod checksum;
mod mesh;
mod pick;
mod rotation;
mod save;
mod slices;
mod state;
mod traverse;

use std::mem::MaybeUninit;

use gabion_core::fence::{Block, Cable, Capacity, Fence, Options, Piece, Position, Span};
use gabion_core::{Error, Q16, Scalar};
use proptest::prelude::*;

const ONE: i32 = 1 << 16;
const ROOMY: Capacity = Capacity { poles: 64, spans: 128, breaks: 512 };

type Point = [f64; 3];

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(6);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn scalar<S: Scalar>(value: f64) -> S {
    S::from_f64(value).unwrap()
}

fn position<S: Scalar>(block: Block, offset: Point) -> Position<S> {
    Position { block, offset: offset.map(scalar) }
}

fn world<S: Scalar>(block: Block, offset: [S; 3]) -> Point {
    std::array::from_fn(|axis| f64::from(block[axis]) + offset[axis].to_f64())
}

fn minus(a: Point, b: Point) -> Point {
    std::array::from_fn(|axis| a[axis] - b[axis])
}

fn along(start: Point, direction: Point, distance: f64) -> Point {
    std::array::from_fn(|axis| start[axis] + direction[axis] * distance)
}

fn dot(a: Point, b: Point) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

fn cross(a: Point, b: Point) -> Point {
    std::array::from_fn(|axis| a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3])
}

fn length(vector: Point) -> f64 {
    dot(vector, vector).sqrt()
}

fn unit(vector: Point) -> Point {
    vector.map(|value| value / length(vector))
}

fn cable<S: Scalar>([from, to]: Span, height: f64, width: f64) -> Cable<S> {
    let offset = [0.5, height, 0.5];
    Cable { from: position(from, offset), to: position(to, offset), width: scalar(width), seed: 7 }
}

fn ends<S: Scalar>(cable: &Cable<S>) -> [Point; 2] {
    [cable.from, cable.to].map(|end| world(end.block, end.offset))
}

fn any_span(reach: i32) -> impl Strategy<Value = Span> {
    [[-reach..=reach, -reach..=reach, -reach..=reach], [-reach..=reach, -reach..=reach, -reach..=reach]]
        .prop_filter("the poles differ", |[from, to]| from != to)
}

fn any_cable() -> impl Strategy<Value = Cable<Q16>> {
    let height = prop_oneof![Just(0.5), Just(1.0), 0.0..3.0];
    (any_span(6), height, 0.01..0.3).prop_map(|(span, height, width)| cable(span, height, width))
}

fn memory(capacity: &Capacity) -> &'static mut [MaybeUninit<u8>] {
    Box::leak(Box::new_uninit_slice(Fence::memory_size(capacity).unwrap()))
}

#[track_caller]
fn assert_done_now_or_before(edit: Result<(), Error>) {
    assert!(matches!(edit, Ok(()) | Err(Error::AlreadyExists)), "{edit:?}");
}

/// A fence with default options and these spans.
fn fence_of(spans: &[Span]) -> Fence<'static> {
    let mut fence = Fence::new(&ROOMY, &Options::<Q16>::default(), memory(&ROOMY)).unwrap();
    for &[from, to] in spans {
        assert_done_now_or_before(fence.add_pole(from));
        assert_done_now_or_before(fence.add_pole(to));
        assert_done_now_or_before(fence.add_span(from, to, |_| false));
    }
    fence
}

/// Every piece, span by span.
fn all_pieces(fence: &Fence<'_>) -> Vec<Piece<Q16>> {
    let mut pieces = Vec::new();
    fence.spans().for_each(|[from, to]| fence.span_pieces(from, to, |piece| pieces.push(piece)).unwrap());
    pieces
}

/// Breaks the pieces that `choices` fall on.
fn break_some(fence: &mut Fence<'_>, choices: &[prop::sample::Index]) {
    let pieces = all_pieces(fence);
    for choice in choices {
        assert_done_now_or_before(fence.break_piece(&choice.get(&pieces).id()));
    }
}
