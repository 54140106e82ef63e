//! Filling a leaf of a balanced tree that a chord crosses. Its rim has fixed places, so the walk needs no sort.

use core::hint::select_unpredictable;

use super::pen::Pen;
use super::place::{ByPlace, Place, Places, Slots};
use crate::base::index::NONE;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, Square, Wall};
use crate::tess::triangulate::builder::MeshBuilder;
use crate::tess::triangulate::chord::Chord;
use crate::tess::triangulate::front::Front;
use crate::tess::triangulate::placed_cell::PlacedCell;

pub(crate) fn fill_crossed(mesh: &mut MeshBuilder<'_, '_>, leaf: &PlacedCell, chord: &Chord) -> Result<bool, Stop> {
    let [Some(right), Some(left)] = chord.standings.map(|standing| mesh.standings.known_region(standing)) else {
        return Ok(false);
    };
    let Some(mut pen) = Pen::new(&mut mesh.output, &mesh.progress, leaf.cell) else { return Ok(false) };
    let mut rim = Rim::of(leaf);
    rim.take_from(&mut mesh.front)?;
    let ends = [rim.add(&mut mesh.front, chord.ends[0])?, rim.add(&mut mesh.front, chord.ends[1])?];
    for (region, arc) in [(right, ends), (left, [ends[1], ends[0]])] {
        if region != 0 {
            rim.fill_convex(&mut pen, arc, region);
        }
    }
    pen.finish(&mut mesh.progress);
    rim.hand_on(&mut mesh.front, chord, ends)?;
    Ok(true)
}

/// The points round a leaf.
struct Rim {
    square: Square,
    /// The corners, the joints and the ends of the chord.
    used: Places,
    points: ByPlace<Point>,
    /// Their indices in the mesh, or `NONE`.
    vertices: ByPlace<u32>,
}

impl Rim {
    /// The corners and the joints.
    fn of(leaf: &PlacedCell) -> Self {
        let (square, mut used) = (leaf.square, Places::CORNERS);
        for wall in Wall::ALL {
            used.insert_if(leaf.has_joint_on(wall), Place::middle_of(wall));
        }
        let mut points = ByPlace::all(square.low);
        for place in Place::fixed() {
            points[place] = place.point(&square);
        }
        Self { square, used, points, vertices: ByPlace::all(NONE) }
    }

    /// Takes the vertices that finished neighbours have at the fixed places of the south and west walls.
    fn take_from(&mut self, front: &mut Front<'_>) -> Result<(), Stop> {
        let mut slots = Slots::of(front, &self.square)?;
        for place in [Place::NORTH_WEST, Place::WEST, Place::SOUTH_WEST, Place::SOUTH, Place::SOUTH_EAST] {
            self.vertices[place] = slots.at(place)?.vertex;
        }
        Ok(())
    }

    /// Adds an end of the chord, and gives its place.
    #[inline(always)] // Both calls share what they load of the rim.
    fn add(&mut self, front: &mut Front<'_>, at: Point) -> Result<Place, Stop> {
        let place = Place::of(at, &self.square);
        self.used.insert_if(true, place);
        self.points[place] = at;
        if self.square.is_on_low_wall(at) {
            self.vertices[place] = front.take(at)?;
        }
        Ok(place)
    }

    /// Fills the polygon between an arc of the rim and its chord, choosing each triangle as the plain walk does.
    fn fill_convex(&mut self, pen: &mut Pen<'_>, [mut from, mut to]: [Place; 2], region: u32) {
        let mut first = self.vertex(pen, from);
        loop {
            let after = self.used.after(from);
            if after == to {
                return;
            }
            let before = self.used.before(to);
            let forward = self.chord_cost(after, to) <= self.chord_cost(from, before);
            let middle = self.vertex(pen, select_unpredictable(forward, after, before));
            let last = self.vertex(pen, to);
            pen.triangle([first, middle, last], region);
            first = select_unpredictable(forward, middle, first);
            from = select_unpredictable(forward, after, from);
            to = select_unpredictable(forward, to, before);
        }
    }

    /// Leaves the north and east walls to the neighbours.
    fn hand_on(&self, front: &mut Front<'_>, chord: &Chord, ends: [Place; 2]) -> Result<(), Stop> {
        // The north wall is walked westward, so the standing before a place there is that to its east.
        let standing_before = |place: Place| chord.standings[usize::from((place <= ends[0]) | (place > ends[1]))];
        let mut slots = Slots::of(front, &self.square)?;
        // The middles come first, since in a finest cell they share the slots of corners.
        for place in [Place::NORTH, Place::EAST, Place::NORTH_WEST, Place::NORTH_EAST, Place::SOUTH_EAST] {
            let slot = slots.at(place)?;
            slot.vertex = self.vertices[place];
            if place == Place::NORTH || place == Place::NORTH_WEST {
                slot.standing = standing_before(place);
            }
        }
        for (&place, &at) in ends.iter().zip(&chord.ends) {
            if self.square.is_on_high_wall(at) {
                front.give(at, self.vertices[place])?;
                if at.y == self.square.high().y && at.is_cell_corner() {
                    front.slot(at)?.standing = standing_before(place);
                }
            }
        }
        Ok(())
    }

    /// The index of the vertex at a place, which joins the mesh now if it has not yet.
    fn vertex(&mut self, pen: &mut Pen<'_>, place: Place) -> u32 {
        self.vertices[place] = pen.vertex(self.points[place], self.vertices[place]);
        self.vertices[place]
    }

    fn chord_cost(&self, from: Place, to: Place) -> u32 {
        self.square.chord_cost(self.points[from], self.points[to])
    }
}
