//! Baking.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use gabion_core::nav::{self, BakeOptions, Tile};
use gabion_core::voxel::{BitGrid, Lattice, Window};
use gabion_core::{Error, Q16, Scalar};

use crate::edge::{self, Outcome};
use crate::mesh::{RawMesh, gabion_mesh_f32, gabion_mesh_q16};
use crate::options::{self, Growable, frozen_default};
use crate::status::gabion_status::{self, GABION_BAD_POINTER};
use crate::voxel::{self, gabion_grid, gabion_lattice_f32, gabion_lattice_q16, gabion_window};

/// The most voxels along one side of a world.
pub const GABION_NAV_MAX_SIDE: u32 = 16384;
const _: () = assert!(GABION_NAV_MAX_SIDE == gabion_core::nav::MAX_SIDE);

/// How to bake.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_nav_bake_options {
    pub size: u32,
    /// Voxels along the side of the tile that is held at a time: a power of two from 16 to 1024; 256 by default. It
    /// sets the scratch and, as each tile goes over all triangles, the time; never the result.
    pub tile: u32,
    /// Not 0 if the insides of closed meshes block too, and not only their surfaces. 0 by default.
    pub solid: u32,
}

/// The callback has written the tile's words: a set bit is a blocked voxel.
pub const GABION_NAV_TILE_WRITTEN: u32 = 0;
/// All of the tile is free, and its words are not read.
pub const GABION_NAV_TILE_EMPTY: u32 = 1;
/// All of the tile is blocked, and its words are not read.
pub const GABION_NAV_TILE_FULL: u32 = 2;

/// Gives the voxels of `tile->window`, and returns a `GABION_NAV_TILE_` constant. Any other value ends the bake with
/// `GABION_INVALID_OPTION`. The words hold what the last call left in them.
pub type gabion_nav_fill_tile = Option<unsafe extern "C" fn(user: *mut c_void, tile: *const gabion_grid) -> u32>;

/// Sets the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_bake_options_init(
    options: *mut gabion_nav_bake_options,
    size: usize,
) -> gabion_status {
    unsafe { options::init(options, size) }
}

frozen_default!(gabion_default_nav_bake_options: gabion_nav_bake_options, gabion_nav_bake_options_init, in_1_0_0 = [u32; 3]);

/// Bakes a grid whose set voxels are blocked into a `.gnav` blob of any alignment, and writes the blob's size.
///
/// With `GABION_OUTPUT_TOO_SMALL`, as for a capacity of 0, `size` is a capacity to try next. It is generous, but may
/// rarely be refused once more, so retry in a loop. A side past `GABION_NAV_MAX_SIDE`, or a blob past 2 GiB, is
/// `GABION_OUT_OF_RANGE`. Either number type can query the blob. Bakes share nothing, so may run on any threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_bake_grid_f32(
    grid: *const gabion_grid,
    lattice: *const gabion_lattice_f32,
    blob: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { bake_grid::<f32>(grid, lattice.cast(), bytes(blob, capacity)?, size) })
}

/// `gabion_nav_bake_grid_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_bake_grid_q16(
    grid: *const gabion_grid,
    lattice: *const gabion_lattice_q16,
    blob: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe { bake_grid::<Q16>(grid, lattice.cast(), bytes(blob, capacity)?, size) })
}

/// The scratch bytes that `gabion_nav_bake_tiles_f32` and `_q16` need.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_bake_tiles_scratch_size(
    window: *const gabion_window,
    options: *const gabion_nav_bake_options,
) -> usize {
    unsafe { tiling(window, options) }.map_or(0, |(window, options)| nav::bake_tiles_scratch_size(window, &options))
}

/// Like `gabion_nav_bake_grid_f32`, for a world too large to hold: `fill` is asked once for each tile of `window`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_bake_tiles_f32(
    fill: gabion_nav_fill_tile,
    user: *mut c_void,
    lattice: *const gabion_lattice_f32,
    window: *const gabion_window,
    options: *const gabion_nav_bake_options,
    scratch: *mut c_void,
    scratch_size: usize,
    blob: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        bake_tiles::<f32>(
            fill,
            user,
            lattice.cast(),
            (window, options),
            edge::scratch(scratch, scratch_size)?,
            bytes(blob, capacity)?,
            size,
        )
    })
}

/// `gabion_nav_bake_tiles_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_bake_tiles_q16(
    fill: gabion_nav_fill_tile,
    user: *mut c_void,
    lattice: *const gabion_lattice_q16,
    window: *const gabion_window,
    options: *const gabion_nav_bake_options,
    scratch: *mut c_void,
    scratch_size: usize,
    blob: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        bake_tiles::<Q16>(
            fill,
            user,
            lattice.cast(),
            (window, options),
            edge::scratch(scratch, scratch_size)?,
            bytes(blob, capacity)?,
            size,
        )
    })
}

/// The scratch bytes that `gabion_nav_bake_meshes_f32` and `_q16` need for this many triangles in all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_bake_meshes_scratch_size(
    triangle_count: usize,
    window: *const gabion_window,
    options: *const gabion_nav_bake_options,
) -> usize {
    let size = |(window, options)| nav::bake_meshes_scratch_size(triangle_count, window, &options);
    unsafe { tiling(window, options) }.map_or(0, size)
}

