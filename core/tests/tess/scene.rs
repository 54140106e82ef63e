//! Scenes given on the lattice, and a check of their meshes that shares no code with the library.

use std::collections::{HashMap, HashSet};

use gabion_core::tess::{self, Failure, Heights, Line, Options, Report, Triangle};
use gabion_core::{Error, Q16, Scalar};

pub type Point = [i32; 2];

/// A finest cell, in lattice steps.
pub const CELL: i32 = tess::STEPS_PER_CELL;

/// A ring round any small grid.
pub const EVERYWHERE: [Point; 3] = [[-9, -9], [99_999, -9], [-9, 99_999]];

/// How far a border may move, in steps. In tiles it is twice that.
const SLACK: f64 = 4.0;

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: i32) -> i32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed >> 33) % limit as u64) as i32
    }

    /// A simple polygon whose corners lie between the two radii.
    pub fn star(&mut self, centre: Point, [inner, outer]: [i32; 2], corners: i32) -> Vec<Point> {
        let corner = |index: i32| {
            let angle = std::f64::consts::TAU * f64::from(index * 8 + self.below(6)) / f64::from(corners * 8);
            let radius = f64::from(inner + self.below(outer - inner));
            [centre[0] + (radius * angle.cos()) as i32, centre[1] + (radius * angle.sin()) as i32]
        };
        (0..corners).map(corner).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub points: Vec<Point>,
    pub lines: Vec<Line>,
    /// One raw unit of Q16.16 is one step.
    pub options: Options<Q16>,
}

#[derive(Debug, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Point>,
    pub triangles: Vec<Triangle>,
    pub report: Report,
}

pub fn triangulate<S: Scalar>(points: &[[S; 2]], lines: &[Line], options: &Options<S>) -> Result<Mesh, Failure> {
    triangulate_on(points, lines, None, options)
}

pub fn triangulate_on<S: Scalar>(
    points: &[[S; 2]],
    lines: &[Line],
    heights: Option<&Heights<'_, S>>,
    options: &Options<S>,
) -> Result<Mesh, Failure> {
    let mut size = match heights {
        Some(heights) => tess::triangulate_ground_scratch_size(lines, heights, options)?,
        None => tess::triangulate_scratch_size(lines, options)?,
    };
    let (mut vertices, mut triangles) = (vec![[0; 2]; 256], vec![Triangle::default(); 512]);
    loop {
        let scratch = &mut Box::new_uninit_slice(size);
        let result = match heights {
            Some(heights) => {
                tess::triangulate_ground(points, lines, heights, options, scratch, &mut vertices, &mut triangles)
            }
            None => tess::triangulate(points, lines, options, scratch, &mut vertices, &mut triangles),
        };
        match result {
            Ok(report) => {
                vertices.truncate(report.vertices);
                triangles.truncate(report.triangles);
                return Ok(Mesh { vertices, triangles, report });
            }
            Err(Failure { cause: Error::ScratchTooSmall { needed }, .. }) if needed > size => size = needed,
            Err(Failure { cause: Error::OutputTooSmall { needed }, vertices: count, .. })
                if needed > triangles.len() || count > vertices.len() =>
            {
                (vertices, triangles) = (vec![[0; 2]; count], vec![Triangle::default(); needed]);
            }
            Err(failure) => return Err(failure),
        }
    }
}

impl Scene {
    pub fn new(cells: [u32; 2]) -> Self {
        Self { points: Vec::new(), lines: Vec::new(), options: Options::new([Q16(0); 2], Q16(CELL), cells) }
    }

    fn run_of(&mut self, points: &[Point]) -> std::ops::Range<u32> {
        self.points.extend(points);
        (self.points.len() - points.len()) as u32..self.points.len() as u32
    }

    pub fn ring(mut self, points: &[Point], region: u32) -> Self {
        let run = self.run_of(points);
        self.lines.push(Line::ring(run, region));
        self
    }

    /// A shell, and its holes.
    pub fn polygon(mut self, rings: &[Vec<Point>], region: u32) -> Self {
        for (index, ring) in rings.iter().enumerate() {
            let run = self.run_of(ring);
            self.lines.push(if index == 0 { Line::shell(run, region) } else { Line::hole(run, region) });
        }
        self
    }

    pub fn line(mut self, points: &[Point], left: u32, right: u32) -> Self {
        let run = self.run_of(points);
        self.lines.push(Line::between(run, left, right));
        self
    }

    pub fn fixed_points(&self) -> Vec<[Q16; 2]> {
        self.points.iter().map(|point| point.map(Q16)).collect()
    }

