//! Shapes that are shown or hidden together.

use std::fmt::Display;
use std::ops::Range;

use gabion_core::voxel::BitGrid;
use serde_json::{Value, json};

use super::frame::Frame;
use super::track::{Sample, Track};
use super::voxels::Voxels;
use super::{Colour, encode};

/// Shapes of one kind. Each has a fixed number of points, or of indices to them, and one colour.
#[derive(Default)]
struct Shapes {
    points: Vec<[f64; 3]>,
    indices: Vec<u32>,
    /// A colour, and the number of the first shape that has it.
    colour_runs: Vec<(Colour, u32)>,
    count: u32,
}

impl Shapes {
    fn push(&mut self, points: &[[f64; 3]], colour: Colour) {
        self.points.extend_from_slice(points);
        if self.colour_runs.last().is_none_or(|run| run.0 != colour) {
            self.colour_runs.push((colour, self.count));
        }
        self.count += 1;
    }

    fn to_json(&self, frame: &Frame) -> Value {
        let runs = self
            .colour_runs
            .iter()
            .flat_map(|&([red, green, blue], first)| [[red, green, blue, 255], first.to_le_bytes()]);
        json!({
            "count": self.count,
            "points": frame.encode(&self.points),
            "indices": encode(self.indices.iter().flat_map(|index| index.to_le_bytes())),
            "colours": encode(runs.flatten()),
        })
    }
}

/// Shapes under one toggle. Calls chain, and each adds to what is there.
#[derive(Default)]
pub struct Layer {
    name: String,
    swatch: Colour,
    colour: Colour,
    opacity: f64,
    hidden: bool,
    edges: bool,
    choice: Option<String>,
    steps: Option<Range<usize>>,
    triangles: Shapes,
    boxes: Shapes,
    wire_boxes: Shapes,
    outlines: Shapes,
    segments: Shapes,
    dots: Shapes,
    voxels: Vec<Voxels>,
    tracks: Vec<Track>,
}

impl Layer {
    pub(super) fn new(name: String, colour: Colour) -> Self {
        Self { name, swatch: colour, colour, opacity: 1.0, ..Self::default() }
    }

    /// Starts with the toggle off.
    pub fn hidden(&mut self) -> &mut Self {
        self.hidden = true;
        self
    }

    /// Lets what is behind show through: 0 is clear, 1 is opaque.
    pub fn opacity(&mut self, opacity: f64) -> &mut Self {
        self.opacity = opacity;
        self
    }

    /// Draws the edges of the layer's triangles too.
    pub fn edges(&mut self) -> &mut Self {
        self.edges = true;
        self
    }

    /// Shows the layer only while `choice` is picked in the chooser.
    pub fn only_for(&mut self, choice: impl Display) -> &mut Self {
        self.choice = Some(choice.to_string());
        self
    }

    /// Shows the layer only at these of the page's steps.
    pub fn during(&mut self, steps: Range<usize>) -> &mut Self {
        self.steps = Some(steps);
        self
    }

    /// Sets the colour of the shapes that are added from here on.
    pub fn colour(&mut self, colour: Colour) -> &mut Self {
        self.colour = colour;
        self
    }

    /// Adds a triangle mesh.
    pub fn triangles(&mut self, positions: &[[f64; 3]], triangles: &[[u32; 3]]) -> &mut Self {
        self.coloured_triangles(positions, triangles, std::iter::repeat(self.colour))
    }

    /// Adds a triangle mesh with a colour for each triangle.
    pub fn coloured_triangles(
        &mut self,
        positions: &[[f64; 3]],
        triangles: &[[u32; 3]],
        colours: impl IntoIterator<Item = Colour>,
    ) -> &mut Self {
        let base = self.triangles.points.len() as u32;
        self.triangles.points.extend_from_slice(positions);
        for (triangle, colour) in triangles.iter().zip(colours) {
            self.triangles.indices.extend(triangle.map(|index| base + index));
            self.triangles.push(&[], colour);
        }
        self
    }

