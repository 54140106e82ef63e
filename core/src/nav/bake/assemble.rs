//! The steps of a bake, whatever its voxels come from: the tree and the cells, their links, and the header.

use super::links::Linker;
use super::output::{Output, bring_cells_forward};
use super::sector::Sector;
use super::source::{Reader, Source};
use super::tree::Builder;
use crate::base::invariant::Invariant;
use crate::nav::blob::graph::LINK_PADDING;
use crate::nav::blob::header::{Counts, Header, LARGEST_BLOB};
use crate::nav::blob::octree::MAX_SIDE;
use crate::nav::blob::placement::Placement;
use crate::nav::geometry::Bounds;
use crate::voxel::{Lattice, MAX_OFFSET, Window};
use crate::{Error, Scalar};

/// The links to allow for each cell before they are counted. Worlds have about 7, and noise has about 6. More asks
/// for more memory than a bake needs; fewer refuses the size that it asked for more often.
const LINKS_PER_CELL: u32 = 12;

pub(super) fn check_window(window: &Window) -> Result<(), Error> {
    let is_valid = (0..3).all(|axis| {
        (1..=MAX_SIDE).contains(&window.size[axis])
            && (-MAX_OFFSET..=MAX_OFFSET - window.size[axis] as i32).contains(&window.min[axis])
    });
    if is_valid { Ok(()) } else { Err(Error::OutOfRange) }
}

/// Returns the blob's size.
#[inline(never)] // Here and below: the locals of one step must not lie on the stack under the tree's recursion.
pub(super) fn bake<S: Scalar>(
    source: &mut Source<'_>,
    lattice: &Lattice<S>,
    window: &Window,
    sector: &mut Sector,
    blob: &mut [u8],
) -> Result<usize, Error> {
    check_window(window)?;
    let [x, y, z] = window.size;
    let mut header = Header {
        voxels: Bounds { lo: [0; 3], hi: [x as i32 - 1, y as i32 - 1, z as i32 - 1] },
        counts: Counts::default(),
        placement: Placement::new(lattice, &window.min)?,
        root: 0,
    };
    write_tree_and_cells(&mut header, source, sector, blob)?;
    link_and_seal(&mut header, blob)
}

fn write_tree_and_cells(
    header: &mut Header,
    source: &mut Source<'_>,
    sector: &mut Sector,
    blob: &mut [u8],
) -> Result<(), Error> {
    let (world, capacity) = (&header.voxels, blob.len());
    let mut builder = Builder { world, reader: Reader::new(source, world, sector), output: Output::new(blob) };
    header.root = builder.build_root()?;
    header.counts = builder.output.counts;
    // The links cannot be counted unless the cells were written, so they are guessed.
    header.counts.links = header.counts.cells.min(u32::MAX / LINKS_PER_CELL) * LINKS_PER_CELL;
    let peak = builder.output.peak;
    if fits(peak, capacity) { Ok(()) } else { Err(refusal(peak.max(header.counts.blob_size()))) }
}

/// Returns the blob's size.
#[inline(never)]
fn link_and_seal(header: &mut Header, blob: &mut [u8]) -> Result<usize, Error> {
    let (cells_start, links_start) = (header.counts.cells_start() as usize, header.counts.links_start() as usize);
    let capacity = blob.len();
    let body = blob.get_mut(cells_start..).or_internal()?;
    bring_cells_forward(body, header.counts.cells);
    let (cells, rest) = body.split_at_mut_checked(links_start - cells_start).or_internal()?;

    let mut linker = Linker::new(cells.as_chunks_mut().0.as_chunks_mut().0, &header.voxels);
    (header.counts.links, header.counts.regions) = linker.count();
    let size = header.counts.blob_size();
    if !fits(size, capacity) {
        return Err(refusal(size));
    }
    let size = size as usize;
    let (links, padding) = rest.get_mut(..size - links_start).and_then(<[u8]>::split_last_chunk_mut).or_internal()?;
    *padding = [0; LINK_PADDING];
    linker.write(links);

    header.seal(blob.get_mut(..size).or_internal()?);
    Ok(size)
}

fn fits(bytes: u32, capacity: usize) -> bool {
    bytes <= LARGEST_BLOB && bytes as usize <= capacity
}

/// The error of a bake that needs this many bytes and does not have them.
fn refusal(needed: u32) -> Error {
    if needed > LARGEST_BLOB { Error::OutOfRange } else { Error::OutputTooSmall { needed: needed as usize } }
}
