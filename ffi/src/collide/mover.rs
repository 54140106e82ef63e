//! The mover.

use gabion_core::collide::{self, Contact, Contacts, Mover, Scene};
use gabion_core::{Error, Q16, Scalar};

use super::body::{gabion_collide_body, scene};
use super::types::gabion_collide_shape;
use crate::edge::{self, Outcome};
use crate::options::{self, Growable};
use crate::status::gabion_status;
use crate::types::gabion_q16;

/// The gap that a mover keeps to what stops it, as a `gabion_q16`: 1/1024. It glides over seams of half that height.
pub const GABION_COLLIDE_SKIN_Q16: i32 = 64;

const _: () = assert!(GABION_COLLIDE_SKIN_Q16 == collide::SKIN.0);

/// An upright box that walks, falls and slides, with y for up.
///
/// It is plain data: change any member between moves, and copy it to keep or rewind a state.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_collide_mover_f32 {
    pub size: u32,
    /// Its centre. The origin by default.
    pub position: [f32; 3],
    /// Half its sides. 0 by default, so set them.
    pub half_size: [f32; 3],
    /// The highest ledge that it walks up, and the lowest drop that it leaves the ground at. 0 by default.
    pub step_height: f32,
    /// The steepest slope that it climbs and stands on, from 0 to 89 degrees. 45 by default.
    pub max_slope: f32,
    /// The longest way out of something that it takes. Set it where a ceiling or a lift may squeeze it, since the way
    /// out may then lead through that. 0, the default, sets no limit.
    pub max_escape: f32,
    /// Not 0 if it stands. Only then does a move climb steps and keep to the ground, so clear it to fly or swim.
    pub grounded: u32,
}

/// `gabion_collide_mover_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_collide_mover_q16 {
    pub size: u32,
    pub position: [gabion_q16; 3],
    pub half_size: [gabion_q16; 3],
    pub step_height: gabion_q16,
    pub max_slope: gabion_q16,
    pub max_escape: gabion_q16,
    pub grounded: u32,
}

/// A shape that a mover touches.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_collide_contact_f32 {
    /// 1 if there is one. If not, the rest is zero.
    pub found: u32,
    /// The unit normal of the surface, toward the mover.
    pub normal: [f32; 3],
    pub shape: gabion_collide_shape,
}

/// `gabion_collide_contact_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_collide_contact_q16 {
    pub found: u32,
    pub normal: [gabion_q16; 3],
    pub shape: gabion_collide_shape,
}

/// What a move met. Set `size` to `sizeof contacts` before the call.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_collide_contacts_f32 {
    pub size: u32,
    /// What the mover stands on at the end.
    pub ground: gabion_collide_contact_f32,
    /// The last thing that turned it aside or stopped it, on its way across.
    pub wall: gabion_collide_contact_f32,
    /// The last thing that did so on its way up.
    pub ceiling: gabion_collide_contact_f32,
    /// 1 if it started inside something, and got out.
    pub escaped: u32,
}

/// `gabion_collide_contacts_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_collide_contacts_q16 {
    pub size: u32,
    pub ground: gabion_collide_contact_q16,
    pub wall: gabion_collide_contact_q16,
    pub ceiling: gabion_collide_contact_q16,
    pub escaped: u32,
}

/// Sets the defaults. `size` is `sizeof *mover`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_mover_init_f32(
    mover: *mut gabion_collide_mover_f32,
    size: usize,
) -> gabion_status {
    unsafe { options::init::<RawMover<f32>>(mover.cast(), size) }
}

/// `gabion_collide_mover_init_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_mover_init_q16(
    mover: *mut gabion_collide_mover_q16,
    size: usize,
) -> gabion_status {
    unsafe { options::init::<RawMover<Q16>>(mover.cast(), size) }
}

/// Puts a mover at `position`, or at the nearest free place if that is inside something, and finds whether it stands.
///
/// It fails as `gabion_collide_move_f32` does, but after `GABION_START_BLOCKED` the mover is at `position`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_place_f32(
    bodies: *const gabion_collide_body,
    body_count: usize,
    mask: u32,
    mover: *mut gabion_collide_mover_f32,
    position: *const f32,
    contacts: *mut gabion_collide_contacts_f32,
) -> gabion_status {
    edge::call(|| unsafe {
        change::<f32>(&scene(bodies, body_count, mask)?, mover.cast(), Mover::place, position, contacts.cast())
    })
}

/// `gabion_collide_place_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_place_q16(
    bodies: *const gabion_collide_body,
    body_count: usize,
    mask: u32,
    mover: *mut gabion_collide_mover_q16,
    position: *const gabion_q16,
    contacts: *mut gabion_collide_contacts_q16,
) -> gabion_status {
    edge::call(|| unsafe {
        change::<Q16>(&scene(bodies, body_count, mask)?, mover.cast(), Mover::place, position.cast(), contacts.cast())
    })
}

