//! Fence layouts, and built fences as JSON, OBJ and GLB.

mod json;
mod layout;
mod mesh;

use gabion_core::fence::{Block, Piece, Pole, SliceOptions};
use gabion_core::{Aabb, Error, Scalar};

pub use json::{cable_json, write_json};
pub use layout::{Break, Layout, LayoutPole, MAX_PIECES};
pub use mesh::{CableMesh, write_glb, write_obj};

/// A built fence, in the order of its layout.
#[derive(Debug)]
pub struct Built<S> {
    pub poles: Vec<(Block, Pole<S>)>,
    pub spans: Vec<BuiltSpan<S>>,
}

#[derive(Debug)]
pub struct BuiltSpan<S> {
    /// Level by level, from the span's first pole to its second.
    pub pieces: Vec<Piece<S>>,
    /// An earlier span joins the same poles, so this one is not drawn.
    pub repeated: bool,
}

impl<S> Built<S> {
    /// The pieces of each cable: by span, then by level.
    pub fn cables(&self) -> impl Iterator<Item = &[Piece<S>]> {
        self.spans.iter().flat_map(|span| span.pieces.chunk_by(|a, b| a.level == b.level))
    }

    /// The number and the pieces of each span that is drawn.
    pub fn distinct_spans(&self) -> impl Iterator<Item = (usize, &[Piece<S>])> {
        self.spans
            .iter()
            .enumerate()
            .filter(|(_, span)| !span.repeated)
            .map(|(number, span)| (number, &span.pieces[..]))
    }
}

/// A block and an offset as one point. A double holds every such sum exactly.
pub fn world<S: Scalar>(block: Block, offset: [S; 3]) -> [f64; 3] {
    std::array::from_fn(|axis| f64::from(block[axis]) + offset[axis].to_f64())
}

/// The collision boxes of a piece, in world coordinates.
///
/// # Panics
/// If the piece is not one that a fence gave, or the options are not valid.
pub fn world_boxes<S: Scalar>(piece: &Piece<S>, options: &SliceOptions<S>) -> Vec<[f64; 6]> {
    let mut boxes = vec![Aabb::default(); 16];
    let count = loop {
        match piece.slices(options, &mut boxes) {
            Err(Error::OutputTooSmall { needed }) => boxes.resize(needed, Aabb::default()),
            counted => break counted.expect("the piece and the options are valid"),
        }
    };
    let corners = boxes[..count].iter().map(|slice| [slice.min, slice.max].map(|corner| world(piece.block, corner)));
    corners.map(|[[x0, y0, z0], [x1, y1, z1]]| [x0, y0, z0, x1, y1, z1]).collect()
}
