//! Guides rockets onto whatever a node looks at. Put it beside a Launcher script.

use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptTrait},
};
use fyrox_homing::prelude::*;

/// Keeps a laser spot where its node looks, in 3D, and fires at the spot.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2a9f0c35-6d1e-4b78-8c42-d05e71b3a921")]
pub struct Designator {
    /// A node under the scene's root, such as a red dot.
    pub spot: Handle<Node>,
    /// Set this to fire one salvo.
    pub fire: bool,
}

impl ScriptTrait for Designator {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let eye = ctx.scene.graph[ctx.handle].global_position();
        let far = eye + ctx.scene.graph[ctx.handle].look_vector() * 500.0;
        let hit = cast_line(ctx.scene, eye, far, &Attack::new(0.0).shooter(ctx.handle));
        ctx.scene.graph[self.spot].set_position(hit.map_or(far, |hit| hit.point));

        if std::mem::take(&mut self.fire) {
            let order = LauncherCommand::Order(SalvoOrder::following_spot(self.spot));
            ctx.message_sender.send_to_target(ctx.handle, order);
        }
        Ok(())
    }
}
