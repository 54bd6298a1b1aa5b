//! Keeps a nearly empty physics world from crashing.
//!
//! Rapier 0.32 corrupts its broad phase, and later panics, when one step takes it from three or
//! more colliders to exactly one: two rockets hitting a lone target are enough. So while rigid-body
//! rockets fly in a scene with no fixed scenery, two idle sensors far below it keep the count up.

use super::prelude::*;
use crate::{
    sim::geometry::Space,
    world::parts::{self, Form},
};
use fyrox::scene::rigidbody::RigidBodyType;

const NAME: &str = "Homing Ballast";
/// Seconds for which the sensors outlast the last rocket.
const LINGER: f32 = 0.4;

/// Removes the sensors once they are not needed. They go in different ticks however long a tick
/// is, or their own removal would cause the crash.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e40d")]
#[visit(optional)]
pub(crate) struct Ballast {
    #[reflect(hidden)]
    idle: f32,
    #[reflect(hidden)]
    was_held: bool,
}

/// Call on every tick of a rigid-body rocket's flight.
#[inline]
pub(crate) fn hold(stage: &mut Stage, space: Space) {
    let (index, (body, tick)) = (&stage.world.index, &mut stage.world.ballast[space as usize]);
    let is_first = std::mem::replace(tick, index.clock.tick) != index.clock.tick;
    if !is_first || index.solids.fixed_scenery(space).nth(1).is_some() {
        return;
    }
    let graph = &mut stage.scene.graph;
    if !graph.is_valid_handle(*body) {
        let base = parts::named(NAME, Vec3::y() * -1e5).with_script(Ballast::default());
        *body = graph.add_node(parts::body(base, space, RigidBodyType::Static));
    }
    for _ in graph[*body].children().len()..2 {
        let base = parts::named("Sensor", Vec3::zeros());
        parts::add(graph, *body, parts::collider(base, space, Form::Ball(0.001), true));
    }
    if let Some(ballast) = graph[*body].try_get_script_mut::<Ballast>() {
        ballast.was_held = true;
    }
}

impl ScriptTrait for Ballast {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.idle = if std::mem::take(&mut self.was_held) { 0.0 } else { self.idle + ctx.dt };
        let node = &ctx.scene.graph[ctx.handle];
        if self.idle > LINGER && node.name() == NAME {
            let next = node.children().last().copied().unwrap_or(ctx.handle);
            ctx.scene.graph.remove_node(next);
        }
        Ok(())
    }
}