    /// The column and row of each tile. Without tiles the grid is the only one.
    pub fn tiles(&self) -> Vec<[u32; 2]> {
        let side = if self.options.tile_side == 0 { u32::MAX } else { self.options.tile_side };
        let [columns, rows] = self.options.cells.map(|cells| cells.div_ceil(side));
        (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row])).collect()
    }

    pub fn tile(&self, tile: [u32; 2], heights: Option<&Heights<'_, Q16>>) -> Result<Mesh, Failure> {
        let mut options = self.options;
        options.tile = tile;
        triangulate_on(&self.fixed_points(), &self.lines, heights, &options)
    }

    /// All tiles, each made alone, as one mesh.
    pub fn mesh(&self) -> Result<Mesh, Failure> {
        Ok(Mesh::join(self.tiles().into_iter().map(|tile| self.tile(tile, None)).collect::<Result<_, _>>()?))
    }

    /// The first size of scratch that serves, of those that the library asks for, and the number of triangles.
    pub fn scratch_and_triangles(&self) -> (usize, usize) {
        let mut size = tess::triangulate_scratch_size(&self.lines, &self.options).unwrap();
        loop {
            let (points, scratch) = (self.fixed_points(), &mut Box::new_uninit_slice(size));
            let result = tess::triangulate(&points[..], &self.lines, &self.options, scratch, &mut [], &mut []);
            match result.unwrap_err().cause {
                Error::ScratchTooSmall { needed } if needed > size => size = needed,
                Error::OutputTooSmall { needed } => return (size, needed),
                other => panic!("{other}"),
            }
        }
    }

    /// Each with the index of its line.
    fn segments(&self) -> impl Iterator<Item = (Point, Point, usize)> {
        self.lines.iter().enumerate().flat_map(|(number, line)| {
            let points = &self.points[line.first as usize..][..line.count as usize];
            let steps = points.len() - usize::from(line.inside == 0);
            (0..steps).map(move |index| (points[index], points[(index + 1) % points.len()], number))
        })
    }

    /// The highest region with a polygon or an odd number of plain rings round the point, by casting a ray.
    pub fn region_by_rays(&self, [x, y]: [f64; 2]) -> u32 {
        let mut within = vec![false; self.lines.len()];
        for (a, b, line) in self.segments() {
            let ([ax, ay], [bx, by]) = (a.map(f64::from), b.map(f64::from));
            within[line] ^= (ay > y) != (by > y) && ax + (y - ay) / (by - ay) * (bx - ax) > x;
        }
        let [shell, hole] = [Line::shell, Line::hole].map(|make| make(0..0, 1).left);
        let (mut odd, mut highest) = (HashSet::new(), 0);
        for (index, line) in self.lines.iter().enumerate().filter(|&(index, _)| within[index]) {
            let mut holes = (index + 1..self.lines.len()).take_while(|&next| self.lines[next].left == hole);
            if line.left == shell && !holes.any(|hole| within[hole]) {
                highest = highest.max(line.inside);
            } else if line.left == 0 && !odd.remove(&line.inside) {
                odd.insert(line.inside);
            }
        }
        odd.into_iter().fold(highest, u32::max)
    }

    fn near_border(&self, [x, y]: [f64; 2]) -> bool {
        let slack = if self.options.tile_side == 0 { SLACK } else { 2.0 * SLACK };
        self.segments().any(|(a, b, _)| {
            let ([ax, ay], [dx, dy]) = (a.map(f64::from), [b[0] - a[0], b[1] - a[1]].map(f64::from));
            let along = (((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy).max(1.0)).clamp(0.0, 1.0);
            (ax + along * dx - x).hypot(ay + along * dy - y) <= slack
        })
    }

    /// The mesh of a scene of rings, checked.
    pub fn checked(&self) -> Mesh {
        self.checked_against(|point| self.region_by_rays(point))
    }

    pub fn checked_against(&self, region_at: impl Fn([f64; 2]) -> u32) -> Mesh {
        self.check(self.mesh().unwrap_or_else(|failure| panic!("{failure}: {self:?}")), region_at)
    }

    pub fn check(&self, mesh: Mesh, region_at: impl Fn([f64; 2]) -> u32) -> Mesh {
        let high = self.options.cells.map(|cells| cells as i32 * CELL);
        for (a, b) in mesh.rims() {
            let on_edge = (0..2).any(|axis| a[axis] == b[axis] && (a[axis] == 0 || a[axis] == high[axis]));
            assert!(on_edge || self.near_border(mean(&[a, b])), "a crack from {a:?} to {b:?}: {self:?}");
        }
        let depth = self.options.cells[0].max(self.options.cells[1]).max(2).next_power_of_two().ilog2();
        for triangle in &mesh.triangles {
            let (corners, side) = (mesh.corners(triangle), CELL << (depth - triangle.cell.level));
            let low = triangle.cell.position().map(|index| index as i32 * side);
            let within =
                |p: &Point| (0..2).all(|axis| (low[axis]..=high[axis].min(low[axis] + side)).contains(&p[axis]));
            assert!(corners.iter().all(within), "{triangle:?} leaves its cell: {self:?}");
            let centre = mean(&corners);
            assert!(region_at(centre) == triangle.region || self.near_border(centre), "{centre:?}: {self:?}");
        }
        let mut random = Random(mesh.triangles.len() as u64);
        for point in (0..50).map(|_| high.map(|side| random.below(side + 1))) {
            let found = tess::region_at(&mesh.vertices, &mesh.triangles, point.map(Q16), &self.options).unwrap();
            let point = point.map(f64::from);
            assert!(found == region_at(point) || self.near_border(point), "{found} at {point:?}: {self:?}");
        }
        mesh
    }
}

