//! `.3dscen`: a version line, the map's name, then a line `x y z x y z optimal-length ratio` for each scenario.

use crate::lines::{Line, lines};
use crate::{Error, Result, text};

/// A trip between the centres of two voxels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scenario {
    pub start: [i32; 3],
    pub goal: [i32; 3],
    /// The length of the best path on the grid, if the file gives it.
    pub optimal_length: Option<f64>,
}

/// Reads a `.3dscen` file from memory. The map's name and the last two columns may be left out.
///
/// # Errors
/// With its line, if a line is malformed.
pub fn parse_scenarios(bytes: &[u8]) -> Result<Vec<Scenario>> {
    let text = text::decode(bytes);
    let mut lines = lines(&text, 1).peekable();
    let version = lines.next().ok_or_else(|| Error::at_line(1, "the file is empty"))?;
    if !matches!(Vec::from_iter(version.text.to_ascii_lowercase().split_whitespace())[..], ["version", "1" | "1.0"]) {
        return Err(version.expected("\"version 1\""));
    }
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    lines.next_if(|name| name.text.split_whitespace().filter(|word| is_number(word)).count() < 3);
    lines.map(|line| parse_scenario(&line)).collect()
}

fn parse_scenario(line: &Line<'_>) -> Result<Scenario> {
    const WHAT: &str = "two voxels as six whole numbers, then a length and a ratio";
    let mut words = line.text.split_whitespace();
    let (start, goal) = (line.whole_numbers(&mut words, WHAT)?, line.whole_numbers(&mut words, WHAT)?);
    // No length is written in thousands, so a comma can only be a decimal one.
    let figures: Option<Vec<f64>> = words.map(|word| word.replace(',', ".").parse().ok()).collect();
    let figures = figures.filter(|figures| figures.len() <= 2).ok_or_else(|| line.expected(WHAT))?;
    Ok(Scenario { start, goal, optimal_length: figures.first().copied().filter(|length| length.is_finite()) })
}
