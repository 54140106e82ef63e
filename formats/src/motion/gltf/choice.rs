//! Which channels play. Blender writes an animation for each object, so all play together unless they share a node.

use super::schema::{Animation, Property, Sampler};
use super::{label, listed};
use crate::mesh::gltf::schema::{Node, item};
use crate::mesh::quote;
use crate::{Error, Result};

/// A channel that plays.
pub(super) struct Drive<'a> {
    pub node: usize,
    pub property: Property,
    pub sampler: &'a Sampler,
    animation: usize,
}

/// The channels of the `wanted` animations, or else of all, in the order of their nodes.
pub(super) fn drives<'a>(animations: &'a [Animation], wanted: &[String], nodes: &[Node]) -> Result<Vec<Drive<'a>>> {
    if animations.is_empty() {
        return Err(Error::new("the file has no animation; in Blender, bake the simulation to keyframes first"));
    }
    let mut drives = Vec::new();
    for animation in chosen(animations, wanted)? {
        let Animation { name, channels, samplers } = &animations[animation];
        for channel in channels {
            let Some((node, property)) = channel.target.of_node() else { continue };
            let sampler = item(nodes, node, "node").and(item(samplers, channel.sampler, "sampler"));
            let sampler = sampler.map_err(|error| Error::new(format!("animation {}: {error}", label(name, animation))));
            drives.push(Drive { node, property, sampler: sampler?, animation });
        }
    }
    if drives.is_empty() {
        return Err(Error::new("no animation moves a node; morphs and materials are not read"));
    }
    // Animations that were picked are meant to play together, so they may drive different properties of one node.
    let target = |drive: &Drive<'_>| (drive.node, (!wanted.is_empty()).then_some(drive.property));
    drives.sort_by_key(|drive| (target(drive), drive.animation, drive.property));
    drives
        .chunk_by(|a, b| target(a) == target(b))
        .try_for_each(|drives| check_one_driver(drives, animations, nodes))?;
    Ok(drives)
}

fn chosen(animations: &[Animation], wanted: &[String]) -> Result<Vec<usize>> {
    let mut is_chosen = vec![wanted.is_empty(); animations.len()];
    for name in wanted {
        let mut matches = Vec::from_iter((0..animations.len()).filter(|&number| animations[number].name == *name));
        if matches.is_empty() {
            matches.extend(name.parse().ok().filter(|number: &usize| *number < animations.len()));
        }
        if matches.is_empty() {
            let known = listed(animations.iter().zip(0..).map(|(animation, number)| label(&animation.name, number)));
            return Err(Error::new(format!("no animation is called {}; the file has {known}", quote(name))));
        }
        matches.into_iter().for_each(|number| is_chosen[number] = true);
    }
    Ok((0..animations.len()).filter(|&number| is_chosen[number]).collect())
}

/// `drives` are of one node.
fn check_one_driver(drives: &[Drive<'_>], animations: &[Animation], nodes: &[Node]) -> Result<()> {
    let (node, first) = (label(&nodes[drives[0].node].name, drives[0].node), drives[0].animation);
    if drives.iter().any(|drive| drive.animation != first) {
        let rivals = drives.chunk_by(|a, b| a.animation == b.animation).map(|drives| drives[0].animation);
        let rivals = listed(rivals.map(|number| match animations[number].name.as_str() {
            "" => number.to_string(),
            name => format!("{} ({number})", quote(name)),
        }));
        return Err(Error::new(format!(
            "several animations drive node {node}: {rivals}; pick with --animation which to play, by name or by number"
        )));
    }
    let Some(twins) = drives.windows(2).find(|pair| pair[0].property == pair[1].property) else { return Ok(()) };
    let (animation, property) = (label(&animations[first].name, first), twins[0].property.name());
    Err(Error::new(format!("animation {animation} has two channels for the {property} of node {node}")))
}
