//! Keeps a nearly empty physics world from crashing.
//!
//! Rapier 0.32 corrupts its broad phase, and later panics, when one step takes it from three or
//! more colliders to exactly one: two rockets hitting a lone target are enough. So while rigid-body
//! rockets fly in a scene with no fixed scenery, two idle sensors far below it keep the count up.

use super::{solids::Solids, NodeHandle};
use crate::{
    sim::{geometry::Space, Vec3},
    world::parts::{self, Form},
};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, rigidbody::RigidBodyType},
};

#[derive(Debug, Default)]
pub struct Ballast {
    /// For each space, the body and its second collider.
    nodes: [[NodeHandle; 2]; 2],
    /// The tick in which each space was last seen to.
    ticks: [u64; 2],
}

impl Ballast {
    /// Call on every tick of a rigid-body rocket's flight.
    #[inline]
    pub fn hold(&mut self, graph: &mut Graph, solids: &Solids, space: Space, tick: u64, dt: f32) {
        let is_first = std::mem::replace(&mut self.ticks[space as usize], tick) != tick;
        if is_first && solids.fixed_scenery(space).nth(1).is_none() {
            self.renew(graph, space, dt);
        }
    }

    fn renew(&mut self, graph: &mut Graph, space: Space, dt: f32) {
        let add_sensor = |graph: &mut Graph, body| {
            let base = parts::named("Sensor", Vec3::zeros());
            parts::add(graph, body, parts::collider(base, space, Form::Ball(0.001), true))
        };
        let [body, second] = &mut self.nodes[space as usize];
        if !graph.is_valid_handle(*body) {
            let base = parts::named("Homing Ballast", Vec3::y() * -1e5);
            *body = graph.add_node(parts::body(base, space, RigidBodyType::Static));
            add_sensor(graph, *body);
        }
        if !graph.is_valid_handle(*second) {
            *second = add_sensor(graph, *body);
        }
        // They go by themselves, and in different ticks, once nothing renews them.
        graph[*second].set_lifetime(Some(1.5 * dt + 0.05));
        graph[*body].set_lifetime(Some(3.5 * dt + 0.5));
    }
}
