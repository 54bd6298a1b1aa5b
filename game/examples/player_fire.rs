//! Fires from player input. Put it beside a Launcher script.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    event::{Event, MouseButton, WindowEvent},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use fyrox_homing::LauncherCommand;

/// Fires for as long as the left mouse button is held.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2a9f0c35-6d1e-4b78-8c42-d05e71b3a902")]
pub struct Gunner {}

impl ScriptTrait for Gunner {
    fn on_os_event(&mut self, event: &Event<()>, ctx: &mut ScriptContext) -> GameResult {
        if let Event::WindowEvent {
            event: WindowEvent::MouseInput { button: MouseButton::Left, state, .. },
            ..
        } = event
        {
            ctx.message_sender
                .send_to_target(ctx.handle, LauncherCommand::Trigger(state.is_pressed()));
        }
        Ok(())
    }
}
