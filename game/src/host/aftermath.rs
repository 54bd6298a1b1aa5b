//! Steps what goes on between hits: statuses, lasting areas, auras and regeneration.

use crate::{
    host::{battle::Role, scene_host::SceneHost},
    scene::{
        pose::{world_matrix, world_position},
        spawn,
    },
    scripts::{
        aura::{step_aura, Aura, AuraPlace},
        health::Health,
        problems,
        regeneration::{regenerate, Regeneration},
        rocket::fields::Rocket,
        script::HomingScript,
        shield::Shield,
        weapon::{hit_extras, turret_above},
    },
    sim::{
        aftermath::EffectPlace,
        geometry::{point_through, Pose},
        hit::area::PULSE_SECONDS,
        node_map::NodeHandle,
    },
};
use fyrox::graph::SceneGraph;

impl SceneHost<'_> {
    pub(super) fn step_aftermath(&mut self) {
        self.acting(|host, actions| {
            host.battle.memory.aftermath.step(&mut host.battle.battlefield, actions)
        });
        self.battle.battlefield.boosts.clear();
        let mut auras = Vec::new();
        self.for_each(Role::Aura, |_, node| auras.push(node));
        // A turret's copy takes its place in the order, and so must the copy's auras.
        let turrets = self.battle.roll(Role::Turret);
        auras.sort_by_cached_key(|node| turrets.serial_of(turret_above(self.graph, *node)?));
        for node in auras {
            self.step_auras(node);
        }
    }

    fn step_auras(&mut self, node: NodeHandle) {
        self.lend_each(node, |aura: &mut Aura, host| {
            host.acting(|host, actions| {
                let holder = &host.graph[node];
                let place = AuraPlace {
                    node,
                    position: world_position(host.graph, node),
                    upgrades: holder.try_get_script(),
                    extras: hit_extras(holder),
                };
                step_aura(aura, place, host.graph, &mut host.battle.battlefield, actions);
            });
        });
    }

    pub(super) fn step_regeneration(&mut self, node: NodeHandle) {
        self.lend_each(node, |script: &mut Regeneration, host| {
            let dt = host.clock().dt;
            let holder = &mut host.graph[node];
            let is_shield = holder.has_script::<Shield>();
            let is_rocket = holder.has_script::<Rocket>();
            match holder.try_get_script_mut::<Health>() {
                Some(health) if !is_rocket => regenerate(script, health, is_shield, dt),
                _ => host.warn(Regeneration::NAME, node, problems::NOTHING_TO_HEAL),
            }
        });
    }

    /// Keeps the effect of each status and area playing in its place. `dt` is the game seconds of the tick.
    pub(super) fn show_aftermath(&mut self, dt: f32) {
        if self.battle.memory.aftermath.is_empty() {
            return;
        }
        let mut aftermath = std::mem::take(&mut self.battle.memory.aftermath);
        for EffectPlace { shown, prefab, field, position } in
            aftermath.effects(&self.battle.battlefield)
        {
            shown.until_replay -= dt;
            // The engine would remove it after this tick and before the frame, which would show none.
            let lifetime = self.graph.try_get_node(shown.node).ok().and_then(|it| it.lifetime());
            if shown.until_replay <= 0.0 && lifetime.is_some_and(|seconds| seconds <= 1.5 * dt) {
                spawn::remove(self.graph, shown.node);
            }
            if self.graph.is_valid_handle(shown.node) {
                let to_parent =
                    world_matrix(self.graph, self.graph[shown.node].parent()).try_inverse();
                let local = to_parent.map_or(position, |matrix| point_through(&matrix, position));
                self.graph[shown.node].set_position(local);
            } else if shown.until_replay <= 0.0 && dt > 0.0 {
                shown.until_replay = PULSE_SECONDS;

                let node =
                    self.play_effect(&Some(prefab.resource()), Pose::upright(position), || field);
                shown.node = node.unwrap_or_default();
            }
        }
        self.battle.memory.aftermath = aftermath;
    }
}
