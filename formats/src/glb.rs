//! Builds a binary glTF 2.0 file: meshes, nodes that place them, and one animation.
//!
//! ```
//! use gabion_formats::glb::{Glb, Primitive};
//!
//! let positions = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
//! let mut glb = Glb::default();
//! let mesh = glb.mesh("sail", &[Primitive::new(&positions, &[[0, 1, 2]])]);
//! let node = glb.node("boat", mesh);
//! glb.animate_translation(node, &[0.0, 2.0], &[[0.0; 3], [5.0, 0.0, 0.0]]);
//! let mut file = Vec::new();
//! glb.write(&mut file)?;
//! # Ok::<(), std::io::Error>(())
//! ```

use std::io::{self, Write};

use serde_json::{Value, json};

const U16: u32 = 5123;
const U32: u32 = 5125;
const F32: u32 = 5126;
const VERTEX_BUFFER: Option<u32> = Some(34962);
const INDEX_BUFFER: Option<u32> = Some(34963);

/// A material of a [`Glb`].
#[derive(Clone, Copy, Debug)]
pub struct MaterialId(usize);

/// A mesh of a [`Glb`].
#[derive(Clone, Copy, Debug)]
pub struct MeshId(usize);

/// A node of a [`Glb`].
#[derive(Clone, Copy, Debug)]
pub struct NodeId(usize);

/// Triangles of one material. Each further attribute is empty, or has a value for every position.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Primitive<'a> {
    /// The vertices, with Y up.
    pub positions: &'a [[f32; 3]],
    /// Indices, counter-clockwise from the front.
    pub triangles: &'a [[u32; 3]],
    /// Unit normals.
    pub normals: &'a [[f32; 3]],
    /// Texture coordinates. In glTF, v runs downwards.
    pub uvs: &'a [[f32; 2]],
    /// Colours in sRGB. They multiply the material's.
    pub colours: &'a [[u8; 3]],
    /// Without one, viewers show bare metal.
    pub material: Option<MaterialId>,
}

impl<'a> Primitive<'a> {
    /// Triangles with no further attribute.
    pub fn new(positions: &'a [[f32; 3]], triangles: &'a [[u32; 3]]) -> Self {
        Self { positions, triangles, ..Self::default() }
    }

    fn shares_vertices_with(&self, other: &Self) -> bool {
        fn same<T>(a: &[T], b: &[T]) -> bool {
            std::ptr::eq(a, b) || (a.is_empty() && b.is_empty())
        }
        same(self.positions, other.positions)
            && same(self.normals, other.normals)
            && same(self.uvs, other.uvs)
            && same(self.colours, other.colours)
    }
}

/// A GLB file in the making.
#[derive(Debug, Default)]
pub struct Glb {
    binary: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    materials: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
    samplers: Vec<Value>,
    channels: Vec<Value>,
    /// The last key times and their accessor: the tracks of a clip mostly share them.
    last_times: (Vec<f32>, usize),
    has_non_finite: bool,
}

impl Glb {
    /// Adds a matt, two-sided material of an sRGB colour.
    pub fn material(&mut self, name: &str, colour: [u8; 3]) -> MaterialId {
        let [red, green, blue] = colour.map(linear);
        let surface = json!({"baseColorFactor": [red, green, blue, 1], "metallicFactor": 0});
        MaterialId(push(
            &mut self.materials,
            json!({"name": name, "doubleSided": true, "pbrMetallicRoughness": surface}),
        ))
    }

