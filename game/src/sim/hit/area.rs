//! An attack on every enemy in a radius, some times a second, for auras and lasting areas.

use crate::sim::{
    action::Action,
    battlefield::{actor::Relation, Battlefield},
    geometry::Vec3,
    hit::{
        attack::{Area, Attack},
        query::TargetQuery,
    },
};

/// Seconds between the blows of an area, an aura or a burn. Few enough for a game to show each.
pub const PULSE_SECONDS: f32 = 0.25;

/// Timers this close to the end of a step belong to the next one, whatever the rounding.
const SLACK: f32 = 1e-4;

/// Runs a timer for a step. Returns how many pulses fall within it.
pub fn pulses_due(until_pulse: &mut f32, dt: f32) -> u32 {
    let pulses = ((dt - SLACK - *until_pulse) / PULSE_SECONDS).ceil().max(0.0);
    *until_pulse += pulses * PULSE_SECONDS - dt;
    pulses as u32
}

/// Strikes each target in a radius once, with no loss for distance. Shields stop it.
pub fn pulse(
    battlefield: &Battlefield,
    attack: &Attack,
    centre: Vec3,
    radius: f32,
    actions: &mut Vec<Action>,
) {
    let attack = attack.clone().origin(centre);
    let mut query = TargetQuery::within(centre, radius);
    if !attack.friendly_fire {
        query.relation = Some((attack.filter.side, Relation::Enemy));
    }
    let mut struck = Vec::new();
    for target in query.run(battlefield, attack.space_in(battlefield)) {
        // One shield may stand in front of several.
        let site = attack.site_on(battlefield, target.node.into());
        if let Some(site) = site.filter(|site| !struck.contains(&site.victim)) {
            if site.victim != target.node {
                struck.push(site.victim);
            }
            attack.strike(battlefield, &site, actions);
        }
    }
}

impl Area {
    /// False once the area is over.
    pub fn step(&mut self, battlefield: &Battlefield, actions: &mut Vec<Action>) -> bool {
        let dt = battlefield.clock.dt;
        let mut unspent = self.seconds_left - self.until_pulse;
        for _ in 0..pulses_due(&mut self.until_pulse, dt) {
            if unspent > SLACK {
                self.attack.seconds = Some(unspent.min(PULSE_SECONDS));
                pulse(battlefield, &self.attack, self.centre, self.radius, actions);
            }
            unspent -= PULSE_SECONDS;
        }
        self.seconds_left -= dt;
        self.seconds_left > SLACK
    }
}
