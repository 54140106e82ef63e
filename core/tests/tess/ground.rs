//! Meshes on heights, against the samples themselves.

use gabion_core::tess::{self, Heights, Options};
use gabion_core::{Error, Q16, Scalar};

use crate::properties::{for_tiled_grids, for_whole_grids, scribble};
use crate::scene::{CELL, EVERYWHERE, Mesh, Point, Random, Scene, double_area, triangulate_on};
use crate::tiles::assert_seams_match;

/// One unit of height.
const UNIT: i32 = 1 << 16;
/// What rounding a vertex's height may add to its error.
const ROUNDING: f64 = 1.0;

struct Terrain {
    samples: Vec<Q16>,
    columns: u32,
    spacing: u32,
}

impl Terrain {
    /// A slope with a wave, a cliff and a few spikes, each of which may be missing.
    fn random(random: &mut Random, cells: [u32; 2]) -> Self {
        let spacing = [1, 1, 2, 4][random.below(4) as usize];
        let [columns, rows] = cells.map(|cells| cells.div_ceil(spacing) + 1);
        let [wave, cliff, spike] = [0; 3].map(|_| f64::from(random.below(2) * random.below(9)));
        let [slope, pitch, edge] = [0; 3].map(|_| f64::from(random.below(40)));
        let sample = |index: u32| {
            let (x, y) = (f64::from(index % columns), f64::from(index / columns));
            let height = slope * (x - y / 2.0)
                + wave * (x / (3.0 + pitch) + 1.0).sin() * (y / 7.0).cos()
                + cliff * f64::from(x + y / 3.0 > edge)
                + spike * f64::from(random.below(150) == 0);
            Q16::from_f64((height * 256.0).round() / 256.0).unwrap()
        };
        Self { samples: (0..columns * rows).map(sample).collect(), columns, spacing }
    }

    fn heights(&self, error: i32, seam_error: i32) -> Heights<'_, Q16> {
        let mut heights = Heights::new(&self.samples, self.columns, Q16(error));
        (heights.spacing, heights.seam_error) = (self.spacing, Q16(seam_error));
        heights
    }

    /// Bilinear, in raw units.
    fn at(&self, point: [f64; 2]) -> f64 {
        let [x, y] = point.map(|steps| steps / f64::from(self.spacing as i32 * CELL));
        let corners = [x.floor(), x.floor() + 1.0].into_iter().flat_map(|i| [(i, y.floor()), (i, y.floor() + 1.0)]);
        let weighted =
            corners.map(|(i, j)| ((1.0 - (x - i).abs()) * (1.0 - (y - j).abs()), i + j * f64::from(self.columns)));
        weighted
            .filter(|&(weight, _)| weight > 0.0)
            .map(|(weight, at)| weight * f64::from(self.samples[at as usize].0))
            .sum()
    }

    fn lift(&self, mesh: &Mesh) -> Vec<f64> {
        let mut lifted = vec![Q16(0); mesh.vertices.len()];
        tess::heights_at(&mesh.vertices, &self.heights(0, 0), &mut lifted).unwrap();
        for (height, vertex) in lifted.iter().zip(&mesh.vertices) {
            assert!((f64::from(height.0) - self.at(vertex.map(f64::from))).abs() <= ROUNDING, "{vertex:?}");
        }
        lifted.iter().map(|height| f64::from(height.0)).collect()
    }

    /// Of all samples in all triangles.
    fn worst_error(&self, mesh: &Mesh) -> f64 {
        let (lifted, pitch, mut worst) = (self.lift(mesh), self.spacing as i32 * CELL, 0.0_f64);
        for triangle in &mesh.triangles {
            let corners @ [a, b, c] = mesh.corners(triangle);
            let span =
                |axis: usize| a[axis].min(b[axis]).min(c[axis]) / pitch..=a[axis].max(b[axis]).max(c[axis]) / pitch;
            for at in span(0).flat_map(|column| span(1).map(move |row| [column * pitch, row * pitch])) {
                let weights = [[at, b, c], [a, at, c], [a, b, at]].map(double_area);
                if weights.iter().all(|&weight| weight >= 0) {
                    let term = |corner: usize| weights[corner] as f64 * lifted[triangle.vertices[corner] as usize];
                    let height = (0..3).map(term).sum::<f64>() / double_area(corners) as f64;
                    worst = worst.max((height - self.at(at.map(f64::from))).abs());
                }
            }
        }
        worst
    }
}

fn random_error(random: &mut Random) -> i32 {
    [0, UNIT / 16, UNIT / 2, 2 * UNIT, 6 * UNIT][random.below(5) as usize]
}

