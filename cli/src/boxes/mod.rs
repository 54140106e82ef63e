//! `gabion boxes`: each mesh is read, placed, fitted and written on a thread of its own.

mod advice;
mod args;
mod fitted;
mod fitting;
mod page;
mod passages;
mod placement;

use std::borrow::Cow;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context as _, Result};
pub use args::Args;
use args::Method;
use fitted::Fitted;
use gabion_core::boxes::Grouping;
use gabion_formats::boxes;
use gabion_formats::mesh::Affine;
use serde_json::json;

use crate::c_header::typed::{self, Numbers};
use crate::context::{Context, output_format};
use crate::fit::batch::{check_outputs_differ, counted, each_mesh, named, report_fit};
use crate::fit::objects;
use crate::output::Outputs;
use crate::unseen::hide_unseen_faces;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Json,
    Obj,
    Box,
    Lua,
    Header,
}

pub fn run(args: &Args, context: &Context) -> Result<ExitCode> {
    let formats = [
        ("json", Format::Json),
        ("box", Format::Box),
        ("lua", Format::Lua),
        ("obj", Format::Obj),
        ("h", Format::Header),
    ];
    let format = output_format(&args.output, &formats)?;
    args.mesh_output.iter().try_for_each(|path| output_format(path, &[("obj", ())]))?;
    args.check_method()?;
    check_outputs_differ(&args.meshes, &[Some(&args.output), args.mesh_output.as_ref(), context.view.as_ref()])?;
    each_mesh(
        &args.meshes,
        |path| bake(path, format, args, context),
        |path, (fitted, warnings)| report(path, &fitted, &warnings, context),
    )
}

fn bake(path: &Path, format: Format, args: &Args, context: &Context) -> Result<(Fitted, Vec<String>)> {
    let asked = match format {
        _ if args.single_node || format == Format::Lua => Grouping::SingleNode,
        _ if args.children_inside => Grouping::ChildrenInside,
        Format::Box => Grouping::Nodes,
        _ => Grouping::None,
    };
    let for_luanti = matches!(format, Format::Box | Format::Lua);
    let mut mesh = placement::read(path, for_luanti)?;
    hide_unseen_faces(&mut mesh);
    let moved = placement::place(&mut mesh, args, for_luanti);
    let may_trim = asked == Grouping::Nodes && args.method == Method::Fit && !args.enclose;
    let grouping = if may_trim && placement::suits_one_node(&mesh) { Grouping::SingleNode } else { asked };
    let mut objects = objects::split(&mesh, &Affine::IDENTITY);
    if args.max_boxes.is_some_and(|count| objects.len() > count as usize) {
        objects = vec![Cow::Borrowed(&mesh)];
    }
    let mut fitted = Fitted::new(&objects, args, grouping, context.fixed);
    if fitted.is_err() && args.enclose && objects.len() > 1 {
        // One object's share of the boxes may be too few, where all of them are not.
        objects = vec![Cow::Borrowed(&mesh)];
        fitted = Fitted::new(&objects, args, grouping, context.fixed);
    }
    let fitted = fitted.with_context(|| path.display().to_string())?;
    let warnings = advice::warnings(&mesh, &fitted, args, asked);

    let (mut outputs, output) = (Outputs::sparing(&args.meshes), named(&args.output, path));
    outputs.write(&output, |out| match format {
        Format::Json => boxes::write_json(out, &fitted.boxes),
        Format::Obj => boxes::write_obj(out, &fitted.boxes),
        Format::Box => boxes::write_box(out, &fitted.boxes),
        Format::Lua => boxes::write_lua(out, &fitted.boxes),
        Format::Header => typed::write_boxes(out, &output, Numbers::of(context), &fitted.boxes),
    })?;
    if let Some(pattern) = &args.mesh_output {
        let bytes = placement::moved_mesh(path, &moved, for_luanti)?;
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
    let Fitted { boxes, nodes, children_outside, totals, .. } = fitted;
    let figures = json!({"boxes": boxes.len(), "nodes": nodes, "children_outside": children_outside});
    let in_nodes =
        if *nodes > 0 { format!(" in {}", counted(*nodes as usize, "node", "nodes")) } else { String::new() };
    report_fit(path, figures, &(counted(boxes.len(), "box", "boxes") + &in_nodes), totals, warnings, context)
}
