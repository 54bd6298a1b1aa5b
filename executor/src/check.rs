//! x
use crate::{headless::Headless, BadInput};
use std::path::*;
pub(crate) fn load_to_run(e: &Headless, f: &Path) -> Result<(fyrox::scene::Scene, Vec<String>), BadInput> { Ok((e.load(f)?, vec![])) }
pub(crate) fn run(_: &[PathBuf], _: bool) -> std::process::ExitCode { todo!() }
