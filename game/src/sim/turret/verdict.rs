//! Why a turret does not attack each target near it. It asks the turret's own rules, and changes nothing.
#![allow(missing_docs)]

use super::{
    aim::AimSolver,
    selection::TargetSelector,
    state::{TurretSettings, TurretState, TurretStatus},
};
use crate::{
    settings::side::KindsSpec,
    sim::{
        battlefield::{
            actor::{Actor, Relation},
            colliders::Sweep,
            hunter::Ineligible,
            Battlefield,
        },
        geometry::{unit, Vec3},
        gimbal::Angles,
        node_map::NodeHandle,
        weapon::station::Station,
    },
};
use serde::{Deserialize, Serialize};

/// A target is near if it is within this many times the range. The nearest few are judged.
const NEAR: f32 = 1.5;
const MAX_VERDICTS: usize = 5;
const ARC_PIECES: u8 = 12;

/// Why a target is not attacked.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Reason {
    Ineligible(Ineligible),
    Refused(TurretStatus),
    /// The turret could fire at it.
    Outranked,
}

#[derive(Debug, Clone)]
pub struct Verdict {
    pub target: NodeHandle,
    pub reason: Reason,
    /// The collider that is in the way, if one is.
    pub obstacle: NodeHandle,
    /// The line up to the obstacle, or the outline of the arc that the target is outside.
    pub outline: Vec<Vec3>,
}

/// The outline of the yaw arc, or of the pitch arc if the turret can yaw to a point.
fn arc_missing(turret: &TurretSettings, point: Vec3) -> Vec<Vec3> {
    let pose = turret.pose(Angles::default());
    let (pivot, wanted) = (pose.pivot(), pose.angles_towards(point));
    let [low, high] = turret.traverse.yaw_limits();
    let can_yaw = (wanted.yaw - low).rem_euclid(360.0) <= high - low;
    let [low, high] = match (can_yaw, pose.rig.can_pitch()) {
        (false, _) => [low, high],
        (true, true) => turret.traverse.pitch_limits(),
        (true, false) => [0.0; 2],
    };
    let rim = (0..=ARC_PIECES).filter_map(|piece| {
        let angle = low + (high - low) * f32::from(piece) / f32::from(ARC_PIECES);
        let angles = if can_yaw {
            Angles { pitch: angle, ..wanted }
        } else {
            Angles { yaw: angle, pitch: 0.0 }
        };
        Some(pivot + unit(pose.at(angles).direction())? * (point - pivot).norm())
    });
    [pivot].into_iter().chain(rim).chain([pivot]).collect()
}

/// Judges the targets near a turret, other than its own, enemies first and then the nearest first.
pub fn verdicts(
    turret: &TurretSettings,
    state: &TurretState,
    weapons: &[&Station],
    battlefield: &Battlefield,
) -> Vec<Verdict> {
    let space = turret.space;
    let pivot = space.flatten(turret.pose(state.angles).pivot());
    let distance =
        |actor: &Actor| (space.flatten(actor.motion.position) - pivot).norm() - actor.radius;
    let kinds = KindsSpec { ground: true, air: true, custom: true, ..turret.kinds };
    let near = battlefield.actors.near(space, pivot, NEAR * turret.range, &kinds).filter(|actor| {
        let is_own = [turret.node, turret.shooter, state.target.node].contains(&actor.node);
        !is_own && actor.is_alive() && distance(actor) <= NEAR * turret.range
    });
    let mut near: Vec<_> = near
        .map(|actor| (actor.relation(turret.side) != Relation::Enemy, distance(actor), actor))
        .collect();
    let order =
        |a: &(bool, f32, &Actor), b: &(bool, f32, &Actor)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1));
    if near.len() > MAX_VERDICTS {
        near.select_nth_unstable_by(MAX_VERDICTS, order);
        near.truncate(MAX_VERDICTS);
    }
    near.sort_by(order);

    let only_launches = weapons.iter().all(|weapon| weapon.stats.rocket_kind.is_some());
    let selector = TargetSelector::new(turret, battlefield, state.target.node, only_launches);
    let judge = |(_, _, actor): (bool, f32, &Actor)| {
        let solvers =
            weapons.iter().map(|weapon| AimSolver::new(turret, weapon, state.angles, 0.0));
        let reason = match selector.check(actor) {
            Err(why) => Reason::Ineligible(why),
            Ok(()) if !selector.is_in_range(actor, pivot) => {
                Reason::Refused(TurretStatus::OutOfRange)
            }
            Ok(()) => match selector.part_to_shoot(solvers, actor) {
                Err(status) => Reason::Refused(status),
                Ok(_) if selector.is_covered(actor) => Reason::Refused(TurretStatus::AllCovered),
                Ok(_) => Reason::Outranked,
            },
        };
        let mut verdict =
            Verdict { target: actor.node, reason, obstacle: NodeHandle::NONE, outline: Vec::new() };
        let seen = space.flatten(actor.motion.position);
        if reason == Reason::Refused(TurretStatus::OutOfArc) {
            verdict.outline = arc_missing(turret, seen);
        } else if reason == Reason::Refused(TurretStatus::NoLineOfSight) {
            verdict.obstacle = selector.last_blocker();
            if let Some(obstacle) = battlefield.colliders.get(verdict.obstacle) {
                let hit = obstacle.hit_by(&Sweep::line(space, pivot, seen, 0.0), 0.0);
                verdict.outline = vec![pivot, hit.map_or(obstacle.position, |hit| hit.point)];
            }
        }
        verdict
    };
    near.into_iter().map(judge).collect()
}
