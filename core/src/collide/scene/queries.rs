//! Rays, sweeps and overlaps.

use core::ops::ControlFlow;

use super::search::{Label, Scene};
use crate::collide::blob::record::Tag;
use crate::collide::geometry::range::{snap_centre, snap_half_size, snap_in_range};
use crate::collide::geometry::ratio::{FRACTION_BITS, Fraction, WHOLE};
use crate::collide::geometry::sweep::Sweep;
use crate::collide::geometry::vector::{
    Point, UP, along, is_along_an_axis, is_zero, negated, plus, signs, unit_vector,
};
use crate::collide::shape::clip::{Clipper, Entry};
use crate::collide::shape::ray::Crossing;
use crate::math::steps::unsnap_point;
use crate::{Error, Scalar};

/// The first thing that a ray or a swept box meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<S> {
    /// The share of the way that lies before it, from 0 to 1.
    pub fraction: S,
    /// The ray's point or the box's centre there. In Q16.16 it is finer than the fraction makes it.
    pub position: [S; 3],
    /// The unit normal of the surface, on the side that is met.
    pub normal: [S; 3],
    /// The index of the body in the scene.
    pub body: u32,
    /// That of the shape.
    pub tag: Tag,
    /// Whether it began inside the shape.
    pub started_inside: bool,
}

impl<S: Scalar> Hit<S> {
    fn new(fraction: Fraction, position: Point, normal: &Point, label: &Label, started_inside: bool) -> Self {
        let (fraction, normal) = (S::from_fixed(fraction.into(), FRACTION_BITS as i32), unit_vector(normal));
        Self { fraction, position: unsnap_point(position), normal, body: label.body, tag: label.tag, started_inside }
    }
}

/// Every query fails with [`Error::NotFinite`], with [`Error::OutOfRange`] if its ray or box reaches past
/// [`MAX_COORDINATE`](crate::collide::MAX_COORDINATE), and with [`Error::InvalidOption`] for a negative size.
/// Of shapes that are met at once, it gives that of the first body which was added to it first.
impl Scene<'_> {
    /// The first surface on the way from one point to another, met from either side.
    ///
    /// A ray that starts inside a box or a part meets it where it leaves. No ray passes between shapes that share an edge.
    pub fn ray<S: Scalar>(&self, from: [S; 3], to: [S; 3]) -> Result<Option<Hit<S>>, Error> {
        let ray = Sweep::new(&snap_in_range(&from)?, &snap_in_range(&to)?, &[0; 3]);
        Ok(self.first_crossing(&ray).map(|(Crossing { fraction, normal, is_exit }, label)| {
            Hit::new(fraction, ray.centre_at(fraction), &normal, &label, is_exit)
        }))
    }

    /// The first shape that an axis-aligned box runs into, as its centre goes from one point to another.
    ///
    /// A box may slide along a shape that it touches. One that starts inside a shape meets it at once, with a normal
    /// against its way, or upward if it has none.
    pub fn sweep<S: Scalar>(&self, from: [S; 3], to: [S; 3], half_size: [S; 3]) -> Result<Option<Hit<S>>, Error> {
        let half = snap_half_size(&half_size)?;
        let sweep = Sweep::new(&snap_centre(&from, &half)?, &snap_centre(&to, &half)?, &half);
        let mut first = First::default();
        self.first_entry(&sweep, &mut first);
        let First { entry: Entry { fraction, plane, .. }, label, .. } = first;
        Ok(first.is_found.then(|| match plane {
            Some(plane) => {
                // Rounding must not leave the box inside, where the caller's next sweep would start.
                let nudge = if is_along_an_axis(&plane.normal) { [0; 3] } else { signs(&plane.normal) };
                Hit::new(fraction, plus(&sweep.centre_at(fraction), &nudge), &plane.normal, &label, false)
            }
            None if is_zero(&sweep.delta) => Hit::new(0, sweep.from, &along(UP, 1), &label, true),
            None => Hit::new(0, sweep.from, &negated(&sweep.delta), &label, true),
        }))
    }

    /// Calls `visit` with the body and the tag of each shape that a box overlaps, until it breaks. Gives whether there
    /// was any.
    ///
    /// Touching is no overlap. A box of no size is a point, which is also in the shapes whose surface it lies on.
    pub fn overlap<S: Scalar>(
        &self,
        centre: [S; 3],
        half_size: [S; 3],
        mut visit: impl FnMut(u32, Tag) -> ControlFlow<()>,
    ) -> Result<bool, Error> {
        let half = snap_half_size(&half_size)?;
        let centre = snap_centre(&centre, &half)?;
        let (sweep, mut any) = (Sweep::new(&centre, &centre, &half), false);
        self.search(&sweep, &mut |shape, label| {
            let overlaps = shape.overlaps(&sweep);
            any |= overlaps;
            (!overlaps || visit(label.body, label.tag).is_continue()).then_some(WHOLE)
        });
        Ok(any)
    }

    /// Calls `visit` with the triangles of the shapes in and near a box, to draw them: each with its body and its tag.
    pub fn surfaces<S: Scalar>(
        &self,
        centre: [S; 3],
        half_size: [S; 3],
        mut visit: impl FnMut([[S; 3]; 3], u32, Tag),
    ) -> Result<(), Error> {
        let half = snap_half_size(&half_size)?;
        let centre = snap_centre(&centre, &half)?;
        self.search(&Sweep::new(&centre, &centre, &half), &mut |shape, label| {
            shape.surface(&mut |[a, b, c]| {
                visit([unsnap_point(a), unsnap_point(b), unsnap_point(c)], label.body, label.tag)
            });
            Some(WHOLE)
        });
        Ok(())
    }

    fn first_crossing(&self, ray: &Sweep) -> Option<(Crossing, Label)> {
        let mut first: Option<(Crossing, Label)> = None;
        self.search(ray, &mut |shape, label| {
            if let Some(crossing) = shape.crossing(ray)
                && first.is_none_or(|(other, its)| (crossing.fraction, label.order()) < (other.fraction, its.order()))
            {
                first = Some((crossing, *label));
            }
            Some(first.map_or(WHOLE, |(crossing, _)| crossing.fraction))
        });
        first
    }

    #[inline]
    pub(crate) fn first_entry(&self, sweep: &Sweep, first: &mut First) {
        let mut clipper = Clipper::new(sweep);
        self.search(sweep, &mut |shape, label| {
            if clipper.meets(shape) {
                first.offer(&clipper.entry, label);
            }
            Some(if first.is_found { first.entry.fraction } else { WHOLE })
        });
        first.has_grazed = clipper.has_grazed;
    }
}

/// The first shape that a sweep meets.
#[derive(Default)]
pub(crate) struct First {
    /// Whether shapes that it starts inside are left out.
    pub skips_inside: bool,
    pub is_found: bool,
    pub entry: Entry,
    pub label: Label,
    /// As [`Clipper::has_grazed`].
    pub has_grazed: bool,
}

impl First {
    #[inline(never)]
    fn offer(&mut self, entry: &Entry, label: &Label) {
        let is_earlier = !self.is_found || (entry.order(), label.order()) < (self.entry.order(), self.label.order());
        if is_earlier && (entry.plane.is_some() || !self.skips_inside) {
            (self.is_found, self.entry, self.label) = (true, *entry, *label);
        }
    }
}
