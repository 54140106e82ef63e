//! Four bodies at a time, on any processor.

use core::ops::{Add, Div, Mul, Sub};

use crate::base::invariant::Invariant;
use crate::motion::play::float::{self, Curve, Real};
use crate::motion::play::group::rows::{LANES, Row, Segments};
use crate::motion::play::playhead::{Buffers, Playhead};

/// Four floats, whose operations the compiler turns into one instruction wherever there is a vector unit.
#[derive(Clone, Copy)]
struct Four([f32; 4]);

impl Real for Four {}

impl From<f32> for Four {
    fn from(value: f32) -> Self {
        Self([value; 4])
    }
}

macro_rules! lane_by_lane {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Four {
            type Output = Self;

            fn $method(self, Self([e, f, g, h]): Self) -> Self {
                let [a, b, c, d] = self.0;
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }
    )*};
}
lane_by_lane!(Add add, Sub sub, Mul mul, Div div);

impl Curve<Four> {
    /// The four lanes from `first` on.
    #[inline(always)]
    fn of_four(segments: &Segments, first: usize, time: i64) -> Self {
        debug_assert!(first.is_multiple_of(4));
        let part = |row: &Row| row.as_chunks::<4>().0.get(first / 4).copied().surely();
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

/// Writes every body's pose. The compiler turns this into NEON, SSE or WebAssembly vector code.
pub(super) fn play(playhead: &mut Playhead<'_>, time: i64, (mut positions, mut rotations): Buffers<'_, f32>) {
    playhead.refresh(time);
    let (scales, bodies) = (playhead.clip.scales, playhead.body_count());
    for quad in 0..bodies.div_ceil(4) {
        let Some(group) = playhead.groups.get(quad * 4 / LANES).surely_some() else { return };
        let first = quad * 4 % LANES;
        let position = float::position(&Curve::of_four(&group.segments[0], first, time), &scales);
        let rotation = float::rotation(&Curve::of_four(&group.segments[1], first, time), &scales);
        for (lane, body) in (0..4).zip(quad * 4..bodies) {
            positions.set(body, position.map(|four| four.0[lane]));
            rotations.set(body, rotation.map(|four| four.0[lane]));
        }
    }
}
