//! Installs the starter prefabs into the host from code.

fn main() -> std::io::Result<()> {
    let installed = fyrox_homing_editor::install_starter_prefabs("data")?;
    println!("Installed {} assets.", installed.written.len());
    Ok(())
}
