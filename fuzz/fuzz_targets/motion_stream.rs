//! Sends any motion with any options, and loses some packets. Every frame that arrives must be within the bounds and
//! have its labels: at the receiver, in its ring's clip, and in a part of that. So must a part of the encoder's clip.
#![no_main]

use arbitrary::Arbitrary;
use gabion_core::motion::*;
use gabion_core::{Error, Q16};
use gabion_fuzz::motion::{NAME_BYTES, check_pose, clip_of, received, receiver, trimmed, written};

const BODIES: usize = 2;
const NAME: &[u8; NAME_BYTES as usize] = b"splinter";

#[derive(Arbitrary, Debug)]
struct Input {
    bounds: [f32; 2],
    time: i64,
    position: [f32; 3],
    history: (u16, u16),
    /// Where the trims start and end, in 256ths of the frames.
    cuts: [u8; 2],
    stretches: Vec<Stretch>,
}

/// Some frames, before which one body changes its course.
#[derive(Arbitrary, Debug)]
struct Stretch {
    frames: u8,
    interval: u32,
    interval_shift: u8,
    packet_frames: u8,
    loses_first_packet: bool,
    body: u8,
    flags: u8,
    label: Option<u8>,
    rates: [i8; 7],
    scale: u8,
}

#[derive(Clone, Copy)]
struct Body {
    numbers: [f32; 7],
    rates: [f32; 7],
    flags: u8,
    label: Option<u8>,
}

impl Body {
    fn steer(&mut self, stretch: &Stretch, position_error: f32) {
        let scales =
            [position_error * (1 << (stretch.scale % 16)) as f32 / 64.0, 0.02 / (1 << (stretch.scale / 16)) as f32];
        self.rates = std::array::from_fn(|k| f32::from(stretch.rates[k]) * scales[usize::from(k >= 3)]);
        self.flags = stretch.flags & (ABSENT | TOUCHING | TELEPORTED);
    }

    fn step(&mut self) {
        (0..7).for_each(|k| self.numbers[k] += self.rates[k] * self.numbers[3 + (k + 1) % 4]);
        let length = self.numbers[3..].iter().map(|part| part * part).sum::<f32>().sqrt();
        self.numbers[3..].iter_mut().for_each(|part| *part /= length);
    }

    fn recorded(&self) -> Option<[f32; 7]> {
        (self.flags & ABSENT == 0).then_some(self.numbers)
    }
}

/// A frame that was taken.
type Truth = (i64, [Body; BODIES]);

fn label(body: u32, id: u8) -> Label<'static> {
    Label { body, id: id.into(), name: &NAME[..usize::from(id) % (NAME.len() + 1)] }
}

fn check_received(receiver: &mut Receiver<'_>, (time, bodies): &Truth, bounds: [f32; 2]) {
    let (shown, poses) = received::<f32>(receiver, *time).unwrap();
    assert_eq!(shown, *time);
    let fixed = receiver.info().unwrap().plays_fixed.then(|| received::<Q16>(receiver, *time).unwrap().1);
    for (number, body) in bodies.iter().enumerate() {
        check_pose(&poses[number], body.recorded(), bounds);
        fixed.iter().for_each(|poses| check_pose(&poses[number], body.recorded(), bounds));
        assert_eq!(receiver.label(number as u32, *time), body.label.map(|id| label(number as u32, id)));
    }
}

fn check_clip(bytes: &[u8], frames: &[Truth], bounds: [f32; 2]) {
    let clip = Clip::open(bytes).unwrap();
    assert_eq!(clip.frame_count() as usize, frames.len());
    for ((time, bodies), frame) in frames.iter().zip(0..) {
        assert_eq!(clip.frame_time(frame), Some(*time));
        for (body, number) in bodies.iter().zip(0..) {
            check_pose(&clip.sample::<f32>(number, *time).unwrap(), body.recorded(), bounds);
            if clip.plays_fixed() {
                check_pose(&clip.sample::<Q16>(number, *time).unwrap(), body.recorded(), bounds);
            }
            assert_eq!(clip.label(number, *time), body.label.map(|id| label(number, id)));
        }
    }
}

fn check_trim(bytes: &[u8], frames: &[Truth], input: &Input) {
    let [a, b] = input.cuts.map(|cut| usize::from(cut) * frames.len() / 256);
    let (first, last) = (a.min(b), a.max(b));
    let part = trimmed(&Clip::open(bytes).unwrap(), frames[first].0..=frames[last].0).unwrap();
    check_clip(&part, &frames[first..=last], input.bounds);
}

/// A sender and an encoder of the same frames, and a receiver.
struct Link<'a> {
    sender: Sender<'a>,
    encoder: Encoder<'a>,
    receiver: Receiver<'a>,
    bounds: [f32; 2],
    output: Vec<u8>,
    clip: Vec<u8>,
    pushed: Vec<Truth>,
    /// How many of those are in closed packets.
    sent: usize,
    arrived: Vec<Truth>,
}

