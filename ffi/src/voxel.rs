//! The C calls of the voxel module, and the grid types that boxes and paths share with it.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use gabion_core::voxel::{self, BitGrid, Lattice, Mesh, Mode, Thin, Window};
use gabion_core::{Aabb, Q16, Scalar};

use crate::edge::{self, Outcome};
use crate::mesh::RawMesh;
pub use crate::mesh::{gabion_mesh_f32, gabion_mesh_q16};
use crate::options::{self, Growable, frozen_default};
use crate::status::gabion_status::{self, GABION_INVALID_OPTION};
use crate::types::{gabion_aabb_f32, gabion_aabb_q16, gabion_q16};

/// An endless grid of cubes: voxel (i, j, k) reaches from `origin + (i, j, k) * spacing` to the next.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_lattice_f32 {
    pub origin: [f32; 3],
    pub spacing: f32,
}

/// `gabion_lattice_f32` in fixed point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_lattice_q16 {
    pub origin: [gabion_q16; 3],
    pub spacing: gabion_q16,
}

/// A box of voxels on a lattice, within 2^20 voxels of its origin.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_window {
    /// The voxel at the low corner.
    pub min: [i32; 3],
    /// Voxels along x, y and z, each from 1 to 65536.
    pub size: [u32; 3],
}

/// One bit for each voxel of a window, in the caller's words.
///
/// With `row_words = (size[0] + 63) / 64`, and counted from the window's low corner, voxel (x, y, z) is bit `x % 64`
/// of word `(z * size[1] + y) * row_words + x / 64`. A call that takes a const grid does not write its words.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_grid {
    pub window: gabion_window,
    pub words: *mut u64,
    pub word_count: usize,
}

/// The voxels whose centres are inside. Parts may be open or overlap, and faces may be repeated or flipped.
pub const GABION_VOXEL_SOLID: u32 = 0;
/// The voxels whose centres have an odd number of triangles above them, towards +y. The quickest, for closed meshes.
pub const GABION_VOXEL_PARITY: u32 = 1;
/// The voxels that a triangle touches, or misses by less than 1/128 of a voxel.
pub const GABION_VOXEL_SURFACE: u32 = 2;

/// Keep nothing that holds no voxel's centre. Windows of any split then give the same bits.
pub const GABION_VOXEL_THIN_NONE: u32 = 0;
/// Keep single-sided sheets, one voxel thick. A window gives the bits of the whole from two voxels inside its cuts.
pub const GABION_VOXEL_THIN_SHEETS: u32 = 1;
/// Keep thin closed parts too, such as a railing.
pub const GABION_VOXEL_THIN_ALL: u32 = 2;

/// How to voxelize.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_voxel_options {
    pub size: u32,
    /// `GABION_VOXEL_SOLID` (the default), `GABION_VOXEL_PARITY` or `GABION_VOXEL_SURFACE`.
    pub mode: u32,
    /// A `GABION_VOXEL_THIN_` value, for `GABION_VOXEL_SOLID`. The default keeps sheets.
    pub thin: u32,
}

/// What `GABION_VOXEL_SOLID` met. The other modes do not look, and report zeros.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_voxel_report {
    /// Edges with a face on one side only.
    pub open_edges: u32,
    /// Faces with the same corners as an earlier one.
    pub duplicate_faces: u32,
    /// Faces that were turned to agree with the rest of their part.
    pub flipped_faces: u32,
    /// Open parts whose rim is long for their size.
    pub sheets: u32,
    /// 1 if closed parts pass through each other.
    pub overlapping_parts: u32,
    /// Voxels that were set to keep thin parts; at most `UINT32_MAX`.
    pub thin_voxels: u32,
}

/// Sets the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_voxel_options_init(options: *mut gabion_voxel_options, size: usize) -> gabion_status {
    unsafe { options::init(options, size) }
}

frozen_default!(gabion_default_voxel_options: gabion_voxel_options, gabion_voxel_options_init, in_1_0_0 = [u32; 3]);

/// The smallest box around the triangles of some meshes. Triangles of no area do not count, unless there are no others.
/// `GABION_EMPTY` if there is no triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_voxel_bounds_f32(
    meshes: *const gabion_mesh_f32,
    mesh_count: usize,
    bounds: *mut gabion_aabb_f32,
) -> gabion_status {
    edge::call(|| unsafe { find_bounds::<f32>(meshes.cast(), mesh_count, bounds.cast()) })
}

