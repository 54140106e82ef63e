//! Recordings from the node animations of glTF 2.0, as a viewer plays them.
//!
//! `choice` picks the channels that play, `channels` opens their keys, `frames` chooses the times, and `rig` gives
//! each body's pose in the world at those. `scaling` tells what poses cannot hold.

mod channels;
mod choice;
mod frames;
mod rig;
mod scaling;
mod schema;
mod transform;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use self::channels::{Channels, Side};
use self::frames::Frames;
use self::rig::Rig;
use self::scaling::Scaling;
use self::schema::Animated;
use super::recording::check_pose;
use super::roster::Roster;
use super::spool::Winder;
use super::{Pose, Spool, listed};
use crate::mesh::gltf::schema::Node;
use crate::mesh::gltf::{Buffers, Container};
use crate::mesh::quote;
use crate::{Error, Result};

/// Two keys can stand for any number of frames, and each pose takes time and room.
const MAX_POSES: usize = if cfg!(fuzzing) { 100_000 } else { 100_000_000 };
const MAX_FRAMES: usize = 10_000_000;
/// As many as a clip holds.
const MAX_BODIES: usize = gabion_core::motion::MAX_BODIES as usize;
/// A smaller distance or angle is what rounding leaves of no jump.
const LEAST_JUMP: f64 = 1e-9;

/// What to play, and how finely.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// The animations to play together, by name or by number from 0. None stands for all.
    pub animations: Vec<String>,
    /// The fewest frames a second. Without it, a baked animation keeps its frames, and sparse keys get 60.
    pub rate: Option<f64>,
}

/// Reads a file that holds its own buffers.
pub fn parse(bytes: &[u8], options: &Options) -> Result<Spool> {
    wind(bytes, None, options, Winder::new(usize::MAX))
}

pub(super) fn wind(bytes: &[u8], folder: Option<&Path>, options: &Options, mut winder: Winder) -> Result<Spool> {
    if bytes.is_empty() {
        return Err(Error::new("the file is empty"));
    }
    let file = Container::open(bytes)?;
    let (Animated { animations }, chunk, document) = (file.members()?, file.chunk, file.into_document()?);
    let buffers = Buffers::new(&document, chunk, folder);
    let mut drives = choice::drives(&animations, &options.animations, &document.nodes)?;
    let mut rig = Rig::new(&document, &drives)?;
    let mut doubts = Vec::from_iter(rig.drop_unseen(&mut drives));
    let names = body_names(&document.nodes, rig.body_nodes())?;
    let mut channels = Channels::open(&buffers, &drives)?;
    let frames = Frames::new(channels.key_times(), options.rate, channels.are_straight() && !rig.has_moving_parents());
    check_size(frames.count(), rig.len())?;
    channels.retime(|key| frames.time_of(key));

    let (mut scaling, mut before) = (Scaling::new(names.len()), Vec::new());
    for time in frames.times() {
        before.clear();
        if channels.may_jump_at(time) {
            before.extend(rig.place(&channels, time, Side::Before).map(|place| place.pose()));
        }
        winder.move_to(time);
        for (body, place) in rig.place(&channels, time, Side::After).enumerate() {
            let Some(pose) = place.pose() else { continue };
            check_pose(&pose).map_err(|fault| Error::new(format!("{} at {time} s: {fault}", quote(&names[body]))))?;
            scaling.watch(body, place);
            let is_apart = |before: &Pose| before.error(&pose).iter().any(|error| *error > LEAST_JUMP);
            winder.push_jumping(body, pose, before.get(body).and_then(Option::as_ref).is_some_and(is_apart))?;
        }
    }
    doubts.extend(scaling.doubts(&names));
    let mut spool = winder.finish(Roster::of_arrivals(HashMap::from_iter(names.into_iter().zip(0..))))?;
    spool.doubts = doubts;
    Ok(spool)
}

fn check_size(frames: f64, nodes: usize) -> Result<()> {
    if frames <= MAX_FRAMES as f64 && frames * nodes as f64 <= MAX_POSES as f64 {
        return Ok(());
    }
    let frames = if frames < 1e15 { frames.to_string() } else { format!("{frames:.1e}") };
    Err(Error::new(format!(
        "{frames} frames of {nodes} nodes are past the limit of {MAX_FRAMES} frames and {MAX_POSES} poses; \
         give a lower --rate if its keys are sparse, pick an --animation, or export a part of it"
    )))
}

/// A name of its own for each of the `bodies`. The first node with a name keeps it, and the others get their numbers.
fn body_names(nodes: &[Node], bodies: &[usize]) -> Result<Vec<String>> {
    match bodies.len() {
        0 => return Err(Error::new("no animated node is in the default scene")),
        1..=MAX_BODIES => {}
        count => return Err(Error::new(format!("{count} nodes move, and a clip holds at most {MAX_BODIES} bodies"))),
    }
    let mut taken = HashSet::from([String::new()]);
    let keeps = Vec::from_iter(bodies.iter().map(|&node| taken.insert(nodes[node].name.clone())));
    let name = |(&node, keeps): (&usize, bool)| {
        let mut name = nodes[node].name.clone();
        while !keeps && !taken.insert(name.clone()) {
            name = if name.is_empty() { format!("node {node}") } else { format!("{name} (node {node})") };
        }
        name
    };
    Ok(bodies.iter().zip(keeps).map(name).collect())
}

/// How a message speaks of a node or an animation.
fn label(name: &str, number: usize) -> String {
    if name.is_empty() { number.to_string() } else { quote(name) }
}
