//! `--exclude`: the parts of meshes that a bake leaves out, by name.

use std::collections::BTreeSet;

use gabion_formats::mesh::{Names, Part};

use crate::reporter::Reporter;

#[derive(Debug, Default, PartialEq, clap::Args)]
pub struct Exclusion {
    /// Leave out objects, groups and materials of this name, in any case; * matches any text; may be repeated
    #[arg(long, value_name = "NAME")]
    exclude: Vec<String>,
}

impl Exclusion {
    pub fn covers(&self, names: &Names) -> bool {
        names.iter().any(|name| self.exclude.iter().any(|pattern| matches(pattern, name)))
    }

    /// Warns of each pattern that names none of the parts.
    pub fn warn_of_idle_patterns<'a>(&self, parts: impl IntoIterator<Item = &'a Part>, reporter: &mut Reporter) {
        let names: BTreeSet<&str> = parts.into_iter().flat_map(|part| part.names.iter()).collect();
        for pattern in self.exclude.iter().filter(|pattern| !names.iter().any(|name| matches(pattern, name))) {
            let (some, more) = (Vec::from_iter(names.iter().take(12)), if names.len() > 12 { " and more" } else { "" });
            reporter.warn(format_args!("--exclude {pattern:?} matches nothing; the names are {some:?}{more}"));
        }
    }
}

pub fn matches(pattern: &str, name: &str) -> bool {
    let (pattern, name) = (pattern.to_lowercase(), name.to_lowercase());
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = name.strip_prefix(first).and_then(|name| name.strip_suffix(last));
    between.and_then(|text| middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1))).is_some()
}

#[test]
fn a_star_matches_any_text() {
    let matching = |name| ["leaf", "leaf*", "*leaf", "*ea*", "l*a*f*", "lea*eaf"].map(|pattern| matches(pattern, name));
    assert_eq!(matching("Leaf"), [true, true, true, true, true, false]);
    assert_eq!(matching("leaf.001"), [false, true, false, true, true, false]);
}