/// `gabion_voxel_bounds_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_voxel_bounds_q16(
    meshes: *const gabion_mesh_q16,
    mesh_count: usize,
    bounds: *mut gabion_aabb_q16,
) -> gabion_status {
    edge::call(|| unsafe { find_bounds::<Q16>(meshes.cast(), mesh_count, bounds.cast()) })
}

/// The lattice that starts at the low corner of `bounds`, and the window that holds them.
///
/// Give either `resolution`, the voxels along the longest side, or `spacing`; the other must be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_voxel_lattice_f32(
    bounds: *const gabion_aabb_f32,
    resolution: u32,
    spacing: f32,
    lattice: *mut gabion_lattice_f32,
    window: *mut gabion_window,
) -> gabion_status {
    edge::call(|| unsafe { lay_out::<f32>(bounds.cast(), resolution, spacing, lattice.cast(), window) })
}

/// `gabion_voxel_lattice_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_voxel_lattice_q16(
    bounds: *const gabion_aabb_q16,
    resolution: u32,
    spacing: gabion_q16,
    lattice: *mut gabion_lattice_q16,
    window: *mut gabion_window,
) -> gabion_status {
    edge::call(|| unsafe { lay_out::<Q16>(bounds.cast(), resolution, Q16(spacing), lattice.cast(), window) })
}

/// The 64-bit words that a grid of this window takes. `GABION_OUT_OF_RANGE` past the window's limits, or at 2 GiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_voxel_word_count(window: *const gabion_window, count: *mut usize) -> gabion_status {
    edge::call(|| unsafe { edge::counted(Window::from(*edge::input(window)?).word_count(), edge::output(count)?) })
}

/// Writes 1 if a voxel, counted from the window's low corner, is set, and 0 if not or if it is outside the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_voxel_get(
    grid: *const gabion_grid,
    x: u32,
    y: u32,
    z: u32,
    set: *mut u32,
) -> gabion_status {
    edge::call(|| {
        unsafe { edge::output(set)?.write(self::grid(grid)?.get([x, y, z]).into()) };
        Ok(())
    })
}

/// Clears a voxel, counted from the window's low corner, if `set` is 0, and otherwise sets it. Outside the grid it does
/// nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_voxel_set(grid: *mut gabion_grid, x: u32, y: u32, z: u32, set: u32) -> gabion_status {
    edge::call(|| {
        unsafe { grid_mut(grid) }?.set([x, y, z], set != 0);
        Ok(())
    })
}

/// The scratch bytes that `gabion_voxel_fill_f32` needs for this many triangles in all. Only solids need any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_voxel_fill_scratch_size(
    triangle_count: usize,
    window: *const gabion_window,
    options: *const gabion_voxel_options,
) -> usize {
    match unsafe { (edge::input(window).map(|&window| Window::from(window)), read_options(options)) } {
        (Ok(window), Ok(options)) if window.word_count().is_ok() => {
            voxel::fill_scratch_size(triangle_count, &window, &options)
        }
        _ => 0,
    }
}

/// Overwrites the words of `grid` with the voxels of some meshes. `options` and `report` may be null.
///
/// Vertices may lie up to 2^20 voxels from the lattice's origin. To use several threads, give each its own scratch and
/// a window of the same lattice; windows cut along z are runs of the whole grid's words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_voxel_fill_f32(
    meshes: *const gabion_mesh_f32,
    mesh_count: usize,
    lattice: *const gabion_lattice_f32,
    options: *const gabion_voxel_options,
    scratch: *mut c_void,
    scratch_size: usize,
    grid: *mut gabion_grid,
    report: *mut gabion_voxel_report,
) -> gabion_status {
    edge::call(|| unsafe {
        let meshes = self::meshes::<f32>(meshes.cast(), mesh_count)?;
        fill(&meshes, lattice.cast(), options, edge::scratch(scratch, scratch_size)?, grid, report)
    })
}

/// `gabion_voxel_fill_f32` in fixed point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_voxel_fill_q16(
    meshes: *const gabion_mesh_q16,
    mesh_count: usize,
    lattice: *const gabion_lattice_q16,
    options: *const gabion_voxel_options,
    scratch: *mut c_void,
    scratch_size: usize,
    grid: *mut gabion_grid,
    report: *mut gabion_voxel_report,
) -> gabion_status {
    edge::call(|| unsafe {
        let meshes = self::meshes::<Q16>(meshes.cast(), mesh_count)?;
        fill(&meshes, lattice.cast(), options, edge::scratch(scratch, scratch_size)?, grid, report)
    })
}

