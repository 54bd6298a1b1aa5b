//! A weapon's readiness, what its shots are like, and how to aim them.

use crate::{
    settings::{firing::Trajectory, motor::MotorSpec},
    sim::{
        battlefield::incoming::RocketKind,
        geometry::Vec3,
        hit::attack::Attack,
        launcher::ballistics::{self, AimProblem, FiringSolution},
    },
};

/// What a turret needs to know of a weapon, in order to aim it and to decide when it fires.
///
/// ```
/// # let until_reloaded = 0.0;
/// let rail_gun = fyrox_homing::WeaponStats::new(80.0).damage(50.0).ready_in(Some(until_reloaded));
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct WeaponStats {
    pub(crate) is_armed: bool,
    pub(crate) until_ready: Option<f32>,
    pub(crate) is_triggered: bool,
    /// What one firing does.
    pub(crate) attack: Attack,
    /// The most damage that any part of a shot has, such as its area. None if that is not known.
    pub(crate) most_damage: Option<f32>,
    pub(crate) blast_radius: f32,
    pub(crate) cone: f32,
    pub(crate) path: ShotPath,
    pub(crate) next_muzzle: usize,
    /// The room that a shot needs to pass an obstacle.
    pub(crate) shot_radius: f32,
    /// How far a shot must fly from the muzzle before it can do harm.
    pub(crate) arming_distance: f32,
    /// How far from its muzzle a guided shot gets.
    pub(crate) fuel_reach: f32,
    /// By how far a shot may miss and still do harm, and by how many degrees shots stray.
    pub(crate) near_miss: f32,
    pub(crate) scatter: f32,
    /// The shot is to land this many seconds before its target gets there, as a mine is.
    pub(crate) head_start: f32,
    /// The shot can get past a barrier that is in the straight line.
    pub(crate) goes_round: bool,
    /// Direct for any shot that does not fall.
    pub(crate) trajectory: Trajectory,
    pub(crate) is_mid_salvo: bool,
    /// The weapon shares a salvo among several targets.
    pub(crate) spreads: bool,
    /// The cap on rockets that holds the weapon back. None if the weapon launches nothing, and so is
    /// not held back by Max Chasers either.
    pub(crate) rocket_kind: Option<RocketKind>,
}

/// How a shot gets to its target.
#[derive(Debug, Clone)]
pub(crate) enum ShotPath {
    Instant {
        reach: f32,
    },
    /// `nose` is how far ahead of the muzzle the shot's tip starts.
    Unguided {
        motor: MotorSpec,
        nose: f32,
    },
    /// It corrects its own aim, so the turret need only point near the target.
    Guided(MotorSpec),
}

impl WeaponStats {
    /// A weapon that is ready, and hits at once up to `reach` from its muzzle.
    #[inline]
    pub fn new(reach: f32) -> Self {
        Self {
            is_armed: true,
            until_ready: Some(0.0),
            is_triggered: false,
            attack: Attack::new(0.0),
            most_damage: Some(0.0),
            fuel_reach: f32::INFINITY,
            near_miss: 0.0,
            scatter: 0.0,
            head_start: 0.0,
            goes_round: false,
            blast_radius: 0.0,
            cone: 0.0,
            path: ShotPath::Instant { reach },
            next_muzzle: 0,
            shot_radius: 0.0,
            arming_distance: 0.0,
            trajectory: Trajectory::Direct,
            is_mid_salvo: false,
            spreads: false,
            rocket_kind: None,
        }
    }

    /// A weapon that is ready, and whose shots fly at `speed` for `lifetime` seconds while `gravity`
    /// pulls them down. The turret leads its target for them.
    pub fn projectile(speed: f32, lifetime: f32, gravity: f32) -> Self {
        let motor = MotorSpec {
            speed,
            lifetime,
            gravity,
            burn_time: Some(0.0),
            launch_speed: None,
            acceleration: 0.0,
            ignition_delay: 0.0,
            inherit_velocity: 0.0,
        };
        Self { path: ShotPath::Unguided { motor, nose: 0.0 }, ..Self::new(0.0) }
    }

