//! What `--view` shows of a replay: a step for each order, with the world as it then is.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::fmt::Display;

use gabion_core::Aabb;
use gabion_core::nav::World;
use gabion_formats::nav::{Action, ZoneChange};

use super::live::Edit;
use super::skin::Skin;
use super::{Point, Setting, distance, page, wide_box};
use crate::view::{self, Colour, Page};

/// These keep a page to some tens of megabytes.
const MOST_STEPS: usize = 2000;
const MOST_CHANGED_BLOCKS: usize = 5000;
const MOST_CELLS_A_STEP: usize = 1000;

pub struct Steps {
    page: Page,
    skin: Skin,
    radius: f32,
    bounds: [f64; 6],
    /// The number of the latest step.
    step: usize,
    changed_blocks: usize,
    left_out: usize,
    /// By number: those that the script has added.
    zones: BTreeMap<u32, Zone>,
}

struct Zone {
    area: [f64; 6],
    is_closed: bool,
    has_cost: bool,
    /// The step since which it has been so.
    since: usize,
}

impl Steps {
    pub fn new(setting: &Setting, world: &World<'_>) -> Self {
        let (mut skin, bounds) = (Skin::new(world), wide_box(world.bounds::<f32>()));
        let mut page = page::with_figures(&setting.world, world, skin.side);
        let step = page.step("The world as it was baked", "Before the first order");
        // Toggles are listed in the order of their first layers, and this one belongs at the top.
        Skin::layer(&mut page);
        skin.update(&mut page, world, &bounds, step);
        page.layer("Bounds", view::GREY).opacity(0.5).wire_boxes([bounds]);
        page::add_obstacles(&mut page, setting);
        let radius = setting.radius as f32;
        Self { page, skin, radius, bounds, step, changed_blocks: 0, left_out: 0, zones: BTreeMap::new() }
    }

    /// Begins a step, and says whether the page had room for it.
    pub fn begin(&mut self, title: &str, outcome: impl Display) -> bool {
        let has_room = self.step < MOST_STEPS && self.changed_blocks < MOST_CHANGED_BLOCKS;
        if has_room {
            self.step = self.page.step(title, outcome);
        } else {
            self.left_out += 1;
        }
        has_room
    }

    pub fn add_edit(&mut self, world: &World<'_>, action: &Action, edit: &Edit) {
        // The page is framed round all that it holds, so an edit that reaches far out would leave the world a speck.
        let area = edit.area.map(|area| from_fn(|at| area[at].clamp(self.bounds[at % 3], self.bounds[at % 3 + 3])));
        let area = match edit.zone {
            Some(number) => self.change_zone(number, action, area),
            None => area.inspect(|area| {
                self.changed_blocks += self.skin.update(&mut self.page, world, area, self.step);
            }),
        };
        let Some(area) = area else { return };
        let outline = self.layer("Edit", view::YELLOW);
        edges(&area).for_each(|edge| _ = outline.polyline(edge));
        self.add_cells(world, [area]);
    }

    pub fn add_path(&mut self, world: &World<'_>, [start, goal]: [Point; 2], points: &[Point]) {
        self.layer("Path", view::ORANGE).polyline(points.iter().copied());
        self.layer("Start", view::GREEN).points([start]);
        self.layer("Goal", view::RED).points([goal]);
        let spacing = f64::from(world.spacing::<f32>());
        let places = points.array_windows().flat_map(|&[from, to]| {
            let count = (distance(from, to) / spacing) as u32 + 1;
            let place = move |share: f64| from_fn(|at| from[at % 3] + (to[at % 3] - from[at % 3]) * share);
            (0..=count).map(move |index| place(f64::from(index) / f64::from(count)))
        });
        self.add_cells(world, places);
    }

    pub fn into_page(mut self) -> Page {
        let end = self.step + 1;
        self.skin.finish(&mut self.page, end);
        self.zones.values().for_each(|zone| zone.add_to(&mut self.page, end));
        if self.left_out > 0 {
            self.page.note(format_args!("The last {} orders are left out, to keep the page small.", self.left_out));
        }
        self.page
    }

    /// A layer of the latest step alone.
    fn layer(&mut self, name: &str, colour: Colour) -> &mut view::Layer {
        self.page.layer(name, colour).during(self.step..self.step + 1)
    }

    /// Shows the agent's cells that reach into these boxes.
    fn add_cells(&mut self, world: &World<'_>, areas: impl IntoIterator<Item = [f64; 6]>) {
        let mut cells = Vec::new();
        for area in areas {
            let [x0, y0, z0, x1, y1, z1] = area.map(|at| at as f32);
            for (_, cell) in page::cells(world, self.radius, &Aabb { min: [x0, y0, z0], max: [x1, y1, z1] }) {
                if cells.len() < MOST_CELLS_A_STEP && !cells.contains(&cell) {
                    cells.push(cell);
                }
            }
        }
        self.layer("Cells nearby", view::BLUE).opacity(0.6).wire_boxes(cells);
    }

    /// Gives the zone's box, unless the world came with that zone.
    fn change_zone(&mut self, number: u32, action: &Action, area: Option<[f64; 6]>) -> Option<[f64; 6]> {
        let mut zone = match area {
            Some(area) => Zone { area, is_closed: false, has_cost: false, since: self.step },
            None => self.zones.remove(&number).inspect(|old| old.add_to(&mut self.page, self.step))?,
        };
        match action {
            Action::ChangeZone { change: ZoneChange::Remove, .. } => return Some(zone.area),
            Action::ChangeZone { change: ZoneChange::Cost(factor), .. } => zone.has_cost = *factor != 1.0,
            Action::ChangeZone { change, .. } => zone.is_closed = *change == ZoneChange::Close,
            _ => {}
        }
        zone.since = self.step;
        Some(self.zones.entry(number).or_insert(zone).area)
    }
}

impl Zone {
    fn add_to(&self, page: &mut Page, end: usize) {
        let (name, colour, opacity) = match (self.is_closed, self.has_cost) {
            (true, _) => ("Closed zones", view::RED, 0.7),
            (false, true) => ("Zones with a cost", view::VIOLET, 0.3),
            (false, false) => ("Open zones", view::GREEN, 0.2),
        };
        page.layer(name, colour).opacity(opacity).during(self.since..end).boxes([self.area]);
    }
}

/// The twelve edges of a box.
fn edges(corners: &[f64; 6]) -> impl Iterator<Item = [Point; 2]> {
    let corner = |bits: usize| [0, 1, 2].map(|axis| corners[axis + 3 * (bits >> axis & 1)]);
    let pairs = (0..8).flat_map(|low| [1, 2, 4].map(|along| [low, low | along]));
    pairs.filter(|[low, high]| low != high).map(move |ends| ends.map(corner))
}
