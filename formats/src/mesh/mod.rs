//! Triangle meshes from OBJ, STL, glTF and B3D files, and to OBJ.
//!
//! Every reader gives the same thing: finite positions, triangles whose indices are in range, and the names that the
//! file gave to each run of triangles.

mod affine;
mod b3d;
pub(crate) mod gltf;
mod obj;
mod obj_writer;
mod polygon;
mod stl;
mod words;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub use affine::{Affine, cross, dot};
pub use obj_writer::{ObjWriter, move_obj, moved_obj};
pub(crate) use words::quote;

use crate::{Error, Result, text};

/// The most triangles that one mesh may have. It may have three times as many vertices.
pub const MAX_TRIANGLES: usize = 100_000_000;

/// A kind of mesh file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Wavefront OBJ.
    #[default]
    Obj,
    /// STL, text or binary.
    Stl,
    /// glTF 2.0, as JSON or as GLB.
    Gltf,
    /// Blitz3D's B3D, whose axes are left-handed.
    B3d,
}

impl Format {
    /// The format that the extension of `path` stands for, in any case.
    pub fn of(path: &Path) -> Option<Self> {
        match text::extension(path).as_str() {
            "obj" => Some(Self::Obj),
            "stl" => Some(Self::Stl),
            "gltf" | "glb" => Some(Self::Gltf),
            "b3d" => Some(Self::B3d),
            _ => None,
        }
    }
}

/// What a file calls a run of triangles. A name that it does not give is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Names {
    /// An OBJ `o`, an STL `solid`, or a node of glTF or B3D.
    pub object: Arc<str>,
    /// An OBJ `g`, which may list several groups, or a glTF mesh.
    pub group: Arc<str>,
    /// An OBJ `usemtl`, or a glTF material.
    pub material: Arc<str>,
}

impl Names {
    /// Every name that is not empty. A list of groups comes whole, and then word by word.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        let listed = self.group.split(' ').filter(|word| word.len() < self.group.len());
        let whole = [&*self.object, &*self.material, &*self.group];
        whole.into_iter().chain(listed).filter(|name| !name.is_empty())
    }
}

/// A run of triangles that share their names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// What the file calls them.
    pub names: Names,
    /// Their place in [`Mesh::triangles`].
    pub triangles: Range<usize>,
}

/// A triangle mesh in the file's own units and axes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The vertices. A reader keeps only those that some triangle uses.
    pub positions: Vec<[f64; 3]>,
    /// Indices into `positions`, counter-clockwise from outside if the file's faces were.
    pub triangles: Vec<[u32; 3]>,
    /// Runs that cover `triangles` in order.
    pub parts: Vec<Part>,
    /// The kind of file that this came from.
    pub format: Format,
}

/// Reads the mesh file at `path`, in the format that its extension names.
///
/// # Errors
/// If the file cannot be read, is damaged or has no triangle. The error names the file, and the line if there is one.
pub fn read(path: &Path) -> Result<Mesh> {
    read_for(path, Viewer::Any)
}

/// Like [`read`], with what Luanti does otherwise on a node: it leaves out glTF's strips and fans, and draws a B3D that
/// is animated at a tenth of its size. The axes stay the file's.
///
/// # Errors
/// As for [`read`].
pub fn read_for_luanti(path: &Path) -> Result<Mesh> {
    read_for(path, Viewer::Luanti)
}

#[derive(Clone, Copy, PartialEq)]
enum Viewer {
    Any,
    Luanti,
}

fn read_for(path: &Path, viewer: Viewer) -> Result<Mesh> {
    let unknown = || Error::new("a mesh file's name must end in .obj, .stl, .gltf, .glb or .b3d").in_file(path);
    let format = Format::of(path).ok_or_else(unknown)?;
    text::read_with(path, |bytes| parse_beside(bytes, format, path.parent(), viewer))
}

/// Reads a mesh from memory. A glTF file must hold its own buffers.
///
/// # Errors
/// If the bytes are damaged or hold no triangle.
pub fn parse(bytes: &[u8], format: Format) -> Result<Mesh> {
    parse_beside(bytes, format, None, Viewer::Any)
}

