//! Gathers the triangles that a glTF scene shows, in world coordinates.

use std::sync::Arc;

use super::buffers::Buffers;
use super::nodes::{self, Instances, Place};
use super::pose::{Pose, joint_transforms};
use super::schema::{Node, item};
use super::surface::Surface;
use crate::mesh::{Affine, Mesh, Names, check_size};
use crate::{Error, Result};

/// Nodes share meshes, so a small file could ask for any number of parts.
const MAX_PRIMITIVES: usize = 2_000_000;
/// Likewise for work: each vertex counts once for every morph target and set of joints that moves it.
const MAX_BLENDS: usize = 1_000_000_000;

pub(super) fn flatten(buffers: &Buffers<'_>) -> Result<Mesh> {
    let scene = Scene::open(buffers)?;
    let mut mesh = scene.empty_mesh_with_room()?;
    let materials = Vec::from_iter(buffers.document.materials.iter().map(|material| Arc::from(&*material.name)));
    scene.for_each_batch(|batch| batch.add_to(&mut mesh, &materials))?;
    if mesh.triangles.is_empty() && !buffers.document.meshes.is_empty() {
        return Err(Error::new(
            "the default scene shows no faces: its meshes are points or lines, hidden, scaled to nothing or not in it",
        ));
    }
    Ok(mesh)
}

struct Scene<'a> {
    buffers: &'a Buffers<'a>,
    places: Vec<Option<Place>>,
    /// The nodes that show a mesh, with its number and their transforms.
    shown: Vec<(&'a Node, usize, Affine)>,
    /// Those of each mesh that is shown.
    surfaces: Vec<Option<Vec<Surface<'a>>>>,
}

impl<'a> Scene<'a> {
    fn open(buffers: &'a Buffers<'a>) -> Result<Self> {
        let document = buffers.document;
        let places = nodes::places(document)?;
        let shown = Vec::from_iter(document.nodes.iter().zip(&places).filter_map(|(node, place)| {
            let place = place.filter(|place| place.is_visible && (node.skin.is_some() || !place.world.collapses()))?;
            Some((node, node.mesh?, place.world))
        }));
        let mut surfaces = Vec::from_iter(document.meshes.iter().map(|_| None));
        let (mut primitives, mut triangles) = (0, 0);
        for &(node, index, _) in &shown {
            let mesh = item(&document.meshes, index, "mesh")?;
            primitives =
                Instances::of(buffers, node)?.count.saturating_mul(mesh.primitives.len()).saturating_add(primitives);
            if primitives > MAX_PRIMITIVES {
                return Err(Error::new(format!("the scene is past the limit of {MAX_PRIMITIVES} primitives")));
            }
            let slot @ None = &mut surfaces[index] else { continue };
            let opened = slot.insert(Vec::new());
            for primitive in &mesh.primitives {
                let Some(surface) = Surface::new(buffers, primitive).map_err(in_mesh(index))? else { continue };
                // Compressed surfaces take memory as they are opened.
                triangles += surface.max_triangles();
                check_size(0, triangles)?;
                opened.push(surface);
            }
        }
        Ok(Self { buffers, places, shown, surfaces })
    }

