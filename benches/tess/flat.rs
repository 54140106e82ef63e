//! A whole flat map, without flips and with them.

use gabion_core::Q16;
use gabion_formats::tess::Map;

use crate::common::{Bench, beside_floor, compare, note, size};
use crate::job::Job;
use crate::peers::{self, Call};

/// The command's default.
const GRID: u32 = 256;
/// A triangle with a smaller angle, in degrees, is a sliver.
const SLIVER_ANGLE: f64 = 5.0;

type Peer<'a> = (&'a str, &'a mut dyn FnMut() -> usize);

pub fn whole(bench: &mut Bench, name: &str, map: &Map) {
    let mut job = Job::<f32>::of_map(map, GRID);
    let peers: &mut [Peer<'_>] = &mut [
        ("i_triangle", &mut peers::i_triangle(map, Call::Checked)),
        ("i_triangle, unchecked", &mut peers::i_triangle(map, Call::Unchecked)),
        ("earcut", &mut peers::earcut(map)),
    ];
    let ours = beside_peers(bench, name, &mut job, peers);
    beside_floor(name, ours, bench.time_only(&format!("tess/{name}/floor"), || job.floor()));
    let fixed_point = format!("{name}, in Q16.16");
    compare(&fixed_point, Job::<Q16>::of_map(map, GRID).time(bench, &fixed_point), "in `f32`", ours);
}

pub fn delaunay(bench: &mut Bench, name: &str, map: &Map) {
    let mut job = Job::<f32>::of_map(map, GRID);
    job.options.delaunay = true;
    let peers: &mut [Peer<'_>] = &mut [
        ("i_triangle, with flips", &mut peers::i_triangle(map, Call::Delaunay)),
        ("spade", &mut peers::spade(map)),
    ];
    beside_peers(bench, &format!("{name}, with flips"), &mut job, peers);
}

/// Gives our time.
fn beside_peers(bench: &mut Bench, name: &str, job: &mut Job<'_, f32>, peers: &mut [Peer<'_>]) -> Option<f64> {
    let ours = job.time(bench, name)?;
    let (slivers, scratch) = (100.0 * sliver_share(job), size(job.scratch_bytes()));
    note(name, format_args!("{} triangles, {slivers:.1}% slivers, {scratch} of scratch", job.triangles.len()));
    for (peer, run) in peers {
        let seconds = bench.time_only(&format!("tess/{name}/{peer}"), &mut *run);
        compare(name, Some(ours), &format!("{peer}: {} triangles", run()), seconds);
    }
    Some(ours)
}

fn sliver_share(job: &Job<'_, f32>) -> f64 {
    let slivers = job.triangles.iter().filter(|triangle| {
        let [a, b, c] = triangle.vertices.map(|index| job.vertices[index as usize].map(f64::from));
        let mut sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to[0] - from[0]).hypot(to[1] - from[1]));
        sides.sort_by(f64::total_cmp);
        // The smallest angle lies between the two longest sides.
        let double_area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
        double_area < SLIVER_ANGLE.to_radians().sin() * sides[1] * sides[2]
    });
    slivers.count() as f64 / job.triangles.len() as f64
}
