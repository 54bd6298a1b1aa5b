//! The part of a large level that the battle can touch or see in this step. Only there is all the
//! scenery watched in every step.

use super::{battle::Role, scene_host::SceneHost};
use crate::{
    scene::{area::Area, pose::world_position},
    scripts::{
        launcher::weapon::loaded_rocket,
        lock_on::LockOn,
        turret::{fields::Turret, layout},
        weapon::{as_weapon, HeldWeapon},
    },
    settings::side::{KindsSpec, SideSpec},
    sim::{battlefield::actor::Relation, geometry::Space, node_map::NodeHandle},
};
use fyrox::{graph::SceneGraph, script::Script};

/// The area of a turret, a lock-on or a beam is this many times its range, and a rocket's is this many seconds of
/// its flight.
const RANGES: f32 = 1.5;
const FLIGHT_SECONDS: f32 = 1.0;

impl SceneHost<'_> {
    /// Call once the step's targets have been placed.
    pub(super) fn battle_area(&self) -> Area {
        self.bounded_area().unwrap_or_else(Area::everywhere)
    }

    /// None if the battle may reach anywhere, or if watching the whole level costs less than finding out.
    fn bounded_area(&self) -> Option<Area> {
        let battle = &*self.battle;
        let graph = &*self.graph;
        let count = |role| battle.roll(role).len();
        let fighters = count(Role::Rocket)
            + count(Role::Turret)
            + count(Role::LoneWeapon)
            + battle.batch.rockets.len();
        if fighters >= battle.index.idle_count() {
            return None;
        }
        // A rocket that was placed in the scene has no position until it takes off.
        let is_placed = |id| battle.rocket(graph, id).is_some_and(|rocket| !rocket.has_left());
        if battle.memory.new_rockets.iter().copied().any(is_placed) {
            return None;
        }

        let mut area = Area::default();
        let holders = |role| {
            battle
                .roll(role)
                .nodes()
                .filter_map(|node| Some((node, graph.try_get_node(node).ok()?)))
        };
        for (node, holder) in holders(Role::Turret) {
            let Some(turret) = holder.try_get_script::<Turret>() else {
                continue;
            };
            // A player may aim at any distance.
            if turret.state.gunner.is_some() {
                return None;
            }
            if self.may_act(turret, node) {
                area.include(world_position(graph, node), RANGES * turret.modified_range());
            }
        }
        for (node, holder) in holders(Role::LoneWeapon) {
            for reach in holder.scripts().filter_map(reach_of) {
                area.include(world_position(graph, node), reach);
            }
        }
        for (node, holder) in holders(Role::LockOn) {
            for lock_on in holder.try_get_scripts::<LockOn>() {
                let eye = world_position(graph, lock_on.eye_node(graph, node));
                area.include(eye, RANGES * *lock_on.range);
            }
        }
        for (_, rocket) in battle.rockets(graph) {
            let speed = rocket.velocity().norm().max(rocket.spec.motor.speed);
            let reach = FLIGHT_SECONDS * speed + rocket.spec.warhead.blast_radius;
            area.include(rocket.state.flight.position, reach);
        }
        if battle.battlefield.colliders.majority_space() != Some(Space::ThreeD) {
            // In 2D, Z is only a drawing layer.
            area.extend_through_layers();
        }
        Some(area)
    }

    /// False for a turret that has nothing to look at or to fire at, as most of a large level's have.
    fn may_act(&self, turret: &Turret, node: NodeHandle) -> bool {
        let Some((space, rack)) = layout::space(turret).zip(self.battle.racks.get(node)) else {
            return true;
        };
        let is_triggered = |weapon: &HeldWeapon| {
            let holder = self.graph.try_get_node(weapon.station.node).ok();
            let script = holder.and_then(|holder| holder.script(weapon.station.slot));
            script.and_then(as_weapon).is_some_and(|weapon| weapon.stats().is_triggered)
        };
        let place = space.flatten(world_position(self.graph, node));
        let kinds = KindsSpec::from(&turret.kinds);
        let side = SideSpec::from(&turret.side);
        let actors = &self.battle.battlefield.actors;
        let mut near = actors.near(space, place, RANGES * turret.modified_range(), &kinds);
        turret.state.target.is_set()
            || near.any(|actor| actor.relation(side) == Relation::Enemy)
            || rack.weapons.iter().any(is_triggered)
    }
}

/// How far a script reaches in the step in which it fires. None if it is no weapon.
fn reach_of(script: &Script) -> Option<f32> {
    match script.cast() {
        Some(launcher) => Some(FLIGHT_SECONDS * loaded_rocket(launcher)?.motor.speed),
        None => {
            let stats = as_weapon(script)?.stats();
            stats.is_armed.then(|| RANGES * stats.longest_path() + stats.blast_radius)
        }
    }
}
