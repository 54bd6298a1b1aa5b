//! Keeps the sounds of effects, rockets and weapons within their budget. See `effects/voices.rs`.

use super::scene_host::SceneHost;
use crate::{
    effects::voices::{Ears, Voice, TOGETHER},
    scene::pose::{ancestors, is_active, world_position},
    scripts::{decoy::Decoy, rocket::fields::Rocket},
    sim::{
        geometry::{unit, Vec3},
        node_map::NodeHandle,
        random::{derive_seed, roll},
    },
};
use fyrox::{
    graph::SceneGraph,
    scene::sound::{listener::Listener, AudioBusGraph, Sound, Status},
};

/// The share of full scale that all the voices may add up to at worst. The mixer changes a gain gradually, so
/// some room is left for a new voice while the others make way.
const CEILING: f32 = 0.8;
/// Seconds in which the level would come back from nothing.
const RECOVERY_SECONDS: f32 = 1.0;
/// The most by which a sound's pitch varies, as a share.
const PITCH_SPREAD: f64 = 0.06;
/// A sound that has been playing for this many seconds has the claim of a new one that is twice as far away.
const HALF_CLAIM_SECONDS: f32 = 0.15;
/// A loop that is heard keeps its place until another is this much nearer, so that two do not swap for ever.
const HOLDING_SHARE: f32 = 0.8;

/// A voice that wants to be heard.
struct Claim {
    node: NodeHandle,
    buffer: u64,
    /// Lower wins.
    cost: f32,
    /// None for a loop.
    age: Option<f32>,
    is_new: bool,
    /// The most that it can add to each ear.
    peaks: [f32; 2],
}

