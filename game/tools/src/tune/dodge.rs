//! A player who tries to dodge a turret's first salvo.

use super::bench::{Bench, Conditions};
use crate::battle::{Dummy, RocketSample};
use fyrox_homing::internal::{about, unit, Vec3};
use rayon::prelude::*;
use std::fmt;

/// A player who has not been hurt for this long after the launch has escaped.
const MAX_SECONDS: f32 = 12.0;
/// Seconds to impact at which a sidestep is tried.
const TIMINGS: [f32; 16] =
    [0.3, 0.38, 0.24, 0.48, 0.19, 0.6, 0.15, 0.75, 0.12, 0.95, 0.1, 1.3, 0.083, 1.9, 0.067, 0.05];
/// Degrees from a rocket's own direction. 90 is straight across, and more is partly towards it.
const SIDESTEPS: [f32; 4] = [90.0, 112.0, 65.0, 135.0];
/// What the speed and the moment of a dodge are multiplied by, to tell a skill from a fluke.
const SLOPPY_TRIES: [(f32, f32); 4] = [(1.0, 1.0), (1.1, 1.0), (1.05, 0.93), (1.05, 1.07)];

/// What the player does until the first sidestep.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Opening {
    Stand,
    /// Runs at this many degrees from straight away. 90 is across the line of fire.
    Run(f32),
}

/// One way to dodge. The player is a ball that can change its velocity at once.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Dodge {
    pub opening: Opening,
    /// Each time that a rocket comes this close, the player turns, against the way it was going. 0 never turns.
    pub sidestep_within: f32,
    /// Degrees from the way that rocket is coming.
    pub sidestep_angle: f32,
}

impl fmt::Display for Dodge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let way = |degrees: f32| match degrees {
            ..20.0 => "straight away",
            ..80.0 => "across and away",
            ..100.0 => "across",
            _ => "across and towards it",
        };
        match self.opening {
            Opening::Stand => write!(f, "standing still")?,
            Opening::Run(degrees) => write!(f, "running {}", way(degrees))?,
        }
        if self.sidestep_within > 0.0 {
            let verb = if self.opening == Opening::Stand { "darting" } else { "cutting back" };
            write!(
                f,
                ", then {verb} {} when it is {:.1} m off",
                way(self.sidestep_angle),
                self.sidestep_within
            )?;
        }
        Ok(())
    }
}

impl Dodge {
    /// Every move that is tried against a shot of this speed, the likeliest first.
    pub(super) fn all(shot_speed: f32) -> impl Iterator<Item = Self> {
        let runs = [90.0, 60.0, 120.0, 30.0, 0.0].map(|angle| Self {
            opening: Opening::Run(angle),
            sidestep_within: 0.0,
            sidestep_angle: 0.0,
        });
        let sidesteps = SIDESTEPS.into_iter().flat_map(move |sidestep_angle| {
            [Opening::Run(90.0), Opening::Stand, Opening::Run(0.0)].into_iter().flat_map(
                move |opening| {
                    TIMINGS.map(|seconds| Self {
                        opening,
                        sidestep_within: seconds * shot_speed,
                        sidestep_angle,
                    })
                },
            )
        });
        runs.into_iter().chain(sidesteps)
    }
}

/// Whether a rocket can no longer come any nearer to a player who runs at `speed`.
fn is_spent(rocket: &RocketSample, player: Vec3, speed: f32) -> bool {
    let gap = player - rocket.tip;
    let own_speed = rocket.velocity.norm();
    let is_leaving =
        rocket.velocity.dot(&gap) < -0.7 * own_speed * gap.norm() && own_speed > 2.0 * speed;
    // A shell that is climbing away will come down again.
    !rocket.can_steer
        && is_leaving
        && rocket.velocity.y <= 0.2 * own_speed
        && gap.norm() > 20.0 * Dummy::RADIUS
}

impl Bench {
    /// Whether a move gets a player away at `speed`, and still does if they are a little faster, early or late.
    pub(super) fn is_dodged(&self, conditions: Conditions, dodge: Dodge, speed: f32) -> bool {
        let tries =
            SLOPPY_TRIES.into_par_iter().map_with(self.clone(), |bench, (faster, sooner)| {
                let dodge = Dodge { sidestep_within: sooner * dodge.sidestep_within, ..dodge };
                bench.escapes(conditions, dodge, faster * speed)
            });
        tries.all(|is_dodged| is_dodged)
    }

    /// Whether a player who runs at `speed` is hurt by nothing in the first salvo.
    pub(super) fn escapes(&self, conditions: Conditions, dodge: Dodge, speed: f32) -> bool {
        let battle = &mut self.battle();
        let Ok(launched_at) = self.first_shot(battle, conditions.distance) else {
            return true;
        };
        let up = self.space().yaw_axis();
        let turned = |direction: Vec3, degrees: f32| about(up, degrees.to_radians()) * direction;
        let mut way = match dodge.opening {
            Opening::Stand => Vec3::zeros(),
            Opening::Run(degrees) => turned(self.ahead(), degrees),
        };

        let mut was_threatened = false;
        while battle.dummy_damage == 0.0 && battle.time() < launched_at + MAX_SECONDS {
            let player = battle.dummy_position();
            let turret = &mut battle.turrets[0].model;
            let has_more = turret.weapons.iter().any(|weapon| weapon.station().is_mid_salvo());
            turret.turret.hold_fire(!has_more);
            if !has_more && battle.rockets_flying().all(|rocket| is_spent(&rocket, player, speed)) {
                break;
            }

            if battle.time() >= launched_at + conditions.reaction {
                let flat = |rocket: &RocketSample| {
                    (self.space().flatten(player - rocket.tip), rocket.velocity)
                };
                let threat =
                    battle.rockets_flying().map(|rocket| flat(&rocket)).find(|(gap, velocity)| {
                        gap.norm() < dodge.sidestep_within && gap.dot(velocity) > 0.0
                    });
                if !was_threatened {
                    if let Some((gap, _)) = threat {
                        let coming = unit(gap - up * gap.dot(&up)).unwrap_or(self.ahead());
                        let side = if turned(coming, 90.0).dot(&way) > 0.0 { -1.0 } else { 1.0 };
                        way = turned(coming, side * dodge.sidestep_angle);
                    }
                }
                was_threatened = threat.is_some();
                // In a side view a player can only run towards the turret or away.
                let along_ground =
                    || Vec3::x() * if way.x.abs() < 1e-3 { 0.0 } else { way.x.signum() };
                battle.run_dummy(if self.is_side_view() { along_ground() } else { way } * speed);
            }
            if has_more {
                battle.tick_frozen()
            } else {
                battle.tick_rockets()
            }
        }
        battle.dummy_damage == 0.0
    }
}
