//! Running the core in buffers that grow until the job fits.

use std::alloc::{self, Layout};

use anyhow::{Result, anyhow};
use gabion_core::tess::{self, Failure, Heights, Line, Options, Report, Triangle};
use gabion_core::{Error, Scalar};
use gabion_formats::tess::{Grid, Mesh};

use crate::context;

/// The vertices to expect for each point of the input, where the grid is fine enough to give that many.
const VERTICES_PER_POINT: usize = 8;

/// Scratch past the suggested size goes on crossings, each of which takes more than this and adds a vertex.
const SCRATCH_PER_VERTEX: usize = 128;

/// Ground mostly has fewer vertices than samples. Past this many it is likely to have far fewer.
const MAX_SAMPLES_EXPECTED: usize = 1 << 21;

/// The outer error is that memory ran out, and the inner one what is wrong with the lines.
pub fn triangulate<S: Scalar>(
    points: &[[S; 2]],
    lines: &[Line],
    heights: Option<&Heights<'_, S>>,
    grid: Grid,
    options: &Options<S>,
) -> Result<Result<(Mesh, Report), Failure>> {
    let suggested = match heights {
        Some(heights) => tess::triangulate_ground_scratch_size(lines, heights, options)?,
        None => tess::triangulate_scratch_size(lines, options)?,
    };
    let expected = expected_vertices(lines, heights, options);
    let (mut scratch_size, mut exact_counts) = (suggested, None);
    loop {
        let guess = expected.saturating_add((scratch_size - suggested) / SCRATCH_PER_VERTEX);
        let counts = exact_counts.unwrap_or([guess, guess.saturating_mul(2)]);
        // SAFETY: both types are made of integers.
        let (mut vertices, mut triangles) = unsafe { (zeroed::<[i32; 2]>(counts[0])?, zeroed::<Triangle>(counts[1])?) };
        let mut scratch = context::scratch(scratch_size)?;
        let result = match heights {
            Some(heights) => {
                tess::triangulate_ground(points, lines, heights, options, &mut scratch, &mut vertices, &mut triangles)
            }
            None => tess::triangulate(points, lines, options, &mut scratch, &mut vertices, &mut triangles),
        };
        match result {
            Ok(report) => {
                vertices.truncate(report.vertices);
                triangles.truncate(report.triangles);
                // The spare room of thousands of tiles would add up.
                vertices.shrink_to_fit();
                triangles.shrink_to_fit();
                return Ok(Ok((Mesh { grid, vertices, triangles }, report)));
            }
            // Spare scratch costs nothing, so doubling it saves tries.
            Err(Failure { cause: Error::ScratchTooSmall { needed }, .. }) => {
                scratch_size = needed.max(scratch_size.saturating_mul(2));
            }
            Err(Failure { cause: Error::OutputTooSmall { needed }, vertices, .. }) => {
                exact_counts = Some([vertices, needed]);
            }
            Err(failure) => return Ok(Err(failure)),
        }
    }
}

/// The vertices to make room for at the first try.
fn expected_vertices<S>(lines: &[Line], heights: Option<&Heights<'_, S>>, options: &Options<S>) -> usize {
    let side = if options.tile_side == 0 { u32::MAX } else { options.tile_side };
    let [columns, rows] = options.cells.map(|cells| cells.min(side) as usize);
    let points: usize = lines.iter().map(|line| line.count as usize).sum();
    let spacing = heights.map(|heights| heights.spacing as usize);
    let samples = spacing.map_or(0, |spacing| (columns / spacing + 1) * (rows / spacing + 1));
    let flat = points.saturating_mul(VERTICES_PER_POINT).min((points + columns * rows).saturating_mul(2));
    flat.saturating_add(samples.min(MAX_SAMPLES_EXPECTED))
}

/// Items whose pages cost nothing until they are written.
///
/// # Safety
/// Zero bytes must be a valid `T`.
unsafe fn zeroed<T>(count: usize) -> Result<Vec<T>> {
    let too_large =
        || anyhow!("the mesh needs {} MiB of memory, which is not there", count.saturating_mul(size_of::<T>()) >> 20);
    let layout = Layout::array::<T>(count).map_err(|_| too_large())?;
    if layout.size() == 0 {
        return Ok(Vec::new());
    }
    // SAFETY: the layout is not empty.
    let first = unsafe { alloc::alloc_zeroed(layout) };
    if first.is_null() {
        return Err(too_large());
    }
    // SAFETY: the global allocator gave room for `count` items, which the caller vouches for.
    Ok(unsafe { Vec::from_raw_parts(first.cast(), count, count) })
}
