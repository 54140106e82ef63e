//! Reads the elements of glTF accessors where they lie, one at a time.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::buffers::Buffers;
use super::schema::{Accessor, item};
use crate::mesh::words::quote;
use crate::{Error, Result};

/// An accessor's elements, of `N` numbers each.
pub(crate) struct Elements<'a, const N: usize> {
    pub(crate) count: usize,
    /// Without it, the elements are zero.
    stored: Option<Strided<'a>>,
    /// What a sparse accessor puts in the place of some.
    replaced: FxHashMap<usize, [f64; N]>,
}

impl<'a, const N: usize> Elements<'a, N> {
    pub(crate) fn open(buffers: &'a Buffers<'_>, index: usize) -> Result<Self> {
        let accessor = item(&buffers.document.accessors, index, "accessor")?;
        Self::of(buffers, accessor).map_err(|error| Error::new(format!("accessor {index}: {error}")))
    }

    /// Elements with no gaps between them.
    pub(super) fn packed(bytes: &'a [u8], component: Component) -> Self {
        let stride = N * component.size;
        let stored = Some(Strided { bytes, stride, component });
        Self { count: bytes.len() / stride, stored, replaced: FxHashMap::default() }
    }

    fn of(buffers: &'a Buffers<'_>, accessor: &Accessor) -> Result<Self> {
        if !matches!((accessor.shape.as_str(), N), ("SCALAR", 1) | ("VEC3", 3) | ("VEC4", 4) | ("MAT4", 16)) {
            return Err(Error::new(format!("its type is {}, where {N} numbers are needed", quote(&accessor.shape))));
        }
        let (count, component) = (accessor.count, Component::new(accessor.component_type, accessor.normalized)?);
        let stored =
            accessor.buffer_view.map(|view| Strided::new::<N>(buffers, view, accessor.byte_offset, count, component));
        let mut elements = Self { count, stored: stored.transpose()?, replaced: FxHashMap::default() };
        if let Some(sparse) = &accessor.sparse {
            let (indices, values) = (&sparse.indices, &sparse.values);
            let index_type = Component::new(indices.component_type, false)?;
            let indices =
                Strided::new::<1>(buffers, indices.buffer_view, indices.byte_offset, sparse.count, index_type)?;
            let values = Strided::new::<N>(buffers, values.buffer_view, values.byte_offset, sparse.count, component)?;
            for at in 0..sparse.count {
                let [index] = indices.get(at);
                if !(0.0..count as f64).contains(&index) {
                    return Err(Error::new(format!("the sparse index {index} is out of range")));
                }
                elements.replaced.insert(index as usize, values.get(at));
            }
        }
        Ok(elements)
    }

    /// Whether the file holds the elements, so that its size bounds their count.
    pub(super) fn is_stored(&self) -> bool {
        self.stored.is_some()
    }

    /// Whether `index` is the highest that its type can hold, which ends a strip or a fan and starts another.
    pub(super) fn is_restart(&self, index: f64) -> bool {
        self.stored.is_some_and(|stored| index == (u64::MAX >> (64 - 8 * stored.component.size)) as f64)
    }

    /// The element at `index`, which is under `count`.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> [f64; N] {
        let stored = || self.stored.map_or([0.0; N], |stored| stored.get(index));
        self.replaced.get(&index).copied().unwrap_or_else(stored)
    }
}

/// Elements at even steps in a buffer view.
#[derive(Clone, Copy)]
struct Strided<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: Component,
}

impl<'a> Strided<'a> {
    fn new<const N: usize>(
        buffers: &'a Buffers<'_>,
        view: usize,
        offset: usize,
        count: usize,
        component: Component,
    ) -> Result<Self> {
        let size = N * component.size;
        let stride = item(&buffers.document.buffer_views, view, "buffer view")?.byte_stride.max(size);
        let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = buffers.view(view)?.get(offset..).and_then(|rest| rest.get(..length));
        let bytes =
            bytes.ok_or_else(|| Error::new(format!("{count} elements run past the end of buffer view {view}")))?;
        Ok(Self { bytes, stride, component })
    }

    #[inline]
    fn get<const N: usize>(&self, index: usize) -> [f64; N] {
        from_fn(|i| self.component.read(&self.bytes[index * self.stride + i * self.component.size..]))
    }
}

/// How one number of an element is stored.
#[derive(Clone, Copy)]
pub(super) struct Component {
    kind: Kind,
    size: usize,
    /// What stands for 1, if the numbers are normalized integers.
    unit: Option<f64>,
}

#[derive(Clone, Copy)]
enum Kind {
    Signed,
    Unsigned,
    Float,
}

impl Component {
    pub(super) const U32: Self = Self { kind: Kind::Unsigned, size: 4, unit: None };
    pub(super) const F32: Self = Self { kind: Kind::Float, size: 4, unit: None };

    /// From one of OpenGL's codes.
    pub(super) fn new(code: u32, normalized: bool) -> Result<Self> {
        let (kind, size, unit) = match code {
            5120 => (Kind::Signed, 1, Some(127.0)),
            5121 => (Kind::Unsigned, 1, Some(255.0)),
            5122 => (Kind::Signed, 2, Some(32767.0)),
            5123 => (Kind::Unsigned, 2, Some(65535.0)),
            5124 => (Kind::Signed, 4, None),
            5125 => (Kind::Unsigned, 4, None),
            5126 => (Kind::Float, 4, None),
            5130 => (Kind::Float, 8, None),
            _ => return Err(Error::new(format!("{code} is not a component type"))),
        };
        Ok(Self { kind, size, unit: unit.filter(|_| normalized) })
    }

    #[inline]
    pub(super) fn normalize(self, value: f64) -> f64 {
        self.unit.map_or(value, |unit| (value / unit).max(-1.0))
    }

    #[inline]
    fn read(self, bytes: &[u8]) -> f64 {
        self.normalize(match (self.kind, self.size) {
            (Kind::Signed, 1) => bytes[0].cast_signed().into(),
            (Kind::Signed, 2) => i16::from_le_bytes(from_fn(|i| bytes[i])).into(),
            (Kind::Signed, _) => i32::from_le_bytes(from_fn(|i| bytes[i])).into(),
            (Kind::Unsigned, 1) => bytes[0].into(),
            (Kind::Unsigned, 2) => u16::from_le_bytes(from_fn(|i| bytes[i])).into(),
            (Kind::Unsigned, _) => u32::from_le_bytes(from_fn(|i| bytes[i])).into(),
            (Kind::Float, 4) => f32::from_le_bytes(from_fn(|i| bytes[i])).into(),
            (Kind::Float, _) => f64::from_le_bytes(from_fn(|i| bytes[i])),
        })
    }
}
