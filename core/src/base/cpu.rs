//! What differs between processors. Results are the same on all.
//!
//! The fast code for x86-64, under `cfg(x86_paths)`, chooses among the newer instructions at run time.

/// The type of a callback. In the small code it is `dyn`, so that the function which takes it is compiled only once.
#[cfg(all(not(fast_paths), any(feature = "voxel", feature = "collide")))]
macro_rules! callback {
    ($($arg:ty),* $(=> $result:ty)?) => { dyn FnMut($($arg),*) $(-> $result)? };
}
#[cfg(all(fast_paths, any(feature = "voxel", feature = "collide")))]
macro_rules! callback {
    ($($arg:ty),* $(=> $result:ty)?) => { impl FnMut($($arg),*) $(-> $result)? };
}
#[cfg(any(feature = "voxel", feature = "collide"))]
pub(crate) use callback;

/// Defines a function whose body is compiled twice on x86-64: plainly, and for AVX2 with POPCNT, LZCNT and BMI.
///
/// Only what is inlined into the body gains. FMA stays off, so float results are the same either way.
#[cfg(any(feature = "voxel", all(feature = "motion", fast_paths)))]
macro_rules! dispatch {
    ($(#[$meta:meta])* $vis:vis fn $name:ident$(<$generic:ident: $bound:path>)?($($arg:ident: $type:ty),* $(,)?) $(-> $result:ty)? $body:block) => {
        $(#[$meta])*
        $vis fn $name$(<$generic: $bound>)?($($arg: $type),*) $(-> $result)? {
            #[inline(always)]
            fn plain$(<$generic: $bound>)?($($arg: $type),*) $(-> $result)? $body

            #[cfg(x86_paths)]
            if $crate::base::cpu::has_avx2() {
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
#[cfg(any(feature = "voxel", all(feature = "motion", fast_paths)))]
pub(crate) use dispatch;

/// Whether the processor has AVX2, POPCNT, LZCNT, BMI1 and BMI2, and the system saves the wide registers.
#[cfg(all(x86_paths, any(feature = "voxel", feature = "motion")))]
#[inline]
pub(crate) fn has_avx2() -> bool {
    x86::level() >= x86::AVX2
}

/// Whether it has AVX-512 too. VBMI2 is asked for only to pass over the first generation, which slows its clock.
#[cfg(all(x86_paths, feature = "motion"))]
pub(crate) fn has_avx512() -> bool {
    x86::level() >= x86::AVX512
}

#[cfg(all(x86_paths, any(feature = "voxel", feature = "motion")))]
mod x86 {
    use core::arch::x86_64::{__cpuid_count, _xgetbv};
    use core::sync::atomic::AtomicU8;
    use core::sync::atomic::Ordering::Relaxed;

    const UNKNOWN: u8 = 0;
    const SSE2: u8 = 1;
    pub const AVX2: u8 = 2;
    pub const AVX512: u8 = 3;

    static LEVEL: AtomicU8 = AtomicU8::new(UNKNOWN);

    #[inline]
    pub fn level() -> u8 {
        match LEVEL.load(Relaxed) {
            UNKNOWN => detect_and_keep(),
            level => level,
        }
    }

    #[cold]
    fn detect_and_keep() -> u8 {
        let level = detect();
        LEVEL.store(level, Relaxed);
        level
    }

    fn detect() -> u8 {
        const POPCNT_OSXSAVE_AVX: u32 = 1 << 23 | 1 << 27 | 1 << 28;
        const BMI1_AVX2_BMI2: u32 = 1 << 3 | 1 << 5 | 1 << 8;
        const LZCNT: u32 = 1 << 5;
        const AVX512F: u32 = 1 << 16;
        const VBMI2: u32 = 1 << 6;
        const REGISTERS_256: u32 = 0b110;
        const REGISTERS_512: u32 = 0b1110_0000;
        let has = |bits: u32, all: u32| bits & all == all;

        if __cpuid_count(0, 0).eax < 7 || !has(__cpuid_count(1, 0).ecx, POPCNT_OSXSAVE_AVX) {
            return SSE2;
        }
        // SAFETY: OSXSAVE, checked above, says that XGETBV may be used.
        let saved = unsafe { _xgetbv(0) } as u32;
        let (newer, amd) = (__cpuid_count(7, 0), __cpuid_count(0x8000_0001, 0));
        if !(has(saved, REGISTERS_256) && has(newer.ebx, BMI1_AVX2_BMI2) && has(amd.ecx, LZCNT)) {
            SSE2
        } else if has(saved, REGISTERS_512) && has(newer.ebx, AVX512F) && has(newer.ecx, VBMI2) {
            AVX512
        } else {
            AVX2
        }
    }
}

/// Starts to fetch memory that will soon be used, where the processor can. Any address will do.
#[cfg(any(feature = "voxel", feature = "tess"))]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(x86_paths)]
    // SAFETY: a prefetch reads nothing, and every x86-64 processor has it.
    unsafe {
        core::arch::x86_64::_mm_prefetch(address.cast(), core::arch::x86_64::_MM_HINT_T0);
    }
    let _ = address;
}
