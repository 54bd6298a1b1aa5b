//! The record of a scratch battle's flights.

use fyrox_homing::{
    internal::{Action, NodeHandle, RocketSpec, Vec3},
    Ending,
};
use std::sync::Arc;

/// One rocket's flight, or one strike of any other weapon.
#[derive(Debug, Clone)]
pub struct FlightRecord {
    pub launcher: NodeHandle,
    /// The index of the flight of the cluster rocket that released this one.
    pub parent: Option<usize>,
    /// The target that the turret fired at, which for a released rocket is its parent's.
    pub target: NodeHandle,
    /// Which of its weapon's salvos the rocket belongs to, from 0.
    pub salvo: u32,
    /// Seconds into the battle.
    pub launched_at: f32,
    /// Where the rocket's node started.
    pub start: Vec3,
    /// The path of the tip. Never empty.
    pub points: Vec<Vec3>,
    /// Seconds into the battle, for each point.
    pub times: Vec<f32>,
    /// The enemies that the rocket went through, each with the seconds into the battle.
    pub pierced: Vec<(NodeHandle, f32)>,
    /// By a hit or by its blast.
    pub has_hurt_target: bool,
    /// None for a rocket that is still flying.
    pub end: Option<FlightEnding>,
    /// None for a strike of another weapon.
    pub rocket: Option<Arc<RocketSpec>>,
    /// Its flash, its beam and its other effects, each with the seconds into the battle.
    pub shows: Vec<(f32, Action)>,
}

impl FlightRecord {
    pub(super) fn pass(&mut self, point: Vec3, time: f32) {
        self.points.push(point);
        self.times.push(time);
    }

    /// When the rocket went through its own target, if it did.
    pub fn pierced_target_at(&self) -> Option<f32> {
        self.pierced.iter().find(|(victim, _)| *victim == self.target).map(|(_, time)| *time)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct FlightEnding {
    /// Seconds into the battle.
    pub time: f32,
    pub ending: Ending,
    pub position: Vec3,
    /// What it touched, if anything.
    pub collider: NodeHandle,
    /// What the rocket was locked on.
    pub lock: NodeHandle,
    pub was_target_alive: bool,
    pub was_out_of_fuel: bool,
    pub had_given_up: bool,
    pub was_at_rest: bool,
}

/// A rocket in flight.
#[derive(Debug, Clone, Copy)]
pub struct RocketSample {
    pub tip: Vec3,
    pub velocity: Vec3,
    pub can_steer: bool,
}
