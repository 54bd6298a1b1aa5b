//! The starter prefabs of `fyrox-homing`, built into a crate so that a game needs no clone of the
//! repository. Install them with `fyrox_homing_editor::install_starter_prefabs`.

use include_dir::{include_dir, Dir};

/// The prefabs, their art and their `.meta` files.
pub static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/homing");
