//! What is known of a rocket prefab before one is fired, and how a new rocket is set up.

use super::fields::{custom_law, Rocket, RocketExtras};
use crate::{
    scene::{
        pose::{subtree, world_matrix},
        spawn::{usable, Pose, PrefabFault},
        state::GuidanceLaws,
    },
    scripts::{
        avoidance::Avoidance,
        batched::is_batched,
        bounce::Bounce,
        cluster::Cluster,
        converge::Converge,
        pierce::Pierce,
        prelude::*,
        script::{resolve, resolved},
    },
    settings::{
        firing::Overrides,
        side::{Kinds, Side},
    },
    sim::{
        battlefield::{actors::NameHash, incoming::RocketKind},
        geometry::{facing, is_finite, unit, vector_through, Space},
        rocket::{
            launch::{Departure, LaunchRequest},
            state::RocketState,
        },
    },
    workarounds::script_inheritance::slots_of,
};
use fyrox::asset::manager::ResourceManager;

/// The scripts on a rocket's node, with the values that the game would use, and its measurements.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct RocketInfo {
    /// The node that has the Rocket script. Only this node and what is under it fly.
    pub node: NodeHandle,
    pub kind: RocketKind,
    pub rocket: Rocket,
    pub avoidance: Option<Avoidance>,
    pub cluster: Option<Cluster>,
    pub pierce: Option<Pierce>,
    pub bounce: Option<Bounce>,
    pub converge: Option<Converge>,
    /// None if the rocket flies in its launcher's space.
    pub space: Option<Space>,
    pub radius: f32,
    /// How far the tip is ahead of the node, in world units.
    pub nose: f32,
    /// A message for each of the Rocket script's values that was out of bounds.
    pub bad_values: Vec<String>,
}

impl RocketInfo {
    /// The first rocket on or under `root`.
    pub fn find(graph: &Graph, root: NodeHandle) -> Option<Self> {
        let (node, slot) = subtree(graph, root)
            .find_map(|(node, it)| Some((node, slots_of::<Rocket>(it).next()?)))?;
        let mut bad_values = Vec::new();
        let report =
            |fault| bad_values.push(problems::message(Rocket::NAME, graph[node].name(), fault));
        let mut rocket = resolve::<Rocket>(graph, node, slot, report)?;
        rocket.limit_lifetime_to(&graph[node]);
        let space = rocket.declared_space(graph, node);
        let forward = rocket.shape.forward.vector(space.unwrap_or_default());
        let length_scale = vector_through(&world_matrix(graph, node), forward).norm();
        Some(Self {
            node,
            kind: if is_batched(graph) { RocketKind::Batched } else { RocketKind::OnNode },
            avoidance: resolved(graph, node),
            cluster: resolved(graph, node),
            pierce: resolved(graph, node),
            bounce: resolved(graph, node),
            converge: resolved(graph, node),
            space,
            radius: rocket.radius_on(graph, node),
            nose: *rocket.shape.nose_offset * length_scale,
            rocket,
            bad_values,
        })
    }

    /// Whether the rocket is unguided and falls, and so flies an arc.
    pub fn is_shell(&self) -> bool {
        !self.rocket.steering.can_turn() && self.rocket.motor.falls()
    }

    /// What the step of a copy of this rocket needs. `released` is its Cluster's prefab.
    pub fn extras(&self, released: Option<&Self>, laws: &GuidanceLaws) -> RocketExtras {
        RocketExtras {
            avoidance: self.avoidance.as_ref().map(Avoidance::settings),
            cluster: self
                .cluster
                .as_ref()
                .zip(released)
                .map(|(cluster, it)| cluster.settings(it.radius)),
            pierce: self.pierce.as_ref().map_or(0, Pierce::settings),
            bounce: self.bounce.as_ref().map(Bounce::settings),
            converge: self.converge.as_ref().map(Converge::settings),
            custom_law: custom_law(&self.rocket, laws),
        }
    }

    /// The space and the pose in which a requested rocket starts. None if the request is not finite.
    pub fn start(&self, request: &LaunchRequest) -> Option<(Space, Pose)> {
        let space = self.space.or(request.departure.space).unwrap_or_default();
        let heading = unit(space.flatten(request.heading))?;
        let rotation = facing(self.rocket.shape.forward.vector(space), heading, space);
        is_finite(request.position)
            .then_some((space, Pose { position: request.position, rotation }))
    }

    /// Sets up the script of a new instance, or a copy of `self.rocket`, to fly as requested.
    pub fn configure(
        &self,
        rocket: &mut Rocket,
        request: &LaunchRequest,
        space: Space,
        from: &LaunchSettings,
    ) {
        let departure = Departure { space: Some(space), ..request.departure };
        rocket.state = RocketState::requested(&LaunchRequest { departure, ..*request });
        rocket.state.flight.space = space;
        rocket.binding.layer = request.position.z;
        self.pass_on(from, rocket);
    }

    /// Gives the script of a new instance, or a copy of `self.rocket`, its shooter's settings.
    pub fn pass_on(&self, from: &LaunchSettings, rocket: &mut Rocket) {
        rocket.binding.radius = self.radius;

        rocket.side.copy_from(from.side);
        rocket.enemy_tag = NameHash::of(&from.side.enemy_tag);
        if let Some(kinds) = from.kinds {
            rocket.kinds.copy_from(kinds);
        }
        if let Some(overrides) = from.overrides {
            apply_overrides(overrides, rocket);
        }
        if !from.avoids_overkill {
            *rocket.seeker.avoid_overkill = false;
        }
    }
}

/// What a launcher, its turret or a cluster passes on to a new rocket.
#[derive(Debug, Clone, Copy)]
pub struct LaunchSettings<'a> {
    /// Replaces the prefab's.
    pub side: &'a Side,
    /// Replaces the prefab's.
    pub kinds: Option<&'a Kinds>,
    /// A launcher's.
    pub overrides: Option<&'a Overrides>,
    /// False turns the prefab's Seeker > Avoid Overkill off.
    pub avoids_overkill: bool,
}

impl<'a> LaunchSettings<'a> {
    /// For the rockets that a cluster releases.
    pub fn of_carrier(carrier: &'a Rocket) -> Self {
        Self {
            side: &carrier.side,
            kinds: Some(&carrier.kinds),
            overrides: None,
            avoids_overkill: true,
        }
    }
}

pub(crate) fn apply_overrides(overrides: &Overrides, rocket: &mut Rocket) {
    if let Some(damage) = *overrides.damage {
        *rocket.warhead.damage = damage;
    }
    if let Some(speed) = *overrides.speed {
        *rocket.motor.speed = speed;
    }
    if let Some(turn_rate) = *overrides.turn_rate {
        *rocket.steering.turn_rate = turn_rate;
    }
}

/// A loaded prefab that holds a rocket.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct RocketPrefabInfo {
    pub prefab: ModelResource,
    pub info: RocketInfo,
}

impl RocketPrefabInfo {
    /// `resources` lets a fault name the prefab's file.
    pub fn read(
        prefab: &Option<ModelResource>,
        resources: Option<&ResourceManager>,
    ) -> Result<Self, PrefabFault> {
        let prefab = usable(prefab, resources)?;
        let data = prefab.data_ref();
        let graph = &data.as_loaded_ref().ok_or(PrefabFault::Loading)?.get_scene().graph;
        let info = RocketInfo::find(graph, graph.get_root()).ok_or(PrefabFault::NotARocket)?;
        Ok(Self { prefab: prefab.clone(), info })
    }
}
