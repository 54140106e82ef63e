//! Splits a mesh into the objects that lie far apart, so that each gets a grid of its own.

use std::borrow::Cow;
use std::collections::HashMap;

use gabion_formats::mesh::Mesh;

/// Two parts are far apart if the gap between them is more than this share of the larger one's longest side.
const FAR: f64 = 0.25;

/// On a ground, a thing of at most this share of its longest side is an object of its own.
const SMALL: f64 = 1.0 / 16.0;

/// An object of less than this share of the largest was scaled down to hide it.
const SPECK: f64 = 2e-5;

/// Past so many objects, a new one joins the nearest.
const MAX_OBJECTS: usize = 1024;

type Bounds = [[f64; 3]; 2];

/// The objects, the largest first. A mesh that has more than `most` stays whole.
pub fn split(mesh: &Mesh, most: usize) -> Vec<Cow<'_, Mesh>> {
    let places = find(mesh, |_| true);
    let apart = match places.len() {
        1 => vec![Cow::Borrowed(mesh)],
        _ => sort_out(mesh, &places, |_| true).into_iter().map(Cow::Owned).collect(),
    };
    let mut objects = Vec::from_iter(apart.into_iter().flat_map(lift_off_ground).map(|mesh| (size(&mesh), mesh)));
    objects.sort_by(|a, b| b.0.total_cmp(&a.0));
    let least = objects.first().map_or(0.0, |&(largest, _)| largest * SPECK);
    objects.retain(|&(size, _)| size >= least);
    if objects.len() > most { vec![Cow::Borrowed(mesh)] } else { objects.into_iter().map(|(_, mesh)| mesh).collect() }
}

/// Parts small things from a wide, level ground, which would otherwise join them all.
fn lift_off_ground(mesh: Cow<'_, Mesh>) -> Vec<Cow<'_, Mesh>> {
    let ([low, high], small) = (mesh.bounds(), size(&mesh) * SMALL);
    if high[1] - low[1] > 2.0 * small {
        return vec![mesh];
    }
    let part_sizes = part_sizes(&mesh);
    let is_small = |vertex: u32| part_sizes[vertex as usize] <= small;
    let mut places = find(&mesh, is_small);
    places.retain(|place| longest_side(place) <= small);
    if places.len() < 2 {
        return vec![mesh];
    }
    sort_out(&mesh, &places, is_small).into_iter().map(Cow::Owned).collect()
}

/// For each vertex, the longest side of the part that triangles and equal positions join it to.
fn part_sizes(mesh: &Mesh) -> Vec<f64> {
    let mut first_at = HashMap::new();
    let welded = mesh.positions.iter().enumerate();
    let mut parents =
        Vec::from_iter(welded.map(|(vertex, at)| *first_at.entry(at.map(f64::to_bits)).or_insert(vertex)));
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|vertex| root(&mut parents, vertex as usize));
        (parents[b], parents[c]) = (a, a);
    }
    let roots = Vec::from_iter((0..parents.len()).map(|vertex| root(&mut parents, vertex)));
    let mut bounds = HashMap::<usize, Bounds>::new();
    for (&root, &position) in roots.iter().zip(&mesh.positions) {
        bounds.entry(root).and_modify(|part| *part = hull(part, &[position; 2])).or_insert([position; 2]);
    }
    roots.iter().map(|root| longest_side(&bounds[root])).collect()
}

fn root(parents: &mut [usize], mut vertex: usize) -> usize {
    while parents[vertex] != vertex {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    vertex
}

/// A mesh for each place, of the chosen vertices in it, and one of the rest if there is any.
fn sort_out(mesh: &Mesh, places: &[Bounds], is_chosen: impl Fn(u32) -> bool) -> Vec<Mesh> {
    let mut objects = vec![(Vec::new(), Vec::new()); places.len() + 1];
    let (mut homes, mut object) = (Vec::with_capacity(mesh.positions.len()), 0);
    for (vertex, &position) in (0..).zip(&mesh.positions) {
        let holds = |place: &Bounds| gap(place, &[position; 2]) <= 0.0;
        if !is_chosen(vertex) {
            object = places.len();
        } else if !places.get(object).is_some_and(holds) {
            object = places.iter().position(holds).unwrap_or(places.len());
        }
        homes.push((object, objects[object].0.len() as u32));
        objects[object].0.push(position);
    }
    for triangle in &mesh.triangles {
        let homes = triangle.map(|vertex| homes[vertex as usize]);
        objects[homes[0].0].1.push(homes.map(|(_, vertex)| vertex));
    }
    objects.retain(|(_, triangles)| !triangles.is_empty());
    objects.into_iter().map(|(positions, triangles)| Mesh::new(positions, triangles)).collect()
}

/// Boxes that hold the triangles of the chosen vertices, and of which no two are near each other.
fn find(mesh: &Mesh, is_chosen: impl Fn(u32) -> bool) -> Vec<Bounds> {
    let mut places: Vec<Bounds> = Vec::new();
    for triangle in mesh.triangles.iter().filter(|triangle| is_chosen(triangle[0])) {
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

pub fn size(mesh: &Mesh) -> f64 {
    longest_side(&mesh.bounds())
}

fn longest_side([low, high]: &Bounds) -> f64 {
    (0..3).map(|axis| high[axis] - low[axis]).fold(0.0, f64::max)
}

/// Along the axis that parts them most.
fn gap(a: &Bounds, b: &Bounds) -> f64 {
    (0..3).map(|axis| (a[0][axis] - b[1][axis]).max(b[0][axis] - a[1][axis])).fold(0.0, f64::max)
}

fn hull(a: &Bounds, b: &Bounds) -> Bounds {
    [std::array::from_fn(|axis| a[0][axis].min(b[0][axis])), std::array::from_fn(|axis| a[1][axis].max(b[1][axis]))]
}
