//! Outputs that appear whole or not at all: each is written beside its place, then renamed into it.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context as _, Result};
use tempfile::TempPath;

/// The files to remove if the command is interrupted.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn clean_up_on_interrupt() {
    // Without a handler an interrupt leaves a temporary file behind, but still no partial output.
    let _ = ctrlc::set_handler(|| {
        let unfinished = UNFINISHED.lock().expect("a panic aborts");
        unfinished.iter().for_each(|path| drop(std::fs::remove_file(path)));
        std::process::exit(130);
    });
}

/// The files of one job. None replaces an old one until all are written.
#[derive(Debug, Default)]
pub struct Outputs(Vec<(TempPath, PathBuf)>);

impl Outputs {
    /// Writes a file under a temporary name, making its folder if need be.
    pub fn write(&mut self, path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let staged = create_beside(path).and_then(|(file, temporary)| {
            let mut writer = BufWriter::with_capacity(1 << 16, file);
            fill(&mut writer)?;
            writer.flush().map(|()| temporary)
        });
        self.0.push((staged.with_context(|| format!("cannot write {}", path.display()))?, path.to_owned()));
        Ok(())
    }

    /// Moves every file into its place.
    pub fn commit(self) -> Result<()> {
        let _no_interrupt = UNFINISHED.lock().expect("a panic aborts");
        self.0.into_iter().try_for_each(|(temporary, path)| {
            temporary
                .persist(&path)
                .map_err(|failed| failed.error)
                .with_context(|| format!("cannot write {}", path.display()))
        })
    }
}

fn create_beside(path: &Path) -> io::Result<(File, TempPath)> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut unfinished = UNFINISHED.lock().expect("a panic aborts");
    let temporary = tempfile::Builder::new().prefix(".gabion-").make_in(folder, |path| File::create_new(path))?;
    unfinished.push(temporary.path().to_owned());
    Ok(temporary.into_parts())
}
