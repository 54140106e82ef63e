//! Someone else's Rust library, with its own allocator, panic handler, unwinding and 128-bit division.

#[unsafe(no_mangle)]
pub extern "C" fn other_divide(divisor: u64) -> u64 {
    std::panic::set_hook(Box::new(|_| {}));
    std::panic::catch_unwind(|| ((1u128 << 70) / u128::from(divisor)) as u64).unwrap_or(0)
}
