//! Walks a glTF scene and gathers its triangles in world coordinates.

use std::array::from_fn;
use std::collections::HashSet;
use std::sync::Arc;

use super::buffers::Buffers;
use super::schema::{Document, Node, Primitive, item};
use crate::mesh::{Affine, Mesh, Names, check_size};
use crate::{Error, Result};

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// Nodes share meshes, so a small file could ask for any number of parts.
const MAX_PRIMITIVES: usize = 2_000_000;

pub(super) fn flatten(document: &Document, buffers: &Buffers<'_>) -> Result<Mesh> {
    let transforms = world_transforms(document)?;
    let placed =
        || document.nodes.iter().zip(&transforms).filter_map(|(node, world)| Some((node, node.mesh?, (*world)?)));
    let mut mesh = with_room(document, buffers, placed().map(|(_, mesh, _)| mesh))?;
    let groups: Vec<Arc<str>> = document.meshes.iter().map(|mesh| mesh.name.as_str().into()).collect();
    let materials: Vec<Arc<str>> = document.materials.iter().map(|material| material.name.as_str().into()).collect();

    for (node, index, world) in placed() {
        if node.extensions.instancing.is_some() {
            return Err(super::unsupported("EXT_mesh_gpu_instancing"));
        }
        let joints = node.skin.map(|skin| joint_transforms(document, buffers, &transforms, skin)).transpose()?;
        let mut names = Names { object: node.name.as_str().into(), group: groups[index].clone(), ..Names::default() };
        let in_mesh = |error| Error::new(format!("mesh {index}: {error}"));
        let mut base = 0;
        for surface in surfaces(&document.meshes[index].primitives) {
            if surface.has_own_vertices {
                base = mesh.positions.len();
                mesh.positions.extend(positions(buffers, &surface, &world, joints.as_deref()).map_err(in_mesh)?);
            }
            add_triangles(&mut mesh, buffers, &surface, base, world.mirrors()).map_err(in_mesh)?;
            names.material =
                surface.primitive.material.and_then(|index| materials.get(index)).cloned().unwrap_or_default();
            mesh.end_part(&names);
        }
    }
    Ok(mesh)
}

/// The transform of each node that is in the default scene.
fn world_transforms(document: &Document) -> Result<Vec<Option<Affine>>> {
    let mut transforms = vec![None; document.nodes.len()];
    let mut pending: Vec<_> = roots(document)?.into_iter().map(|root| (root, Affine::IDENTITY)).collect();
    while let Some((index, parent)) = pending.pop() {
        let node = item(&document.nodes, index, "node")?;
        let world = local_transform(node).then(&parent);
        if transforms[index].replace(world).is_some() {
            return Err(Error::new(format!("node {index} has two parents, or is its own ancestor")));
        }
        pending.extend(node.children.iter().map(|&child| (child, world)));
    }
    Ok(transforms)
}

fn roots(document: &Document) -> Result<Vec<usize>> {
    if !document.scenes.is_empty() {
        return Ok(item(&document.scenes, document.scene.unwrap_or(0), "scene")?.nodes.clone());
    }
    let children: HashSet<usize> = document.nodes.iter().flat_map(|node| node.children.clone()).collect();
    Ok((0..document.nodes.len()).filter(|node| !children.contains(node)).collect())
}

fn local_transform(node: &Node) -> Affine {
    match &node.matrix {
        Some(matrix) => Affine::from_columns(**matrix),
        None => Affine::scale(node.scale.unwrap_or([1.0; 3]))
            .then(&Affine::rotation(node.rotation))
            .then(&Affine::translation(node.translation)),
    }
}

/// An empty mesh with room for these instances, whose size is checked before any of them is read.
fn with_room(document: &Document, buffers: &Buffers<'_>, instances: impl Iterator<Item = usize>) -> Result<Mesh> {
    let (mut primitives, mut vertices, mut triangles) = (0, 0usize, 0usize);
    for instance in instances {
        let instance = item(&document.meshes, instance, "mesh")?;
        primitives += instance.primitives.len();
        if primitives > MAX_PRIMITIVES {
            return Err(Error::new(format!("the scene is past the limit of {MAX_PRIMITIVES} primitives")));
        }
        for Surface { primitive, mode, positions, has_own_vertices } in surfaces(&instance.primitives) {
            let corners = buffers.count(primitive.indices.unwrap_or(positions))?;
            vertices = vertices.saturating_add(if has_own_vertices { buffers.count(positions)? } else { 0 });
            triangles = triangles.saturating_add(triangle_count(mode, corners));
        }
    }
    check_size(vertices, triangles)?;
    let mut mesh = Mesh::default();
    let reserved = mesh.positions.try_reserve_exact(vertices).and(mesh.triangles.try_reserve_exact(triangles));
    reserved.map_err(|_| {
        Error::new(format!("there is not enough memory for {triangles} triangles on {vertices} vertices"))
    })?;
    Ok(mesh)
}