/// Rings that reach past the grid, with corners anywhere or on the walls of large cells.
fn random_rings(random: &mut Random, scene: Scene, size: Point) -> Scene {
    let pitch = [1, 4 * CELL][random.below(2) as usize];
    let near = |random: &mut Random, side: i32| (random.below(3 * side) - side) / pitch * pitch + random.below(3) - 1;
    scribble(random, scene, |random| size.map(|side| near(random, side)))
}

#[test]
fn no_sample_is_off_by_more_than_the_bound() {
    for_whole_grids(400, |random, scene, size| {
        let scene = random_rings(random, scene, size);
        let scene = if random.below(2) == 0 { scene.ring(&EVERYWHERE, 1) } else { scene };
        let (terrain, error) = (Terrain::random(random, scene.options.cells), random_error(random));
        let mesh = scene.tile([0, 0], Some(&terrain.heights(error, 0))).unwrap();
        let mesh = scene.check(mesh, |point| scene.region_by_rays(point));
        assert!(terrain.worst_error(&mesh) <= f64::from(error) + ROUNDING, "{error}: {scene:?}");
    });
}

#[test]
fn tiles_with_different_errors_share_their_seams_and_keep_their_own_bounds() {
    for_tiled_grids(300, |random, scene, size| {
        let scene = random_rings(random, scene, size).ring(&EVERYWHERE, 9);
        let (terrain, seam_error) = (Terrain::random(random, scene.options.cells), random_error(random));
        let tile = |tile| {
            let error = seam_error + random_error(random);
            let mesh = scene.tile(tile, Some(&terrain.heights(error, seam_error))).unwrap();
            assert!(terrain.worst_error(&mesh) <= f64::from(error) + ROUNDING, "{tile:?} at {error}: {scene:?}");
            mesh
        };
        let tiles: Vec<Mesh> = scene.tiles().into_iter().map(tile).collect();
        assert_seams_match(&scene, &tiles);
        scene.check(Mesh::join(tiles), |_| 9);
    });
}

#[test]
fn borders_lie_on_the_ground_between_their_vertices_too() {
    for_whole_grids(100, |random, scene, size| {
        let scene = random_rings(random, scene, size);
        let (terrain, error) = (Terrain::random(random, scene.options.cells), random_error(random));
        let mesh = scene.tile([0, 0], Some(&terrain.heights(error, 0))).unwrap();
        let is_on_edge = |p: Point| (0..2).any(|axis| p[axis] % size[axis] == 0);
        // A finest cell cannot follow the twist of the ground in it.
        let is_long = |a: Point, b: Point| (0..2).any(|axis| (a[axis] - b[axis]).abs() > CELL);
        for (a, b) in mesh.rims().into_iter().filter(|&(a, b)| is_long(a, b) && !(is_on_edge(a) && is_on_edge(b))) {
            let [a, b] = [a, b].map(|end| end.map(f64::from));
            for share in [0.2, 0.5, 0.7] {
                let straight = terrain.at(a) + share * (terrain.at(b) - terrain.at(a));
                let ground = terrain.at([0, 1].map(|axis| a[axis] + share * (b[axis] - a[axis])));
                assert!((straight - ground).abs() <= f64::from(error) + ROUNDING, "{a:?} to {b:?}: {scene:?}");
            }
        }
    });
}

#[test]
fn a_plane_adds_no_triangle_and_a_looser_bound_saves_some() {
    let scene = Scene::new([64; 2]).ring(&Random(1).star([8000; 2], [3000, 7000], 9), 1);
    let terrain = |height: fn(f64, f64) -> f64| {
        let sample = |index: u32| Q16::from_f64(height((index % 65).into(), (index / 65).into())).unwrap();
        Terrain { samples: (0..65 * 65).map(sample).collect(), columns: 65, spacing: 1 }
    };
    let plane = terrain(|x, y| 3.0 * x - 0.25 * y);
    assert_eq!(scene.tile([0, 0], Some(&plane.heights(0, 0))), scene.tile([0, 0], None));
    let hills = terrain(|x, y| 30.0 * (x / 9.0).sin() * (y / 11.0).cos());
    let count = |error| scene.tile([0, 0], Some(&hills.heights(error, 0))).unwrap().triangles.len();
    assert!(count(UNIT / 8) > 2 * count(UNIT) && count(UNIT) > count(99 * UNIT));
}

