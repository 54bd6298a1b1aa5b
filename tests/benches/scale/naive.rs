//! The baseline with a body: the homing script that a programmer would write in an afternoon.

use crate::by_hand::rotate_towards;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{collider::Collider, rigidbody::RigidBody},
    script::{ScriptContext, ScriptTrait},
};
use tests::{Handle, Node, SceneGraph, Vec3};

#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e5c1d7a2-93b4-4c06-b8f1-5a2d6e0c4b03")]
pub struct Naive {
    pub target: Handle<Node>,
    pub collider: Handle<Node>,
    pub speed: f32,
    pub turn_rate: f32,
}

impl ScriptTrait for Naive {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        if graph
            .try_get_of_type::<Collider>(self.collider)?
            .active_contacts(&graph.physics)
            .next()
            .is_some()
        {
            graph.remove_node(ctx.handle);
            return Ok(());
        }
        let goal = graph.try_get_node(self.target)?.global_position();
        let body = graph.try_get_mut_of_type::<RigidBody>(ctx.handle)?;
        let to_goal = goal - body.global_position();
        let rotation =
            rotate_towards(**body.local_transform().rotation(), to_goal, self.turn_rate * ctx.dt);
        body.local_transform_mut().set_rotation(rotation);
        body.set_lin_vel(rotation * Vec3::z() * self.speed);
        Ok(())
    }
}
