//! Short sounds made of filtered noise and a gliding tone.

use std::f32::consts::TAU;

pub const SAMPLE_RATE: u32 = 22_050;

pub struct SoundSpec {
    pub name: &'static str,
    pub seconds: f32,
    /// How much of the noise gets through at the start and at the end. Low is dull.
    brightness: [f32; 2],
    /// The tone's pitch at the start and at the end, in hertz.
    pitch: [f32; 2],
    tone_share: f32,
    noise_share: f32,
    envelope: Envelope,
}

#[derive(Clone, Copy)]
enum Envelope {
    /// Starts at once, and dies away.
    Decay,
    /// This many even beeps.
    Beeps(f32),
    /// For a loop, which must hold a whole number of the tone's cycles.
    Steady,
}

pub const LAUNCH: SoundSpec = SoundSpec {
    name: "launch",
    seconds: 0.35,
    brightness: [0.15, 0.6],
    pitch: [180.0, 520.0],
    tone_share: 0.12,
    noise_share: 1.5,
    envelope: Envelope::Decay,
};
pub const BLAST: SoundSpec = SoundSpec {
    name: "blast",
    seconds: 0.6,
    brightness: [0.5, 0.03],
    pitch: [130.0, 40.0],
    tone_share: 0.4,
    noise_share: 1.5,
    envelope: Envelope::Decay,
};
pub const THUD: SoundSpec = SoundSpec {
    name: "thud",
    seconds: 0.45,
    brightness: [0.1, 0.02],
    pitch: [80.0, 35.0],
    tone_share: 0.5,
    noise_share: 1.5,
    envelope: Envelope::Decay,
};

pub const MORTAR: SoundSpec = SoundSpec {
    name: "mortar",
    seconds: 0.4,
    brightness: [0.25, 0.02],
    pitch: [190.0, 45.0],
    tone_share: 1.3,
    noise_share: 1.2,
    envelope: Envelope::Decay,
};
pub const GUNSHOT: SoundSpec = SoundSpec {
    name: "gunshot",
    seconds: 0.11,
    brightness: [0.9, 0.2],
    pitch: [260.0, 90.0],
    tone_share: 0.4,
    noise_share: 1.6,
    envelope: Envelope::Decay,
};
pub const RICOCHET: SoundSpec = SoundSpec {
    name: "ricochet",
    seconds: 0.22,
    brightness: [0.8, 0.5],
    pitch: [2900.0, 1100.0],
    tone_share: 0.35,
    noise_share: 0.2,
    envelope: Envelope::Decay,
};
pub const ZAP: SoundSpec = SoundSpec {
    name: "zap",
    seconds: 0.25,
    brightness: [0.6, 0.1],
    pitch: [1700.0, 240.0],
    tone_share: 0.7,
    noise_share: 0.15,
    envelope: Envelope::Decay,
};
pub const HUM: SoundSpec = SoundSpec {
    name: "hum",
    seconds: 0.5,
    brightness: [0.3, 0.3],
    pitch: [220.0, 220.0],
    tone_share: 1.4,
    noise_share: 0.12,
    envelope: Envelope::Steady,
};
pub const WHOOSH: SoundSpec = SoundSpec {
    name: "whoosh",
    seconds: 0.5,
    brightness: [0.03, 0.35],
    pitch: [320.0, 980.0],
    tone_share: 0.25,
    noise_share: 2.0,
    envelope: Envelope::Decay,
};
pub const LOCK_WARNING: SoundSpec = SoundSpec {
    name: "lock_warning",
    seconds: 0.6,
    brightness: [0.0, 0.0],
    pitch: [1150.0, 1500.0],
    tone_share: 0.5,
    noise_share: 0.0,
    envelope: Envelope::Beeps(4.0),
};
pub const SHATTER: SoundSpec = SoundSpec {
    name: "shatter",
    seconds: 0.25,
    brightness: [1.0, 0.7],
    pitch: [3400.0, 4200.0],
    tone_share: 0.2,
    noise_share: 0.45,
    envelope: Envelope::Decay,
};
pub const CRACKLE: SoundSpec = SoundSpec {
    name: "crackle",
    seconds: 0.2,
    brightness: [1.0, 0.4],
    pitch: [120.0, 90.0],
    tone_share: 0.3,
    noise_share: 0.7,
    envelope: Envelope::Beeps(9.0),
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
            let envelope = match self.envelope {
                Envelope::Decay => (share * 40.0).min(1.0) * (1.0 - share).powi(2),
                Envelope::Beeps(count) => (3.0 * (TAU * count * share).sin()).clamp(0.0, 1.0),
                Envelope::Steady => 1.0,
            };
            let wave: f32 = self.noise_share * noise + self.tone_share * f32::sin(phase);
            ((wave * envelope).tanh() * 28_000.0) as i16
        };
        (0..count).map(sample).collect()
    }
}
