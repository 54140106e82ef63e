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

use serde::{Serialize, Serializer as _};
use serde_json::{Value, json};

const U16: u32 = 5123;
const U32: u32 = 5125;
const F32: u32 = 5126;
const VERTEX_BUFFER: Option<u32> = Some(34962);
const INDEX_BUFFER: Option<u32> = Some(34963);
const FLOATS_PER_WRITE: usize = 1 << 14;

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

/// The keys of one property of a node.
pub(crate) struct Track<'a, const N: usize> {
    pub path: &'static str,
    /// Each value holds until the next, with nothing in between.
    pub is_stepped: bool,
    pub seconds: &'a [f32],
    pub values: &'a [[f32; N]],
}

/// A JSON array, kept as text: as values, its items would take twenty times the memory.
#[derive(Debug, Default)]
struct Array {
    items: String,
    len: usize,
}

impl Array {
    fn push(&mut self, item: impl ToString) -> usize {
        self.items.extend([if self.len == 0 { "" } else { "," }, &item.to_string()]);
        self.len += 1;
        self.len - 1
    }
}

#[derive(Debug, Serialize)]
struct Node {
    #[serde(skip_serializing_if = "Option::is_none")]
    mesh: Option<usize>,
    name: String,
    #[serde(flatten)]
    place: Option<Place>,
}

#[derive(Debug, Serialize)]
struct Place {
    rotation: [f64; 4],
    scale: [f64; 3],
    translation: [f64; 3],
}

/// Measures text without keeping it.
struct ByteCounter(usize);

impl Write for ByteCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A GLB file in the making.
#[derive(Debug, Default)]
pub struct Glb {
    binary: Vec<u8>,
    /// The bytes that the views cover: `binary`, and any floats that are to follow it.
    length: usize,
    views: Array,
    accessors: Array,
    materials: Array,
    meshes: Array,
    nodes: Vec<Node>,
    samplers: Array,
    channels: Array,
    /// The last key times and their accessor: the tracks of a clip mostly share them.
    last_times: (Vec<f32>, usize),
    has_non_finite: bool,
}

impl Glb {
    /// Adds a matt, two-sided material of an sRGB colour.
    pub fn material(&mut self, name: &str, colour: [u8; 3]) -> MaterialId {
        let [red, green, blue] = colour.map(linear);
        let surface = json!({"baseColorFactor": [red, green, blue, 1], "metallicFactor": 0});
        MaterialId(self.materials.push(json!({"name": name, "doubleSided": true, "pbrMetallicRoughness": surface})))
    }

