//! Breadth-first floods over the chambers of a chart, which mend its regions after an edit.
//!
//! A flood marks each chamber in the place of its region's number, and lists it in the store's spare words. Two floods
//! can run at once, from the two ends of that list.

use crate::Error;
use crate::base::index::Indexed;
use crate::base::invariant::Invariant;
use crate::nav::bake::atlas::{Atlas, UNNUMBERED};
use crate::nav::bake::neighbours::Neighbours;
use crate::nav::blob::body::{Body, Long, long};
use crate::nav::blob::chart::Slot;
use crate::nav::blob::group::{Chamber, Group};

/// The marks of the two floods.
const MARKS: [u32; 2] = [UNNUMBERED - 1, UNNUMBERED - 2];
/// The highest number that is no mark.
pub(super) const UNMARKED: u32 = UNNUMBERED - 3;

/// A chamber in a flood's list.
pub(super) type Listed = [Long; 2];

fn listed(Chamber { group: Group { address, origin: [x, y, z], level }, number }: &Chamber) -> Listed {
    [long([*address, (x | y << 16) as u32]), long([*z as u32, number | level << 16])]
}

pub(super) fn unlisted(listed: &Listed) -> Chamber {
    let ([address, xy], [z, rest]) = (Body(listed).halves(0), Body(listed).halves(1));
    let origin = [(xy & 0xffff) as i32, (xy >> 16) as i32, z as i32];
    Group { address, origin, level: rest >> 16 }.chamber(rest & 0xffff)
}

/// Where a flood may go.
pub(super) struct Bed<'a> {
    /// Through the gates of these charts,
    pub roots: &'a [Slot],
    /// into the chambers of this region,
    pub region: u32,
    /// but into none that this chart has.
    pub unless_in: Option<Slot>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Spreading,
    /// It has come to a chamber of the other flood.
    Met,
    /// It has all that it can reach.
    Spent,
}

pub(super) struct Floods<'a> {
    list: &'a mut [Listed],
    /// How many chambers each flood has, and from how many of those it has spread.
    lens: [u32; 2],
    done: [u32; 2],
}

impl<'a> Floods<'a> {
    pub fn new(list: &'a mut [Listed]) -> Self {
        Self { list, lens: [0; 2], done: [0; 2] }
    }

    pub fn len(&self, flood: usize) -> usize {
        self.lens[flood % 2] as usize
    }

    pub fn add(&mut self, atlas: &mut Atlas<'_>, flood: usize, chamber: &Chamber) -> Result<(), Error> {
        self.push(flood, chamber)?;
        atlas.set_region(chamber, MARKS[flood % 2]);
        Ok(())
    }

    /// Spreads from one more chamber.
    pub fn step(&mut self, atlas: &mut Atlas<'_>, flood: usize, bed: &Bed<'_>) -> Result<Flow, Error> {
        let (flood, mut flow) = (flood % 2, Flow::Spreading);
        if self.done[flood] == self.lens[flood] {
            return Ok(Flow::Spent);
        }
        let from = self.chamber(flood, self.done[flood]);
        self.done[flood] += 1;
        for &root in bed.roots {
            if bed.roots.len() > 1 && !atlas.has(root, &from) {
                continue;
            }
            let mut neighbours = Neighbours::of(&from);
            while let Some(to) = &neighbours.next(atlas, root) {
                let region = atlas.region(to);
                flow = if region == MARKS[(flood ^ 1) % 2] { Flow::Met } else { flow };
                if region == bed.region && !bed.unless_in.is_some_and(|root| atlas.has(root, to)) {
                    self.add(atlas, flood, to)?;
                }
            }
        }
        Ok(flow)
    }

    /// Floods all that `start` can reach, as the first flood.
    pub fn fill(&mut self, atlas: &mut Atlas<'_>, start: &Chamber, bed: &Bed<'_>) -> Result<(), Error> {
        self.add(atlas, 0, start)?;
        while self.step(atlas, 0, bed)? != Flow::Spent {}
        Ok(())
    }

    /// Gives all of a flood's chambers to a region, which ends it.
    pub fn settle(&mut self, atlas: &mut Atlas<'_>, flood: usize, region: u32) {
        (0..self.lens[flood % 2]).for_each(|nth| atlas.set_region(&self.chamber(flood, nth), region));
        (self.lens[flood % 2], self.done[flood % 2]) = (0, 0);
    }

    /// Hands a flood's chambers to the other, which will spread from them.
    pub fn hand_over(&mut self, atlas: &mut Atlas<'_>, flood: usize) -> Result<(), Error> {
        let flood = flood % 2;
        while self.lens[flood] > 0 {
            self.lens[flood] -= 1;
            self.add(atlas, 1 - flood, &self.chamber(flood, self.lens[flood]))?;
        }
        self.done[flood] = 0;
        Ok(())
    }

    fn place(&self, flood: usize, nth: u32) -> u32 {
        if flood == 0 { nth } else { self.list.len() as u32 - 1 - nth }
    }

    #[inline(never)] // Here and below: their locals would lie on the stack under a step.
    fn chamber(&self, flood: usize, nth: u32) -> Chamber {
        unlisted(&self.list.at(self.place(flood, nth)).surely())
    }

    #[inline(never)]
    fn push(&mut self, flood: usize, chamber: &Chamber) -> Result<(), Error> {
        if self.len(0) + self.len(1) == self.list.len() {
            return Err(Error::Full);
        }
        *self.list.at_mut(self.place(flood, self.lens[flood % 2])).or_internal()? = listed(chamber);
        self.lens[flood % 2] += 1;
        Ok(())
    }
}
