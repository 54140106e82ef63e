//! The page of a fence: poles, cables, breaks and boxes.

use std::path::Path;

use gabion_core::Scalar;
use gabion_core::fence::{Block, Flags, Piece, Pole, SliceOptions};
use gabion_formats::fence::{Built, CableMesh, Layout, world, world_boxes};

use super::Report;
use crate::view::{self, Layer, Page};

/// More would make a page that a browser struggles with.
const MAX_PIECES: usize = 50_000;
const MAX_BOXES: usize = 200_000;
const MAX_POLES: usize = 20_000;

const POLE_RADIUS: f64 = 0.14;

pub fn page<S: Scalar>(
    path: &Path,
    layout: &Layout,
    built: &Built<S>,
    slicing: &SliceOptions<S>,
    report: &Report,
) -> Page {
    let mut page = Page::new(path.file_name().unwrap_or_default().display());
    page.figure("Poles", report.poles).figure("Spans", report.spans).figure("Cables", report.cables);
    page.figure("Pieces", report.pieces).figure("Broken", report.broken).figure("Live", report.live);
    page.figure("Boxes", report.boxes);
    report.warnings.iter().for_each(|warning| _ = page.note(warning));
    if report.pieces > MAX_PIECES || report.boxes > MAX_BOXES || report.poles > MAX_POLES {
        page.note(format_args!(
            "Only the first {MAX_POLES} poles, {MAX_PIECES} pieces and {MAX_BOXES} boxes are drawn."
        ));
    }

    let pieces: Vec<&Piece<S>> = built.distinct_spans().flat_map(|(_, pieces)| pieces).take(MAX_PIECES).collect();
    add_poles(page.layer("Poles", view::GREY), &built.poles, &layout.cable_heights);
    for (name, colour, live) in [("Live cables", view::YELLOW, true), ("Dead cables", view::BLUE, false)] {
        let mesh =
            CableMesh::new(pieces.iter().copied().filter(|piece| piece.flags.contains(Flags::LIVE) == live), [0; 3]);
        if !mesh.triangles.is_empty() {
            page.layer(name, colour).triangles(&mesh.positions, &mesh.triangles);
        }
    }
    if report.broken > 0 {
        add_breaks(page.layer("Breaks", view::RED), &pieces);
    }
    let boxes = pieces.iter().flat_map(|piece| world_boxes(piece, slicing)).take(MAX_BOXES);
    page.layer("Boxes", view::GREEN).opacity(0.15).wire_boxes(boxes);
    if !layout.obstacles.is_empty() {
        page.layer("Obstacles", view::GREY).boxes(layout.obstacles.iter().take(MAX_BOXES).map(|&at| block_box(at)));
    }
    page
}

fn block_box(at: Block) -> [f64; 6] {
    std::array::from_fn(|index| f64::from(at[index % 3]) + (index / 3) as f64)
}

/// Each pole is a wedge that points the way it faces; a source of power is orange.
fn add_poles<S: Scalar>(layer: &mut Layer, poles: &[(Block, Pole<S>)], heights: &[f64]) {
    const WEDGE: [[u32; 3]; 8] =
        [[0, 1, 2], [3, 5, 4], [0, 3, 4], [0, 4, 1], [1, 4, 5], [1, 5, 2], [2, 5, 3], [2, 3, 0]];
    let ends =
        heights.iter().fold([0.0f64, 1.0], |[low, high], height| [low.min(height - 0.25), high.max(height + 0.25)]);
    for (at, pole) in poles.iter().take(MAX_POLES) {
        let [x, y, z] = world(*at, [0.5f32, 0.0, 0.5]);
        let corners: [[f64; 3]; 6] = std::array::from_fn(|index| {
            let (sine, cosine) = (pole.rotation_degrees.to_f64() + 120.0 * index as f64).to_radians().sin_cos();
            let radius = if index % 3 == 0 { 2.0 * POLE_RADIUS } else { POLE_RADIUS };
            [x + radius * cosine, y + ends[index / 3], z + radius * sine]
        });
        layer.colour(if pole.powered { view::ORANGE } else { view::GREY }).triangles(&corners, &WEDGE);
    }
}

/// The block of each missing piece, and a dot where sparks fly.
fn add_breaks<S: Scalar>(layer: &mut Layer, pieces: &[&Piece<S>]) {
    layer.wire_boxes(
        pieces.iter().filter(|piece| piece.flags.contains(Flags::BROKEN)).map(|piece| block_box(piece.block)),
    );
    for piece in pieces {
        for (end, bent) in [(0, Flags::BENT_ENTRY), (2, Flags::BENT_EXIT)] {
            if piece.flags.contains(Flags::LIVE | bent) {
                layer.points(piece.centre_line().map(|line| world(piece.block, line[end])));
            }
        }
    }
}
