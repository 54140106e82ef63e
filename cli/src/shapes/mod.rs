//! `gabion shapes`: each mesh is read, fitted and written on a thread of its own.

mod advice;
mod args;
mod axes;
mod fitted;
mod fitting;
mod mass;
mod page;
mod parts;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context as _, Result};
pub use args::Args;
use args::Kind;
use fitted::Fitted;
use gabion_formats::mesh;
use gabion_formats::shapes::{self, Names, Scene};
use serde_json::json;

use crate::c_header::typed::{self, Numbers};
use crate::context::{Context, output_format};
use crate::fit::batch::{check_outputs_differ, counted, each_mesh, named, report_fit};
use crate::output::Outputs;
use crate::unseen::hide_unseen_faces;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Json,
    Obj,
    Glb,
    Header,
}

pub fn run(args: &Args, context: &Context) -> Result<ExitCode> {
    let formats = [("json", Format::Json), ("obj", Format::Obj), ("glb", Format::Glb), ("h", Format::Header)];
    let format = output_format(&args.output, &formats)?;
    args.check(matches!(format, Format::Obj | Format::Glb))?;
    check_outputs_differ(&args.meshes, &[Some(&args.output), context.view.as_ref()])?;
    each_mesh(
        &args.meshes,
        |path| bake(path, format, args, context),
        |path, (fitted, warnings)| report(path, &fitted, &warnings, args, context),
    )
}

fn bake(path: &Path, format: Format, args: &Args, context: &Context) -> Result<(Fitted, Vec<String>)> {
    let mut mesh = mesh::read(path)?;
    hide_unseen_faces(&mut mesh);
    let fitted = Fitted::new(&mesh, args).with_context(|| path.display().to_string())?;
    let warnings = advice::warnings(&mesh, &fitted, args);

    let names = match args.names {
        args::Names::Plain => Names::Plain,
        args::Names::Unreal => Names::Unreal,
        args::Names::Godot => Names::Godot,
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let scene = Scene { name: &name, names, mesh: &mesh, parts: &fitted.parts };
    let (mut outputs, output) = (Outputs::sparing(&args.meshes), named(&args.output, path));
    outputs.write(&output, |out| match format {
        Format::Json => shapes::write_json(out, &fitted.parts, &fitted.mass),
        Format::Obj => scene.write_obj(out),
        Format::Glb => scene.write_glb(out),
        Format::Header => typed::write_parts(out, &output, Numbers::of(context), &fitted.parts),
    })?;
    if let Some(pattern) = &context.view {
        let page = page::build(path.file_name().unwrap_or_default().display(), &mesh, &fitted, &warnings);
        outputs.write(&named(pattern, path), |out| page.write(out))?;
    }
    outputs.commit()?;
    Ok((fitted, warnings))
}

fn report(path: &Path, fitted: &Fitted, warnings: &[String], args: &Args, context: &Context) -> Result<()> {
    let Fitted { parts, mass, distance, totals, .. } = fitted;
    let figures = json!({"parts": parts.len(), "most_faces": fitted.most_faces(), "distance": distance, "mass": mass});
    let found = match args.kind {
        Kind::Hull => format!("{} of up to {} faces", counted(parts.len(), "hull", "hulls"), fitted.most_faces()),
        Kind::Box => counted(parts.len(), "box", "boxes"),
    };
    let within = distance.map(|distance| format!(", within {}", advice::rounded_up(distance))).unwrap_or_default();
    report_fit(path, figures, &(found + &within), totals, warnings, context)
}
