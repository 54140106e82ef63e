//! The arguments of `gabion boxes`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{ValueEnum, value_parser};
use gabion_core::boxes::MAX_BOXES;

use crate::context::{UsageError, not_negative, positive, share, target_iou};
use crate::up::Up;

/// Fit collision boxes to a mesh
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  gabion boxes duck.obj -o duck.json --max-boxes 12 --view duck.html
  gabion boxes models/*.obj -o 'boxes/{}.box'")]
pub struct Args {
    /// OBJ, STL, glTF, GLB or B3D; each is fitted on its own
    #[arg(required = true, value_name = "MESH")]
    pub meshes: Vec<PathBuf>,
    /// A .json, .obj, .h (C array), .box (Luanti, several nodes) or .lua (Luanti, one node); {} stands for the mesh's name
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// How to find the boxes
    #[arg(long, value_enum, default_value_t)]
    pub method: Method,
    /// The side of a voxel [default: follows the mesh's size for fit, 0.1 for grow]
    #[arg(long, value_name = "S", value_parser = positive)]
    pub spacing: Option<f64>,
    /// Scale the mesh first, as a node's visual_scale does
    #[arg(long, value_name = "S", value_parser = positive, default_value_t = 1.0)]
    pub scale: f64,
    /// The mesh's axis that points up; the mesh is turned to make that y
    #[arg(long, value_enum, default_value_t)]
    pub up: Up,

    /// Use at most this many boxes [default: as many as pay]
    #[arg(long, help_heading = "Fit", value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_BOXES as i64))]
    pub max_boxes: Option<u32>,
    /// Use as few boxes as reach this intersection over union
    #[arg(long, help_heading = "Fit", value_name = "X", value_parser = target_iou)]
    pub target_iou: Option<f64>,
    /// Cover the whole mesh
    #[arg(long, help_heading = "Fit")]
    pub enclose: bool,
    /// How long to search, in proportion [default: 30]
    #[arg(long, help_heading = "Fit", value_name = "N", value_parser = value_parser!(u32).range(..=10_000))]
    pub effort: Option<u32>,

    /// The least share of a box that is solid [default: 0.7]
    #[arg(long, help_heading = "Grow", value_name = "F", value_parser = share)]
    pub min_fill: Option<f64>,
    /// A box must be larger than this [default: 0.01]
    #[arg(long, help_heading = "Grow", value_name = "V", value_parser = not_negative)]
    pub min_volume: Option<f64>,
    /// The least share of a new layer that is solid [default: 0.05]
    #[arg(long, help_heading = "Grow", value_name = "Q", value_parser = share)]
    pub min_quality: Option<f64>,

    /// Put every child node inside the object
    #[arg(long, help_heading = "Luanti", conflicts_with = "single_node")]
    pub children_inside: bool,
    /// Use the parent node alone; what lies more than 1.45 from it gets no box
    #[arg(long, help_heading = "Luanti")]
    pub single_node: bool,
    /// Move the mesh to the low corner of the parent's reach; it needs --mesh-output
    #[arg(long, help_heading = "Luanti", requires = "mesh_output")]
    pub relocate: bool,
    /// Write the mesh as it was turned and moved; {} stands for its name
    #[arg(long, help_heading = "Luanti", value_name = "MOVED.obj")]
    pub mesh_output: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Method {
    /// Search for the boxes that fit best
    #[default]
    Fit,
    /// Boxgen's algorithm
    Grow,
}

impl Args {
    /// Refuses the flags of the method that is not in use.
    pub fn check_method(&self) -> Result<()> {
        let of_fit = self.max_boxes.is_some() || self.target_iou.is_some() || self.enclose || self.effort.is_some();
        let of_grow = self.min_fill.or(self.min_volume).or(self.min_quality).is_some();
        let mistake = match self.method {
            Method::Grow if of_fit => "--max-boxes, --target-iou, --enclose and --effort belong to --method fit",
            Method::Fit if of_grow => "--min-fill, --min-volume and --min-quality belong to --method grow",
            _ => return Ok(()),
        };
        Err(UsageError(mistake.to_owned()).into())
    }
}
