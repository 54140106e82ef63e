//! The nodes that move, and those that carry them.

use super::channels::{Channels, Side};
use super::choice::Drive;
use super::transform::{Local, Place};
use crate::mesh::gltf::schema::{Document, item};
use crate::mesh::gltf::shown_roots;
use crate::{Error, Result};

#[derive(Clone, Copy)]
struct Link {
    node: usize,
    parent: Option<usize>,
    rest: Local,
    /// Most debris is hidden at most times, and is not placed again before this one.
    hidden_until: f64,
}

pub(super) struct Rig {
    /// The bodies and their ancestors, each after its parent.
    links: Vec<Link>,
    /// By node: whether it is in the default scene, and a channel drives it or an ancestor.
    is_body: Vec<bool>,
    bodies: Vec<usize>,
    /// By node.
    places: Vec<Place>,
}

impl Rig {
    pub fn new(document: &Document, drives: &[Drive<'_>]) -> Result<Self> {
        let count = document.nodes.len();
        let (mut is_driven, mut is_seen, mut is_body) = (vec![false; count], vec![false; count], vec![false; count]);
        drives.iter().for_each(|drive| is_driven[drive.node] = true);
        let mut pending = Vec::from_iter(shown_roots(document)?.into_iter().map(|root| (root, None)));
        let mut links = Vec::new();
        while let Some((node, parent)) = pending.pop() {
            let described = item(&document.nodes, node, "node")?;
            if std::mem::replace(&mut is_seen[node], true) {
                return Err(Error::new(format!("node {node} has two parents, or is its own ancestor")));
            }
            is_body[node] = is_driven[node] || parent.is_some_and(|parent: usize| is_body[parent]);
            links.push(Link { node, parent, rest: Local::at_rest(described), hidden_until: f64::MIN });
            pending.extend(described.children.iter().map(|&child| (child, Some(node))));
        }
        let mut is_needed = is_body.clone();
        for link in links.iter().rev() {
            link.parent.into_iter().for_each(|parent| is_needed[parent] |= is_needed[link.node]);
        }
        links.retain(|link| is_needed[link.node]);
        let bodies = (0..count).filter(|&node| is_body[node]).collect();
        Ok(Self { links, is_body, bodies, places: vec![Place::ORIGIN; count] })
    }

    /// How many nodes each frame has to place.
    pub fn len(&self) -> usize {
        self.links.len()
    }

    /// The node of each body, in rising order.
    pub fn body_nodes(&self) -> &[usize] {
        &self.bodies
    }

    pub fn has_moving_parents(&self) -> bool {
        self.links.iter().filter_map(|link| link.parent).any(|parent| self.is_body[parent])
    }

    /// Takes out the channels of nodes outside the default scene, and gives a warning if there are any.
    pub fn drop_unseen(&self, drives: &mut Vec<Drive<'_>>) -> Option<String> {
        let unseen = drives.extract_if(.., |drive| !self.is_body[drive.node]).count();
        (unseen > 0).then(|| "animated nodes outside the default scene are left out".to_owned())
    }

    /// Each body's place at a time, which is no earlier than the last.
    pub fn place(&mut self, channels: &Channels<'_>, time: f64, side: Side) -> impl Iterator<Item = &Place> {
        for Link { node, parent, rest, hidden_until } in self.links.iter_mut().filter(|link| link.hidden_until <= time)
        {
            let local = channels.local(*node, rest, time, side);
            if side == Side::After && (!local.is_visible || local.scale == [0.0; 3]) {
                *hidden_until = channels.stays_until(*node, time);
            }
            self.places[*node] = parent.map_or(&Place::ORIGIN, |parent| &self.places[parent]).of_child(&local);
        }
        self.bodies.iter().map(|&node| &self.places[node])
    }
}
