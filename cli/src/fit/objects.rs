//! Splits a mesh into the objects that lie far apart, so that each gets a grid of its own.

use std::borrow::Cow;
use std::collections::HashMap;

use anyhow::Result;
use gabion_formats::mesh::{Affine, Mesh, bounds_of};

use super::Bounds;

/// Two parts are far apart if the gap between them is more than this share of the larger one's longest side.
const FAR: f64 = 0.25;

/// On a ground, a thing of at most this share of its longest side is an object of its own.
const SMALL: f64 = 1.0 / 16.0;

/// An object of less than this share of the largest was scaled down to hide it.
const SPECK: f64 = 2e-5;

/// Past so many objects, a new one joins the nearest.
const MAX_OBJECTS: usize = 1024;

type Point = [f64; 3];

/// The objects, the largest first.
///
/// Sizes and gaps are taken after `turn`. The objects keep the mesh's coordinates.
pub fn split<'a>(mesh: &'a Mesh, turn: &Affine) -> Vec<Cow<'a, Mesh>> {
    let at = turned(mesh, turn);
    let places = find(mesh, &at, |_| true);
    let apart = match places.len() {
        1 => vec![Cow::Borrowed(mesh)],
        _ => sort_out(mesh, &at, &places, |_| true),
    };
    let lifted = apart.into_iter().flat_map(|mesh| lift_off_ground(mesh, turn));
    let mut objects = Vec::from_iter(lifted.map(|mesh| (size(&turned(&mesh, turn)), mesh)));
    objects.sort_by(|a, b| b.0.total_cmp(&a.0));
    let least = objects.first().map_or(0.0, |&(largest, _)| largest * SPECK);
    objects.retain(|&(size, _)| size >= least);
    objects.into_iter().map(|(_, mesh)| mesh).collect()
}

/// Gives each object one of `count`, and the others by its size. What one does not use goes to those after it.
pub fn share_out<T>(
    mut count: u32,
    sizes: &[f64],
    fit: impl Fn(usize, u32) -> Result<T>,
    used: impl Fn(&T) -> usize,
) -> Result<Vec<T>> {
    let fits = (0..sizes.len()).map(|index| {
        let spare = count - (sizes.len() - index) as u32;
        let share = (f64::from(spare) * sizes[index] / sizes[index..].iter().sum::<f64>()).round() as u32;
        fit(index, 1 + share).inspect(|fitted| count -= used(fitted) as u32)
    });
    fits.collect()
}

pub fn turned(mesh: &Mesh, turn: &Affine) -> Vec<Point> {
    mesh.positions.iter().map(|&position| turn.point(position)).collect()
}

/// Parts small things from a wide, level ground, which would otherwise join them all.
fn lift_off_ground<'a>(mesh: Cow<'a, Mesh>, turn: &Affine) -> Vec<Cow<'a, Mesh>> {
    let at = turned(&mesh, turn);
    let ([low, high], small) = (bounds_of(&at), size(&at) * SMALL);
    if high[1] - low[1] > 2.0 * small {
        return vec![mesh];
    }
    let part_sizes = part_sizes(&mesh, &at);
    let is_small = |vertex: u32| part_sizes[vertex as usize] <= small;
    let mut places = find(&mesh, &at, is_small);
    places.retain(|place| longest_side(place) <= small);
    if places.len() < 2 {
        return vec![mesh];
    }
    sort_out(&mesh, &at, &places, is_small)
}

/// For each vertex, the longest side of the part that triangles and equal positions join it to.
fn part_sizes(mesh: &Mesh, at: &[Point]) -> Vec<f64> {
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
    for (&root, &position) in roots.iter().zip(at) {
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
fn sort_out<'a>(mesh: &Mesh, at: &[Point], places: &[Bounds], is_chosen: impl Fn(u32) -> bool) -> Vec<Cow<'a, Mesh>> {
    let mut objects = vec![(Vec::new(), Vec::new()); places.len() + 1];
    let (mut homes, mut object) = (Vec::with_capacity(mesh.positions.len()), 0);
    for (vertex, &position) in (0..).zip(&mesh.positions) {
        let holds = |place: &Bounds| gap(place, &[at[vertex as usize]; 2]) <= 0.0;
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
    objects.into_iter().map(|(positions, triangles)| Cow::Owned(Mesh::new(positions, triangles))).collect()
}

/// Boxes that hold the triangles of the chosen vertices, and of which no two are near each other.
fn find(mesh: &Mesh, at: &[Point], is_chosen: impl Fn(u32) -> bool) -> Vec<Bounds> {
    let mut places: Vec<Bounds> = Vec::new();
    for triangle in mesh.triangles.iter().filter(|triangle| is_chosen(triangle[0])) {
        let [a, b, c] = triangle.map(|index| [at[index as usize]; 2]);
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

pub fn size(positions: &[Point]) -> f64 {
    longest_side(&bounds_of(positions))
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
