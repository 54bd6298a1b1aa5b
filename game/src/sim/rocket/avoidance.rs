//! Finding a way around scenery.

use super::guidance::Engagement;
use crate::{
    settings::abilities::AvoidanceSpec,
    sim::geometry::{about, angle_between, tilt, turn_between, unit, Space, Vec3},
};
use std::f32::consts::{FRAC_PI_2, TAU};

/// Seconds between plans.
pub const PLAN_INTERVAL: f32 = 1.0 / 15.0;

/// What the planner is asked.
pub struct AvoidanceQuery<'a> {
    pub engagement: &'a Engagement,
    pub position: Vec3,
    /// Where guidance would go with nothing in the way.
    pub wanted: Vec3,
    /// How far the aim point is from the target's surface.
    pub target_radius: f32,
    pub previous_detour: Option<Vec3>,
    pub space: Space,
}

impl AvoidanceSpec {
    /// A direction to fly in place of the wanted one, if that is blocked. `is_clear` tests a
    /// straight leg with a margin around the rocket.
    pub(crate) fn detour(
        &self,
        query: &AvoidanceQuery,
        is_clear: impl Fn(Vec3, Vec3, f32) -> bool,
    ) -> Option<Vec3> {
        let Engagement { offset, heading, speed, turn_radius, .. } = *query.engagement;
        let horizon = (self.look_ahead * speed).max(2.0 * turn_radius);
        let length = (offset.norm() - query.target_radius).clamp(0.0, horizon);
        let can_fly = |direction: Vec3, margin: f32, length: f32| {
            let (axis, angle) = turn_between(heading, direction, query.space);
            let legs = (angle / 0.35).ceil().max(1.0);
            let half_turn = about(axis, 0.5 * angle / legs);
            let chord = turn_radius * angle / legs;
            let mut at = query.position;
            let mut along = heading;
            let mut left = length;
            for _ in 0..legs as u32 {
                along = half_turn * along;
                let next = at + along * chord.min(left);
                if !is_clear(at, next, margin) {
                    return false;
                }
                at = next;
                along = half_turn * along;
                left = (left - chord).max(0.0);
            }
            is_clear(at, at + direction * left, margin)
        };

        // A target on the ground is nearer to the ground than the full clearance.
        let final_margin = (0.5 * self.clearance).min(0.5 * query.target_radius);
        let sight_ends = query.position + offset * (length / offset.norm().max(1e-6));
        let in_sight = is_clear(query.position, sight_ends, final_margin);
        let until_lined_up = turn_radius * angle_between(heading, query.wanted);
        if in_sight && can_fly(query.wanted, final_margin, length.min(until_lined_up + speed * 0.2))
        {
            return None;
        }

        let centre = unit(offset)?;
        let sides = if query.space == Space::TwoD { 2 } else { 8 };
        let first_side = if query.space == Space::TwoD { 0.0 } else { FRAC_PI_2 };
        let length = length.max(turn_radius);
        [self.clearance, final_margin].into_iter().find_map(|margin| {
            let mut best: Option<(f32, Vec3)> = None;
            for ring in 0..=24 {
                let angle = (ring as f32 * 6.0).to_radians();
                if best.is_some_and(|(cost, _)| cost <= angle) {
                    break;
                }
                for side in 0..sides {
                    let around = first_side + TAU * side as f32 / sides as f32;
                    let direction = tilt(centre, angle, around, query.space);
                    // A change of plan has a cost, or the rocket dithers between two ways round.
                    let kept = query.previous_detour.unwrap_or(heading);
                    let cost = angle + 0.6 * angle_between(kept, direction);
                    if best.is_none_or(|(best, _)| cost < best)
                        && can_fly(direction, margin, length)
                    {
                        best = Some((cost, direction));
                    }
                }
            }
            best.map(|(_, direction)| direction)
        })
    }
}
