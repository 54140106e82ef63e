//! Rays, sweeps, overlaps and a kinematic mover, against boxes, convex parts, triangles, voxels and fences.
//!
//! ```
//! use gabion_core::Aabb;
//! use gabion_core::collide::{Body, Builder, Capacity, Mover, Scene, Tag, World};
//!
//! let capacity = Capacity { boxes: 2, ..Capacity::default() };
//! let mut scratch = Box::new_uninit_slice(capacity.scratch_size()?);
//! let mut memory = vec![0; capacity.blob_size()?];
//! let mut builder = Builder::new(&capacity, &mut scratch, &mut memory)?;
//! builder.add_box(&Aabb { min: [-9.0, -1.0, -9.0], max: [9.0, 0.0, 9.0] }, Tag::numbered(1))?;
//! builder.add_box(&Aabb { min: [2.0, 0.0, -9.0], max: [9.0, 0.25, 9.0] }, Tag::numbered(2))?;
//! let world = World::open(builder.finish()?)?;
//!
//! let bodies = [Body::world(&world)];
//! let scene = Scene::new(&bodies[..]);
//! let hit = scene.ray([3.0, 1.25, 0.0], [3.0, -0.75, 0.0])?.unwrap();
//! assert_eq!((hit.fraction, hit.normal, hit.tag.number), (0.5, [0.0, 1.0, 0.0], 2));
//!
//! let mut mover = Mover::new([0.3, 0.9, 0.3]);
//! mover.step_height = 0.3;
//! mover.place(&scene, [0.0, 0.9, 0.0])?;
//! let contacts = mover.advance(&scene, [3.0, -0.1, 0.0])?;
//! assert!(mover.grounded && mover.position[0] == 3.0 && contacts.ground.unwrap().tag.number == 2);
//! # Ok::<(), gabion_core::Error>(())
//! ```
//!
//! Coordinates are snapped to steps of 1/65536, and all the rest is integer arithmetic. The mover takes y for up.
//!
//! # How the code is laid out
//!
//! Every shape is convex, so a box misses it exactly if one of a few planes lies between them. Sweeps, overlaps and the
//! mover all go through those planes, and none knows one shape from another.
//!
//! 1. `build` writes a `blob`: shapes under a tree.
//! 2. `shape` gives the planes of one shape, and meets it with a ray or a sweep.
//! 3. `scene` finds the shapes near a sweep, in worlds and blocks that each have their own pose.
//! 4. `mover` makes a move out of sweeps.
//!
//! They share the `geometry`.

mod blob;
mod build;
mod geometry;
mod mover;
mod scene;
mod shape;

pub use blob::part::MAX_PART_VERTICES;
pub use blob::record::Tag;
pub use blob::world::{Counts, World};
pub use build::{Builder, Capacity, MAX_SHAPES};
pub use geometry::range::MAX_COORDINATE;
pub use mover::{Contact, Contacts, Mover, SKIN};
pub use scene::blocks::Blocks;
pub use scene::body::Body;
#[cfg(feature = "fence")]
pub use scene::fence::FenceSlices;
pub use scene::queries::Hit;
pub use scene::search::Scene;
#[cfg(feature = "voxel")]
pub use scene::voxels::Voxels;
