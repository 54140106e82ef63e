//! Faces of no area, which nobody can see, and which must not set a grid or get voxels.

use std::collections::HashSet;

use gabion_formats::mesh::Mesh;

/// A triangle has no area if it is this many times as long as it is wide. Rounding leaves it that much.
const LINE_RATIO: f64 = 1e5;

/// Shrinks stray faces of no area to a corner of a face that has some, so that every triangle keeps its number.
///
/// One that joins three such corners stays, since it may close a seam.
pub fn hide_unseen_faces(mesh: &mut Mesh) {
    let Mesh { positions, triangles, .. } = mesh;
    let corners = |triangle: &[u32; 3]| triangle.map(|index| positions[index as usize]);
    let (mut unseen, mut strays, mut seen_corner) = (Vec::new(), HashSet::new(), None);
    for (number, triangle) in triangles.iter().enumerate() {
        if has_area(corners(triangle)) {
            seen_corner = Some(triangle[0]);
        } else {
            unseen.push(number);
            strays.extend(corners(triangle).map(key));
        }
    }
    let Some(seen_corner) = seen_corner.filter(|_| !unseen.is_empty()) else { return };
    for corner in triangles.iter().map(corners).filter(|&corners| has_area(corners)).flatten() {
        strays.remove(&key(corner));
    }
    for number in unseen {
        let [a, b, c] = corners(&triangles[number]).map(key);
        if a == b || b == c || c == a || [a, b, c].iter().any(|corner| strays.contains(corner)) {
            triangles[number] = [seen_corner; 3];
        }
    }
    let seen_position = positions[seen_corner as usize];
    positions.iter_mut().filter(|position| strays.contains(&key(**position))).for_each(|stray| *stray = seen_position);
}

/// Adding zero makes both zeros one.
fn key(point: [f64; 3]) -> [u64; 3] {
    point.map(|part| (part + 0.0).to_bits())
}

fn has_area([a, b, c]: [[f64; 3]; 3]) -> bool {
    let longest = (0..3).map(|axis| (b[axis] - a[axis]).abs().max((c[axis] - a[axis]).abs())).fold(0.0, f64::max);
    let scaled = |corner: [f64; 3]| std::array::from_fn(|axis| (corner[axis] - a[axis]) / longest);
    normal([[0.0; 3], scaled(b), scaled(c)]).iter().any(|part| part.abs() * LINE_RATIO > 1.0)
}

/// Twice as long as the triangle's area.
pub fn normal([a, b, c]: [[f64; 3]; 3]) -> [f64; 3] {
    let term = |first: usize, second: usize| (b[first] - a[first]) * (c[second] - a[second]);
    [term(1, 2) - term(2, 1), term(2, 0) - term(0, 2), term(0, 1) - term(1, 0)]
}
