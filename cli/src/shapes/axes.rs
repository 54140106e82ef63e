//! Axes that turn with a mesh. Along them, its objects and its measurement are the same however it is turned.

use std::array::from_fn;

use gabion_formats::mesh::{Affine, Mesh, cross, dot};

use crate::fit::objects::size;
use crate::unseen::normal;

type Vector = [f64; 3];

/// Directions within this share of the best count as equal, so that the file's order decides and not its rounding.
const TIE: f64 = 1e-4;

/// The turn that makes y the way that most of the surface faces, and x the next such way.
pub fn own_axes(mesh: &Mesh) -> Affine {
    let size = size(&mesh.positions);
    let corners = |triangle: &[u32; 3]| triangle.map(|vertex| mesh.positions[vertex as usize].map(|part| part / size));
    let (mut spread, mut normals) = ([[0.0; 3]; 3], Vec::new());
    for area in mesh.triangles.iter().map(|triangle| normal(corners(triangle))) {
        let Some(normal) = unit(area) else { continue };
        spread = from_fn(|row| from_fn(|column| spread[row][column] + normal[row] * area[column]));
        normals.push(normal);
    }
    let most_faced = |ways: &[Vector]| {
        let facing = |way: &Vector| dot(*way, spread.map(|row| dot(row, *way)));
        let best = ways.iter().map(facing).fold(0.0, f64::max);
        ways.iter().copied().find(|way| facing(way) >= (1.0 - TIE) * best)
    };
    let Some(y) = most_faced(&normals) else { return Affine::IDENTITY };
    let level = |way: Vector| cross(y, cross(way, y));
    let sideways = Vec::from_iter(normals.into_iter().map(level).filter(|&way| dot(way, way) > TIE));
    // A flat sheet faces one way only.
    let first_edge = || mesh.triangles.iter().map(corners).find_map(|[a, b, _]| unit(level(from_fn(|i| b[i] - a[i]))));
    let Some(x) = most_faced(&sideways).and_then(unit).or_else(first_edge) else { return Affine::IDENTITY };
    Affine([x, y, cross(x, y)].map(|[a, b, c]| [a, b, c, 0.0]))
}

fn unit(vector: Vector) -> Option<Vector> {
    let square = dot(vector, vector);
    square.is_normal().then(|| vector.map(|part| part / square.sqrt()))
}
