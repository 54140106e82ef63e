//! What the modules share, other than arithmetic: memory, lists, views, errors, and what the processor can do.

mod beside_std;
pub(crate) mod bits;
pub(crate) mod cpu;
pub(crate) mod error;
pub(crate) mod index;
pub(crate) mod invariant;
pub(crate) mod list;
pub(crate) mod scratch;
pub(crate) mod strided;
pub(crate) mod words;

/// Whether this is the fast code, which spends flash and stack on speed, or the small code. `build.rs` chooses.
///
/// Test this constant where both ways compile, and use `#[cfg(fast_paths)]` only where they cannot.
pub(crate) const FAST_PATHS: bool = cfg!(fast_paths);
