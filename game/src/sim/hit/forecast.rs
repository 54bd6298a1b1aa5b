//! What a shot can be counted on to do before it lands. Holding fire for a shot that then fails loses
//! the game, so whatever is in doubt counts for nothing.

use crate::{
    settings::side::{KindsSpec, SideSpec},
    sim::{
        battlefield::{
            actor::{Actor, Relation},
            colliders::Collider,
            incoming::ExpectedBlast,
            shot_filter::is_shield_for,
            Battlefield,
        },
        geometry::{Space, Vec3},
        hit::{attack::Attack, line::HitSite},
    },
};

/// What an attack would do to a target.
#[derive(Debug, Clone, Copy)]
pub struct Forecast {
    /// The damage on its toughest hit box, with no critical hit. 0 behind a shield.
    pub sure_damage: f32,
    /// Even the luckiest hit would neither hurt nor affect it, nor a shield in front of it.
    pub is_futile: bool,
}

/// Whether every hit on a target deals all that it has.
#[inline]
pub fn is_unprotected(battlefield: &Battlefield, target: &Actor) -> bool {
    target.info.armour.is_none()
        && !target.has_hit_boxes
        && !target.target().is_invulnerable
        && !battlefield.colliders.has_shields()
        && battlefield.actors.rules.hit.is_none()
}

impl Attack {
    /// The forecast, if nothing has to be worked out for it.
    #[inline]
    pub(crate) fn plain_forecast(
        &self,
        battlefield: &Battlefield,
        target: &Actor,
    ) -> Option<Forecast> {
        let sure_damage = self.damage * self.share * self.seconds.unwrap_or(1.0);
        (self.extras.is_none() && is_unprotected(battlefield, target))
            .then_some(Forecast { sure_damage, is_futile: false })
    }

    /// `from` is where the shot is. One that `goes_round` is stopped only by a shield that holds the target.
    pub(crate) fn forecast(
        &self,
        battlefield: &Battlefield,
        target: &Actor,
        from: Vec3,
        goes_round: bool,
    ) -> Forecast {
        if let Some(forecast) = self.plain_forecast(battlefield, target) {
            return forecast;
        }
        // It may be solid again by the time that the shot lands.
        if target.target().is_invulnerable {
            return Forecast { sure_damage: 0.0, is_futile: false };
        }
        let attack = Self { origin: Some(from), ..self.clone() };
        let aim_point = target.motion.position;
        let is_shield = |collider: &Collider| is_shield_for(target.node, collider);
        let mut shield = None;
        if battlefield.colliders.has_shields() {
            shield = attack.cast_line(battlefield, from, aim_point, is_shield);
        }
        let Some(shield) = shield.and_then(|hit| battlefield.colliders.get(hit.collider)) else {
            return attack.forecast_unshielded(battlefield, target);
        };
        let is_stopped = !goes_round || shield.contains(self.space_in(battlefield), aim_point);
        let is_futile = match battlefield.actors.get(shield.owner) {
            _ if !is_stopped => attack.forecast_unshielded(battlefield, target).is_futile,
            Some(owner) => attack.forecast_unshielded(battlefield, owner).is_futile,
            None => true,
        };
        Forecast { sure_damage: 0.0, is_futile }
    }

    fn forecast_unshielded(&self, battlefield: &Battlefield, target: &Actor) -> Forecast {
        let critical = self.extras.as_ref().and_then(|extras| extras.critical.as_ref());
        let chance = critical.map_or(0.0, |critical| critical.chance);
        let parts = if target.has_hit_boxes { &target.colliders[..] } else { &[target.node] };
        let amounts = |is_critical| {
            parts.iter().map(move |part| {
                self.damage_at(battlefield, target, &HitSite::on(target, *part), is_critical).amount
            })
        };
        let is_pushed = || {
            let mut colliders = target.colliders.iter();
            colliders
                .any(|node| battlefield.colliders.get(*node).is_some_and(|part| part.is_dynamic))
        };
        // A shot with no damage and no status may carry something that only the game knows of.
        let is_known = self.damage > 0.0 || self.status_spec().is_some();
        let does_something = amounts(chance > 0.0).any(|amount| amount != 0.0)
            || self.can_afflict(target)
            || self.impulse > 0.0 && is_pushed();
        Forecast {
            sure_damage: amounts(chance >= 1.0).reduce(f32::min).unwrap_or_default(),
            is_futile: is_known && !does_something,
        }
    }
}

/// The health that a target will have left once a team's shots have landed, on it or beside it. Only
/// those count that land `within` some seconds.
pub fn health_after_fire(
    battlefield: &Battlefield,
    target: &Actor,
    side: SideSpec,
    space: Space,
    within: f32,
) -> Option<f32> {
    let Battlefield { actors, incoming, .. } = battlefield;
    let mut left = incoming.health_left_after(target, side.team, within)?;
    if incoming.widest_blast == 0.0 {
        return Some(left);
    }
    let within = within.min(target.seconds_to_exit());
    let middle = space.flatten(target.motion.position);
    let near = actors.near(space, middle, incoming.widest_blast, &KindsSpec::default());
    for struck in near.filter(|other| other.node != target.node) {
        for shot in incoming.blasts_on(struck.node) {
            if left <= 0.0 {
                return Some(left);
            }
            if shot.team == side.team && shot.time_to_impact <= within {
                left -= splash(battlefield, shot, struck, target, side, space)
                    * incoming.uptake.share_of(target);
            }
        }
    }
    Some(left)
}

/// What a blast on one actor is sure to do to another.
fn splash(
    battlefield: &Battlefield,
    shot: &ExpectedBlast,
    struck: &Actor,
    beside: &Actor,
    side: SideSpec,
    space: Space,
) -> f32 {
    let gap = space.flatten(beside.motion.position - struck.motion.position);
    let parting = space.flatten(beside.motion.velocity - struck.motion.velocity);
    let later = gap + parting * shot.time_to_impact;
    // The shot may strike the far side of its own target.
    let distance = (gap.norm().max(later.norm()) + struck.radius - beside.radius).max(0.0);
    if distance >= shot.radius {
        return 0.0;
    }
    let mut attack = Attack::new(shot.damage).share(1.0 - distance / shot.radius);
    attack.damage_type = shot.damage_type;
    attack.filter.side = side;
    attack.space = Some(space);
    let from = struck.motion.position;
    let is_wall = |collider: &Collider| {
        attack.filter.relation(battlefield, collider) == Some(Relation::Scenery)
    };
    if battlefield.has_scenery
        && attack.cast_line(battlefield, from, beside.motion.position, is_wall).is_some()
    {
        return 0.0;
    }
    attack.forecast(battlefield, beside, from, false).sure_damage
}
