//! A recording of any size, which waits in a temporary file and is played through a frame at a time.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use tempfile::SpooledTempFile;

use super::roster::Roster;
use super::{Jumps, Order, Pose, csv, dmat, gltf};
use crate::mesh::Format;
use crate::{Error, Result, text};

/// Up to this many bytes of poses stay in memory.
const MEMORY_BYTES: usize = 32 << 20;
const BUFFER_BYTES: usize = 1 << 16;
/// Poses that came out of order are sorted in this many parts, so that only one is in memory.
const SORT_PARTS: usize = 8;

/// Frames of the same bodies, checked as those of a [`Recording`](super::Recording) are. Only the times are in memory.
#[derive(Debug)]
pub struct Spool {
    pub(super) times: Vec<f64>,
    pub(super) roster: Roster,
    /// In order of time.
    entries: Entries,
    jumps: Jumps,
    pub(super) doubts: Vec<String>,
    pub(super) is_long: bool,
}

impl Spool {
    /// Reads CSV if the name ends in `.csv`, `.tsv` or `.txt`, glTF if in `.glb` or `.gltf`, and DMAT otherwise.
    pub fn read(path: &Path, order: Order) -> Result<Self> {
        Self::read_with(path, order, &gltf::Options::default())
    }

    /// As [`read`](Self::read), with a say in how glTF is played. Other files are refused unless that is the default.
    pub fn read_with(path: &Path, order: Order, options: &gltf::Options) -> Result<Self> {
        if Format::of(path) == Some(Format::Gltf) {
            return text::read_with(path, |bytes| gltf::wind(bytes, path.parent(), options, Winder::new(MEMORY_BYTES)));
        }
        if *options != gltf::Options::default() {
            return Err(Error::new("--animation and --rate are for .glb and .gltf files").in_file(path));
        }
        let (file, winder) = (File::open(path).map_err(Error::new), Winder::new(MEMORY_BYTES));
        let spool = file.and_then(|file| match text::extension(path).as_str() {
            "csv" | "tsv" | "txt" => csv::wind(file, order, winder),
            _ => dmat::wind(file, order, winder),
        });
        spool.map_err(|error| error.in_file(path))
    }

    pub fn bodies(&self) -> usize {
        self.roster.len()
    }

    /// How many poses there are, without those of bodies that do not exist.
    pub fn poses(&self) -> usize {
        self.entries.count
    }

    /// Whether it is a long table, whose bodies and their numbers are known only once every row has been read.
    pub fn is_long(&self) -> bool {
        self.is_long
    }

    /// In seconds.
    pub fn times(&self) -> &[f64] {
        &self.times
    }

    /// What the file calls a body, if it names them.
    pub fn name(&self, body: usize) -> Option<&str> {
        self.roster.name(body)
    }

    /// Where bodies jump. It is a handle of its own, so that it can be asked while the spool plays.
    pub fn jumps(&self) -> Jumps {
        self.jumps.clone()
    }

    /// What the file holds that poses cannot, as warnings.
    pub fn doubts(&self) -> &[String] {
        &self.doubts
    }

    /// Calls `visit` with each frame's number, time and bodies, which are `None` while they do not exist.
    pub fn play<E: From<Error>>(
        &mut self,
        mut visit: impl FnMut(usize, f64, &[Option<Pose>]) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let mut poses = vec![None; self.bodies()];
        self.play_present(|frame, time, present| {
            present.iter().for_each(|&(body, pose)| poses[body] = Some(pose));
            let visited = visit(frame, time, &poses);
            present.iter().for_each(|&(body, _)| poses[body] = None);
            visited
        })
    }

    /// As [`play`](Self::play), with only the bodies that exist, in the order in which the file has them in that frame.
    pub fn play_present<E: From<Error>>(
        &mut self,
        mut visit: impl FnMut(usize, f64, &[(usize, Pose)]) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let (mut entries, mut present) = (self.entries.read()?.peekable(), Vec::new());
        for (frame, &time) in self.times.iter().enumerate() {
            present.clear();
            while let Some(entry) = entries.next_if(|entry| !entry.as_ref().is_ok_and(|entry| entry.time > time)) {
                let Entry { arrival, pose, .. } = entry?;
                present.push((self.roster.number(arrival), pose));
            }
            visit(frame, time, &present)?;
        }
        Ok(())
    }

    /// Frames and bodies have their numbers only when all entries are in.
    fn find_jumps(&mut self) -> Result<Jumps> {
        let mut jumps = Jumps::default();
        for entry in self.entries.read()? {
            if let Entry { time, arrival, jumps: true, .. } = entry? {
                jumps.insert(self.times.partition_point(|earlier| *earlier < time), self.roster.number(arrival));
            }
        }
        Ok(jumps)
    }

    /// Refuses more than `most` poses, present or not, unless a quarter of them are present.
    pub(super) fn check_filled(&self, most: usize) -> Result<()> {
        let (frames, bodies) = (self.times.len(), self.bodies());
        if frames.saturating_mul(bodies) <= most.max(self.entries.count.saturating_mul(4)) {
            return Ok(());
        }
        Err(Error::new(format_args!("{frames} different times for {bodies} bodies leave nearly every frame empty")))
    }
}

