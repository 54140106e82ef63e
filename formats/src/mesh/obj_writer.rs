//! Writes OBJ: new geometry, or a user's file again in another place.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};
use std::path::Path;

use super::obj::Statement;
use super::words::Words;
use super::{Affine, Format, Mesh};
use crate::{Error, Result, text};

/// Writes objects to an OBJ file, one after another. Numbers get the fewest digits that read back exactly.
///
/// Give it a buffered writer.
#[derive(Debug)]
pub struct ObjWriter<W> {
    out: W,
    /// How many positions, texture coordinates and normals were written.
    written: [u64; 3],
    /// What faces add to an index, for each of those three that the last vertices had.
    bases: [Option<u64>; 3],
}

impl<W: Write> ObjWriter<W> {
    /// Starts a file.
    pub fn new(out: W) -> Self {
        Self { out, written: [0; 3], bases: [None; 3] }
    }

    /// Starts an object.
    pub fn object(&mut self, name: &str) -> io::Result<()> {
        self.name("o", name)
    }

    /// Starts a group of faces.
    pub fn group(&mut self, name: &str) -> io::Result<()> {
        self.name("g", name)
    }

    /// Names the material of the faces that follow.
    pub fn material(&mut self, name: &str) -> io::Result<()> {
        self.name("usemtl", name)
    }

    /// Writes vertices. The faces that follow count them from 0.
    pub fn positions<T: Display>(&mut self, positions: &[[T; 3]]) -> io::Result<()> {
        self.bases = [None; 3];
        self.attribute(0, "v", positions)
    }

    /// Writes a texture coordinate for each of the last positions. In OBJ, v runs upwards.
    pub fn uvs<T: Display>(&mut self, uvs: &[[T; 2]]) -> io::Result<()> {
        self.attribute(1, "vt", uvs)
    }

    /// Writes a normal for each of the last positions.
    pub fn normals<T: Display>(&mut self, normals: &[[T; 3]]) -> io::Result<()> {
        self.attribute(2, "vn", normals)
    }

    /// Writes triangles, quads or other polygons on the last positions.
    pub fn faces<const N: usize>(&mut self, faces: &[[u32; N]]) -> io::Result<()> {
        for face in faces {
            self.out.write_all(b"f")?;
            for &index in face {
                match self.bases.map(|base| base.map(|base| base + u64::from(index))) {
                    [None, ..] => Err(io::Error::other("faces come before their positions")),
                    [Some(v), None, None] => write!(self.out, " {v}"),
                    [Some(v), Some(t), None] => write!(self.out, " {v}/{t}"),
                    [Some(v), None, Some(n)] => write!(self.out, " {v}//{n}"),
                    [Some(v), Some(t), Some(n)] => write!(self.out, " {v}/{t}/{n}"),
                }?;
            }
            self.out.write_all(b"\n")?;
        }
        Ok(())
    }

    /// Writes a whole mesh with the names of its parts.
    pub fn mesh(&mut self, mesh: &Mesh) -> io::Result<()> {
        self.positions(&mesh.positions)?;
        for part in &mesh.parts {
            let names = &part.names;
            for (keyword, name) in [("o", &names.object), ("g", &names.group), ("usemtl", &names.material)] {
                if !name.is_empty() {
                    self.name(keyword, name)?;
                }
            }
            self.faces(&mesh.triangles[part.triangles.clone()])?;
        }
        Ok(())
    }

    fn name(&mut self, keyword: &str, name: &str) -> io::Result<()> {
        // A line break would end the name, and a backslash would swallow the next line.
        writeln!(self.out, "{keyword} {}", name.replace(|c: char| c.is_control() || c == '\\', "_"))
    }

    fn attribute<T: Display, const N: usize>(&mut self, slot: usize, keyword: &str, rows: &[[T; N]]) -> io::Result<()> {
        self.bases[slot] = Some(self.written[slot] + 1);
        self.written[slot] += rows.len() as u64;
        for row in rows {
            self.out.write_all(keyword.as_bytes())?;
            row.iter().try_for_each(|value| write!(self.out, " {value}"))?;
            self.out.write_all(b"\n")?;
        }
        Ok(())
    }
}

/// The mesh file at `path` as an OBJ file, with `transform` applied.
///
/// An OBJ file keeps its polygons, texture coordinates, normals, colours, groups, materials and comments. Other
/// formats give their triangles and names.
///
/// # Errors
/// As for [`read`](super::read).
pub fn moved_obj(path: &Path, transform: &Affine) -> Result<Vec<u8>> {
    if Format::of(path) == Some(Format::Obj) {
        return text::read_with(path, |bytes| move_obj(bytes, transform));
    }
    let mut mesh = super::read(path)?;
    mesh.transform(transform);
    let mut bytes = Vec::new();
    ObjWriter::new(&mut bytes).mesh(&mesh).map_err(Error::new)?;
    Ok(bytes)
}

/// As [`moved_obj`], for an OBJ file in memory.
///
/// # Errors
/// If a vertex is damaged.
pub fn move_obj(bytes: &[u8], transform: &Affine) -> Result<Vec<u8>> {
    let text = &*text::decode(bytes);
    let mut moved = String::with_capacity(text.len());
    let mut words = Words::new(text);
    while !words.at_end() {
        let mut kept_from = words.offset();
        let statement = Statement::read(&mut words)?;
        let rewritten = match statement {
            Statement::Vertex => Some(vector_statement("v", transform.point(words.vector()?))),
            // Exporters write NaN for the normal of a face with no area, and the reader lets that pass.
            Statement::Normal => words.vector().ok().map(|normal| vector_statement("vn", transform.normal(normal))),
            Statement::Face if transform.mirrors() => Some(reversed_face(&mut words)),
            _ => None,
        };
        if let Some(rewritten) = rewritten {
            moved.push_str(&rewritten);
            kept_from = words.offset();
        }
        if matches!(statement, Statement::Object | Statement::Group | Statement::Material | Statement::Library) {
            words.name();
        }
        words.next_statement();
        moved.push_str(&text[kept_from..words.offset()]);
    }
    if !moved.ends_with('\n') {
        moved.push('\n');
    }
    Ok(moved.into_bytes())
}

fn vector_statement(keyword: &str, vector: [f64; 3]) -> String {
    let mut statement = keyword.to_owned();
    for value in vector {
        // Twelve digits drop the noise of the transform, which would double the size of the file.
        let rounded: f64 = format!("{value:.11e}").parse().unwrap_or(value);
        let _ = write!(statement, " {}", rounded + 0.0);
    }
    statement
}

/// The first corner stays first, so that a fan from it gives the same triangles.
fn reversed_face(words: &mut Words<'_>) -> String {
    let mut statement: Vec<&str> = std::iter::once("f").chain(std::iter::from_fn(|| words.word())).collect();
    statement.get_mut(2..).unwrap_or_default().reverse();
    statement.join(" ")
}
