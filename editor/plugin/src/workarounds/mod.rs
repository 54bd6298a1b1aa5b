//! One file for each private detail of the Fyrox 1.0.1 editor that the tools lean on. Each has a test of the
//! same name in `tests/tests/all/workarounds.rs`.

pub mod empty_handle_label;
pub mod script_list;
pub mod stale_script_name;
