//! Where the nodes of a glTF file are, which of them can be seen, and where their instances are.

use super::accessors::Elements;
use super::buffers::Buffers;
use super::schema::{Document, Node, item};
use crate::mesh::Affine;
use crate::{Error, Result};

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) world: Affine,
    /// Whether the node is in the default scene, and neither it nor an ancestor is marked invisible.
    pub(super) is_visible: bool,
}

/// A file may be a library of meshes with no nodes. Each then gets one, at the origin.
pub(super) fn place_bare_meshes(document: &mut Document) {
    if document.nodes.is_empty() && document.scenes.is_empty() {
        document.nodes.extend((0..document.meshes.len()).map(|mesh| Node { mesh: Some(mesh), ..Node::default() }));
    }
}

fn roots(document: &Document) -> impl Iterator<Item = usize> {
    let mut is_root = vec![true; document.nodes.len()];
    for &child in document.nodes.iter().flat_map(|node| &node.children) {
        is_root.get_mut(child).into_iter().for_each(|is_root| *is_root = false);
    }
    (0..is_root.len()).filter(move |&node| is_root[node])
}

/// The nodes at the top of the default scene.
pub(crate) fn shown_roots(document: &Document) -> Result<Vec<usize>> {
    Ok(match document.scenes.as_slice() {
        [] => roots(document).collect(),
        scenes => item(scenes, document.scene.unwrap_or(0), "scene")?.nodes.clone(),
    })
}

/// The place of each node. Those outside the scene have one too, since they may be a skin's joints.
pub(super) fn places(document: &Document) -> Result<Vec<Option<Place>>> {
    let origin = |is_visible| Place { world: Affine::IDENTITY, is_visible };

    // The stack gives up the scene's nodes first.
    let mut pending = Vec::from_iter(roots(document).map(|root| (root, origin(false), false)));
    pending.extend(shown_roots(document)?.into_iter().map(|root| (root, origin(true), true)));
    let mut places = vec![None; document.nodes.len()];
    while let Some((index, parent, in_scene)) = pending.pop() {
        if !in_scene && !matches!(places.get(index), Some(None)) {
            continue;
        }
        let node = item(&document.nodes, index, "node")?;
        let is_visible = parent.is_visible && node.extensions.visibility.visible != Some(false);
        let place = Place { world: local_transform(node).then(&parent.world), is_visible };
        if places[index].replace(place).is_some() {
            return Err(Error::new(format!("node {index} has two parents, or is its own ancestor")));
        }
        pending.extend(node.children.iter().map(|&child| (child, place, in_scene)));
    }
    Ok(places)
}

fn local_transform(node: &Node) -> Affine {
    match &node.matrix {
        Some(matrix) => Affine::from_columns(**matrix),
        None => composed(node.scale.unwrap_or([1.0; 3]), node.rotation, node.translation),
    }
}

pub(crate) fn composed(scale: [f64; 3], rotation: [f64; 4], translation: [f64; 3]) -> Affine {
    Affine::scale(scale).then(&Affine::rotation(rotation)).then(&Affine::translation(translation))
}

/// The copies of its mesh that a node draws: one, unless it uses GPU instancing.
pub(super) struct Instances<'a> {
    pub(super) count: usize,
    scales: Option<Elements<'a, 3>>,
    rotations: Option<Elements<'a, 4>>,
    translations: Option<Elements<'a, 3>>,
}

impl<'a> Instances<'a> {
    pub(super) fn of(buffers: &'a Buffers<'_>, node: &Node) -> Result<Self> {
        let accessor = |name| node.extensions.instancing.attributes.get(name).copied();
        let scales = accessor("SCALE").map(|index| Elements::open(buffers, index)).transpose()?;
        let rotations = accessor("ROTATION").map(|index| Elements::open(buffers, index)).transpose()?;
        let translations = accessor("TRANSLATION").map(|index| Elements::open(buffers, index)).transpose()?;
        let counts = scales.iter().chain(&translations).map(|vectors| vectors.count);
        let mut counts = counts.chain(rotations.iter().map(|rotations| rotations.count));
        let count = counts.next().unwrap_or(1);
        if counts.any(|other| other != count) {
            return Err(Error::new("the attributes of a node's instances differ in length"));
        }
        Ok(Self { count, scales, rotations, translations })
    }

    /// Each instance's transform, in the node's space.
    pub(super) fn transforms(&self) -> impl Iterator<Item = Affine> {
        (0..self.count).map(|index| {
            composed(
                self.scales.as_ref().map_or([1.0; 3], |scales| scales.get(index)),
                self.rotations.as_ref().map_or([0.0; 4], |rotations| rotations.get(index)),
                self.translations.as_ref().map_or([0.0; 3], |translations| translations.get(index)),
            )
        })
    }
}
