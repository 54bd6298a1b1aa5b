//! Reads things out of a scene for reports.

use crate::{survey::Survey, turret_model::TurretParts};
use fyrox::{
    asset::untyped::UntypedResource,
    core::reflect::Reflect,
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node},
    script::Script,
};
use fyrox_homing::{
    internal::{
        as_weapon, declared_space, for_each_script, layout, muzzle_axis, muzzle_nodes, origin,
        read_battle, resolved, rocket_nose, unit, vector_through, weapons_under, Body, Collider,
        ForEachScript, HomingScript, NodeHandle, RocketKind, RocketPrefab, Space, Vec3,
        ABILITY_NAMES,
    },
    Batched, Cluster, Health, Rocket, RocketId, Target, Turret,
};
use std::any::TypeId;

/// Copies of the scripts that decide how a prefab's rocket flies and fights, with the values that the game
/// would use and with no effects, and whether the rocket is a body. None if the prefab has no rocket.
pub fn flying_scripts(graph: &Graph) -> Option<(Vec<Script>, bool)> {
    struct ScriptCopier<'a> {
        graph: &'a Graph,
        node: NodeHandle,
        scripts: Vec<Script>,
    }
    impl ForEachScript for ScriptCopier<'_> {
        fn visit<T: HomingScript>(&mut self) {
            if ABILITY_NAMES.contains(&T::NAME) || [Target::NAME, Health::NAME].contains(&T::NAME) {
                self.scripts.extend(resolved::<T>(self.graph, self.node).map(Script::new));
            }
        }
    }

    let RocketPrefab { mut script, spec, .. } = RocketPrefab::find(graph, graph.get_root())?;
    *script.shape.radius = Some(spec.radius);
    let mut copier =
        ScriptCopier { graph, node: spec.source.node, scripts: vec![Script::new(script)] };
    for_each_script(&mut copier);
    let mut scripts = copier.scripts;
    for script in scripts.iter_mut().filter(|script| script.cast::<Cluster>().is_none()) {
        let mut clear = |field: &mut dyn Reflect| {
            field.downcast_mut::<Option<ModelResource>>(&mut |prefab| {
                if let Some(prefab) = prefab {
                    *prefab = None;
                }
            });
        };
        (script as &mut dyn Reflect)
            .apply_recursively_mut(&mut clear, &[TypeId::of::<UntypedResource>()]);
    }
    if spec.source.kind == RocketKind::Batched {
        scripts.push(Script::new(Batched::default()));
    }
    Some((scripts, Body::of(&graph[spec.source.node]).is_some()))
}

/// Where a flying rocket is drawn, and the way it points. None once it has ended.
pub fn drawn_rocket(graph: &Graph, id: RocketId) -> Option<[Vec3; 2]> {
    if id.is_batched() {
        return read_battle(graph, |battle| {
            let rocket = battle.batch.rockets.get(id.as_target())?;
            let pose = battle.batch.visuals.pose_of(rocket);
            Some([pose.position, rocket.live.state.heading(&rocket.live.spec)])
        })?;
    }
    let node = graph.try_get_node(id.node()).ok()?;
    let forward = rocket_nose(node.try_get_script()?);
    Some([node.global_position(), unit(vector_through(&node.global_transform(), forward))?])
}

/// Where a running turret's first muzzle is drawn, and the way it points.
pub fn drawn_muzzle(graph: &Graph, node: NodeHandle) -> Option<[Vec3; 2]> {
    let turret = graph.try_get_node(node).ok()?.try_get_script::<Turret>()?;
    let station = weapons_under(graph, node).into_iter().next()?;
    let mounting = as_weapon(graph[station.node].script(station.slot)?)?.mounting();
    let muzzle = muzzle_nodes(graph, &mounting, station.node).next()?;
    let space = layout::space(turret).unwrap_or_default();
    let matrix = graph[muzzle].global_transform();
    let direction = vector_through(&matrix, muzzle_axis(&mounting, *turret.forward).vector(space));
    Some([origin(&matrix), unit(space.flatten(direction))?])
}

/// A scene at a glance.
pub struct Overview {
    pub space: Space,
    /// The corners of the box around each piece of scenery.
    pub scenery: Vec<[Vec3; 8]>,
}

pub fn overview(graph: &Graph) -> Overview {
    let battlefield = Survey::of(graph).battlefield;
    let of_a_shooter = |(handle, node): (NodeHandle, &Node)| match node.try_get_script::<Rocket>() {
        Some(rocket) => declared_space(graph, handle, *rocket.shape.dimension),
        None => Some(TurretParts::read(graph, &battlefield, handle)?.space()),
    };
    let space =
        battlefield.colliders.majority_space().or_else(|| graph.pair_iter().find_map(of_a_shooter));
    let scenery = battlefield.colliders.all().filter(|collider| collider.owner.is_none());
    Overview { space: space.unwrap_or_default(), scenery: scenery.map(corners).collect() }
}

/// The corners of the box around a collider, turned as the collider is.
fn corners(collider: &Collider) -> [Vec3; 8] {
    collider.shape.compute_local_aabb().vertices().map(|corner| {
        let corner = collider.space.unwrap_or_default().flatten(corner.into());
        collider.position + collider.rotation * corner
    })
}