/// A primitive that is made of triangles.
struct Surface<'a> {
    primitive: &'a Primitive,
    mode: u32,
    positions: usize,
    /// If not, it uses those of the one before: a mesh of many materials often has one set of vertices for all.
    has_own_vertices: bool,
}

fn surfaces(primitives: &[Primitive]) -> impl Iterator<Item = Surface<'_>> {
    let mut last_attributes = None;
    primitives.iter().filter_map(move |primitive| {
        let mode = Some(primitive.mode.unwrap_or(TRIANGLES)).filter(|mode| (TRIANGLES..=FAN).contains(mode))?;
        let positions = primitive.attributes.position?;
        let has_own_vertices = last_attributes.replace(&primitive.attributes) != Some(&primitive.attributes);
        Some(Surface { primitive, mode, positions, has_own_vertices })
    })
}

fn triangle_count(mode: u32, corners: usize) -> usize {
    if mode == TRIANGLES { corners / 3 } else { corners.saturating_sub(2) }
}

/// What each joint of a skin does to the vertices that follow it.
fn joint_transforms(
    document: &Document,
    buffers: &Buffers<'_>,
    world: &[Option<Affine>],
    skin: usize,
) -> Result<Vec<Affine>> {
    let skin = item(&document.skins, skin, "skin")?;
    let unbind = skin.inverse_bind_matrices.map(|accessor| buffers.read(accessor)).transpose()?.unwrap_or_default();
    let joint_transform = |(joint, &node)| {
        let unbind = unbind.get(joint).copied().map_or(Affine::IDENTITY, Affine::from_columns);
        Ok(item(world, node, "node")?.map_or(Affine::IDENTITY, |world| unbind.then(&world)))
    };
    skin.joints.iter().enumerate().map(joint_transform).collect()
}

fn positions(
    buffers: &Buffers<'_>,
    surface: &Surface<'_>,
    world: &Affine,
    joints: Option<&[Affine]>,
) -> Result<Vec<[f64; 3]>> {
    let mut positions = buffers.read(surface.positions)?;
    match (joints, surface.primitive.attributes.joints_0, surface.primitive.attributes.weights_0) {
        (Some(joints), Some(followed), Some(weights)) => {
            let influences = buffers.read(followed)?.into_iter().zip(buffers.read(weights)?);
            for (position, (followed, weights)) in positions.iter_mut().zip(influences) {
                *position = skinned(*position, joints, followed, weights)?;
            }
        }
        _ => positions.iter_mut().for_each(|position| *position = world.point(*position)),
    }
    if !positions.as_flattened().iter().all(|value| value.is_finite()) {
        return Err(Error::new("a coordinate is not a finite number"));
    }
    Ok(positions)
}

/// Adds a surface whose vertices are the mesh's from `base` on.
fn add_triangles(
    mesh: &mut Mesh,
    buffers: &Buffers<'_>,
    surface: &Surface<'_>,
    base: usize,
    mirrored: bool,
) -> Result<()> {
    let (mode, corners) = (surface.mode, corners(buffers, surface.primitive, mesh.positions.len() - base)?);
    if mode == TRIANGLES && corners.len() % 3 != 0 {
        return Err(Error::new(format!("{} corners do not make whole triangles", corners.len())));
    }
    mesh.triangles.extend((0..triangle_count(mode, corners.len())).map(|i| {
        let [a, b, c] = match mode {
            STRIP => [i, i + 1 + i % 2, i + 2 - i % 2],
            FAN => [0, i + 1, i + 2],
            _ => [3 * i, 3 * i + 1, 3 * i + 2],
        };
        if mirrored { [a, c, b] } else { [a, b, c] }.map(|corner| base as u32 + corners[corner])
    }));
    Ok(())
}

fn corners(buffers: &Buffers<'_>, primitive: &Primitive, vertices: usize) -> Result<Vec<u32>> {
    let Some(accessor) = primitive.indices else { return Ok((0..vertices as u32).collect()) };
    let checked = |[index]: [f64; 1]| {
        let in_range = (0.0..vertices as f64).contains(&index).then_some(index as u32);
        in_range.ok_or_else(|| Error::new(format!("vertex {index} is out of range: the primitive has {vertices}")))
    };
    buffers.read(accessor)?.into_iter().map(checked).collect()
}

fn skinned(position: [f64; 3], joints: &[Affine], followed: [f64; 4], weights: [f64; 4]) -> Result<[f64; 3]> {
    let total: f64 = weights.iter().sum();
    if total == 0.0 {
        return Ok(position);
    }
    let mut sum = [0.0; 3];
    for (joint, weight) in followed.into_iter().zip(weights).filter(|&(_, weight)| weight != 0.0) {
        let moved = item(joints, joint as usize, "joint")?.point(position);
        sum = from_fn(|axis| sum[axis] + moved[axis] * weight / total);
    }
    Ok(sum)
}