impl Link<'_> {
    /// Says whether the frame was taken.
    fn push(&mut self, (time, bodies): Truth, label: Option<Label<'_>>) -> bool {
        let positions = bodies.map(|body| *body.numbers.first_chunk().unwrap());
        let rotations = bodies.map(|body| *body.numbers.last_chunk().unwrap());
        let flags = &bodies.map(|body| body.flags);
        let frame = Frame { time, positions: positions[..].into(), rotations: rotations[..].into(), flags };
        let mut outcome = self.sender.push_labelled(&frame, label);
        if outcome.is_err_and(|error| error.cause == Error::Full) {
            self.send(false);
            outcome = self.sender.push_labelled(&frame, label);
        }
        let encoded = self.encoder.push_labelled(&frame, label, &mut self.output);
        assert_eq!(encoded.map(|size| self.clip.extend(&self.output[..size])), outcome);
        self.pushed.extend(outcome.ok().map(|()| (time, bodies)));
        outcome.is_ok()
    }

    /// Closes the packet. A sync packet mends its loss.
    fn send(&mut self, is_lost: bool) {
        let packet = written(|output| self.sender.packet(output)).unwrap();
        let frames = &self.pushed[std::mem::replace(&mut self.sent, self.pushed.len())..];
        assert_eq!(packet.is_empty(), frames.is_empty());
        let Some(last) = frames.len().checked_sub(1) else { return };
        let packet = if is_lost { written(|output| self.sender.sync(output)).unwrap() } else { packet };
        self.receiver.receive(&packet).unwrap();

        let (frames, start) = (&frames[if is_lost { last } else { 0 }..], self.receiver.info().unwrap().start_time);
        self.arrived.extend(frames);
        self.arrived.retain(|(time, _)| *time >= start);
        for frame in frames.iter().filter(|(time, _)| *time >= start) {
            check_received(&mut self.receiver, frame, self.bounds);
        }
    }

    fn run(&mut self, input: &Input) {
        let ([x, y, z], mut time) = (input.position, input.time);
        let mut bodies = [Body { numbers: [x, y, z, 0.0, 0.0, 0.0, 1.0], rates: [0.0; 7], flags: 0, label: None }; _];
        for stretch in input.stretches.iter().take(24) {
            let (number, mut is_lost) = (usize::from(stretch.body) % BODIES, stretch.loses_first_packet);
            let mut id = stretch.label;
            bodies[number].steer(stretch, input.bounds[0]);
            for _ in 0..stretch.frames {
                time = time.wrapping_add(i64::from(stretch.interval) << 3 >> (stretch.interval_shift % 32));
                bodies.iter_mut().for_each(Body::step);
                let mut labelled = bodies;
                labelled[number].label = id.or(bodies[number].label);
                if self.push((time, labelled), id.take().map(|id| label(number as u32, id))) {
                    bodies = labelled;
                }
                bodies[number].flags &= !TELEPORTED;
                if self.pushed.len() - self.sent > stretch.packet_frames.into() {
                    self.send(std::mem::take(&mut is_lost));
                }
            }
        }
        self.send(false);
    }
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let (mut options, mut recording) = (SenderOptions::new(BODIES as u32), EncoderOptions::default());
    (options.packet_frames, options.name_bytes) = (100, NAME_BYTES);
    [recording.position_error, recording.rotation_error] = input.bounds;
    let sizes = [sender_scratch_size(&options), encoder_scratch_size(options.bodies)];
    let ([mut first, mut second], mut third) = (sizes.map(Box::new_uninit_slice), Vec::new());
    let Ok(sender) = Sender::new(&options, &recording, &mut first) else { return };
    let mut receiver =
        receiver(options.bodies, (u32::from(input.history.0).pow(2), input.history.1.into()), &mut third);
    receiver.receive(&written(|output| sender.sync(output)).unwrap()).unwrap();
    let mut link = Link {
        sender,
        encoder: Encoder::new(options.bodies, &recording, &mut second).unwrap(),
        receiver,
        bounds: input.bounds,
        output: vec![0; encoder_output_size(options.bodies)],
        clip: Vec::new(),
        pushed: Vec::new(),
        sent: 0,
        arrived: Vec::new(),
    };
    link.run(&input);
    if link.pushed.is_empty() {
        return;
    }

    let ring = clip_of(&mut link.receiver, i64::MIN..=i64::MAX).unwrap();
    check_clip(&ring, &link.arrived, input.bounds);
    check_trim(&ring, &link.arrived, &input);
    link.clip.extend(written(|output| link.encoder.finish(output)).unwrap());
    check_trim(&link.clip, &link.pushed, &input);
});
