//! What an order of a script gets: its fields in JSON, and its plain line.

use std::fmt::{self, Display};

use gabion_core::Q16;
use gabion_core::collide::{self, Contacts, Mover};
use serde::Serialize;

use super::Point;
use super::lattice::exact;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    /// Of a ray or a sweep. A miss has no fraction and no hit.
    Cast {
        fraction: Option<f64>,
        #[serde(flatten)]
        hit: Option<Hit>,
    },
    Overlap {
        numbers: Vec<u32>,
    },
    Mover(Stance),
}

#[derive(Clone, Copy, Serialize)]
pub struct Hit {
    pub position: Point,
    #[serde(flatten)]
    surface: Surface,
    started_inside: bool,
}

#[derive(Clone, Copy, Serialize)]
struct Surface {
    normal: Point,
    number: u32,
    kinds: u32,
}

/// The mover after an order.
#[derive(Clone, Copy, Serialize)]
pub struct Stance {
    pub position: Point,
    pub grounded: bool,
    pub stuck: bool,
    escaped: bool,
    ground: Option<Surface>,
    wall: Option<Surface>,
    ceiling: Option<Surface>,
}

impl Answer {
    pub const MISS: Self = Self::Cast { fraction: None, hit: None };

    pub fn hit(fraction: f64, hit: &collide::Hit<Q16>) -> Self {
        let (surface, started_inside) = (Surface::new(hit.normal, hit.tag), hit.started_inside);
        Self::Cast {
            fraction: Some(fraction),
            hit: Some(Hit { position: exact(hit.position), surface, started_inside }),
        }
    }

    /// A mover without `contacts` is stuck.
    pub fn mover(mover: &Mover<Q16>, contacts: Option<Contacts<Q16>>) -> Self {
        let touched = contacts.map_or([None; 3], |contacts| [contacts.ground, contacts.wall, contacts.ceiling]);
        let [ground, wall, ceiling] = touched.map(|contact| contact.map(|it| Surface::new(it.normal, it.tag)));
        Self::Mover(Stance {
            position: exact(mover.position),
            grounded: mover.grounded,
            stuck: contacts.is_none(),
            escaped: contacts.is_some_and(|contacts| contacts.escaped),
            ground,
            wall,
            ceiling,
        })
    }
}

impl Surface {
    fn new(normal: [Q16; 3], collide::Tag { number, kinds }: collide::Tag) -> Self {
        Self { normal: exact(normal), number, kinds }
    }
}

impl Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cast {
                fraction: Some(fraction),
                hit: Some(Hit { position: [x, y, z], surface, started_inside }),
            } => {
                let ([nx, ny, nz], side) = (surface.normal, if *started_inside { " from inside" } else { "" });
                write!(out, "hits {}{side} at {x},{y},{z}; ", surface.number)?;
                write!(out, "fraction {fraction}; normal {nx:.3},{ny:.3},{nz:.3}")
            }
            Self::Cast { .. } => out.write_str("hits nothing"),
            Self::Overlap { numbers } => match numbers.split_first() {
                Some((first, others)) => {
                    write!(out, "overlaps {first}")?;
                    others.iter().try_for_each(|number| write!(out, ", {number}"))
                }
                None => out.write_str("overlaps nothing"),
            },
            Self::Mover(stance) => stance.fmt(out),
        }
    }
}

impl Display for Stance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.position;
        write!(out, "{}at {x},{y},{z}; ", if self.escaped { "escaped, and is " } else { "" })?;
        match self.ground {
            Some(ground) => write!(out, "stands on {}", ground.number)?,
            None => out.write_str(if self.stuck { "stuck" } else { "in the air" })?,
        }
        for (name, surface) in [("wall", self.wall), ("ceiling", self.ceiling)] {
            surface.map_or(Ok(()), |surface| write!(out, "; {name} {}", surface.number))?;
        }
        Ok(())
    }
}
