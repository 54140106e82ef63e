//! What the targets of the collide module share: their numbers, and queries and moves through the C calls.

use std::mem::{MaybeUninit, zeroed};
use std::ptr::null;

use gabion_ffi::collide::body::*;
use gabion_ffi::collide::mover::*;
use gabion_ffi::collide::query::*;
use gabion_ffi::collide::types::*;
use gabion_ffi::status::gabion_status::{GABION_OK, GABION_START_BLOCKED};

pub const ONE: i32 = 65536;
const LIMIT: i32 = GABION_COLLIDE_MAX_COORDINATE * ONE;
const EXTREMES: [i32; 8] = [i32::MIN, i32::MAX, LIMIT, -LIMIT, LIMIT / 2, -LIMIT / 2, 0, GABION_COLLIDE_SKIN_Q16];

/// Within this, a float holds every step, so a mover's position is not rounded.
const EXACT_IN_FLOAT: f32 = 256.0;

/// The fuzzer's bytes, as the arguments of calls of one number type.
pub struct Input<'a> {
    pub bytes: &'a [u8],
    pub float: bool,
}

/// Calls the function of the number type in use, and gives its status. Their structs have one layout.
#[macro_export]
macro_rules! call_either {
    ($input:ident, $float:ident | $fixed:ident ($($argument:expr),*)) => {{
        let status = if $input.float { $float($($argument),*) } else { $fixed($($argument),*) };
        assert_ne!(status, gabion_ffi::status::gabion_status::GABION_INTERNAL);
        status
    }};
}

/// A pointer to a value of either number type.
pub fn either<T, U>(value: &T) -> *const U {
    std::ptr::from_ref(value).cast()
}

fn either_mut<T, U>(value: &mut T) -> *mut U {
    std::ptr::from_mut(value).cast()
}

impl Input<'_> {
    pub fn byte(&mut self) -> u8 {
        self.bytes.split_off_first().copied().unwrap_or(0)
    }

    fn word(&mut self) -> i32 {
        i32::from_le_bytes([(); 4].map(|()| self.byte()))
    }

    /// Mostly eighths within 7 of zero, which meet each other exactly; sometimes just beside those, or far out.
    pub fn fixed(&mut self) -> i32 {
        let eighths = |byte: u8| (i32::from(byte % 112) - 56) * ONE / 8;
        match self.byte() {
            255 => self.word(),
            byte @ 247.. => EXTREMES[usize::from(byte) % 8].wrapping_add((self.byte() as i8).into()),
            240.. => self.word() >> 13,
            224.. => eighths(self.byte()) + i32::from(self.byte() as i8),
            byte => eighths(byte),
        }
    }

    /// The bits of a fixed-point number in the type in use.
    pub fn bits(&self, fixed: i32) -> i32 {
        if self.float { (fixed as f32 / ONE as f32).to_bits() as i32 } else { fixed }
    }

    fn value(&self, bits: i32) -> f32 {
        if self.float { f32::from_bits(bits as u32) } else { bits as f32 / ONE as f32 }
    }

    /// The bits of a number, which may be any at all.
    pub fn number(&mut self) -> i32 {
        let (is_raw, fixed) = (self.bytes.first() == Some(&255), self.fixed());
        if is_raw { fixed } else { self.bits(fixed) }
    }

    pub fn point(&mut self) -> [i32; 3] {
        [(); 3].map(|()| self.number())
    }

    /// Mostly from 0 to 1.75.
    fn length(&mut self) -> i32 {
        if self.bytes.first() >= Some(&240) {
            return self.number();
        }
        let fixed = self.fixed().abs() / 4;
        self.bits(fixed)
    }

    fn half_size(&mut self) -> [i32; 3] {
        [(); 3].map(|()| self.length())
    }

    /// Mostly of unit length, or as near as the calls ask.
    fn rotation(&mut self) -> [i32; 4] {
        if self.byte() >= 240 {
            return [(); 4].map(|()| self.number());
        }
        let parts = [(); 4].map(|()| f64::from(self.fixed()));
        let length = parts.iter().map(|part| part * part).sum::<f64>().sqrt();
        parts.map(|part| self.bits((part / length * f64::from(ONE)) as i32))
    }

    /// A mover whose numbers are of the type in use.
    pub fn mover(&mut self) -> gabion_collide_mover_q16 {
        let degrees = i32::from(self.byte() % 91) * ONE;
        gabion_collide_mover_q16 {
            size: size_of::<gabion_collide_mover_q16>() as u32,
            position: self.point(),
            half_size: self.half_size(),
            step_height: self.length(),
            max_slope: self.bits(degrees),
            max_escape: if self.byte() > 200 { self.length() } else { 0 },
            grounded: u32::from(self.byte() % 2),
        }
    }
}

