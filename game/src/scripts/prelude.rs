//! What a file that declares a script needs in scope.

pub(crate) use super::{
    context::{self, SceneContext},
    problems,
    script::HomingScript,
};
pub(crate) use crate::{
    settings::declare::prelude::*,
    sim::{geometry::Vec3, node_map::NodeHandle},
    workarounds::script_inheritance::Inherit,
};
pub(crate) use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    plugin::error::GameResult,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
