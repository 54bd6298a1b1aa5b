//! Shakes a camera when rockets burst near it. Put it on a camera that is the child of the node which your game
//! moves, since it sets the camera's own position.

use fyrox::{
    core::{algebra::Vector3, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use fyrox_homing::{Ending, EventKind, EventReader, HomingPlugin};

/// Nothing further away than this is felt.
const REACH: f32 = 25.0;
const MAX_OFFSET: f32 = 0.4;
const SETTLE_SECONDS: f32 = 0.6;

/// Shakes its node.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2a9f0c35-6d1e-4b78-8c42-d05e71b3a9c1")]
pub struct CameraShake {
    /// From 0, which is still, to 1.
    strength: f32,
    #[visit(skip)]
    #[reflect(hidden)]
    reader: EventReader,
}

impl ScriptTrait for CameraShake {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.reader = ctx.plugins.get::<HomingPlugin>().reader_from_now();
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let camera = &mut ctx.scene.graph[ctx.handle];
        self.strength = (self.strength - ctx.dt / SETTLE_SECONDS).max(0.0);
        let events = ctx.plugins.get::<HomingPlugin>().events(&mut self.reader);
        for event in events.filter(|event| event.scene == ctx.scene_handle) {
            match event.kind {
                EventKind::Ended(outcome) if outcome.ending != Ending::Expired => {
                    let gap =
                        (outcome.position - camera.global_position()).norm() - outcome.blast_radius;
                    self.strength = self.strength.max((1.0 - gap / REACH).min(1.0));
                }
                _ => {}
            }
        }
        let wobble =
            Vector3::new((53.0 * ctx.elapsed_time).sin(), (41.0 * ctx.elapsed_time).cos(), 0.0);
        camera.set_position(wobble * (MAX_OFFSET * self.strength * self.strength));
        Ok(())
    }
}
