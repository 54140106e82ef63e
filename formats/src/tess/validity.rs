//! Finds the rings that are not valid as simple features, exactly and in the map's own coordinates.
//!
//! The tessellator needs none of this. It serves warnings, which should not depend on the grid.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::ops::Range;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree};

use super::{Map, Role};

/// Pairs of edges to test for each edge, on average. It keeps the time linear where long edges share their boxes.
const PAIRS_PER_EDGE: usize = 64;

/// Edges in a row that share a box in the tree. More take less memory, and leave more pairs to test.
const EDGES_PER_RUN: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    /// Two edges of one feature cross.
    Crosses,
    /// Two edges of one feature lie along each other.
    Doubles,
    /// A ring meets itself.
    Touches,
    /// The rings of one polygon meet so as to cut it apart.
    Severs,
    /// An edge crosses one of this other feature.
    CrossesFeature(usize),
}

impl fmt::Display for FaultKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crosses => formatter.write_str("crosses itself"),
            Self::Doubles => formatter.write_str("runs twice along one edge"),
            Self::Touches => formatter.write_str("has a ring that touches itself"),
            Self::Severs => formatter.write_str("is cut apart by rings that meet"),
            Self::CrossesFeature(other) => write!(formatter, "overlaps feature {other}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault {
    pub feature: usize,
    pub kind: FaultKind,
    pub place: [f64; 2],
}

/// The gravest fault of each polygon feature that has any. Where very many edges are close, some can be missed.
pub fn find_faults(map: &Map) -> Vec<Fault> {
    let tree = RTree::bulk_load(runs(map));
    let mut finder = Finder { map, faults: BTreeMap::new(), touches: Touches::default() };
    let mut pairs_left = (1 << 21) + PAIRS_PER_EDGE * map.points.len();
    for (one, other) in tree.intersection_candidates_with_other_tree(&tree) {
        if one.data.starts.start <= other.data.starts.start {
            pairs_left = pairs_left.saturating_sub(finder.compare_runs(&one.data, &other.data).max(EDGES_PER_RUN));
        }
        if pairs_left == 0 {
            break;
        }
    }
    finder.faults.into_values().collect()
}

/// Edges in a row.
struct Run {
    /// The indices of their first points.
    starts: Range<usize>,
    /// Indices of borders.
    ring: usize,
    shell: usize,
}

impl Run {
    fn edges(&self, map: &Map) -> impl Iterator<Item = Edge> {
        let (&Self { ring, shell, .. }, border) = (self, &map.borders[self.ring]);
        self.starts.clone().map(move |from| {
            let to = if from + 1 == border.points.end { border.points.start } else { from + 1 };
            Edge { ends: [from, to], ring, shell, feature: border.feature }
        })
    }
}

/// The edges of all rings, in runs with their boxes.
fn runs(map: &Map) -> Vec<GeomWithData<Rectangle<[f64; 2]>, Run>> {
    let (mut runs, mut shell) = (Vec::new(), 0);
    for (ring, border) in map.borders.iter().enumerate() {
        match border.role {
            Role::Line { .. } => continue,
            Role::Shell => shell = ring,
            Role::Hole => {}
        }
        for first in border.points.clone().step_by(EDGES_PER_RUN).filter(|_| border.points.len() > 1) {
            let run = Run { starts: first..border.points.end.min(first + EDGES_PER_RUN), ring, shell };
            // The tree multiplies extents, and so needs them well within the range of a double.
            let point = |index: usize| map.points[index].map(|value| value.clamp(-1e100, 1e100));
            let points = Vec::from_iter(run.edges(map).map(|edge| edge.ends[1]).chain([first]).map(point));
            runs.push(GeomWithData::new(AABB::from_points(&points).into(), run));
        }
    }
    runs
}

struct Edge {
    /// Indices of points.
    ends: [usize; 2],
    /// Indices of borders.
    ring: usize,
    shell: usize,
    feature: usize,
}

struct Finder<'a> {
    map: &'a Map,
    faults: BTreeMap<usize, Fault>,
    touches: Touches,
}

