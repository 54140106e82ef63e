//! What `--view` shows of a script: its rays, sweeps and overlaps, and the mover's track.

use std::array::from_fn;

use gabion_core::Q16;
use gabion_core::collide::{Mover, World};
use gabion_formats::collide::Action;

use super::Point;
use super::answer::{Answer, Stance};
use super::lattice::{corners, exact, longest_side};
use super::segment::clip;
use crate::view::{self, Colour, Page};

/// How far past the world things are drawn, as a share of its longest side. The page is framed round all that it
/// holds, so a far ray or a long fall would leave the world a speck.
const MARGIN: f64 = 0.1;

#[derive(Default)]
struct Marks {
    segments: Vec<[Point; 2]>,
    dots: Vec<Point>,
    /// The centres of boxes of the mover's size.
    boxes: Vec<Point>,
}

#[derive(Default)]
pub struct Trail {
    shown: [Point; 2],
    half_size: Point,
    /// Where the mover is, once it has a place.
    position: Option<Point>,
    rays: Marks,
    sweeps: Marks,
    overlaps: Marks,
    grounded: Marks,
    airborne: Marks,
    stuck: Marks,
    /// Where each walk starts and ends.
    mover: Marks,
}

impl Trail {
    /// This keeps a page to some megabytes.
    pub const MOST_ORDERS: usize = 100_000;

    pub fn new(world: &World<'_>, mover: &Mover<Q16>) -> Self {
        let ([low, high], half_size) = (corners(world), exact(mover.half_size));
        let margin = MARGIN * longest_side([low, high]) + longest_side([half_size.map(|half| -half), half_size]);
        Self { shown: [low.map(|at| at - margin), high.map(|at| at + margin)], half_size, ..Self::default() }
    }

    pub fn add(&mut self, action: &Action, answer: &Answer) {
        let hit = if let Answer::Cast { hit: Some(hit), .. } = answer { Some(hit.position) } else { None };
        match (*action, answer) {
            (Action::Ray([from, to]), _) => {
                self.rays.segments.push([from, hit.unwrap_or(to)]);
                self.rays.dots.extend(hit);
            }
            (Action::Sweep([from, to]), _) => {
                self.sweeps.segments.push([from, hit.unwrap_or(to)]);
                self.sweeps.boxes.extend(hit);
            }
            (Action::Overlap(centre), _) => self.overlaps.boxes.push(centre),
            (Action::Place(_), Answer::Mover(stance)) => {
                self.mover.boxes.extend(self.position.take().into_iter().chain([stance.position]));
                self.go_to(stance);
            }
            (_, Answer::Mover(stance)) => self.go_to(stance),
            _ => {}
        }
    }

    /// `orders` counts those of the whole script.
    pub fn draw(mut self, page: &mut Page, orders: usize) {
        page.figure("Orders", orders);
        if orders > Self::MOST_ORDERS {
            page.note(format_args!("Only the first {} orders are drawn, to keep the page small.", Self::MOST_ORDERS));
        }
        self.mover.boxes.extend(self.position);
        self.add_layer(page, "Mover", view::BLUE, &self.mover);
        self.add_layer(page, "Track, on the ground", view::GREEN, &self.grounded);
        self.add_layer(page, "Track, in the air", view::YELLOW, &self.airborne);
        self.add_layer(page, "Stuck", view::RED, &self.stuck);
        self.add_layer(page, "Rays", view::ORANGE, &self.rays);
        self.add_layer(page, "Sweeps", view::VIOLET, &self.sweeps);
        self.add_layer(page, "Overlaps", view::palette(6), &self.overlaps);
    }

    fn go_to(&mut self, &Stance { position, grounded, stuck, .. }: &Stance) {
        let marks = match (stuck, grounded) {
            (true, _) => &mut self.stuck,
            (false, true) => &mut self.grounded,
            (false, false) => &mut self.airborne,
        };
        marks.segments.extend(self.position.replace(position).map(|from| [from, position]));
        marks.dots.push(position);
    }

    fn add_layer(&self, page: &mut Page, name: &str, colour: Colour, Marks { segments, dots, boxes }: &Marks) {
        if segments.is_empty() && dots.is_empty() && boxes.is_empty() {
            return;
        }
        let is_shown = |point: &Point| clip([*point; 2], self.shown).is_some();
        let around = |centre: Point| from_fn(|at| centre[at % 3] + self.half_size[at % 3] * [-1.0, 1.0][at / 3]);
        let layer = page.layer(name, colour);
        layer.points(dots.iter().copied().filter(is_shown));
        layer.boxes(boxes.iter().copied().filter(is_shown).map(around));
        for ends in segments.iter().filter_map(|&ends| clip(ends, self.shown)) {
            layer.polyline(ends.map(|end| end.point));
        }
    }
}
