//! A quicker way to the same triangles, for the uncut and the once-cut leaves of a balanced tree.
//!
//! There a wall has one joint or none, and no pattern tells which. So the work is done for a joint on every wall, and
//! counted only where there is one. Each function gives `false` if it leaves the leaf to the plain way.

use core::hint::select_unpredictable;

use crate::tess::Triangle;
use crate::tess::collections::ranked::{Full, NONE};
use crate::tess::geometry::cell::Cell;
use crate::tess::geometry::predicates::{Point, Square};
use crate::tess::quadtree::tree::UNSPLIT;
use crate::tess::triangulate::builder::{Canvas, Output, Progress};
use crate::tess::triangulate::front::Slot;
use crate::tess::triangulate::placed_cell::{EAST, NORTH, SOUTH, Task, WEST};
use crate::tess::triangulate::walk::{Chord, chord_cost};

/// Room in the output for all that one leaf can make.
struct Pen<'a> {
    vertices: &'a mut [[i32; 2]; 16],
    triangles: &'a mut [Triangle; 8],
    first_vertex: u32,
    vertex_count: u32,
    triangle_count: u32,
    cell: Cell,
}

impl<'a> Pen<'a> {
    #[inline]
    fn new(output: &'a mut Output<'_>, progress: &Progress, cell: Cell) -> Option<Self> {
        let vertices = output.vertices.get_mut(progress.vertices as usize..)?.first_chunk_mut()?;
        let triangles = output.triangles.get_mut(progress.triangles as usize..)?.first_chunk_mut()?;
        Some(Self { vertices, triangles, first_vertex: progress.vertices, vertex_count: 0, triangle_count: 0, cell })
    }

    /// `known`, or a new vertex if that is `NONE`.
    #[inline]
    fn vertex(&mut self, at: Point, known: u32) -> u32 {
        self.vertices[self.vertex_count as usize & 15] = [at.x, at.y];
        let vertex = select_unpredictable(known == NONE, self.first_vertex.wrapping_add(self.vertex_count), known);
        self.vertex_count += u32::from(known == NONE);
        vertex
    }

    #[inline]
    fn triangle(&mut self, vertices: [u32; 3], region: u32, counts: bool) {
        self.triangles[self.triangle_count as usize & 7] = Triangle { vertices, region, cell: self.cell };
        self.triangle_count += u32::from(counts);
    }

    #[inline]
    fn finish(self, progress: &mut Progress) {
        progress.vertices = self.first_vertex.wrapping_add(self.vertex_count);
        progress.triangles = progress.triangles.wrapping_add(self.triangle_count);
    }
}

/// The slot `quarters` of the way through those that a leaf spans, from its north-west corner to its south-east one.
///
/// A finest cell has no slots for the middles of its walls, and gives those of corners in their place.
#[inline]
fn slot(across: &mut [Slot], quarters: usize) -> Result<&mut Slot, Full> {
    across.get_mut(across.len().wrapping_sub(1) * quarters / 4).ok_or(Full)
}

#[inline(never)]
pub(crate) fn fill_uncut(canvas: &mut Canvas<'_, '_>, task: &Task) -> Result<bool, Full> {
    let Some(region) = canvas.covers.known_region(task.cover) else { return Ok(false) };
    let across = canvas.front.across(&task.square)?;
    slot(across, 0)?.cover = task.cover;
    if region == 0 {
        for quarters in 1..4 {
            if quarters == 2 || across.len() > 3 {
                let slot = slot(across, quarters)?;
                (slot.vertex, slot.cover) = (NONE, task.cover);
            }
        }
        return Ok(true);
    }
    let Some(mut pen) = Pen::new(&mut canvas.output, &canvas.progress, task.cell) else { return Ok(false) };
    let (Square { low, .. }, high, centre) = (task.square, task.square.high(), task.square.centre());
    let sw = pen.vertex(low, slot(across, 2)?.vertex);
    let se = pen.vertex(Point::new(high.x, low.y), slot(across, 4)?.vertex);
    let ne = pen.vertex(high, NONE);
    let nw = pen.vertex(Point::new(low.x, high.y), slot(across, 0)?.vertex);
    (slot(across, 0)?.vertex, slot(across, 2)?.vertex, slot(across, 4)?.vertex) = (nw, ne, se);
    if task.has_joints() {
        let hub = pen.vertex(centre, NONE);
        let (south, west) = (slot(across, 3)?.vertex, slot(across, 1)?.vertex);
        let walls = [
            (Point::new(centre.x, low.y), south, [sw, se]),
            (Point::new(low.x, centre.y), west, [sw, nw]),
            (Point::new(high.x, centre.y), NONE, [se, ne]),
            (Point::new(centre.x, high.y), NONE, [nw, ne]),
        ];
        let mut joints = [NONE; 4];
        for wall in 0..4 {
            let ((at, known, [first, last]), jointed) = (walls[wall], task.neighbours[wall] != UNSPLIT);
            let middle = pen.vertex(at, select_unpredictable(jointed, known, last));
            let spoke = |from, to| if wall & 1 == 0 { [from, to, hub] } else { [to, from, hub] };
            pen.triangle(spoke(first, middle), region, true);
            pen.triangle(spoke(middle, last), region, jointed);
            joints[wall] = select_unpredictable(jointed, middle, NONE);
        }
        (slot(across, 3)?.vertex, slot(across, 1)?.vertex) = (joints[EAST], joints[NORTH]);
        slot(across, 1)?.cover = task.cover;
    } else {
        let rising = task.square.has_rising_diagonal();
        pen.triangle([sw, se, select_unpredictable(rising, ne, nw)], region, true);
        pen.triangle([ne, nw, select_unpredictable(rising, sw, se)], region, true);
    }
    pen.finish(&mut canvas.progress);
    Ok(true)
}

