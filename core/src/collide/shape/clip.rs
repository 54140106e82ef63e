//! Where a swept box meets a shape: after it has passed behind the last of its planes, and before it is out of the first.

use core::ops::ControlFlow::{self, Break, Continue};

use super::focus::Focus;
use super::placed::Placed;
use crate::collide::geometry::plane::Plane;
use crate::collide::geometry::ratio::{FRACTION_ERROR, Fraction, WHOLE, fraction};
use crate::collide::geometry::sweep::Sweep;
use crate::collide::geometry::vector::{dot, is_along_an_axis};

/// One part in this many of a sweep's margin is taken for rounding.
const DOUBT_SHARE: i64 = 16;

/// How a sweep meets a shape.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    /// When the box comes within the margin.
    pub fraction: Fraction,
    /// For a box that starts within the margin, its [`lateness`].
    pub lateness: Fraction,
    /// The plane by which it enters, or `None` if it starts inside.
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
    focus: Focus<'a>,
    /// How it meets the shape that it last met.
    pub entry: Entry,
    /// Whether the box has passed within a step of a slanted plane. Rounding could put a centre on its way behind that.
    pub has_grazed: bool,
}

impl<'a> Clipper<'a> {
    pub fn new(sweep: &'a Sweep) -> Self {
        Self { focus: Focus::on(sweep), entry: Entry::default(), has_grazed: false }
    }

    #[inline]
    pub fn meets(&mut self, shape: &Placed<'_>) -> bool {
        let (Self { focus, entry, has_grazed }, exit) = (self, &mut { WHOLE });
        *entry = Entry::default();
        let outcome = shape.planes(focus, &mut |plane: &Plane| {
            let (height, rise) = (focus.sweep.height_above(plane), dot(&plane.normal, &focus.sweep.delta));
            if height >= 0 && rise >= 0 {
                *has_grazed |= height < plane.step_height() && !is_along_an_axis(&plane.normal);
                return Break(());
            }
            if height >= 0 || height + rise > 0 {
                cut(focus.sweep, plane, height, rise, entry, exit)
            } else {
                Continue(())
            }
        });
        if outcome.is_continue()
            && let (0, Some(plane)) = (entry.fraction, &entry.plane)
        {
            entry.lateness = lateness(focus.sweep, plane);
        }
        outcome.is_continue()
    }
}

impl Placed<'_> {
    /// Whether a box that stays where it is overlaps the shape.
    #[inline(never)]
    pub fn overlaps(&self, still: &Sweep) -> bool {
        let separates = &mut |plane: &Plane| if still.height_above(plane) >= 0 { Break(()) } else { Continue(()) };
        self.planes(&Focus::on(still), separates).is_continue()
    }
}

/// It grows with the time at which the box would touch a plane that it nears, were it to go on past its end.
#[inline(never)]
fn lateness(sweep: &Sweep, plane: &Plane) -> Fraction {
    let height = sweep.height_above(plane) as u64;
    fraction(height, height + dot(&plane.normal, &sweep.delta).unsigned_abs())
}

/// Narrows the time in which the box meets a shape to that in which it is within the margin of being behind a plane.
/// It starts at `height` above the plane, and gains `rise` on its way.
#[inline]
fn cut(
    sweep: &Sweep,
    plane: &Plane,
    height: i64,
    rise: i64,
    entry: &mut Entry,
    exit: &mut Fraction,
) -> ControlFlow<()> {
    let margin = plane.step_height() * i64::from(sweep.margin);
    let when = |clearance: i64| if clearance > 0 { fraction(clearance as u64, rise.unsigned_abs()) } else { 0 };
    match (height >= 0, height + rise >= margin) {
        (true, true) => return Break(()),
        (true, false) => {
            let nears = when(height - margin);
            // Faces come first, and give way only to a plane that is later beyond doubt, with the margin and without.
            // Any other may lie in the seam of a surface, where the box can never touch it.
            let gives_way = |earlier: &Plane| {
                nears >= entry.fraction
                    && (entry.fraction == 0 || when(height - margin - margin / DOUBT_SHARE) > entry.fraction)
                    && lateness(sweep, plane) > lateness(sweep, earlier)
            };
            if entry.plane.as_ref().is_none_or(gives_way) {
                entry.plane = Some(*plane);
            }
            entry.fraction = entry.fraction.max(nears);
        }
        (false, true) => *exit = when(margin - height).min(*exit),
        (false, false) => {}
    }
    if entry.fraction <= *exit + FRACTION_ERROR { Continue(()) } else { Break(()) }
}
