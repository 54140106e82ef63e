//! `-o NAME.h`: a result as C arrays, for a program that has no files to read.
//!
//! The arrays are `static const`, the one form that C99 and C++ both let any number of source files include.

mod name;
mod numbers;
pub mod typed;

use std::array::from_fn;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use gabion_formats::text::extension;

/// Keeps a line within 100 columns.
const BYTES_IN_A_LINE: usize = 24;

const ALIGNED: &str = "\
#if defined(__GNUC__)
__attribute__((aligned(16)))
#elif defined(_MSC_VER)
__declspec(align(16))
#endif";

pub fn is_header(path: &Path) -> bool {
    extension(path) == "h"
}

/// Writes `blob` as it is, or as an array if `path` is a header's. `about` says there what it is.
pub fn write_blob(out: &mut dyn Write, path: &Path, about: &str, blob: &[u8]) -> io::Result<()> {
    if !is_header(path) {
        return out.write_all(blob);
    }
    write_header(out, path, about, "stdint.h", |out, name| {
        writeln!(out, "{ALIGNED}\nstatic const uint8_t {name}[{}] = {{", blob.len())?;
        write_bytes(out, blob)?;
        writeln!(out, "}};")
    })
}

/// Puts a guard around `body`, which is told the array's name.
fn write_header(
    out: &mut dyn Write,
    path: &Path,
    about: &str,
    include: &str,
    body: impl FnOnce(&mut dyn Write, &str) -> io::Result<()>,
) -> io::Result<()> {
    let name = name::of(path);
    let guard = format!("GABION_BAKED_{name}");
    writeln!(out, "/* {about} Written by the gabion command. */\n#ifndef {guard}\n#include <{include}>\n")?;
    let mut summed = BufWriter::new(Summed { out, sum: crc32fast::Hasher::new() });
    body(&mut summed, &name)?;
    let Summed { out, sum } = summed.into_inner()?;
    // With a plain guard, a/level.h would hide b/level.h in silence.
    let sum = sum.finalize();
    writeln!(out, "\n#define {guard} {sum:#010x}\n#elif {guard} != {sum:#010x}")?;
    writeln!(out, "#error \"another header has other data named {name}\"\n#endif")
}

/// Keeps a checksum of what goes through it.
struct Summed<'a> {
    out: &'a mut dyn Write,
    sum: crc32fast::Hasher,
}

impl Write for Summed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sum.update(bytes);
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Copies each byte's text from a table, since a blob can have gibibytes.
fn write_bytes(out: &mut dyn Write, bytes: &[u8]) -> io::Result<()> {
    let texts: [[u8; 4]; 256] =
        from_fn(|byte| *format!("{byte:3},").as_bytes().first_chunk().expect("it has four characters"));
    let mut line = Vec::new();
    bytes.chunks(BYTES_IN_A_LINE).try_for_each(|bytes| {
        line.clear();
        line.extend(b"    ");
        bytes.iter().for_each(|&byte| line.extend_from_slice(&texts[usize::from(byte)]));
        line.push(b'\n');
        out.write_all(&line)
    })
}
