//! Tells the C library whether it may bring its own panic handler. It is no part of the public interface.
//!
//! When Cargo builds `gabion-formats` in the same run, it turns on `std` in `byteorder`, which `gltf` and `heapless`
//! share. The standard library's handler then comes in through the core, and a second one would not compile.

#[cfg(not(feature = "__beside_std"))]
#[doc(hidden)]
#[macro_export]
macro_rules! unless_beside_std {
    ($handler:item) => {
        $handler
    };
}

#[cfg(feature = "__beside_std")]
#[doc(hidden)]
#[macro_export]
macro_rules! unless_beside_std {
    ($handler:item) => {
        extern crate std;
    };
}
