//! Areas of tessellated GeoJSON beside those that `i_overlay` finds.

use std::f64::consts::TAU;

use gabion_core::Q16;
use gabion_core::tess::{self, Triangle};
use gabion_formats::tess::{Grid, parse_geojson};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

type Ring = Vec<[f64; 2]>;
type Polygon = Vec<Ring>;

/// The side of the square round which the rings lie.
const SIDE: f64 = 16.0;

#[derive(Clone, Debug)]
enum Geometry {
    Polygon(Polygon),
    MultiPolygon(Vec<Polygon>),
    Collection(Vec<Geometry>),
}

impl Geometry {
    fn json(&self) -> Value {
        match self {
            Self::Polygon(rings) => json!({"type": "Polygon", "coordinates": rings}),
            Self::MultiPolygon(polygons) => json!({"type": "MultiPolygon", "coordinates": polygons}),
            Self::Collection(parts) => {
                json!({"type": "GeometryCollection", "geometries": Vec::from_iter(parts.iter().map(Self::json))})
            }
        }
    }

    fn polygons(&self) -> Vec<Polygon> {
        match self {
            Self::Polygon(rings) => vec![rings.clone()],
            Self::MultiPolygon(polygons) => polygons.clone(),
            Self::Collection(parts) => parts.iter().flat_map(Self::polygons).collect(),
        }
    }

    /// The union of its polygons, each its shell less its holes.
    fn ground(&self) -> Vec<Polygon> {
        self.polygons().iter().fold(Vec::new(), |ground, rings| {
            let less = |rest: Vec<Polygon>, hole: &Ring| rest.overlay(hole, OverlayRule::Difference, FillRule::EvenOdd);
            let polygon = rings[1..].iter().fold(vec![vec![rings[0].clone()]], less);
            ground.overlay(&polygon, OverlayRule::Union, FillRule::EvenOdd)
        })
    }
}

/// Stars, rectangles that often share edges, and scribbles that cross themselves, in either winding.
fn ring() -> impl Strategy<Value = Ring> {
    let point = || [0.0..SIDE, 0.0..SIDE];
    let star = (point(), 1.0..SIDE / 2.0, vec(0.5..1.0, 3..12)).prop_map(|([x, y], size, radii)| {
        let corner = |(index, radius): (usize, &f64)| {
            let (sin, cos) = (TAU * index as f64 / radii.len() as f64).sin_cos();
            [x + size * radius * cos, y + size * radius * sin]
        };
        radii.iter().enumerate().map(corner).collect()
    });
    let rectangle = [0..4, 0..4, 1..5, 1..5].prop_map(|numbers| {
        let [x, y, width, height] = numbers.map(|quarters: i32| f64::from(quarters) * SIDE / 4.0);
        vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
    });
    (prop_oneof![star, rectangle, vec(point(), 3..7)], any::<bool>()).prop_map(|(mut ring, reversed): (Ring, _)| {
        if reversed {
            ring.reverse();
        }
        ring.push(ring[0]);
        ring
    })
}

fn geometry() -> impl Strategy<Value = Geometry> {
    let polygon = || vec(ring(), 1..5);
    prop_oneof![polygon().prop_map(Geometry::Polygon), vec(polygon(), 1..4).prop_map(Geometry::MultiPolygon)]
        .prop_recursive(2, 4, 2, |part| vec(part, 1..3).prop_map(Geometry::Collection))
}

/// Negative if the ring runs clockwise.
fn area(ring: &[[f64; 2]]) -> f64 {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>() / 2.0
}

/// The area of each feature's triangles.
fn tessellated_areas(features: &[Geometry], cells: u32, bounds: Option<[[f64; 2]; 2]>) -> Vec<f64> {
    let listed =
        Vec::from_iter(features.iter().map(|geometry| json!({"type": "Feature", "geometry": geometry.json()})));
    let map = parse_geojson(json!({"type": "FeatureCollection", "features": listed}).to_string().as_bytes()).unwrap();
    let grid = bounds.map_or_else(|| Grid::around(&map, cells), |[low, high]| Grid::within(low, high, cells)).unwrap();
    let (points, lines) = grid.input::<Q16>(&map);
    let (mut vertices, mut triangles) = (vec![[0; 2]; 50_000], vec![Triangle::default(); 100_000]);
    let scratch = &mut Box::new_uninit_slice(1 << 24);
    let report = tess::triangulate(&points[..], &lines, &grid.options(), scratch, &mut vertices, &mut triangles);
    let mut areas = vec![0.0; features.len()];
    for triangle in &triangles[..report.unwrap().triangles] {
        areas[triangle.region as usize - 1] += area(&triangle.vertices.map(|at| grid.position(vertices[at as usize])));
    }
    areas
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_region_is_the_union_of_its_polygons_less_the_later_features(
        features in vec(geometry(), 1..4),
        cells in 64..300_u32,
        bounds in proptest::option::weighted(0.3, [[0.0..7.0, 0.0..7.0], [9.0..SIDE, 9.0..SIDE]]),
    ) {
        let found = tessellated_areas(&features, cells, bounds);
        let [[x0, y0], [x1, y1]] = bounds.unwrap_or([[-SIDE; 2], [2.0 * SIDE; 2]]);
        let mut free = vec![vec![vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1]]]];
        for (feature, found) in features.iter().zip(found).rev() {
            let ground = feature.ground();
            let own = ground.overlay(&free, OverlayRule::Intersect, FillRule::EvenOdd);
            free = free.overlay(&ground, OverlayRule::Difference, FillRule::EvenOdd);

            let expected: f64 = own.iter().flatten().map(|ring| area(ring)).sum();
            let edges = own.iter().flatten().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
            let outline: f64 = edges.map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1])).sum();
            // No border moves by more than 1/64 of a cell, and no map is more than three sides across.
            let shift = 3.0 * SIDE / f64::from(cells) / 64.0;
            prop_assert!((found - expected).abs() <= (outline + shift) * shift, "{found}, not {expected}");
        }
    }
}
