//! Every model of Debian's `assimp-testmodels` in a format that we read, beside what assimp itself makes of it.

use std::path::Path;
use std::process::Command;

use gabion_formats::mesh::{self, Affine, Format, Mesh};

use crate::measures;

/// The models that are broken on purpose or hold no surface, by a part of their path, and what the message must say.
const REFUSED: &[(&str, &str)] = &[
    ("/glTF/", "export it again as glTF 2.0"),
    ("BoxWithInfinites", "not a finite number"),
    ("IncorrectVertexArrays", "do not make whole triangles"),
    ("IndexOutOfRange", "out of range"),
    ("MissingBin", "cannot read the buffer"),
    ("RecursiveNodes", "its own ancestor"),
    ("sceneWrongType", "not valid glTF"),
    ("badArray", "not valid glTF"),
    ("number_formats", "\"3.1+e2\" is not a number"),
    ("invalid/empty", "empty"),
    ("invalid/malformed.", "out of range"),
    ("invalid/malformed2.", "three corners"),
];

fn as_assimp_reads(model: &str) -> Option<Mesh> {
    let folder = tempfile::tempdir().unwrap();
    let exported = folder.path().join("model.stl");
    Command::new("assimp").args(["export", model]).arg(&exported).output().unwrap();
    let mut mesh = mesh::read(&exported).ok()?;
    if Format::of(model.as_ref()) == Some(Format::B3d) {
        // Assimp makes it right-handed.
        mesh.transform(&Affine::scale([1.0, 1.0, -1.0]));
    }
    Some(mesh)
}

#[test]
#[ignore = "needs the Debian packages assimp-testmodels and assimp-utils"]
fn models_agree_with_assimp_or_are_refused_for_a_reason() {
    let listing =
        String::from_utf8(Command::new("dpkg").args(["-L", "assimp-testmodels"]).output().unwrap().stdout).unwrap();
    let models = listing.lines().filter(|path| Format::of(path.as_ref()).is_some() && Path::new(path).is_file());
    let (mut agreed, mut faults) = (0, Vec::new());
    for model in models {
        let refusal = REFUSED.iter().find(|(name, _)| model.contains(name));
        match (mesh::read(model.as_ref()).map_err(|error| error.to_string()), refusal) {
            (Err(message), Some((_, cause))) if message.contains(cause) => {}
            (Err(message), None) if message.contains("no faces") && as_assimp_reads(model).is_none() => {}
            (Err(message), _) => faults.push(message),
            (Ok(_), Some(_)) => faults.push(format!("{model} is not refused")),
            (Ok(mesh), None) => {
                // Assimp applies no skin when it exports, and refuses some models for faults that leave the shape whole.
                let Some(theirs) = as_assimp_reads(model).filter(|_| !model.contains("skin")) else { continue };
                let (ours, theirs) = (measures(&mesh), measures(&theirs));
                if ours.iter().zip(&theirs).all(|(a, b)| (a - b).abs() <= 1e-4 * ours[6]) {
                    agreed += 1;
                } else {
                    faults.push(format!("{model}: {ours:?}, where assimp has {theirs:?}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(agreed >= 40, "only {agreed} models were compared");
    println!("{agreed} models agree");
}
