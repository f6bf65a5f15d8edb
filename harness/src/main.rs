//! The `plybench` command.

fn main() -> std::process::ExitCode {
    plybench::main()
}
