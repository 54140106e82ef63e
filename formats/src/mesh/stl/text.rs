//! Reads text STL as a run of words, however they are laid out in lines.

use super::Welder;
use crate::mesh::words::{Words, quote};
use crate::mesh::{Mesh, Names, polygon};
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    Solid,
    Color,
    Facet,
    Normal,
    FacetNormal,
    Outer,
    Loop,
    Vertex,
    EndLoop,
    EndFacet,
    EndSolid,
}

impl Keyword {
    const SPELLINGS: [(&str, Self); 12] = [
        ("vertex", Self::Vertex),
        ("facet", Self::Facet),
        ("normal", Self::Normal),
        ("outer", Self::Outer),
        ("loop", Self::Loop),
        ("endloop", Self::EndLoop),
        ("endfacet", Self::EndFacet),
        ("solid", Self::Solid),
        ("endsolid", Self::EndSolid),
        ("color", Self::Color),
        ("facetnormal", Self::FacetNormal),
        ("outerloop", Self::Loop),
    ];

    fn spelled(word: &str) -> Option<Self> {
        Self::SPELLINGS.iter().find(|(spelling, _)| word.eq_ignore_ascii_case(spelling)).map(|&(_, keyword)| keyword)
    }

    /// The next keyword, which may be two words, or else the word that is none.
    fn read<'a>(words: &mut Words<'a>) -> Option<std::result::Result<Self, &'a str>> {
        let word = words.word_on_any_line()?;
        if !word.eq_ignore_ascii_case("end") {
            return Some(Self::spelled(word).ok_or(word));
        }
        let mut ahead = *words;
        let keyword = match ahead.word_on_any_line().and_then(Self::spelled) {
            Some(Self::Loop) => Self::EndLoop,
            Some(Self::Facet) => Self::EndFacet,
            Some(Self::Solid) => Self::EndSolid,
            _ => return Some(Err(word)),
        };
        *words = ahead;
        Some(Ok(keyword))
    }
}

pub(super) fn parse(text: &str) -> Result<Mesh> {
    let mut words = Words::new(text);
    let (mut welder, mut names) = (Welder::default(), Names::default());
    let mut corners = Vec::new();
    let (mut in_solid, mut last) = (false, None);
    while let Some(keyword) = Keyword::read(&mut words) {
        let keyword = match (keyword, last) {
            (Ok(keyword), _) => keyword,
            // Normals are often NaN, or worse, and the order of the corners says the same.
            (Err(_), Some(Keyword::Facet | Keyword::Normal | Keyword::FacetNormal | Keyword::Color)) => continue,
            (Err(word), _) => return Err(words.error(format_args!("{} is not a word of STL", quote(word)))),
        };
        match keyword {
            Keyword::Vertex => corners.push(welder.index(words.vector_on_any_lines()?)),
            Keyword::EndLoop | Keyword::EndFacet if keyword == Keyword::EndLoop || !corners.is_empty() => {
                add_facet(&mut welder.mesh, &corners).map_err(|message| words.error(message))?;
                corners.clear();
            }
            Keyword::Solid | Keyword::EndSolid => {
                welder.mesh.end_part(&names);
                let opened = if keyword == Keyword::Solid {
                    Some(name(&mut words))
                } else {
                    next_solid(&mut words, &names.object)
                };
                (in_solid, names.object) = (opened.is_some(), opened.unwrap_or_default().into());
            }
            _ => {}
        }
        last = Some(keyword);
    }
    if in_solid || !corners.is_empty() {
        return Err(Error::at_line(words.line(), "the file is cut off: it does not end with \"endsolid\""));
    }
    welder.mesh.end_part(&names);
    Ok(welder.mesh)
}

/// The words up to a solid's first facet.
fn name(words: &mut Words<'_>) -> String {
    Vec::from_iter(std::iter::from_fn(|| word_of_name(words))).join(" ")
}

/// A name may hold keywords, so it ends only where they stand as they do in a solid's body.
fn word_of_name<'a>(words: &mut Words<'a>) -> Option<&'a str> {
    let is_numeric = |word: &str| word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
    let mut ahead = *words;
    let starts_body = match Keyword::read(&mut ahead)? {
        Ok(Keyword::Facet) => matches!(Keyword::read(&mut ahead), Some(Ok(Keyword::Normal | Keyword::Outer))),
        Ok(Keyword::Outer) => Keyword::read(&mut ahead) == Some(Ok(Keyword::Loop)),
        Ok(Keyword::Vertex | Keyword::Color) => (0..3).all(|_| ahead.word_on_any_line().is_some_and(is_numeric)),
        Ok(Keyword::FacetNormal | Keyword::EndSolid) => true,
        _ => false,
    };
    if starts_body { None } else { words.word_on_any_line() }
}

/// Passes the name after `endsolid`, which need not be that of the solid, and gives the next solid's if there is one.
fn next_solid(words: &mut Words<'_>, ended: &str) -> Option<String> {
    let (line, mut ahead) = (words.line(), *words);
    if ended.split(' ').all(|word| ahead.word_on_any_line() == Some(word)) {
        *words = ahead;
    }
    while Keyword::spelled(word_of_name(words)?) != Some(Keyword::Solid) {}
    let (on_new_line, name) = (words.line() > line, name(words));
    let mut ahead = *words;
    // Otherwise "solid" was a word of the last name in the file.
    (on_new_line || ahead.word_on_any_line().is_some()).then_some(name)
}

fn add_facet(mesh: &mut Mesh, corners: &[u32]) -> std::result::Result<(), String> {
    if corners.len() < 3 {
        return Err(format!("a facet needs three vertices, and this one has {}", corners.len()));
    }
    let start = mesh.triangles.len();
    mesh.triangles.extend(corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]));
    polygon::mend_fan(&mesh.positions, &mut mesh.triangles[start..])
}
