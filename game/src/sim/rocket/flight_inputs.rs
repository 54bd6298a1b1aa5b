//! What a flight is given in each tick: the rocket's settings, its goal and its surroundings.

use super::{ground::Scenery, guidance::GuidanceLaw};
use crate::{
    settings::{
        abilities::AvoidanceSpec,
        motor::MotorSpec,
        seeker::Arrival,
        steering::{DeviationSpec, SteeringSpec},
    },
    sim::{geometry::Vec3, motion::Motion},
};

/// Everything about a rocket that shapes its flight.
pub struct FlightSettings<'a> {
    pub motor: &'a MotorSpec,
    pub steering: &'a SteeringSpec,
    pub deviation: &'a DeviationSpec,
    pub avoidance: Option<&'a AvoidanceSpec>,
    pub custom_law: Option<GuidanceLaw>,
    /// The model's nose, in its own frame.
    pub forward: Vec3,
    pub radius: f32,
    /// Degrees from the nose within which the goal must be kept, or the lock is lost.
    pub cone: f32,
    /// Holds back a rocket that is waiting for the rest of its salvo.
    pub speed_limit: f32,
}

/// What a rocket is flying at.
#[derive(Debug, Clone, Copy)]
pub struct FlightGoal {
    pub motion: Motion,
    /// How far the goal's surface is from the aim point, at least.
    pub radius: f32,
    pub arrival: Arrival,
}

/// A straight piece of the path.
pub struct PathSegment {
    pub from: Vec3,
    pub to: Vec3,
    /// Seconds into the tick at which the segment starts.
    pub start: f32,
    pub duration: f32,
    /// The rocket's age at the segment's start.
    pub age: f32,
}

/// What a rocket can run into.
pub trait Surroundings: Scenery {
    type Contact;
    /// The first contact along a segment, and the share of the segment flown before it.
    fn first_contact(&self, segment: &PathSegment) -> Option<(f32, Self::Contact)>;
    /// Whether the rocket could fly a straight line with `margin` to spare from all scenery.
    fn is_clear(&self, from: Vec3, to: Vec3, margin: f32) -> bool;
    /// Whether the battle has any scenery at all.
    fn has_scenery(&self) -> bool;
}