#[test]
fn a_coarse_tile_pays_less_than_two_triangles_for_each_vertex_of_its_seams() {
    let mut scene = Scene::new([192; 2]).ring(&[[-9, -9], [999_999, -9], [-9, 999_999]], 1);
    scene.options.tile_side = 64;
    let samples = (0..193 * 193).map(|index: i32| Q16(index * index % 1009)).collect();
    let mesh = scene.tile([1, 1], Some(&Terrain { samples, columns: 193, spacing: 1 }.heights(UNIT, 0))).unwrap();
    let on_seams = mesh.vertices.iter().filter(|vertex| vertex.iter().any(|at| at % (64 * CELL) == 0)).count();
    assert!(on_seams == 4 * 64 && mesh.triangles.len() < 2 * on_seams, "{on_seams}, {}", mesh.triangles.len());
}

#[test]
fn float_and_fixed_point_give_the_same_ground() {
    for_tiled_grids(30, |random, scene, size| {
        let scene = random_rings(random, scene, size);
        let (terrain, error) = (Terrain::random(random, scene.options.cells), random_error(random));
        let float = |value: &Q16| value.to_f64() as f32;
        let samples: Vec<f32> = terrain.samples.iter().map(float).collect();
        let points: Vec<_> = scene.fixed_points().iter().map(|point| point.each_ref().map(float)).collect();
        let mut heights = Heights::new(&samples, terrain.columns, float(&Q16(error)));
        let (mut options, fixed) = (Options::new([0.0; 2], float(&Q16(CELL)), scene.options.cells), scene.options);
        (heights.spacing, options.tile_side, options.delaunay) = (terrain.spacing, fixed.tile_side, fixed.delaunay);
        (options.balance, options.max_cell, options.max_border_cell) =
            (fixed.balance, fixed.max_cell, fixed.max_border_cell);
        let mesh = triangulate_on(&points, &scene.lines, Some(&heights), &options);
        assert_eq!(mesh, scene.tile([0, 0], Some(&terrain.heights(error, 0))));
    });
}

#[test]
fn the_highest_cliffs_on_the_largest_cells_do_not_overflow() {
    let mut scene = Scene::new([32768; 2]).ring(&Random(1).star([1 << 22; 2], [1 << 21, 1 << 22], 7), 1);
    scene.options.delaunay = true;
    let samples = (0..25).map(|index| Q16(if index % 2 == 0 { i32::MAX } else { i32::MIN })).collect();
    let terrain = Terrain { samples, columns: 5, spacing: 8192 };
    for error in [0, i32::MAX] {
        let mesh = scene.tile([0, 0], Some(&terrain.heights(error, 0))).unwrap();
        assert!(terrain.worst_error(&mesh) <= f64::from(error) + ROUNDING);
    }
}

#[test]
fn bad_heights_are_refused_with_their_place() {
    let (options, mut samples) = (Options::new([0.0; 2], 1.0, [4, 2]), [0.0_f32; 15]);
    let failure = |heights: &Heights<'_, f32>| {
        triangulate_on(&[], &[], Some(heights), &options).map(drop).map_err(|failure| (failure.cause, failure.place))
    };
    assert_eq!(failure(&Heights::new(&samples, 5, 1.0)), Ok(()));
    let with = |spacing, seam_error| {
        let mut heights = Heights::new(&samples, 5, 1.0);
        (heights.spacing, heights.seam_error) = (spacing, seam_error);
        heights
    };
    let too_few =
        [Heights::new(&samples[..14], 5, 1.0), Heights::new(&samples, 4, 1.0), Heights::new(&samples, 0, 1.0)];
    for heights in too_few.iter().chain(&[with(0, 0.0), with(3, 0.0), with(65536, 0.0), with(1, 2.0), with(1, -1.0)]) {
        assert_eq!(failure(heights), Err((Error::InvalidOption, [0; 2])), "{heights:?}");
    }
    assert_eq!(failure(&Heights::new(&samples, 5, f32::NAN)), Err((Error::NotFinite, [0; 2])));
    assert_eq!(tess::heights_at(&[[4 * CELL + 1, 0]], &with(1, 0.0), &mut [0.0]), Err(Error::Outside));
    assert_eq!(tess::heights_at(&[[0, 0]], &with(1, 0.0), &mut []), Err(Error::OutputTooSmall { needed: 1 }));

    for (bad, cause) in [(f32::NAN, Error::NotFinite), (32768.0, Error::OutOfRange)] {
        samples[8] = bad;
        let heights = Heights::new(&samples, 5, 1.0);
        assert_eq!(failure(&heights), Err((cause, [3 * CELL, CELL])));
        assert_eq!(tess::heights_at(&[[2 * CELL, CELL]], &heights, &mut [0.0]), Ok(()));
        assert_eq!(tess::heights_at(&[[2 * CELL + 1, CELL]], &heights, &mut [0.0]), Err(cause));
    }
}
