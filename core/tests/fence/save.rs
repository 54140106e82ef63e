use gabion_core::fence::{Flags, PieceId};

use super::*;
use crate::checksum::seal_end;

/// What [`corner`] saves as in version 1 of the format.
const VERSION_1: &[u8] = include_bytes!("corner-v1.gfence");

pub fn bytes(fence: &Fence<'_>) -> Vec<u8> {
    let mut bytes = vec![0xa5; fence.saved_size()];
    assert_eq!(fence.save(&mut bytes), Ok(bytes.len()));
    bytes
}

fn load(bytes: &[u8]) -> Result<Fence<'static>, Error> {
    Fence::load(bytes, &ROOMY, memory(&ROOMY))
}

fn corner() -> Fence<'static> {
    let poles = [[-4, 0, 0], [0, 0, 0], [0, 2, 5]];
    let mut fence = fence_of(&[[poles[0], poles[1]], [poles[1], poles[2]]]);
    fence.set_powered(poles[0], true).unwrap();
    fence.flip_pole(poles[1]).unwrap();
    fence.break_piece(&PieceId { poles: [poles[0], poles[1]], level: 1, block: [-2, 1, 0] }).unwrap();
    fence
}

/// Sets a word and mends the checksum.
fn with_word(bytes: &[u8], index: usize, value: u32) -> Vec<u8> {
    let mut changed = bytes.to_vec();
    changed[4 * index..][..4].copy_from_slice(&value.to_le_bytes());
    seal_end(&mut changed);
    changed
}

/// The one error that these bad bytes may give.
fn refusal_of(bytes: &[u8]) -> Error {
    let version = u32::from_le_bytes(bytes[4..8].try_into().unwrap());
    if bytes.starts_with(b"GFNC") && version > 1 { Error::UnsupportedVersion } else { Error::Damaged }
}

/// Asks about all of a fence, mends it and takes it down.
fn assert_usable(mut fence: Fence<'_>) {
    let pieces = all_pieces(&fence);
    let mut found = 0;
    fence.pieces_in::<Q16>([i32::MIN; 3], [i32::MAX; 3], |_| found += 1);
    assert_eq!(found, pieces.len());
    for piece in &pieces {
        assert_eq!(mesh::triangles(piece).is_empty(), piece.flags == Flags::BROKEN);
        if piece.flags == Flags::BROKEN {
            fence.mend_piece(&piece.id()).unwrap();
        }
    }
    assert_eq!(fence.counts().breaks, 0);
    for pole in fence.poles().collect::<Vec<_>>() {
        assert!((0.0..360.0).contains(&fence.pole::<f32>(pole).unwrap().rotation_degrees));
        fence.remove_pole(pole).unwrap();
    }
    assert_eq!(fence.counts(), Capacity::default());
}

#[test]
fn a_file_of_version_1_opens_with_its_breaks_and_power() {
    let counts = Fence::saved_counts(VERSION_1).unwrap();
    assert_eq!(counts, Capacity { poles: 3, spans: 2, breaks: 1 });
    let fence = Fence::load(VERSION_1, &counts, memory(&counts)).unwrap();
    let middle = fence.pole::<f32>([0; 3]).unwrap();
    assert_eq!(
        (middle.rotation_degrees, middle.flipped, middle.powered, middle.live_levels),
        (315.0, true, false, 0b101)
    );
    assert_eq!(all_pieces(&fence)[7].flags, Flags::BROKEN);
    assert_eq!(all_pieces(&fence), all_pieces(&corner()));
    assert_eq!(fence.options::<f32>().heights[..4], [0.5, 1.5, 2.5, 0.0]);
    assert_eq!(bytes(&corner()), VERSION_1);
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    for bit in 0..VERSION_1.len() * 8 {
        let mut changed = VERSION_1.to_vec();
        changed[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(Fence::saved_counts(&changed), Err(refusal_of(&changed)));
        assert_eq!(Fence::saved_counts(&VERSION_1[..bit / 8]), Err(Error::Damaged));
    }
}

#[test]
fn a_wrong_word_under_a_right_checksum_is_refused_or_saves_back_the_same() {
    let mut loaded = 0;
    for index in 0..VERSION_1.len() / 4 - 1 {
        for value in [0, 1, 2, 5, 17, 1 << 16, 1 << 24, 1_000_000_000, 1 << 31, u32::MAX] {
            let changed = with_word(VERSION_1, index, value);
            match load(&changed) {
                Ok(fence) => {
                    assert_eq!(bytes(&fence), changed, "word {index} = {value}");
                    assert_usable(fence);
                    loaded += usize::from(changed != VERSION_1);
                }
                Err(error) => assert_eq!(error, refusal_of(&changed), "word {index} = {value}"),
            }
        }
    }
    assert!(loaded > 10, "the checksum of this test is not the format's");
}

#[test]
fn breaks_that_do_not_rise_or_do_not_add_up_are_damage() {
    const BREAK_COUNT: usize = 45;
    let mut fence = corner();
    fence.break_piece(&all_pieces(&fence)[1].id()).unwrap();
    let saved = bytes(&fence);
    let with_breaks = |words: [u32; 3]| {
        (BREAK_COUNT..).zip(words).fold(saved.clone(), |changed, (index, word)| with_word(&changed, index, word))
    };
    let [low, high] = [1, 1 << 16 | 2];
    assert_eq!(with_breaks([2, low, high]), saved);
    for words in [[2, high, low], [2, low, low], [2, low, 3 << 16], [2, 5, high], [1, low, high], [3, low, high]] {
        assert_eq!(load(&with_breaks(words)).err(), Some(Error::Damaged), "{words:?}");
    }
}

#[test]
fn a_newer_version_and_too_little_room_have_their_own_errors() {
    assert_eq!(load(&with_word(VERSION_1, 1, 2)).err(), Some(Error::UnsupportedVersion));
    let small = Capacity { breaks: 0, ..ROOMY };
    assert_eq!(Fence::load(VERSION_1, &small, memory(&small)).err(), Some(Error::Full));
    assert_eq!(corner().save(&mut [0; 9]), Err(Error::OutputTooSmall { needed: VERSION_1.len() }));
}
