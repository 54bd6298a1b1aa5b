//! Random numbers that depend only on a seed and a question, so that a save needs only the seed
//! and the tick rate cannot change an answer.

use oorandom::Rand64;

/// A generator for the `question`th use of `seed`.
fn generator(seed: u64, question: u64) -> Rand64 {
    let mut generator = Rand64::new(u128::from(seed) << 64 | u128::from(question));
    // The first output of neighbouring seeds is related.
    generator.rand_u64();
    generator
}

pub fn derive_seed(seed: u64, question: u64) -> u64 {
    generator(seed, question).rand_u64()
}

/// A number from 0 up to but not including 1.
pub fn roll(seed: u64, question: u64) -> f32 {
    (derive_seed(seed, question) >> 40) as f32 / (1 << 24) as f32
}