impl Finder<'_> {
    /// Gives the number of pairs of edges whose boxes meet.
    fn compare_runs(&mut self, one: &Run, other: &Run) -> usize {
        let (map, mut pairs) = (self.map, 0);
        let bounds = |edge: &Edge| AABB::from_corners(map.points[edge.ends[0]], map.points[edge.ends[1]]);
        for one in one.edges(map) {
            let near = bounds(&one);
            for other in other.edges(map).filter(|other| one.ends[0] < other.ends[0] && near.intersects(&bounds(other)))
            {
                self.compare(&one, &other);
                pairs += 1;
            }
        }
        pairs
    }

    fn compare(&mut self, one: &Edge, other: &Edge) {
        let Some((contact, place)) = contact([one, other].map(|edge| edge.ends.map(|end| self.map.points[end]))) else {
            return;
        };
        let kind = match contact {
            Contact::Crossing if one.feature != other.feature => FaultKind::CrossesFeature(other.feature),
            _ if one.feature != other.feature => return,
            Contact::Crossing => FaultKind::Crosses,
            Contact::Stretch => FaultKind::Doubles,
            Contact::Point if one.ends.iter().any(|end| other.ends.contains(end)) => return,
            Contact::Point if one.ring == other.ring => FaultKind::Touches,
            Contact::Point if one.shell == other.shell && self.touches.close_a_loop([one, other], place) => {
                FaultKind::Severs
            }
            Contact::Point => return,
        };
        let fault = Fault { feature: one.feature, kind, place };
        let gravest = self.faults.entry(one.feature).or_insert(fault);
        if kind < gravest.kind {
            *gravest = fault;
        }
    }
}

enum Contact {
    Crossing,
    Stretch,
    Point,
}

/// Twice the area of a triangle, with the exact sign.
pub(super) fn orient(corners: [[f64; 2]; 3]) -> f64 {
    let [a, b, c] = corners.map(|[x, y]| robust::Coord { x, y });
    robust::orient2d(a, b, c)
}

fn contact([[a, b], [c, d]]: [[[f64; 2]; 2]; 2]) -> Option<(Contact, [f64; 2])> {
    let tests = [[c, d, a], [c, d, b], [a, b, c], [a, b, d]];
    let sides = tests.map(orient);
    let opposite = |p: f64, q: f64| (p < 0.0 && q > 0.0) || (p > 0.0 && q < 0.0);
    if opposite(sides[0], sides[1]) && opposite(sides[2], sides[3]) {
        let part = sides[0] / (sides[0] - sides[1]);
        return Some((Contact::Crossing, [0, 1].map(|axis| a[axis] + part * (b[axis] - a[axis]))));
    }
    let on_edge = |&([p, q, r], side): &([[f64; 2]; 3], f64)| side == 0.0 && ((p <= r && r <= q) || (q <= r && r <= p));
    let mut shared = tests.into_iter().zip(sides).filter(on_edge).map(|([.., point], _)| point);
    let first = shared.next()?;
    Some((if shared.all(|point| point == first) { Contact::Point } else { Contact::Stretch }, first))
}

/// Rings and the points at which they touch, as a forest. A loop in it encloses a part of the polygon.
#[derive(Default)]
struct Touches {
    links: HashSet<(Node, Node)>,
    parents: HashMap<Node, Node>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Ring(usize),
    Point { shell: usize, bits: [u64; 2] },
}

impl Touches {
    fn close_a_loop(&mut self, edges: [&Edge; 2], place: [f64; 2]) -> bool {
        edges.into_iter().any(|edge| {
            let link = (Node::Ring(edge.ring), Node::Point { shell: edge.shell, bits: place.map(f64::to_bits) });
            if !self.links.insert(link) {
                return false;
            }
            let (ring, point) = (self.root(link.0), self.root(link.1));
            ring == point || self.parents.insert(point, ring).is_some()
        })
    }

    fn root(&mut self, mut node: Node) -> Node {
        while let Some(&parent) = self.parents.get(&node) {
            let above = self.parents.get(&parent).copied().unwrap_or(parent);
            self.parents.insert(node, above);
            node = above;
        }
        node
    }
}
