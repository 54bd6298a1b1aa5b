//! Multiplies every length in a scene and in the prefabs that it uses.

use fyrox::{
    core::{algebra::Vector2, reflect::Reflect},
    graph::NodeMapping,
    resource::model::{Model, ModelResource},
    scene::{collider::Collider, dim2, graph::Graph},
};
use std::collections::HashSet;
use tests::{fields::*, *};

pub fn multiply(graph: &mut Graph, factor: f32) {
    let mut prefabs = multiply_nodes(graph, factor);
    let mut done = HashSet::new();
    while let Some(prefab) = prefabs.pop() {
        if done.insert(prefab.key()) {
            let (mut scene, _) = prefab.data_ref().get_scene().clone_one_to_one();
            prefabs.extend(multiply_nodes(&mut scene.graph, factor));
            *prefab.data_ref() = Model::new(NodeMapping::UseHandles, scene);
        }
    }
}

/// Returns the prefabs that the scripts name.
fn multiply_nodes(graph: &mut Graph, factor: f32) -> Vec<ModelResource> {
    // A rocket with no collider has a radius that no setting shows.

    for node in Vec::from_iter(graph.pair_iter().map(|(node, _)| node)) {
        let is_bare =
            graph.traverse_iter(node).all(|(_, part)| !part.is_collider() && !part.is_collider2d());
        if let Some(rocket) = graph[node].try_get_script_mut::<Rocket>().filter(|_| is_bare) {
            rocket.shape.radius.get_or_insert(internal::DEFAULT_RADIUS);
        }
    }

    let mut prefabs = Vec::new();
    for node in graph.linear_iter_mut() {
        let is_picture = node.is_mesh() || node.is_rectangle();
        let is_leaf = node.children().is_empty() && node.script_count() == 0;
        let transform = node.local_transform_mut();
        transform.set_position(**transform.position() * factor);
        if is_picture && is_leaf {
            transform.set_scale(**transform.scale() * factor);
        }
        if let Some(collider) = node.cast_mut::<Collider>() {
            multiply_fields(collider.shape_mut(), factor);
        }
        if let Some(collider) = node.cast_mut::<dim2::collider::Collider>() {
            multiply_fields(collider.shape_mut(), factor);
        }
        for script in node.scripts_mut() {
            each_setting(script, &mut |_, about, setting| {
                prefabs.extend(get::<Option<ModelResource>>(setting).flatten());
                if about.tag == "m" || about.tag.starts_with("m/") {
                    multiply_value(setting, factor);
                }
            });
        }
    }
    graph.update_hierarchical_data();
    prefabs
}

/// False if the value is no number or vector.
fn multiply_value(value: &mut dyn Reflect, factor: f32) -> bool {
    get::<f32>(value).is_some_and(|number| set(value, number * factor))
        || get::<Option<f32>>(value)
            .flatten()
            .is_some_and(|number| set(value, Some(number * factor)))
        || get::<Vec3>(value).is_some_and(|vector| set(value, vector * factor))
        || get::<Vector2<f32>>(value).is_some_and(|vector| set(value, vector * factor))
}

fn multiply_fields(value: &mut dyn Reflect, factor: f32) {
    if !multiply_value(value, factor) {
        value.fields_mut(&mut |fields| {
            for field in fields {
                multiply_fields(field.value.field_value_as_reflect_mut(), factor);
            }
        });
    }
}
