//! A pause: nothing moves, sounds on or disappears, and all of it goes on afterwards as it would have.

use super::{battle::Role, scene_host::SceneHost};
use crate::{scene::pose::subtree, sim::node_map::NodeHandle};
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    scene::{
        graph::GraphUpdateSwitches,
        node::Node,
        particle_system::ParticleSystem,
        sound::{Sound, Status},
    },
};

/// Stops or restarts a sound or a particle system. False if the node is neither, or was that way already.
fn set_held(node: &mut Node, is_held: bool) -> bool {
    if let Some(sound) = node.cast_mut::<Sound>() {
        let (from, to) = if is_held {
            (Status::Playing, Status::Paused)
        } else {
            (Status::Paused, Status::Playing)
        };
        return sound.status() == from && sound.set_status(to) == from;
    }
    node.cast_mut::<ParticleSystem>().is_some_and(|particles| {
        particles.is_playing() == is_held && particles.play(!is_held) == is_held
    })
}

impl SceneHost<'_> {
    /// Takes the place of the steps in a paused tick.
    pub(super) fn hold_battle(&mut self, has_changed: bool) {
        self.battle.progress.ailing.clear();
        if has_changed {
            self.peek();
            self.peek_at_scenery();
        }
        self.hold_rockets();
        if has_changed || self.battle.memory.held.is_none() {
            self.hold_sounds();
        }
    }

    /// Holds the sounds and particle systems of effects, rockets, decoys and weapons.
    fn hold_sounds(&mut self) {
        let memory = &self.battle.memory;
        let mut roots: Vec<NodeHandle> = memory
            .effects
            .iter()
            .copied()
            .chain(memory.voices.iter().map(|(sound, _)| sound))
            .collect();
        for role in [Role::Rocket, Role::Decoy] {
            self.for_each_enrolled(role, |_, node| roots.push(node));
        }
        let mut nodes: Vec<_> = roots
            .into_iter()
            .flat_map(|root| subtree(self.graph, root))
            .map(|(node, _)| node)
            .collect();
        nodes.retain(|node| set_held(&mut self.graph[*node], true));
        self.battle.memory.held.get_or_insert_default().append(&mut nodes);
    }

    pub(super) fn release_sounds(&mut self) {
        for node in self.battle.memory.held.take().into_iter().flatten() {
            if let Ok(node) = self.graph.try_get_node_mut(node) {
                set_held(node, false);
            }
        }
    }

    /// For a scene that is disabled, and so has no ticks. Its sounds play on, and the game may still place
    /// things in it and save it.
    pub fn hold_disabled_scene(&mut self) {
        self.discover(false);
        if self.battle.memory.held.is_some() {
            return;
        }
        self.hold_sounds();
        // A sound's node tells the mixer only when it is updated.
        let sounds = self
            .battle
            .memory
            .held
            .iter()
            .flatten()
            .copied()
            .filter(|node| self.graph[*node].is_sound());
        let switches = GraphUpdateSwitches {
            physics: false,
            physics2d: false,
            node_overrides: Some(sounds.collect()),
            delete_dead_nodes: false,
            paused: false,
            physics_dt: false,
        };
        self.graph.update(Vector2::repeat(1.0), 0.0, switches);
    }

    /// Makes the Lifetime of effects pass at the game's speed. The engine takes the real time off it.
    pub(super) fn slow_lifetimes(&mut self, game_seconds: f32) {
        let spare = self.clock().real_dt - game_seconds;
        if spare == 0.0 {
            return;
        }
        for effect in &self.battle.memory.effects {
            if let Ok(node) = self.graph.try_get_node_mut(*effect) {
                let lifetime = node.lifetime().map(|seconds| seconds + spare);
                node.set_lifetime(lifetime);
            }
        }
    }
}