    /// A weapon that has nothing to fire. Its turret does not aim it.
    pub fn unarmed() -> Self {
        Self { is_armed: false, ..Self::new(f32::INFINITY) }
    }

    /// All that one firing is expected to deal, by which the turret works out how many are worth firing.
    pub fn damage(self, damage: f32) -> Self {
        self.attack(Attack::new(damage))
    }

    /// As [`damage`](Self::damage), for a weapon with a damage type or a status. The turret then knows
    /// what armour does to it, and leaves alone what it can neither hurt nor affect.
    pub fn attack(self, attack: Attack) -> Self {
        Self { attack, ..self }
    }

    /// Seconds until it could fire. None while it is out of ammunition.
    pub fn ready_in(self, seconds: Option<f32>) -> Self {
        Self { until_ready: seconds, ..self }
    }

    /// Says that the game is firing it, whatever its turret decides, so that its muzzles are kept
    /// up to date.
    pub fn triggered(self, is_triggered: bool) -> Self {
        Self { is_triggered, ..self }
    }

    /// How far its blast reaches, for a turret that prefers the Densest target.
    pub fn blast_radius(self, blast_radius: f32) -> Self {
        Self { blast_radius, ..self }
    }

    /// Degrees from the barrel within which it hits, so that the turret need aim no more finely.
    pub fn cone(self, degrees: f32) -> Self {
        Self { cone: degrees, ..self }
    }

    /// Which of its muzzles fires next, and so is to be lined up.
    pub fn next_muzzle(self, index: usize) -> Self {
        Self { next_muzzle: index, ..self }
    }

    /// That of its attack.
    pub fn damage_type(&self) -> &'static str {
        self.attack.damage_type.as_str()
    }

    /// Whether the weapon could fire within `dt`.
    #[inline]
    pub(crate) fn is_due(&self, dt: f32) -> bool {
        self.is_armed && self.until_ready.is_some_and(|wait| wait < dt)
    }

    #[inline]
    pub(crate) fn is_guided(&self) -> bool {
        matches!(self.path, ShotPath::Guided(_))
    }

    #[inline]
    pub(crate) fn flies_unguided(&self) -> bool {
        matches!(self.path, ShotPath::Unguided { .. })
    }

    #[doc(hidden)]
    pub fn falls(&self) -> bool {
        matches!(&self.path, ShotPath::Unguided { motor, .. } if motor.falls())
    }

    /// Further than which no shot gets, with the muzzle at rest and the target level with it.
    pub(crate) fn longest_path(&self) -> f32 {
        match &self.path {
            ShotPath::Instant { reach } => *reach,
            ShotPath::Unguided { motor, nose } => nose + motor.distance_after(motor.lifetime),
            ShotPath::Guided(motor) => self.fuel_reach.min(motor.distance_after(motor.lifetime)),
        }
    }

    /// How to hit a target from a muzzle. None if no shot can land.
    pub(crate) fn solve(&self, problem: &AimProblem) -> Option<FiringSolution> {
        match &self.path {
            ShotPath::Instant { reach } => {
                let aim_point = problem.target.position;
                let distance = (aim_point - problem.muzzle).norm();
                (distance <= *reach).then_some(FiringSolution { aim_point, seconds: 0.0 })
            }
            ShotPath::Unguided { motor, nose } => ballistics::solve_unguided(motor, *nose, problem),
            ShotPath::Guided(motor) => Some(ballistics::solve_guided(motor, problem)),
        }
    }

    /// Where a shot fired by a solution is after `seconds`. The turret checks that path for obstacles.
    pub(crate) fn position_after(
        &self,
        problem: &AimProblem,
        solution: &FiringSolution,
        seconds: f32,
    ) -> Vec3 {
        match &self.path {
            ShotPath::Unguided { motor, nose } => {
                ballistics::unguided_position(motor, *nose, problem, solution, seconds)
            }
            ShotPath::Instant { .. } | ShotPath::Guided(_) => solution.aim_point,
        }
    }
}

impl Default for WeaponStats {
    fn default() -> Self {
        Self::unarmed()
    }
}
