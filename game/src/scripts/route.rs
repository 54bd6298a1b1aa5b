//! The Route script, which only marks a node. `scene/index.rs` reads its points.

use super::prelude::*;

settings! {
    /// Makes a route whose points are this node's children, in the order of the World Viewer, less
    /// any that have scripts. A Patrol walks it, and turrets that prefer First or Last rank enemies
    /// along it.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e414")]
    pub struct Route {}
}

impl HomingScript for Route {
    const NAME: &'static str = "Route";
}

impl Inherit for Route {}

impl ScriptTrait for Route {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::start(self, ctx, |_, context| context.reread_node())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::update(self, ctx, |_, _| {})
    }
}
