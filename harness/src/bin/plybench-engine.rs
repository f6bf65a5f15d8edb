//! The `modern` preset as a plain UCI engine, for OpenBench and for interfaces that cannot pass arguments.

fn main() -> std::process::ExitCode {
    plybench::engine_main()
}
