//! The cursor's `f32` poses on any processor.

use core::ops::{Add, Div, Mul, Sub};

use super::{LANES, Row, Segments};
use crate::motion::play::cursor::Cursor;
use crate::motion::play::float::{self, Curve, Real};
use crate::motion::play::playback::Buffers;

/// Four floats, whose operations the compiler turns into one instruction wherever there is a vector unit.
#[derive(Clone, Copy)]
struct Four([f32; 4]);

impl Real for Four {}

impl From<f32> for Four {
    #[inline(always)]
    fn from(value: f32) -> Self {
        Self([value; 4])
    }
}

macro_rules! lane_by_lane {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Four {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self([e, f, g, h]): Self) -> Self {
                let [a, b, c, d] = self.0;
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }
    )*};
}
lane_by_lane!(Add add, Sub sub, Mul mul, Div div);

impl Curve<Four> {
    /// The four lanes from `first` on, which is a multiple of four.
    #[inline(always)]
    fn of_four(segments: &Segments, first: usize, time: i64) -> Self {
        let part = |row: &Row| row.as_chunks::<4>().0.get(first / 4).copied().unwrap_or_default();
        let load = |row: &Row| Four(part(row).map(|value| value as f32));
        let three = |[x, y, z]: &[Row; 3]| [load(x), load(y), load(z)];
        let ([x, y, z, w], [a, b, c]) = (&segments.start, &segments.terms);
        Self {
            start: [load(x), load(y), load(z), load(w)],
            terms: [three(a), three(b), three(c)],
            elapsed: Four(part(&segments.begin).map(|begin| (time as i32).wrapping_sub(begin) as f32)),
            duration: load(&segments.duration),
        }
    }
}

/// Four bodies at a time, which the compiler turns into NEON, SSE or WebAssembly vector code.
#[inline(never)]
pub(crate) fn play(cursor: &mut Cursor<'_>, time: i64, (mut positions, mut rotations): Buffers<'_, f32>) {
    cursor.refresh(time);
    let (scales, bodies) = (cursor.clip.scales, cursor.clip.bodies as usize);
    for quad in 0..bodies.div_ceil(4) {
        let Some(group) = cursor.groups.get(quad * 4 / LANES) else { return };
        let first = quad * 4 % LANES;
        let position = float::position(&Curve::of_four(&group.segments[0], first, time), &scales);
        let rotation = float::rotation(&Curve::of_four(&group.segments[1], first, time), &scales);
        for (lane, body) in (0..4).zip(quad * 4..bodies) {
            positions.set(body, position.map(|four| four.0[lane]));
            rotations.set(body, rotation.map(|four| four.0[lane]));
        }
    }
}
