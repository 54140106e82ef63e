//! Filling a leaf that no border cuts.

use core::hint::select_unpredictable;

use super::canvas::{Canvas, Site};
use super::cuts::Cuts;
use super::geometry::Point;
use super::list::{Full, NONE};
use super::sweep::Task;
use super::tree::{UNSPLIT, Wall};

/// Whether to spend code on speed. The mesh is the same either way.
const UNROLL: bool = !cfg!(any(target_os = "none", gabion_plain));

/// Two triangles or, where smaller neighbours meet on a wall, a fan from the centre.
#[cfg_attr(target_os = "none", inline(never))]
pub(super) fn fill_uncut(canvas: &mut Canvas<'_, '_>, cuts: &Cuts<'_>, task: &Task) -> Result<(), Full> {
    let Task { square, neighbours, cover, .. } = *task;
    let corners @ [south_west, south_east, north_east, north_west] = square.corners();
    let region = canvas.region(cover, &[south_west, south_east, north_east]);
    canvas.front.slot(north_west)?.cover = cover;
    let mut vertices = [NONE; 4];
    for (corner, (vertex, &at)) in vertices.iter_mut().zip(&corners).enumerate() {
        if region != 0 || corner == 2 {
            *vertex = grid_vertex(canvas, at, corner == 2, region)?;
        }
    }
    let [sw, se, ne, nw] = vertices;
    if neighbours == [UNSPLIT; 4] {
        if region != 0 {
            // Diagonals point at the centre of the parent, which makes a pattern of diamonds.
            let rising = (square.low.x ^ square.low.y) & square.side == 0;
            canvas.triangle([sw, se, if rising { ne } else { nw }], region);
            canvas.triangle([ne, nw, if rising { sw } else { se }], region);
        }
        return Ok(());
    }

    let at = Point::new(square.low.x + (square.side >> 1), square.low.y + (square.side >> 1));
    let centre = if region == 0 { NONE } else { canvas.vertex(&mut Site { at, vertex: NONE }) };
    let ends = [[sw, se], [sw, nw], [se, ne], [nw, ne]];
    if UNROLL && cuts.frame.balance {
        return fan_balanced(canvas, task, region, centre, ends);
    }
    for index in if region == 0 { 2..4 } else { 0..4 } {
        let (mut joints, [mut from, last]) = (Wall::ALL[index].joints(square, neighbours[index]), ends[index]);
        loop {
            let (joint, mut to) = (joints.next(&cuts.tree), last);
            if let Some(at) = joint {
                to = grid_vertex(canvas, at, index >= 2, region)?;
                canvas.front.slot(at)?.cover = cover;
            }
            if region != 0 {
                canvas.triangle(if index & 1 == 0 { [from, to, centre] } else { [to, from, centre] }, region);
            }
            if joint.is_none() {
                break;
            }
            from = to;
        }
    }
    Ok(())
}

/// The vertex at a grid point that is on the front, or that joins it now. Empty space makes none.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn grid_vertex(canvas: &mut Canvas<'_, '_>, at: Point, joins: bool, region: u32) -> Result<u32, Full> {
    let mut vertex = if joins { NONE } else { canvas.front.slot(at)?.vertex };
    if region != 0 {
        vertex = canvas.vertex(&mut Site { at, vertex });
    }
    canvas.front.slot(at)?.vertex = vertex;
    Ok(vertex)
}

/// In a balanced tree a wall has one joint or none, and no pattern tells which. So this does the work for a joint on
/// every wall, and counts it only where there is one.
#[inline]
fn fan_balanced(
    canvas: &mut Canvas<'_, '_>,
    task: &Task,
    region: u32,
    centre: u32,
    ends: [[u32; 2]; 4],
) -> Result<(), Full> {
    let (low, high, half) = (task.square.low, task.square.high(), task.square.side >> 1);
    let middles = [(low.x + half, low.y), (low.x, low.y + half), (high.x, low.y + half), (low.x + half, high.y)];
    let mut fan_wall = |index: usize| {
        let (at, [first, last]) = (Point::new(middles[index & 3].0, middles[index & 3].1), ends[index & 3]);
        let mut middle = NONE;
        if region != 0 {
            let jointed = task.neighbours[index & 3] != UNSPLIT;
            let known = if index < 2 { canvas.front.slot(at)?.vertex } else { NONE };
            middle = canvas.vertex(&mut Site { at, vertex: select_unpredictable(jointed, known, last) });
            let spoke = |from, to| if index & 1 == 0 { [from, to, centre] } else { [to, from, centre] };
            canvas.triangle(spoke(first, middle), region);
            canvas.triangle(spoke(middle, last), region);
            canvas.progress.triangles = canvas.progress.triangles.wrapping_sub((!jointed).into());
            middle = select_unpredictable(jointed, middle, NONE);
        }
        if index >= 2 {
            let slot = canvas.front.slot(at)?;
            (slot.vertex, slot.cover) = (middle, task.cover);
        }
        Ok(())
    };
    (0..4).try_for_each(&mut fan_wall)
}
