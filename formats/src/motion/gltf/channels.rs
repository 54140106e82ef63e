//! The keys of the channels that play, and their values at any time by the rules of glTF 2.0.

use std::array::from_fn;

use rustc_hash::{FxHashMap, FxHashSet};

use super::choice::Drive;
use super::label;
use super::schema::{Interpolation, Property};
use super::transform::Local;
use crate::mesh::gltf::{Buffers, Elements};
use crate::motion::quaternion::{add_scaled, canonical, dot, turn_between, turned};
use crate::{Error, Result};

/// Channels may share their data, so a small file could have any number of keys.
const MAX_KEYS: usize = if cfg!(fuzzing) { 100_000 } else { 200_000_000 };

/// Which value counts at the very time of a jump.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Before,
    After,
}

enum Values<'a> {
    Flags(Elements<'a, 1>),
    Vectors(Elements<'a, 3>),
    Rotations(Elements<'a, 4>),
}

struct Channel<'a> {
    property: Property,
    interpolation: Interpolation,
    /// Its place in [`Channels::timelines`].
    timeline: usize,
    values: Values<'a>,
}

pub(super) struct Channels<'a> {
    /// By node.
    channels: Vec<Vec<Channel<'a>>>,
    /// The key times of each accessor that holds some.
    timelines: Vec<Vec<f64>>,
    /// The bits of each time at which some value jumps.
    jump_times: FxHashSet<u64>,
}

impl<'a> Channels<'a> {
    pub fn open(buffers: &'a Buffers<'_>, drives: &[Drive<'_>]) -> Result<Self> {
        let document = buffers.document;
        let counts = drives.iter().filter_map(|drive| Some(document.accessors.get(drive.sampler.input)?.count));
        if counts.fold(0, usize::saturating_add) > MAX_KEYS {
            return Err(Error::new(format!("the animations are past the limit of {MAX_KEYS} keys")));
        }
        let mut channels = Vec::from_iter(document.nodes.iter().map(|_| Vec::new()));
        let (mut timelines, mut places) = (Vec::new(), FxHashMap::default());
        for drive in drives {
            let in_channel = |error| {
                let node = label(&document.nodes[drive.node].name, drive.node);
                Error::new(format!("the {} of node {node}: {error}", drive.property.name()))
            };
            let timeline = *places.entry(drive.sampler.input).or_insert(timelines.len());
            if timeline == timelines.len() {
                timelines.push(read_times(buffers, drive.sampler.input).map_err(in_channel)?);
            }
            let channel = Channel::open(buffers, drive, timeline, timelines[timeline].len());
            channels[drive.node].push(channel.map_err(in_channel)?);
        }
        Ok(Self { channels, timelines, jump_times: FxHashSet::default() })
    }

    /// Every time at which there is a key, once, in rising order.
    pub fn key_times(&self) -> Vec<f64> {
        let distinct = FxHashSet::from_iter(self.timelines.iter().flatten().map(|time| time.to_bits()));
        let mut times = Vec::from_iter(distinct.into_iter().map(f64::from_bits));
        times.sort_unstable_by(f64::total_cmp);
        times
    }

    /// Whether no channel follows a spline.
    pub fn are_straight(&self) -> bool {
        self.channels.iter().flatten().all(|channel| channel.interpolation != Interpolation::CubicSpline)
    }

    /// Moves each key to its frame. Two keys of a channel that come to one frame make a jump.
    pub fn retime(&mut self, frame_time: impl Fn(f64) -> f64) {
        self.timelines.iter_mut().flatten().for_each(|time| *time = frame_time(*time));
        for channel in self.channels.iter().flatten() {
            let pairs = self.timelines[channel.timeline].windows(2).zip(0..);
            let jumps = pairs.filter(|&(pair, key)| {
                (channel.interpolation == Interpolation::Step || pair[0] == pair[1])
                    && channel.key(key) != channel.key(key + 1)
            });
            self.jump_times.extend(jumps.map(|(pair, _)| pair[1].to_bits()));
        }
    }

    /// `time` is a frame's, after [`retime`](Self::retime).
    pub fn may_jump_at(&self, time: f64) -> bool {
        self.jump_times.contains(&time.to_bits())
    }

    /// A time up to which a node's own scale and visibility stay as they are at `time`.
    pub fn stays_until(&self, node: usize, time: f64) -> f64 {
        let hides = |channel: &&Channel<'_>| matches!(channel.property, Property::Scale | Property::Visibility);
        let next_change = |channel: &Channel<'_>| {
            let times = &self.timelines[channel.timeline];
            match times.get(times.partition_point(|&key| key <= time)) {
                None => f64::INFINITY,
                Some(&next) if channel.interpolation == Interpolation::Step => next,
                Some(_) => time,
            }
        };
        self.channels[node].iter().filter(hides).map(next_change).fold(f64::INFINITY, f64::min)
    }

