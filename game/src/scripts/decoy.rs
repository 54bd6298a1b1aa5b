//! The Decoy script. How a decoy drifts is in `sim/decoy.rs`, and how it fools a rocket is in
//! `sim/rocket/seeker.rs`.

use super::prelude::*;
use crate::sim::{
    battlefield::actor::{ActorInfo, DecoyInfo, TargetInfo, TargetKind, DEFAULT_HIT_RADIUS},
    decoy::{drift, Throw},
};

settings! {
    /// A flare: a short-lived target that draws rockets off its team. Turrets ignore it.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e403")]
    pub struct Decoy {
        /// The team that it protects. A Dispenser sets this.
        #[reflect(min_value = 0.0, max_value = 65535.0, step = 1.0)]
        pub team: u32 = 1,
        /// The chance of fooling a seeker that has no resistance. Each seeker rolls once per decoy.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        pub strength: f32 = 0.6,
        /// Seconds until it burns out and is removed.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5, tag = "s")]
        pub lifetime: f32 = 3.0,
        /// It tempts only rockets whose target is this close to it.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 1.0, tag = "m")]
        pub range: f32 = 30.0,
        /// How quickly it slows after being thrown, per second. A rigid body is left to physics.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
        pub drag: f32 = 1.0,
        /// If it has no solid collider, a rocket that it has fooled bursts this near to it.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.1, tag = "m")]
        pub hit_radius: f32 = DEFAULT_HIT_RADIUS,
    }
    state {
        age: f32,
        seed: Option<u64>,
        velocity: Vec3,
    }
}

/// What the battlefield is to know of a decoy.
pub fn actor_info(decoy: &Decoy) -> ActorInfo {
    let target = TargetInfo {
        team: Some(*decoy.team),
        kind: TargetKind::Decoy,
        hit_radius: decoy.hit_radius.max(0.0),
        ..TargetInfo::TAGGED
    };
    let info = DecoyInfo {
        strength: *decoy.strength,
        range: *decoy.range,
        seed: decoy.seed.unwrap_or_default(),
        age: decoy.age,
        velocity: Some(decoy.velocity).filter(|velocity| *velocity != Vec3::zeros()),
    };
    ActorInfo { target: Some(target), decoy: Some(info), ..ActorInfo::default() }
}

/// Sets a new decoy going. `team` is its dispenser's, unless that is a target only by its tag.
pub fn throw(decoy: &mut Decoy, team: Option<u32>, throw: &Throw) {
    *decoy.team = team.unwrap_or(*decoy.team);
    decoy.velocity = throw.velocity;
    decoy.seed = Some(throw.seed);
}

/// Runs a decoy for a tick. Returns how far it moves, or None once it has burnt out.
pub fn burn(decoy: &mut Decoy, dt: f32) -> Option<Vec3> {
    decoy.age += dt;
    (decoy.age < *decoy.lifetime).then(|| drift(&mut decoy.velocity, *decoy.drag, dt))
}

/// Takes the velocity that a decoy was thrown at, for a body that is left to physics.
pub fn take_velocity(decoy: &mut Decoy) -> Vec3 {
    std::mem::take(&mut decoy.velocity)
}

/// Gives its seed to a decoy that was placed, and not thrown.
pub fn start(decoy: &mut Decoy, seed: u64) {
    decoy.seed.get_or_insert(seed);
}