    /// Adds a mesh, unless it has no triangle: glTF has no empty meshes.
    ///
    /// Primitives in a row that borrow the same vertices share them in the file.
    pub fn mesh(&mut self, name: &str, primitives: &[Primitive<'_>]) -> Option<MeshId> {
        let filled = Vec::from_iter(primitives.iter().filter(|primitive| !primitive.triangles.is_empty()));
        let mut primitives = Array::default();
        for run in filled.chunk_by(|a, b| a.shares_vertices_with(b)) {
            let attributes = self.attributes(run[0]);
            for primitive in run {
                primitives.push(self.primitive(primitive, &attributes));
            }
        }
        let (name, items) = (json!(name), &primitives.items);
        (primitives.len > 0)
            .then(|| MeshId(self.meshes.push(format_args!(r#"{{"name":{name},"primitives":[{items}]}}"#))))
    }

    /// Adds a node to the scene, at the origin.
    pub fn node(&mut self, name: &str, mesh: Option<MeshId>) -> NodeId {
        self.nodes.push(Node { mesh: mesh.map(|MeshId(mesh)| mesh), name: name.to_owned(), place: None });
        NodeId(self.nodes.len() - 1)
    }

    /// Scales a node, turns it by a unit quaternion `[x, y, z, w]`, and moves it. Doubles keep a far origin exact.
    pub fn place(&mut self, node: NodeId, translation: [f64; 3], rotation: [f64; 4], scale: [f64; 3]) {
        self.has_non_finite |= !translation.iter().chain(&rotation).chain(&scale).all(|value| value.is_finite());
        self.nodes[node.0].place = Some(Place { rotation, scale, translation });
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

    /// Takes out the bytes of the buffer so far. The file is then written without them, for the caller to append.
    pub(crate) fn take_binary(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.binary)
    }

    /// Writes the file.
    ///
    /// # Errors
    /// If `out` fails, a number is not finite, or the file is past GLB's limit of 4 GiB.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        self.write_followed_by(&[], out)
    }

    /// Writes the file, with the floats that [`describe`](Self::describe) gave, in their order.
    pub(crate) fn write_followed_by(&self, floats: &[&[f32]], mut out: impl Write) -> io::Result<()> {
        if self.has_non_finite {
            return Err(io::Error::other("a number does not fit glTF's 32-bit floats"));
        }
        let mut counter = ByteCounter(0);
        self.write_document(&mut counter)?;
        let ByteCounter(unpadded) = counter;
        let chunks = [unpadded.next_multiple_of(4), self.length];
        let length = 12 + chunks.iter().filter(|bytes| **bytes > 0).map(|bytes| 8 + bytes).sum::<usize>();
        let length = u32::try_from(length).map_err(|_| io::Error::other("a GLB file cannot hold more than 4 GiB"))?;
        let [text_bytes, binary_bytes] = chunks.map(|bytes| (bytes as u32).to_le_bytes());
        out.write_all([*b"glTF", 2u32.to_le_bytes(), length.to_le_bytes(), text_bytes, *b"JSON"].as_flattened())?;
        self.write_document(&mut out)?;
        out.write_all(&b"   "[..unpadded.next_multiple_of(4) - unpadded])?;
        if self.length > 0 {
            out.write_all([binary_bytes, *b"BIN\0"].as_flattened())?;
            out.write_all(&self.binary)?;
        }
        let mut blocks = floats.iter().flat_map(|floats| floats.chunks(FLOATS_PER_WRITE));
        blocks.try_for_each(|block| out.write_all(&Vec::from_iter(bytes_of(block))))
    }

    /// Writes the JSON. glTF forbids empty arrays.
    fn write_document(&self, mut out: impl Write) -> io::Result<()> {
        write!(out, r#"{{"asset":{{"version":"2.0","generator":"Gabion"}}"#)?;
        let arrays = [
            ("accessors", &self.accessors),
            ("bufferViews", &self.views),
            ("materials", &self.materials),
            ("meshes", &self.meshes),
        ];
        for (key, array) in arrays.into_iter().filter(|(_, array)| array.len > 0) {
            write!(out, r#","{key}":[{}]"#, array.items)?;
        }
        if self.channels.len > 0 {
            let (channels, samplers) = (&self.channels.items, &self.samplers.items);
            write!(out, r#","animations":[{{"channels":[{channels}],"samplers":[{samplers}]}}]"#)?;
        }
        if !self.nodes.is_empty() {
            write!(out, r#","nodes":"#)?;
            serde_json::to_writer(&mut out, &self.nodes)?;
            write!(out, r#","scene":0,"scenes":[{{"nodes":"#)?;
            serde_json::Serializer::new(&mut out).collect_seq(0..self.nodes.len())?;
            write!(out, "}}]")?;
        }
        if self.length > 0 {
            write!(out, r#","buffers":[{{"byteLength":{}}}]"#, self.length)?;
        }
        write!(out, "}}")
    }

    fn attributes(&mut self, primitive: &Primitive<'_>) -> Value {
        let mut attributes = json!({"POSITION": self.vertices(primitive.positions, bounds(primitive.positions))});
        if !primitive.normals.is_empty() {
            attributes["NORMAL"] = self.vertices(primitive.normals, json!({})).into();
        }
        if !primitive.uvs.is_empty() {
            attributes["TEXCOORD_0"] = self.vertices(primitive.uvs, json!({})).into();
        }
        if !primitive.colours.is_empty() {
            attributes["COLOR_0"] = self.colours(primitive.colours).into();
        }
        attributes
    }

    fn primitive(&mut self, primitive: &Primitive<'_>, attributes: &Value) -> Value {
        let corners = primitive.triangles.as_flattened();
        self.binary.extend(corners.iter().flat_map(|index| index.to_le_bytes()));
        let indices = self.accessor(U32, 1, corners.len(), INDEX_BUFFER, json!({}));
        let mut value = json!({"attributes": attributes, "indices": indices});
        if let Some(MaterialId(material)) = primitive.material {
            value["material"] = material.into();
        }
        value
    }

    fn track<const N: usize>(&mut self, node: NodeId, path: &'static str, seconds: &[f32], values: &[[f32; N]]) {
        let floats = self.describe(node, &Track { path, is_stepped: false, seconds, values });
        self.binary.extend(floats.into_iter().flat_map(bytes_of));
    }

    /// Adds a track without copying it, and gives the floats that must come next in the buffer.
    pub(crate) fn describe<'a, const N: usize>(&mut self, node: NodeId, track: &Track<'a, N>) -> [&'a [f32]; 2] {
        let &Track { path, is_stepped, seconds, values } = track;
        if seconds.is_empty() {
            return [&[]; 2];
        }
        let is_shared = self.last_times.0 == seconds;
        if !is_shared {
            let rows = seconds.as_chunks::<1>().0;
            self.last_times = (seconds.to_vec(), self.floats(rows, None, bounds(rows)));
        }
        let mut sampler = json!({"input": self.last_times.1, "output": self.floats(values, None, json!({}))});
        if is_stepped {
            sampler["interpolation"] = "STEP".into();
        }
        let sampler = self.samplers.push(sampler);
        self.channels.push(json!({"sampler": sampler, "target": {"node": node.0, "path": path}}));
        [if is_shared { &[] } else { seconds }, values.as_flattened()]
    }

    /// glTF's colours are linear, and eight bits of that would band in the dark.
    fn colours(&mut self, colours: &[[u8; 3]]) -> usize {
        let levels: [u16; 256] = std::array::from_fn(|level| (linear(level as u8) * 65535.0).round() as u16);
        let channels = colours.iter().flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]);
        self.binary.extend(channels.flat_map(|level| levels[usize::from(level)].to_le_bytes()));
        self.accessor(U16, 4, colours.len(), VERTEX_BUFFER, json!({"normalized": true}))
    }

    fn vertices<const N: usize>(&mut self, rows: &[[f32; N]], members: Value) -> usize {
        self.binary.extend(bytes_of(rows.as_flattened()));
        self.floats(rows, VERTEX_BUFFER, members)
    }

    fn floats<const N: usize>(&mut self, rows: &[[f32; N]], target: Option<u32>, members: Value) -> usize {
        self.has_non_finite |= !rows.as_flattened().iter().all(|value| value.is_finite());
        self.accessor(F32, N, rows.len(), target, members)
    }

    /// Describes the next bytes of the buffer, adding to `members`. Every element is a multiple of four bytes, so views
    /// stay aligned.
    fn accessor(
        &mut self,
        component: u32,
        width: usize,
        count: usize,
        target: Option<u32>,
        mut members: Value,
    ) -> usize {
        let length = count * width * if component == U16 { 2 } else { 4 };
        let mut view = json!({"buffer": 0, "byteOffset": self.length, "byteLength": length});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.length += length;
        (members["bufferView"], members["componentType"]) = (self.views.push(view).into(), component.into());
        (members["count"], members["type"]) = (count.into(), ["SCALAR", "VEC2", "VEC3", "VEC4"][width - 1].into());
        self.accessors.push(members)
    }
}

fn bytes_of(floats: &[f32]) -> impl Iterator<Item = u8> {
    floats.iter().flat_map(|value| value.to_le_bytes())
}

/// An accessor's `min` and `max`.
fn bounds<const N: usize>(rows: &[[f32; N]]) -> Value {
    let extreme =
        |pick: fn(f32, f32) -> f32| Vec::from_iter((0..N).map(|axis| rows.iter().map(|row| row[axis]).reduce(pick)));
    json!({"min": extreme(f32::min), "max": extreme(f32::max)})
}

/// The light that an sRGB level stands for. As an `f32`, it does not show the last bits of the platform's `powf`.
fn linear(level: u8) -> f32 {
    let level = f64::from(level) / 255.0;
    (if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) }) as f32
}
