//! The example games. They use the library only through its public API.
#![allow(missing_docs)]

mod chase;
mod console;
mod input;
mod scoreboard;
mod screen;
mod shell;
mod shooter;
mod spawner;
mod tower_defence;
mod walker;

pub use chase::Chase;
pub use console::{Console, Controls, Hud};
pub use scoreboard::Scoreboard;
pub use shell::{DemoPlugin, GAMES};
pub use shooter::Shooter;
pub use spawner::{Spawner, Waves};
pub use tower_defence::{Offer, TowerDefence, Verdict};
pub use walker::{Spin, Walker};

mod prelude {
    pub use super::console::{console, Hud};
    pub use fyrox::{
        core::{
            algebra::{UnitQuaternion, Vector3},
            pool::Handle,
            reflect::prelude::*,
            type_traits::prelude::*,
            visitor::prelude::*,
        },
        graph::SceneGraph,
        plugin::error::GameResult,
        resource::model::{ModelResource, ModelResourceExtension},
        scene::{graph::Graph, node::Node},
        script::{ScriptContext, ScriptTrait},
    };

    pub fn script_of<T: ScriptTrait>(graph: &mut Graph, node: Handle<Node>) -> Option<&mut T> {
        graph.try_get_node_mut(node).ok()?.try_get_script_mut()
    }

    pub fn children(graph: &Graph, node: Handle<Node>) -> Vec<Handle<Node>> {
        graph.try_get_node(node).map(|node| node.children().to_vec()).unwrap_or_default()
    }

    pub fn position(graph: &Graph, node: Handle<Node>) -> Vector3<f32> {
        graph.try_get_node(node).map(|node| node.global_position()).unwrap_or_default()
    }
}
