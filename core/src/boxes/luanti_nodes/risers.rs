//! Lets a player walk up the boxes wherever one could walk up the solid.
//!
//! Boxes make a stair of a slope, and the best IoU may leave its risers higher than a player steps. The upper edge of
//! such a riser sticks out into the air, so a notch there makes two risers of one. What is left of the box lies within
//! it, so its node still reaches it, and no passage closes.

use crate::base::invariant::Invariant;
use crate::boxes::cover::Cover;
use crate::boxes::node_grid::{NODE, NodeGrid};
use crate::boxes::prepare::{Side, VoxelBox};

/// A player steps up anything lower than this.
const STEP_HEIGHT: u32 = NODE as u32 * 3 / 5;

/// A slope is followed for this many strides. More would find ways round a wall, and notch it.
const MOST_STRIDES: i32 = 5;

/// In voxels. A shallower tread may vanish when the sides are placed between the walls.
const LEAST_TREAD: i32 = 2;

/// What a notch leaves of a box: a piece below it, one behind it and one at each end.
const MOST_PIECES: usize = 4;

/// Notches the risers that are too high, while the cover has room for the pieces.
#[inline(never)]
pub(crate) fn lower_risers(cover: &mut Cover<'_>, nodes: &NodeGrid<'_>) {
    let gait = Gait { step: nodes.voxels_in(STEP_HEIGHT - 1) as i32, stride: nodes.quarter_node().max(1) as i32 };
    let capacity = cover.boxes().capacity();
    // A notch may lay bare the riser of a box that was passed already, so the boxes are gone round until none has one.
    let (mut index, mut unchanged, mut notches) = (0, 0, 0);
    while unchanged < cover.boxes().len() && cover.boxes().len() + MOST_PIECES <= capacity && notches < capacity {
        index = if index + 1 < cover.boxes().len() { index + 1 } else { 0 };
        unchanged += 1;
        let voxels = cover.boxes().get(index).copied().surely_or(VoxelBox::NONE);
        if let Some(notch) = find_notch(cover, voxels, gait).filter(|notch| nodes.can_hold(tread_of(*notch))) {
            cover.swap_remove(index);
            add_around(cover, voxels, notch);
            (unchanged, notches) = (0, notches + 1);
        }
    }
}

/// In voxels: the solid can be walked where it rises by at most a step in each stride.
#[derive(Clone, Copy)]
struct Gait {
    step: i32,
    stride: i32,
}

impl Gait {
    /// Each end of a riser may yet move by half a voxel.
    fn highest_riser(self) -> i32 {
        (self.step - 1).max(1)
    }
}

fn top() -> Side {
    Side::new(1, true)
}

fn tread_of(notch: VoxelBox) -> VoxelBox {
    notch.layers_beyond(top().opposite(), 1)
}

/// Adds what `notch` leaves of a box, unless another box holds it.
#[inline(never)]
fn add_around(cover: &mut Cover<'_>, voxels: VoxelBox, notch: VoxelBox) {
    let mut add = |piece: VoxelBox| {
        if !cover.overlapping(piece).any(|(_, other)| other.contains(piece)) {
            cover.push(piece).surely();
        }
    };
    let mut rest = voxels;
    while let Some((piece, inner)) = rest.peel(notch) {
        add(piece);
        rest = inner;
    }
    // A slat of a thin ramp may not reach down to the tread.
    if !voxels.overlaps(tread_of(notch)) {
        add(tread_of(notch));
    }
}

#[inline(never)]
fn find_notch(cover: &Cover<'_>, voxels: VoxelBox, gait: Gait) -> Option<VoxelBox> {
    if voxels.plane(top()) <= gait.highest_riser() {
        return None;
    }
    for side in Side::all().filter(|side| side.axis() != 1) {
        for at in voxels.layers_beyond(top(), -1).layers_beyond(side, -1).iter() {
            let edge = Edge { cover, voxel: VoxelBox::voxel(at), side, gait };
            if let Some(tread) = [-1, 1].into_iter().find_map(|hand| edge.missing_tread(hand)) {
                return Some(edge.notch(voxels, tread));
            }
        }
    }
    None
}

/// One voxel of a box's upper edge, and the line through it on which a player comes to that side.
#[derive(Clone, Copy)]
struct Edge<'a, 'b> {
    cover: &'a Cover<'b>,
    voxel: VoxelBox,
    side: Side,
    gait: Gait,
}

