//! The bodies that a clip's places stand for, and when each is where.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use gabion_core::motion::Clip;
use gabion_formats::motion::Identity;

use super::listed;

/// A label's number and name. A place without a label has its index, and no name.
type Key<'a> = (u64, &'a [u8]);

/// A run of frames in which a body exists in one place.
#[derive(Clone, Copy)]
pub struct Stay {
    /// Indices into the cast's lists.
    pub body: usize,
    pub place: usize,
    /// The tick of its first frame, and of the first without it.
    pub start: i64,
    pub end: Option<i64>,
}

pub struct Cast {
    /// In order of their numbers.
    pub bodies: Vec<Identity>,
    /// The clip's index of each place to play.
    pub places: Vec<u32>,
    /// By place, then by time.
    pub stays: Vec<Stay>,
    /// False if each place of the clip stands for one body, of its own number.
    pub is_shared: bool,
    pub has_broken_names: bool,
}

impl Cast {
    pub fn of(clip: &Clip<'_>) -> Result<Self> {
        let (mut stays, mut by_key, mut unused) = (Vec::new(), BTreeMap::<Key<'_>, Vec<usize>>::new(), Vec::new());
        let mut is_shared = false;
        for place in 0..clip.body_count() {
            let own = stays_in(clip, place)?;
            let last_label =
                || clip.labels(place).next().map_or((place.into(), &[][..]), |(_, label)| (label.id, label.name));
            let first = own.first().map_or_else(last_label, |(key, _)| *key);
            is_shared |= first.0 != u64::from(place) || own.iter().any(|(key, _)| *key != first);
            unused.extend(own.is_empty().then_some(first));
            for (key, stay) in own {
                by_key.entry(key).or_default().push(stays.len());
                stays.push(stay);
            }
        }
        // In a shared place, the label of a body that never exists is left over from frames that were cut away.
        if !is_shared || stays.is_empty() {
            unused.into_iter().for_each(|key| _ = by_key.entry(key).or_default());
        }
        let has_broken_names = by_key.keys().any(|(_, name)| str::from_utf8(name).is_err());
        let mut bodies = Vec::new();
        for ((number, name), own) in by_key {
            let count = bodies.len() + tell_apart(own, &mut stays, bodies.len());
            bodies.resize(count, Identity { number, name: String::from_utf8_lossy(name).into_owned() });
        }
        let mut cast = Self { bodies, places: (0..clip.body_count()).collect(), stays, is_shared, has_broken_names };
        cast.follow_numeric_names();
        Ok(cast)
    }

    /// Whether the user's names are numbers, which the bodies' own would then be taken for.
    fn has_numeric_names(&self) -> bool {
        self.bodies.iter().any(|body| !body.name.is_empty())
            && self.bodies.iter().all(|body| body.name_or("").parse::<i64>().is_ok())
    }

    /// Bodies that are named 0, 1, 2 and so on have those numbers, as in a table. A stream cannot know that in time.
    fn follow_numeric_names(&mut self) {
        if self.has_numeric_names() {
            // A name that is its label's number is not stored.
            self.bodies.iter_mut().for_each(|body| body.name = body.name_or(""));
        }
        let mut is_taken = vec![false; self.bodies.len()];
        let own_number = |body: &Identity| {
            let name = body.name_or("");
            let number = name.parse::<usize>().ok().filter(|number| number.to_string() == name)?;
            (!std::mem::replace(is_taken.get_mut(number)?, true)).then_some(number)
        };
        let Some(numbers) = self.bodies.iter().map(own_number).collect::<Option<Vec<_>>>() else { return };
        self.stays.iter_mut().for_each(|stay| stay.body = numbers[stay.body]);
        self.bodies = (0..numbers.len() as u64).map(Identity::unnamed).collect();
    }

    /// Keeps the bodies that have one of these names, or else numbers, and the places that they are ever in.
    pub fn select(&mut self, wanted: &[String]) -> Result<()> {
        let (mut is_kept, are_numeric) = (vec![false; self.bodies.len()], self.has_numeric_names());
        for text in wanted {
            let is_name = are_numeric || (self.bodies.iter().any(|body| body.name == *text) && !text.is_empty());
            let is_meant = |body: &Identity| if is_name { body.name == *text } else { text.parse() == Ok(body.number) };
            let known = || listed(self.bodies.iter().map(|body| format!("`{:.40}`", body.name_or(""))));
            ensure!(self.bodies.iter().any(is_meant), "there is no body `{text:.40}`, but there are {}", known());
            is_kept.iter_mut().zip(&self.bodies).for_each(|(is_kept, body)| *is_kept |= is_meant(body));
        }
        let bodies = Vec::from_iter((0..is_kept.len()).filter(|body| is_kept[*body]));
        self.stays.retain(|stay| is_kept[stay.body]);
        let mut places = Vec::from_iter(self.stays.iter().map(|stay| stay.place));
        places.dedup();
        for Stay { body, place, .. } in &mut self.stays {
            (*body, *place) = (bodies.partition_point(|kept| kept < body), places.partition_point(|kept| kept < place));
        }
        self.bodies = bodies.iter().map(|body| self.bodies[*body].clone()).collect();
        self.places = places.iter().map(|place| self.places[*place]).collect();
        Ok(())
    }

    pub fn stays_in(&self, place: usize) -> &[Stay] {
        let first = |place| self.stays.partition_point(|stay| stay.place < place);
        &self.stays[first(place)..first(place + 1)]
    }
}

/// The stays in a place, each with its label and as yet no body.
fn stays_in<'a>(clip: &Clip<'a>, place: u32) -> Result<Vec<(Key<'a>, Stay)>> {
    let mut labels = Vec::from_iter(clip.labels(place));
    // A body comes and goes only at a key.
    let mut ticks = Vec::from_iter(clip.position_keys(place).chain(labels.iter().map(|(since, _)| *since)));
    ticks.sort_unstable();
    let (mut stays, mut label, mut open) = (Vec::<(Key<'a>, Stay)>::new(), (place.into(), &[][..]), None);
    for tick in ticks {
        while let Some((_, next)) = labels.pop_if(|(since, _)| *since <= tick) {
            label = (next.id, next.name);
        }
        let now = clip.sample::<f32>(place, tick)?.present.then_some(label);
        if std::mem::replace(&mut open, now) != now {
            stays.last_mut().into_iter().for_each(|(_, stay)| _ = stay.end.get_or_insert(tick));
            stays.extend(now.map(|key| (key, Stay { body: 0, place: place as usize, start: tick, end: None })));
        }
    }
    Ok(stays)
}

/// Gives stays under one label a body, from `first` on, and counts those: more than one only where stays overlap.
fn tell_apart(mut own: Vec<usize>, stays: &mut [Stay], first: usize) -> usize {
    own.sort_by_key(|stay| stays[*stay].start);
    // Each body, by the tick from which it is free.
    let mut bodies = BTreeSet::new();
    for stay in own {
        let Stay { body, start, end, .. } = &mut stays[stay];
        let free = bodies.first().is_some_and(|(since, _)| *since <= *start).then(|| bodies.pop_first()).flatten();
        *body = free.map_or(first + bodies.len(), |(_, body)| body);
        bodies.insert((end.unwrap_or(i64::MAX), *body));
    }
    bodies.len().max(1)
}
