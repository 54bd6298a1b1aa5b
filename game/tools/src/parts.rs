//! Builds bodies and colliders in either space.

use fyrox::{
    graph::SceneGraph,
    resource::model::{Model, ModelResource},
    scene::{
        base::BaseBuilder,
        collider, dim2,
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
        Scene,
    },
};
use fyrox_homing::internal::{NodeHandle, Rotation, Space, Vec3};

pub use fyrox_homing::internal::set_velocity;

#[derive(Debug, Clone, Copy)]
pub enum Form {
    Ball(f32),
    /// By its full size.
    Box(Vec3),
}

pub fn named(name: &str, position: Vec3) -> BaseBuilder {
    posed(name, position, Rotation::identity())
}

pub fn posed(name: &str, position: Vec3, rotation: Rotation) -> BaseBuilder {
    let transform =
        TransformBuilder::new().with_local_position(position).with_local_rotation(rotation);
    BaseBuilder::new().with_name(name).with_local_transform(transform.build())
}

pub fn pivot(base: BaseBuilder) -> Node {
    PivotBuilder::new(base).build_node()
}

/// A body with no gravity, which never sleeps.
pub fn body(base: BaseBuilder, space: Space, kind: RigidBodyType) -> Node {
    match space {
        Space::ThreeD => RigidBodyBuilder::new(base)
            .with_body_type(kind)
            .with_gravity_scale(0.0)
            .with_can_sleep(false)
            .build_node(),
        Space::TwoD => dim2::rigidbody::RigidBodyBuilder::new(base)
            .with_body_type(kind)
            .with_gravity_scale(0.0)
            .with_can_sleep(false)
            .build_node(),
    }
}

pub fn collider(base: BaseBuilder, space: Space, form: Form, is_sensor: bool) -> Node {
    match space {
        Space::ThreeD => {
            let shape = match form {
                Form::Ball(radius) => collider::ColliderShape::ball(radius),
                Form::Box(size) => {
                    collider::ColliderShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0)
                }
            };
            collider::ColliderBuilder::new(base)
                .with_shape(shape)
                .with_sensor(is_sensor)
                .build_node()
        }
        Space::TwoD => {
            let shape = match form {
                Form::Ball(radius) => dim2::collider::ColliderShape::ball(radius),
                Form::Box(size) => {
                    dim2::collider::ColliderShape::cuboid(size.x / 2.0, size.y / 2.0)
                }
            };
            dim2::collider::ColliderBuilder::new(base)
                .with_shape(shape)
                .with_sensor(is_sensor)
                .build_node()
        }
    }
}

pub fn add(graph: &mut Graph, parent: NodeHandle, node: Node) -> NodeHandle {
    let handle = graph.add_node(node);
    if parent.is_some() && parent != graph.get_root() {
        graph.link_nodes(handle, parent);
    }
    handle
}

/// Gives a body a solid collider at its origin.
pub fn add_collider(graph: &mut Graph, body: NodeHandle, space: Space, form: Form) -> NodeHandle {
    add(graph, body, collider(named("Collider", Vec3::zeros()), space, form, false))
}

/// A scene whose root is `root` itself, so that an instance of it has no wrapping pivot.
pub fn scene_rooted_at(root: Node) -> (Scene, NodeHandle) {
    // Unlike `new`, `default` makes no root, and the first node added becomes it.
    let mut scene = Scene::default();
    let root = scene.graph.add_node(root);
    (scene, root)
}

/// A prefab that has no file.
pub fn prefab(scene: Scene) -> ModelResource {
    ModelResource::new_embedded(Model::new(fyrox::graph::NodeMapping::UseHandles, scene))
}
