//! Runs one of the C and C++ programs that `build.rs` compiled: `gabion-c-tests NAME`.

use std::ffi::c_int;
use std::{env, process};

// The programs call into it.
use gabion_ffi as _;

macro_rules! entries {
    ($($name:ident),*) => {
        unsafe extern "C" {
            $(safe fn $name() -> c_int;)*
        }
        const PROGRAMS: &[(&str, extern "C" fn() -> c_int)] = &[$((stringify!($name), $name)),*];
    };
}

include!(concat!(env!("OUT_DIR"), "/entries.rs"));

fn main() {
    let wanted = env::args().nth(1).unwrap_or_default();
    let Some((_, program)) = PROGRAMS.iter().find(|(name, _)| *name == wanted) else {
        eprintln!("There is no program '{wanted}'. If it did not compile, Cargo's warnings above say why.");
        process::exit(2);
    };
    process::exit(program());
}