fn parse_beside(bytes: &[u8], format: Format, folder: Option<&Path>, viewer: Viewer) -> Result<Mesh> {
    if bytes.iter().all(u8::is_ascii_whitespace) {
        return Err(Error::new("the file is empty"));
    }
    let mut mesh = match format {
        Format::Obj => obj::parse(bytes),
        Format::Stl => stl::parse(bytes),
        Format::Gltf => gltf::parse(bytes, folder, viewer),
        Format::B3d => b3d::parse(bytes).map(|b3d::Model { mut mesh, is_animated }| {
            if is_animated && viewer == Viewer::Luanti {
                mesh.transform(&Affine::scale([0.1; 3]));
            }
            mesh
        }),
    }?;
    if mesh.triangles.is_empty() {
        return Err(Error::new("the file has no faces: it holds only points, lines or curves, or it is cut off"));
    }
    check_size(mesh.positions.len(), mesh.triangles.len())?;
    mesh.format = format;
    mesh.drop_unused_vertices();
    Ok(mesh)
}

fn check_size(vertices: usize, triangles: usize) -> Result<()> {
    if triangles > MAX_TRIANGLES || vertices > 3 * MAX_TRIANGLES {
        return Err(Error::new(format!(
            "the mesh is past the limit of {MAX_TRIANGLES} triangles, or three times as many vertices"
        )));
    }
    Ok(())
}

/// The lowest and the highest corner of the box around some points. Both are infinite if there is none.
pub fn bounds_of(positions: &[[f64; 3]]) -> [[f64; 3]; 2] {
    let (mut low, mut high) = ([f64::INFINITY; 3], [f64::NEG_INFINITY; 3]);
    for position in positions {
        for axis in 0..3 {
            low[axis] = low[axis].min(position[axis]);
            high[axis] = high[axis].max(position[axis]);
        }
    }
    [low, high]
}

impl Mesh {
    /// A mesh of one nameless part. Its methods panic if an index is out of range.
    pub fn new(positions: Vec<[f64; 3]>, triangles: Vec<[u32; 3]>) -> Self {
        let mut mesh = Self { positions, triangles, ..Self::default() };
        mesh.end_part(&Names::default());
        mesh
    }

    /// The box around the vertices, as [`bounds_of`] gives it.
    pub fn bounds(&self) -> [[f64; 3]; 2] {
        bounds_of(&self.positions)
    }

    /// Moves every vertex. If `transform` mirrors, triangles are turned over, so that they still face outwards.
    pub fn transform(&mut self, transform: &Affine) {
        for position in &mut self.positions {
            *position = transform.point(*position);
        }
        if transform.mirrors() {
            self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
    }

    /// Leaves out the parts for which `keep` says no, and the vertices that only they used.
    pub fn retain(&mut self, mut keep: impl FnMut(&Names) -> bool) {
        let triangles = std::mem::take(&mut self.triangles);
        for part in std::mem::take(&mut self.parts) {
            if keep(&part.names) {
                self.triangles.extend_from_slice(&triangles[part.triangles]);
                self.end_part(&part.names);
            }
        }
        self.drop_unused_vertices();
    }

    /// Adds the triangles of `other` after this mesh's own.
    ///
    /// # Errors
    /// If the two together are past [`MAX_TRIANGLES`].
    pub fn append(&mut self, other: &Self) -> Result<()> {
        check_size(self.positions.len() + other.positions.len(), self.triangles.len() + other.triangles.len())?;
        let base = self.positions.len() as u32;
        self.positions.extend_from_slice(&other.positions);
        for part in &other.parts {
            let triangles = &other.triangles[part.triangles.clone()];
            self.triangles.extend(triangles.iter().map(|triangle| triangle.map(|index| base + index)));
            self.end_part(&part.names);
        }
        Ok(())
    }

    /// Gives `names` to the triangles that were added since the last part.
    fn end_part(&mut self, names: &Names) {
        let triangles = self.parts.last().map_or(0, |part| part.triangles.end)..self.triangles.len();
        if !triangles.is_empty() {
            self.parts.push(Part { names: names.clone(), triangles });
        }
    }

    /// A stray vertex would otherwise stretch the bounds, and with them every grid.
    fn drop_unused_vertices(&mut self) {
        let mut used = vec![false; self.positions.len()];
        for &index in self.triangles.as_flattened() {
            used[index as usize] = true;
        }
        if !used.contains(&false) {
            return;
        }
        let mut new_indices = Vec::with_capacity(used.len());
        let mut kept = 0;
        for (index, used) in used.into_iter().enumerate() {
            new_indices.push(kept as u32);
            self.positions[kept] = self.positions[index];
            kept += usize::from(used);
        }
        self.positions.truncate(kept);
        for index in self.triangles.as_flattened_mut() {
            *index = new_indices[*index as usize];
        }
    }
}
