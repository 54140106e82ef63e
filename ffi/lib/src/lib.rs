//! Gabion as a static and a shared C library.
#![cfg_attr(panic = "abort", no_std)]

pub use gabion_ffi::*;

/// Rust demands a handler, though no export can reach it.
#[cfg(panic = "abort")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