/// Moves by `delta` as far as the bodies allow, and slides along what is in the way. `contacts` may be null.
///
/// It adds no gravity. At no speed does it pass through anything, and the edge of the range is a wall. A mover that
/// starts inside something first gets out by the shortest way.
///
/// A failure leaves the mover as it was. `GABION_START_BLOCKED`: it finds no way out. `GABION_INVALID_OPTION`: a size,
/// the step or the limit is negative, or the slope is past 89 degrees. `GABION_OUT_OF_RANGE`: its box starts out of range, or a
/// part of `delta` reaches 32,768.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_move_f32(
    bodies: *const gabion_collide_body,
    body_count: usize,
    mask: u32,
    mover: *mut gabion_collide_mover_f32,
    delta: *const f32,
    contacts: *mut gabion_collide_contacts_f32,
) -> gabion_status {
    edge::call(|| unsafe {
        change::<f32>(&scene(bodies, body_count, mask)?, mover.cast(), Mover::advance, delta, contacts.cast())
    })
}

/// `gabion_collide_move_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_move_q16(
    bodies: *const gabion_collide_body,
    body_count: usize,
    mask: u32,
    mover: *mut gabion_collide_mover_q16,
    delta: *const gabion_q16,
    contacts: *mut gabion_collide_contacts_q16,
) -> gabion_status {
    edge::call(|| unsafe {
        change::<Q16>(&scene(bodies, body_count, mask)?, mover.cast(), Mover::advance, delta.cast(), contacts.cast())
    })
}

/// Either of the C movers.
#[repr(C)]
#[derive(Clone, Copy)]
struct RawMover<S> {
    size: u32,
    position: [S; 3],
    half_size: [S; 3],
    step_height: S,
    max_slope: S,
    max_escape: S,
    grounded: u32,
}

impl<S: Scalar> From<&Mover<S>> for RawMover<S> {
    fn from(&Mover { position, half_size, step_height, max_slope, max_escape, grounded, .. }: &Mover<S>) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            position,
            half_size,
            step_height,
            max_slope,
            max_escape,
            grounded: grounded.into(),
        }
    }
}

unsafe impl<S: Scalar> Growable for RawMover<S> {
    fn defaults() -> Self {
        (&Mover::new([S::ZERO; 3])).into()
    }
}

/// Either of the C structs of one contact.
#[repr(C)]
#[derive(Clone, Copy, Default)]
struct RawContact<S> {
    found: u32,
    normal: [S; 3],
    shape: gabion_collide_shape,
}

impl<S: Scalar> From<&Option<Contact<S>>> for RawContact<S> {
    fn from(contact: &Option<Contact<S>>) -> Self {
        let Some(Contact { normal, body, tag, .. }) = *contact else { return Self::default() };
        Self { found: 1, normal, shape: gabion_collide_shape::new(body, tag) }
    }
}

/// Either of the C structs of a move's contacts.
#[repr(C)]
#[derive(Clone, Copy)]
struct RawContacts<S> {
    size: u32,
    ground: RawContact<S>,
    wall: RawContact<S>,
    ceiling: RawContact<S>,
    escaped: u32,
}

impl<S: Scalar> From<&Contacts<S>> for RawContacts<S> {
    fn from(met: &Contacts<S>) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            ground: (&met.ground).into(),
            wall: (&met.wall).into(),
            ceiling: (&met.ceiling).into(),
            escaped: met.escaped.into(),
        }
    }
}

type Met<S> = Result<Contacts<S>, Error>;

/// Places or moves a mover, by `how` and its `vector`.
unsafe fn change<S: Scalar>(
    scene: &Scene<'_>,
    given: *mut RawMover<S>,
    how: impl FnOnce(&mut Mover<S>, &Scene<'_>, [S; 3]) -> Met<S>,
    vector: *const S,
    contacts: *mut RawContacts<S>,
) -> Outcome {
    // Contacts that cannot be filled are refused before the mover has changed.
    if !contacts.is_null() {
        unsafe { options::stated_size(contacts) }?;
    }
    // Borrowed where it lies, since `?` would put a second copy on the stack.
    let mut read = unsafe { read_mover(given) };
    let mover = read.as_mut().map_err(|status| *status)?;
    let met = how(mover, scene, *unsafe { edge::point(vector) }?);
    unsafe { write_results(mover, &met, given, contacts) }
}

#[inline(never)] // Its copies are off the stack during the move, as are those of `write_results`.
unsafe fn read_mover<S: Scalar>(given: *const RawMover<S>) -> Outcome<Mover<S>> {
    // Null does not stand for the defaults here.
    unsafe { options::stated_size(given) }?;
    let given = unsafe { options::read(given) }?;
    let mut mover = Mover::new(given.half_size);
    (mover.position, mover.grounded) = (given.position, given.grounded != 0);
    (mover.step_height, mover.max_slope, mover.max_escape) = (given.step_height, given.max_slope, given.max_escape);
    Ok(mover)
}

#[inline(never)]
unsafe fn write_results<S: Scalar>(
    mover: &Mover<S>,
    met: &Met<S>,
    given: *mut RawMover<S>,
    contacts: *mut RawContacts<S>,
) -> Outcome {
    if matches!(met, Ok(_) | Err(Error::StartBlocked)) {
        unsafe { options::write(given, mover.into()) }?;
    }
    let met = met.as_ref().map_err(|error| *error)?;
    if contacts.is_null() { Ok(()) } else { unsafe { options::write(contacts, met.into()) } }
}
