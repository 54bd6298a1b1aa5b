//! Rapier corrupts its broad phase, and later panics, when one step takes a world from three or
//! more colliders to exactly one. A blast that kills the last two enemies is enough.
//!
//! So each physics world is given two idle sensors for good, and never has fewer than two
//! colliders. The sensors have no nodes: no game can remove, save or count them, and they are in
//! no collision group.

use crate::sim::{geometry::Vec3, node_map::NodeHandle};
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{self, BitMask, InteractionGroups},
        dim2,
        graph::{Graph, GraphUpdateSwitches},
        node::Node,
        rigidbody::{self, RigidBodyType},
        transform::TransformBuilder,
    },
};

/// Far below any level.
const DEPTH: f32 = 1e5;

/// Call once for each scene.
pub fn prevent(graph: &mut Graph) {
    // Only a graph can add to a physics world, so a throwaway graph borrows the scene's worlds.
    let mut builder = Graph::new();
    let groups = InteractionGroups::new(BitMask(0), BitMask(0));
    for height in [-DEPTH, -DEPTH - 10.0] {
        let base = || {
            let transform = TransformBuilder::new().with_local_position(Vec3::y() * height);
            BaseBuilder::new().with_local_transform(transform.build())
        };
        add_body(
            &mut builder,
            rigidbody::RigidBodyBuilder::new(base())
                .with_body_type(RigidBodyType::Static)
                .build_node(),
            collider::ColliderBuilder::new(BaseBuilder::new())
                .with_sensor(true)
                .with_collision_groups(groups)
                .build_node(),
        );
        add_body(
            &mut builder,
            dim2::rigidbody::RigidBodyBuilder::new(base())
                .with_body_type(RigidBodyType::Static)
                .build_node(),
            dim2::collider::ColliderBuilder::new(BaseBuilder::new())
                .with_sensor(true)
                .with_collision_groups(groups)
                .build_node(),
        );
    }

    swap_worlds(graph, &mut builder);
    let no_step = GraphUpdateSwitches { physics: false, physics2d: false, ..Default::default() };
    builder.update(Vector2::zeros(), 0.0, no_step);
    swap_worlds(graph, &mut builder);
}

fn add_body(builder: &mut Graph, body: Node, collider: Node) {
    // The physics world keeps these handles, so they are of a generation that no scene reaches.
    let [body, collider] = [body, collider].map(|node| {
        let handle = NodeHandle::new(builder.capacity(), u32::MAX);
        builder.add_node_at_handle(node, handle);
        handle
    });
    builder.link_nodes(collider, body);
}

fn swap_worlds(a: &mut Graph, b: &mut Graph) {
    std::mem::swap(&mut a.physics, &mut b.physics);
    std::mem::swap(&mut a.physics2d, &mut b.physics2d);
}
