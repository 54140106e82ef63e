//! What a report says of a mesh that the voxelizer repaired.

use gabion_core::voxel::Report;
use serde_json::json;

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

/// What the voxelizer met, and what it did about it.
pub fn mesh_warnings(report: &Report) -> Vec<String> {
    let counted = [
        (report.open_edges, "the mesh is not closed (open edges: #); what it nearly encloses counts as solid"),
        (report.sheets, "wide-open parts or single-sided sheets (#) are kept at least one voxel thick"),
        (report.duplicate_faces, "duplicate faces (#) count once"),
        (report.flipped_faces, "flipped faces (#) were turned"),
        (report.overlapping_parts.into(), "parts pass through each other; their union counts as solid"),
    ];
    counted
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, text)| text.replace('#', &count.to_string()))
        .collect()
}
