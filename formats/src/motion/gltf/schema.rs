//! The part of glTF 2.0's JSON that says how nodes move.

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Animated {
    pub animations: Vec<Animation>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Animation {
    pub name: String,
    pub channels: Vec<Channel>,
    pub samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
pub(super) struct Channel {
    pub sampler: usize,
    pub target: Target,
}

#[derive(Deserialize)]
pub(super) struct Target {
    node: Option<usize>,
    path: String,
    #[serde(default)]
    extensions: TargetExtensions,
}

#[derive(Default, Deserialize)]
struct TargetExtensions {
    #[serde(rename = "KHR_animation_pointer")]
    pointer: Option<Pointer>,
}

#[derive(Deserialize)]
struct Pointer {
    pointer: String,
}

#[derive(Deserialize)]
pub(super) struct Sampler {
    pub input: usize,
    pub output: usize,
    #[serde(default)]
    pub interpolation: Interpolation,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum Interpolation {
    Step,
    #[default]
    Linear,
    CubicSpline,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Property {
    Translation,
    Rotation,
    Scale,
    Visibility,
}

impl Property {
    pub fn name(self) -> &'static str {
        ["translation", "rotation", "scale", "visibility"][self as usize]
    }
}

impl Target {
    /// The node and its property, unless this is something that moves no body, such as a morph's weight or a colour.
    pub fn of_node(&self) -> Option<(usize, Property)> {
        let (node, path) = match &self.extensions.pointer {
            Some(Pointer { pointer }) => {
                let (node, path) = pointer.strip_prefix("/nodes/")?.split_once('/')?;
                (node.parse().ok()?, path)
            }
            None => (self.node?, self.path.as_str()),
        };
        let property = match path {
            "translation" => Property::Translation,
            "rotation" => Property::Rotation,
            "scale" => Property::Scale,
            "extensions/KHR_node_visibility/visible" => Property::Visibility,
            _ => return None,
        };
        Some((node, property))
    }
}
