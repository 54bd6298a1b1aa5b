//! When a cluster rocket opens, and which way its rockets leave.

use crate::{
    settings::{abilities::ClusterSpec, warhead::Release},
    sim::{
        action::{Action, LaunchOrder},
        geometry::{tilt, Space, Vec3},
        launch_target::LaunchTarget,
        node_map::NodeHandle,
        random::derive_seed,
        rocket::{
            launch::{Departure, LaunchOrigin, LaunchRequest, SalvoPlace},
            spec::{Loadout, RocketSpec},
            state::RocketState,
        },
    },
};
use std::f32::consts::TAU;

/// How many times rockets can release rockets. A prefab that releases itself stops here.
pub const MAX_CLUSTER_DEPTH: u8 = 3;

impl ClusterSpec {
    pub(crate) fn opens_in_flight(&self, age: f32, target_distance: Option<f32>) -> bool {
        age >= self.delay
            && match self.release {
                Release::NearTarget => {
                    target_distance.is_some_and(|distance| distance <= self.distance)
                }
                Release::AfterDelay => true,
                Release::OnDetonation | Release::OnEachHit => false,
            }
    }

    /// The way that rocket `index` leaves: around `axis` in 3D, and fanned across `axis` in 2D.
    pub(crate) fn heading(&self, axis: Vec3, index: u32, space: Space) -> Vec3 {
        if self.count == 1 {
            return axis;
        }
        let angle = self.angle.to_radians();
        let index = index as f32;
        let count = self.count as f32;
        match space {
            Space::ThreeD => tilt(axis, angle, TAU * index / count, space),
            Space::TwoD => tilt(axis, angle * (2.0 * index / (count - 1.0) - 1.0), 0.0, space),
        }
    }
}

/// Where a cluster opens.
pub struct Opening {
    /// Flat in 2D.
    pub point: Vec3,
    /// The normal of the scenery that it has struck, if any.
    pub surface: Option<Vec3>,
    /// The enemy that it has struck, which its rockets spare.
    pub victim: NodeHandle,
    /// Seconds into the step.
    pub delay: f32,
}

/// A replica releases nothing, because each of those rockets has a record of its own.
pub fn release(
    rocket: &RocketSpec,
    state: &RocketState,
    opening: &Opening,
    actions: &mut Vec<Action>,
) {
    let may_release =
        rocket.can_release && state.origin.depth < MAX_CLUSTER_DEPTH && !state.origin.is_replica;
    let Some(cluster) = rocket.abilities.cluster.as_ref().filter(|_| may_release) else {
        return;
    };
    let Some(prefab) = &cluster.rocket else {
        return;
    };
    // Rockets go on the way that their parent was going, or bounce off the scenery that it struck or lay on.
    let surface = opening.surface.or(state.rest().map(|rest| rest.normal));
    let axis = surface.unwrap_or_else(|| state.heading(rocket));
    let space = state.flight.space;
    let mut seed = state.pilot.seed;
    if !state.pierced().is_empty() {
        seed = derive_seed(seed, 200 + state.pierced().len() as u64);
    }

    let mut loadout = Loadout { modifiers: rocket.modifiers.for_children(), ..rocket.loadout() };
    if !rocket.releases_copies() {
        let Loadout { enemy_tag, kinds, modifiers, .. } = loadout;
        loadout = Loadout { enemy_tag, kinds, modifiers, ..Loadout::default() };
    }
    for index in 0..cluster.count {
        let request = LaunchRequest {
            origin: LaunchOrigin { depth: state.origin.depth + 1, ..state.origin },
            departure: Departure {
                position: state.on_layer(opening.point),
                heading: cluster.heading(axis, index, space),
                parent: state.id,
                spared: opening.victim,
                surface,
                delay: opening.delay,
                space: Some(space),
                seed: Some(derive_seed(seed, 100 + u64::from(index))),
                velocity: state.velocity(rocket),
                axis: Some(axis),
                salvo: Some(SalvoPlace { id: seed, index, count: cluster.count, until_last: 0.0 }),
                ..Departure::default()
            },
            team: Some(state.team),
            target: LaunchTarget::Any,
        };
        let order = LaunchOrder { prefab: prefab.resource(), loadout: loadout.clone(), request };
        actions.push(Action::Launch(Box::new(order)));
    }
}
