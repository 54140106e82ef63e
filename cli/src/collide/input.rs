//! One file on its way into a world.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use gabion_core::collide::{Builder, MAX_PART_VERTICES, Tag};
use gabion_core::{Aabb, Error, Q16};
use gabion_formats::collide::Solids;
use gabion_formats::mesh::{self, Affine, Mesh, Names, Part, bounds_of};
use gabion_formats::text;

use super::Point;
use super::kinds::Kinds;
use super::lattice::{STEP, longest_side, snap};
use crate::exclusion::Exclusion;

/// Snapping moves a corner by up to half a step, which spoils a shape that spans fewer steps than this.
const FEWEST_STEPS: f64 = 16.0;
/// Sound meshes have a few specks too. Over one shape in this many is no speck, but the wrong unit.
const SPECK_RARITY: usize = 10;

/// A file's shapes, in the world's coordinates. It has either a mesh or solids.
pub struct Input<'a> {
    pub path: &'a Path,
    pub mesh: Mesh,
    pub solids: Solids,
}

impl<'a> Input<'a> {
    /// `transform` must keep boxes along the axes.
    pub fn read(path: &'a Path, transform: &Affine) -> Result<Self> {
        let (mut mesh, mut solids) = (Mesh::default(), Solids::default());
        if mesh::Format::of(path).is_some() {
            mesh = mesh::read(path)?;
        } else if text::extension(path) == "json" {
            solids = text::read_with(path, Solids::parse)?;
        } else {
            bail!("{}: the name must end in .obj, .stl, .gltf, .glb, .b3d or .json", path.display());
        }
        mesh.transform(transform);
        solids.boxes.iter_mut().for_each(|corners| *corners = bounds_of(&corners.map(|at| transform.point(at))));
        solids.parts.iter_mut().flatten().for_each(|vertex| *vertex = transform.point(*vertex));
        Ok(Self { path, mesh, solids })
    }

    /// The numbers that it takes up. A triangle that is left out keeps its own, so that the others stay the file's.
    pub fn count(&self) -> usize {
        self.mesh.triangles.len() + self.solids.boxes.len() + self.solids.parts.len()
    }

    /// The triangles that are not excluded.
    pub fn triangles(&self, exclusion: &Exclusion) -> impl Iterator<Item = [Point; 3]> {
        self.kept(exclusion).flat_map(|part| part.triangles.clone()).map(|index| self.corners(index))
    }

    fn kept(&self, exclusion: &Exclusion) -> impl Iterator<Item = &Part> {
        self.mesh.parts.iter().filter(|part| !exclusion.covers(&part.names))
    }

    fn corners(&self, triangle: usize) -> [Point; 3] {
        self.mesh.triangles[triangle].map(|corner| self.mesh.positions[corner as usize])
    }

    /// Adds every shape. Their numbers count up from `first`.
    pub fn add_to(
        &self,
        builder: &mut Builder<'_, '_>,
        first: u32,
        kinds: &Kinds,
        exclusion: &Exclusion,
    ) -> Result<()> {
        let tag = |index: usize, kinds| Tag { number: first + index as u32, kinds };
        let named =
            |noun, index| move |error: anyhow::Error| error.context(format!("{}: {noun} {index}", self.path.display()));
        for part in self.kept(exclusion) {
            let kinds = kinds.of(self.path, &part.names);
            for index in part.triangles.clone() {
                add_triangle(builder, self.corners(index), tag(index, kinds)).map_err(named("triangle", index))?;
            }
        }
        let kinds = kinds.of(self.path, &Names::default());
        for (index, &corners) in self.solids.boxes.iter().enumerate() {
            add_box(builder, corners, tag(index, kinds)).map_err(named("box", index))?;
        }
        for (index, vertices) in self.solids.parts.iter().enumerate() {
            add_part(builder, vertices, tag(self.solids.boxes.len() + index, kinds)).map_err(named("part", index))?;
        }
        Ok(())
    }

    /// Says so if many of its shapes are too small for the lattice.
    pub fn warning(&self, exclusion: &Exclusion) -> Option<String> {
        let triangles = self.triangles(exclusion).map(|corners| bounds_of(&corners));
        let parts = self.solids.parts.iter().map(|vertices| bounds_of(vertices));
        let sides = triangles.chain(self.solids.boxes.iter().copied()).chain(parts).map(longest_side);
        let (specks, all) = sides
            .filter(|&side| side > 0.0)
            .fold((0, 0), |(specks, all), side| (specks + usize::from(side < FEWEST_STEPS * STEP), all + 1));
        (specks * SPECK_RARITY > all).then(|| {
            format!(
                "{}: {specks} of its {all} shapes span under {FEWEST_STEPS} steps of 1/65536, and are bent or lost: \
                 enlarge the level with --scale",
                self.path.display()
            )
        })
    }
}

fn snap_corner(corner: Point) -> Result<[Q16; 3]> {
    snap(corner).map_err(|error| anyhow!("{error}: move the level nearer to zero, or shrink it with --scale"))
}

fn add_triangle(builder: &mut Builder<'_, '_>, [a, b, c]: [Point; 3], tag: Tag) -> Result<()> {
    Ok(builder.add_triangle(&[snap_corner(a)?, snap_corner(b)?, snap_corner(c)?], tag)?)
}

fn add_box(builder: &mut Builder<'_, '_>, [low, high]: [Point; 2], tag: Tag) -> Result<()> {
    Ok(builder.add_box(&Aabb { min: snap_corner(low)?, max: snap_corner(high)? }, tag)?)
}

fn add_part(builder: &mut Builder<'_, '_>, vertices: &[Point], tag: Tag) -> Result<()> {
    let count = vertices.len();
    ensure!(count >= 4, "it has {count} vertices, and a solid needs at least 4");
    ensure!(
        count <= MAX_PART_VERTICES,
        "it has {count} vertices, past the limit of {MAX_PART_VERTICES}: split it, or fit it with `gabion shapes`"
    );
    let vertices: Vec<_> = vertices.iter().copied().map(snap_corner).collect::<Result<_>>()?;
    match builder.add_part(vertices[..].into(), tag) {
        Err(Error::Empty) => bail!(
            "it is flat, in steps of 1/65536: give it a thickness, bake it as a mesh, or enlarge the level with --scale"
        ),
        added => Ok(added?),
    }
}
