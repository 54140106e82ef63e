//! `gabion completions`.

use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::context::Context;

/// Print a script that completes the command's arguments in a shell
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gabion completions bash > ~/.local/share/bash-completion/completions/gabion")]
pub struct Args {
    /// The shell that will run the script
    shell: Shell,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<ExitCode> {
    // The generator panics if it cannot write, as into a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "gabion", &mut script);
    let script = String::from_utf8(script)?;
    context.report(&serde_json::json!({"script": script}), script.trim_end())?;
    Ok(ExitCode::SUCCESS)
}
