//! A box of voxels at one bit each.

use crate::Error;
use crate::base::invariant::Invariant;

/// The most voxels along one side of a [`Window`].
pub const MAX_SIDE: u32 = 1 << 16;

/// How far from the lattice's origin a window or a vertex may lie, in voxels.
pub const MAX_OFFSET: i32 = 1 << 20;

/// A grid has fewer words than this, so that its bytes can be counted in 31 bits.
const WORD_LIMIT: u64 = 1 << 28;

/// A box of voxels on a lattice.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window {
    /// The voxel at the low corner.
    pub min: [i32; 3],
    /// Voxels along x, y and z, each from 1 to [`MAX_SIDE`].
    pub size: [u32; 3],
}

impl Window {
    /// The window of this size at the lattice's origin.
    pub const fn of_size(size: [u32; 3]) -> Self {
        Self { min: [0; 3], size }
    }

    /// The words that a [`BitGrid`] of this window takes.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] past [`MAX_SIDE`] or [`MAX_OFFSET`], or at 2^28 words (2 GiB) and more.
    pub fn word_count(&self) -> Result<usize, Error> {
        let fits = |axis: usize| {
            (1..=MAX_SIDE).contains(&self.size[axis])
                && (-MAX_OFFSET..=MAX_OFFSET - self.size[axis] as i32).contains(&self.min[axis])
        };
        if !(0..3).all(fits) {
            return Err(Error::OutOfRange);
        }
        let words = self.row_words() as u64 * u64::from(self.size[1]) * u64::from(self.size[2]);
        if words < WORD_LIMIT { Ok(words as usize) } else { Err(Error::OutOfRange) }
    }

    /// The words of one row along x.
    pub const fn row_words(&self) -> usize {
        self.size[0].div_ceil(64) as usize
    }

    /// The index of the first word of a row.
    pub(crate) const fn row_start(&self, y: usize, z: usize) -> usize {
        (z * self.size[1] as usize + y) * self.row_words()
    }

    /// [`Self::word_count`], for a window that is known to be in range.
    pub(crate) const fn all_words(&self) -> usize {
        self.row_start(0, self.size[2] as usize)
    }

    /// The bits of a row's last word that are voxels.
    pub(crate) const fn last_word_mask(&self) -> u64 {
        u64::MAX >> (self.size[0].wrapping_neg() % 64)
    }
}

/// One bit for each voxel of a [`Window`], in words `W`: a slice, an array or a vector of `u64`.
///
/// Counted from the window's low corner, voxel (x, y, z) is bit `x % 64` of word
/// `(z * size[1] + y) * row_words + x / 64`. Bits past the end of a row are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitGrid<W> {
    window: Window,
    words: W,
}

impl<W: AsRef<[u64]>> BitGrid<W> {
    /// Views `words` as the voxels of `window`.
    ///
    /// # Errors
    /// Those of [`Window::word_count`], and [`Error::OutputTooSmall`] if there are fewer words than that.
    pub fn new(window: Window, words: W) -> Result<Self, Error> {
        let needed = window.word_count()?;
        if words.as_ref().len() < needed { Err(Error::OutputTooSmall { needed }) } else { Ok(Self { window, words }) }
    }

    /// Where the grid lies on its lattice.
    pub fn window(&self) -> Window {
        self.window
    }

    /// The grid's words.
    pub fn words(&self) -> &[u64] {
        self.words.as_ref().get(..self.window.all_words()).surely()
    }

    /// The same grid, borrowed.
    pub fn view(&self) -> BitGrid<&[u64]> {
        BitGrid { window: self.window, words: self.words() }
    }

    /// The words of one row along x; none outside the grid.
    pub fn row(&self, y: u32, z: u32) -> &[u64] {
        if y >= self.window.size[1] || z >= self.window.size[2] {
            return &[];
        }
        let start = self.window.row_start(y as usize, z as usize);
        self.words.as_ref().get(start..start + self.window.row_words()).surely()
    }

    /// Whether a voxel, counted from the window's low corner, is set. None outside the grid is.
    pub fn get(&self, [x, y, z]: [u32; 3]) -> bool {
        x < self.window.size[0] && self.row(y, z).get(x as usize / 64).is_some_and(|word| word >> (x % 64) & 1 != 0)
    }

    /// How many voxels are set.
    pub fn count(&self) -> u64 {
        count_voxels(&self.window, self.words())
    }
}

impl<W: AsRef<[u64]> + AsMut<[u64]>> BitGrid<W> {
    /// The grid's words, to change.
    pub fn words_mut(&mut self) -> &mut [u64] {
        self.words.as_mut().get_mut(..self.window.all_words()).surely()
    }

    /// The same grid, borrowed to change.
    pub fn view_mut(&mut self) -> BitGrid<&mut [u64]> {
        BitGrid { window: self.window, words: self.words_mut() }
    }

    /// Clears the bits past the end of each row.
    pub(crate) fn clear_padding(&mut self) {
        let (row_words, voxels) = (self.window.row_words().max(1), self.window.last_word_mask());
        self.words_mut().chunks_mut(row_words).filter_map(|row| row.last_mut()).for_each(|word| *word &= voxels);
    }

    /// Sets or clears a voxel, counted from the window's low corner. Outside the grid it does nothing.
    pub fn set(&mut self, voxel: [u32; 3], value: bool) {
        if (0..3).any(|axis| voxel[axis] >= self.window.size[axis]) {
            return;
        }
        let [x, y, z] = voxel.map(|part| part as usize);
        if let Some(word) = self.words.as_mut().get_mut(self.window.row_start(y, z) + x / 64).surely_some() {
            *word = *word & !(1 << (x % 64)) | u64::from(value) << (x % 64);
        }
    }
}

#[cfg(feature = "boxes")]
impl<'a> BitGrid<&'a mut [u64]> {
    /// The same grid, for as long as its words live, but no longer to change.
    pub(crate) fn into_view(self) -> BitGrid<&'a [u64]> {
        BitGrid { window: self.window, words: self.words }
    }
}

fn count_voxels(window: &Window, words: &[u64]) -> u64 {
    let (mut count, padding) = (0, !window.last_word_mask());
    for row in words.chunks(window.row_words().max(1)) {
        row.iter().for_each(|word| count += u64::from(word.count_ones()));
        count -= u64::from((row.last().copied().surely() & padding).count_ones());
    }
    count
}

/// The words of a row that hold the run `start..end`, each with the run's bits in it.
pub(crate) fn run_words(start: usize, end: usize) -> impl Iterator<Item = (usize, u64)> {
    let mut at = start;
    core::iter::from_fn(move || {
        let (word, first) = (at / 64, at % 64);
        let count = end.checked_sub(at).filter(|&left| left > 0)?.min(64 - first);
        at += count;
        Some((word, u64::MAX >> (64 - count) << first))
    })
}
