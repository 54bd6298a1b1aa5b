//! All that a turret knows of what it carries.
//!
//! A turret asks each [`Weapon`] for its muzzle and for a firing solution, and then gives it a
//! [`FireOrder`]. The weapon's own step decides what leaves the muzzle. A launcher and a beam are
//! weapons, and `scripts/weapon.rs` says how to add another.

use super::{
    battlefield::incoming::RocketKind,
    geometry::{Space, Vec3},
    motion::Motion,
    node_map::NodeHandle,
    rig::{MountedMuzzle, Muzzle, RigPose},
    rocket::launch::LaunchRequest,
    tracked_target::TargetPart,
};
use crate::{
    messages::{Damage, Outcome},
    settings::{
        firing::Trajectory,
        side::{Kinds, Side},
    },
};

pub trait Weapon {
    fn summary(&self) -> WeaponSummary;

    /// The muzzle that the next shot leaves from.
    fn next_muzzle(&self) -> Option<&MountedMuzzle>;

    /// How to hit a target from a muzzle. None if no shot can land.
    fn solve(&self, problem: &AimProblem) -> Option<FiringSolution>;

    /// Where a shot fired by a solution is after `seconds`. The turret checks that path for
    /// obstacles.
    fn position_after(&self, problem: &AimProblem, solution: &FiringSolution, seconds: f32)
        -> Vec3;
}

/// A weapon's readiness, and what its shots are like.
#[derive(Debug, Default, Clone, Copy)]
pub struct WeaponSummary {
    /// Seconds until the weapon could fire. None while it waits for the game to reload it.
    pub until_ready: Option<f32>,
    pub is_mid_salvo: bool,
    /// The weapon shares a salvo among several targets.
    pub spreads: bool,
    /// Of one shot.
    pub damage: f32,
    pub blast_radius: f32,
    /// The room that a shot needs to pass an obstacle.
    pub shot_radius: f32,
    /// How far a shot must fly from the muzzle before it can do harm.
    pub min_range: f32,
    /// A guided shot corrects its own aim, so the turret need only point near the target.
    pub is_guided: bool,
    /// Direct for any shot that does not fall.
    pub trajectory: Trajectory,
    /// The cap on rockets that holds the weapon back. None if the weapon launches nothing.
    pub rocket_kind: Option<RocketKind>,
}

impl WeaponSummary {
    /// Whether the weapon could fire within `dt`.
    pub fn is_due(&self, dt: f32) -> bool {
        self.until_ready.is_some_and(|wait| wait < dt)
    }
}

/// What a weapon is asked to hit. Everything is in the world, and flat in 2D.
#[derive(Debug, Clone, Copy)]
pub struct AimProblem {
    pub muzzle: Vec3,
    pub target: Motion,
    pub mount_velocity: Vec3,
    /// How much of the target's movement to allow for, from 0 to 1.
    pub lead: f32,
    /// Asks for the higher of the two arcs that a falling shot has.
    pub is_high: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct FiringSolution {
    /// The point to aim the barrel at. For a shot that falls, this is above the target.
    pub aim_point: Vec3,
    /// The time of flight.
    pub seconds: f32,
}

/// What a weapon is told in each tick, by its turret or, with no turret, by its own script.
pub struct FireOrder<'a> {
    /// Shots pass through this node and all under it.
    pub shooter: NodeHandle,
    pub side: &'a Side,
    pub space: Space,
    pub mount_velocity: Vec3,
    /// The point that the muzzles stick out from.
    pub pivot: Vec3,
    pub turret: Option<TurretOrder<'a>>,
}

pub struct TurretOrder<'a> {
    pub node: NodeHandle,
    pub pose: RigPose<'a>,
    /// How many shots the weapon is clear to fire. 0 holds fire.
    pub shots_wanted: u32,
    pub kinds: &'a Kinds,
    pub avoids_overkill: bool,
    pub target: TargetPart,
    /// The game chose the target or the point.
    pub is_ordered: bool,
    pub point: Option<Vec3>,
    /// The targets that a salvo may be spread over, best first.
    pub candidates: &'a [TargetPart],
}

impl FireOrder<'_> {
    /// Where a muzzle is in the world.
    pub fn place(&self, muzzle: &MountedMuzzle) -> Option<Muzzle> {
        match &self.turret {
            Some(turret) => turret.pose.muzzle(muzzle, self.space),
            None => Muzzle::new(muzzle.position, muzzle.direction, self.space),
        }
    }
}

/// One shot that a weapon's step asks its caller to carry out.
#[derive(Debug, Clone, Copy)]
pub struct Shot {
    /// Where to show the flash.
    pub muzzle: Muzzle,
    pub starts_salvo: bool,
    pub kind: ShotKind,
}

#[derive(Debug, Clone, Copy)]
pub enum ShotKind {
    Launch(LaunchRequest),
    Strike(Strike),
}

impl Shot {
    pub fn launch(&self) -> Option<&LaunchRequest> {
        match &self.kind {
            ShotKind::Launch(request) => Some(request),
            ShotKind::Strike(_) => None,
        }
    }

    pub fn strike(&self) -> Option<&Strike> {
        match &self.kind {
            ShotKind::Strike(strike) => Some(strike),
            ShotKind::Launch(_) => None,
        }
    }
}

/// A shot that lands at once.
#[derive(Debug, Clone, Copy)]
pub struct Strike {
    /// Seconds into the tick.
    pub delay: f32,
    /// What the turret was aiming at, if anything.
    pub target: NodeHandle,
    /// Where the shot ends, and on what. One that touches nothing has expired.
    pub outcome: Outcome,
    pub damage: Option<Damage>,
}