/// A spool in the making. The readers check what they put on it.
pub(super) struct Winder {
    /// The time of each run of rows that share one.
    times: Vec<f64>,
    entries: Entries,
    memory_bytes: usize,
    has_jumps: bool,
}

impl Winder {
    pub fn new(memory_bytes: usize) -> Self {
        Self { times: Vec::new(), entries: Entries::new(memory_bytes), memory_bytes, has_jumps: false }
    }

    pub fn times(&self) -> &[f64] {
        &self.times
    }

    /// Sets the time of the poses that follow.
    pub fn move_to(&mut self, time: f64) {
        if self.times.last() != Some(&time) {
            self.times.push(time);
        }
    }

    /// `arrival` counts the bodies in the order in which they first appear.
    pub fn push(&mut self, arrival: usize, pose: Pose) -> Result<()> {
        self.push_jumping(arrival, pose, false)
    }

    /// If the body `jumps`, it does not travel to this pose from the one before.
    pub fn push_jumping(&mut self, arrival: usize, pose: Pose, jumps: bool) -> Result<()> {
        self.has_jumps |= jumps;
        self.entries.push(&Entry { time: self.times.last().copied().unwrap_or_default(), arrival, pose, jumps })
    }

    pub fn finish(mut self, roster: Roster) -> Result<Spool> {
        if self.times.is_empty() || roster.len() == 0 {
            return Err(Error::new("the recording has no frame, or no body"));
        }
        if !self.times.is_sorted() {
            self.sort()?;
        }
        self.times.shrink_to_fit();
        let (times, entries) = (self.times, self.entries);
        let mut spool = Spool { times, roster, entries, jumps: Jumps::default(), doubts: Vec::new(), is_long: false };
        if self.has_jumps {
            spool.jumps = spool.find_jumps()?;
        }
        Ok(spool)
    }

    fn sort(&mut self) -> Result<()> {
        self.times.sort_unstable_by(f64::total_cmp);
        let (mut sorted, mut done) = (Entries::new(self.memory_bytes), f64::NEG_INFINITY);
        for &end in self.times.chunks(self.times.len().div_ceil(SORT_PARTS)).filter_map(<[f64]>::last) {
            let is_elsewhere = |entry: &Entry| entry.time <= done || end < entry.time;
            let part = self.entries.read()?.filter(|entry| !entry.as_ref().is_ok_and(is_elsewhere));
            let mut part = part.collect::<Result<Vec<_>>>()?;
            // Stable, so that the order within a frame does not depend on the other frames.
            part.sort_by(|a, b| (a.time + 0.0).total_cmp(&(b.time + 0.0)));
            part.iter().try_for_each(|entry| sorted.push(entry))?;
            done = end;
        }
        self.times.dedup();
        self.entries = sorted;
        Ok(())
    }
}

/// One body at one time.
struct Entry {
    time: f64,
    arrival: usize,
    pose: Pose,
    jumps: bool,
}

/// Entries that are all written, then read from the start any number of times.
#[derive(Debug)]
struct Entries {
    file: BufWriter<SpooledTempFile>,
    count: usize,
}

impl Entries {
    fn new(memory_bytes: usize) -> Self {
        Self { file: BufWriter::with_capacity(BUFFER_BYTES, SpooledTempFile::new(memory_bytes)), count: 0 }
    }

    fn push(&mut self, entry: &Entry) -> Result<()> {
        let Pose { position: [a, b, c], rotation: [x, y, z, w] } = entry.pose;
        // The sign has room for the jump, even that of a zero.
        let arrival = if entry.jumps { -(entry.arrival as f64) } else { entry.arrival as f64 };
        let numbers = [entry.time, arrival, a, b, c, x, y, z, w];
        self.count += 1;
        self.file.write_all(numbers.map(f64::to_ne_bytes).as_flattened()).map_err(no_room)
    }

    fn read(&mut self) -> Result<impl Iterator<Item = Result<Entry>>> {
        self.file.rewind().map_err(no_room)?;
        let mut file = BufReader::with_capacity(BUFFER_BYTES, self.file.get_mut());
        Ok((0..self.count).map(move |_| {
            let mut numbers = [[0; 8]; 9];
            file.read_exact(numbers.as_flattened_mut()).map_err(no_room)?;
            let [time, arrival, a, b, c, x, y, z, w] = numbers.map(f64::from_ne_bytes);
            let pose = Pose { position: [a, b, c], rotation: [x, y, z, w] };
            Ok(Entry { time, arrival: arrival.abs() as usize, pose, jumps: arrival.is_sign_negative() })
        }))
    }
}

fn no_room(error: io::Error) -> Error {
    let folder = tempfile::env::temp_dir();
    Error::new(format_args!(
        "cannot keep the poses in {} ({error}); set TMPDIR to a folder with room",
        folder.display()
    ))
}
