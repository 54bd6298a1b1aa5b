//! The part of a large level that the battle can touch or see in the next step. Only there is all the
//! scenery watched in every step.

use super::{battle::Role, scene_host::SceneHost};
use crate::{
    scene::{idle_colliders::EVERYWHERE, pose::world_position},
    scripts::{
        launcher::{fields::Launcher, weapon::loaded_rocket},
        turret::fields::Turret,
    },
    sim::geometry::{Space, Vec3},
};
use fyrox::graph::SceneGraph;
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::Vector,
};

/// With more rockets and turrets than this, watching the whole level is a small part of the tick.
const MAX_COUNTED: usize = 256;
/// A turret's area is this many times its range, and a rocket's is this many seconds of its flight.
const RANGES: f32 = 1.5;
const FLIGHT_SECONDS: f32 = 1.0;
/// Steps for which the whole level is watched after the game has asked about it.
const STEPS_AFTER_QUERY: u64 = 64;

impl SceneHost<'_> {
    pub(super) fn battle_area(&self) -> Aabb {
        let battle = &*self.battle;
        let count = |role| battle.roll(role).len();
        let was_asked =
            battle.last_query.is_some_and(|step| self.clock().tick < step + STEPS_AFTER_QUERY);
        // How far these look is not known here.
        let has_other_lookers = count(Role::LockOn) > 0
            || battle.roll(Role::LoneWeapon).nodes().any(|node| {
                self.graph.try_get_node(node).is_ok_and(|node| !node.has_script::<Launcher>())
            });
        let is_crowded =
            count(Role::Rocket) + count(Role::Turret) + battle.batch.rockets.len() > MAX_COUNTED;
        if !battle.index.is_large() || is_crowded || was_asked || has_other_lookers {
            return EVERYWHERE;
        }

        // A rocket that was placed in the scene has no position until it takes off.
        let is_placed = |id| battle.rocket(self.graph, id).is_some_and(|rocket| !rocket.has_left());
        if battle.memory.new_rockets.iter().copied().any(is_placed) {
            return EVERYWHERE;
        }

        let mut area = Aabb::new_invalid();
        let mut include = |centre: Vec3, reach: f32| {
            area.merge(&Aabb::from_half_extents(centre.into(), Vector::splat(reach)));
        };
        for node in battle.roll(Role::Turret).nodes() {
            let holder = self.graph.try_get_node(node).ok();
            if let Some(turret) = holder.and_then(|holder| holder.try_get_script::<Turret>()) {
                // A player may aim at any distance.
                if turret.state.gunner.is_some() {
                    return EVERYWHERE;
                }
                include(world_position(self.graph, node), RANGES * turret.modified_range());
            }
        }
        for node in battle.roll(Role::LoneWeapon).nodes() {
            let launcher = self.graph.try_get_node(node).ok().and_then(|it| it.try_get_script());
            let speed = launcher.and_then(loaded_rocket).map_or(0.0, |rocket| rocket.motor.speed);
            include(world_position(self.graph, node), FLIGHT_SECONDS * speed);
        }
        for (_, rocket) in battle.rockets(self.graph) {
            let speed = rocket.velocity().norm().max(rocket.spec.motor.speed);
            let reach = FLIGHT_SECONDS * speed + rocket.spec.warhead.blast_radius;
            include(rocket.state.flight.position, reach);
        }
        if battle.battlefield.colliders.majority_space() != Some(Space::ThreeD) {
            // In 2D, Z is only a drawing layer.
            area.mins.z = f32::NEG_INFINITY;
            area.maxs.z = f32::INFINITY;
        }
        area
    }
}
