//! Decides whether the shape comes out right although a file requires an extension.

use crate::mesh::words::quote;
use crate::{Error, Result};

/// These change the shape, and the reader follows them.
const APPLIED: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_mesh_primitive_restart",
    "EXT_meshopt_compression",
    "KHR_accessor_float64",
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
];

/// An extension with one of these in its name leaves the triangles at rest as they are.
const HARMLESS: &[&[&str]] = &[
    // Looks. A node with levels of detail holds the finest itself.
    &["material", "texture", "light", "technique", "image", "MSFT_packing", "MSFT_lod", "outline", "edge_visibility"],
    // What is not a surface.
    &["camera", "viewport", "audio", "sound", "MPEG_media", "gaussian_splatting"],
    // What happens later.
    &["animation", "interactivity", "hoverability", "selectability", "physics", "colli", "implicit_shapes", "VRM"],
    // Notes for other programs.
    &["metadata", "xmp", "_features", "bim_data", "mesh_manifold", "single_root", "OMI_", "hubs_components"],
];

pub(super) fn check_required(extensions: &[String]) -> Result<()> {
    let is_harmless = |name: &str| HARMLESS.iter().copied().flatten().any(|topic| name.contains(topic));
    match extensions.iter().find(|name| !APPLIED.contains(&name.as_str()) && !is_harmless(name)) {
        None => Ok(()),
        Some(name) => Err(Error::new(format!(
            "the file needs the glTF extension {}, which is not supported and may change the shape: export it again without",
            quote(name)
        ))),
    }
}
