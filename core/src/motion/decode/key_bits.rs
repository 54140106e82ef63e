//! Reads the fields of one key, or of a phrase's start.

use core::hint::cold_path;

use super::chunk::Chunk;
use crate::base::FAST_PATHS;
use crate::motion::format::bits::{bits, tail};
use crate::motion::format::layout::{KEY_HEAD_BITS, LENGTH_BITS, MAGNITUDE_BITS, WIDTH_CODE_BITS, WIDTHS};

/// Room for the longest key and a last read of 8 bytes. A chunk's tables follow its last key, and are longer.
const MAX_KEY_BYTES: usize = 48;

/// Of eight bytes, this many bits are left wherever in the first a field starts.
const PEEK_BITS: u32 = 57;

/// The bits of a key's last two terms, by their two width codes.
const BEND_BITS: [u8; WIDTHS.len() * WIDTHS.len()] = {
    let (mut sizes, mut codes) = ([0; _], 0);
    while codes < WIDTHS.len() * WIDTHS.len() {
        sizes[codes] = 3 * (WIDTHS[codes % WIDTHS.len()] + WIDTHS[codes / WIDTHS.len()]);
        codes += 1;
    }
    sizes
};

/// What a key says before its terms.
pub(super) struct KeyHead {
    pub frames: u32,
    width_codes: u32,
}

impl KeyHead {
    /// The bits in each number of term `index`.
    pub fn width(&self, index: usize) -> u32 {
        width_of(self.width_codes >> (index as u32 * WIDTH_CODE_BITS))
    }
}

/// The width that the low bits of `code` name.
fn width_of(code: u32) -> u32 {
    u32::from(WIDTHS[code as usize % WIDTHS.len()]) % u32::BITS
}

/// A place in a key.
///
/// The fast code sees a slice of known length and, through `% u32::BITS`, widths of known size. Once all is inlined,
/// that proves each read to be within the slice, and its check goes.
pub(super) struct KeyBits<'a> {
    bytes: &'a [u8],
    /// The bits of the chunk that come before `bytes`.
    skipped: usize,
    at: usize,
}

impl<'a> KeyBits<'a> {
    pub fn at(chunk: Chunk<'a>, bit: usize) -> Self {
        if FAST_PATHS {
            let bytes = chunk.0.get(bit / 8..bit / 8 + MAX_KEY_BYTES).unwrap_or_else(|| {
                // As a branch, the check does not hold up the read.
                cold_path();
                &[0; MAX_KEY_BYTES]
            });
            Self { bytes, skipped: bit / 8 * 8, at: bit % 8 }
        } else {
            Self { bytes: chunk.0, skipped: 0, at: bit }
        }
    }

    /// The bit of the chunk after the last that was read.
    pub fn end(&self) -> usize {
        self.skipped.wrapping_add(self.at)
    }

    #[inline(always)]
    pub fn head(&mut self) -> KeyHead {
        let head = self.take(KEY_HEAD_BITS);
        let mut frames = head % (1 << LENGTH_BITS);
        if frames == 0 {
            let magnitude = self.take(MAGNITUDE_BITS) % u32::BITS;
            frames = 1 << magnitude | self.take(magnitude);
        }
        KeyHead { frames, width_codes: head >> LENGTH_BITS }
    }

    /// The next [`PEEK_BITS`] or more.
    #[inline(always)]
    fn peek(&self) -> u64 {
        tail(self.bytes, self.at / 8).first_chunk().map_or(0, |eight| u64::from_le_bytes(*eight) >> (self.at % 8))
    }

    /// The width of a phrase's opening vector.
    pub fn start_width(&mut self) -> u32 {
        width_of(self.take(WIDTH_CODE_BITS))
    }

    /// Three signed numbers.
    #[inline(always)]
    pub fn vector(&mut self, width: u32) -> [i32; 3] {
        let (mut vector, bias) = ([0; 3], 1u32 << width >> 1);
        if FAST_PATHS {
            if 3 * width <= PEEK_BITS {
                let bits = self.peek();
                self.at += 3 * width as usize;
                let number = |nth: u32| ((bits >> (nth * width)) as u32 % (1 << width)).wrapping_sub(bias) as i32;
                return [number(0), number(1), number(2)];
            }
            cold_path();
        }
        for number in &mut vector {
            *number = self.take(width).wrapping_sub(bias) as i32;
        }
        vector
    }

    /// Passes over the two terms that follow the travel.
    pub fn skip_bends(&mut self, head: &KeyHead) {
        let codes = (head.width_codes >> WIDTH_CODE_BITS) as u8;
        self.at = self.at.wrapping_add(BEND_BITS[usize::from(codes)].into());
    }

    #[inline(always)]
    fn take(&mut self, width: u32) -> u32 {
        debug_assert!(width < u32::BITS);
        let at = self.at;
        self.at = at.wrapping_add(width as usize);
        bits(self.bytes, at, width)
    }
}
