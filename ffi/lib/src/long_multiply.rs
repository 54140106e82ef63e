//! The 64-bit multiply of the processors whose Thumb code has none. The compiler calls it for every wide product, so
//! it is the busiest routine of most jobs there, and Rust's own is nearly twice as long.
//!
//! It gives `r1:r0 * r3:r2` in `r1:r0`. Like Rust's it is weak, and `cmake/seal.cmake` makes it private.
//! `c_tests/runner/long_multiply.c` tests it.

macro_rules! long_multiply {
    ($($instruction:literal,)*) => {
        core::arch::global_asm!(
            ".pushsection .text.long_multiply, \"ax\", %progbits",
            ".balign 4",
            ".weak __aeabi_lmul",
            ".hidden __aeabi_lmul",
            ".thumb_func",
            "__aeabi_lmul:",
            $($instruction,)*
            ".size __aeabi_lmul, . - __aeabi_lmul",
            ".popsection",
            options(raw),
        );
    };
}

#[cfg(thumbv6m)]
long_multiply! {
    "push {r4, r5, lr}",
    // The high words reach only the result's high word.
    "muls r1, r2",
    "muls r3, r0",
    "adds r1, r3",
    // The low words are multiplied by halves: r3:r0 times r4:r2.
    "lsrs r3, r0, #16",
    "lsrs r4, r2, #16",
    "uxth r0, r0",
    "uxth r2, r2",
    "movs r5, r3",
    "muls r5, r4",
    "adds r1, r5",
    "muls r3, r2",
    "muls r4, r0",
    "muls r0, r2",
    // The two middle products go in at bit 16, and so their carry at bit 48.
    "adds r3, r4",
    "bcc 1f",
    "movs r2, #1",
    "lsls r2, #16",
    "adds r1, r2",
    "1: lsls r2, r3, #16",
    "lsrs r3, #16",
    "adds r0, r2",
    "adcs r1, r3",
    "pop {r4, r5, pc}",
}

// This processor has a long multiply in its other instruction set, which starts at the next word.
#[cfg(thumbv4t)]
long_multiply! {
    "bx pc",
    ".balign 4",
    ".arm",
    "mul r3, r0, r3",
    "mla r3, r1, r2, r3",
    "umull r0, r1, r2, r0",
    "add r1, r1, r3",
    "bx lr",
    ".thumb",
}
