//! A tessellation that can be run again and again in the same buffers.

use std::hint::black_box;
use std::mem::MaybeUninit;

use gabion_core::tess::{self, Failure, Heights, Line, Options, Report, Triangle};
use gabion_core::{Error, Scalar};
use gabion_formats::tess::{Grid, Map};

use crate::common::Bench;

pub struct Job<'a, S> {
    points: Vec<[S; 2]>,
    lines: Vec<Line>,
    pub options: Options<S>,
    heights: Option<Heights<'a, S>>,
    scratch: Box<[MaybeUninit<u8>]>,
    pub vertices: Vec<[i32; 2]>,
    pub triangles: Vec<Triangle>,
}

impl<'a, S: Scalar> Job<'a, S> {
    pub fn new(points: Vec<[S; 2]>, lines: Vec<Line>, options: Options<S>, heights: Option<Heights<'a, S>>) -> Self {
        let scratch = Box::new_uninit_slice(0);
        Self { points, lines, options, heights, scratch, vertices: Vec::new(), triangles: Vec::new() }
    }

    /// With so many cells along the longer side of the map.
    pub fn of_map(map: &Map, cells: u32) -> Self {
        let grid = Grid::around(map, cells).expect("the map has an extent");
        let (points, lines) = grid.input(map);
        Self::new(points, lines, grid.options(), None)
    }

    /// Makes the mesh. The first run also grows the buffers until they fit.
    pub fn run(&mut self) -> Report {
        loop {
            match self.try_once() {
                Ok(report) => return report,
                Err(Failure { cause: Error::ScratchTooSmall { needed }, .. }) => {
                    self.scratch = Box::new_uninit_slice(needed);
                }
                Err(Failure { cause: Error::OutputTooSmall { needed }, vertices, .. }) => {
                    self.vertices.resize(vertices.max(self.vertices.len()), [0; 2]);
                    self.triangles.resize(needed.max(self.triangles.len()), Triangle::default());
                }
                Err(failure) => panic!("{failure}"),
            }
        }
    }

    fn try_once(&mut self) -> Result<Report, Failure> {
        let Self { points, lines, options, heights, scratch, vertices, triangles } = self;
        match heights {
            Some(heights) => {
                tess::triangulate_ground(&points[..], lines, heights, options, scratch, vertices, triangles)
            }
            None => tess::triangulate(&points[..], lines, options, scratch, vertices, triangles),
        }
    }

    pub fn time(&mut self, bench: &mut Bench, name: &str) -> Option<f64> {
        self.run();
        bench.time(&format!("tess/{name}"), || self.run())
    }

    pub fn scratch_bytes(&self) -> usize {
        self.scratch.len()
    }

    pub fn bytes(&self) -> usize {
        self.scratch.len() + size_of_val(&self.vertices[..]) + size_of_val(&self.triangles[..])
    }

    /// Reads the points and writes as much as the job does.
    pub fn floor(&mut self) {
        let sum: f64 = black_box(&self.points).iter().map(|point| point[0].to_f64()).sum();
        black_box(&mut self.vertices).fill([sum as i32; 2]);
        black_box(&mut self.triangles).fill(Triangle { region: sum as u32, ..Triangle::default() });
    }
}
