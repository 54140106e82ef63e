//! A finished part, in the mesh's coordinates.

/// The most faces of a part.
pub const MAX_FACES: usize = 32;

/// The most vertices of a part: as many as [`MAX_FACES`] faces can have.
pub const MAX_VERTICES: usize = 2 * MAX_FACES - 4;

/// The most corners of all the faces of a part together.
pub const MAX_CORNERS: usize = 3 * MAX_VERTICES;

/// A face of a part. Points of the part have `normal · point <= offset`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Face {
    /// It points outward, and has unit length.
    pub normal: [f32; 3],
    /// How far along the normal the face lies from the origin.
    pub offset: f32,
    /// Where its corners start in [`Part::corners`].
    pub first_corner: u16,
    /// How many corners it has.
    pub corner_count: u16,
}

/// A box that is turned about its centre.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OrientedBox {
    /// Its middle.
    pub center: [f32; 3],
    /// Half its sides, along its own axes.
    pub half_size: [f32; 3],
    /// From its own axes to the mesh's: a unit quaternion as x, y, z, w.
    pub rotation: [f32; 4],
}

/// A convex part, both as vertices and as planes. What its counts leave unused is zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    /// How many of `vertices` are used.
    pub vertex_count: u32,
    /// How many of `faces` are used.
    pub face_count: u32,
    /// The part is their convex hull.
    pub vertices: [[f32; 3]; MAX_VERTICES],
    /// The part is what lies behind them all.
    pub faces: [Face; MAX_FACES],
    /// For each face in turn, the indices of its vertices, counter-clockwise from outside.
    pub corners: [u8; MAX_CORNERS],
    /// The same part, for [`Kind::Box`](super::Kind::Box). It is all zeros for a hull.
    pub oriented_box: OrientedBox,
}

impl Default for Part {
    fn default() -> Self {
        Self {
            vertex_count: 0,
            face_count: 0,
            vertices: [[0.0; 3]; MAX_VERTICES],
            faces: [Face::default(); MAX_FACES],
            corners: [0; MAX_CORNERS],
            oriented_box: OrientedBox::default(),
        }
    }
}

impl Part {
    /// The vertices that are used.
    pub fn vertices(&self) -> &[[f32; 3]] {
        self.vertices.get(..self.vertex_count as usize).unwrap_or_default()
    }

    /// The faces that are used.
    pub fn faces(&self) -> &[Face] {
        self.faces.get(..self.face_count as usize).unwrap_or_default()
    }

    /// The indices of a face's vertices, counter-clockwise from outside.
    pub fn corners_of(&self, face: &Face) -> &[u8] {
        let first = usize::from(face.first_corner);
        self.corners.get(first..first + usize::from(face.corner_count)).unwrap_or_default()
    }
}
