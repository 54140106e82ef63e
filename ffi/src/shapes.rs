//! The C calls of the shapes module.

use core::ffi::c_void;
use core::mem::offset_of;

use gabion_core::shapes::{self, Face, Kind, Mass, Options, OrientedBox, Part, Report};

use crate::edge::{self, Outcome};
use crate::options::{self, Growable};
use crate::status::gabion_status;
use crate::voxel::{self, gabion_mesh_f32, gabion_voxel_report};

/// Convex hulls.
pub const GABION_SHAPES_HULL: u32 = 0;
/// Boxes, each turned its own way.
pub const GABION_SHAPES_BOX: u32 = 1;

/// The most parts of one fit.
pub const GABION_SHAPES_MAX_PARTS: usize = 4096;
/// The most faces of a part.
pub const GABION_SHAPES_MAX_FACES: usize = 32;
/// The most vertices of a part.
pub const GABION_SHAPES_MAX_VERTICES: usize = 60;
/// The most corners of all the faces of a part together.
pub const GABION_SHAPES_MAX_CORNERS: usize = 180;

/// How to find parts. With 0 in `max_parts`, `target_iou` and `tolerance`, parts are added while they pay, and then for
/// thin things.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_shapes_options_f32 {
    pub size: u32,
    /// `GABION_SHAPES_HULL` (the default) or `GABION_SHAPES_BOX`.
    pub kind: u32,
    /// The most faces of a hull, from 4 up. The default is 18. No hull gets more than `GABION_SHAPES_MAX_FACES`.
    pub max_faces: u32,
    /// Use at most this many parts, up to `GABION_SHAPES_MAX_PARTS`, even if another goal is then missed. 0 sets no
    /// limit.
    pub max_parts: u32,
    /// 1 to cover all of the mesh.
    pub enclose: u32,
    /// How long to search, in proportion, from 0 to 10000. The default is 30.
    pub effort: u32,
    /// The side of a voxel. 0 follows the mesh's size and the tolerance.
    pub spacing: f32,
    /// Use as few parts as reach this IoU, up to 1. 0 sets no target.
    pub target_iou: f32,
    /// Use as few parts as keep each of their points within this distance of the solid, and the other way round. That
    /// keeps holes and slots open. 0 sets no tolerance.
    pub tolerance: f32,
}

/// A face of a part. Points of the part have `dot(normal, point) <= offset`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_shapes_face_f32 {
    /// It points outward, and has unit length.
    pub normal: [f32; 3],
    pub offset: f32,
    /// Where its corners start in the part's `corners`.
    pub first_corner: u16,
    pub corner_count: u16,
}

/// A box that is turned about its centre.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_shapes_box_f32 {
    pub center: [f32; 3],
    /// Half its sides, along its own axes.
    pub half_size: [f32; 3],
    /// From its own axes to the mesh's: a unit quaternion as x, y, z, w.
    pub rotation: [f32; 4],
}

/// A convex part in the mesh's coordinates, both as vertices and as planes. What its counts leave unused is zero.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_shapes_part_f32 {
    pub vertex_count: u32,
    pub face_count: u32,
    /// The part is their convex hull.
    pub vertices: [[f32; 3]; GABION_SHAPES_MAX_VERTICES],
    /// The part is what lies behind them all.
    pub faces: [gabion_shapes_face_f32; GABION_SHAPES_MAX_FACES],
    /// For each face in turn, the indices of its vertices, counter-clockwise from outside.
    pub corners: [u8; GABION_SHAPES_MAX_CORNERS],
    /// The same part, for `GABION_SHAPES_BOX`. It is all zeros for a hull.
    pub oriented_box: gabion_shapes_box_f32,
}

/// The parts as one body of density 1. What several of them hold counts once.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_shapes_mass_f32 {
    /// The volume, which is also the mass.
    pub volume: f32,
    /// The centre of mass.
    pub center: [f32; 3],
    /// The inertia tensor about that centre, along the mesh's axes.
    pub inertia: [[f32; 3]; 3],
}

/// What a fit came to. Set `size` to `sizeof report` before the call. Shares are counted on the fit's voxels.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct gabion_shapes_report_f32 {
    pub size: u32,
    /// The volume that solid and parts share, over the volume of their union.
    pub iou: f32,
    /// The share of the solid that is in a part.
    pub covered: f32,
    /// The parts' volume outside the solid, over the solid's.
    pub excess: f32,
    /// How far the parts get from the solid, or it from them. It is above the tolerance if the parts ran out. Without a
    /// tolerance it is not measured, and is -1.
    pub distance: f32,
    /// The side of a voxel.
    pub spacing: f32,
    pub mass: gabion_shapes_mass_f32,
    pub mesh: gabion_voxel_report,
}

/// Sets the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_shapes_options_init_f32(
    options: *mut gabion_shapes_options_f32,
    size: usize,
) -> gabion_status {
    unsafe { options::init(options, size) }
}

