//! The arguments of `gabion shapes`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{ValueEnum, value_parser};
use gabion_core::shapes::MAX_PARTS;

use crate::context::{UsageError, positive, target_iou};

/// Fit convex hulls or turned boxes to a mesh
#[derive(Debug, clap::Args)]
#[command(after_help = "With no goal, parts are added while they pay, and to keep doors open and thin things covered.

Examples:
  gabion shapes duck.obj -o duck.json --max-parts 8 --view duck.html
  gabion shapes bracket.stl -o bracket.obj --tolerance 0.5
  gabion shapes models/*.glb -o 'collision/{}.glb' --kind box --names godot")]
pub struct Args {
    /// OBJ, STL, glTF, GLB or B3D; each is fitted on its own
    #[arg(required = true, value_name = "MESH")]
    pub meshes: Vec<PathBuf>,
    /// A .json, .obj, .glb or .h (C array); {} stands for the mesh's name
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// The shape of the parts
    #[arg(long, value_enum, default_value_t)]
    pub kind: Kind,
    /// The most faces of a hull, from 4; none gets more than 32 [default: 18]
    #[arg(long, value_name = "F", value_parser = value_parser!(u32).range(4..))]
    pub max_faces: Option<u32>,
    /// How to name the parts of an .obj or a .glb
    #[arg(long, value_enum, default_value_t)]
    pub names: Names,
    /// The side of a voxel [default: follows the mesh's size and the tolerance]
    #[arg(long, value_name = "S", value_parser = positive)]
    pub spacing: Option<f64>,
    /// How long to search, in proportion [default: 30]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=10_000))]
    pub effort: Option<u32>,

    /// Use at most this many parts, even if another goal is then missed
    #[arg(long, help_heading = "Goals", value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_PARTS as i64))]
    pub max_parts: Option<u32>,
    /// Use as few parts as reach this intersection over union
    #[arg(long, help_heading = "Goals", value_name = "X", value_parser = measurable_iou)]
    pub target_iou: Option<f64>,
    /// Use as few parts as stay within this distance of the solid, and it of them; this keeps holes open
    #[arg(long, help_heading = "Goals", value_name = "D", value_parser = positive)]
    pub tolerance: Option<f64>,
    /// Cover the whole mesh
    #[arg(long, help_heading = "Goals")]
    pub enclose: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    /// Convex hulls
    #[default]
    Hull,
    /// Boxes, each turned its own way
    Box,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Names {
    /// chair_00
    #[default]
    Plain,
    /// UCX_chair_00 or UBX_chair_00, beside the mesh itself
    Unreal,
    /// chair_00-convcolonly
    Godot,
}

impl Args {
    /// Refuses flags that cannot be met together.
    pub fn check(&self, output_has_names: bool) -> Result<()> {
        let mistake = if self.kind == Kind::Box && self.max_faces.is_some_and(|faces| faces < 6) {
            "a box has 6 faces; raise --max-faces, or use --kind hull"
        } else if self.names != Names::Plain && !output_has_names {
            "the parts of a .json or an .h have no names; with --names, write an .obj or a .glb"
        } else {
            return Ok(());
        };
        Err(UsageError(mistake.to_owned()).into())
    }

    /// Whether the count of parts follows from an IoU or a distance.
    pub fn has_accuracy_goal(&self) -> bool {
        self.target_iou.is_some() || self.tolerance.is_some()
    }
}

/// Even an exact fit measures a little under 1.
fn measurable_iou(text: &str) -> Result<f64, String> {
    target_iou(text).map(|target| target.min(0.999))
}
