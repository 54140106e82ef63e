//! What the modules share, other than arithmetic: memory, lists, views, errors, and what the processor can do.

mod beside_std;
#[cfg(any(feature = "voxel", all(feature = "motion", fast_paths)))]
pub(crate) mod bits;
#[cfg(any(feature = "voxel", feature = "collide", feature = "tess", all(feature = "motion", fast_paths)))]
pub(crate) mod cpu;
pub(crate) mod error;
#[cfg(any(feature = "voxel", feature = "tess", feature = "fence"))]
pub(crate) mod index;
#[cfg(any(feature = "voxel", feature = "collide", feature = "tess", feature = "fence", feature = "motion"))]
pub(crate) mod invariant;
#[cfg(any(feature = "voxel", feature = "collide", feature = "tess", feature = "fence", feature = "motion"))]
pub(crate) mod list;
#[cfg(any(feature = "voxel", feature = "collide", feature = "tess", feature = "fence", feature = "motion"))]
pub(crate) mod scratch;
pub(crate) mod strided;
#[cfg(any(feature = "collide", feature = "nav", feature = "fence", feature = "motion"))]
pub(crate) mod words;

/// Whether this is the fast code, which spends flash and stack on speed, or the small code. `build.rs` chooses.
///
/// Test this constant where both ways compile, and use `#[cfg(fast_paths)]` only where they cannot.
#[cfg(any(feature = "voxel", feature = "collide", feature = "tess", feature = "fence", feature = "motion"))]
pub(crate) const FAST_PATHS: bool = cfg!(fast_paths);
