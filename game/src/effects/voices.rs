//! A budget for sound. The engine's mixer adds up any number of sources, with no limiter.

use crate::sim::{geometry::Vec3, node_map::NodeHandle};
use fyrox::{
    core::visitor::prelude::*,
    fxhash::FxHashMap,
    scene::{
        graph::Graph,
        sound::{DistanceModel, Sound, SoundBufferResource, Status},
    },
};

/// The name of a node that plays a batched prefab's sound.
pub const VOICE_NAME: &str = "Homing Voice";
pub const DEFAULT_MAX_VOICES: usize = 4;
/// Copies of a sound that start within this many seconds of each other are one.
pub const TOGETHER: f32 = 0.04;
/// A sound's peaks are kept for this many parts of its length.
const PEAK_PARTS: usize = 16;
/// A game that makes sounds as it runs must not fill memory with them.
const MAX_BUFFERS: usize = 256;

/// A Sound node that the budget looks after.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Voice {
    /// The gain that the designer or the game gave it, and the one that the budget wrote last.
    pub own_gain: f32,
    pub written_gain: f32,
    /// Seconds for which it has been playing. None until it is first mixed.
    pub age: Option<f32>,
    /// Other copies have taken its place. A loop waits for its turn, and any other sound is over.
    pub is_silenced: bool,
}

/// A Sound node of a batched prefab.
#[derive(Debug, Clone)]
pub struct SoundTemplate {
    pub sound: Sound,
    pub key: u64,
    pub is_looping: bool,
}

impl SoundTemplate {
    /// None unless the node is a sound that plays by itself.
    pub fn of(graph: &Graph, node: NodeHandle) -> Option<Self> {
        let mut copy = graph[node].is_sound().then(|| graph.copy_single_node(node))?;
        copy.remove_all_scripts();
        copy.set_name(VOICE_NAME);
        let sound = copy.cast::<Sound>().filter(|sound| sound.status() == Status::Playing)?;
        Some(Self {
            key: sound.buffer()?.key(),
            is_looping: sound.is_looping(),
            sound: sound.clone(),
        })
    }
}

/// Where the scene is heard from.
#[derive(Debug, Clone, Copy)]
pub struct Ears {
    pub position: Vec3,
    pub axis: Vec3,
    pub distance_model: DistanceModel,
}

impl Default for Ears {
    fn default() -> Self {
        Self { position: Vec3::zeros(), axis: Vec3::x(), distance_model: DistanceModel::default() }
    }
}

impl Ears {
    /// What the mixer multiplies a sound by in the left ear and in the right, apart from its gain.
    pub fn shares(&self, sound: &Sound, position: Vec3) -> [f32; 2] {
        let offset = self.position - position;
        let radius = sound.radius().max(f32::MIN_POSITIVE);
        let distance = offset.norm().min(sound.max_distance()).max(radius);
        let falloff = match self.distance_model {
            DistanceModel::InverseDistance => {
                radius / (radius + sound.rolloff_factor() * (distance - radius))
            }
            DistanceModel::ExponentDistance => (distance / radius).powf(-sound.rolloff_factor()),
            DistanceModel::LinearDistance | DistanceModel::None => 1.0,
        };
        let side = offset.try_normalize(f32::EPSILON).map_or(0.0, |way| way.dot(&self.axis));
        let blend = sound.spatial_blend();
        let panning = sound.panning() + (side - sound.panning()) * blend;
        [1.0 + panning, 1.0 - panning].map(|share| share * (1.0 + (falloff - 1.0) * blend))
    }
}

/// How loud a sound still gets, from each part of its length on.
#[derive(Debug, Clone)]
pub struct Peaks {
    /// Holding it keeps its key from being given to another.
    _buffer: SoundBufferResource,
    pub seconds: f32,
    from_part: [f32; PEAK_PARTS],
}

impl Peaks {
    fn of(buffer: &SoundBufferResource) -> Option<Self> {
        let data = buffer.data_ref();
        let loaded = data.as_loaded_ref()?;
        // A streamed sound holds only its next second.
        let mut from_part = [1.0; PEAK_PARTS];
        let samples = loaded.samples();
        if samples.len() >= loaded.channel_duration_in_samples() * loaded.channel_count() {
            let mut peak = 0f32;
            for part in (0..PEAK_PARTS).rev() {
                let own = &samples
                    [part * samples.len() / PEAK_PARTS..(part + 1) * samples.len() / PEAK_PARTS];
                peak = own.iter().fold(peak, |peak, sample| peak.max(sample.abs()));
                from_part[part] = peak;
            }
        }
        Some(Self { _buffer: buffer.clone(), seconds: loaded.duration().as_secs_f32(), from_part })
    }

    pub fn after(&self, seconds: f32) -> f32 {
        self.from_part[((seconds / self.seconds * PEAK_PARTS as f32) as usize).min(PEAK_PARTS - 1)]
    }
}

/// What the budget keeps beside the voices. None of it is saved.
#[derive(Debug)]
pub struct SoundBudget {
    pub max_voices: usize,
    /// The bus for sounds that name none of their own.
    pub bus: Option<String>,
    pub listener: NodeHandle,
    pub ears: Ears,
    /// What every voice's gain is multiplied by.
    pub level: f32,
    /// The batch's sounds that are to start in this tick, each at its nearest place.
    pub asked: Vec<(SoundTemplate, Vec3)>,
    /// The nodes that play each looping sound of the batch's rockets.
    pub batch_loops: FxHashMap<u64, Vec<NodeHandle>>,
    peaks: FxHashMap<u64, Peaks>,
}

impl Default for SoundBudget {
    fn default() -> Self {
        Self {
            max_voices: DEFAULT_MAX_VOICES,
            bus: None,
            listener: NodeHandle::NONE,
            ears: Ears::default(),
            level: 1.0,
            asked: Vec::new(),
            batch_loops: FxHashMap::default(),
            peaks: FxHashMap::default(),
        }
    }
}

impl SoundBudget {
    #[inline]
    pub fn ask(&mut self, sound: &SoundTemplate, position: Vec3) {
        let distance = |place: Vec3| (place - self.ears.position).norm_squared();
        match self.asked.iter_mut().find(|(other, _)| other.key == sound.key) {
            Some((_, nearest)) if distance(position) < distance(*nearest) => *nearest = position,
            Some(_) => {}
            None => self.asked.push((sound.clone(), position)),
        }
    }

    /// None until the sound has loaded.
    pub fn peaks(&mut self, buffer: &SoundBufferResource) -> Option<&Peaks> {
        if !self.peaks.contains_key(&buffer.key()) {
            if self.peaks.len() >= MAX_BUFFERS {
                self.peaks.clear();
            }
            self.peaks.insert(buffer.key(), Peaks::of(buffer)?);
        }
        self.peaks.get(&buffer.key())
    }
}
