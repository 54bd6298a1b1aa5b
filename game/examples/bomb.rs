//! A shooter's bomb. Put it beside the player's Target script.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use fyrox_homing::prelude::*;

/// Clears the enemy's shots, and lets others pass through the player for a second.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2a9f0c35-6d1e-4b78-8c42-d05e71b3a923")]
pub struct Bomb {
    /// Set this to set it off.
    pub is_pressed: bool,
    /// Ten for each shot that it has cleared.
    pub score: u32,
    seconds_safe: f32,
}

impl ScriptTrait for Bomb {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.seconds_safe -= ctx.dt;
        if std::mem::take(&mut self.is_pressed) {
            let here = ctx.scene.graph[ctx.handle].global_position();
            self.score += 10 * clear_rockets(ctx.scene, here, 12.0, 1).len() as u32;
            self.seconds_safe = 1.0;
        }
        if let Some(target) = ctx.scene.graph[ctx.handle].try_get_script_mut::<Target>() {
            *target.invulnerable = self.seconds_safe > 0.0;
        }
        Ok(())
    }
}
