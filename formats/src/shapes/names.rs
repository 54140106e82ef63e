//! The names by which engines tell collision shapes from what they draw.

use super::Part;

/// Whose convention the names of parts follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Names {
    /// `chair_00`.
    #[default]
    Plain,
    /// `UCX_chair_00`, or `UBX_chair_00` for a box.
    Unreal,
    /// `chair_00-convcolonly`.
    Godot,
}

impl Names {
    pub(super) fn of_part(self, mesh: &str, number: usize, part: &Part) -> String {
        let (prefix, suffix) = match self {
            Self::Plain => ("", ""),
            Self::Unreal if part.oriented_box.is_some() => ("UBX_", ""),
            Self::Unreal => ("UCX_", ""),
            Self::Godot => ("", "-convcolonly"),
        };
        format!("{prefix}{mesh}_{number:02}{suffix}")
    }
}

/// A name that importers leave as it is. Unreal ends an OBJ's names at a space, and Godot takes `$` for an order.
pub(super) fn one_word(name: &str) -> String {
    let is_sign = |letter: char| letter.is_ascii_punctuation() && letter != '-';
    name.replace(|letter: char| is_sign(letter) || letter.is_whitespace() || letter.is_control(), "_")
}
