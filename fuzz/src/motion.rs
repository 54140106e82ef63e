//! What the targets for clips and streams share.

use std::mem::MaybeUninit;
use std::ops::RangeInclusive;

use gabion_core::Error;
use gabion_core::motion::{Clip, Playback, Pose, Receiver, ReceiverOptions, receiver_scratch_size, ring_scratch_size};
use gabion_formats::motion::{self as formats, Order};

/// Holds a pose to the position and rotation that were recorded, if the body existed.
pub fn check_pose<S: Playback>(pose: &Pose<S>, recorded: Option<[f32; 7]>, bounds: [f32; 2]) {
    assert_eq!(pose.present, recorded.is_some());
    let Some(numbers) = recorded else { return };
    let played = formats::Pose { position: pose.position.map(S::to_f64), rotation: pose.rotation.map(S::to_f64) };
    let errors = played.error(&formats::Pose::from_numbers(numbers.map(f64::from), Order::PositionFirst));
    assert!(errors[0] <= bounds[0].into() && errors[1] <= bounds[1].into(), "{errors:?} is past {bounds:?}");
}

/// What `write` gives, in just the room that it asks for.
pub fn written(mut write: impl FnMut(&mut [u8]) -> Result<usize, Error>) -> Result<Vec<u8>, Error> {
    let size = match write(&mut []) {
        Err(Error::OutputTooSmall { needed }) => needed,
        other => return other.map(|size| vec![0; size]),
    };
    let mut bytes = vec![0; size];
    assert_eq!(write(&mut bytes), Ok(size));
    Ok(bytes)
}

/// With just the scratch that it asks for.
pub fn trimmed(clip: &Clip<'_>, times: RangeInclusive<i64>) -> Result<Vec<u8>, Error> {
    let mut scratch = Box::new_uninit_slice(0);
    loop {
        match written(|output| clip.trim(times.clone(), &mut scratch, output)) {
            Err(Error::ScratchTooSmall { needed }) => {
                assert!(needed > scratch.len());
                scratch = Box::new_uninit_slice(needed);
            }
            other => return other,
        }
    }
}

pub const NAME_BYTES: u32 = 8;

/// One whose history has these milliseconds and bytes.
pub fn receiver(bodies: u32, history: (u32, u32), scratch: &mut Vec<MaybeUninit<u8>>) -> Receiver<'_> {
    let mut options = ReceiverOptions::new(bodies);
    (options.name_bytes, (options.history_milliseconds, options.history_bytes)) = (NAME_BYTES, history);
    scratch.resize(receiver_scratch_size(&options), MaybeUninit::uninit());
    Receiver::new(&options, scratch).unwrap()
}

/// The tick that the poses are for, and the poses.
pub fn received<S: Playback>(receiver: &mut Receiver<'_>, time: i64) -> Result<(i64, Vec<Pose<S>>), Error> {
    let bodies = receiver.info().map_or(0, |info| info.bodies as usize);
    let (mut positions, mut rotations) = (vec![[S::ONE; 3]; bodies], vec![[S::ONE; 4]; bodies]);
    let shown = receiver.poses(time, positions.as_mut_slice().into(), rotations.as_mut_slice().into())?;
    let mut present = vec![0; bodies];
    receiver.presence(time, present.as_mut_slice().into())?;
    let pose = |body: usize| Pose { position: positions[body], rotation: rotations[body], present: present[body] == 1 };
    Ok((shown, (0..bodies).map(pose).collect()))
}

pub fn clip_of(receiver: &mut Receiver<'_>, times: RangeInclusive<i64>) -> Result<Vec<u8>, Error> {
    let mut scratch = Box::new_uninit_slice(ring_scratch_size(receiver.info().map_or(0, |info| info.bodies)));
    written(|output| receiver.clip(times.clone(), &mut scratch, output))
}
