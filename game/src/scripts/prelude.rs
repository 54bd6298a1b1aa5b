//! What a file that declares a script needs in scope.

pub(crate) use super::problems;
pub(crate) use crate::{
    settings::declare::prelude::*,
    sim::{geometry::Vec3, node_map::NodeHandle},
};
pub(crate) use fyrox::{
    core::algebra::Vector3, graph::SceneGraph, resource::model::ModelResource, scene::graph::Graph,
};
