//! Reads what a node's scripts say about it, for the battlefield.

use super::{
    decoy::Decoy, health::Health, hit_box::HitBox, patrol::Patrol, rocket::fields::Rocket,
    route::Route, shield::Shield, target::Target,
};
use crate::{
    scripts::{patrol::patrol_place, regeneration::Regeneration},
    settings::armour::Armour,
    sim::battlefield::{actor::ActorInfo, colliders::Surface},
};
use fyrox::scene::node::Node;
use std::any::{Any, TypeId};

/// A script whose type has been asked for once, and not at every cast.
struct Known<'a> {
    script: &'a dyn Any,
    kind: TypeId,
}

impl<'a> Known<'a> {
    fn new(script: &'a dyn Any) -> Self {
        Self { script, kind: script.type_id() }
    }

    #[inline]
    fn downcast_ref<T: Any>(&self) -> Option<&'a T> {
        (self.kind == TypeId::of::<T>()).then(|| self.script.downcast_ref())?
    }
}

/// What the battlefield is to know of a node.
pub fn describe(node: &Node) -> ActorInfo {
    let mut info = ActorInfo::default();
    let mut target: Option<&Target> = None;
    for script in node.scripts().map(|script| Known::new(&**script)) {
        if let Some(rocket) = script.downcast_ref::<Rocket>() {
            info.is_rocket = true;
            info.is_dying |= !rocket.live.exists();
        } else if let Some(found) = script.downcast_ref::<Target>() {
            target = target.or(Some(found));
        } else if let Some(health) = script.downcast_ref::<Health>() {
            info.health = Some(health.current());
            info.regrowth.missing = health.lost;
            info.is_dying |= health.is_dying;
            info.revivals += health.revivals;
        } else if let Some(hit_box) = script.downcast_ref::<HitBox>() {
            // A bad value written since that script last ran is not repaired yet.
            let multiplier = Some(*hit_box.multiplier).filter(|multiplier| multiplier.is_finite());
            info.surface = Surface::HitBox { multiplier: multiplier.unwrap_or(1.0).max(0.0) };
        } else if let Some(shield) = script.downcast_ref::<Shield>() {
            info.surface = Surface::Shield { open_to_team: *shield.open_to_team };
        } else if let Some(decoy) = script.downcast_ref::<Decoy>() {
            let decoy = super::decoy::actor_info(decoy);
            info.target = decoy.target;
            info.decoy = decoy.decoy;
        } else if let Some(patrol) = script.downcast_ref::<Patrol>() {
            info.distance_to_end = patrol.distance_to_end();
            info.patrol = patrol_place(patrol);
        } else if let Some(armour) = script.downcast_ref::<Armour>() {
            info.armour = Some(Box::new(armour.into()));
        } else if let Some(regeneration) = script.downcast_ref::<Regeneration>() {
            info.regrowth.per_second = regeneration.per_second.max(0.0);
        } else if script.downcast_ref::<Route>().is_some() {
            info.is_route = true;
        }
    }
    if let Some(target) = target {
        info.target = info.target.or(Some(target.info()));
        info.is_health_reported = info.health.is_none() && target.reported_health.is_some();
        info.health = info.health.or(target.reported_health);
        info.reported_progress = target.reported_progress;
        info.revivals += target.revivals;
    }
    info
}
