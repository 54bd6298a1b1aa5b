//! The packaged game. The editor's Play button looks for it by the name `executor`.

fn main() -> std::process::ExitCode {
    executor::cli::run()
}
