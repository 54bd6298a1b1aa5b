//! The Target script.

use super::prelude::*;
use crate::{
    settings::{name::NameHash, side::Kind},
    sim::battlefield::actor::{TargetInfo, TargetKind, DEFAULT_HIT_RADIUS},
};

settings! {
    /// Makes a node something to shoot at. Its colliders may be on any node under it.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e401")]
    pub struct Target {
        /// Turrets and rockets of any other team attack it. They are on team 0 unless changed.
        #[reflect(min_value = 0.0, max_value = 65535.0, step = 1.0)]
        pub team: u32 = 1,
        /// Lets a turret be limited to ground, air, rockets or a kind of your own.
        pub kind: Kind = Kind::Ground,
        /// The name of the kind, if Kind is Custom.
        pub custom_kind: String = String::new(),
        /// The point to aim at, from this node. Zero aims at the middle of its collider.
        #[reflect(min_value = -1e8, max_value = 1e8, step = 0.1, tag = "m")]
        pub aim_offset: Vector3<f32> = Vector3::zeros(),
        /// Turrets that choose by Priority take the highest first.
        #[reflect(min_value = -1000000.0, max_value = 1000000.0, step = 1.0)]
        pub priority: f32 = 0.0,
        /// Turn this off to cloak it. Locks on it break, but a rocket that strays into it still hits.
        pub targetable: bool = true,
        /// Shots and blasts pass through it, as in a dodge or after a respawn. It is still aimed at.
        pub invulnerable: bool = false,
        /// The most rockets that may chase it at once. Keeps things fair on a player.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
        pub max_chasers: Option<u32> = None,
        /// If it has no solid collider, it is hit as a ball of this radius.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.1, tag = "m")]
        pub hit_radius: f32 = DEFAULT_HIT_RADIUS,
    }
    state {
        pub(crate) reported_health: Option<f32>,
        pub(crate) reported_progress: Option<f32>,
        /// Counts the times that its reported health has come back from 0.
        pub(crate) revivals: u32,
    }
}

impl Target {
    /// Tells shooters how much health it has, for a game that keeps its own. They then avoid
    /// overkill, can choose the weakest or strongest, and leave it alone at 0. Call it as soon
    /// as the health changes: a tick later, a turret may already have fired again.
    pub fn report_health(&mut self, health: f32) {
        if health > 0.0 && self.reported_health.is_some_and(|before| before <= 0.0) {
            self.revivals += 1;
        }
        self.reported_health = Some(health).filter(|health| !health.is_nan());
    }

    /// Tells turrets that prefer First or Last how far it has got, for a game with paths of its
    /// own. The highest value is first, on any scale. This takes the place of any Route.
    pub fn report_progress(&mut self, progress: f32) {
        self.reported_progress = Some(progress).filter(|progress| !progress.is_nan());
    }

    pub(crate) fn info(&self) -> TargetInfo {
        TargetInfo {
            team: Some(*self.team),
            kind: match *self.kind {
                Kind::Ground => TargetKind::Ground,
                Kind::Air => TargetKind::Air,
                Kind::Rocket => TargetKind::Rocket,
                Kind::Custom => TargetKind::Custom(NameHash::of(self.custom_kind.trim())),
            },
            aim_offset: *self.aim_offset,
            // A bad value written since this script last ran is not repaired yet.
            hit_radius: if self.hit_radius.is_finite() { self.hit_radius.abs() } else { 0.0 },
            priority: *self.priority,
            max_chasers: *self.max_chasers,
            is_targetable: *self.targetable,
            is_invulnerable: *self.invulnerable,
        }
    }
}
