//! Following a forward stretch from cell to cell. Each exit is found from the stretch's own ends, so errors do not add
//! up.

use crate::base::invariant::Invariant;
use crate::tess::geometry::{Point, Square};
use crate::tess::input::{Domain, Stretch};

/// Where a stretch leaves a square.
#[derive(Clone, Copy)]
pub(crate) struct Exit {
    /// The lattice point of the wall that is nearest to the exact crossing.
    pub on_wall: Point,
    /// A point of the finest cell that it enters.
    pub beyond: Point,
}

/// The finest cell in which a stretch starts.
pub(crate) fn first_cell(domain: &Domain, stretch: &Stretch) -> Point {
    let Stretch { from, to, .. } = *stretch;
    domain.cell_at(Point::new(from.x, from.y - i32::from(to.y < from.y)))
}

/// Where a stretch leaves a square that it passes. `None` if it ends there.
pub(crate) fn exit(stretch: &Stretch, square: &Square) -> Option<Exit> {
    debug_assert!(stretch.is_forward());
    let Stretch { from, to, .. } = *stretch;
    if square.holds(to) {
        return None;
    }
    let falls = to.y < from.y;
    let (width, height) = (u64::from(to.x.abs_diff(from.x)), u64::from(to.y.abs_diff(from.y)));
    // It leaves by one of the two walls that meet in this corner: by the one that it reaches first.
    let corner = Point::new(square.high().x, if falls { square.low.y } else { square.high().y });
    let to_east = u64::from(corner.x.abs_diff(from.x)) * height;
    let to_other = u64::from(corner.y.abs_diff(from.y)) * width;
    let leaves_east = to_east <= to_other && width > 0;
    let (floor, nearest) = if leaves_east { divide(to_east, width) } else { divide(to_other, height) };
    let (on_wall, beyond) = match (leaves_east, falls) {
        (true, false) => (Point::new(corner.x, from.y + nearest), Point::new(corner.x, from.y + floor)),
        (true, true) => (Point::new(corner.x, from.y - nearest), Point::new(corner.x, from.y - floor - 1)),
        (false, _) => (Point::new(from.x + nearest, corner.y), Point::new(from.x + floor, corner.y - i32::from(falls))),
    };
    Some(Exit { on_wall, beyond })
}

/// The quotient rounded down and to the nearest, from one division.
fn divide(dividend: u64, divisor: u64) -> (i32, i32) {
    let floor = dividend.checked_div(divisor).surely();
    let rounds_up = 2 * (dividend - floor * divisor) >= divisor;
    (floor as i32, floor as i32 + i32::from(rounds_up))
}
