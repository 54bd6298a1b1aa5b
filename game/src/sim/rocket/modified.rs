//! What modifiers do to a rocket. Every host gets its specs through here.

use crate::{
    settings::{
        abilities::{Abilities, BounceSpec, ClusterSpec, PierceSpec},
        modifier::Stat,
        name::Name,
        warhead::Release,
    },
    sim::{
        battlefield::search::Harm,
        hit::attack::HitExtras,
        modifiers::ModifierStack,
        rocket::{cruise::can_cruise, spec::RocketSpec},
    },
};
use std::sync::Arc;

impl RocketSpec {
    /// The spec that flies, from one that has been read from scripts. `report` is told of each value that
    /// had to be clamped.
    pub fn completed(self, modifiers: &ModifierStack, report: &mut dyn FnMut(String)) -> Self {
        let mut spec = self;
        if !modifiers.is_empty() {
            spec.base = Some(Arc::new(spec.clone()));
            spec.modify(modifiers, report);
        }
        spec.can_cruise = can_cruise(&spec.abilities);
        let Abilities { status, critical, falloff, .. } = spec.abilities.clone();
        let boost = critical.as_ref().map_or(1.0, |critical| critical.multiplier);
        spec.extras = HitExtras { status, critical, falloff }.shared();
        let status_type = spec.attack().status_type().map(Name::new);
        let known = spec.most_damage().filter(|most| *most > 0.0 || status_type.is_some());
        spec.harm = known.filter(|_| spec.warhead.impulse == 0.0).map(|most| Harm {
            damage: most * boost,
            damage_type: spec.damage_type,
            status_type,
        });
        spec
    }

    fn modify(&mut self, modifiers: &ModifierStack, report: &mut dyn FnMut(String)) {
        self.modifiers = modifiers.clone();
        self.damage_type = modifiers.damage_type().unwrap_or(self.damage_type);
        for (stat, value) in [
            (Stat::Damage, &mut self.warhead.damage),
            (Stat::BlastRadius, &mut self.warhead.blast_radius),
            (Stat::Speed, &mut self.motor.speed),
            (Stat::Lifetime, &mut self.motor.lifetime),
            (Stat::TurnRate, &mut self.steering.turn_rate),
        ] {
            *value = modifiers.apply_and_report(stat, *value, report);
        }
        let size = modifiers.apply_and_report(Stat::Size, 1.0, report);
        self.radius *= size;
        self.nose *= size;

        let Abilities { pierce, bounce, cluster, .. } = &mut self.abilities;
        let count =
            modifiers.count(Stat::Pierce, pierce.as_ref().map_or(0, |own| own.count), report);
        *pierce = (count > 0).then(|| PierceSpec { count, ..pierce.take().unwrap_or_default() });
        let count =
            modifiers.count(Stat::Bounce, bounce.as_ref().map_or(0, |own| own.count), report);
        *bounce = (count > 0).then(|| BounceSpec { count, ..bounce.take().unwrap_or_default() });
        let count =
            modifiers.count(Stat::Split, cluster.as_ref().map_or(0, |own| own.count), report);
        if cluster.is_none() {
            let rocket = self.source.prefab.clone();
            self.can_release = rocket.is_some();
            *cluster =
                Some(ClusterSpec { rocket, release: Release::OnEachHit, ..ClusterSpec::default() });
        }
        *cluster = cluster.take().filter(|_| count > 0).map(|own| ClusterSpec { count, ..own });
        self.can_release &= count > 0;
    }
}
