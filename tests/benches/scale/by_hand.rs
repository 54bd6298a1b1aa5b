//! The baseline with no body: a fair hand-written script.

use fyrox::{
    core::{algebra::Isometry3, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::graph::physics::QueryFilter,
    script::{ScriptContext, ScriptTrait},
};
use parry3d::shape::Ball;
use tests::{Handle, Node, Rotation, SceneGraph, Vec3};

const RADIUS: f32 = 0.1;

#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e5c1d7a2-93b4-4c06-b8f1-5a2d6e0c4b31")]
pub struct ByHand {
    pub target: Handle<Node>,
    pub speed: f32,
    pub turn_rate: f32,
    pub lifetime: f32,
}

/// Turns the nose towards the goal, by at most `max_degrees`.
pub fn rotate_towards(rotation: Rotation, to_goal: Vec3, max_degrees: f32) -> Rotation {
    let turn = Rotation::rotation_between(&(rotation * Vec3::z()), &to_goal);
    match turn.and_then(|turn| turn.axis_angle()) {
        Some((axis, angle)) => {
            Rotation::from_axis_angle(&axis, angle.min(max_degrees.to_radians())) * rotation
        }
        None => rotation,
    }
}

impl ScriptTrait for ByHand {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let goal = graph.try_get_node(self.target)?.global_position();
        let transform = graph[ctx.handle].local_transform();
        let position = **transform.position();
        let rotation =
            rotate_towards(**transform.rotation(), goal - position, self.turn_rate * ctx.dt);
        let step = rotation * Vec3::z() * (self.speed * ctx.dt);

        let (ball, pose) =
            (Ball::new(RADIUS), Isometry3::translation(position.x, position.y, position.z));
        let hit =
            graph.physics.cast_shape(graph, &ball, &pose, &step, 1.0, true, QueryFilter::default());
        self.lifetime -= ctx.dt;
        if hit.is_some() || self.lifetime <= 0.0 {
            graph.remove_node(ctx.handle);
        } else {
            graph[ctx.handle]
                .local_transform_mut()
                .set_position(position + step)
                .set_rotation(rotation);
        }
        Ok(())
    }
}
