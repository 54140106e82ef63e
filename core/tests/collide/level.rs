//! Shapes to test with, and their blobs.

use fastrand::Rng;
use gabion_core::collide::{Body, Builder, Capacity, Contacts, Mover, Scene, Tag, World};
use gabion_core::{Aabb, Error, Q16};

use crate::solids::{Point, Shape};
use crate::{FIGURE, any_point, fixed, plus, snapped, wide};

#[derive(Clone, Debug)]
pub enum Item {
    Box([Point; 2]),
    Triangle([Point; 3]),
    Part(Vec<Point>),
}

impl Item {
    /// One of any sort, about `size` across, within `reach` of the origin.
    pub fn any(random: &mut Rng, reach: f64, size: f64) -> Self {
        let (centre, sort, count) = (any_point(random, reach), random.u8(0..3), random.usize(4..10));
        let mut point = || plus(centre, any_point(random, size));
        match sort {
            0 => Self::Box([centre, snapped(plus(centre, any_point(random, size).map(f64::abs)))]),
            1 => Self::Triangle([(); 3].map(|()| point())),
            _ => Self::Part((0..count).map(|_| point()).collect()),
        }
    }

    pub fn vertices(&self) -> Vec<Point> {
        match self {
            Self::Box(ends) => (0..8).map(|corner| [0, 1, 2].map(|axis| ends[corner >> axis & 1][axis])).collect(),
            Self::Triangle(corners) => corners.to_vec(),
            Self::Part(points) => points.clone(),
        }
    }
}

pub fn triangles(shape: Shape) -> Vec<Item> {
    shape.0.into_iter().map(Item::Triangle).collect()
}

/// A floor whose top is at 0.
pub fn floor() -> Item {
    Item::Box([[-99.0, -1.0, -99.0], [99.0, 0.0, 99.0]])
}

/// The same boxes in each of the three forms.
pub fn in_each_form(boxes: &[[Point; 2]]) -> [Vec<Item>; 3] {
    let as_boxes: Vec<Item> = boxes.iter().copied().map(Item::Box).collect();
    let as_parts = as_boxes.iter().map(|item| Item::Part(item.vertices())).collect();
    [as_boxes, as_parts, triangles(Shape::cuboids(boxes))]
}

pub fn capacity(items: &[Item]) -> Capacity {
    let mut capacity = Capacity::default();
    for item in items {
        match item {
            Item::Box(_) => capacity.boxes += 1,
            Item::Triangle(_) => capacity.triangles += 1,
            Item::Part(points) => {
                capacity.parts += 1;
                capacity.part_vertices += points.len() as u32;
            }
        }
    }
    capacity
}

/// Each item has its index for a number, and one of two kinds by turns.
pub fn add(builder: &mut Builder<'_, '_>, index: u32, item: &Item) -> Result<(), Error> {
    let tag = Tag { number: index, kinds: 1 << (index % 2) };
    match item {
        Item::Box([min, max]) => builder.add_box(&Aabb { min: fixed(*min), max: fixed(*max) }, tag),
        Item::Triangle(corners) => builder.add_triangle(&corners.map(fixed), tag),
        Item::Part(points) => builder.add_part(Vec::from_iter(points.iter().copied().map(fixed))[..].into(), tag),
    }
}

/// In just the memory that is asked for.
pub fn bake(items: &[Item]) -> Vec<u8> {
    let capacity = capacity(items);
    let mut scratch = Box::new_uninit_slice(capacity.scratch_size().unwrap());
    let mut memory = vec![0xaa; capacity.blob_size().unwrap()];
    let mut builder = Builder::new(&capacity, &mut scratch, &mut memory).unwrap();
    (0..).zip(items).for_each(|(index, item)| add(&mut builder, index, item).unwrap());
    builder.finish().unwrap().to_vec()
}

pub fn body(items: &[Item]) -> Body<'static> {
    Body::world(Box::leak(Box::new(World::open(bake(items).leak()).unwrap())))
}

pub fn scene_of(bodies: &[Body<'static>]) -> Scene<'static> {
    Scene::new(&*bodies.to_vec().leak())
}

pub fn scene(items: &[Item]) -> Scene<'static> {
    scene_of(&[body(items)])
}

/// A person who climbs steps of 0.3 and slopes of 45 degrees.
pub struct Walker<'a> {
    pub scene: Scene<'a>,
    pub mover: Mover<Q16>,
}

impl<'a> Walker<'a> {
    pub fn new(scene: Scene<'a>) -> Self {
        let mut mover = Mover::new(fixed(FIGURE));
        [mover.step_height] = fixed([0.3]);
        Self { scene, mover }
    }

    /// With its feet at a point.
    pub fn at(scene: Scene<'a>, feet: Point) -> Self {
        let mut walker = Self::new(scene);
        walker.place(plus(feet, [0.0, FIGURE[1], 0.0])).unwrap();
        walker
    }

    pub fn place(&mut self, centre: Point) -> Result<Contacts<Q16>, Error> {
        self.mover.place(&self.scene, fixed(centre))
    }

    #[track_caller]
    pub fn go(&mut self, delta: Point) -> Contacts<Q16> {
        let contacts = self.mover.advance(&self.scene, fixed(delta)).unwrap();
        assert!(!contacts.escaped, "a move began inside, at {:?}", self.centre());
        contacts
    }

    #[track_caller]
    pub fn repeat(&mut self, moves: u32, delta: Point) {
        for _ in 0..moves {
            self.go(delta);
        }
    }

    pub fn centre(&self) -> Point {
        wide(self.mover.position)
    }

    pub fn feet(&self) -> Point {
        plus(self.centre(), [0.0, -wide(self.mover.half_size)[1], 0.0])
    }
}
