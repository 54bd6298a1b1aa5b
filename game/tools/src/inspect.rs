//! Reads things out of a scene for reports.

use crate::{survey::Survey, turret_model::TurretParts};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyrox_homing::{
    internal::{
        scene::{physics::Body, space::declared_space},
        scripts::{
            batch::store,
            launcher::fields::muzzle_nodes,
            rocket::{fields::forward, prefab::RocketInfo},
            turret::layout,
        },
        sim::{
            battlefield::{colliders::Collider, incoming::RocketKind},
            geometry::{origin, unit, vector_through, Space, Vec3},
            node_map::NodeHandle,
            rig::Muzzle,
        },
    },
    Avoidance, Axis, Beam, Bounce, Cluster, Converge, Launcher, Pierce, Rocket, RocketId, Turret,
};

/// The scripts of a rocket prefab, with the values that the game would use.
#[derive(Debug, Default, Clone)]
pub struct RocketScripts {
    pub rocket: Rocket,
    pub avoidance: Option<Avoidance>,
    pub cluster: Option<Cluster>,
    pub pierce: Option<Pierce>,
    pub bounce: Option<Bounce>,
    pub converge: Option<Converge>,
    pub has_body: bool,
    pub is_batched: bool,
}

pub fn rocket_scripts(graph: &Graph) -> Option<RocketScripts> {
    let RocketInfo {
        node,
        mut rocket,
        avoidance,
        cluster,
        pierce,
        bounce,
        converge,
        radius,
        kind,
        ..
    } = RocketInfo::find(graph, graph.get_root())?;
    *rocket.shape.radius = Some(radius);
    Some(RocketScripts {
        rocket,
        avoidance,
        cluster,
        pierce,
        bounce,
        converge,
        has_body: Body::of(&graph[node]).is_some(),
        is_batched: kind == RocketKind::Batched,
    })
}

/// Where a flying rocket is drawn, and the way it points. None once it has ended.
pub fn drawn_rocket(graph: &Graph, id: RocketId) -> Option<[Vec3; 2]> {
    if id.is_batched() {
        let batch = store::find(graph)?;
        let rocket = batch.rockets.get(id.as_target())?;
        let pose = batch.visuals.pose_of(rocket);
        return Some([pose.position, pose.rotation * rocket.forward()]);
    }
    let node = graph.try_get_node(id.node()).ok()?;
    let forward = forward(node.try_get_script()?);
    Some([node.global_position(), unit(vector_through(&node.global_transform(), forward))?])
}

/// Where a running turret's first muzzle is drawn, and the way it points.
pub fn drawn_muzzle(graph: &Graph, node: NodeHandle) -> Option<[Vec3; 2]> {
    let turret = graph.try_get_node(node).ok()?.try_get_script::<Turret>()?;
    let mut weapons = Vec::new();
    layout::find_weapons(graph, node, &mut weapons);
    let place = weapons.first()?;
    let script = graph[place.node].script(place.slot)?;
    let (muzzle, forward) = match script.cast::<Beam>() {
        Some(beam) => {
            (Some(*beam.muzzle).filter(|it| it.is_some()).unwrap_or(place.node), *beam.forward)
        }
        None => {
            let launcher = script.cast::<Launcher>()?;
            (muzzle_nodes(launcher, graph, place.node).next()?, *launcher.forward)
        }
    };

    let (space, matrix) =
        (layout::space(turret), graph.try_get_node(muzzle).ok()?.global_transform());
    let forward = if forward == Axis::Auto { *turret.forward } else { forward };
    let direction = vector_through(&matrix, forward.vector(space));
    let muzzle = Muzzle::new(origin(&matrix), direction, space)?;
    Some([muzzle.position, muzzle.heading])
}

/// A scene at a glance.
pub struct Overview {
    pub space: Space,
    /// The corners of the box around each piece of scenery.
    pub scenery: Vec<[Vec3; 8]>,
}

pub fn overview(graph: &Graph) -> Overview {
    let field = Survey::of(graph).field;
    let of_a_shooter = |(handle, node): (NodeHandle, &Node)| match node.try_get_script::<Rocket>() {
        Some(rocket) => declared_space(graph, handle, *rocket.shape.dimension),
        None => Some(TurretParts::read(graph, &field, handle)?.space()),
    };
    let space =
        field.colliders.majority_space().or_else(|| graph.pair_iter().find_map(of_a_shooter));
    let scenery = field.colliders.all().filter(|collider| collider.owner.is_none());
    Overview { space: space.unwrap_or_default(), scenery: scenery.map(corners).collect() }
}

/// The corners of the box around a collider, turned as the collider is.
fn corners(collider: &Collider) -> [Vec3; 8] {
    collider.shape.compute_local_aabb().vertices().map(|corner| {
        let corner = collider.space.unwrap_or_default().flatten(corner.into());
        collider.position + collider.rotation * corner
    })
}
