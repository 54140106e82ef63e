//! Outputs that appear whole or not at all: each is written beside its place, then renamed into it.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context as _, Result};
use rayon::prelude::*;
use tempfile::TempPath;

use crate::c_header;

/// The files to remove if the command is interrupted.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn clean_up_on_interrupt() {
    // Without a handler an interrupt leaves a temporary file behind, but still no partial output.
    let _ = ctrlc::set_handler(|| {
        let unfinished = unfinished();
        unfinished.iter().for_each(|path| drop(fs::remove_file(path)));
        std::process::exit(130);
    });
    #[cfg(unix)]
    clean_up_at_limits();
}

#[cfg(unix)]
fn clean_up_at_limits() {
    /// Rust aborts on a panic, and when an allocation fails.
    extern "C" fn on_abort(_: libc::c_int) {
        if let Ok(unfinished) = UNFINISHED.try_lock() {
            unfinished.iter().for_each(|path| drop(fs::remove_file(path)));
        }
        if !std::thread::panicking() {
            let message = b"error: the job needs more memory than there is\n";
            // SAFETY: a signal handler may make both calls.
            unsafe {
                libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
                libc::_exit(1);
            }
        }
    }
    // SAFETY: the handler waits for no lock, and the process ends after it.
    unsafe {
        libc::signal(libc::SIGABRT, on_abort as *const () as libc::sighandler_t);
        // Past a file size limit, a write should fail as on a full disk, and not end the process on the spot.
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// The files of one job. None replaces an old one until all are written.
#[derive(Debug, Default)]
pub struct Outputs {
    staged: Vec<(TempPath, PathBuf)>,
    places: HashSet<PathBuf>,
    inputs: HashSet<PathBuf>,
}

impl Outputs {
    /// Outputs that refuse to replace any of `inputs`, under whatever name.
    pub fn sparing(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self { inputs: inputs.into_iter().flat_map(fs::canonicalize).collect(), ..Self::default() }
    }

    /// Writes a file under a temporary name, making its folder if need be.
    pub fn write(&mut self, path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let place = self.claim(path).with_context(|| cannot_write(path))?;
        self.staged.push(stage(place, fill).with_context(|| cannot_write(path))?);
        Ok(())
    }

    /// Writes baked data, as a C array if `path` asks for one. `about` says there what it is.
    pub fn write_blob(&mut self, path: &Path, about: &str, blob: &[u8]) -> Result<()> {
        self.write(path, |out| c_header::write_blob(out, path, about, blob))
    }

    /// Writes many files on all threads, of which each has one open at a time. `fill` is told which.
    pub fn write_each(
        &mut self,
        paths: &[PathBuf],
        fill: impl Fn(usize, &mut dyn Write) -> io::Result<()> + Sync,
    ) -> Result<()> {
        let places = paths.iter().map(|path| self.claim(path).with_context(|| cannot_write(path)));
        let places = places.collect::<Result<Vec<_>>>()?.into_par_iter().enumerate();
        let staged = places
            .map(|(index, place)| stage(place, |out| fill(index, out)).with_context(|| cannot_write(&paths[index])));
        self.staged.extend(staged.collect::<Result<Vec<_>>>()?);
        Ok(())
    }

    /// Moves every file into its place.
    pub fn commit(self) -> Result<()> {
        let _no_interrupt = unfinished();
        self.staged.into_iter().try_for_each(|(temporary, place)| {
            let moved = temporary.persist(&place).map_err(|failed| failed.error);
            moved.with_context(|| cannot_write(&place))
        })
    }

    /// Where `path` leads. What would make the rename fail or do harm is refused now, before any file is replaced.
    fn claim(&mut self, path: &Path) -> io::Result<PathBuf> {
        let place = resolve(path)?;
        if self.inputs.contains(&place) {
            return Err(io::Error::other("it is also an input"));
        }
        if !self.places.insert(place.clone()) {
            return Err(io::Error::other("another output has the same name"));
        }
        Ok(place)
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Writes a file beside its place, and closes it.
fn stage(place: PathBuf, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<(TempPath, PathBuf)> {
    let (file, temporary) = create_beside(&place)?;
    let mut writer = BufWriter::with_capacity(1 << 16, file);
    fill(&mut writer)?;
    writer.flush().map(|()| (temporary, place))
}

/// Follows links, so that the rename replaces the file and not a link to it.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    match fs::metadata(path) {
        Ok(old) if old.is_file() => fs::canonicalize(path),
        Ok(_) => Err(io::Error::other("it is a folder, a pipe or a device")),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        Err(error) => {
            let path = std::path::absolute(path)?;
            let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
            fs::create_dir_all(folder)?;
            Ok(fs::canonicalize(folder)?.join(name))
        }
    }
}

fn create_beside(place: &Path) -> io::Result<(File, TempPath)> {
    let folder = place.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let mut unfinished = unfinished();
    let temporary = tempfile::Builder::new().prefix(".gabion-").make_in(folder, |path| File::create_new(path))?;
    unfinished.push(temporary.path().to_owned());
    if let Ok(old) = fs::metadata(place) {
        // Some file systems have no permissions to set.
        let _ = temporary.as_file().set_permissions(old.permissions());
    }
    Ok(temporary.into_parts())
}
