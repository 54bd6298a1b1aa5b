//! Reads things out of a scene for reports.

use super::{Space, Survey, Vec3};
use crate::{
    scripts::rocket::resolved,
    sim::geometry::unit,
    world::{
        physics::Body,
        pose::{subtree, vector_through},
        NodeHandle,
    },
    Avoidance, Cluster, Launcher, Rocket, Turret,
};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// The scripts of a rocket prefab, with the values that the game would use.
#[derive(Debug, Default, Clone)]
pub struct RocketScripts {
    pub rocket: Rocket,
    pub avoidance: Option<Avoidance>,
    pub cluster: Option<Cluster>,
    pub has_body: bool,
}

pub fn rocket_scripts(graph: &Graph) -> Option<RocketScripts> {
    let (node, mut rocket) = subtree(graph, graph.get_root())
        .find_map(|(node, _)| Some((node, resolved::<Rocket>(graph, node)?)))?;
    *rocket.shape.radius = Some(rocket.radius_on(graph, node));
    Some(RocketScripts {
        rocket,
        avoidance: resolved(graph, node),
        cluster: resolved(graph, node),
        has_body: Body::of(&graph[node]).is_some(),
    })
}

/// Where a flying rocket is drawn, and the way it points.
pub fn drawn_rocket(node: &Node) -> Option<[Vec3; 2]> {
    let forward = node.try_get_script::<Rocket>()?.forward();
    Some([node.global_position(), unit(vector_through(&node.global_transform(), forward))?])
}

/// Where a running turret's first muzzle is drawn, and the way it points.
pub fn drawn_muzzle(graph: &Graph, node: NodeHandle) -> Option<[Vec3; 2]> {
    let turret = graph.try_get_node(node).ok()?.try_get_script::<Turret>()?;
    let mut launchers = Vec::new();
    Turret::find_launchers(graph, node, &mut launchers);
    let (holder, slot) = *launchers.first()?;
    let launcher = graph[holder].script(slot)?.cast::<Launcher>()?;
    let matrix = graph[launcher.muzzle_nodes(graph, holder)[0]].global_transform();
    let muzzle = launcher.muzzle(&matrix, *turret.forward, turret.working_space())?;
    Some([muzzle.position, muzzle.heading])
}

/// A scene at a glance.
pub struct Overview {
    pub space: Space,
    /// The corners of the box around each piece of scenery.
    pub scenery: Vec<[Vec3; 8]>,
}

pub fn overview(graph: &Graph) -> Overview {
    let Survey { index } = Survey::of(graph);
    let scenery = index.solids.active().filter(|solid| solid.owner.is_none());
    let flat_rocket = || {
        let mut rockets = graph
            .pair_iter()
            .filter_map(|(handle, node)| node.try_get_script::<Rocket>()?.own_space(graph, handle));
        rockets.next()
    };
    Overview {
        space: index.solids.usual_space().or_else(flat_rocket).unwrap_or_default(),
        scenery: scenery.filter_map(|solid| solid.corners()).collect(),
    }
}