fn mean(points: &[Point]) -> [f64; 2] {
    [0, 1].map(|axis| points.iter().map(|point| f64::from(point[axis])).sum::<f64>() / points.len() as f64)
}

pub fn double_area([a, b, c]: [Point; 3]) -> i64 {
    let [a, b, c] = [a, b, c].map(|point| point.map(i64::from));
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

impl Mesh {
    /// Welds vertices that are equal. Any others on a seam leave a T-junction.
    pub fn join(tiles: Vec<Self>) -> Self {
        let mut joined = Self { vertices: Vec::new(), triangles: Vec::new(), report: tiles[0].report };
        let mut indices = HashMap::new();
        for (number, tile) in tiles.iter().enumerate() {
            assert!(tile.triangles.is_sorted_by_key(|triangle| triangle.cell.code));
            assert_eq!(HashSet::<&Point>::from_iter(&tile.vertices).len(), tile.vertices.len());
            let weld = |&vertex: &Point| {
                *indices.entry(vertex).or_insert_with(|| {
                    joined.vertices.push(vertex);
                    joined.vertices.len() as u32 - 1
                })
            };
            let welded: Vec<u32> = tile.vertices.iter().map(weld).collect();
            let renumber =
                |old: &Triangle| Triangle { vertices: old.vertices.map(|index| welded[index as usize]), ..*old };
            joined.triangles.extend(tile.triangles.iter().map(renumber));
            joined.report.crossings += if number == 0 { 0 } else { tile.report.crossings };
            joined.report.overlap = joined.report.overlap.or(tile.report.overlap);
        }
        joined.triangles.sort_by_key(|triangle| triangle.cell.code);
        joined
    }

    pub fn corners(&self, triangle: &Triangle) -> [Point; 3] {
        triangle.vertices.map(|index| self.vertices[index as usize])
    }

    /// In square cells.
    pub fn area(&self, region: u32) -> f64 {
        let own = self.triangles.iter().filter(|triangle| triangle.region == region);
        own.map(|triangle| double_area(self.corners(triangle))).sum::<i64>() as f64 / f64::from(2 * CELL * CELL)
    }

    /// The region to the left of each edge. It asserts that vertices and triangles are distinct, used and not flat.
    pub fn edges(&self) -> HashMap<(Point, Point), u32> {
        let mut edges = HashMap::new();
        for triangle in &self.triangles {
            let [a, b, c] = self.corners(triangle);
            assert!(double_area([a, b, c]) > 0, "{:?} is flat or flipped", [a, b, c]);
            for edge in [(a, b), (b, c), (c, a)] {
                assert!(edges.insert(edge, triangle.region).is_none(), "two triangles left of {edge:?}");
            }
        }
        let used: HashSet<Point> = edges.keys().map(|edge| edge.0).collect();
        assert_eq!(used.len(), self.vertices.len(), "a vertex is unused or stands twice");
        assert!(self.triangles.is_sorted_by_key(|triangle| triangle.cell.code));
        edges
    }

    /// The edges with no triangle on their other side. It asserts that none crosses another, or passes a vertex.
    pub fn open_edges(&self) -> Vec<(Point, Point)> {
        let edges = self.edges();
        let mut open: Vec<_> = edges.keys().copied().filter(|&(a, b)| !edges.contains_key(&(b, a))).collect();
        open.sort_by_key(|&(a, b)| a.min(b));
        for (index, &(a, b)) in open.iter().enumerate() {
            for &(c, d) in open[index + 1..].iter().take_while(|&&(c, d)| c.min(d) < a.max(b)) {
                let side = |p, q, r| double_area([p, q, r]).signum();
                let passes = |p: Point, q: Point, r: Point| side(p, q, r) == 0 && p.min(q) < r && r < p.max(q);
                assert!(side(a, b, c) * side(a, b, d) >= 0 || side(c, d, a) * side(c, d, b) >= 0, "edges cross");
                assert!(
                    !(passes(a, b, c) || passes(a, b, d) || passes(c, d, a) || passes(c, d, b)),
                    "a T-junction at {a:?} {b:?}"
                );
            }
        }
        open
    }

    /// The open edges, and those between two regions.
    pub fn rims(&self) -> Vec<(Point, Point)> {
        let edges = self.edges();
        let between = edges.iter().filter(|&(&(a, b), left)| edges.get(&(b, a)).is_some_and(|right| right < left));
        between.map(|(&edge, _)| edge).chain(self.open_edges()).collect()
    }
}

/// Points given in cells.
pub fn cells(points: &[Point]) -> Vec<Point> {
    points.iter().map(|point| point.map(|cells| cells * CELL)).collect()
}

/// Counter-clockwise, in cells, with the first point repeated at the end.
pub fn square(low: i32, high: i32) -> Vec<Point> {
    cells(&[[low, low], [high, low], [high, high], [low, high], [low, low]])
}

pub fn reversed(points: &[Point]) -> Vec<Point> {
    points.iter().rev().copied().collect()
}
