//! Cargo does not know which files `include_dir!` reads.

fn main() {
    println!("cargo::rerun-if-changed=homing");
}
