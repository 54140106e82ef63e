//! Gabion as a static and a shared C library.
#![cfg_attr(panic = "abort", no_std)]

#[cfg(any(thumbv6m, thumbv4t))]
mod long_multiply;

pub use gabion_ffi::*;

#[cfg(panic = "abort")]
gabion_core::unless_beside_std! {
    /// Rust demands a handler, though no export can reach it.
    ///
    /// To prove that, `scripts/boards` makes it call an undefined symbol, which the library must not need.
    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
        #[cfg(gabion_prove_no_panic)]
        {
            unsafe extern "C" {
                safe fn gabion_panic_is_reachable();
            }
            gabion_panic_is_reachable();
        }
        loop {
            core::hint::spin_loop();
        }
    }
}