    /// Adds a mesh, unless it has no triangle: glTF has no empty meshes.
    ///
    /// Primitives in a row that borrow the same vertices share them in the file.
    pub fn mesh(&mut self, name: &str, primitives: &[Primitive<'_>]) -> Option<MeshId> {
        let filled = Vec::from_iter(primitives.iter().filter(|primitive| !primitive.triangles.is_empty()));
        let mut primitives = Vec::new();
        for run in filled.chunk_by(|a, b| a.shares_vertices_with(b)) {
            let attributes = self.attributes(run[0]);
            primitives.extend(run.iter().map(|primitive| self.primitive(primitive, &attributes)));
        }
        (!primitives.is_empty())
            .then(|| MeshId(push(&mut self.meshes, json!({"name": name, "primitives": primitives}))))
    }

    /// Adds a node to the scene, at the origin.
    pub fn node(&mut self, name: &str, mesh: Option<MeshId>) -> NodeId {
        let mut node = json!({"name": name});
        if let Some(MeshId(mesh)) = mesh {
            node["mesh"] = mesh.into();
        }
        NodeId(push(&mut self.nodes, node))
    }

    /// Scales a node, turns it by a unit quaternion `[x, y, z, w]`, and moves it. Doubles keep a far origin exact.
    pub fn place(&mut self, node: NodeId, translation: [f64; 3], rotation: [f64; 4], scale: [f64; 3]) {
        self.has_non_finite |= !translation.iter().chain(&rotation).chain(&scale).all(|value| value.is_finite());
        let node = &mut self.nodes[node.0];
        (node["translation"], node["rotation"], node["scale"]) = (json!(translation), json!(rotation), json!(scale));
    }

    /// Moves a node in straight lines through `positions`, at `seconds` that rise from 0 or later.
    pub fn animate_translation(&mut self, node: NodeId, seconds: &[f32], positions: &[[f32; 3]]) {
        self.track(node, "translation", seconds, positions);
    }

    /// Turns a node through unit quaternions `[x, y, z, w]`, at `seconds` that rise from 0 or later.
    pub fn animate_rotation(&mut self, node: NodeId, seconds: &[f32], rotations: &[[f32; 4]]) {
        self.track(node, "rotation", seconds, rotations);
    }

    /// Scales a node through `scales`, at `seconds` that rise from 0 or later.
    pub fn animate_scale(&mut self, node: NodeId, seconds: &[f32], scales: &[[f32; 3]]) {
        self.track(node, "scale", seconds, scales);
    }

    /// Writes the file.
    ///
    /// # Errors
    /// If `out` fails, a number is not finite, or the file is past GLB's limit of 4 GiB.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        if self.has_non_finite {
            return Err(io::Error::other("a number does not fit glTF's 32-bit floats"));
        }
        let mut text = serde_json::to_vec(&self.document())?;
        text.resize(text.len().next_multiple_of(4), b' ');
        let chunks = [(b"JSON", &text), (b"BIN\0", &self.binary)].into_iter().filter(|(_, bytes)| !bytes.is_empty());
        let length = 12 + chunks.clone().map(|(_, bytes)| 8 + bytes.len()).sum::<usize>();
        let length = u32::try_from(length).map_err(|_| io::Error::other("a GLB file cannot hold more than 4 GiB"))?;
        out.write_all([*b"glTF", 2u32.to_le_bytes(), length.to_le_bytes()].as_flattened())?;
        for (kind, bytes) in chunks {
            out.write_all([(bytes.len() as u32).to_le_bytes(), *kind].as_flattened())?;
            out.write_all(bytes)?;
        }
        Ok(())
    }

    /// glTF forbids empty arrays.
    fn document(&self) -> Value {
        let mut document = json!({"asset": {"version": "2.0", "generator": "Gabion"}});
        let arrays = [
            ("bufferViews", &self.views),
            ("accessors", &self.accessors),
            ("materials", &self.materials),
            ("meshes", &self.meshes),
            ("nodes", &self.nodes),
        ];
        for (key, array) in arrays.into_iter().filter(|(_, array)| !array.is_empty()) {
            document[key] = json!(array);
        }
        if !self.nodes.is_empty() {
            document["scene"] = json!(0);
            document["scenes"] = json!([{"nodes": Vec::from_iter(0..self.nodes.len())}]);
        }
        if !self.binary.is_empty() {
            document["buffers"] = json!([{"byteLength": self.binary.len()}]);
        }
        if !self.channels.is_empty() {
            document["animations"] = json!([{"samplers": self.samplers, "channels": self.channels}]);
        }
        document
    }

    fn attributes(&mut self, primitive: &Primitive<'_>) -> Value {
        let mut attributes = json!({"POSITION": self.bounded_floats(primitive.positions, VERTEX_BUFFER)});
        if !primitive.normals.is_empty() {
            attributes["NORMAL"] = self.floats(primitive.normals, VERTEX_BUFFER).into();
        }
        if !primitive.uvs.is_empty() {
            attributes["TEXCOORD_0"] = self.floats(primitive.uvs, VERTEX_BUFFER).into();
        }
        if !primitive.colours.is_empty() {
            attributes["COLOR_0"] = self.colours(primitive.colours).into();
        }
        attributes
    }

    fn primitive(&mut self, primitive: &Primitive<'_>, attributes: &Value) -> Value {
        let corners = primitive.triangles.as_flattened();
        let bytes = corners.iter().flat_map(|index| index.to_le_bytes());
        let mut value =
            json!({"attributes": attributes, "indices": self.accessor(bytes, U32, 1, corners.len(), INDEX_BUFFER)});
        if let Some(MaterialId(material)) = primitive.material {
            value["material"] = material.into();
        }
        value
    }

    fn track<const N: usize>(&mut self, node: NodeId, path: &str, seconds: &[f32], values: &[[f32; N]]) {
        if seconds.is_empty() {
            return;
        }
        if self.last_times.0 != seconds {
            self.last_times = (seconds.to_vec(), self.bounded_floats::<1>(seconds.as_chunks().0, None));
        }
        let output = self.floats(values, None);
        let sampler = push(&mut self.samplers, json!({"input": self.last_times.1, "output": output}));
        self.channels.push(json!({"sampler": sampler, "target": {"node": node.0, "path": path}}));
    }

    /// glTF's colours are linear, and eight bits of that would band in the dark.
    fn colours(&mut self, colours: &[[u8; 3]]) -> usize {
        let levels: [u16; 256] = std::array::from_fn(|level| (linear(level as u8) * 65535.0).round() as u16);
        let channels = colours.iter().flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]);
        let bytes = channels.flat_map(|level| levels[usize::from(level)].to_le_bytes());
        let accessor = self.accessor(bytes, U16, 4, colours.len(), VERTEX_BUFFER);
        self.accessors[accessor]["normalized"] = true.into();
        accessor
    }

    fn bounded_floats<const N: usize>(&mut self, rows: &[[f32; N]], target: Option<u32>) -> usize {
        let accessor = self.floats(rows, target);
        for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            self.accessors[accessor][key] = (0..N).map(|axis| rows.iter().map(|row| row[axis]).reduce(pick)).collect();
        }
        accessor
    }

    fn floats<const N: usize>(&mut self, rows: &[[f32; N]], target: Option<u32>) -> usize {
        let values = rows.as_flattened();
        self.has_non_finite |= !values.iter().all(|value| value.is_finite());
        self.accessor(values.iter().flat_map(|value| value.to_le_bytes()), F32, N, rows.len(), target)
    }

    /// Every element is a multiple of four bytes, so views stay aligned.
    fn accessor(
        &mut self,
        bytes: impl Iterator<Item = u8>,
        component: u32,
        width: usize,
        count: usize,
        target: Option<u32>,
    ) -> usize {
        let offset = self.binary.len();
        self.binary.extend(bytes);
        let mut view = json!({"buffer": 0, "byteOffset": offset, "byteLength": self.binary.len() - offset});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        let (view, shape) = (push(&mut self.views, view), ["SCALAR", "VEC2", "VEC3", "VEC4"][width - 1]);
        push(
            &mut self.accessors,
            json!({"bufferView": view, "componentType": component, "count": count, "type": shape}),
        )
    }
}

fn push(array: &mut Vec<Value>, value: Value) -> usize {
    array.push(value);
    array.len() - 1
}

/// The light that an sRGB level stands for. As an `f32`, it does not show the last bits of the platform's `powf`.
fn linear(level: u8) -> f32 {
    let level = f64::from(level) / 255.0;
    (if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) }) as f32
}
