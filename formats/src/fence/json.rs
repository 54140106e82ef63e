//! Writes a built fence as JSON, one cable a line.

use std::io::{self, Write};

use gabion_core::Scalar;
use gabion_core::fence::{Block, Flags, Piece, SliceOptions};
use serde::{Serialize, Serializer as _};

use super::{Built, world, world_boxes};

#[derive(Serialize)]
struct PoleRecord {
    at: Block,
    rotation_degrees: f64,
}

#[derive(Serialize)]
struct CableRecord {
    from: [f64; 3],
    to: [f64; 3],
    blocks: Vec<BlockRecord>,
}

#[derive(Serialize)]
struct BlockRecord {
    at: Block,
    entry: [f64; 3],
    exit: [f64; 3],
    broken: bool,
    live: bool,
    boxes: Vec<[f64; 6]>,
}

/// One item of `cables`, from the pieces of a cable. Cables can be turned into text side by side.
///
/// # Panics
/// If there is no piece, and as [`world_boxes`] does.
pub fn cable_json<S: Scalar>(pieces: &[Piece<S>], options: &SliceOptions<S>) -> String {
    let block = |piece: &Piece<S>| BlockRecord {
        at: piece.block,
        entry: world(piece.block, piece.entry),
        exit: world(piece.block, piece.exit),
        broken: piece.flags.contains(Flags::BROKEN),
        live: piece.flags.contains(Flags::LIVE),
        boxes: world_boxes(piece, options),
    };
    let [from, to] = [pieces[0].cable.from, pieces[0].cable.to].map(|end| world(end.block, end.offset));
    serde_json::to_string(&CableRecord { from, to, blocks: pieces.iter().map(block).collect() }).expect("plain numbers")
}

/// Writes the whole file, with `cables` from [`cable_json`].
///
/// # Errors
/// If `out` fails.
pub fn write_json<S: Scalar>(
    mut out: impl Write,
    built: &Built<S>,
    cables: impl Iterator<Item = String>,
) -> io::Result<()> {
    let poles =
        built.poles.iter().map(|(at, pole)| PoleRecord { at: *at, rotation_degrees: pole.rotation_degrees.to_f64() });
    write!(out, "{{\"version\":1,\n\"poles\":")?;
    serde_json::Serializer::new(&mut out).collect_seq(poles)?;
    write!(out, ",\n\"cables\":[")?;
    for (number, cable) in cables.enumerate() {
        write!(out, "{}\n{cable}", if number == 0 { "" } else { "," })?;
    }
    writeln!(out, "\n]}}")
}
