//! Moves the faces of one part, step by step, as their points pull.

use heapless::Vec;

use super::cover::{Cover, Neighbours};
use super::goal::Goal;
use super::pull::{Pull, Terms, depths, exposure, pull_on};
use crate::math::hash::Random;
use crate::shapes::geometry::{
    Bounds, Convex, LANES, Matrix, Plane, Points, Polytope, Vec3, larger, smaller, unit_float,
};
use crate::shapes::options::Kind;
use crate::shapes::part::{MAX_FACES, MAX_VERTICES};
use crate::shapes::prepare::Field;

/// Hulls reach into each other by this share of their radius, up to so many voxels, and boxes twice as far. More would
/// let them trade more freely, but gives each more neighbours to test.
const OVERLAP_SHARE: f32 = 0.11;
const MOST_OVERLAP: f32 = 2.2;

/// A face goes up to so many voxels in a step, and this share of its depth more. Longer strides leap over windows.
const LEAST_STRIDE: f32 = 3.0;
const STRIDE_SHARE: f32 = 0.2;

/// A part gets up to so many more steps while each makes it larger by this factor and so many voxels.
const GROWING_STEPS: u32 = 20;
const GROWTH: f32 = 1.01;
const LEAST_GROWTH: f32 = 1.0;

/// No plane comes nearer to the middle in a step, so that the part stays sound.
const CORE: f32 = 0.3;

/// A step turns by no more radians than this, and tilts a plane no deeper into the part than that.
const MOST_TURN: f32 = 0.3;
const DEEPEST_TILT: f32 = 2.0;

/// In a step so many corners are cut, if they lie so far out in the air, by this share of that. A lower bar would spend
/// faces on edges that only the field has rounded.
const CUTS_PER_STEP: usize = 3;
const LEAST_CUT_DISTANCE: f32 = 0.3;
const CUT_SHARE: f32 = 0.7;

/// A part is thin where a face is nearer to its middle than this. A thin rod stays a box.
const THIN: f32 = 1.1;

#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// A hull of six faces may move as a box does.
    pub kind: Kind,
    pub steps: u32,
    /// Points on the whole part in each step.
    pub points: f32,
    /// A step goes so many times as far as the points pull.
    pub gain: f32,
    pub air_price: f32,
    /// A point that the part does not let go of.
    pub kept: Option<Vec3>,
}

pub(super) struct Climber<'a> {
    pub field: &'a Field<'a>,
    pub goal: &'a Goal,
    pub cover: &'a Cover<'a>,
    /// The part's place in the cover, if it has one.
    pub index: Option<usize>,
    /// Past this distance from the solid, air gets much dearer.
    pub dear_from: f32,
    pub polytope: &'a mut Polytope,
    pub random: &'a mut Random,
    pub work: &'a mut u64,
}

