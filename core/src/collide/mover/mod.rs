//! An upright box that moves and slides.
//!
//! The box only ever goes along a `leg` that a sweep has found free, so at no speed does it pass through anything. All
//! else only chooses the legs: a `slide` aims each at the point that `limits` leave nearest to its goal, and a `walk`
//! strings slides together, with a `step` up where they are stopped, and down to the `ground`. `slope` tells ground from
//! walls, and `escape` gets a box out of what it starts in.

mod escape;
mod ground;
mod leg;
mod limits;
mod slide;
mod slope;
mod step;
mod walk;

use leg::{Figure, REST_GAP, Touch};

use slope::Slope;

use super::blob::record::Tag;
use super::geometry::range::{LIMIT, kept_in_range, snap_half_size, snap_in_range};
use super::geometry::vector::{longest_part, minus, unit_vector};
use super::scene::search::Scene;
use crate::math::steps::{snap, snap_point, unsnap_point};
use crate::{Error, Q16, Scalar};

/// The gap that a mover keeps to what stops it: 1/1024. It glides over seams and bumps of half that height.
pub const SKIN: Q16 = Q16(REST_GAP);

/// An upright box that walks, falls and slides. It is plain data: copy it to keep or rewind a state.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover<S> {
    /// Its centre.
    pub position: [S; 3],
    /// Half its sides.
    pub half_size: [S; 3],
    /// The highest ledge that it walks up, and the lowest drop that it leaves the ground at. 0 by default.
    pub step_height: S,
    /// The steepest slope that it climbs and stands on, from 0 to 89 degrees. 45 by default.
    pub max_slope: S,
    /// The longest way out of something that it takes. Set it where a ceiling or a lift may squeeze it, since the way
    /// out may then lead through that. 0, the default, sets no limit.
    pub max_escape: S,
    /// Whether it stands. Only then does a move climb steps and keep to the ground, so clear it to fly or swim.
    pub grounded: bool,
}

/// A shape that a mover touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact<S> {
    /// The unit normal of the surface, toward the mover.
    pub normal: [S; 3],
    /// The index of the body in the scene.
    pub body: u32,
    /// That of the shape.
    pub tag: Tag,
}

/// What a move met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contacts<S> {
    /// What the mover stands on at the end.
    pub ground: Option<Contact<S>>,
    /// The last thing that turned it aside or stopped it, on its way across.
    pub wall: Option<Contact<S>>,
    /// The last thing that did so on its way up.
    pub ceiling: Option<Contact<S>>,
    /// Whether it started inside something, and got out.
    pub escaped: bool,
}

impl<S: Scalar> Mover<S> {
    /// A mover of this size at the origin.
    pub fn new(half_size: [S; 3]) -> Self {
        Self {
            position: [S::ZERO; 3],
            half_size,
            step_height: S::ZERO,
            max_slope: S::from_fixed(45, 0),
            max_escape: S::ZERO,
            grounded: false,
        }
    }

    /// Puts the mover somewhere, or at the nearest free place if that is inside something, and finds whether it stands.
    ///
    /// # Errors
    /// Those of [`Self::advance`]. After [`Error::StartBlocked`] the mover is at `position`.
    pub fn place(&mut self, scene: &Scene<'_>, position: [S; 3]) -> Result<Contacts<S>, Error> {
        let contacts = self.go(scene, Some(&position), &[S::ZERO; 3]);
        if matches!(contacts, Err(Error::StartBlocked)) {
            (self.position, self.grounded) = (position, false);
        }
        contacts
    }

    /// Moves by `delta` as far as the scene allows, and slides along what is in the way. It adds no gravity.
    ///
    /// A mover that starts inside something first gets out by the shortest way. The edge of the range is a wall.
    ///
    /// # Errors
    /// After each, the mover is as it was.
    /// - [`Error::StartBlocked`] if it is inside something and finds no way out.
    /// - [`Error::NotFinite`], and [`Error::InvalidOption`] for a negative size, step or limit, or a slope past 89 degrees.
    /// - [`Error::OutOfRange`] if its box starts past [`MAX_COORDINATE`](super::MAX_COORDINATE), or `delta` reaches 32,768.
    pub fn advance(&mut self, scene: &Scene<'_>, delta: [S; 3]) -> Result<Contacts<S>, Error> {
        self.go(scene, None, &delta)
    }

    /// Moves from `placed`, or else from where it is.
    fn go(&mut self, scene: &Scene<'_>, placed: Option<&[S; 3]>, delta: &[S; 3]) -> Result<Contacts<S>, Error> {
        let figure = &mut Figure::new(scene);
        self.set_out(figure, placed)?;
        let delta = &snap_point(delta)?;
        // The first leg tells whether it starts inside, so a free start costs nothing.
        figure.walk(delta);
        let escaped = figure.is_inside;
        if escaped {
            self.set_out(figure, placed)?;
            if figure.escape(snap(self.max_escape)? as u32) {
                figure.walk(delta);
            }
        }
        self.follow(figure, escaped)
    }

    /// Sets a figure at the start of a move.
    #[inline(never)]
    fn set_out(&self, figure: &mut Figure<'_>, placed: Option<&[S; 3]>) -> Result<(), Error> {
        (figure.half, figure.step) = (snap_half_size(&self.half_size)?, snap(self.step_height)?);
        figure.slope = Slope::new(snap(self.max_slope)?)?;
        // Rounding to an `f32` may have taken it just past the edge of the range.
        let given = snap_in_range(placed.unwrap_or(&self.position))?;
        figure.position = kept_in_range(&given, &figure.half);
        if longest_part(&minus(&given, &figure.position)) > REST_GAP as u32 {
            return Err(Error::OutOfRange);
        }
        (figure.stands, figure.wall, figure.ceiling) = (self.grounded && placed.is_none(), None, None);
        if (0..=LIMIT).contains(&figure.step) && snap(self.max_escape)? >= 0 {
            Ok(())
        } else {
            Err(Error::InvalidOption)
        }
    }

    /// Takes over the end of a move.
    #[inline(never)]
    fn follow(&mut self, figure: &Figure<'_>, escaped: bool) -> Result<Contacts<S>, Error> {
        if figure.is_inside {
            return Err(Error::StartBlocked);
        }
        (self.position, self.grounded) = (unsnap_point(figure.position), figure.stands);
        let contact = |touch: &Touch| Contact { normal: unit_vector(&touch.normal), body: touch.body, tag: touch.tag };
        let [ground, wall, ceiling] =
            [figure.stands.then_some(&figure.ground), figure.wall.as_ref(), figure.ceiling.as_ref()];
        Ok(Contacts { ground: ground.map(contact), wall: wall.map(contact), ceiling: ceiling.map(contact), escaped })
    }
}
