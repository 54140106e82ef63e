//! Brings a scene into the unit sphere, so that WebGL's floats do for any size and any distance from the origin.

use std::array::from_fn;

use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Frame {
    centre: [f64; 3],
    radius: f64,
    /// Half the size of the scene on each axis, in radii.
    half: [f64; 3],
}

impl Frame {
    pub(super) fn around(points: impl Iterator<Item = [f64; 3]>) -> Self {
        let [low, high] = bounds(points).unwrap_or_default();
        let half: [f64; 3] = from_fn(|axis| high[axis] / 2.0 - low[axis] / 2.0);
        let radius = Some(half[0].hypot(half[1]).hypot(half[2])).filter(|radius| radius.is_normal()).unwrap_or(1.0);
        Self { centre: from_fn(|axis| low[axis] + half[axis]), radius, half: half.map(|half| half / radius) }
    }

    pub(super) fn point(&self, point: [f64; 3]) -> [f64; 3] {
        from_fn(|axis| self.length(point[axis] - self.centre[axis]))
    }

    pub(super) fn length(&self, length: f64) -> f64 {
        length / self.radius
    }

    /// The points in this frame, as the bytes of a `Float32Array`.
    pub(super) fn encode(&self, points: &[[f64; 3]]) -> String {
        super::encode(points.iter().flat_map(|&point| self.point(point)).flat_map(|value| (value as f32).to_le_bytes()))
    }
}

fn bounds(points: impl Iterator<Item = [f64; 3]>) -> Option<[[f64; 3]; 2]> {
    let finite = points.filter(|point| point.iter().all(|value| value.is_finite()));
    finite.map(|point| [point; 2]).reduce(|[low, high], [point, _]| {
        [from_fn(|axis| low[axis].min(point[axis])), from_fn(|axis| high[axis].max(point[axis]))]
    })
}
