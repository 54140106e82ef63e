//! The program that `seek` builds against version 1.0.0. It works on the files of its current folder.
//!
//! | Argument | Reads | Prints |
//! |---|---|---|
//! | `record` | `times`, `positions`, `rotations`, and writes `clip` | the bytes |
//! | `seek` | `clip` | the seconds of each way to seek |

use std::fs;

use crate::common::read_numbers;
use crate::seeker::{record, time_seeks};

pub fn main() {
    match &*std::env::args().nth(1).expect("a job") {
        "record" => {
            let (positions, rotations) =
                (read_numbers("positions", f32::from_le_bytes), read_numbers("rotations", f32::from_le_bytes));
            let clip =
                record(&read_numbers("times", i64::from_le_bytes), positions.as_chunks().0, rotations.as_chunks().0);
            fs::write("clip", &clip).expect("room for the clip");
            println!("{}", clip.len());
        }
        "seek" => time_seeks(&fs::read("clip").expect("a clip")).iter().for_each(|seconds| println!("{seconds}")),
        job => panic!("no such job: {job}"),
    }
}
