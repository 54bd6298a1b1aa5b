//! Gives voices to batched rockets and effects, which have no nodes of their own to play a sound.

use super::scene_host::SceneHost;
use crate::{
    effects::voices::{SoundTemplate, Voice},
    scene::{pose::world_position, spawn},
    sim::{geometry::Vec3, node_map::NodeHandle},
    workarounds::endless_sounds::EFFECT_SECONDS,
};
use fyrox::{graph::SceneGraph, scene::node::Node};

impl SceneHost<'_> {
    fn add_voice(
        &mut self,
        template: &SoundTemplate,
        position: Vec3,
        lifetime: Option<f32>,
    ) -> NodeHandle {
        let node = self.graph.add_node(Node::new(template.sound.clone()));
        self.graph.link_nodes(node, self.battle.node);
        self.graph[node].set_lifetime(lifetime);
        self.move_voice(node, position);
        self.battle.memory.voices.entry(node, Voice::default);
        node
    }

    fn move_voice(&mut self, node: NodeHandle, position: Vec3) {
        let local = position - world_position(self.graph, self.battle.node);
        self.graph[node].set_position(local);
        self.graph.update_hierarchical_data_for_descendants(node);
    }

    pub(super) fn start_batch_sounds(&mut self) {
        for (template, position) in std::mem::take(&mut self.battle.sounds.asked) {
            let buffer = template.sound.buffer();
            let length = buffer.and_then(|buffer| Some(self.battle.sounds.peaks(&buffer)?.seconds));
            let seconds = length
                .map_or(0.0, |seconds| 1.2 * seconds / template.sound.pitch().max(0.1) as f32);
            let seconds = if template.is_looping { EFFECT_SECONDS } else { seconds };
            let node = self.add_voice(&template, position, Some(seconds));
            self.battle.memory.effects.push(node);
        }
    }

    /// Puts a voice on each of the nearest batched rockets that have a looping sound.
    pub(super) fn place_batch_loops(&mut self) {
        let battle = &mut *self.battle;
        let mut spare = std::mem::take(&mut battle.sounds.batch_loops);
        let loops: Vec<_> = battle
            .batch
            .visuals
            .looping_sounds()
            .map(|(revision, sound)| (revision, sound.clone()))
            .collect();
        for (revision, template) in loops {
            let battle = &*self.battle;
            let rockets = battle
                .batch
                .rockets
                .values()
                .filter(|it| it.live.is_flying() && it.live.spec.source.revision == revision);
            let mut places: Vec<_> =
                rockets.map(|rocket| rocket.live.state.flight.position).collect();
            let most = battle.sounds.max_voices;
            if places.len() > most {
                let distance = |place: &Vec3| (place - battle.sounds.ears.position).norm_squared();
                places.select_nth_unstable_by(most, |a, b| distance(a).total_cmp(&distance(b)));
            }
            for place in places.into_iter().take(most) {
                let known = spare.get_mut(&template.key).and_then(Vec::pop);
                let known = known.filter(|node| self.graph.is_valid_handle(*node));
                let node = known.unwrap_or_else(|| self.add_voice(&template, place, None));
                self.move_voice(node, place);
                self.battle.sounds.batch_loops.entry(template.key).or_default().insert(0, node);
            }
        }
        for node in spare.into_values().flatten() {
            spawn::remove(self.graph, node);
        }
    }
}
