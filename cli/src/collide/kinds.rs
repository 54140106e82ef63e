//! `--kinds`: the bits that masks pick shapes by.

use std::path::{self, Path};

use anyhow::{Result, bail};
use gabion_core::collide::Tag;
use gabion_formats::mesh::Names;

use super::input::Input;
use super::kind_bits;
use crate::context::UsageError;
use crate::exclusion::matches;

#[derive(Debug, clap::Args)]
pub struct Kinds {
    /// The kinds of the shapes of an input, or of an object, group or material as for --exclude: a bit for each, for a
    /// mask to pick; may be repeated [default: 1]
    #[arg(long, value_name = "NAME=BITS", value_parser = name_and_bits)]
    kinds: Vec<(String, u32)>,
}

impl Kinds {
    /// Those of a shape that has these names in this file.
    pub fn of(&self, file: &Path, names: &Names) -> u32 {
        let given = self.kinds.iter().filter(|(name, _)| is_file(name, file) || is_among(name, names));
        given.map(|&(_, bits)| bits).reduce(|all, bits| all | bits).unwrap_or(Tag::numbered(0).kinds)
    }

    /// Refuses a name that stands for nothing.
    pub fn check(&self, inputs: &[Input<'_>]) -> Result<()> {
        for (name, _) in &self.kinds {
            let has_it = |input: &Input<'_>| input.mesh.parts.iter().any(|part| is_among(name, &part.names));
            if !inputs.iter().any(|input| is_file(name, input.path) || has_it(input)) {
                bail!(UsageError(format!(
                    "--kinds names {name}, which is not one of the inputs, nor an object, group or material of theirs"
                )));
            }
        }
        Ok(())
    }
}

/// One of the two may start with `./`.
fn is_file(name: &str, file: &Path) -> bool {
    path::absolute(name).ok() == path::absolute(file).ok()
}

fn is_among(pattern: &str, names: &Names) -> bool {
    names.iter().any(|name| matches(pattern, name))
}

/// For clap.
fn name_and_bits(text: &str) -> Result<(String, u32), String> {
    let (name, bits) = text.rsplit_once('=').ok_or("expected an input and its kinds, such as water.obj=2")?;
    Ok((name.into(), kind_bits(bits)?))
}
