//! Cropping the stretches to the domain, and telling where borders leave it to the south.

use super::domain::Domain;
use super::read::Input;
use super::stretch::{Border, Stretch};
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::base::list::List;
use crate::tess::failure::Stop;
use crate::tess::geometry::{Point, Wall, interpolate};

/// Is told of a border that runs south from the line y = 0, at this x. That may lie west or east of the domain.
type Southward<'a> = dyn FnMut(i32, Border) -> Result<(), Stop> + 'a;

/// Keeps the parts of the stretches that lie in the domain, in their order and their direction.
#[inline(never)]
pub(crate) fn crop(
    input: &Input<'_>,
    stretches: &mut List<'_, Stretch>,
    southward: &mut Southward<'_>,
) -> Result<(), Stop> {
    extend_lines_southward(input, southward)?;
    let (domain, mut kept) = (input.domain, 0);
    for index in 0..stretches.len() as u32 {
        let mut stretch = stretches.at(index).or_internal()?;
        let is_within = domain.holds(stretch.from) && domain.holds(stretch.to);
        if is_within || crop_stretch(&mut stretch, domain, southward)? {
            *stretches.at_mut(kept).or_internal()? = stretch;
            kept += 1;
        }
    }
    stretches.truncate(kept as usize);
    Ok(())
}

/// A line that stops on the south edge is taken to go on below it.
fn extend_lines_southward(input: &Input<'_>, southward: &mut Southward<'_>) -> Result<(), Stop> {
    for (index, line) in (0..).zip(input.lines) {
        let ([first, last], border) = (input.ends_of(line)?, Border::along(index));
        for (end, outward) in [(first, border.reversed()), (last, border)] {
            if end.y == 0 && first != last {
                southward(end.x, outward)?;
            }
        }
    }
    Ok(())
}

/// Gives whether any length of the stretch is left. Its coordinates are within ±2^28.
fn crop_stretch(stretch: &mut Stretch, domain: &Domain, southward: &mut Southward<'_>) -> Result<bool, Stop> {
    // South comes first, so that a border is told of even where it passes beside the domain.
    for &wall in &[Wall::South, Wall::North, Wall::West, Wall::East] {
        let turned = |p: Point| p.transposed_if(wall.is_upright());
        let limit = if wall.is_high() { turned(domain.high()).y } else { 0 };
        let beyond = |p: Point| if wall.is_high() { turned(p).y - limit } else { limit - turned(p).y };
        if beyond(stretch.from) > 0 {
            *stretch = stretch.reversed();
        }
        let (near, far) = (beyond(stretch.from), beyond(stretch.to));
        if near > 0 {
            return Ok(false);
        }
        if far > 0 {
            let (part, whole) = (near.unsigned_abs().into(), far.abs_diff(near).into());
            let x = interpolate(turned(stretch.from).x, turned(stretch.to).x, part, whole);
            stretch.to = turned(Point::new(x, limit));
            if wall == Wall::South {
                southward(x, stretch.border)?;
            }
        }
    }
    if stretch.border.is_reversed() {
        *stretch = stretch.reversed();
    }
    debug_assert!(domain.holds(stretch.from) && domain.holds(stretch.to));
    Ok(stretch.from != stretch.to)
}