/// The scratch bytes that `gabion_shapes_fit_f32` needs for these arguments. It reads every triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_shapes_fit_scratch_size_f32(
    meshes: *const gabion_mesh_f32,
    mesh_count: usize,
    options: *const gabion_shapes_options_f32,
    capacity: usize,
) -> usize {
    let size = || -> Outcome<usize> {
        let (meshes, options) = unsafe { (voxel::meshes::<f32>(meshes.cast(), mesh_count)?, read_options(options)?) };
        Ok(shapes::fit_scratch_size(&meshes, &options, capacity)?)
    };
    size().unwrap_or(0)
}

/// Writes convex parts for some meshes, which may be open or overlap. `options` and `report` may be null.
///
/// Without `max_parts`, it uses no more than `capacity` parts; with no goal at all, 64 is ample. All the meshes share one
/// grid, so give objects that lie far apart a call each. After `GABION_OUTPUT_TOO_SMALL`, `count` holds a capacity to
/// try next. `GABION_EMPTY` means that no triangle has an area. `GABION_OUT_OF_RANGE` means a spacing or a tolerance
/// that would take more than 2^26 voxels or 4096 a side, or a mesh that is not from 1e-6 to 1e7 long;
/// `GABION_PRECISION_LOST`, one that lies thousands of times its size from the origin. It takes about 30 KiB of stack.
/// Calls with their own scratch and outputs may run on any threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gabion_shapes_fit_f32(
    meshes: *const gabion_mesh_f32,
    mesh_count: usize,
    options: *const gabion_shapes_options_f32,
    scratch: *mut c_void,
    scratch_size: usize,
    parts: *mut gabion_shapes_part_f32,
    capacity: usize,
    count: *mut usize,
    report: *mut gabion_shapes_report_f32,
) -> gabion_status {
    edge::call(|| unsafe {
        let (meshes, options) = (voxel::meshes::<f32>(meshes.cast(), mesh_count)?, read_options(options)?);
        let (scratch, count) = (edge::scratch(scratch, scratch_size)?, edge::output(count)?);
        // A report that cannot be filled is refused before the search, and not after it.
        if !report.is_null() {
            options::stated_size(report)?;
        }
        let found = shapes::fit(&meshes, &options, scratch, edge::slice_mut(parts.cast(), capacity)?);
        edge::counted(found.map(|found| found.parts), count)?;
        if report.is_null() { Ok(()) } else { options::write(report, found?.into()) }
    })
}

unsafe impl Growable for gabion_shapes_options_f32 {
    fn defaults() -> Self {
        let Options { max_faces, effort, .. } = Options::default();
        Self {
            size: size_of::<Self>() as u32,
            kind: GABION_SHAPES_HULL,
            max_faces,
            max_parts: 0,
            enclose: 0,
            effort,
            spacing: 0.0,
            target_iou: 0.0,
            tolerance: 0.0,
        }
    }
}

unsafe fn read_options(given: *const gabion_shapes_options_f32) -> Outcome<Options> {
    let given = unsafe { options::read(given) }?;
    let unless_zero = |value: f32| (value != 0.0).then_some(value);
    let mut options = Options::default();
    options.kind = edge::choice(given.kind, [Kind::Hull, Kind::Box])?;
    options.max_faces = given.max_faces;
    options.max_parts = Some(given.max_parts).filter(|&count| count != 0);
    options.enclose = edge::choice(given.enclose, [false, true])?;
    options.effort = given.effort;
    options.spacing = unless_zero(given.spacing);
    options.target_iou = unless_zero(given.target_iou);
    options.tolerance = unless_zero(given.tolerance);
    Ok(options)
}

impl From<Report> for gabion_shapes_report_f32 {
    fn from(report: Report) -> Self {
        let Mass { volume, center, inertia } = report.mass;
        Self {
            size: size_of::<Self>() as u32,
            iou: report.iou,
            covered: report.covered,
            excess: report.excess,
            distance: report.distance.unwrap_or(-1.0),
            spacing: report.spacing,
            mass: gabion_shapes_mass_f32 { volume, center, inertia },
            mesh: report.mesh.into(),
        }
    }
}

macro_rules! assert_same_layout {
    ($c:ty, $core:ty: $($field:ident),+) => {
        assert!(size_of::<$c>() == size_of::<$core>() && align_of::<$c>() == align_of::<$core>());
        $(assert!(offset_of!($c, $field) == offset_of!($core, $field));)+
    };
}

// The core writes its own parts straight into the caller's array.
const _: () = {
    assert_same_layout!(gabion_shapes_face_f32, Face: normal, offset, first_corner, corner_count);
    assert_same_layout!(gabion_shapes_box_f32, OrientedBox: center, half_size, rotation);
    assert_same_layout!(gabion_shapes_part_f32, Part: vertex_count, face_count, vertices, faces, corners, oriented_box);
    assert!(GABION_SHAPES_MAX_PARTS == shapes::MAX_PARTS && GABION_SHAPES_MAX_FACES == shapes::MAX_FACES);
    assert!(GABION_SHAPES_MAX_VERTICES == shapes::MAX_VERTICES && GABION_SHAPES_MAX_CORNERS == shapes::MAX_CORNERS);
};
