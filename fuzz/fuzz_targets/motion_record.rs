//! Records any motion with any options through the C calls. Every frame that is taken must come back within the bounds.
#![no_main]

use std::ptr::null_mut;

use gabion_core::Q16;
use gabion_core::motion::{Clip, Playback};
use gabion_ffi::motion::record::*;
use gabion_ffi::status::gabion_status::GABION_OK;
use gabion_fuzz::motion::check_pose;

/// For some frames, the ticks between them, the flags, and new rates of change for the seven numbers.
type Stretch = (u8, u32, u8, [i8; 7], u8);

fn check<S: Playback>(clip: &Clip<'_>, time: i64, numbers: [f32; 7], flags: u8) {
    let numbers = (flags & GABION_MOTION_ABSENT == 0).then_some(numbers);
    check_pose(&clip.sample::<S>(0, time).unwrap(), numbers, [clip.position_error(), clip.rotation_error()]);
}

libfuzzer_sys::fuzz_target!(|input: (f32, f32, i64, [f32; 3], Vec<Stretch>)| {
    let (position_error, rotation_error, mut time, [x, y, z], stretches) = input;
    let options = gabion_motion_options { position_error, rotation_error, ..gabion_default_motion_options() };
    let (mut scratch, mut encoder) = (vec![0u8; gabion_motion_encoder_scratch_size(1)], null_mut());
    if unsafe { gabion_motion_begin_f32(1, &options, scratch.as_mut_ptr().cast(), scratch.len(), &mut encoder) }
        != GABION_OK
    {
        return;
    }
    let (mut output, mut count) = (vec![0; gabion_motion_encoder_output_size(1)], 0);
    let (mut numbers, mut bytes, mut taken) = ([x, y, z, 0.0, 0.0, 0.0, 1.0], Vec::new(), Vec::new());
    for (frames, step, flags, rates, scale) in stretches.into_iter().take(40) {
        for nth in 0..frames {
            time = time.wrapping_add(i64::from(step) << (flags >> 6));
            let scales = [position_error * (1 << (scale % 16)) as f32 / 64.0, 0.02 / (1 << (scale / 16)) as f32];
            (0..7).for_each(|k| {
                numbers[k] += f32::from(rates[k]) * scales[usize::from(k >= 3)] * numbers[3 + (k + 1) % 4]
            });
            let length = numbers[3..].iter().map(|part| part * part).sum::<f32>().sqrt();
            numbers[3..].iter_mut().for_each(|part| *part /= length);

            let (positions, rotations, flushes) = (numbers.as_ptr(), numbers[3..].as_ptr(), flags & 4 != 0 && nth == 0);
            let flags = flags & 3;
            let frame = gabion_motion_frame_f32 {
                time,
                positions,
                position_stride: 0,
                rotations,
                rotation_stride: 0,
                flags: &flags,
            };
            if unsafe {
                gabion_motion_push_f32(encoder, &frame, output.as_mut_ptr(), output.len(), &mut count, null_mut())
            } == GABION_OK
            {
                bytes.extend_from_slice(&output[..count]);
                taken.push((time, numbers, flags));
            }
            if flushes {
                assert_eq!(
                    unsafe { gabion_motion_flush_f32(encoder, output.as_mut_ptr(), output.len(), &mut count) },
                    GABION_OK
                );
                bytes.extend_from_slice(&output[..count]);
            }
        }
    }
    let status = unsafe { gabion_motion_finish_f32(encoder, output.as_mut_ptr(), output.len(), &mut count) };
    assert_eq!(status == GABION_OK, !taken.is_empty());
    bytes.extend_from_slice(&output[..count]);
    let Ok(clip) = Clip::open(&bytes) else { return assert!(taken.is_empty()) };
    for (frame, (time, numbers, flags)) in (0..).zip(taken) {
        assert_eq!(clip.frame_time(frame), Some(time));
        check::<f32>(&clip, time, numbers, flags);
        if clip.plays_fixed() {
            check::<Q16>(&clip, time, numbers, flags);
        }
    }
});
