//! Reads a clip or a stream, whichever a file holds.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context as _, Result};
use gabion_core::motion::Clip;

use super::stream;
use crate::reporter::Reporter;

const CLIP_MAGIC: &[u8] = b"GMOT";

/// Whether a file starts as a clip or a stream does.
pub fn is_compressed(path: &Path) -> bool {
    let mut start = [0; 4];
    // A pipe would wait for a second writer.
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && [CLIP_MAGIC, stream::MAGIC].contains(&&start[..])
}

/// The good frames of a file, as a clip that opens. Of a stream, it may have only the last `ring_seconds`.
pub fn read_clip(path: &Path, ring_seconds: Option<f64>, reporter: &mut Reporter) -> Result<Vec<u8>> {
    let name = path.display();
    let bytes = std::fs::read(path).with_context(|| name.to_string())?;
    if !bytes.starts_with(CLIP_MAGIC) && stream::find_sync(&bytes).is_some() {
        let (clip, warnings) = stream::receive(&bytes, ring_seconds)
            .with_context(|| format!("{name} is no .gmos stream that can be played"))?;
        warnings.iter().for_each(|warning| reporter.warn(format_args!("{name}: {warning}")));
        return Ok(clip);
    }
    let kind = if bytes.starts_with(CLIP_MAGIC) { "" } else { ", and no .gmos stream with a sync packet" };
    let clip = Clip::open(&bytes).with_context(|| format!("{name} is no .gmot clip that can be played{kind}"))?;
    if !clip.is_complete() {
        reporter.warn(format_args!("{name} was cut off; its first {} frames are whole", clip.frame_count()));
    }
    Ok(bytes)
}