    /// A node at a time. What no channel drives stays as it is at `rest`.
    pub fn local(&self, node: usize, rest: &Local, time: f64, side: Side) -> Local {
        let mut local = *rest;
        for channel in &self.channels[node] {
            let value @ [x, y, z, _] = channel.value(&self.timelines[channel.timeline], time, side);
            match channel.property {
                Property::Translation => local.translation = [x, y, z],
                Property::Rotation => local.rotation = canonical(value),
                Property::Scale => local.scale = [x, y, z],
                Property::Visibility => local.is_visible = x != 0.0,
            }
        }
        local
    }
}

/// glTF forbids two keys at one time, but exporters write a jump so.
fn read_times(buffers: &Buffers<'_>, accessor: usize) -> Result<Vec<f64>> {
    let (elements, mut times) = (Elements::<1>::open(buffers, accessor)?, Vec::<f64>::new());
    for key in 0..elements.count {
        // Adding zero makes a negative zero a plain one.
        let time = elements.get(key)[0] + 0.0;
        if !(time as f32).is_finite() {
            return Err(Error::new(format!("the time of key {key} is {time:e}")));
        }
        match times[..] {
            [.., before] if time < before => {
                return Err(Error::new(format!("time runs backward at key {key}, from {before} to {time}")));
            }
            [.., earlier, _] if time == earlier => return Err(Error::new(format!("three keys have the time {time}"))),
            _ => times.push(time),
        }
    }
    if times.is_empty() { Err(Error::new("it has no key")) } else { Ok(times) }
}

impl<'a> Channel<'a> {
    fn open(buffers: &'a Buffers<'_>, drive: &Drive<'_>, timeline: usize, keys: usize) -> Result<Self> {
        let (&Drive { property, sampler, .. }, output) = (drive, drive.sampler.output);
        let values = match property {
            Property::Translation | Property::Scale => Values::Vectors(Elements::open(buffers, output)?),
            Property::Rotation => Values::Rotations(Elements::open(buffers, output)?),
            Property::Visibility => Values::Flags(Elements::open(buffers, output)?),
        };
        let channel = Self { property, interpolation: sampler.interpolation, timeline, values };
        let (count, each) = (buffers.document.accessors[output].count, channel.elements_per_key());
        if count != keys * each {
            return Err(Error::new(format!("{keys} keys need {} values, but it has {count}", keys * each)));
        }
        if let Some(at) = (0..count).find(|&at| !channel.element(at).iter().all(|number| number.is_finite())) {
            return Err(Error::new(format!("key {} has a number that is not finite", at / each)));
        }
        let is_no_rotation = |key: &usize| !dot(channel.key(*key), channel.key(*key)).is_normal();
        match (0..keys).find(|key| property == Property::Rotation && is_no_rotation(key)) {
            Some(key) => Err(Error::new(format!("the quaternion of key {key} has no length"))),
            None => Ok(channel),
        }
    }

    /// A spline's key is the slope into it, its value, and the slope out of it.
    fn elements_per_key(&self) -> usize {
        if self.interpolation == Interpolation::CubicSpline { 3 } else { 1 }
    }

    fn element(&self, at: usize) -> [f64; 4] {
        fn padded<const N: usize>(numbers: [f64; N]) -> [f64; 4] {
            from_fn(|nth| numbers.get(nth).copied().unwrap_or_default())
        }
        match &self.values {
            Values::Flags(flags) => padded(flags.get(at)),
            Values::Vectors(vectors) => padded(vectors.get(at)),
            Values::Rotations(rotations) => rotations.get(at),
        }
    }

    fn key(&self, key: usize) -> [f64; 4] {
        self.element(key * self.elements_per_key() + self.elements_per_key() / 2)
    }

    fn value(&self, times: &[f64], time: f64, side: Side) -> [f64; 4] {
        let next = times.partition_point(|&key| key < time || (key == time && side == Side::After));
        let Some(last) = next.checked_sub(1) else { return self.key(0) };
        if next == times.len() || times[last] == time {
            return self.key(last);
        }
        let (from, to, span) = (self.key(last), self.key(next), times[next] - times[last]);
        let share = (time - times[last]) / span;
        match self.interpolation {
            Interpolation::Step => from,
            _ if times[next] == time => to,
            Interpolation::Linear if self.property == Property::Rotation => {
                let (axis, angle) = turn_between(from, to);
                turned(from, axis, share * angle)
            }
            Interpolation::Linear => add_scaled(from, add_scaled(to, from, -1.0), share),
            Interpolation::CubicSpline => {
                let rest = 1.0 - share;
                let eased = add_scaled(from, add_scaled(to, from, -1.0), share * share * (3.0 - 2.0 * share));
                let leaving = add_scaled(eased, self.element(3 * last + 2), span * share * rest * rest);
                add_scaled(leaving, self.element(3 * next), -span * share * share * rest)
            }
        }
    }
}
