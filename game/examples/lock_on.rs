//! A player's lock-on. Put it beside a LockOn script and a Launcher script.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    event::{Event, MouseButton, WindowEvent},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use fyrox_homing::LockOnCommand;

/// Hold the left mouse button to paint targets, and let go to fire. The right one skips a target.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2a9f0c35-6d1e-4b78-8c42-d05e71b3a920")]
pub struct Painter {}

impl ScriptTrait for Painter {
    fn on_os_event(&mut self, event: &Event<()>, ctx: &mut ScriptContext) -> GameResult {
        if let Event::WindowEvent { event: WindowEvent::MouseInput { button, state, .. }, .. } =
            event
        {
            let command = match button {
                MouseButton::Left => LockOnCommand::Trigger(state.is_pressed()),
                MouseButton::Right if state.is_pressed() => LockOnCommand::Next,
                _ => return Ok(()),
            };
            ctx.message_sender.send_to_target(ctx.handle, command);
        }
        Ok(())
    }
}