impl Climber<'_> {
    /// Goes on past its steps while the part grows fast. A step that would leave no sound part is not taken.
    pub fn climb(&mut self, part: &mut Convex, pace: &Pace) {
        let (mut is_built, mut grows) = (false, false);
        for step in 0..pace.steps + GROWING_STEPS {
            if (step >= pace.steps && !grows) || (!is_built && self.polytope.build(&mut { *part }).is_none()) {
                return;
            }
            let neighbours = self.cover.neighbours(part.bounds, |other| Some(other) != self.index);
            *self.work += 2 * (part.planes().len() * part.planes().len()) as u64 + self.cover.places() as u64 / 16;

            let (mut next, pulls) = (*part, self.pulls(part, &neighbours, pace));
            let is_rod = part.is_box() && thin_faces(part).count() > 2;
            match if is_rod { Kind::Box } else { pace.kind } {
                Kind::Box => turn_together(&mut next, &pulls, pace.gain),
                Kind::Hull => {
                    self.tilt_each(&mut next, &pulls, pace.gain);
                    self.cut_corners(&mut next, &neighbours);
                    square_rim(&mut next, part);
                }
            }
            for plane in next.planes_mut() {
                plane.offset = larger(plane.offset, plane.normal.dot(part.middle) + CORE);
                plane.offset = pace.kept.map_or(plane.offset, |kept| larger(plane.offset, plane.normal.dot(kept)));
            }
            is_built = self.polytope.build(&mut next).is_some();
            grows = is_built && next.bounds.size().length() > part.bounds.size().length() * GROWTH + LEAST_GROWTH;
            if is_built {
                *part = next;
            }
        }
    }

    fn pulls(&mut self, part: &Convex, neighbours: &[&Convex], pace: &Pace) -> Vec<Pull, MAX_FACES> {
        let area = self.polytope.area();
        let radius = part.bounds.size().length() / 2.0;
        let mut terms = Terms {
            air_price: pace.air_price,
            dear_from: self.dear_from,
            density: pace.points / area,
            shift: [0.0; 2],
            stride: 0.0,
            overlap: smaller(radius * OVERLAP_SHARE, MOST_OVERLAP)
                * if self.goal.kind == Kind::Box { 2.0 } else { 1.0 },
        };
        let mut pulls = Vec::new();
        for face in self.polytope.faces() {
            let bounds = Bounds::around(face.corners.iter().copied());
            let mut others = Neighbours::new();
            neighbours.iter().filter(|other| other.bounds.overlaps(&bounds)).for_each(|other| _ = others.push(other));
            terms.stride = LEAST_STRIDE - STRIDE_SHARE * face.plane.height(part.middle);
            terms.shift = [unit_float(self.random), unit_float(self.random)];
            _ = pulls.push(pull_on(&face, self.field, &others, &terms, self.work));
        }
        pulls
    }

    fn tilt_each(&self, part: &mut Convex, pulls: &[Pull], gain: f32) {
        for (plane, pull) in part.planes_mut().iter_mut().zip(pulls) {
            let turned = |turn: Vec3| (plane.normal + turn.cross(plane.normal)).unit_or_x();
            let turn = limited(pull.turn(plane.normal) * gain, MOST_TURN);
            // A small face knows nothing of the corners that its plane would cut off far away.
            let cut = self.polytope.support(turned(turn)) - turned(turn).dot(pull.pivot);
            *plane = pull.plane(turned(turn * (DEEPEST_TILT / larger(cut, DEEPEST_TILT))), gain);
        }
    }

    /// Gives spare faces to the corners that reach farthest into the air.
    fn cut_corners(&mut self, part: &mut Convex, neighbours: &[&Convex]) {
        let cuts = self.goal.max_faces.saturating_sub(part.planes().len()).min(CUTS_PER_STEP);
        if cuts == 0 {
            return;
        }
        let mut corners = Vec::<(f32, Vec3, Vec3), MAX_VERTICES>::new();
        for vertices in self.polytope.vertices().chunks(LANES) {
            let points = Points::of(vertices);
            let probe = self.field.probe(&points);
            let distances = probe.distances * exposure(depths(&points, neighbours, 1.0, self.work));
            for (lane, (&vertex, distance)) in vertices.iter().zip(distances.0).enumerate() {
                if distance > LEAST_CUT_DISTANCE {
                    _ = corners.push((distance, vertex, probe.slopes.lane(lane)));
                }
            }
        }
        for _ in 0..cuts {
            let farthest = corners.iter().reduce(|best, next| if next.0 > best.0 { next } else { best });
            let Some(&(distance, vertex, slope)) = farthest else { return };
            let normal = slope.unit().unwrap_or((vertex - part.middle).unit_or_x());
            let reach = self.polytope.support(normal);
            let plane = Plane {
                normal,
                offset: reach - smaller(CUT_SHARE * distance, (reach - normal.dot(part.middle)) / 2.0),
            };
            part.add(plane);
            corners.retain(|corner| corner.1 != vertex && plane.height(corner.1) < 0.0);
        }
    }
}

/// The normals of the faces that are so near the middle that the field shows little of what lies between.
fn thin_faces(part: &Convex) -> impl Iterator<Item = Vec3> {
    part.planes().iter().filter(|plane| plane.height(part.middle) > -THIN).map(|plane| plane.normal)
}

/// Keeps the rim of a thin plate square to it. The field would round it off, with faces that cut far into the plate.
fn square_rim(part: &mut Convex, before: &Convex) {
    let Some(up) = thin_faces(before).find(|&up| thin_faces(before).any(|down| down.dot(up) < -0.999)) else { return };
    for plane in part.planes_mut().iter_mut().filter(|plane| plane.normal.dot(up).abs() < 0.95) {
        let level = plane.normal - up * plane.normal.dot(up);
        *plane = Plane::through(before.middle, level.unit_or_x()).pushed(-plane.height(before.middle) / level.length());
    }
}

/// The faces of a box share one turn, and shift on their own.
fn turn_together(part: &mut Convex, pulls: &[Pull], gain: f32) {
    let stiffness = pulls.iter().fold(Matrix::default(), |sum, pull| sum + pull.stiffness);
    let torque = pulls.iter().fold(Vec3::ZERO, |sum, pull| sum + pull.torque);
    let turn = limited(stiffness.solve(torque) * gain, MOST_TURN);
    let [x, y, _] = part.box_frame().0.map(|axis| axis + turn.cross(axis));
    let normals = Matrix::frame(x.unit_or_x(), y).both_ways();
    for ((plane, pull), normal) in part.planes_mut().iter_mut().zip(pulls).zip(normals) {
        *plane = pull.plane(normal, gain);
    }
}

fn limited(turn: Vec3, most: f32) -> Vec3 {
    turn * (most / larger(turn.length(), most))
}
