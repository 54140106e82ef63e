//! `--up`: the axis of a file that points up.

use clap::ValueEnum;
use gabion_formats::mesh::Affine;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Up {
    X,
    #[default]
    Y,
    Z,
}

impl Up {
    /// The turn that makes this axis y.
    pub fn upright(self) -> Affine {
        match self {
            Self::X => Affine([[0.0, -1.0, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]]),
            Self::Y => Affine::IDENTITY,
            Self::Z => Affine([[1.0, 0.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, -1.0, 0.0, 0.0]]),
        }
    }
}
