//! Where a swept box meets a shape: after it has passed behind the last of its planes, and before it is out of the first.

use core::ops::ControlFlow::{self, Break, Continue};

use super::placed::Placed;
use super::planes::Focus;
use crate::collide::geometry::bounds::Bounds;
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
    /// For a box that starts within the margin, [`Clipper::lateness`].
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
        let (mut entry, mut exit, mut has_grazed) = (Entry::default(), WHOLE, false);
        let outcome = shape.planes(&self.focus, &mut |plane: &Plane| {
            let (height, rise) = self.height_and_rise(plane);
            if height >= 0 && rise >= 0 {
                has_grazed = height < plane.step_height() && !is_along_an_axis(&plane.normal);
                return Break(());
            }
            self.cut(plane, height, rise, &mut entry, &mut exit)
        });
        self.has_grazed |= has_grazed;
        outcome.continue_value()?;
        if let (0, Some(plane)) = (entry.fraction, &entry.plane) {
            entry.lateness = self.lateness(plane);
        }
        Some(entry)
    }

    /// How high the box starts above a plane, and how much it gains on its way.
    fn height_and_rise(&self, plane: &Plane) -> (i64, i64) {
        (plane.box_height(&self.start), dot(&plane.normal, &self.sweep.delta))
    }

    /// It grows with the time at which the box would touch a plane that it nears, were it to go on past its end.
    fn lateness(&self, plane: &Plane) -> Fraction {
        let (height, rise) = self.height_and_rise(plane);
        fraction(height as u64, height as u64 + rise.unsigned_abs())
    }

    /// Narrows the time in which the box meets a shape to that in which it is within the margin of being behind a plane.
    fn cut(&self, plane: &Plane, height: i64, rise: i64, entry: &mut Entry, exit: &mut Fraction) -> ControlFlow<()> {
        if height < 0 && height + rise <= 0 {
            return Continue(());
        }
        let margin = plane.step_height() * i64::from(self.sweep.margin);
        let when = |clearance: i64| fraction(clearance.max(0) as u64, rise.unsigned_abs());
        match (height >= 0, height + rise >= margin) {
            (true, true) => return Break(()),
            (true, false) => {
                // Faces come first, and give way only to a plane that is later beyond doubt, with the margin and
                // without. Any other may lie in the seam of a surface, where the box can never touch it.
                let gives_way = |earlier: Plane| {
                    (entry.fraction == 0 || when(height - margin - margin / DOUBT_SHARE) > entry.fraction)
                        && self.lateness(plane) > self.lateness(&earlier)
                };
                if entry.plane.is_none_or(gives_way) {
                    entry.plane = Some(*plane);
                }
                entry.fraction = entry.fraction.max(when(height - margin));
            }
            (false, true) => *exit = when(margin - height).min(*exit),
            (false, false) => {}
        }
        if entry.fraction <= *exit + FRACTION_ERROR { Continue(()) } else { Break(()) }
    }
}