/// Like `gabion_nav_bake_grid_f32`, for `window` of `lattice`, where every voxel that a triangle touches is blocked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_bake_meshes_f32(
    meshes: *const gabion_mesh_f32,
    mesh_count: usize,
    lattice: *const gabion_lattice_f32,
    window: *const gabion_window,
    options: *const gabion_nav_bake_options,
    scratch: *mut c_void,
    scratch_size: usize,
    blob: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        bake_meshes::<f32>(
            meshes.cast(),
            mesh_count,
            lattice.cast(),
            (window, options),
            edge::scratch(scratch, scratch_size)?,
            bytes(blob, capacity)?,
            size,
        )
    })
}

/// `gabion_nav_bake_meshes_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_nav_bake_meshes_q16(
    meshes: *const gabion_mesh_q16,
    mesh_count: usize,
    lattice: *const gabion_lattice_q16,
    window: *const gabion_window,
    options: *const gabion_nav_bake_options,
    scratch: *mut c_void,
    scratch_size: usize,
    blob: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> gabion_status {
    edge::call(|| unsafe {
        bake_meshes::<Q16>(
            meshes.cast(),
            mesh_count,
            lattice.cast(),
            (window, options),
            edge::scratch(scratch, scratch_size)?,
            bytes(blob, capacity)?,
            size,
        )
    })
}

pub(super) unsafe fn bytes<'a>(first: *mut c_void, size: usize) -> Outcome<&'a mut [u8]> {
    unsafe { edge::slice_mut(first.cast(), size) }
}

unsafe impl Growable for gabion_nav_bake_options {
    fn defaults() -> Self {
        let BakeOptions { tile, solid, .. } = BakeOptions::default();
        Self { size: size_of::<Self>() as u32, tile, solid: solid.into() }
    }
}

pub(super) unsafe fn tiling<'a>(
    window: *const gabion_window,
    options: *const gabion_nav_bake_options,
) -> Outcome<(&'a Window, BakeOptions)> {
    let given = unsafe { options::read(options) }?;
    let mut options = BakeOptions::default();
    (options.tile, options.solid) = (given.tile, given.solid != 0);
    Ok((unsafe { edge::input(window.cast()) }?, options))
}

unsafe fn bake_grid<S: Scalar>(
    grid: *const gabion_grid,
    lattice: *const Lattice<S>,
    blob: &mut [u8],
    size: *mut usize,
) -> Outcome {
    let (grid, lattice, size) = unsafe { (voxel::grid(grid)?, edge::input(lattice)?, edge::output(size)?) };
    edge::counted(nav::bake_grid(&grid, lattice, blob), size)
}

unsafe fn bake_tiles<S: Scalar>(
    fill: gabion_nav_fill_tile,
    user: *mut c_void,
    lattice: *const Lattice<S>,
    (window, options): (*const gabion_window, *const gabion_nav_bake_options),
    scratch: &mut [MaybeUninit<u8>],
    blob: &mut [u8],
    size: *mut usize,
) -> Outcome {
    let (window, options) = unsafe { tiling(window, options) }?;
    let (fill, lattice, size) =
        unsafe { (fill.ok_or(GABION_BAD_POINTER)?, edge::input(lattice)?, edge::output(size)?) };
    edge::counted(
        nav::bake_tiles(&mut |grid| unsafe { ask(fill, user, grid) }, lattice, window, &options, scratch, blob),
        size,
    )
}

/// Has the caller fill a tile.
#[inline(never)]
unsafe fn ask(
    fill: unsafe extern "C" fn(*mut c_void, *const gabion_grid) -> u32,
    user: *mut c_void,
    grid: &mut BitGrid<&mut [u64]>,
) -> Result<Tile, Error> {
    let window = gabion_window { min: grid.window().min, size: grid.window().size };
    let words = grid.words_mut();
    match unsafe { fill(user, &gabion_grid { window, word_count: words.len(), words: words.as_mut_ptr() }) } {
        GABION_NAV_TILE_WRITTEN => Ok(Tile::Written),
        GABION_NAV_TILE_EMPTY => Ok(Tile::Empty),
        GABION_NAV_TILE_FULL => Ok(Tile::Full),
        _ => Err(Error::InvalidOption),
    }
}

unsafe fn bake_meshes<S: Scalar>(
    meshes: *const RawMesh<S>,
    count: usize,
    lattice: *const Lattice<S>,
    (window, options): (*const gabion_window, *const gabion_nav_bake_options),
    scratch: &mut [MaybeUninit<u8>],
    blob: &mut [u8],
    size: *mut usize,
) -> Outcome {
    let (window, options) = unsafe { tiling(window, options) }?;
    let (meshes, lattice, size) =
        unsafe { (voxel::meshes(meshes, count)?, edge::input(lattice)?, edge::output(size)?) };
    edge::counted(nav::bake_meshes(&meshes, lattice, window, &options, scratch, blob), size)
}
