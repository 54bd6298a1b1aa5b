//! Puts a starter into the open scene.

use crate::{commands::select, starter};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::{graph::Graph, node::Node, Scene},
};
use fyrox_homing::internal::{point_through, world_matrix, world_position};
use fyrox_homing_tools::{Space, Vec3};
use fyroxed_base::{command::CommandGroup, scene::commands::graph::AddModelCommand};

/// These are copied, and not linked to their prefabs: the engine puts back what is deleted from an instance.
const UNLINKED: [&str; 2] = ["waves", "route"];
/// These span a level, and so are centred on the view whatever is there.
const LEVEL_WIDE: [&str; 3] = ["floor", "camera", "waves"];

/// `wanted`, or that with the first number that no node has.
fn free_name(graph: &Graph, root: Handle<Node>, wanted: &str) -> String {
    let numbered = (2..).map(|number| format!("{wanted} {number}"));
    let is_free = |name: &String| graph.traverse_iter(root).all(|(_, node)| node.name() != name);
    std::iter::once(wanted.to_owned())
        .chain(numbered)
        .find(is_free)
        .expect("the numbers do not run out")
}

/// The first place on a spiral around `middle` that is clear of the things at the top of the scene.
fn free_place(graph: &Graph, root: Handle<Node>, space: Space, middle: Vec3) -> Vec3 {
    let room = if space == Space::TwoD { 1.8 } else { 5.0 };
    let is_thing = |node: &&Handle<Node>| {
        let name = graph[**node].name().to_lowercase();
        !graph[**node].is_camera() && !LEVEL_WIDE.iter().any(|wide| name.starts_with(wide))
    };
    let things = graph[root].children().iter().filter(is_thing);
    let taken: Vec<_> = things.map(|node| space.flatten(world_position(graph, *node))).collect();
    let mut places = (0..200u8).map(|step| {
        let (sin, cos) = (2.4 * f32::from(step)).sin_cos();
        let way =
            if space == Space::TwoD { Vec3::new(cos, sin, 0.0) } else { Vec3::new(cos, 0.0, sin) };
        middle + (way * room * f32::from(step).sqrt()).map(|it| (2.0 * it).round() / 2.0)
    });
    places
        .find(|place| taken.iter().all(|other| (other - place).norm() >= 0.9 * room))
        .unwrap_or(middle)
}

/// Places a starter under `root`, at or near a point, and selects it.
pub fn create(
    name: &str,
    space: Space,
    scene: &mut Scene,
    root: Handle<Node>,
    middle: Vec3,
    resources: &ResourceManager,
) -> Result<CommandGroup, String> {
    let prefab = starter::prefab(resources, name, space)?;
    let node = if UNLINKED.contains(&name) {
        let model = prefab.data_ref();
        let source = &model.get_scene().graph;
        source
            .copy_node(
                source.get_root(),
                &mut scene.graph,
                false,
                &mut |_, _| true,
                &mut |_, _| {},
                &mut |_, _, _| {},
            )
            .0
    } else {
        prefab.instantiate(scene)
    };
    let graph = &mut scene.graph;
    let position =
        if LEVEL_WIDE.contains(&name) { middle } else { free_place(graph, root, space, middle) };
    let own_name = free_name(graph, root, &heck::ToTitleCase::to_title_case(name));
    graph[node].set_name(&own_name);
    graph.link_nodes(node, root);
    // The pose that `instantiate_at` gives is not marked as an override, and so is not saved.
    let to_root = world_matrix(graph, root).try_inverse();
    graph[node].set_position(to_root.map_or(position, |matrix| point_through(&matrix, position)));
    let mut group = CommandGroup::default().with_custom_name(format!("Create Homing {own_name}"));
    group.push(AddModelCommand::new(graph.take_reserve_sub_graph(node)));
    group.push(select(node));
    Ok(group)
}
