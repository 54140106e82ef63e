//! What `--view` shows of a world.

use std::path::Path;

use anyhow::Result;
use gabion_core::collide::{Body, Counts, Scene, World};

use super::Point;
use super::lattice::{RANGE, exact, snap};
use crate::view::{self, Colour, Page};

/// This keeps a page to some tens of megabytes.
const MOST_TRIANGLES: usize = 500_000;

/// Triangles that share no corners.
#[derive(Default)]
struct Surfaces {
    corners: Vec<Point>,
    colours: Vec<Colour>,
}

/// Shapes that `mask` leaves out get a layer of their own.
pub fn of_world(name: &Path, world: &World<'_>, mask: u32) -> Result<Page> {
    let mut page = Page::new(name.file_name().unwrap_or_default().to_string_lossy());
    let Counts { triangles, parts, boxes } = world.counts();
    page.figure("Triangles", triangles).figure("Parts", parts).figure("Boxes", boxes);

    let (mut met, mut masked, mut count) = (Surfaces::default(), Surfaces::default(), 0);
    Scene::new(&[Body::world(world)][..]).surfaces(snap([0.0; 3])?, snap([RANGE; 3])?, |corners, _, tag| {
        count += 1;
        if count <= MOST_TRIANGLES {
            let surfaces = if tag.kinds & mask == 0 { &mut masked } else { &mut met };
            surfaces.corners.extend(corners.map(exact));
            surfaces.colours.push(colour_of(tag.kinds));
        }
    })?;
    if count > MOST_TRIANGLES {
        page.note(format_args!("Only {MOST_TRIANGLES} of {count} triangles are drawn, to keep the page small."));
    }
    for (name, opacity, Surfaces { corners, colours }) in [("World", 1.0, met), ("Left out by the mask", 0.2, masked)] {
        let indices = Vec::from_iter(0..corners.len() as u32);
        if !indices.is_empty() {
            page.layer(name, view::GREY).opacity(opacity).coloured_triangles(&corners, indices.as_chunks().0, colours);
        }
    }
    Ok(page)
}

/// Grey for the default kind, and otherwise a colour for the highest bit.
fn colour_of(kinds: u32) -> Colour {
    kinds.checked_ilog2().filter(|&bit| bit > 0).map_or(view::GREY, |bit| view::palette(bit as usize))
}
