//! Types that several modules share.

/// A Q16.16 fixed-point number: the integer divided by 65536.
pub type gabion_q16 = i32;

/// One, as a `gabion_q16`.
pub const GABION_Q16_ONE: i32 = 65536;

/// An axis-aligned box.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_aabb_f32 {
    pub min: [f32; 3],
    pub max: [f32; 3],
}

/// An axis-aligned box.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_aabb_q16 {
    pub min: [gabion_q16; 3],
    pub max: [gabion_q16; 3],
}
