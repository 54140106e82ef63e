//! A cell of the quadtree with its square and its neighbours, which are worked out on the way down to it.

use crate::tess::geometry::{Cell, Point, Square, Wall};
use crate::tess::input::Domain;
use crate::tess::quadtree::{Child, EAST_HALF, NORTH_HALF, Node, ROOT, Tree, UNSPLIT};
use crate::tess::regions::Standing;

#[derive(Clone, Copy)]
pub(crate) struct PlacedCell {
    pub(super) child: Child,
    pub(super) cell: Cell,
    pub(super) square: Square,
    /// The node of the same size beyond each wall, or `UNSPLIT`.
    neighbours: [u32; 4],
    /// Of a leaf: the standing just under its south wall, at the west end.
    pub(super) standing: Standing,
}

/// A node, with the nodes beyond its walls: all that it takes to place its quarters.
pub(super) struct Neighbourhood<'a> {
    centre: PlacedCell,
    own: &'a Node,
    beyond: [&'a Node; 4],
}

impl<'a> Neighbourhood<'a> {
    pub fn of(centre: PlacedCell, tree: &'a Tree<'_>) -> Self {
        debug_assert!(centre.child.is_node());
        Self { centre, own: tree.node(centre.child.node()), beyond: centre.neighbours.map(|node| tree.node(node)) }
    }

    pub fn quarter(&self, quadrant: usize) -> PlacedCell {
        let (is_east, is_north) = (quadrant & EAST_HALF != 0, quadrant & NORTH_HALF != 0);
        // Across any wall lies the mirror image of the quadrant, in this node or in the one beyond.
        let neighbour = |wall: Wall, is_outer: bool, mirror: usize| {
            if is_outer { self.beyond[wall as usize] } else { self.own }.child(quadrant ^ mirror).node()
        };
        let (low, side) = (self.centre.square.low, self.centre.square.side >> 1);
        let low = Point::new(low.x + side * i32::from(is_east), low.y + side * i32::from(is_north));
        PlacedCell {
            child: self.own.child(quadrant),
            cell: self.centre.cell.quarter(quadrant as u32),
            square: Square { low, side },
            neighbours: [
                neighbour(Wall::South, !is_north, NORTH_HALF),
                neighbour(Wall::West, !is_east, EAST_HALF),
                neighbour(Wall::East, is_east, EAST_HALF),
                neighbour(Wall::North, is_north, NORTH_HALF),
            ],
            standing: Standing::EMPTY,
        }
    }
}

impl PlacedCell {
    pub(super) const fn root(domain: &Domain, tree: &Tree<'_>) -> Self {
        let square = Square::around(Point::new(0, 0), domain.depth);
        Self {
            child: Child::of_node(ROOT),
            cell: domain.root,
            square,
            neighbours: tree.beyond,
            standing: Standing::EMPTY,
        }
    }

    /// Of an uncut leaf: whether its joints or its ground need a vertex at its centre.
    pub(super) fn needs_fan(&self) -> bool {
        let [south, west, east, north] = self.neighbours;
        (south | west | east | north != UNSPLIT) | (self.child == Child::FANNED)
    }

    pub(super) const fn has_joint_on(&self, wall: Wall) -> bool {
        self.neighbours[wall as usize] != UNSPLIT
    }

    /// The joints on a wall, from its south or west end.
    pub(super) fn joints(&self, tree: &Tree<'_>, wall: Wall) -> impl Iterator<Item = Point> {
        let mut reached = 0;
        core::iter::from_fn(move || {
            reached += self.side_beyond(tree, wall, reached);
            (reached < self.square.side).then(|| self.square.on_wall(wall, reached))
        })
    }

    /// The side of the leaf beyond a wall that starts this far along it, or this cell's own if that is less.
    fn side_beyond(&self, tree: &Tree<'_>, wall: Wall, distance: i32) -> i32 {
        let (across, along) = if wall.is_upright() { (EAST_HALF, NORTH_HALF) } else { (NORTH_HALF, EAST_HALF) };
        let facing = if wall.is_high() { 0 } else { across };
        let (mut node, mut side) = (self.neighbours[wall as usize], self.square.side);
        while node != UNSPLIT {
            side >>= 1;
            node = tree.node(node).child(facing | if distance & side != 0 { along } else { 0 }).node();
        }
        side
    }
}
