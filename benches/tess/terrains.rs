//! Generated terrains, a few hundred units high.

/// A square of samples, in rows.
pub struct Terrain {
    pub side: usize,
    pub samples: Vec<f32>,
}

/// The height at a place of the unit square.
pub type Relief = fn([f64; 2]) -> f64;

pub const RELIEFS: [(&str, Relief); 3] =
    [("smooth hills", hills), ("rough fractal", rough), ("ridges, terraces and sea", ridges)];

fn hills(at: [f64; 2]) -> f64 {
    150.0 * octaves(at, 3, 0.4, |noise| noise)
}

fn rough(at: [f64; 2]) -> f64 {
    150.0 * octaves(at, 9, 0.55, |noise| noise)
}

fn ridges(at: [f64; 2]) -> f64 {
    const TERRACE: f64 = 20.0;
    let height = 250.0 * octaves(at, 6, 0.45, |noise| 0.4 - noise.abs());
    // The lowlands rise in steps, each flat for three quarters of its way.
    let stepped = TERRACE * ((height / TERRACE).floor() + (4.0 * (height / TERRACE).fract() - 3.0).max(0.0));
    if height < 3.0 * TERRACE { stepped.max(0.0) } else { height }
}

/// A sum of ever finer noise, each `gain` times as high as the last.
fn octaves([x, y]: [f64; 2], count: i32, gain: f64, shape: fn(f64) -> f64) -> f64 {
    let octave = |octave: i32| {
        // No power of two, so that the noise does not line up with the cells.
        let waves = 3.7 * 1.93_f64.powi(octave);
        gain.powi(octave) * shape(noise(x * waves + 100.0 * f64::from(octave), y * waves))
    };
    (0..count).map(octave).sum()
}

/// Goes smoothly between random values from -1 to 1 at whole coordinates.
fn noise(x: f64, y: f64) -> f64 {
    let value = |east: u64, north: u64| {
        2.0 * fastrand::Rng::with_seed((x as u64 + east) << 32 | (y as u64 + north)).f64() - 1.0
    };
    let blend = |from: f64, to: f64, part: f64| from + (to - from) * part * part * (3.0 - 2.0 * part);
    let row = |north| blend(value(0, north), value(1, north), x.fract());
    blend(row(0), row(1), y.fract())
}

impl Terrain {
    pub fn new(relief: Relief, side: usize) -> Self {
        let place = |index: usize| [index % side, index / side].map(|at| at as f64 / (side - 1) as f64);
        Self { side, samples: (0..side * side).map(|index| relief(place(index)) as f32).collect() }
    }

    /// How far a mesh lies above or below a sample at worst. Its corners are a column, a row and a height.
    pub fn worst_error(&self, triangles: &[[[f64; 3]; 3]]) -> f64 {
        let (mut worst, mut is_covered) = (0.0_f64, vec![false; self.samples.len()]);
        for &[a, b, c] in triangles {
            let span = |axis: usize| {
                a[axis].min(b[axis]).min(c[axis]).ceil() as usize..=a[axis].max(b[axis]).max(c[axis]) as usize
            };
            for (column, row) in span(1).flat_map(|row| span(0).map(move |column| (column, row))) {
                let (x, y) = (column as f64, row as f64);
                let areas = [(b, c), (c, a), (a, b)].map(|(p, q)| (p[0] - x) * (q[1] - y) - (p[1] - y) * (q[0] - x));
                let weights = areas.map(|area| area / areas.iter().sum::<f64>());
                if weights.iter().all(|&weight| weight >= 0.0) {
                    let (height, index) =
                        (weights[0] * a[2] + weights[1] * b[2] + weights[2] * c[2], row * self.side + column);
                    worst = worst.max((height - f64::from(self.samples[index])).abs());
                    is_covered[index] = true;
                }
            }
        }
        assert!(is_covered.iter().all(|&is_covered| is_covered), "the mesh leaves out a sample");
        worst
    }
}
