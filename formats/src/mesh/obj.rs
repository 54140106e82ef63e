//! Reads Wavefront OBJ. Only vertices, faces and names matter here, so a missing `.mtl` file does not.

use super::words::{Words, quote};
use super::{Mesh, Names, polygon};
use crate::{Error, Result};

/// What a line of an OBJ file is about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Statement {
    Vertex,
    Normal,
    Face,
    Object,
    Group,
    Material,
    Library,
    Other,
}

impl Statement {
    /// Reads the keyword that starts a statement.
    #[inline]
    pub(super) fn read(words: &mut Words<'_>) -> Result<Self> {
        let keyword = words.word().unwrap_or_default();
        Ok(match keyword.as_bytes() {
            b"v" | b"V" => Self::Vertex,
            b"f" | b"F" | b"fo" => Self::Face,
            b"vn" | b"VN" => Self::Normal,
            b"o" | b"O" => Self::Object,
            b"g" | b"G" => Self::Group,
            b"usemtl" | b"USEMTL" => Self::Material,
            b"mtllib" | b"MTLLIB" => Self::Library,
            // To pass over a vertex would shift every later index.
            [b'v' | b'f', second, ..] if !second.is_ascii_alphabetic() => {
                return Err(
                    words.error(format_args!("expected a plain space after the first letter of {}", quote(keyword)))
                );
            }
            _ => Self::Other,
        })
    }
}

#[derive(Default)]
struct Reader {
    mesh: Mesh,
    names: Names,
    /// Faces of more than three corners. They are fans until every vertex is known.
    polygons: Vec<Polygon>,
    /// The highest vertex number that came before its vertex, and the line that it was on.
    furthest_ahead: (usize, usize),
}

struct Polygon {
    triangles: std::ops::Range<usize>,
    line: usize,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Mesh> {
    let text = crate::text::decode(bytes);
    let mut words = Words::new(&text);
    let mut reader = Reader::default();
    while !words.at_end() {
        reader.statement(&mut words)?;
    }
    reader.finish()
}

impl Reader {
    fn statement(&mut self, words: &mut Words<'_>) -> Result<()> {
        match Statement::read(words)? {
            Statement::Vertex => self.mesh.positions.push(words.vector()?),
            Statement::Face => self.face(words)?,
            statement @ (Statement::Object | Statement::Group | Statement::Material) => {
                self.rename(statement, words.name())
            }
            Statement::Library => drop(words.name()),
            Statement::Normal | Statement::Other => {}
        }
        words.next_statement();
        Ok(())
    }

    fn rename(&mut self, statement: Statement, name: String) {
        self.mesh.end_part(&self.names);
        match statement {
            Statement::Object => (self.names.object, self.names.group) = (name.into(), "".into()),
            Statement::Group => self.names.group = name.into(),
            _ => self.names.material = name.into(),
        }
    }

    fn face(&mut self, words: &mut Words<'_>) -> Result<()> {
        let start = self.mesh.triangles.len();
        let (mut corners, mut triangle) = (0, [0; 3]);
        let (mut first_word, mut last_word) = ("", "");
        while let Some(word) = words.word() {
            let index = self.vertex_index(word, words)?;
            if corners == 0 {
                (triangle[0], first_word) = (index, word);
            }
            (triangle[1], triangle[2], last_word) = (triangle[2], index, word);
            corners += 1;
            if corners >= 3 {
                self.mesh.triangles.push(triangle);
            }
        }
        // Old versions of Blender write a loose edge as a face of two corners.
        if corners < 2 || corners == 2 && words.at_end() {
            return Err(words.error(format_args!("a face needs three corners, and this one has {corners}")));
        }
        if words.at_end() && last_word.matches('/').count() < first_word.matches('/').count() {
            return Err(words.error(format_args!("the corner {} is not whole", quote(last_word))));
        }
        if corners > 3 {
            self.polygons.push(Polygon { triangles: start..self.mesh.triangles.len(), line: words.line() });
        }
        Ok(())
    }

    /// The index, from 0, of the vertex in a corner such as `7`, `7/2/3` or `-1//4`.
    #[inline]
    fn vertex_index(&mut self, corner: &str, words: &Words<'_>) -> Result<u32> {
        let known = self.mesh.positions.len();
        let Some(number) = vertex_number(corner) else {
            return Err(
                words.error(format_args!("the corner {} does not start with a vertex number in range", quote(corner)))
            );
        };
        let magnitude = number.unsigned_abs() as usize;
        match number {
            0 => Err(words.error("vertex 0 is out of range: OBJ counts from 1")),
            ..0 => known.checked_sub(magnitude).map(|index| index as u32).ok_or_else(|| {
                words.error(format_args!("vertex {number} is out of range: only {known} come before it"))
            }),
            _ => {
                if magnitude > known.max(self.furthest_ahead.0) {
                    self.furthest_ahead = (magnitude, words.line());
                }
                Ok(magnitude as u32 - 1)
            }
        }
    }

    fn finish(mut self) -> Result<Mesh> {
        let ((number, line), known) = (self.furthest_ahead, self.mesh.positions.len());
        if number > known {
            return Err(Error::at_line(line, format!("vertex {number} is out of range: the file has {known}")));
        }
        for Polygon { triangles, line } in self.polygons {
            polygon::mend_fan(&self.mesh.positions, &mut self.mesh.triangles[triangles])
                .map_err(|message| Error::at_line(line, message))?;
        }
        self.mesh.end_part(&self.names);
        Ok(self.mesh)
    }
}

#[inline]
fn vertex_number(corner: &str) -> Option<i32> {
    let length = corner.bytes().position(|byte| byte == b'/').unwrap_or(corner.len());
    corner[..length].parse().ok()
}
