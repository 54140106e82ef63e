//! What a report says of a mesh that the voxelizer repaired.

use std::array::from_fn;

use gabion_core::voxel::Report;
use gabion_formats::mesh::Mesh;
use serde_json::json;

/// The share of its bounds that a mesh must enclose, facing inwards, to be taken for a room or for corridors.
const MIN_ROOM_SHARE: f64 = 0.02;

pub fn mesh_report(report: &Report) -> serde_json::Value {
    json!({
        "open_edges": report.open_edges,
        "duplicate_faces": report.duplicate_faces,
        "flipped_faces": report.flipped_faces,
        "sheets": report.sheets,
        "overlapping_parts": report.overlapping_parts,
        "thin_voxels": report.thin_voxels,
    })
}

/// Most models have open edges, sheets, doubled faces or parts that overlap, and the voxelizer mends those as their
/// makers meant. Only the user knows whether a shell that it turned outwards and filled was meant to be hollow.
pub fn mesh_warnings(mesh: &Mesh, report: &Report) -> Vec<String> {
    let filled_a_room = report.open_edges > 0 && report.flipped_faces > 0 && inward_share(mesh) > MIN_ROOM_SHARE;
    Vec::from_iter(filled_a_room.then(|| {
        "the mesh faces inwards and is nearly closed, so it counts as solid; if it is a room, give its walls a thickness"
            .to_owned()
    }))
}

/// The volume in front of the faces, as a share of the mesh's bounds. It is negative if they face outwards.
fn inward_share(mesh: &Mesh) -> f64 {
    let [low, high] = mesh.bounds();
    let from_centre = |index: u32| -> [f64; 3] {
        from_fn(|axis| (mesh.positions[index as usize][axis] - low[axis]) / (high[axis] - low[axis]) - 0.5)
    };
    let cone = |[a, b, c]: [[f64; 3]; 3]| {
        (0..3).map(|i| a[i] * (c[(i + 1) % 3] * b[(i + 2) % 3] - c[(i + 2) % 3] * b[(i + 1) % 3])).sum::<f64>() / 6.0
    };
    mesh.triangles.iter().map(|triangle| cone(triangle.map(from_centre))).sum()
}
