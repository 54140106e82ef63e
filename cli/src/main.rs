//! The `gabion` command: arguments, threads and exit codes.

mod boxes;
mod c_header;
mod collide;
mod completions;
mod context;
mod exclusion;
mod fence;
mod fit;
mod mesh_report;
mod motion;
mod nav;
mod output;
mod reporter;
mod shapes;
mod tess;
mod unseen;
mod up;
mod view;
mod voxelize;
mod working_mesh;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use context::{Context, UsageError};

/// Bakes collision boxes, hulls and worlds, voxels, path worlds, tessellations, fences and motion clips.
#[derive(Debug, Parser)]
#[command(name = "gabion", version, after_help = "Example:\n  gabion boxes house.obj -o house.box --view house.html")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    context: Context,
}

#[derive(Debug, Subcommand)]
enum Command {
    Boxes(boxes::Args),
    Shapes(shapes::Args),
    Collide(collide::Args),
    Voxelize(voxelize::Args),
    Nav(nav::Args),
    Tessellate(tess::Args),
    Fence(fence::Args),
    Motion(motion::Args),
    Completions(completions::Args),
}

fn run(Cli { command, context }: Cli) -> anyhow::Result<ExitCode> {
    output::clean_up_on_interrupt();
    context.start_threads()?;
    match command {
        Command::Boxes(args) => boxes::run(&args, &context),
        Command::Shapes(args) => shapes::run(&args, &context),
        Command::Collide(args) => collide::run(&args, &context),
        Command::Voxelize(args) => voxelize::run(&args, &context),
        Command::Nav(args) => nav::run(&args, &context),
        Command::Tessellate(args) => tess::run(&args, &context),
        Command::Fence(args) => fence::run(&args, &context),
        Command::Motion(args) => motion::run(&args, &context),
        Command::Completions(args) => completions::run(&args, &context),
    }
}

fn main() -> ExitCode {
    run(Cli::parse()).unwrap_or_else(|error| {
        context::tell(format_args!("error: {error:#}"));
        ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
    })
}
