//! Reads a [`RocketSpec`] from the scripts on a rocket's node, in a prefab or in a running scene.

use super::fields::Rocket;
use crate::{
    scene::{
        physics::ColliderNode,
        pose::{subtree, world_matrix},
        shapes::sweep_radius,
        space::declared_space,
        spawn::{usable, PrefabFault},
    },
    scripts::{
        health::Health,
        prelude::*,
        script::{resolved_with_problems, HomingScript},
        target::Target,
    },
    settings::{
        abilities::{self, with_abilities, Abilities, Cluster},
        armour::Armour,
        plain::{Plain, Prefab},
    },
    sim::{
        battlefield::actor::{TargetInfo, TargetKind},
        geometry::{vector_through, Space},
        rocket::spec::{RocketHealth, RocketSource, RocketSpec},
    },
};
use fyrox::asset::manager::ResourceManager;

/// The sweep radius of a rocket with no collider.
pub const DEFAULT_RADIUS: f32 = 0.1;

macro_rules! ability_readers {
    ($($field:ident: $script:ident => $spec:ident,)*) => {
        fn read_abilities(graph: &Graph, node: NodeHandle, problems: &mut Vec<String>) -> Abilities {
            Abilities {
                $($field: resolved_with_problems::<abilities::$script>(graph, node, problems).as_ref().map(Into::into),)*
            }
        }

        #[inline]
        fn has_abilities(node: &Node, known: &Abilities) -> bool {
            true $(&& known.$field.as_ref().is_none_or(|spec| {
                node.try_get_script::<abilities::$script>().is_some_and(|script| spec == script)
            }))*
        }
    };
}
with_abilities!(ability_readers);

fn health_of(script: &Health) -> RocketHealth {
    RocketHealth { max: *script.max, death_effect: script.death_effect.to_plain() }
}

impl Rocket {
    /// Measures the rocket on `node`. `space` is the one that it flies in, if that is known.
    pub(crate) fn measure(&mut self, graph: &Graph, node: NodeHandle, space: Option<Space>) {
        let forward = self.shape.forward.vector(space.unwrap_or_default());
        self.binding.radius = sweep_radius(graph, node, forward).unwrap_or(DEFAULT_RADIUS);
        self.binding.length_scale = vector_through(&world_matrix(graph, node), forward).norm();
    }

    /// The spec of this script, which must have been repaired and measured, if it were on `node`.
    /// [`check_cluster`] completes it.
    pub(crate) fn read_spec(
        &self,
        graph: &Graph,
        node: NodeHandle,
        problems: &mut Vec<String>,
    ) -> RocketSpec {
        let holder = &graph[node];
        let mut spec = RocketSpec {
            abilities: read_abilities(graph, node, problems),
            health: resolved_with_problems(graph, node, problems).as_ref().map(health_of),
            armour: resolved_with_problems::<Armour>(graph, node, problems)
                .map(|armour| Box::new((&armour).into())),
            space: declared_space(graph, node, *self.shape.dimension),
            source: RocketSource {
                prefab: holder.resource().to_plain(),
                node,
                name: holder.name().into(),
                script_count: holder.script_count(),
                ..RocketSource::default()
            },
            ..RocketSpec::default()
        };
        self.write_spec(&mut spec);
        spec.target = resolved_with_problems::<Target>(graph, node, problems).map(|target| {
            // A collider takes the place of Hit Radius.
            let has_collider =
                subtree(graph, node).any(|(_, part)| ColliderNode::of(part).is_some());
            let hit_radius = if has_collider { spec.radius } else { *target.hit_radius };
            TargetInfo { kind: TargetKind::Rocket, hit_radius, ..target.info() }
        });
        spec
    }

    /// Whether the live rocket's spec has the values that the scripts on its node have now.
    #[inline]
    pub(crate) fn has_current_spec(&self, node: &Node) -> bool {
        let spec = self.live.spec.unmodified();
        let count = node.script_count();
        let has_health =
            || spec.health.is_none() || spec.health == node.try_get_script().map(health_of);
        spec.source.script_count == count
            && self.matches(spec)
            && (count == 1 || has_abilities(node, &spec.abilities) && has_health())
    }
}

/// Finds out whether a spec's Cluster has a rocket to release. False while that prefab is loading.
/// No prefab may be locked, since a cluster may release its own kind.
pub fn check_cluster(
    spec: &mut RocketSpec,
    resources: Option<&ResourceManager>,
    problems: &mut Vec<String>,
) -> bool {
    let Some(cluster) = &spec.abilities.cluster else {
        return true;
    };
    let prefab = cluster.rocket.as_ref().map(Prefab::resource);
    let found = usable(&prefab, resources).and_then(|prefab| {
        let data = prefab.data_ref();
        let graph = &data.as_loaded_ref().ok_or(PrefabFault::Loading)?.get_scene().graph;
        let has_rocket = graph.linear_iter().any(|node| node.has_script::<Rocket>());
        if has_rocket {
            Ok(())
        } else {
            Err(PrefabFault::NotARocket)
        }
    });
    spec.can_release = found.is_ok();
    match found {
        Err(PrefabFault::Loading) => return false,
        Err(fault) => problems.push(problems::message(
            Cluster::NAME,
            &spec.source.name,
            format_args!("Rocket {fault}"),
        )),
        Ok(()) => {}
    }
    true
}
