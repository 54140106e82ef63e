//! What several fuzz targets share.

#[path = "../../core/tests/checksum/mod.rs"]
pub mod checksum;
pub mod collide;
pub mod motion;
pub mod nav;

use arbitrary::Arbitrary;
use gabion_formats::mesh::{self, Format, ObjWriter};

/// Mostly small numbers, which meet each other and the lattice; sometimes any bits.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Number {
    Coarse(i8),
    Fine(i16),
    Bits(u32),
}

impl Number {
    pub fn q16(self) -> i32 {
        match self {
            Self::Coarse(value) => i32::from(value) << 11,
            Self::Fine(value) => i32::from(value) << 3,
            Self::Bits(bits) => bits as i32,
        }
    }

    pub fn f32(self) -> f32 {
        if let Self::Bits(bits) = self { f32::from_bits(bits) } else { self.q16() as f32 / 65536.0 }
    }
}

/// Whatever a mesh reader accepts must keep the promises of `Mesh`, and survive being written as OBJ.
pub fn check_mesh(bytes: &[u8], format: Format) {
    let Ok(mesh) = mesh::parse(bytes, format) else { return };
    assert!(mesh.positions.as_flattened().iter().all(|value| value.is_finite()));
    assert!(mesh.triangles.as_flattened().iter().all(|&index| (index as usize) < mesh.positions.len()));
    assert!(mesh.parts.iter().flat_map(|part| part.triangles.clone()).eq(0..mesh.triangles.len()));

    let mut written = Vec::new();
    ObjWriter::new(&mut written).mesh(&mesh).unwrap();
    let again = mesh::parse(&written, Format::Obj).unwrap();
    assert_eq!((again.positions, again.triangles), (mesh.positions, mesh.triangles));
}