impl Edge<'_, '_> {
    fn height(&self) -> i32 {
        self.voxel.plane(top())
    }

    /// The voxels from the grid's floor up to `height`, so many voxels outward from the edge and along it.
    fn column(&self, outward: i32, along: i32, height: i32) -> VoxelBox {
        let (axis, whole) = (self.side.axis(), self.cover.solid.whole);
        let mut column = self.voxel.with(top().opposite(), 0).with(top(), height.min(whole.plane(top())));
        for (axis, by) in [(axis, outward * self.side.outward()), (2 - axis, along)] {
            let low = Side::new(axis, false);
            let at = self.voxel.plane(low) + by;
            if !(0..whole.depth(low)).contains(&at) {
                return VoxelBox::NONE;
            }
            column = column.with(low, at).with(low.opposite(), at + 1);
        }
        column
    }

    /// The height of the solid. What is over a step above the edge is a ceiling, and the grid's floor is the ground.
    #[inline(never)]
    fn surface(&self, outward: i32, along: i32) -> i32 {
        self.cover.solid.tight(self.column(outward, along, self.height() + self.gait.step)).plane(top())
    }

    /// The height of the boxes under a player who meets the edge with a shoulder, and stands to that hand of it.
    #[inline(never)]
    fn floor(&self, hand: i32) -> i32 {
        let (height, width) = (self.height(), LEAST_TREAD.max(2 * self.gait.stride));
        let columns = |by| [self.column(by, hand, height), self.column(LEAST_TREAD, hand * by, height)];
        let feet = (LEAST_TREAD..width + 1).flat_map(columns).fold(VoxelBox::NONE, VoxelBox::hull);
        self.cover.overlapping(feet).map(|(_, other)| other.plane(top())).max().unwrap_or(0)
    }

    /// Whether that player could walk on the solid, straight on or at an angle, to about the height of the edge.
    /// From the ground the way must be straight and go all the way, or the side of every ramp would count.
    #[inline(never)]
    fn has_way_up(&self, hand: i32) -> bool {
        let stride = self.gait.stride;
        let is_on_ground = self.surface(stride, hand * stride) == 0;
        let (mut drifts, shortfall) = if is_on_ground { (0..1, 0) } else { (-1..2, self.gait.highest_riser() / 2) };
        let goal = self.height() - shortfall;
        drifts.any(|drift| {
            let surface = |strides: i32| self.surface((1 - strides) * stride, (hand + drift * strides) * stride);
            let is_a_step = |strides: &i32| (surface(*strides) - surface(strides - 1)).abs() <= self.gait.step;
            (1..MOST_STRIDES + 1).take_while(is_a_step).any(|strides| surface(strides) >= goal)
        })
    }

    /// The height for a new tread, if the riser under the edge stops a player whom the solid would not.
    fn missing_tread(&self, hand: i32) -> Option<i32> {
        let (height, limit, floor) = (self.height(), self.gait.highest_riser(), self.floor(hand));
        if height - floor <= limit || self.cover.has_box_in(self.voxel.layers_beyond(top(), 1)) {
            return None;
        }
        let (surface, underfoot) = (self.surface(0, 0), self.surface(self.gait.stride, hand * self.gait.stride));
        // No box may be there yet where the solid is thin.
        let foot = floor.max(underfoot - limit);
        let is_as_the_solid = surface >= height && self.surface(LEAST_TREAD, 0) <= foot;
        let is_needed = height - foot > limit && !is_as_the_solid && self.has_way_up(hand);
        is_needed.then(|| surface.max(height - limit).min(foot + limit))
    }

    /// Takes the top off the box down to `tread`, inward and along the edge until the solid is halfway up.
    fn notch(&self, voxels: VoxelBox, tread: i32) -> VoxelBox {
        let is_low = |edge: &Self, inward: i32| 2 * edge.surface(-inward, 0) <= tread + self.height();
        let depth = (LEAST_TREAD..voxels.depth(self.side)).find(|&inward| !is_low(self, inward));
        let mut notch = self.voxel;
        for end in [false, true].map(|high| Side::new(2 - self.side.axis(), high)) {
            while notch.plane(end) != voxels.plane(end)
                && is_low(&Self { voxel: notch.layers_beyond(end, 1), ..*self }, 0)
            {
                notch = notch.pushed(end, 1);
            }
        }
        notch.pushed(self.side.opposite(), depth.unwrap_or(voxels.depth(self.side)) - 1).with(top().opposite(), tread)
    }
}
