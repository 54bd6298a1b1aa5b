//! The earliest meeting with a nearby target, for a rocket that cannot turn on the spot.
//!
//! The quickest way to meet a moving point is a turn and a straight run, or a turn away and a turn
//! back (Dubins paths). This walks along the target's predicted track until one of them fits.
//! Lengths are in turn radii, and times in the same unit of distance flown.

use super::guidance::{ahead_and_aside, turn_and_run, Engagement};
use crate::sim::geometry::{atan2, Vec3};
use std::f32::consts::TAU;

const STEP: f32 = 0.25;
const HORIZON: f32 = 16.0;

#[derive(Debug, Clone, Copy)]
pub struct Meeting {
    /// Where rocket and target meet, from the rocket.
    pub point: Vec3,
    /// Radians to turn away from that point before turning back.
    pub swing: f32,
}

/// A point, by how far it is ahead of the nose and to its side.
#[derive(Clone, Copy)]
struct NoseOffset {
    ahead: f32,
    aside: f32,
}

impl NoseOffset {
    fn depth_in_turn_circle(self) -> f32 {
        1.0 - (self.ahead.powi(2) + (self.aside - 1.0).powi(2)).sqrt()
    }

    fn direct_length(self) -> f32 {
        turn_and_run(self.ahead, self.aside, 1.0)
    }

    /// The two arcs of a turn away and a loop back, where no gentler way can use up spare time.
    fn loop_arcs(self) -> Option<[f32; 2]> {
        let Self { ahead, aside } = self;
        let far_squared = ahead * ahead + (aside + 1.0).powi(2);
        if far_squared >= 9.0 || ahead < 0.0 && self.depth_in_turn_circle() < 0.0 {
            return None;
        }
        let opening = ((3.0 + far_squared) / (4.0 * far_squared.sqrt())).min(1.0).acos();
        let back = TAU - ((5.0 - far_squared) / 4.0).clamp(-1.0, 1.0).acos();
        Some([atan2(ahead, aside + 1.0) + opening, back])
    }

    /// The length beyond which a path of any length can end here.
    fn looped_length(self) -> f32 {
        self.loop_arcs().map_or_else(|| self.direct_length(), |[away, back]| away + back)
    }
}

/// The time within a step at which a path of `length` is no longer too long.
fn refine(end: f32, length: impl Fn(f32) -> f32) -> f32 {
    let mut early = end - STEP;
    let mut late = end;
    for _ in 0..8 {
        let middle = 0.5 * (early + late);
        if length(middle) <= middle {
            late = middle;
        } else {
            early = middle;
        }
    }
    late
}

/// None if the rocket cannot catch the target soon. `graze` is how far inside the turn circle a
/// point can be and still be touched, and `share` is how much of the target's motion to allow for.
pub fn plan(engagement: &Engagement, graze: f32, share: f32) -> Option<Meeting> {
    let radius = engagement.turn_radius;
    let seconds_per_radius = radius / engagement.speed;
    let point_at =
        |time: f32| engagement.offset + engagement.travel(time * seconds_per_radius) * share;
    let place_at = |time: f32| {
        let (ahead, aside) = ahead_and_aside(point_at(time), engagement.heading);
        NoseOffset { ahead: ahead / radius, aside: aside / radius }
    };
    let mut was_early = true;
    for step in 1..=(HORIZON / STEP) as u32 {
        let time = step as f32 * STEP;
        let place = place_at(time);
        let is_early =
            place.ahead.powi(2) + place.aside.powi(2) > time * time || place.direct_length() > time;
        if std::mem::replace(&mut was_early, is_early) && !is_early {
            let meeting = refine(time, |time| place_at(time).direct_length());
            let place = place_at(meeting);
            if place.depth_in_turn_circle() * radius <= graze
                && meeting - place.direct_length() < 0.1
            {
                return Some(Meeting { point: point_at(meeting), swing: 0.0 });
            }
        }
        if !is_early && place.looped_length() <= time {
            let meeting = refine(time, |time| place_at(time).looped_length());
            let swing = place_at(meeting).loop_arcs().map_or(STEP, |[away, _]| away);
            return Some(Meeting { point: point_at(meeting), swing });
        }
    }
    None
}