unsafe fn find_bounds<S: Scalar>(first: *const RawMesh<S>, count: usize, bounds: *mut Aabb<S>) -> Outcome {
    unsafe { edge::output(bounds)?.write(voxel::bounds(&meshes(first, count)?)?) };
    Ok(())
}

unsafe fn lay_out<S: Scalar>(
    bounds: *const Aabb<S>,
    resolution: u32,
    spacing: S,
    lattice: *mut Lattice<S>,
    window: *mut gabion_window,
) -> Outcome {
    let (bounds, lattice, window) = unsafe { (edge::input(bounds)?, edge::output(lattice)?, edge::output(window)?) };
    let (found, Window { min, size }) = match resolution {
        0 => Lattice::with_spacing(bounds, spacing)?,
        _ if spacing == S::ZERO => Lattice::with_resolution(bounds, resolution)?,
        _ => return Err(GABION_INVALID_OPTION),
    };
    lattice.write(found);
    window.write(gabion_window { min, size });
    Ok(())
}

unsafe impl Growable for gabion_voxel_options {
    fn defaults() -> Self {
        Self { size: size_of::<Self>() as u32, mode: GABION_VOXEL_SOLID, thin: GABION_VOXEL_THIN_SHEETS }
    }
}

unsafe fn read_options(given: *const gabion_voxel_options) -> Outcome<voxel::Options> {
    let given = unsafe { options::read(given) }?;
    let mut options = voxel::Options::from(edge::choice(given.mode, [Mode::Solid, Mode::Parity, Mode::Surface])?);
    options.thin = edge::choice(given.thin, [Thin::None, Thin::Sheets, Thin::All])?;
    Ok(options)
}

unsafe fn fill<S: Scalar>(
    meshes: &CheckedMeshes<'_, S>,
    lattice: *const Lattice<S>,
    options: *const gabion_voxel_options,
    scratch: &mut [MaybeUninit<u8>],
    grid: *mut gabion_grid,
    report: *mut gabion_voxel_report,
) -> Outcome {
    let (lattice, options, mut grid) = unsafe { (edge::input(lattice)?, read_options(options)?, grid_mut(grid)?) };
    let found = voxel::fill(meshes, lattice, &options, scratch, &mut grid)?;
    unsafe { edge::write_optional(report, found.into()) };
    Ok(())
}

impl From<voxel::Report> for gabion_voxel_report {
    fn from(report: voxel::Report) -> Self {
        Self {
            open_edges: report.open_edges,
            duplicate_faces: report.duplicate_faces,
            flipped_faces: report.flipped_faces,
            sheets: report.sheets,
            overlapping_parts: report.overlapping_parts.into(),
            thin_voxels: report.thin_voxels.try_into().unwrap_or(u32::MAX),
        }
    }
}

impl From<gabion_window> for Window {
    fn from(window: gabion_window) -> Self {
        Self { min: window.min, size: window.size }
    }
}

pub(crate) unsafe fn grid<'a>(grid: *const gabion_grid) -> Outcome<BitGrid<&'a [u64]>> {
    let grid = unsafe { edge::input(grid) }?;
    Ok(BitGrid::new(grid.window.into(), unsafe { edge::slice(grid.words, grid.word_count) }?)?)
}

unsafe fn grid_mut<'a>(grid: *mut gabion_grid) -> Outcome<BitGrid<&'a mut [u64]>> {
    let grid = unsafe { edge::input(grid) }?;
    Ok(BitGrid::new(grid.window.into(), unsafe { edge::slice_mut(grid.words, grid.word_count) }?)?)
}

/// An array of C meshes, each of them checked.
#[derive(Debug)]
pub(crate) struct CheckedMeshes<'a, S>(&'a [RawMesh<S>]);

/// Checks `count` of `gabion_mesh_f32` or `gabion_mesh_q16`.
pub(crate) unsafe fn meshes<'a, S: Scalar>(first: *const RawMesh<S>, count: usize) -> Outcome<CheckedMeshes<'a, S>> {
    let all = unsafe { edge::slice(first, count) }?;
    all.iter().try_for_each(|mesh| unsafe { mesh.checked() }.map(drop))?;
    Ok(CheckedMeshes(all))
}

impl<S: Scalar> voxel::Meshes<S> for CheckedMeshes<'_, S> {
    fn mesh(&self, index: usize) -> Option<Mesh<'_, S>> {
        unsafe { self.0.get(index)?.checked() }.ok()
    }
}