    /// Adds the set voxels of a grid. `origin` is the low corner of the grid's first voxel.
    pub fn voxels(&mut self, grid: &BitGrid<&[u64]>, origin: [f64; 3], spacing: f64) -> &mut Self {
        let voxels = Voxels::new(grid, origin, spacing, self.colour);
        if voxels.spacing > spacing {
            self.name += &format!(" (drawn {:.0} times as coarse)", voxels.spacing / spacing);
        }
        self.voxels.push(voxels);
        self
    }

    /// Adds a block of a larger grid. Its outermost voxels are its neighbours', and only hide its faces.
    pub fn voxel_block(&mut self, grid: &BitGrid<&[u64]>, origin: [f64; 3], spacing: f64) -> &mut Self {
        self.voxels.push(Voxels::new(grid, origin, spacing, self.colour).without_rim(grid.window().size));
        self
    }

    /// Adds solid, outlined boxes, each as `[x0, y0, z0, x1, y1, z1]`.
    pub fn boxes(&mut self, boxes: impl IntoIterator<Item = [f64; 6]>) -> &mut Self {
        boxes.into_iter().for_each(|corners| self.boxes.push(corners.as_chunks().0, self.colour));
        self
    }

    /// Adds the outlines of boxes, each as `[x0, y0, z0, x1, y1, z1]`.
    pub fn wire_boxes(&mut self, boxes: impl IntoIterator<Item = [f64; 6]>) -> &mut Self {
        boxes.into_iter().for_each(|corners| self.wire_boxes.push(corners.as_chunks().0, self.colour));
        self
    }

    /// Adds the edges of a polygon, drawn as those of a solid box are.
    pub fn outline(&mut self, corners: impl IntoIterator<Item = [f64; 3]>) -> &mut Self {
        let corners = Vec::from_iter(corners);
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.outlines.push(&[from, to], self.colour);
        }
        self
    }

    /// Adds a line through `points`. Where something hides it, it shows faintly.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = [f64; 3]>) -> &mut Self {
        Vec::from_iter(points).windows(2).for_each(|ends| self.segments.push(ends, self.colour));
        self
    }

    /// Adds round dots. Where something hides one, it shows faintly.
    pub fn points(&mut self, points: impl IntoIterator<Item = [f64; 3]>) -> &mut Self {
        points.into_iter().for_each(|point| self.dots.push(&[point], self.colour));
        self
    }

    /// Adds a body that the page plays, as a cube. A page has one layer of these, with no other shapes in it.
    pub fn track(&mut self, name: impl Display, samples: Vec<Sample>) -> &mut Self {
        self.tracks.push(Track { name: name.to_string(), colour: self.colour, samples });
        self
    }

    /// The time at which the first track starts.
    pub(super) fn start(&self) -> Option<f64> {
        self.tracks.iter().filter_map(|track| Some(track.samples.first()?.time)).reduce(f64::min)
    }

    /// Points whose bounds are the layer's.
    pub(super) fn extremes(&self) -> impl Iterator<Item = [f64; 3]> {
        let shapes = [&self.triangles, &self.boxes, &self.wire_boxes, &self.outlines, &self.segments, &self.dots];
        let points = shapes.into_iter().flat_map(|shapes| shapes.points.iter().copied());
        points.chain(self.voxels.iter().flat_map(Voxels::corners)).chain(self.tracks.iter().flat_map(Track::positions))
    }

    pub(super) fn to_json(&self, frame: &Frame, start: f64) -> Value {
        json!({
            "name": self.name,
            "colour": self.swatch,
            "opacity": self.opacity,
            "hidden": self.hidden,
            "edges": self.edges,
            "choice": self.choice,
            "steps": self.steps,
            "triangles": self.triangles.to_json(frame),
            "boxes": self.boxes.to_json(frame),
            "wireBoxes": self.wire_boxes.to_json(frame),
            "outlines": self.outlines.to_json(frame),
            "segments": self.segments.to_json(frame),
            "dots": self.dots.to_json(frame),
            "voxels": Vec::from_iter(self.voxels.iter().map(|voxels| voxels.to_json(frame))),
            "tracks": Vec::from_iter(self.tracks.iter().map(|track| track.to_json(frame, start))),
        })
    }
}
