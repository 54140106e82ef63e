//! Sending and receiving, beside a clip that is flushed for each packet.

use std::hint::black_box;

use gabion_core::Q16;
use gabion_core::motion::{self, Encoder, EncoderOptions, Playback, Receiver, ReceiverOptions, Sender, SenderOptions};

use crate::common::{Bench, Cost, compare, growth, note};
use crate::frames::Frames;

const PACKETS_PER_SECOND: i64 = 20;
const RING_SECONDS: u32 = 5;
/// Five seconds of debris take under a third of this.
const RING_BYTES_PER_BODY: u32 = 256;
const FLUSHED: &str = "a clip flushed as often";

fn sender_options(frames: &Frames) -> SenderOptions {
    let mut options = SenderOptions::new(frames.bodies as u32);
    options.packet_frames = (7_200_000 / PACKETS_PER_SECOND / frames.times[1]).max(1) as u32;
    options
}

fn receiver_options(frames: &Frames) -> ReceiverOptions {
    let mut options = ReceiverOptions::new(frames.bodies as u32);
    (options.history_milliseconds, options.history_bytes) = (1000 * RING_SECONDS, RING_BYTES_PER_BODY * options.bodies);
    options
}

/// Whether a packet ends with this frame.
fn closes_packet(frames: &Frames, index: usize) -> bool {
    (index + 1).is_multiple_of(sender_options(frames).packet_frames as usize) || index + 1 == frames.times.len()
}

/// The header and each packet, and a sync packet after the last.
fn send(frames: &Frames) -> (Vec<Vec<u8>>, Vec<u8>) {
    let options = sender_options(frames);
    let (mut scratch, mut output) = (Box::new_uninit_slice(motion::sender_scratch_size(&options)), vec![0; 1 << 20]);
    let mut sender = Sender::new(&options, &EncoderOptions::default(), &mut scratch).expect("the options are valid");
    let mut written = |write: &mut dyn FnMut(&mut [u8]) -> Result<usize, _>| {
        let size = write(&mut output).expect("the output has room");
        output[..size].to_vec()
    };
    let mut packets = vec![written(&mut |output| sender.sync(output))];
    for index in 0..frames.times.len() {
        sender.push(&frames.to_record(index)).expect("the frame is valid");
        packets.extend(closes_packet(frames, index).then(|| written(&mut |output| sender.packet(output))));
    }
    (packets, written(&mut |output| sender.sync(output)))
}

/// The bytes of a clip that is flushed wherever a packet ends.
fn flush(frames: &Frames) -> usize {
    let bodies = frames.bodies as u32;
    let mut scratch = Box::new_uninit_slice(motion::encoder_scratch_size(bodies));
    let mut encoder = Encoder::new(bodies, &EncoderOptions::default(), &mut scratch).expect("the options are valid");
    let (mut output, mut size) = (vec![0; motion::encoder_output_size(bodies)], 0);
    for index in 0..frames.times.len() {
        size += encoder.push(&frames.to_record(index), &mut output).expect("the frame is valid");
        size += if closes_packet(frames, index) { encoder.flush(&mut output).expect("the output has room") } else { 0 };
    }
    size
}

/// Takes each packet and plays a little before each of its frames. Then `finally` gets the receiver.
fn receive<S: Playback>(frames: &Frames, packets: &[Vec<u8>], finally: impl FnOnce(&mut Receiver<'_>)) {
    let options = receiver_options(frames);
    let mut scratch = Box::new_uninit_slice(motion::receiver_scratch_size(&options));
    let mut receiver = Receiver::new(&options, &mut scratch).expect("the options are valid");
    let (mut positions, mut rotations) = (vec![[S::ZERO; 3]; frames.bodies], vec![[S::ZERO; 4]; frames.bodies]);
    receiver.receive(&packets[0]).expect("the header");
    for (packet, times) in packets[1..].iter().zip(frames.times.chunks(sender_options(frames).packet_frames as usize)) {
        receiver.receive(packet).expect("the next packet");
        for time in times {
            receiver
                .poses(time - 1000, positions.as_mut_slice().into(), rotations.as_mut_slice().into())
                .expect("room");
            black_box((&positions, &rotations));
        }
    }
    finally(&mut receiver);
}

fn note_sizes(name: &str, frames: &Frames) {
    let (packets, sync) = send(frames);
    let (bytes, flushed) = (packets.iter().map(Vec::len).sum::<usize>(), flush(frames));
    note(
        &format!("stream: {name}"),
        format_args!("{bytes} bytes, and {flushed} as {FLUSHED}; a sync packet is {}", sync.len()),
    );
}

/// Gives the costs of sending and of receiving.
fn run_crowd(bench: &mut Bench, bodies: usize) -> [Option<Cost>; 2] {
    let (name, frames) = (format!("debris, {bodies} bodies"), &Frames::debris(600, bodies));
    let job = |what: &str| format!("motion/stream/{what}/{bodies}");
    let row = |what: &str| format!("{what}: {name}");
    let each_frame = |seconds: f64| seconds * 1e6 / frames.times.len() as f64;
    let (packets, _) = send(frames);
    let sender_bytes = motion::sender_scratch_size(&sender_options(frames));
    let receiver_bytes = motion::receiver_scratch_size(&receiver_options(frames));

    let sending = bench.time(&job("send"), || send(frames));
    compare(&row("send"), sending, FLUSHED, bench.time_only(&job("flush"), || flush(frames)));
    let receiving = bench.time(&job("receive"), || receive::<f32>(frames, &packets, |_| ()));
    let fixed = bench.time(&job("receive in Q16.16"), || receive::<Q16>(frames, &packets, |_| ()));
    compare(&row("receive and play in Q16.16"), fixed, "f32", receiving);
    for (what, seconds, bytes) in [("send", sending, sender_bytes), ("receive and play", receiving, receiver_bytes)] {
        seconds.inspect(|seconds| {
            note(&row(what), format_args!("{:.1} µs a frame, in {bytes} bytes", each_frame(*seconds)))
        });
    }

    let scratch_bytes = motion::ring_scratch_size(bodies as u32);
    let (mut scratch, mut output) = (Box::new_uninit_slice(scratch_bytes), vec![0; 1024 * bodies]);
    receive::<f32>(frames, &packets, |receiver| {
        let mut clip = || receiver.clip(i64::MIN..=i64::MAX, &mut scratch, &mut output).expect("the output has room");
        if let Some(seconds) = bench.time(&job("ring"), &mut clip) {
            let figures = format!("{:.2} ms for {} bytes, in {scratch_bytes} of scratch", seconds * 1e3, clip());
            note(&row(&format!("clip of the last {RING_SECONDS} seconds")), figures);
            note_sizes(&name, frames);
        }
    });
    [Cost::new(sending, sender_bytes), Cost::new(receiving, receiver_bytes)]
}

pub fn run(bench: &mut Bench, recordings: &[(String, Frames)]) {
    for (name, frames) in recordings.iter().filter(|(name, _)| bench.wants(&format!("motion/stream/size/{name}"))) {
        note_sizes(name, frames);
    }
    let [usual, tenfold] = [500, 5000].map(|bodies| run_crowd(bench, bodies));
    growth("send: debris", "bodies", [usual[0], tenfold[0]]);
    growth("receive and play: debris", "bodies", [usual[1], tenfold[1]]);
}
