//! Runs the scripts that are only for show, once at the end of each tick.

use super::{battle::Role, scene_host::SceneHost};
use crate::{
    effects::node_trails::SmokePoint,
    scene::{
        pose::{ancestors, world_position, LastParent},
        spawn,
    },
    scripts::{
        burst::Burst, flame::Flame, laser_sight::LaserSight, problems, puff::Puff,
        rocket::fields::Rocket, script::HomingScript, surface_effects::Scorch, trail::Trail,
        turret::fields::Turret,
    },
    sim::{
        geometry::{is_finite, point_through, Pose},
        node_map::NodeHandle,
        prefab_field::PrefabField,
        rocket::live::LiveRocket,
    },
};
use fyrox::scene::graph::Graph;
use std::any::{Any, TypeId};

/// Seconds in which a flame and a laser sight fade once they are off.
const FLAME_FADE: f32 = 0.1;
const SIGHT_FADE: f32 = 0.08;

fn rocket_above(graph: &Graph, node: NodeHandle) -> Option<&LiveRocket> {
    ancestors(graph, node)
        .find_map(|(_, node)| node.try_get_script::<Rocket>())
        .map(|rocket| &rocket.live)
}

impl SceneHost<'_> {
    /// `dt` is the game seconds of the tick.
    pub(super) fn show(&mut self, dt: f32) {
        self.battle.node_trails.age(dt);
        self.battle.marks.age(dt);
        let mut parent = LastParent::default();
        self.for_each(Role::Show, |host, node| {
            let mut is_over = false;
            for slot in 0..host.graph[node].script_count() {
                is_over |= host.show_script(node, slot, dt, &mut parent) == Some(false);
            }
            if is_over {
                spawn::remove(host.graph, node);
            }
        });
        self.battle.particles.age(dt);
        self.slow_lifetimes(dt);
    }

    /// False if the script's node is to go. Only a Puff says.
    #[inline]
    fn show_script(
        &mut self,
        node: NodeHandle,
        slot: usize,
        dt: f32,
        parent: &mut LastParent,
    ) -> Option<bool> {
        let kind = (&**self.graph[node].script(slot)? as &dyn Any).type_id();
        if kind == TypeId::of::<Trail>() {
            self.lay_smoke(node, slot, dt, parent);
        } else if kind == TypeId::of::<Flame>() {
            self.show_flame(node, slot);
        } else if kind == TypeId::of::<Burst>() {
            self.with_repaired(node, slot, |burst, host| host.play_burst(burst, node));
        } else if kind == TypeId::of::<Scorch>() {
            // Its mark was laid from the prefab. This reports a value that is out of range.
            self.with_repaired(node, slot, |_: &mut Scorch, _| ());
        } else if kind == TypeId::of::<LaserSight>() {
            self.with_repaired(node, slot, |sight, host| host.show_sight(sight, node, slot));
        } else if kind == TypeId::of::<Puff>() {
            // It moves a node, which may be that parent.
            *parent = LastParent::default();
            return self.with_repaired(node, slot, |puff: &mut Puff, host| {
                puff.animate(&mut host.graph[node], dt)
            });
        }
        None
    }

    #[inline]
    fn with_repaired<T: HomingScript, R>(
        &mut self,
        node: NodeHandle,
        slot: usize,
        act: impl FnOnce(&mut T, &mut Self) -> R,
    ) -> Option<R> {
        self.lend_slot(node, slot, |script, host| {
            host.repair(script, node);
            act(script, host)
        })
    }

    /// Reads a script where it is, which for the thousands in a swarm is quicker than lending it.
    #[inline]
    fn read_repaired<T: HomingScript, R>(
        &mut self,
        node: NodeHandle,
        slot: usize,
        read: impl FnOnce(&T) -> R,
    ) -> Option<R> {
        let script = self.graph[node].script_mut(slot)?.cast_mut::<T>()?;
        let mut faults = Vec::new();
        script.repair("", &mut |fault| faults.push(fault));
        let result = read(script);
        for fault in faults {
            self.warn(T::NAME, node, fault);
        }
        Some(result)
    }

    fn lay_smoke(&mut self, node: NodeHandle, slot: usize, dt: f32, parent: &mut LastParent) {
        let Some(style) = self.read_repaired(node, slot, Trail::style) else {
            return;
        };
        let holder = &self.graph[node];
        let local = point_through(&holder.local_transform().matrix(), style.offset);
        let position = point_through(&parent.read(self.graph, holder.parent()).matrix, local);
        if is_finite(position) {
            let known_speed =
                || rocket_above(self.graph, node).map_or(0.0, |rocket| rocket.velocity().norm());
            let battle = &mut *self.battle;
            let space = || match rocket_above(self.graph, node) {
                Some(rocket) => rocket.state.flight.space,
                None => battle.battlefield.colliders.majority_space().unwrap_or_default(),
            };
            battle.node_trails.lay(
                &SmokePoint { node, slot, position, dt },
                style,
                space,
                known_speed,
            );
        }
    }

    fn show_flame(&mut self, node: NodeHandle, slot: usize) {
        let space = match rocket_above(self.graph, node) {
            Some(rocket) if rocket.is_burning() => rocket.state.flight.space,
            Some(_) => return,
            None => self.battle.battlefield.colliders.majority_space().unwrap_or_default(),
        };
        if let Some(streak) = self.read_repaired(node, slot, |flame: &Flame| flame.streak(space)) {
            self.battle.particles.show((node, slot), node, streak, FLAME_FADE);
        }
    }

    fn play_burst(&mut self, burst: &mut Burst, node: NodeHandle) {
        if let Some(playing) = burst.take_playing(self.graph, &self.battle.battlefield, node) {
            self.battle.particles.play(playing);
        }
    }

    fn show_sight(&mut self, sight: &mut LaserSight, node: NodeHandle, slot: usize) {
        let Some(turret) =
            ancestors(self.graph, node).find_map(|(_, node)| node.try_get_script::<Turret>())
        else {
            self.warn(LaserSight::NAME, node, problems::SIGHT_WITHOUT_TURRET);
            return;
        };
        let start = world_position(self.graph, node);
        let Some((streak, is_new_lock)) = sight.follow(turret, &self.battle.battlefield, start)
        else {
            return;
        };
        self.battle.particles.show((node, slot), node, streak, SIGHT_FADE);
        if is_new_lock {
            let field =
                || PrefabField { script: LaserSight::NAME, holder: node.into(), label: "Warning" };
            self.play_effect(&sight.warning, Pose::upright(start), field);
        }
    }
}
