//! Small glTF files for the tests, and what the reader makes of them.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use gabion_formats::motion::gltf::{self, Options};
use gabion_formats::motion::{Pose, Spool};
use serde_json::{Value, json};

pub struct File {
    pub json: Value,
    bytes: Vec<u8>,
}

pub fn append(list: &mut Value, item: Value) -> usize {
    let list = list.as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}

impl File {
    pub fn new(nodes: Value) -> Self {
        let json =
            json!({"asset": {"version": "2.0"}, "nodes": nodes, "animations": [], "accessors": [], "bufferViews": []});
        Self { json, bytes: Vec::new() }
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()});
        self.bytes.extend(bytes);
        append(&mut self.json["bufferViews"], view)
    }

    fn floats(&mut self, numbers: &[f32], width: usize) -> usize {
        let view = self.view(&Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes())));
        let (count, shape) = (numbers.len() / width, ["", "SCALAR", "", "VEC3", "VEC4"][width]);
        append(
            &mut self.json["accessors"],
            json!({"bufferView": view, "componentType": 5126, "count": count, "type": shape}),
        )
    }

    /// Adds a channel to the node's own animation, as Blender does.
    pub fn drive<const N: usize>(&mut self, node: usize, path: &str, how: &str, times: &[f32], values: &[[f32; N]]) {
        let (input, output) = (self.floats(times, 1), self.floats(values.as_flattened(), N));
        let (name, animations) = (format!("Action{node}"), &mut self.json["animations"]);
        let known = animations.as_array().unwrap().iter().position(|animation| animation["name"] == name);
        let at = known.unwrap_or_else(|| append(animations, json!({"name": name, "channels": [], "samplers": []})));
        let sampler =
            append(&mut animations[at]["samplers"], json!({"input": input, "output": output, "interpolation": how}));
        append(&mut animations[at]["channels"], json!({"sampler": sampler, "target": {"node": node, "path": path}}));
    }

    /// Moves a node along x by 1 from each key to the next.
    pub fn slide(&mut self, node: usize, times: &[f32]) {
        let places = Vec::from_iter((0..times.len()).map(|key| [key as f32, 0.0, 0.0]));
        self.drive(node, "translation", "LINEAR", times, &places);
    }

    pub fn read_with(&self, options: &Options) -> gabion_formats::Result<Spool> {
        let (mut json, data) = (self.json.clone(), BASE64_STANDARD.encode(&self.bytes));
        json["buffers"] = json!([{"byteLength": self.bytes.len(), "uri": format!("data:;base64,{data}")}]);
        gltf::parse(json.to_string().as_bytes(), options)
    }

    pub fn read(&self) -> gabion_formats::Result<Spool> {
        self.read_with(&Options::default())
    }
}

pub fn frames(spool: &mut Spool) -> Vec<(f64, Vec<Option<Pose>>)> {
    let mut frames = Vec::new();
    let played = spool.play(|_, time, poses| {
        frames.push((time, poses.to_vec()));
        gabion_formats::Result::Ok(())
    });
    played.map(|()| frames).unwrap()
}

pub fn names(spool: &Spool) -> Vec<&str> {
    (0..spool.bodies()).map(|body| spool.name(body).unwrap()).collect()
}

/// Each jump's time and body.
pub fn jumps(spool: &Spool) -> Vec<(f64, usize)> {
    let all = (0..spool.times().len()).flat_map(|frame| (0..spool.bodies()).map(move |body| (frame, body)));
    all.filter(|&(frame, body)| spool.jumps().contains(frame, body))
        .map(|(frame, body)| (spool.times()[frame], body))
        .collect()
}
