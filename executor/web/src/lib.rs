//! The example games in a browser. `page/main.js` downloads this module and the data, and calls
//! `start`. For any other target the crate is empty.
#![cfg(target_family = "wasm")]

mod archive;
mod browser;
mod tally;

use archive::Archive;
use fyrox::{
    core::log::Log,
    engine::{executor::Executor, GraphicsContextParams},
    event_loop::EventLoop,
};
use fyrox_homing::HomingPlugin;
use fyrox_homing_demo::{DemoPlugin, DemoScripts};
use std::sync::Arc;
use wasm_bindgen::prelude::*;

/// Adds a canvas to the page and shows the menu in it. `data` is a tar archive of the data folder.
#[wasm_bindgen]
pub fn start(data: &[u8]) -> Result<(), JsError> {
    // The engine logs four lines for each rigid-body rocket, and a browser keeps them all.
    Log::set_log_info(false);
    let archive = Archive::read(data)?;

    let mut executor =
        Executor::from_params(Some(EventLoop::new()?), GraphicsContextParams::default());
    executor.resource_manager.state().set_resource_io(Arc::new(archive));
    executor.add_plugin(HomingPlugin::default());
    executor.add_plugin(DemoScripts);
    executor.add_plugin(DemoPlugin::default());
    // Throttling would play all the time that a tab was hidden as one step.
    executor.set_throttle_threshold(f32::INFINITY);
    executor.add_plugin(browser::BrowserPlugin);
    executor.add_plugin(tally::TallyPlugin::default());
    executor.run();
    Ok(())
}
