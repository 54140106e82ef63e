//! `gabion completions`.

mod common;

use common::Sandbox;

#[test]
fn every_shell_gets_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = String::from_utf8(Sandbox::new().run(&["completions", shell]).stdout).unwrap();
        assert!(script.contains("tessellate") && script.contains("threads"), "{shell}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_a_command() {
    let script = r#"source <("$0" completions bash); COMP_WORDS=(gabion vox); COMP_CWORD=1; _gabion gabion vox gabion; echo "${COMPREPLY[@]}""#;
    let output =
        std::process::Command::new("bash").args(["-c", script, env!("CARGO_BIN_EXE_gabion")]).output().unwrap();
    assert_eq!(output.stdout, b"voxelize\n");
}
