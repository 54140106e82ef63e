//! Many meshes in one command: the names of their outputs, a thread for each, and their reports in order.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::Totals;
use crate::context::{Context, UsageError, progress, tell, warn};
use crate::mesh_report::mesh_report;

/// A mesh that fails does not stop the others.
pub fn each_mesh<T: Send>(
    meshes: &[PathBuf],
    bake: impl Fn(&Path) -> Result<T> + Sync,
    report: impl Fn(&Path, T) -> Result<()>,
) -> Result<ExitCode> {
    let bar = progress("Fitting", meshes.len());
    let results: Vec<_> = meshes.par_iter().map(|path| bake(path)).inspect(|_| bar.inc(1)).collect();
    drop(bar);

    let mut code = ExitCode::SUCCESS;
    for (path, result) in meshes.iter().zip(results) {
        match result {
            Ok(baked) => report(path, baked)?,
            Err(error) => {
                tell(format_args!("error: {error:#}"));
                code = ExitCode::FAILURE;
            }
        }
    }
    Ok(code)
}

/// `pattern` with the mesh's name in the place of `{}`.
pub fn named(pattern: &Path, mesh: &Path) -> PathBuf {
    let stem = mesh.file_stem().unwrap_or_default().to_string_lossy();
    pattern.to_str().map_or_else(|| pattern.to_owned(), |pattern| pattern.replace("{}", &stem).into())
}

pub fn check_outputs_differ(meshes: &[PathBuf], patterns: &[Option<&PathBuf>]) -> Result<()> {
    let mut paths = patterns.iter().flatten().flat_map(|pattern| meshes.iter().map(|mesh| named(pattern, mesh)));
    let mut seen = HashSet::new();
    let Some(twice) = paths.find(|path| !seen.insert(path.clone())) else { return Ok(()) };
    let advice = "with several meshes, put {} in each output's name, and give the meshes different names";
    Err(UsageError(format!("{} would be written twice; {advice}", twice.display())).into())
}

/// Reports on one mesh. What was found comes as the members of `figures`, and in words as `found`.
pub fn report_fit(
    path: &Path,
    figures: Value,
    found: &str,
    totals: &Totals,
    warnings: &[String],
    context: &Context,
) -> Result<()> {
    let name = path.display();
    warnings.iter().for_each(|warning| warn(format_args!("{name}: {warning}")));
    let Totals { volumes, spacing, objects, met, seconds } = totals;
    let (iou, covered, excess) = (volumes.iou(), volumes.covered_share(), volumes.excess_share());
    let common = json!({
        "iou": iou, "covered": covered, "excess": excess, "spacing": spacing, "objects": objects,
        "measured_on": if volumes.of_voxels { "voxels" } else { "mesh" }, "mesh": mesh_report(met),
        "warnings": warnings, "seconds": seconds,
    });
    let sections = [json!({"input": name.to_string()}), figures, common];
    let report = Value::from_iter(sections.iter().flat_map(|section| section.as_object().cloned()).flatten());
    let (covered, excess, time) = (covered * 100.0, excess * 100.0, seconds * 1e3);
    let basis = if volumes.of_voxels { " on voxels" } else { "" };
    let summary =
        format_args!("{name}: {found}, IoU {iou:.3}{basis}, {covered:.1}% covered, {excess:.1}% excess, {time:.1} ms");
    context.report(&report, summary)
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
