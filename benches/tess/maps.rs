//! The maps: real ones where there are any, and else generated ones.

use gabion_formats::tess::{Border, Map, Role, parse_geojson};
use gabion_formats::text;

use crate::common::data_files;

/// Smaller maps take microseconds.
const MIN_POINTS: usize = 2000;

pub fn all() -> Vec<(String, Map)> {
    let files = data_files("polygons", "geojson");
    if files.is_empty() {
        return vec![("200 islands".into(), islands(200)), ("64 provinces".into(), provinces(8))];
    }
    let maps = files.iter().map(|file| {
        let map = text::read_with(file, parse_geojson).unwrap_or_else(|error| panic!("{error}"));
        (file.file_stem().unwrap_or_default().to_string_lossy().into_owned(), map)
    });
    maps.filter(|(_, map)| map.points.len() >= MIN_POINTS).collect()
}

/// A bent chessboard of provinces of 40 corners each. Neighbours both give the border that they share.
fn provinces(per_row: usize) -> Map {
    const SIDE: usize = 10;
    let mut map = Map::default();
    for feature in 0..per_row * per_row {
        let first = map.points.len();
        let sides = (0..SIDE).map(|along| [[along, 0], [SIDE, along], [SIDE - along, SIDE], [0, SIDE - along]]);
        map.points.extend((0..4).flat_map(|side| sides.clone().map(move |corners| corners[side])).map(|[x, y]| {
            let [x, y] = [x + feature % per_row * SIDE, y + feature / per_row * SIDE].map(|at| at as f64);
            let bend = |along: f64, across: f64| (0.2 * along + 0.1 * across).sin() + 0.3 * (1.7 * along).sin();
            [x + bend(y, x), y + bend(x, y)]
        }));
        map.borders.push(Border { points: first..map.points.len(), feature, role: Role::Shell });
    }
    map
}

/// Islands of 100 corners each, in rows. Their outlines are sums of waves, as ragged as a coast.
pub fn islands(count: usize) -> Map {
    let mut map = Map::default();
    let per_row = (count as f64).sqrt().ceil() as usize;
    for feature in 0..count {
        let first = map.points.len();
        map.points.extend((0..100).map(|corner| {
            let angle = std::f64::consts::TAU * f64::from(corner) / 100.0;
            let waves = [2.0, 5.0, 13.0, 37.0_f64].map(|wave| (wave * (angle + feature as f64)).sin() / wave.sqrt());
            let radius = 0.3 + 0.1 * waves.iter().sum::<f64>();
            [(feature % per_row) as f64 + radius * angle.cos(), (feature / per_row) as f64 + radius * angle.sin()]
        }));
        map.borders.push(Border { points: first..map.points.len(), feature, role: Role::Shell });
    }
    map
}

/// One coast, which is rough at every scale, so that more corners also make it longer.
pub fn coast(corners: usize) -> Map {
    let point = |corner: usize| {
        let angle = std::f64::consts::TAU * corner as f64 / corners as f64;
        let ripple = |phase: f64| -> f64 {
            let waves = (1..20).map(|octave| 1.7_f64.powi(octave).round() + 1.0);
            waves.map(|wave| 0.3 * (wave * (angle + phase)).sin() / wave.powf(0.7)).sum()
        };
        [angle.cos() + ripple(1.0), angle.sin() + ripple(2.0)]
    };
    let mut map = Map::default();
    map.points.extend((0..corners).map(point));
    map.borders.push(Border { points: 0..corners, feature: 0, role: Role::Shell });
    map
}
