//! The C calls of shapes, on any triangles and options. Whatever parts come back must keep their promises.
#![no_main]

use arbitrary::Arbitrary;
use gabion_ffi::shapes::*;
use gabion_ffi::status::gabion_status::{GABION_INTERNAL, GABION_OK, GABION_SCRATCH_TOO_SMALL};
use gabion_ffi::voxel::gabion_mesh_f32;
use gabion_fuzz::Number;
use libfuzzer_sys::fuzz_target;

/// Jobs that ask for more are fine, but too slow to fuzz.
const MOST_SCRATCH: usize = 1_000_000;

#[derive(Arbitrary, Debug)]
struct Input {
    choices: [u8; 7],
    /// Any spacing, in place of a coarse one.
    spacing: Option<Number>,
    target_iou: Option<Number>,
    tolerance: Option<Number>,
    transform: Option<[Number; 12]>,
    vertices: [[Number; 3]; 12],
    triangles: Vec<[u8; 3]>,
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f64 {
    (0..3).map(|axis| f64::from(a[axis]) * f64::from(b[axis])).sum()
}

/// Whether a triangle is so wide that it surely counts.
fn has_area(corners: [[f32; 3]; 3], spacing: f32) -> bool {
    let [u, v] = [1, 2].map(|to| std::array::from_fn(|axis| corners[to][axis] - corners[0][axis]));
    let spread = dot(u, u) * dot(v, v) - dot(u, v).powi(2);
    spread > 1e-4 * (dot(u, u) + dot(v, v)).powi(2) && spread > f64::from(spacing).powi(4) * 1e-4
}

fn check_part(part: &gabion_shapes_part_f32, options: &gabion_shapes_options_f32) {
    let (vertices, faces) = (&part.vertices[..part.vertex_count as usize], &part.faces[..part.face_count as usize]);
    assert!(vertices.len() >= 4 && faces.len() >= 4);
    assert!(vertices.as_flattened().iter().all(|value| value.is_finite()));

    let slack = 1e-3 * vertices.iter().map(|&vertex| dot(vertex, vertex).sqrt()).fold(0.0, f64::max);
    let mut corner_count = 0;
    for face in faces {
        let height = |vertex: &[f32; 3]| dot(face.normal, *vertex) - f64::from(face.offset);
        let corners = &part.corners[face.first_corner.into()..][..face.corner_count.into()];
        assert!((dot(face.normal, face.normal) - 1.0).abs() < 1e-4, "a normal is not of unit length");
        assert!(vertices.iter().all(|vertex| height(vertex) <= slack), "a part is not convex");
        assert!(vertices.iter().any(|vertex| height(vertex) < 0.0), "a part is flat");
        assert!(corners.len() >= 3 && corners.iter().all(|&corner| height(&vertices[usize::from(corner)]) >= -slack));
        corner_count += corners.len();
    }
    assert_eq!(2 * (vertices.len() + faces.len()), corner_count + 4, "the faces do not close");

    let gabion_shapes_box_f32 { center, half_size, rotation } = part.oriented_box;
    if options.kind == GABION_SHAPES_BOX {
        assert_eq!((vertices.len(), faces.len()), (8, 6));
        assert!(center.iter().chain(&half_size).all(|value| value.is_finite()));
        assert!(half_size.iter().all(|&half| half > 0.0));
        assert!((rotation.iter().map(|value| value * value).sum::<f32>() - 1.0).abs() < 1e-4);
    } else {
        assert!(faces.len() <= options.max_faces as usize);
        assert_eq!((center, half_size, rotation), Default::default());
    }
}

fuzz_target!(|input: Input| {
    let vertices = input.vertices.map(|vertex| vertex.map(Number::f32));
    let indices: Vec<u16> = input.triangles.iter().flatten().map(|&index| u16::from(index) * 12 / 255).collect();
    let transform = input.transform.map(|rows| rows.map(Number::f32));
    let mesh = gabion_mesh_f32 {
        vertices: vertices.as_ptr().cast(),
        vertex_count: vertices.len(),
        vertex_stride: 0,
        indices: indices.as_ptr().cast(),
        index_count: indices.len(),
        index_size: 2,
        transform: transform.as_ref().map_or(std::ptr::null(), |rows| rows.as_ptr()),
    };
    let [kind, max_faces, max_parts, enclose, effort, coarseness, capacity] = input.choices.map(u32::from);
    let options = gabion_shapes_options_f32 {
        size: size_of::<gabion_shapes_options_f32>() as u32,
        kind: kind % 2,
        max_faces: max_faces % 40,
        max_parts: max_parts % 6,
        enclose: enclose % 2,
        effort: effort / 224,
        spacing: input.spacing.map_or(0.3 + coarseness as f32 / 256.0, Number::f32),
        target_iou: input.target_iou.map_or(0.0, Number::f32),
        tolerance: input.tolerance.map_or(0.0, Number::f32),
    };
    let capacity = capacity as usize % 9;
    let most = if options.max_parts == 0 { capacity } else { options.max_parts as usize };
    let (mut parts, mut count) = (Vec::with_capacity(capacity), 0);

    // SAFETY: every pointer names a live buffer of the stated size, and a report is plain numbers.
    let report = unsafe {
        let size = gabion_shapes_fit_scratch_size_f32(&mesh, 1, &options, capacity);
        if size > MOST_SCRATCH {
            return;
        }
        let mut report: gabion_shapes_report_f32 = std::mem::zeroed();
        report.size = size_of_val(&report) as u32;
        let mut scratch = Box::<[u8]>::new_uninit_slice(size + 1);
        let (scratch, out) = (scratch[1..].as_mut_ptr().cast(), parts.as_mut_ptr());
        let status = gabion_shapes_fit_f32(&mesh, 1, &options, scratch, size, out, capacity, &mut count, &mut report);
        assert!(status != GABION_SCRATCH_TOO_SMALL && status != GABION_INTERNAL, "{status:?}");
        if status != GABION_OK {
            return;
        }
        assert!((1..=most).contains(&count), "{count} parts for {options:?}");
        parts.set_len(count);
        report
    };
    parts.iter().for_each(|part| check_part(part, &options));
    assert!((0.0..=1.0).contains(&report.iou) && (0.0..=1.0).contains(&report.covered) && report.excess >= 0.0);
    if options.enclose == 1 && transform.is_none() {
        let holds = |point: [f32; 3], part: &gabion_shapes_part_f32| {
            part.faces[..part.face_count as usize].iter().all(|face| dot(face.normal, point) <= f64::from(face.offset))
        };
        for corners in indices.as_chunks().0.iter().map(|three: &[u16; 3]| three.map(|at| vertices[usize::from(at)])) {
            let is_held = |&corner: &[f32; 3]| parts.iter().any(|part| holds(corner, part));
            assert!(!has_area(corners, report.spacing) || corners.iter().all(is_held), "{corners:?} is left out");
        }
    }
});
