//! A prefab or scene being put together, and the nodes that it is made of.

use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        base::BaseBuilder, node::Node, rigidbody::RigidBodyType, EnvironmentLightingSource, Scene,
    },
    script::ScriptTrait,
};
use fyrox_homing_tools::{
    parts::{self, Form},
    Rotation, Space, Vec3,
};

pub type NodeHandle = Handle<Node>;
pub const ORIGIN: [f32; 3] = [0.0; 3];

/// The Z of each layer of 2D art, from front to back. A default 2D camera draws nothing at a
/// negative Z. The renderer sorts by thousandths, so layers are two of those apart.
pub mod layer {
    pub const DISPENSER: f32 = 0.012;
    pub const BARREL: f32 = 0.014;
    pub const ROCKET: f32 = 0.016;
    pub const SMOKE: f32 = 0.018;
    pub const BODY: f32 = 0.02;
    /// Marks that a body may cover.
    pub const GROUND: f32 = 0.0209;
}

/// Where smoke is laid, from its emitter's own layer.
pub fn smoke_layer(space: Space) -> Vec3 {
    Vec3::z() * if space == Space::TwoD { layer::SMOKE } else { 0.0 }
}

pub struct SceneBuilder {
    pub scene: Scene,
    pub root: NodeHandle,
}

/// A value with some settings changed.
pub fn tuned<T: Default>(tune: impl FnOnce(&mut T)) -> T {
    let mut value = T::default();
    tune(&mut value);
    value
}

/// A 2D camera shows far less of the world than a 3D one, so lengths and speeds shrink by this.
pub fn length_scale(space: Space) -> f32 {
    match space {
        Space::ThreeD => 1.0,
        Space::TwoD => 0.35,
    }
}

/// A starter prefab's name in one space.
pub fn in_space(name: &str, space: Space) -> String {
    format!("{name}_{}", if space == Space::TwoD { "2d" } else { "3d" })
}

pub fn at(name: &str, position: [f32; 3]) -> BaseBuilder {
    parts::named(name, position.into())
}

pub fn pivot(name: &str, position: [f32; 3]) -> Node {
    parts::pivot(at(name, position))
}

pub fn scaled(mut node: Node, scale: [f32; 3]) -> Node {
    node.local_transform_mut().set_scale(scale.into());
    node
}

pub fn yawed(degrees: f32) -> Rotation {
    Rotation::from_scaled_axis(Vec3::y() * degrees.to_radians())
}

impl SceneBuilder {
    /// Sets a plain background, whose colour the engine takes as linear, and an even light.
    pub fn set_lighting(&mut self, background: Color, ambient: Color) {
        self.scene.set_skybox(None);
        let options = &mut *self.scene.rendering_options;
        (options.clear_color, options.ambient_lighting_color) = (Some(background), ambient);
        options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    }

    /// A prefab whose instances have no wrapping pivot.
    pub fn rooted_at(root: Node) -> Self {
        let (scene, root) = parts::scene_rooted_at(root);
        Self { scene, root }
    }

    /// A prefab whose root is a body, with a collider around `middle`.
    pub fn rigid_body(
        name: &str,
        space: Space,
        kind: RigidBodyType,
        middle: [f32; 3],
        form: Form,
    ) -> Self {
        let mut builder = Self::rooted_at(parts::body(at(name, ORIGIN), space, kind));
        builder.add(parts::collider(at("Collider", middle), space, form, false));
        builder
    }

    pub fn level() -> Self {
        let scene = Scene::new();
        Self { root: scene.graph.get_root(), scene }
    }

    pub fn add(&mut self, node: Node) -> NodeHandle {
        self.add_to(self.root, node)
    }

    pub fn add_to(&mut self, parent: NodeHandle, node: Node) -> NodeHandle {
        parts::add(&mut self.scene.graph, parent, node)
    }

    /// Adds a script to the root.
    pub fn with(mut self, script: impl ScriptTrait) -> Self {
        self.scene.graph[self.root].add_script(script);
        self
    }

    pub fn add_script_node(
        &mut self,
        parent: NodeHandle,
        name: &str,
        script: impl ScriptTrait,
    ) -> NodeHandle {
        self.add_to(parent, parts::pivot(at(name, ORIGIN).with_script(script)))
    }

    pub fn place(
        &mut self,
        parent: NodeHandle,
        prefab: &Option<ModelResource>,
        name: &str,
        position: [f32; 3],
        yaw: f32,
    ) -> NodeHandle {
        let prefab = prefab.as_ref().expect("the prefab has been saved");
        let node = prefab.instantiate(&mut self.scene);
        // The pose that `instantiate_at` gives is not marked as an override, and so is not saved.
        self.scene.graph[node]
            .local_transform_mut()
            .set_position(position.into())
            .set_rotation(yawed(yaw));
        self.scene.graph[node].set_name(name);
        self.scene.graph.link_nodes(node, parent);
        node
    }

    pub fn script<T: ScriptTrait>(&mut self, node: NodeHandle) -> &mut T {
        self.scene.graph[node].try_get_script_mut().expect("the prefab has that script")
    }

    /// A node whose children are the points of a route.
    pub fn route(&mut self, name: &str, points: &[[f32; 3]]) -> NodeHandle {
        let route = self.add_script_node(self.root, name, fyrox_homing::Route::default());
        for (number, point) in (1..).zip(points) {
            self.add_to(route, pivot(&format!("Point {number}"), *point));
        }
        route
    }
}
