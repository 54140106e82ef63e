//! A live world that takes a script's edits, and moves to more memory when one asks for that.

use std::collections::HashMap;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, anyhow, bail, ensure};
use gabion_core::nav::{LiveWorld, MAX_ZONES, MAX_ZONES_AT_A_PLACE, World};
use gabion_core::{Aabb, Error, Scalar};
use gabion_formats::nav::{Shape, ZoneChange};
use serde::Serialize;

use super::finder::microseconds_since;
use super::{explain, narrow, narrow_box, wide_box, with_world};
use crate::context::scalar;

/// A guess at the memory of a live world for each of its cells. One that is too low costs a second try.
const BYTES_PER_CELL: usize = 64;

type Edited = LiveWorld<Vec<u8>>;

pub struct Live {
    world: Edited,
    /// The numbers of the zones that the script has named.
    zones: HashMap<String, u32>,
}

/// What an edit did.
#[derive(Serialize)]
pub struct Edit {
    /// The box that it acted on. That of a zone is known only as it is added.
    #[serde(skip)]
    pub area: Option<[f64; 6]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<u32>,
    /// With the time to move to more memory, but not that to read a tile.
    pub microseconds: f64,
}

impl Live {
    pub fn new(baked: &World<'_>) -> Result<Self> {
        let mut size = BYTES_PER_CELL * baked.cell_count() as usize * (1 + baked.radii::<f32>().count());
        loop {
            match LiveWorld::new(baked, vec![0; size]) {
                Ok(world) => return Ok(Self { world, zones: HashMap::new() }),
                Err(Error::OutputTooSmall { needed }) => size = needed,
                Err(Error::OutOfRange) => bail!("the world is too large to edit: it would take over 2 GiB"),
                Err(error) => return Err(error.into()),
            }
        }
    }

    pub fn world(&self) -> World<'_> {
        self.world.world()
    }

    pub fn paint<S: Scalar>(&mut self, shape: &Shape, is_fill: bool) -> Result<Edit> {
        let (area, microseconds) = match *shape {
            Shape::Box(corners) => {
                let aabb: Aabb<S> = narrow_box(&corners)?;
                (corners, self.edit(|world| if is_fill { world.fill_box(&aabb) } else { world.carve_box(&aabb) }))
            }
            Shape::Sphere { centre: [x, y, z], radius: r } => {
                let (centre, radius) = (narrow::<S>([x, y, z])?, scalar(r, "the radius")?);
                let paint = if is_fill { Edited::fill_sphere } else { Edited::carve_sphere };
                ([x - r, y - r, z - r, x + r, y + r, z + r], self.edit(|world| paint(world, centre, radius)))
            }
        };
        Ok(Edit { area: Some(area), zone: None, microseconds: microseconds.map_err(explain_edit)? })
    }

    /// Attaches the tile in a file, or detaches it.
    pub fn stream(&mut self, file: &Path, is_attach: bool) -> Result<Edit> {
        with_world(file, |tile| {
            let microseconds = match self.edit(|world| if is_attach { world.attach(tile) } else { world.detach(tile) })
            {
                Err(Error::InvalidOption) => bail!(
                    "the voxels of {} are not the world's: bake it with --spacing {}, and with --bounds that start a \
                     whole number of voxels from the world's",
                    file.display(),
                    self.world().spacing::<f32>()
                ),
                edited => edited.map_err(explain_edit)?,
            };
            Ok(Edit { area: Some(wide_box::<f32>(tile.bounds())), zone: None, microseconds })
        })
    }

    pub fn add_zone<S: Scalar>(&mut self, name: &str, corners: &[f64; 6]) -> Result<Edit> {
        ensure!(!self.zones.contains_key(name), "there is a zone named {name:?} already");
        let (aabb, mut zone): (Aabb<S>, u32) = (narrow_box(corners)?, 0);
        let microseconds = match self.edit(|world| world.add_zone(&aabb).map(|number| zone = number)) {
            Err(Error::Outside) => bail!("the zone lies outside the world"),
            Err(Error::OutOfRange) => {
                bail!("a world takes {MAX_ZONES} zones, of which {MAX_ZONES_AT_A_PLACE} may be near one place")
            }
            edited => edited.map_err(explain_edit)?,
        };
        self.zones.insert(name.to_owned(), zone);
        Ok(Edit { area: Some(*corners), zone: Some(zone), microseconds })
    }

    /// `name` may be a zone's number too.
    pub fn change_zone<S: Scalar>(&mut self, name: &str, change: ZoneChange) -> Result<Edit> {
        let unknown = || anyhow!("there is no zone {name:?}: add it first, with \"zone NAME X0 Y0 Z0 X1 Y1 Z1\"");
        let zone = self.zones.get(name).copied().or(name.parse().ok()).ok_or_else(unknown)?;
        let edited = self.edit(|world| match change {
            ZoneChange::Open => world.set_zone_closed(zone, false),
            ZoneChange::Close => world.set_zone_closed(zone, true),
            ZoneChange::Cost(factor) => world.set_zone_cost(zone, S::from_f64(factor).ok_or(Error::OutOfRange)?),
            ZoneChange::Remove => world.remove_zone(zone),
        });
        let microseconds = match (edited, change) {
            (Err(Error::BadIndex), _) => return Err(unknown()),
            (Err(Error::OutOfRange), ZoneChange::Cost(_)) => bail!("a cost must be from 0.0625 to 128"),
            _ => edited.map_err(explain_edit)?,
        };
        if change == ZoneChange::Remove {
            self.zones.retain(|_, number| *number != zone);
        }
        Ok(Edit { area: None, zone: Some(zone), microseconds })
    }

    /// Gives the microseconds that it took.
    fn edit(&mut self, mut edit: impl FnMut(&mut Edited) -> Result<(), Error>) -> Result<f64, Error> {
        let started = Instant::now();
        loop {
            match edit(&mut self.world) {
                Err(Error::OutputTooSmall { needed }) => self.world = self.world.copy_to(vec![0; needed])?,
                edited => return edited.map(|()| microseconds_since(started)),
            }
        }
    }
}

fn explain_edit(error: Error) -> anyhow::Error {
    match error {
        Error::OutOfRange => anyhow!(
            "the edit frees a place with over {MAX_ZONES_AT_A_PLACE} zones near it, reaches over a million voxels \
             away, or takes the world past 2 GiB"
        ),
        _ => explain(error),
    }
}