impl SceneHost<'_> {
    /// Takes a new node into the budget, if it is a sound of an effect, a rocket or a decoy. Notes a listener.
    pub(super) fn adopt_sound(&mut self, node: NodeHandle) {
        if self.graph[node].cast::<Listener>().is_some() {
            self.battle.sounds.listener = node;
        }
        if !self.graph[node].is_sound() {
            return;
        }
        let is_ours = ancestors(self.graph, node).any(|(handle, holder)| {
            holder.has_script::<Rocket>()
                || holder.has_script::<Decoy>()
                || holder.lifetime().is_some()
                    && self.battle.memory.effects.iter().rev().any(|it| *it == handle)
        });
        if is_ours {
            self.battle.memory.voices.entry(node, Voice::default);
        }
    }

    /// Plays a weapon's looping sound until the next tick, or stops it.
    pub(super) fn play_loop(&mut self, node: NodeHandle, is_playing: bool) {
        let Ok(sound) = self.graph.try_get_mut_of_type::<Sound>(node) else {
            return;
        };
        let voices = &mut self.battle.memory.voices;
        if is_playing {
            self.battle.progress.looping_sounds.push(node);
            if !voices.entry(node, Voice::default).is_silenced && sound.status() != Status::Playing
            {
                sound.play();
            }
            return;
        }
        if let Some(voice) = voices.remove(node).filter(|voice| voice.age.is_some()) {
            if sound.gain() == voice.written_gain && voice.written_gain != voice.own_gain {
                sound.set_gain(voice.own_gain);
            }
        }
        if sound.status() != Status::Stopped {
            sound.set_status(Status::Stopped);
        }
    }

    /// Stops each looping sound whose weapon has not kept it playing in this tick.
    fn stop_abandoned_loops(&mut self) {
        let mut playing = std::mem::take(&mut self.battle.progress.looping_sounds);
        playing.sort();
        playing.dedup();
        let mut abandoned = std::mem::take(&mut self.battle.memory.looping_sounds);
        abandoned.retain(|sound| playing.binary_search(sound).is_err());
        for sound in abandoned {
            self.play_loop(sound, false);
        }
        self.battle.memory.looping_sounds = playing;
    }

    /// Chooses the voices that are heard, and their level.
    pub(super) fn mix_sounds(&mut self) {
        if self.battle.progress.is_paused {
            return;
        }
        self.stop_abandoned_loops();
        self.start_batch_sounds();
        self.place_batch_loops();
        let budget = &mut self.battle.sounds;
        budget.level =
            (budget.level + self.battle.battlefield.clock.real_dt / RECOVERY_SECONDS).min(1.0);
        self.find_ears();
        if self.battle.memory.voices.is_empty() {
            return;
        }

        let mut claims = self.read_claims();
        claims.sort_by(|a, b| a.buffer.cmp(&b.buffer).then(a.cost.total_cmp(&b.cost)));
        let mut heard: Vec<&Claim> = Vec::new();
        for copies in claims.chunk_by(|a, b| a.buffer == b.buffer) {
            let first = heard.len();
            let has_just_started =
                copies.iter().any(|it| !it.is_new && it.age.is_some_and(|age| age < TOGETHER));
            for claim in copies {
                let is_double = claim.is_new
                    && claim.age.is_some()
                    && (has_just_started || heard[first..].iter().any(|other| other.is_new));
                if is_double || heard.len() - first >= self.battle.sounds.max_voices {
                    self.set_level(claim.node, None);
                } else {
                    heard.push(claim);
                }
            }
        }
        let total = |ear: usize| heard.iter().map(|claim| claim.peaks[ear]).sum::<f32>();
        let level = self.battle.sounds.level.min(CEILING / total(0).max(total(1)).max(CEILING));
        self.battle.sounds.level = level;
        self.route_to_bus(&claims);
        for claim in heard {
            if claim.is_new {
                self.prepare_voice(claim);
            }
            self.set_level(claim.node, Some(level));
        }
    }

    fn find_ears(&mut self) {
        let listener = self.battle.sounds.listener;
        let ears = &mut self.battle.sounds.ears;
        if is_active(self.graph, listener) {
            ears.position = world_position(self.graph, listener);
            ears.axis = unit(self.graph[listener].side_vector()).unwrap_or(Vec3::x());
        }
        if !self.battle.memory.voices.is_empty() {
            *ears =
                Ears { distance_model: self.graph.sound_context.state().distance_model(), ..*ears };
        }
    }

    fn read_claims(&mut self) -> Vec<Claim> {
        let real_dt = self.clock().real_dt;
        let battle = &mut *self.battle;
        let ears = battle.sounds.ears;
        let mut claims = Vec::new();
        battle.memory.voices.retain(|node, voice| {
            let Ok(sound) = self.graph.try_get_of_type::<Sound>(node) else {
                return false;
            };
            let is_waiting =
                voice.is_silenced && sound.is_looping() && sound.status() != Status::Stopped;
            let is_playing = !voice.is_silenced && sound.status() == Status::Playing;
            let Some(buffer) = sound.buffer().filter(|_| is_waiting || is_playing) else {
                return true;
            };
            let Some(peaks) = battle.sounds.peaks(&buffer) else {
                return true;
            };
            let is_new = voice.age.is_none();
            if is_new || sound.gain() != voice.written_gain {
                voice.own_gain = sound.gain();
            }
            let age = *voice.age.insert(voice.age.map_or(0.0, |age| age + real_dt));
            let age = (!sound.is_looping()).then_some(age);

            let position = world_position(self.graph, node);
            let distance = (position - ears.position).norm() + 0.1 * sound.radius();
            let cost = match age {
                Some(age) => distance * (1.0 + age / HALF_CLAIM_SECONDS),
                None if voice.is_silenced || is_new => distance,
                None => distance * HOLDING_SHARE,
            };
            let peak = voice.own_gain * peaks.after(age.map_or(0.0, |_| sound.playback_time()));
            let peaks = ears.shares(sound, position).map(|share| share * peak);
            claims.push(Claim { node, buffer: buffer.key(), cost, age, is_new, peaks });
            true
        });
        claims
    }

    /// Gives a voice that is about to be heard its pitch.
    fn prepare_voice(&mut self, claim: &Claim) {
        let seed = derive_seed(self.battle.memory.seed.unwrap_or_default(), self.clock().tick);
        if let (Ok(sound), Some(_)) =
            (self.graph.try_get_mut_of_type::<Sound>(claim.node), claim.age)
        {
            sound.set_pitch(
                sound.pitch() * (1.0 + PITCH_SPREAD * (2.0 * f64::from(roll(seed, 0)) - 1.0)),
            );
        }
    }

    /// None silences the voice. A gain of 0 fades it out, where stopping it would click.
    fn set_level(&mut self, node: NodeHandle, level: Option<f32>) {
        let (Some(voice), Ok(sound)) = (
            self.battle.memory.voices.get_mut(node),
            self.graph.try_get_mut_of_type::<Sound>(node),
        ) else {
            return;
        };
        // The mixer works on every source that plays, so one that has not been heard is stopped outright.
        let is_unheard = voice.age == Some(0.0) || voice.is_silenced;
        let status = match level {
            None if is_unheard && sound.is_looping() => Status::Paused,
            None if is_unheard => Status::Stopped,
            _ => Status::Playing,
        };
        if sound.status() != status {
            sound.set_status(status);
        }
        voice.is_silenced = level.is_none();
        voice.written_gain = voice.own_gain * level.unwrap_or(0.0);
        if sound.gain() != voice.written_gain {
            sound.set_gain(voice.written_gain);
        }
    }

    fn route_to_bus(&mut self, claims: &[Claim]) {
        let Some(bus) = &self.battle.sounds.bus else {
            return;
        };
        let has_no_bus = |sound: &Sound| sound.audio_bus() == AudioBusGraph::PRIMARY_BUS;
        let nodes = claims.iter().map(|claim| claim.node);
        let unrouted: Vec<_> = nodes
            .filter(|node| self.graph.try_get_of_type::<Sound>(*node).is_ok_and(has_no_bus))
            .collect();
        if unrouted.is_empty() {
            return;
        }
        if !self.graph.sound_context.state().bus_graph_ref().buses_iter().any(|it| it.name() == bus)
        {
            return self.battle.outbox.warnings.push(format!(
                "The scene has no audio bus named \"{bus}\", so rockets and turrets play on Primary. Add that bus \
                 to the scene, or change HomingPlugin::with_audio_bus."
            ));
        }
        for node in unrouted {
            if let Ok(sound) = self.graph.try_get_mut_of_type::<Sound>(node) {
                sound.set_audio_bus(bus.clone());
            }
        }
    }
}
