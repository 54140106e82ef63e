//! A game's own boxes as a body.

use core::ffi::c_void;

use gabion_core::collide::{Blocks, MAX_COORDINATE, Tag};
use gabion_core::{Aabb, Q16};

use super::body::{from_blocks, gabion_collide_blocks, gabion_collide_body};
use super::types::gabion_collide_tag;
use crate::edge::{self, Outcome};
use crate::status::gabion_status::{self, GABION_BAD_POINTER, GABION_INVALID_OPTION};
use crate::types::{GABION_Q16_ONE, gabion_aabb_q16, gabion_q16};

const TAG: u32 = u32::from_le_bytes(*b"colC");

const EVERYWHERE: Aabb<Q16> =
    Aabb { min: [Q16(-MAX_COORDINATE * GABION_Q16_ONE); 3], max: [Q16(MAX_COORDINATE * GABION_Q16_ONE); 3] };

type Visit<'a> = dyn FnMut(&Aabb<Q16>, Tag) + 'a;

/// What takes the boxes of a `gabion_collide_find_boxes_q16`. It lasts until that returns.
#[derive(Debug)]
pub struct gabion_collide_sink(*mut c_void);

/// Calls `gabion_collide_offer_box_q16` with every box of yours that overlaps or touches `region`. More do no harm.
///
/// It is called on the thread of the query, often several times, and must give the same boxes each time. It must not
/// unwind, nor change what the query was given.
pub type gabion_collide_find_boxes_q16 =
    Option<unsafe extern "C" fn(user: *mut c_void, region: *const gabion_aabb_q16, sink: *mut gabion_collide_sink)>;

/// Makes a body of axis-aligned boxes that you keep yourself, such as your chunks. They may change between queries.
///
/// They are in Q16.16, and in the body's own coordinates, for queries of either number type. `spacing` is about the
/// side of a block, above 0: a long ray or sweep asks for regions that are a few of those long, from its start on.
/// `bounds` holds all the boxes, and no region that lies outside is asked for. It may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_body_from_callback_q16(
    find_boxes: gabion_collide_find_boxes_q16,
    user: *mut c_void,
    spacing: gabion_q16,
    bounds: *const gabion_aabb_q16,
    blocks: *mut gabion_collide_blocks,
    body: *mut gabion_collide_body,
) -> gabion_status {
    let make = || {
        let find_boxes = find_boxes.ok_or(GABION_BAD_POINTER)?;
        let bounds = if bounds.is_null() { EVERYWHERE } else { *unsafe { read_box(bounds) }? };
        if spacing <= 0 {
            return Err(GABION_INVALID_OPTION);
        }
        Ok(Callback { find_boxes, user, spacing: Q16(spacing), bounds })
    };
    unsafe { from_blocks(blocks, body, TAG, make) }
}

/// Hands one box to the query that asks for boxes. What lies out of range is cut off.
///
/// `GABION_INVALID_OPTION`: its `max` is below its `min`, and it is left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_collide_offer_box_q16(
    sink: *mut gabion_collide_sink,
    bounds: *const gabion_aabb_q16,
    tag: gabion_collide_tag,
) -> gabion_status {
    edge::call(|| {
        let visit = unsafe { edge::in_out(edge::input(sink)?.0.cast::<&mut Visit<'_>>()) }?;
        visit(unsafe { read_box(bounds) }?, tag.into());
        Ok(())
    })
}

unsafe fn read_box<'a>(bounds: *const gabion_aabb_q16) -> Outcome<&'a Aabb<Q16>> {
    let bounds: &Aabb<Q16> = unsafe { edge::input(bounds.cast()) }?;
    if (0..3).all(|axis| bounds.min[axis] <= bounds.max[axis]) { Ok(bounds) } else { Err(GABION_INVALID_OPTION) }
}

struct Callback {
    find_boxes: unsafe extern "C" fn(*mut c_void, *const gabion_aabb_q16, *mut gabion_collide_sink),
    user: *mut c_void,
    spacing: Q16,
    bounds: Aabb<Q16>,
}

impl Blocks for Callback {
    fn boxes_in(&self, region: &Aabb<Q16>, mut visit: &mut Visit<'_>) {
        let mut sink = gabion_collide_sink((&raw mut visit).cast());
        unsafe { (self.find_boxes)(self.user, core::ptr::from_ref(region).cast(), &raw mut sink) }
    }

    fn spacing(&self) -> Q16 {
        self.spacing
    }

    fn bounds(&self) -> Aabb<Q16> {
        self.bounds
    }
}