/// Some bodies, and a mover among them.
pub struct Game {
    pub bodies: Vec<gabion_collide_body>,
    pub mover: gabion_collide_mover_q16,
    /// Whether the builder made the worlds. A forged one may say of a shape what is not so.
    pub is_honest: bool,
}

impl Game {
    /// Makes one query, pose or move.
    ///
    /// # Safety
    /// What the bodies point to must be in place.
    pub unsafe fn play(&mut self, input: &mut Input<'_>) {
        let choice = input.byte();
        let mask = if choice >= 224 { input.byte().into() } else { GABION_COLLIDE_ALL };
        let (bodies, count, point) = (self.bodies.as_ptr(), self.bodies.len(), input.point());
        let (mut room, mut written) = ([MaybeUninit::<gabion_collide_triangle_q16>::uninit(); 16], 0);
        let (at, out, written) = (&point, room.as_mut_ptr(), &raw mut written);
        unsafe {
            let mut hit: gabion_collide_hit_q16 = zeroed();
            hit.size = size_of_val(&hit) as u32;
            match choice % 16 {
                0 => {
                    let to = &input.point();
                    call_either!(
                        input,
                        gabion_collide_ray_f32
                            | gabion_collide_ray_q16(bodies, count, mask, either(at), either(to), either_mut(&mut hit))
                    );
                }
                1 => {
                    let (to, half) = (&input.point(), &input.half_size());
                    call_either!(
                        input,
                        gabion_collide_sweep_f32
                            | gabion_collide_sweep_q16(
                                bodies,
                                count,
                                mask,
                                either(at),
                                either(to),
                                either(half),
                                either_mut(&mut hit)
                            )
                    );
                }
                2 => {
                    let half = &input.half_size();
                    call_either!(
                        input,
                        gabion_collide_overlap_f32
                            | gabion_collide_overlap_q16(
                                bodies,
                                count,
                                mask,
                                either(at),
                                either(half),
                                out.cast(),
                                room.len(),
                                written
                            )
                    );
                }
                3 => {
                    let half = &input.half_size();
                    call_either!(
                        input,
                        gabion_collide_surfaces_f32
                            | gabion_collide_surfaces_q16(
                                bodies,
                                count,
                                mask,
                                either(at),
                                either(half),
                                out.cast(),
                                room.len(),
                                written
                            )
                    );
                }
                4 | 5 => {
                    let (index, rotation) = (usize::from(input.byte()) % count.max(1), &input.rotation());
                    let rotation = if choice.is_multiple_of(2) { rotation.as_ptr() } else { null() };
                    let Some(body) = self.bodies.get_mut(index) else { return };
                    call_either!(
                        input,
                        gabion_collide_pose_f32 | gabion_collide_pose_q16(body, either(at), rotation.cast())
                    );
                }
                6 => self.mover = input.mover(),
                other => self.go(input, mask, at, other == 7),
            }
            assert!((0.0..=1.0).contains(&input.value(hit.fraction)));
            assert!(hit.found == 0 || (hit.shape.body as usize) < count && hit.shape.tag.kinds & mask != 0);
        }
    }

    /// Places the mover at `vector`, or moves it by that. If that succeeds, the mover must be in free space.
    unsafe fn go(&mut self, input: &Input<'_>, mask: u32, vector: &[i32; 3], places: bool) {
        let (bodies, count, before) = (self.bodies.as_ptr(), self.bodies.len(), self.mover);
        let mover = &mut self.mover;
        unsafe {
            let mut met: gabion_collide_contacts_q16 = zeroed();
            met.size = size_of_val(&met) as u32;
            let status = if places {
                call_either!(
                    input,
                    gabion_collide_place_f32
                        | gabion_collide_place_q16(
                            bodies,
                            count,
                            mask,
                            either_mut(mover),
                            either(vector),
                            either_mut(&mut met)
                        )
                )
            } else {
                call_either!(
                    input,
                    gabion_collide_move_f32
                        | gabion_collide_move_q16(
                            bodies,
                            count,
                            mask,
                            either_mut(mover),
                            either(vector),
                            either_mut(&mut met)
                        )
                )
            };
            if status != GABION_OK {
                let is_put = places && status == GABION_START_BLOCKED;
                assert_eq!(mover.position, if is_put { *vector } else { before.position });
                return;
            }
            assert_eq!(mover.grounded, met.ground.found);
            let is_exact = !input.float || mover.position.iter().all(|&part| input.value(part).abs() < EXACT_IN_FLOAT);
            if self.is_honest && is_exact {
                let (centre, half, mut any) = (&mover.position, &mover.half_size, 0);
                let status = call_either!(
                    input,
                    gabion_collide_overlap_any_f32
                        | gabion_collide_overlap_any_q16(bodies, count, mask, either(centre), either(half), &mut any)
                );
                assert_eq!((status, any), (GABION_OK, 0), "{before:?} with {vector:?} ends inside, as {mover:?}");
            }
        }
    }
}
