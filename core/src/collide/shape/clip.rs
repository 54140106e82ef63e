//! Where a swept box meets a shape: after it has passed behind the last of its planes, and before it is out of the first.

use core::ops::ControlFlow::{self, Break, Continue};

use super::placed::Placed;
use super::planes::Focus;
use crate::collide::geometry::bounds::Bounds;
use crate::collide::geometry::plane::Plane;
use crate::collide::geometry::ratio::{FRACTION_ERROR, Fraction, WHOLE, fraction};
use crate::collide::geometry::sweep::Sweep;
use crate::collide::geometry::vector::{dot, is_along_an_axis};

/// How a sweep meets a shape.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    /// When the box comes within the margin.
    pub fraction: Fraction,
    /// It grows with the time at which the box would touch the plane, were it to go on past its end.
    pub lateness: Fraction,
    /// The last plane that the box would pass behind, or `None` if it starts inside.
    pub plane: Option<Plane>,
}

impl Entry {
    /// Of two entries, the lesser comes first. A start inside comes before any other.
    pub fn order(&self) -> (bool, Fraction, Fraction) {
        (self.plane.is_some(), self.fraction, self.lateness)
    }
}

/// Meets one sweep with shapes.
///
/// A box that only touches a shape does not meet it. Nor does one that is within the margin and comes no nearer.
pub(crate) struct Clipper<'a> {
    sweep: &'a Sweep,
    start: Bounds,
    focus: Focus,
    /// Whether the box has passed within a step of a slanted plane. Rounding could put a centre on its way behind that.
    pub has_grazed: bool,
}

impl<'a> Clipper<'a> {
    pub fn new(sweep: &'a Sweep) -> Self {
        Self { sweep, start: sweep.start(), focus: Focus::on(sweep), has_grazed: false }
    }

    pub fn entry(&mut self, shape: &Placed<'_>) -> Option<Entry> {
        let (mut entry, mut exit, Self { sweep, start, focus, has_grazed }) = (Entry::default(), WHOLE, self);
        let outcome = shape.planes(focus, &mut |plane: &Plane| {
            let (height, rise) = (plane.box_height(start), dot(&plane.normal, &sweep.delta));
            if height >= 0 && rise >= 0 {
                *has_grazed |= height < plane.step_height() && !is_along_an_axis(&plane.normal);
                return Break(());
            }
            cut(plane, height, rise, sweep.margin, &mut entry, &mut exit)
        });
        outcome.is_continue().then_some(entry)
    }
}

/// Narrows the time in which the box meets a shape to that in which it is within `margin` of being behind one plane.
fn cut(plane: &Plane, height: i64, rise: i64, margin: i32, entry: &mut Entry, exit: &mut Fraction) -> ControlFlow<()> {
    if height < 0 && height + rise <= 0 {
        return Continue(());
    }
    let (clearance, speed) = (height - plane.step_height() * i64::from(margin), rise.unsigned_abs());
    match (height >= 0, clearance + rise >= 0) {
        (true, true) => return Break(()),
        (true, false) => {
            entry.fraction = entry.fraction.max(fraction(clearance.max(0) as u64, speed));
            let lateness = fraction(height as u64, height as u64 + speed);
            if entry.plane.is_none() || lateness > entry.lateness {
                (entry.plane, entry.lateness) = (Some(*plane), lateness);
            }
        }
        (false, true) => *exit = fraction(clearance.unsigned_abs(), speed).min(*exit),
        (false, false) => {}
    }
    if entry.fraction <= *exit + FRACTION_ERROR { Continue(()) } else { Break(()) }
}
