//! What a hit does where it lands.
//!
//! Its damage is multiplied by the hit box, the blast's share, the falloff and any critical hit. Then
//! come the armour's multiplier, its flat amount, and last the game's own rule.

use crate::{
    api::{
        events::EventKind,
        messages::{Damage, Payload},
        rocket_id::RocketId,
    },
    settings::hit::FalloffSpec,
    sim::{
        action::Action,
        battlefield::{
            actor::{Actor, Relation, TargetKind},
            Battlefield,
        },
        geometry::Vec3,
        hit::{attack::Attack, line::HitSite},
        random::roll,
    },
};

impl FalloffSpec {
    fn share_at(&self, distance: f32) -> f32 {
        if distance <= self.start {
            return 1.0;
        }
        let progress = ((distance - self.start) / (self.end - self.start).max(0.0)).min(1.0);
        1.0 + (self.far_share - 1.0) * progress
    }
}

impl Attack {
    /// Adds the damage and the status of a hit. None if that reaches nobody, as on a wall, a flare or a
    /// spared friend.
    pub(crate) fn strike(
        &self,
        battlefield: &Battlefield,
        site: &HitSite,
        actions: &mut Vec<Action>,
    ) -> Option<Damage> {
        let victim = battlefield.actors.get(site.victim)?;
        let is_spared =
            victim.relation(self.filter.side) == Relation::Friend && !self.friendly_fire;
        if is_spared
            || victim.target().is_invulnerable
            || victim.kind() == TargetKind::Decoy
            || self.damage.is_nan()
        {
            return None;
        }
        let critical = self.extras.as_ref().and_then(|extras| extras.critical.as_ref());
        let is_critical = critical
            .is_some_and(|critical| roll(self.seed.unwrap_or_default(), 4) < critical.chance);
        let damage = self.damage_at(battlefield, victim, site, is_critical);
        // A stream that only carries a status would be news of no damage in every tick.
        if !self.is_replica && (self.damage != 0.0 || self.seconds.is_none()) {
            actions.push(Action::Event { delay: self.delay, kind: EventKind::Damaged(damage) });
        }
        if self.can_afflict(victim) {
            actions.push(Action::Afflict { victim: site.victim, attack: Box::new(self.clone()) });
        }
        Some(damage)
    }

    /// Whether the attack has a status that a victim's armour lets through.
    pub(crate) fn can_afflict(&self, victim: &Actor) -> bool {
        self.status_type().is_some_and(|status_type| {
            victim.info.armour.as_ref().is_none_or(|armour| armour.multiplier(status_type) > 0.0)
        })
    }

    /// The share of the damage that is left at a point.
    pub(crate) fn falloff_at(&self, point: Vec3) -> f32 {
        let Some(falloff) = self.extras.as_ref().and_then(|extras| extras.falloff.as_ref()) else {
            return 1.0;
        };
        let from_origin =
            || Some(self.space.unwrap_or_default().flatten(point - self.origin?).norm());
        falloff.share_at(self.distance.or_else(from_origin).unwrap_or_default())
    }

    /// The damage of a hit, which Avoid Overkill also asks for without dealing it.
    pub(crate) fn damage_at(
        &self,
        battlefield: &Battlefield,
        victim: &Actor,
        site: &HitSite,
        is_critical: bool,
    ) -> Damage {
        let surface = battlefield.colliders.get(site.collider).map(|collider| collider.surface);
        let mut amount = self.damage * self.share * self.falloff_at(site.point);
        amount *= surface.unwrap_or_default().damage_multiplier();
        amount *= site.blast_share.unwrap_or(1.0);
        if is_critical {
            let critical = self.extras.as_ref().and_then(|extras| extras.critical.as_ref());
            amount *= critical.map_or(1.0, |critical| critical.multiplier);
        }
        if let Some(armour) = &victim.info.armour {
            amount = armour.reduce(amount, self.damage_type.as_str());
        }
        let rocket_id = RocketId::from(self.rocket);
        let mut damage = Damage {
            amount: amount * self.seconds.unwrap_or(1.0),
            victim: site.victim,
            point: site.point,
            normal: site.normal,
            shooter: self.filter.shooter,
            team: self.filter.side.team,
            rocket: rocket_id.node(),
            rocket_id,
            is_direct: site.blast_share.is_none(),
            is_critical,
            collider: site.collider,
            launcher: self.launcher,
            direction: site.direction,
            payload: Payload { damage_type: self.damage_type.as_str(), value: self.payload },
            delay: self.delay,
            is_dealt: true,
        };
        if let Some(rule) = &battlefield.actors.rules.hit {
            let ruled = rule(&damage);
            damage.amount = if ruled.is_nan() { damage.amount } else { ruled };
        }
        damage
    }
}
