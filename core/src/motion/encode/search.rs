//! Finds the key that covers the most frames for its bits.

use super::fit::MAX_DEGREE;
use super::fitter::Fitter;
use crate::motion::format::advance::HOLD;
use crate::motion::write::key::Key;

/// A key of one frame needs no fit.
const MIN_CURVE_FRAMES: u32 = 2;
/// The first leap is the guess over this. A shorter one suits a steady track, and is slower to follow a change.
const GUESS_PER_LEAP: u32 = 4;

/// The key that is cheapest for each frame, or one that covers all pending frames, since that may go on. `guess` is the
/// length to try first.
#[inline(never)]
pub(super) fn best_key(fitter: &mut Fitter<'_>, mut guess: u32) -> Option<Key> {
    let (pending, folded) = (fitter.pending_frames(), fitter.folded_frames());
    let covers_all = |key: &Key| key.frames == folded + pending;
    let is_better = |key: &Key, other: &Key| {
        if covers_all(key) == covers_all(other) { key.is_cheaper(other) } else { covers_all(key) }
    };

    let still = fitter.still_frames();
    let mut best = (still > 0).then_some(Key { frames: folded + still, terms: HOLD });
    if still == pending {
        return best;
    }
    for degree in (1..MAX_DEGREE + 1).rev() {
        // A curve needs a frame for each term, and one that is not folded.
        let least = (degree as u32).max(MIN_CURVE_FRAMES).saturating_sub(folded).max(1);
        let Some((length, terms)) = longest(least, guess, pending, |length| fitter.try_curve(length, degree)) else {
            guess = least;
            continue;
        };
        guess = length;
        let key = Key { frames: folded + length, terms };
        if best.is_none_or(|best| is_better(&key, &best)) {
            best = Some(key);
        }
    }
    best
}

/// The greatest length from `least` to `most` that `fits`: outward from `guess` in growing leaps, then by halving.
pub(crate) fn longest<T>(
    least: u32,
    guess: u32,
    most: u32,
    mut fits: impl FnMut(u32) -> Option<T>,
) -> Option<(u32, T)> {
    debug_assert!(least > 0);
    let (mut low, mut high) = (least, most);
    let (mut best, mut has_failed) = (None, false);
    let (mut length, mut leap) = (guess, 1 + guess / GUESS_PER_LEAP);
    while low <= high {
        length = length.max(low).min(high);
        if let Some(found) = fits(length) {
            (best, low) = (Some((length, found)), length + 1);
            length = length.saturating_add(leap);
        } else {
            (has_failed, high) = (true, length - 1);
            length = length.saturating_sub(leap);
        }
        leap = leap.saturating_mul(2);
        if has_failed && best.is_some() {
            length = low.midpoint(high);
        }
    }
    best
}
