//! The steps of a bake, whatever its voxels come from: the tree and the cells, their links, and the header.

use super::links::Linker;
use super::sector::Rows;
use super::source::{Reader, Source};
use super::tree::{Builder, FULL, Output};
use crate::nav::MAX_SIDE;
use crate::nav::blob::header::{Header, LARGEST_BLOB, bytes_for, field};
use crate::nav::blob::octree::{branch, root_level};
use crate::nav::blob::placement::Frame;
use crate::nav::geometry::Bounds;
use crate::voxel::{Lattice, MAX_OFFSET, Window};
use crate::{Error, Scalar};

/// The links to allow for each cell before they are counted. Worlds have about 7, and noise has about 6.
const LINKS_PER_CELL: u32 = 12;

#[inline(never)]
pub(super) fn is_valid_window(window: &Window) -> bool {
    (0..3).all(|axis| {
        (1..=MAX_SIDE).contains(&window.size[axis])
            && (-MAX_OFFSET..=MAX_OFFSET - window.size[axis] as i32).contains(&window.min[axis])
    })
}

/// Returns the blob's size.
#[inline(never)]
pub(super) fn bake<S: Scalar>(
    source: &mut Source<'_>,
    lattice: &Lattice<S>,
    window: &Window,
    free: &mut Rows,
    blob: &mut [u8],
) -> Result<usize, Error> {
    if !is_valid_window(window) {
        return Err(Error::OutOfRange);
    }
    let mut frame = Frame::default();
    frame.place(lattice, &window.min)?;
    let mut header = Header::new(&window.size, &frame);
    let world = header.voxels();
    let while_building = build(&mut header, &world, source, free, blob)?;
    header.0[field::LINKS] = header.0[field::CELLS].min(u32::MAX / LINKS_PER_CELL) * LINKS_PER_CELL;
    if while_building as usize <= blob.len()
        && let Some(size) = finish(&mut header, &world, blob)
    {
        return Ok(size);
    }
    let needed = header.blob_size().max(while_building);
    Err(if needed > LARGEST_BLOB { Error::OutOfRange } else { Error::OutputTooSmall { needed: needed as usize } })
}

/// Writes the words and the cells, as far as they fit, and returns the most bytes that they took at once.
#[inline(never)]
fn build(
    header: &mut Header,
    world: &Bounds,
    source: &mut Source<'_>,
    free: &mut Rows,
    blob: &mut [u8],
) -> Result<u32, Error> {
    let top = root_level(world);
    if let Source::Tiles { level, .. } = source {
        *level = top.min(*level);
    }
    let reader = Reader { source, loaded: *world, free, outcome: Ok(()) };
    let output = Output { blob: blob.as_chunks_mut().0, words: 0, cells: 0, peak: bytes_for(0, 0) };
    let mut builder = Builder { world, reader, output };
    let root = builder.build(&[0; 3], top);
    header.set_wide(field::ROOT, if root == FULL { branch(0xff, 0, 0) } else { root });
    (header.0[field::WORDS], header.0[field::CELLS]) = (builder.output.words, builder.output.cells);
    builder.reader.outcome.map(|()| builder.output.peak)
}

/// Moves the cells up behind the words, links them, and seals the blob. Returns its size, if the links have room.
#[inline(never)]
fn finish(header: &mut Header, world: &Bounds, blob: &mut [u8]) -> Option<usize> {
    let (cells_start, links_start) = header.offsets();
    let body = blob.get_mut(cells_start..)?;
    turn_round(body.as_chunks_mut::<4>().0.as_flattened_mut(), links_start - cells_start);
    let (cells, links) = body.split_at_mut_checked(links_start - cells_start)?;
    let mut linker = Linker::new(cells.as_chunks_mut().0.as_chunks_mut().0, world);
    (header.0[field::LINKS], header.0[field::REGIONS]) = linker.count();
    let size = Some(header.blob_size()).filter(|size| *size <= LARGEST_BLOB)? as usize;
    let (links, padding) = links.get_mut(..size - links_start)?.split_last_chunk_mut()?;
    *padding = [0; 2];
    linker.write(links);
    header.seal(blob.get_mut(..size)?);
    Some(size)
}

/// Makes the first `count` bytes what they would be if all were reversed.
fn turn_round(mut bytes: &mut [u8], count: usize) {
    for _ in 0..count {
        let [front, middle @ .., back] = bytes else { return };
        core::mem::swap(front, back);
        bytes = middle;
    }
}
