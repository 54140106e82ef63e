//! A scene as packets, and a receiver's poses.

use std::mem::MaybeUninit;
use std::ops::RangeInclusive;

use gabion_core::motion::{
    EncoderOptions, Playback, Pose, Receiver, ReceiverOptions, Sender, SenderOptions, receiver_scratch_size,
    ring_scratch_size, sender_scratch_size,
};
use gabion_core::{Error, Q16};

use crate::scene::*;

pub struct Packet {
    pub bytes: Vec<u8>,
    /// The sync packet that was made after it.
    pub sync: Vec<u8>,
    pub frames: std::ops::Range<usize>,
}

pub struct Stream {
    pub header: Vec<u8>,
    pub packets: Vec<Packet>,
}

impl Scene {
    pub fn bodies(&self) -> usize {
        self.frames[0].len()
    }

    /// `lengths` gives the frames of each packet, up to 200.
    pub fn send(&self, recording: &EncoderOptions, mut lengths: impl FnMut() -> usize) -> Stream {
        let mut options = SenderOptions::new(self.bodies() as u32);
        options.packet_frames = 200;
        let mut sender = sender(&options, recording);
        let (header, mut packets, mut sent) = (written(|output| sender.sync(output)).unwrap(), Vec::new(), 0);
        while sent < self.times.len() {
            let frames = sent..(sent + lengths()).min(self.times.len());
            frames.clone().for_each(|frame| self.with_frame(frame, |frame| sender.push(frame)).unwrap());
            let bytes = written(|output| sender.packet(output)).unwrap();
            sent = frames.end;
            packets.push(Packet { bytes, sync: written(|output| sender.sync(output)).unwrap(), frames });
        }
        Stream { header, packets }
    }

    /// Holds a receiver's poses for a frame to the bounds, in each number type that it plays in.
    #[track_caller]
    pub fn check_received(&self, receiver: &mut Receiver<'_>, frame: usize) {
        let (info, time) = (receiver.info().unwrap(), self.times[frame]);
        let bounds = [info.position_error, info.rotation_error];
        let (shown, poses) = received::<f32>(receiver, time);
        assert_eq!(shown, time);
        self.check_frame(frame, &poses, bounds);
        if info.plays_fixed {
            self.check_frame(frame, &received::<Q16>(receiver, time).1, bounds);
        }
    }
}

fn leaked(size: usize) -> &'static mut [MaybeUninit<u8>] {
    Box::leak(Box::new_uninit_slice(size))
}

pub fn sender(options: &SenderOptions, recording: &EncoderOptions) -> Sender<'static> {
    Sender::new(options, recording, leaked(sender_scratch_size(options))).unwrap()
}

/// One that keeps names, and as much as fits the history.
pub fn receiver(bodies: usize, milliseconds: u32, bytes: u32) -> Receiver<'static> {
    let mut options = ReceiverOptions::new(bodies as u32);
    (options.history_milliseconds, options.history_bytes, options.name_bytes) = (milliseconds, bytes, 16);
    Receiver::new(&options, leaked(receiver_scratch_size(&options))).unwrap()
}

/// The tick that the poses are for, and the poses.
pub fn received<S: Playback>(receiver: &mut Receiver<'_>, time: i64) -> (i64, Vec<Pose<S>>) {
    let bodies = receiver.info().unwrap().bodies as usize;
    let (mut positions, mut rotations, mut present) =
        (vec![[S::ONE; 3]; bodies], vec![[S::ONE; 4]; bodies], vec![9; bodies]);
    let shown = receiver.poses(time, positions.as_mut_slice().into(), rotations.as_mut_slice().into()).unwrap();
    receiver.presence(time, present.as_mut_slice().into()).unwrap();
    let pose = |body: usize| Pose { position: positions[body], rotation: rotations[body], present: present[body] == 1 };
    (shown, (0..bodies).map(pose).collect())
}

pub fn clip_of(receiver: &mut Receiver<'_>, times: RangeInclusive<i64>) -> Result<Vec<u8>, Error> {
    let mut scratch = Box::new_uninit_slice(ring_scratch_size(receiver.info().map_or(1, |info| info.bodies)));
    written(|output| receiver.clip(times.clone(), &mut scratch, output))
}

/// A wild scene and its bounds, of every size that the number types allow.
pub fn wild_case(seed: u64, frames: usize) -> (Scene, EncoderOptions) {
    let mut random = Random(seed);
    let (size, error) =
        random.pick(&[(5.0, 0.001), (5.0, 0.05), (1500.0, 0.001), (0.01, 1e-7), (3e4, 0.1), (20.0, 6e-5)]);
    let scene =
        Scene::wild(seed, frames, random.pick(&[1, 3, 20]), size).with_teleports(seed, random.pick(&[30.0, 1e9]));
    (scene, bounds(error, random.pick(&[0.005, 0.1, 0.1, 5.0, 90.0])))
}
