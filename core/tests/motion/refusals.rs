//! What cannot be kept is refused, with its cause.

use gabion_core::motion::{
    Clip, Cursor, Encoder, EncoderOptions, MAX_BODIES, cursor_scratch_size, encoder_scratch_size,
};
use gabion_core::{Error, Q16};

use crate::scene::*;

fn begin(bodies: u32, options: &EncoderOptions) -> Result<(), Error> {
    Encoder::new(bodies, options, &mut Box::new_uninit_slice(encoder_scratch_size(1))).map(drop)
}

#[test]
fn bad_options_are_refused() {
    let mut fixed = bounds(4e-5, 0.1);
    assert_eq!(begin(1, &fixed), Ok(()));
    fixed.require_fixed = true;
    for options in [fixed, bounds(0.001, 0.004), bounds(1e-13, 1.0)] {
        assert_eq!(begin(1, &options), Err(Error::BoundTooTight));
    }
    for options in [bounds(0.0, 1.0), bounds(f32::NAN, 1.0), bounds(1.0, -1.0), bounds(f32::INFINITY, 1.0)] {
        assert_eq!(begin(1, &options), Err(Error::InvalidOption));
    }
    let too_small = Error::ScratchTooSmall { needed: encoder_scratch_size(2) };
    let results = [0, 2, MAX_BODIES + 1].map(|bodies| begin(bodies, &EncoderOptions::default()));
    assert_eq!(results, [Error::Empty, too_small, Error::OutOfRange].map(Err));
}

#[test]
fn a_bad_frame_is_named_and_changes_nothing() {
    let mut scene = Scene::wild(1, 20, 3, 10.0);
    scene.frames.iter_mut().flatten().for_each(|state| state.flags = 0);
    let faults: [(fn(&mut Scene), _, _); 6] = [
        (|scene| scene.frames[7][2].position[1] = f64::NAN, Error::NotFinite, Some(2)),
        (|scene| scene.frames[7][0].rotation[3] = f64::INFINITY, Error::NotFinite, Some(0)),
        (|scene| scene.frames[7][1].rotation = [0.0; 4], Error::BadRotation, Some(1)),
        (|scene| scene.frames[7][1].position[0] = 3100.0, Error::BoundTooTight, Some(1)),
        (|scene| scene.times[7] = scene.times[6], Error::TimeRunsBackward, None),
        (|scene| scene.frames[7][1].flags = 4, Error::InvalidOption, None),
    ];
    for (spoil, cause, body) in faults {
        let mut bad = Scene { times: scene.times.clone(), frames: scene.frames.clone() };
        spoil(&mut bad);
        let (mut scratch, mut output) = (Box::new_uninit_slice(encoder_scratch_size(3)), vec![0; 9999]);
        let mut encoder = Encoder::new(3, &EncoderOptions::default(), &mut scratch).unwrap();
        for frame in 0..20 {
            if frame == 7 {
                let error = bad.with_frame(frame, |frame| encoder.push(frame, &mut output)).unwrap_err();
                assert_eq!((error.cause, error.frame, error.body), (cause, 7, body));
            }
            scene.with_frame(frame, |frame| encoder.push(frame, &mut output)).unwrap();
        }
        let size = encoder.finish(&mut output).unwrap();
        assert_eq!(output[..size], scene.record(&EncoderOptions::default()));
        assert_eq!(
            (encoder.finish(&mut output), encoder.flush(&mut output)),
            (Err(Error::WrongState), Err(Error::WrongState))
        );
    }
}

#[test]
fn a_clip_that_q16_cannot_hold_plays_in_floats_only() {
    for (error, x) in [(1e-5, 1.0), (0.1, 40_000.0)] {
        let scene = Scene::of(3, |frame| at([x * frame / 2.0, 0.0, 0.0], IDENTITY));
        let bytes = scene.record(&bounds(error, 0.1));
        assert_eq!(scene.check(&bytes).sample::<Q16>(0, 0), Err(Error::BoundTooTight));
    }
}

#[test]
fn a_wrong_body_or_a_short_buffer_is_refused() {
    let bytes = Scene::wild(1, 3, 3, 1.0).record(&EncoderOptions::default());
    let clip = Clip::open(&bytes).unwrap();
    assert_eq!((clip.sample::<f32>(3, 0), clip.frame_time(3)), (Err(Error::BadIndex), None));
    assert_eq!(clip.position_keys(3).count(), 0);
    let needed = cursor_scratch_size(3);
    let mut scratch = Box::new_uninit_slice(needed);
    assert_eq!(Cursor::new(&clip, &mut scratch[1..]).err(), Some(Error::ScratchTooSmall { needed }));
    let (mut positions, mut rotations) = ([[0f32; 3]; 3], [[0f32; 4]; 2]);
    let played = Cursor::new(&clip, &mut scratch).unwrap().poses(
        0,
        positions.as_mut_slice().into(),
        rotations.as_mut_slice().into(),
    );
    assert_eq!(played, Err(Error::OutputTooSmall { needed: 3 }));
}
