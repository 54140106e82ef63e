//! Filling an uncut leaf of a balanced tree.

use core::hint::select_unpredictable;

use super::pen::Pen;
use super::place::{Place, Slots};
use crate::base::index::NONE;
use crate::tess::failure::Stop;
use crate::tess::geometry::Wall;
use crate::tess::triangulate::builder::MeshBuilder;
use crate::tess::triangulate::placed_cell::PlacedCell;

pub(crate) fn fill_uncut(mesh: &mut MeshBuilder<'_, '_>, leaf: &PlacedCell) -> Result<bool, Stop> {
    let Some(region) = mesh.standings.known_region(leaf.standing) else { return Ok(false) };
    let slots = &mut Slots::of(&mut mesh.front, &leaf.square)?;
    slots.at(Place::NORTH_WEST)?.standing = leaf.standing;
    if region == 0 {
        pass_over(slots, leaf)?;
        return Ok(true);
    }
    let Some(mut pen) = Pen::new(&mut mesh.output, &mesh.progress, leaf.cell) else { return Ok(false) };
    let corners @ [sw, se, ne, nw] = corner_vertices(&mut pen, slots, leaf)?;
    if leaf.needs_fan() {
        fill_fan(&mut pen, slots, leaf, corners, region)?;
    } else {
        let rising = leaf.square.has_rising_diagonal();
        pen.triangle([sw, se, select_unpredictable(rising, ne, nw)], region);
        pen.triangle([ne, nw, select_unpredictable(rising, sw, se)], region);
    }
    pen.finish(&mut mesh.progress);
    Ok(true)
}

/// Moves the front over empty space.
fn pass_over(slots: &mut Slots<'_>, leaf: &PlacedCell) -> Result<(), Stop> {
    for place in [Place::NORTH, Place::NORTH_EAST, Place::EAST] {
        if place == Place::NORTH_EAST || slots.has_middles() {
            let slot = slots.at(place)?;
            (slot.vertex, slot.standing) = (NONE, leaf.standing);
        }
    }
    Ok(())
}

/// The vertices at the corners, counter-clockwise from the south-west. It leaves the last three on the front.
fn corner_vertices(pen: &mut Pen<'_>, slots: &mut Slots<'_>, leaf: &PlacedCell) -> Result<[u32; 4], Stop> {
    let [south_west, south_east, north_east, north_west] = leaf.square.corners();
    let sw = pen.vertex(south_west, slots.at(Place::SOUTH_WEST)?.vertex);
    let se = pen.vertex(south_east, slots.at(Place::SOUTH_EAST)?.vertex);
    let ne = pen.vertex(north_east, NONE);
    let nw = pen.vertex(north_west, slots.at(Place::NORTH_WEST)?.vertex);
    slots.at(Place::NORTH_WEST)?.vertex = nw;
    slots.at(Place::NORTH_EAST)?.vertex = ne;
    slots.at(Place::SOUTH_EAST)?.vertex = se;
    Ok([sw, se, ne, nw])
}

/// Joins the centre to the corners and to every joint.
#[inline(always)] // It keeps the pen in registers.
fn fill_fan(
    pen: &mut Pen<'_>,
    slots: &mut Slots<'_>,
    leaf: &PlacedCell,
    [sw, se, ne, nw]: [u32; 4],
    region: u32,
) -> Result<(), Stop> {
    debug_assert!(slots.has_middles());
    let hub = pen.vertex(leaf.square.centre(), NONE);
    let known = [slots.at(Place::SOUTH)?.vertex, slots.at(Place::WEST)?.vertex, NONE, NONE];
    let ends = [[sw, se], [sw, nw], [se, ne], [nw, ne]];
    let mut joints = [NONE; 4];
    for wall in Wall::ALL {
        let ([first, last], has_joint) = (ends[wall as usize], leaf.has_joint_on(wall));
        // Without a joint the middle is the last corner again, and the second triangle is dropped.
        let at = Place::middle_of(wall).point(&leaf.square);
        let middle = pen.vertex(at, select_unpredictable(has_joint, known[wall as usize], last));
        let blade = |from, to| if wall.runs_counter_clockwise() { [from, to, hub] } else { [to, from, hub] };
        pen.triangle(blade(first, middle), region);
        pen.triangle_if(has_joint, blade(middle, last), region);
        joints[wall as usize] = select_unpredictable(has_joint, middle, NONE);
    }
    slots.at(Place::EAST)?.vertex = joints[Wall::East as usize];
    let north = slots.at(Place::NORTH)?;
    (north.vertex, north.standing) = (joints[Wall::North as usize], leaf.standing);
    Ok(())
}