/// The boundary of a leaf has 16 places, counter-clockwise from the south-west corner: the corners and the middles of
/// the walls are even, and the stretches between them odd. These are the walls that each is on.
const WALLS: [u32; 16] = [9, 1, 1, 1, 3, 2, 2, 2, 6, 4, 4, 4, 12, 8, 8, 8];

#[inline]
pub(crate) fn fill_chord(canvas: &mut Canvas<'_, '_>, task: &Task, chord: &Chord) -> Result<bool, Full> {
    let [Some(right), Some(left)] = chord.covers.map(|cover| canvas.covers.known_region(cover)) else {
        return Ok(false);
    };
    let Some(mut pen) = Pen::new(&mut canvas.output, &canvas.progress, task.cell) else { return Ok(false) };
    let (Square { low, side }, high, centre) = (task.square, task.square.high(), task.square.centre());

    let (mut points, mut vertices) = ([low; 16], [NONE; 16]);
    let xs = [low.x, centre.x, high.x, high.x, high.x, centre.x, low.x, low.x];
    let ys = [low.y, low.y, low.y, centre.y, high.y, high.y, high.y, centre.y];
    for index in 0..8 {
        points[2 * index] = Point::new(xs[index], ys[index]);
    }
    let across = canvas.front.across(&task.square)?;
    for (quarters, place) in [12, 14, 0, 2, 4].into_iter().enumerate() {
        vertices[place & 15] = slot(across, quarters)?.vertex;
    }
    let mut used = 0x1111_u16;
    for (wall, place) in [(SOUTH, 2), (EAST, 6), (NORTH, 10), (WEST, 14)] {
        used |= u16::from(task.neighbours[wall & 3] != UNSPLIT) << place;
    }
    let mut ends = [0; 2];
    for (place, &at) in ends.iter_mut().zip(&chord.ends) {
        let (distance, half) = (task.square.distance_round(at), side >> 1);
        *place = (2 * (distance >> (half.trailing_zeros() & 31)) + u32::from(distance as i32 & (half - 1) != 0)) & 15;
        used |= 1 << *place;
        points[*place as usize] = at;
        if at.x == low.x || at.y == low.y {
            vertices[*place as usize] = canvas.front.take(at)?;
        }
    }

    for (region, [mut from, mut to]) in [(right, ends), (left, [ends[1], ends[0]])] {
        if region == 0 {
            continue;
        }
        let point = |place: u32| (points[place as usize & 15], WALLS[place as usize & 15]);
        let mut vertex = |pen: &mut Pen<'_>, place: u32| {
            let place = place as usize & 15;
            vertices[place] = pen.vertex(points[place], vertices[place]);
            vertices[place]
        };
        let mut first = vertex(&mut pen, from);
        loop {
            let after = (from + 1 + used.rotate_right(from + 1).trailing_zeros()) & 15;
            if after == to {
                break;
            }
            let before = (to + 31 - used.rotate_right(to).leading_zeros()) & 15;
            let forward = chord_cost(point(after), point(to)) <= chord_cost(point(from), point(before));
            let tip = vertex(&mut pen, select_unpredictable(forward, after, before));
            let last = vertex(&mut pen, to);
            pen.triangle([first, tip, last], region, true);
            first = select_unpredictable(forward, tip, first);
            from = select_unpredictable(forward, after, from);
            to = select_unpredictable(forward, to, before);
        }
    }
    pen.finish(&mut canvas.progress);

    let cover_before = |place: u32| chord.covers[usize::from((place <= ends[0]) | (place > ends[1]))];
    let across = canvas.front.across(&task.square)?;
    for (quarters, place) in [(1, 10), (3, 6), (0, 12), (2, 8), (4, 4)] {
        let slot = slot(across, quarters)?;
        slot.vertex = vertices[place & 15];
        if quarters < 2 {
            slot.cover = cover_before(place as u32);
        }
    }
    for (&place, &at) in ends.iter().zip(&chord.ends) {
        if at.x == high.x || at.y == high.y {
            canvas.front.give(at, vertices[place as usize & 15])?;
            if at.y == high.y && at.is_on_grid() {
                canvas.front.slot(at)?.cover = cover_before(place);
            }
        }
    }
    Ok(true)
}
