//! Short sounds made of filtered noise and a falling tone.

use std::f32::consts::TAU;

pub const SAMPLE_RATE: u32 = 22_050;

pub struct SoundSpec {
    pub name: &'static str,
    seconds: f32,
    /// How much of the noise gets through at the start and at the end. Low is dull.
    brightness: [f32; 2],
    /// The tone's pitch at the start and at the end, in hertz.
    pitch: [f32; 2],
    tone_share: f32,
}

pub const LAUNCH: SoundSpec = SoundSpec {
    name: "launch",
    seconds: 0.35,
    brightness: [0.15, 0.6],
    pitch: [180.0, 520.0],
    tone_share: 0.12,
};
pub const BLAST: SoundSpec = SoundSpec {
    name: "blast",
    seconds: 0.6,
    brightness: [0.5, 0.03],
    pitch: [130.0, 40.0],
    tone_share: 0.4,
};
pub const THUD: SoundSpec = SoundSpec {
    name: "thud",
    seconds: 0.45,
    brightness: [0.1, 0.02],
    pitch: [80.0, 35.0],
    tone_share: 0.5,
};

impl SoundSpec {
    pub fn samples(&self) -> Vec<i16> {
        let (mut rng, mut noise, mut phase) = (oorandom::Rand32::new(1), 0.0, 0.0);
        let count = (self.seconds * SAMPLE_RATE as f32) as u32;
        let sample = |index| {
            let share = index as f32 / count as f32;
            let now = |[from, to]: [f32; 2]| from + (to - from) * share;
            noise += now(self.brightness) * (2.0 * rng.rand_float() - 1.0 - noise);
            phase += TAU * now(self.pitch) / SAMPLE_RATE as f32;
            let envelope = (share * 40.0).min(1.0) * (1.0 - share).powi(2);
            let wave: f32 = 1.5 * noise + self.tone_share * f32::sin(phase);
            ((wave * envelope).tanh() * 28_000.0) as i16
        };
        (0..count).map(sample).collect()
    }
}
