//! One body played alone, beside all of them and beside samples of it.

use std::hint::black_box;

use gabion_core::motion::{Clip, Cursor, cursor_scratch_size};

use crate::common::{Bench, compare};

/// `all` is the seconds that a cursor over all bodies takes for `times`.
pub fn run(bench: &mut Bench, name: &str, clip: &Clip<'_>, times: &[i64], all: Option<f64>) {
    // Bodies that never move would flatter it.
    let keys = |body: &u32| clip.position_keys(*body).count() + clip.rotation_keys(*body).count();
    let body = (0..clip.body_count()).max_by_key(keys).expect("a body");
    let mut scratch = Box::new_uninit_slice(cursor_scratch_size(1));
    let mut cursor = Cursor::of_bodies(clip, body..body + 1, &mut scratch).expect("the scratch is as asked");
    let (mut position, mut rotation) = ([[0f32; 3]], [[0f32; 4]]);
    let alone = bench.time(&format!("motion/alone/cursor/{name}"), || {
        for &time in times {
            cursor.poses(time, position.as_mut_slice().into(), rotation.as_mut_slice().into()).expect("room");
            black_box((&position, &rotation));
        }
    });
    let samples = bench.time(&format!("motion/alone/samples/{name}"), || {
        times.iter().for_each(|&time| _ = black_box(clip.sample::<f32>(body, time)));
    });
    let row = format!("play the busiest body alone: {name}");
    compare(&row, alone, &format!("all {}", clip.body_count()), all);
    compare(&row, alone, "samples of it", samples);
}
