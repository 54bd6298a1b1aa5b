pub fn run(_: Option<&std::path::Path>) -> std::process::ExitCode { todo!() }
