//! `gabion boxes`: each mesh is read, placed, fitted and written on a thread of its own.

mod advice;
mod args;
mod fitted;
mod fitting;
mod objects;
mod page;
mod placement;
mod quality;
mod retries;

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context as _, Result};
pub use args::Args;
use fitted::Fitted;
use gabion_core::boxes::Grouping;
use gabion_formats::boxes;
use gabion_formats::mesh;
use rayon::prelude::*;
use serde_json::json;

use crate::context::{Context, UsageError, output_format, progress, tell, warn};
use crate::mesh_report::mesh_report;
use crate::output::Outputs;
use crate::unseen::hide_unseen_faces;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Json,
    Obj,
    Box,
    Lua,
}

pub fn run(args: &Args, context: &Context) -> Result<ExitCode> {
    let formats = [("json", Format::Json), ("box", Format::Box), ("lua", Format::Lua), ("obj", Format::Obj)];
    let format = output_format(&args.output, &formats)?;
    args.mesh_output.iter().try_for_each(|path| output_format(path, &[("obj", ())]))?;
    args.check_method()?;
    check_outputs_differ(args, context)?;

    let bar = progress("Fitting", args.meshes.len());
    let results = args.meshes.par_iter().map(|path| bake(path, format, args, context)).inspect(|_| bar.inc(1));
    let results: Vec<_> = results.collect();
    drop(bar);

    let mut code = ExitCode::SUCCESS;
    for (path, result) in args.meshes.iter().zip(results) {
        match result {
            Ok((fitted, warnings)) => report(path, &fitted, &warnings, context)?,
            Err(error) => {
                tell(format_args!("error: {error:#}"));
                code = ExitCode::FAILURE;
            }
        }
    }
    Ok(code)
}

/// `pattern` with the mesh's name in the place of `{}`.
fn named(pattern: &Path, mesh: &Path) -> PathBuf {
    let stem = mesh.file_stem().unwrap_or_default().to_string_lossy();
    pattern.to_str().map_or_else(|| pattern.to_owned(), |pattern| pattern.replace("{}", &stem).into())
}

fn check_outputs_differ(args: &Args, context: &Context) -> Result<()> {
    let patterns = [Some(&args.output), args.mesh_output.as_ref(), context.view.as_ref()];
    let mut paths =
        patterns.into_iter().flatten().flat_map(|pattern| args.meshes.iter().map(|mesh| named(pattern, mesh)));
    let mut seen = HashSet::new();
    let Some(twice) = paths.find(|path| !seen.insert(path.clone())) else { return Ok(()) };
    let advice = "with several meshes, put {} in each output's name, and give the meshes different names";
    Err(UsageError(format!("{} would be written twice; {advice}", twice.display())).into())
}

fn bake(path: &Path, format: Format, args: &Args, context: &Context) -> Result<(Fitted, Vec<String>)> {
    let grouping = match format {
        _ if args.single_node || format == Format::Lua => Grouping::SingleNode,
        _ if args.children_inside => Grouping::ChildrenInside,
        Format::Box => Grouping::Nodes,
        _ => Grouping::None,
    };
    let mut mesh = mesh::read(path)?;
    hide_unseen_faces(&mut mesh);
    let moved = placement::place(&mut mesh, args, matches!(format, Format::Box | Format::Lua));
    let mut objects = objects::split(&mesh, args.max_boxes.map_or(usize::MAX, |count| count as usize));
    let mut fitted = Fitted::new(&objects, args, grouping, context.fixed);
    if fitted.is_err() && args.enclose && objects.len() > 1 {
        // One object's share of the boxes may be too few, where all of them are not.
        objects = vec![Cow::Borrowed(&mesh)];
        fitted = Fitted::new(&objects, args, grouping, context.fixed);
    }
    let fitted = fitted.with_context(|| path.display().to_string())?;
    let warnings = advice::warnings(&mesh, &fitted, args, grouping);

    let write = match format {
        Format::Json => boxes::write_json,
        Format::Obj => boxes::write_obj,
        Format::Box => boxes::write_box,
        Format::Lua => boxes::write_lua,
    };
    let mut outputs = Outputs::sparing(&args.meshes);
    outputs.write(&named(&args.output, path), |out| write(out, &fitted.boxes))?;
    if let Some(pattern) = &args.mesh_output {
        let bytes = placement::moved_mesh(path, &moved)?;
        outputs.write(&named(pattern, path), |out| out.write_all(&bytes))?;
    }
    if let Some(pattern) = &context.view {
        let page = page::build(path.file_name().unwrap_or_default().display(), &objects, &fitted, &warnings)?;
        outputs.write(&named(pattern, path), |out| page.write(out))?;
    }
    outputs.commit()?;
    Ok((fitted, warnings))
}

fn report(path: &Path, fitted: &Fitted, warnings: &[String], context: &Context) -> Result<()> {
    let name = path.display();
    warnings.iter().for_each(|warning| warn(format_args!("{name}: {warning}")));
    let Fitted { nodes, volumes, seconds, .. } = fitted;
    let (iou, covered, excess) = (volumes.iou(), volumes.covered_share(), volumes.excess_share());
    let report = json!({
        "input": name.to_string(), "boxes": fitted.boxes.len(), "nodes": nodes, "children_outside": fitted.children_outside,
        "iou": iou, "covered": covered, "excess": excess, "spacing": fitted.spacing(), "objects": fitted.objects.len(),
        "measured_on": if volumes.of_voxels { "voxels" } else { "mesh" }, "mesh": mesh_report(&fitted.met), "warnings": warnings, "seconds": seconds,
    });
    let counted = |count: usize, one: &str, many: &str| format!("{count} {}", if count == 1 { one } else { many });
    let in_nodes =
        if *nodes > 0 { format!(" in {}", counted(*nodes as usize, "node", "nodes")) } else { String::new() };
    let boxes = counted(fitted.boxes.len(), "box", "boxes");
    let (covered, excess, time) = (covered * 100.0, excess * 100.0, seconds * 1e3);
    let basis = if volumes.of_voxels { " on voxels" } else { "" };
    let summary = format_args!(
        "{name}: {boxes}{in_nodes}, IoU {iou:.3}{basis}, {covered:.1}% covered, {excess:.1}% excess, {time:.1} ms"
    );
    context.report(&report, summary)
}
