//! Reads what a node's scripts say about it, for the battlefield.

use super::{
    decoy::Decoy, health::fields::Health, hit_box::HitBox, patrol::Patrol, rocket::fields::Rocket,
    route::Route, shield::Shield, target::Target,
};
use crate::sim::battlefield::{actors::ActorInfo, colliders::Surface};
use fyrox::scene::node::Node;
use std::any::Any;

/// The engine takes a running script out of its node, so that one is passed as `running`.
pub fn describe(node: &Node, running: Option<&dyn Any>) -> ActorInfo {
    let mut info = ActorInfo::default();
    let mut target: Option<&Target> = None;
    let scripts = node.scripts().map(|script| &**script as &dyn Any);
    for script in running.into_iter().chain(scripts) {
        if script.is::<Rocket>() {
            info.is_rocket = true;
        } else if let Some(found) = script.downcast_ref::<Target>() {
            target = target.or(Some(found));
        } else if let Some(health) = script.downcast_ref::<Health>() {
            (info.health, info.is_dying) = (Some(health.current()), health.is_dying());
        } else if let Some(hit_box) = script.downcast_ref::<HitBox>() {
            // A bad value written since that script last ran is not repaired yet.
            let multiplier = Some(*hit_box.multiplier).filter(|it| it.is_finite());
            info.surface = Surface::HitBox { multiplier: multiplier.unwrap_or(1.0).max(0.0) };
        } else if let Some(shield) = script.downcast_ref::<Shield>() {
            info.surface = Surface::Shield { open_to_team: *shield.open_to_team };
        } else if let Some(decoy) = script.downcast_ref::<Decoy>() {
            let decoy = super::decoy::actor_info(decoy);
            (info.target, info.decoy) = (decoy.target, decoy.decoy);
        } else if let Some(patrol) = script.downcast_ref::<Patrol>() {
            info.distance_to_end = patrol.distance_to_end();
        } else if script.is::<Route>() {
            info.is_route = true;
        }
    }
    if let Some(target) = target {
        info.target = info.target.or(Some(target.info()));
        info.health = info.health.or(target.reported_health());
        info.reported_progress = target.reported_progress();
    }
    info
}
