//! Edits of a live world's voxels.

use core::ffi::c_void;

use gabion_core::Q16;

use super::bake::{gabion_nav_bake_options, tiling};
use super::live::{change, gabion_nav_live};
use super::world::{gabion_nav_world, opened};
use crate::edge;
use crate::status::gabion_status;
use crate::types::{gabion_aabb_f32, gabion_aabb_q16, gabion_q16};
use crate::voxel::{
    self, gabion_grid, gabion_lattice_f32, gabion_lattice_q16, gabion_mesh_f32, gabion_mesh_q16, gabion_window,
};

/// Blocks the voxels whose centres a box holds. An inside-out box is `GABION_INVALID_OPTION`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_fill_box_f32(
    live: *mut gabion_nav_live,
    bounds: *const gabion_aabb_f32,
    needed: *mut usize,
) -> gabion_status {
    unsafe { change(live, needed, |live| Ok(live.fill_box::<f32>(edge::input(bounds.cast())?)?)) }
}

/// `gabion_nav_live_fill_box_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_fill_box_q16(
    live: *mut gabion_nav_live,
    bounds: *const gabion_aabb_q16,
    needed: *mut usize,
) -> gabion_status {
    unsafe { change(live, needed, |live| Ok(live.fill_box::<Q16>(edge::input(bounds.cast())?)?)) }
}

/// Like `gabion_nav_live_fill_box_f32`, but frees the voxels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_carve_box_f32(
    live: *mut gabion_nav_live,
    bounds: *const gabion_aabb_f32,
    needed: *mut usize,
) -> gabion_status {
    unsafe { change(live, needed, |live| Ok(live.carve_box::<f32>(edge::input(bounds.cast())?)?)) }
}

/// `gabion_nav_live_carve_box_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_carve_box_q16(
    live: *mut gabion_nav_live,
    bounds: *const gabion_aabb_q16,
    needed: *mut usize,
) -> gabion_status {
    unsafe { change(live, needed, |live| Ok(live.carve_box::<Q16>(edge::input(bounds.cast())?)?)) }
}

/// Blocks the voxels whose centres lie within `radius` of `centre` (three numbers).
///
/// A radius, or a centre's distance from the world's origin, of 2^20 voxels is `GABION_OUT_OF_RANGE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_fill_sphere_f32(
    live: *mut gabion_nav_live,
    centre: *const f32,
    radius: f32,
    needed: *mut usize,
) -> gabion_status {
    unsafe { change(live, needed, |live| Ok(live.fill_sphere(*edge::point(centre)?, radius)?)) }
}

/// `gabion_nav_live_fill_sphere_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_fill_sphere_q16(
    live: *mut gabion_nav_live,
    centre: *const gabion_q16,
    radius: gabion_q16,
    needed: *mut usize,
) -> gabion_status {
    unsafe { change(live, needed, |live| Ok(live.fill_sphere(*edge::point(centre.cast())?, Q16(radius))?)) }
}

/// Like `gabion_nav_live_fill_sphere_f32`, but frees the voxels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_carve_sphere_f32(
    live: *mut gabion_nav_live,
    centre: *const f32,
    radius: f32,
    needed: *mut usize,
) -> gabion_status {
    unsafe { change(live, needed, |live| Ok(live.carve_sphere(*edge::point(centre)?, radius)?)) }
}

/// `gabion_nav_live_carve_sphere_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_carve_sphere_q16(
    live: *mut gabion_nav_live,
    centre: *const gabion_q16,
    radius: gabion_q16,
    needed: *mut usize,
) -> gabion_status {
    unsafe { change(live, needed, |live| Ok(live.carve_sphere(*edge::point(centre.cast())?, Q16(radius))?)) }
}

/// Replaces the voxels in a grid's window by the grid's, of which the set ones are blocked.
///
/// Gives `GABION_INVALID_OPTION` unless the voxels of `lattice` are the world's: the same spacing, and an origin that
/// lies whole voxels away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_replace_grid_f32(
    live: *mut gabion_nav_live,
    grid: *const gabion_grid,
    lattice: *const gabion_lattice_f32,
    needed: *mut usize,
) -> gabion_status {
    unsafe {
        change(live, needed, |live| Ok(live.replace_grid::<f32>(&voxel::grid(grid)?, edge::input(lattice.cast())?)?))
    }
}

/// `gabion_nav_live_replace_grid_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_replace_grid_q16(
    live: *mut gabion_nav_live,
    grid: *const gabion_grid,
    lattice: *const gabion_lattice_q16,
    needed: *mut usize,
) -> gabion_status {
    unsafe {
        change(live, needed, |live| Ok(live.replace_grid::<Q16>(&voxel::grid(grid)?, edge::input(lattice.cast())?)?))
    }
}

/// Like `gabion_nav_live_replace_grid_f32`, with the voxels that `gabion_nav_bake_meshes_f32` would make, and its
/// scratch. The window is one tile, so a side longer than `options->tile` is `GABION_OUT_OF_RANGE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_replace_meshes_f32(
    live: *mut gabion_nav_live,
    meshes: *const gabion_mesh_f32,
    mesh_count: usize,
    lattice: *const gabion_lattice_f32,
    window: *const gabion_window,
    options: *const gabion_nav_bake_options,
    scratch: *mut c_void,
    scratch_size: usize,
    needed: *mut usize,
) -> gabion_status {
    unsafe {
        change(live, needed, |live| {
            let (meshes, (window, options)) =
                (voxel::meshes::<f32>(meshes.cast(), mesh_count)?, tiling(window, options)?);
            Ok(live.replace_meshes(
                &meshes,
                edge::input(lattice.cast())?,
                window,
                &options,
                edge::scratch(scratch, scratch_size)?,
            )?)
        })
    }
}

/// `gabion_nav_live_replace_meshes_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_replace_meshes_q16(
    live: *mut gabion_nav_live,
    meshes: *const gabion_mesh_q16,
    mesh_count: usize,
    lattice: *const gabion_lattice_q16,
    window: *const gabion_window,
    options: *const gabion_nav_bake_options,
    scratch: *mut c_void,
    scratch_size: usize,
    needed: *mut usize,
) -> gabion_status {
    unsafe {
        change(live, needed, |live| {
            let (meshes, (window, options)) =
                (voxel::meshes::<Q16>(meshes.cast(), mesh_count)?, tiling(window, options)?);
            Ok(live.replace_meshes(
                &meshes,
                edge::input(lattice.cast())?,
                window,
                &options,
                edge::scratch(scratch, scratch_size)?,
            )?)
        })
    }
}

/// Replaces the voxels that `tile` covers by its own, so that paths cross between it and the tiles beside it.
///
/// The tile is any other world whose voxels are this one's, as for `gabion_nav_live_replace_grid_f32`. It is not needed
/// afterwards. Its agent sizes and zones do not count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_attach(
    live: *mut gabion_nav_live,
    tile: *const gabion_nav_world,
    needed: *mut usize,
) -> gabion_status {
    unsafe { change(live, needed, |live| Ok(live.attach(opened(tile)?)?)) }
}

/// Blocks the voxels that `tile` covers, which frees their memory. To do so without the tile, fill its bounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_live_detach(
    live: *mut gabion_nav_live,
    tile: *const gabion_nav_world,
    needed: *mut usize,
) -> gabion_status {
    unsafe { change(live, needed, |live| Ok(live.detach(opened(tile)?)?)) }
}
