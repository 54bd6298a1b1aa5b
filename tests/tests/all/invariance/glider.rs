//! A game's own mover, written as the manual asks: it follows the time scale and stops in a pause.

use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use fyrox_homing::internal::Body;
use tests::*;

#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e5c1d7a2-93b4-4c06-b8f1-5a2d6e0c4b31")]
pub struct Glider {
    #[reflect(tag = "m/s")]
    velocity: InheritableVariable<Vec3>,
    seconds: f64,
}

impl Glider {
    pub fn new(velocity: Vec3) -> Self {
        Self { velocity: velocity.into(), seconds: 0.0 }
    }
}

impl ScriptTrait for Glider {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let time_scale = ctx.plugins.get::<HomingPlugin>().time_scale(ctx.scene_handle);
        let rate = if *graph.physics.enabled { time_scale } else { 0.0 };
        let before = self.seconds;
        self.seconds += f64::from(rate * ctx.dt);

        let parent = graph[graph[ctx.handle].parent()].global_transform();
        let node = &mut graph[ctx.handle];
        if Body::of(node).is_some_and(|body| body.is_simulated()) {
            node.set_position(*self.velocity * before as f32);
            let velocity = parent.transform_vector(&self.velocity) * rate;
            parts::set_velocity(node, velocity, Vec3::zeros());
        } else {
            node.set_position(*self.velocity * self.seconds as f32);
        }
        Ok(())
    }
}
