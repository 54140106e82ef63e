//! What differs between processors. Results are the same on all.
//!
//! x86-64's newer instructions are chosen at run time. Building with `--cfg gabion_plain` turns them off.

/// Whether flash counts for more than time.
pub(crate) const IS_BOARD: bool = cfg!(target_os = "none");

/// The type of a callback. On a board it is `dyn`, so that the function which takes it is compiled only once.
#[cfg(target_os = "none")]
macro_rules! callback {
    ($($arg:ty),*) => { dyn FnMut($($arg),*) };
}
#[cfg(not(target_os = "none"))]
macro_rules! callback {
    ($($arg:ty),*) => { impl FnMut($($arg),*) };
}
pub(crate) use callback;

/// Defines a function whose body is compiled twice on x86-64: plainly, and for AVX2 with POPCNT, LZCNT and BMI.
///
/// Only what is inlined into the body gains. FMA stays off, so float results are the same either way.
macro_rules! dispatch {
    ($(#[$meta:meta])* $vis:vis fn $name:ident$(<$generic:ident: $bound:path>)?($($arg:ident: $type:ty),* $(,)?) $(-> $result:ty)? $body:block) => {
        $(#[$meta])*
        $vis fn $name$(<$generic: $bound>)?($($arg: $type),*) $(-> $result)? {
            #[inline(always)]
            fn plain$(<$generic: $bound>)?($($arg: $type),*) $(-> $result)? $body

            #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(gabion_plain)))]
            if $crate::cpu::has_avx2() {
                #[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
                fn wide$(<$generic: $bound>)?($($arg: $type),*) $(-> $result)? {
                    plain($($arg),*)
                }
                // SAFETY: the processor has these instructions.
                return unsafe { wide($($arg),*) };
            }
            plain($($arg),*)
        }
    };
}
pub(crate) use dispatch;

/// Whether the processor has AVX2, POPCNT, LZCNT, BMI1 and BMI2, and the system saves the wide registers.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(gabion_plain)))]
#[inline]
pub(crate) fn has_avx2() -> bool {
    use core::arch::x86_64::{__cpuid_count, _xgetbv};
    use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

    const UNKNOWN: u8 = 2;
    static FOUND: AtomicU8 = AtomicU8::new(UNKNOWN);

    #[cold]
    fn detect() -> bool {
        const POPCNT_OSXSAVE_AVX: u32 = 1 << 23 | 1 << 27 | 1 << 28;
        const BMI1_AVX2_BMI2: u32 = 1 << 3 | 1 << 5 | 1 << 8;
        const LZCNT: u32 = 1 << 5;
        const WIDE_REGISTERS: u64 = 0b110;
        let found = __cpuid_count(0, 0).eax >= 7
            && __cpuid_count(1, 0).ecx & POPCNT_OSXSAVE_AVX == POPCNT_OSXSAVE_AVX
            && __cpuid_count(7, 0).ebx & BMI1_AVX2_BMI2 == BMI1_AVX2_BMI2
            && __cpuid_count(0x8000_0001, 0).ecx & LZCNT != 0
            // SAFETY: OSXSAVE, checked above, says that XGETBV may be used.
            && unsafe { _xgetbv(0) } & WIDE_REGISTERS == WIDE_REGISTERS;
        FOUND.store(u8::from(found), Relaxed);
        found
    }

    match FOUND.load(Relaxed) {
        UNKNOWN => detect(),
        found => found != 0,
    }
}

/// Starts to fetch memory that will soon be used, where the processor can. Any address will do.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: a prefetch reads nothing, and every x86-64 processor has it.
    unsafe {
        core::arch::x86_64::_mm_prefetch(address.cast(), core::arch::x86_64::_MM_HINT_T0);
    }
    let _ = address;
}