    fn for_each_batch(&self, mut visit: impl FnMut(&Batch<'_>) -> Result<()>) -> Result<()> {
        let meshes = &self.buffers.document.meshes;
        let groups = Vec::from_iter(meshes.iter().map(|mesh| Arc::<str>::from(&*mesh.name)));
        for &(node, index, world) in &self.shown {
            let joints = node.skin.map(|skin| joint_transforms(self.buffers, &self.places, skin)).transpose()?;
            let weights = node.weights.as_ref().unwrap_or(&meshes[index].weights);
            let instances = &Instances::of(self.buffers, node)?;
            let names = &Names { object: node.name.as_str().into(), group: groups[index].clone(), ..Names::default() };
            for surfaces in self.surfaces[index].as_deref().unwrap_or_default().chunk_by(Surface::shares_vertices_with)
            {
                let pose = Pose::new(&surfaces[0], weights, joints.as_deref().unwrap_or_default());
                pose.and_then(|pose| visit(&Batch { surfaces, pose, instances, world, names }))
                    .map_err(in_mesh(index))?;
            }
        }
        Ok(())
    }

    /// The scene's size is checked before any of it is placed.
    fn empty_mesh_with_room(&self) -> Result<Mesh> {
        let [mut vertices, mut triangles, mut blends] = [0usize; 3];
        self.for_each_batch(|batch| {
            let add =
                |sum: &mut usize, each: usize| *sum = sum.saturating_add(each.saturating_mul(batch.instances.count));
            add(&mut vertices, batch.max_vertices());
            add(&mut triangles, batch.surfaces.iter().map(Surface::max_triangles).sum());
            add(&mut blends, batch.max_vertices().saturating_mul(batch.pose.blends()));
            Ok(())
        })?;
        check_size(vertices, triangles)?;
        if blends > MAX_BLENDS {
            return Err(Error::new(format!(
                "morphs and skins move vertices {blends} times, past the limit of {MAX_BLENDS}"
            )));
        }
        let mut mesh = Mesh::default();
        let reserved = mesh.positions.try_reserve_exact(vertices).and(mesh.triangles.try_reserve_exact(triangles));
        reserved.map_err(|_| {
            Error::new(format!("there is not enough memory for {triangles} triangles on {vertices} vertices"))
        })?;
        Ok(mesh)
    }
}

fn in_mesh(index: usize) -> impl Fn(Error) -> Error {
    move |error| Error::new(format!("mesh {index}: {error}"))
}

/// Surfaces on one set of vertices, as one node draws them.
struct Batch<'a> {
    surfaces: &'a [Surface<'a>],
    pose: Pose<'a>,
    instances: &'a Instances<'a>,
    world: Affine,
    names: &'a Names,
}

impl Batch<'_> {
    fn max_vertices(&self) -> usize {
        self.surfaces[0].vertex_count.min(self.surfaces.iter().map(|surface| surface.corner_count).sum())
    }

    fn add_to(&self, mesh: &mut Mesh, materials: &[Arc<str>]) -> Result<()> {
        let world = if self.pose.is_skinned() { Affine::IDENTITY } else { self.world };
        let mut names = self.names.clone();
        for transform in self.instances.transforms().map(|own| own.then(&world)).filter(|whole| !whole.collapses()) {
            let first_triangle = mesh.triangles.len();
            for surface in self.surfaces {
                surface.add_triangles(&mut mesh.triangles)?;
                let material = surface.primitive.material.and_then(|index| materials.get(index));
                names.material = material.cloned().unwrap_or_default();
                mesh.end_part(&names);
            }
            self.add_vertices(&mut mesh.positions, &mut mesh.triangles[first_triangle..], &transform)?;
        }
        Ok(())
    }

    /// Adds the vertices of `triangles`, and makes those refer to them and face outwards.
    fn add_vertices(
        &self,
        positions: &mut Vec<[f64; 3]>,
        triangles: &mut [[u32; 3]],
        transform: &Affine,
    ) -> Result<()> {
        // Some exporters keep the vertices of all meshes in one accessor, of which each uses a few.
        let few = (self.max_vertices() < self.surfaces[0].vertex_count).then(|| renumber(triangles.as_flattened_mut()));
        let (base, count) = (positions.len() as u32, few.as_ref().map_or(self.max_vertices(), Vec::len));
        let mut mirrored_by_joints = 0;
        for at in 0..count {
            let (position, is_mirrored) = self.pose.vertex(few.as_ref().map_or(at, |few| few[at] as usize))?;
            let position = transform.point(position);
            if !position.iter().all(|value| value.is_finite()) {
                return Err(Error::new("a coordinate is not a finite number"));
            }
            positions.push(position);
            mirrored_by_joints += usize::from(is_mirrored);
        }
        let is_inside_out = transform.mirrors() != (2 * mirrored_by_joints > count);
        for triangle in triangles {
            let [a, b, c] = triangle.map(|index| base + index);
            *triangle = if is_inside_out { [a, c, b] } else { [a, b, c] };
        }
        Ok(())
    }
}

/// Numbers the vertices that `corners` use from 0, in the order that they had. Returns their old numbers.
fn renumber(corners: &mut [u32]) -> Vec<u32> {
    let mut used = corners.to_vec();
    used.sort_unstable();
    used.dedup();
    corners.iter_mut().for_each(|corner| *corner = used.partition_point(|index| index < corner) as u32);
    used
}
