//! `-o NAME.h`: a result as C arrays, for a program that has no files to read.
//!
//! The arrays are `static const`, the one form that C99 and C++ both let any number of source files include.

mod name;

use std::io::{self, Write};
use std::path::Path;

use gabion_formats::text::extension;

/// Keeps a line within 100 columns.
const BYTES_IN_A_LINE: usize = 24;

const ALIGNED: &str = "\
#if defined(__GNUC__)
__attribute__((aligned(16), unused))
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
    let name = name::of(path);
    write_guarded(out, &name, about, blob, |out| {
        writeln!(out, "#include <stdint.h>\n\n{ALIGNED}\nstatic const uint8_t {name}[{}] = {{", blob.len())?;
        write_bytes(out, blob)?;
        writeln!(out, "}};")
    })
}

/// The guard follows `content`, so that two different headers of one name clash, and neither hides the other.
fn write_guarded(
    out: &mut dyn Write,
    name: &str,
    about: &str,
    content: &[u8],
    body: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let guard = format!("GABION_BAKED_{:08X}_{name}", crc32fast::hash(content));
    writeln!(out, "/* {about} Written by the gabion command. */\n#ifndef {guard}\n#define {guard}\n")?;
    body(out)?;
    writeln!(out, "\n#endif")
}

/// Copies each byte's text from a table, since a blob can have gibibytes.
fn write_bytes(out: &mut dyn Write, bytes: &[u8]) -> io::Result<()> {
    let texts: [[u8; 4]; 256] =
        std::array::from_fn(|byte| *format!("{byte:3},").as_bytes().first_chunk().expect("it has four characters"));
    let mut line = Vec::new();
    bytes.chunks(BYTES_IN_A_LINE).try_for_each(|bytes| {
        line.clear();
        line.extend(b"    ");
        bytes.iter().for_each(|&byte| line.extend_from_slice(&texts[usize::from(byte)]));
        line.push(b'\n');
        out.write_all(&line)
    })
}
