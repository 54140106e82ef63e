//! Splits a mesh into the objects that lie far apart, so that each gets a grid of its own.

use std::borrow::Cow;

use gabion_formats::mesh::Mesh;

/// Two parts are far apart if the gap between them is more than this share of the larger one's longest side.
const FAR: f64 = 0.25;

/// Past so many objects, a new one joins the nearest.
const MAX_OBJECTS: usize = 1024;

type Bounds = [[f64; 3]; 2];

/// The objects, the largest first. A mesh that has more than `most` stays whole.
pub fn split(mesh: &Mesh, most: usize) -> Vec<Cow<'_, Mesh>> {
    let mut places = find(mesh);
    if !(2..=most).contains(&places.len()) {
        return vec![Cow::Borrowed(mesh)];
    }
    places.sort_by(|a, b| longest_side(b).total_cmp(&longest_side(a)));

    let mut objects = vec![(Vec::new(), Vec::new()); places.len()];
    let (mut homes, mut object) = (Vec::with_capacity(mesh.positions.len()), 0);
    for &position in &mesh.positions {
        let holds = |place: &Bounds| gap(place, &[position; 2]) <= 0.0;
        if !holds(&places[object]) {
            object = places.iter().position(holds).unwrap_or(object);
        }
        homes.push((object, objects[object].0.len() as u32));
        objects[object].0.push(position);
    }
    for triangle in &mesh.triangles {
        let homes = triangle.map(|index| homes[index as usize]);
        objects[homes[0].0].1.push(homes.map(|(_, index)| index));
    }
    objects.into_iter().map(|(positions, triangles)| Cow::Owned(Mesh::new(positions, triangles))).collect()
}

/// Boxes that hold all triangles, and of which no two are near each other.
fn find(mesh: &Mesh) -> Vec<Bounds> {
    let mut places: Vec<Bounds> = Vec::new();
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|index| [mesh.positions[index as usize]; 2]);
        let mut place = hull(&hull(&a, &b), &c);
        // The last is the likeliest.
        if places.iter().rev().any(|other| hull(other, &place) == *other) {
            continue;
        }
        while let Some(index) = partner(&places, &place) {
            place = hull(&place, &places.swap_remove(index));
        }
        places.push(place);
    }
    places
}

/// One of `places` that `place` must join.
fn partner(places: &[Bounds], place: &Bounds) -> Option<usize> {
    let is_near = |other: &Bounds| gap(other, place) <= FAR * longest_side(other).max(longest_side(place));
    let nearest = || (0..places.len()).min_by(|&a, &b| gap(&places[a], place).total_cmp(&gap(&places[b], place)));
    places.iter().rposition(is_near).or_else(|| if places.len() < MAX_OBJECTS { None } else { nearest() })
}

pub fn longest_side([low, high]: &Bounds) -> f64 {
    (0..3).map(|axis| high[axis] - low[axis]).fold(0.0, f64::max)
}

/// Along the axis that parts them most.
fn gap(a: &Bounds, b: &Bounds) -> f64 {
    (0..3).map(|axis| (a[0][axis] - b[1][axis]).max(b[0][axis] - a[1][axis])).fold(0.0, f64::max)
}

fn hull(a: &Bounds, b: &Bounds) -> Bounds {
    [std::array::from_fn(|axis| a[0][axis].min(b[0][axis])), std::array::from_fn(|axis| a[1][axis].max(b[1][axis]))]
}
