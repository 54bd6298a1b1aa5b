//! What stands in the way of a turret's shot.

use super::{
    aim::{Aim, AimSolver},
    state::TurretStatus,
};
use crate::{
    settings::firing::Trajectory,
    sim::{
        battlefield::{
            colliders::{Collider, Layer, Sweep},
            turret_budget::WorkCount,
            viewer::{Obstacle, Viewer},
            Battlefield,
        },
        geometry::{unit, Vec3},
        node_map::NodeHandle,
        tracked_target::TargetState,
    },
};
use std::cell::Cell;

/// The straight pieces in which a curved path is checked, and a lob, which may be far taller.
const ARC_PIECES: u32 = 8;
const LOB_PIECES: u32 = 24;

/// The work of testing one straight line, and of solving one shot.
const LINE_WORK: u32 = 2;
const AIM_WORK: u32 = 12;
/// An unguided shot is solved again from its muzzle.
const UNGUIDED_AIM_WORK: u32 = 2 * AIM_WORK;

/// A turret's view of one target, with room for one weapon's shots.
pub struct LineOfFire<'a> {
    pub solver: &'a AimSolver<'a>,
    pub battlefield: &'a Battlefield,
    /// Counts towards the turrets' budget.
    pub work: &'a WorkCount,
    pub target_node: NodeHandle,
    pub target: &'a TargetState,
    /// The scenery that blocked the last line. One wall tends to hide many targets, and testing that
    /// wall first saves a search.
    pub last_blocker: &'a Cell<NodeHandle>,
}

impl LineOfFire<'_> {
    /// Where to point. A weapon that has the choice takes the high arc if the low one will not do.
    pub fn aim(&self) -> Aim {
        let mut route = None;
        if self.solver.stats.flies_unguided() {
            route = self.battlefield.route_ahead(self.target_node, self.solver.turret.space);
        }
        let work = if self.solver.stats.is_guided() { AIM_WORK } else { UNGUIDED_AIM_WORK };
        self.work.add(work);
        let low = self.solver.solve_ahead(self.target, route);
        let has_choice = self.solver.stats.trajectory == Trajectory::LowUnlessBlocked;
        if !has_choice || low.refusal.is_none() && self.blocker_on_path(&low).is_none() {
            return low;
        }
        self.work.add(work);
        let high = self.solver.on_high_arc().solve_ahead(self.target, route);
        if high.refusal.is_none() {
            high
        } else {
            low
        }
    }

    /// Whether only the shot's own arc has to be clear.
    fn is_lob(&self) -> bool {
        self.solver.stats.trajectory != Trajectory::Direct
    }

    /// What hides the target from the turret's pivot, if anything does.
    pub fn sight_blocker(&self) -> Option<TurretStatus> {
        let turret = self.solver.turret;
        let pivot = self.solver.pivot;
        let needs_sight = turret.targeting.line_of_sight;
        if self.is_lob() && !needs_sight {
            return None;
        }
        let seen = turret.space.flatten(self.target.motion.position);
        self.first_blocker(pivot, self.short_of(pivot, seen), |status| match status {
            TurretStatus::NoLineOfSight => needs_sight,
            _ => !self.is_lob(),
        })
    }

    /// Whether scenery is plainly in the way. It costs far less than aiming, and for a lob it is only a guess:
    /// the arc is solved from the pivot, and tried against the last obstacle alone.
    pub fn is_plainly_hidden(&self) -> bool {
        if self.sight_blocker() == Some(TurretStatus::NoLineOfSight) {
            return true;
        }
        let known = self.battlefield.colliders.get(self.last_blocker.get());
        let Some(obstacle) = known.filter(|known| self.is_lob() && self.blocker(known).is_some())
        else {
            return false;
        };
        let space = self.solver.turret.space;
        let is_blocked = |solver: &AimSolver| {
            self.work.add(AIM_WORK);
            let Aim { problem, solution, .. } =
                solver.solve_from_pivot(self.target.motion.flattened(space));
            let at = |piece: u32| {
                let seconds = solution.seconds * piece as f32 / ARC_PIECES as f32;
                solver.stats.position_after(&problem, &solution, seconds)
            };
            let mut to = self.short_of(at(ARC_PIECES - 1), at(ARC_PIECES));
            // A roof is met at the end.
            (0..ARC_PIECES).rev().any(|piece| {
                let sweep =
                    Sweep::line(space, at(piece), std::mem::replace(&mut to, at(piece)), 0.0);
                obstacle.hit_by(&sweep, 0.0).is_some()
            })
        };
        let has_choice = self.solver.stats.trajectory == Trajectory::LowUnlessBlocked;
        is_blocked(self.solver) && (!has_choice || is_blocked(&self.solver.on_high_arc()))
    }

    /// Why the weapon should not fire along this aim, if it should not.
    pub fn obstruction(&self, aim: &Aim) -> Option<TurretStatus> {
        if let Some(blocker) = self.sight_blocker() {
            return Some(blocker);
        }
        if !self.solver.stats.is_guided() {
            return self.blocker_on_path(aim);
        }
        // A guided shot bends round to the target, so only a friend or the hull blocks the
        // line to the lead point.
        let pivot = self.solver.pivot;
        let lead_point = aim.solution.aim_point;
        if lead_point == aim.problem.target.position {
            return None;
        }
        self.first_blocker(pivot, self.short_of(pivot, lead_point), |status| {
            status != TurretStatus::NoLineOfSight
        })
    }

    fn blocker_on_path(&self, aim: &Aim) -> Option<TurretStatus> {
        let position_at = |share: f32| {
            self.solver.stats.position_after(
                &aim.problem,
                &aim.solution,
                share * aim.solution.seconds,
            )
        };
        let start = aim.problem.muzzle;
        let end = position_at(1.0);
        let off_line =
            unit(end - start).map_or(0.0, |line| (position_at(0.5) - start).cross(&line).norm());
        let pieces = if self.is_lob() {
            LOB_PIECES
        } else if off_line > 3e-4 * (end - start).norm() {
            ARC_PIECES
        } else {
            1
        };
        let counts_scenery = self.is_lob() || self.solver.turret.targeting.line_of_sight;
        let counts = |status| counts_scenery || status != TurretStatus::NoLineOfSight;

        let mut from = start;
        for piece in 1..pieces {
            let to = position_at(piece as f32 / pieces as f32);
            if self.is_lob() && self.short_of(to, end) == to {
                // The rest of the arc is within the target.
                break;
            }
            if let Some(blocker) = self.first_blocker(from, to, counts) {
                return Some(blocker);
            }
            from = to;
        }
        self.first_blocker(from, self.short_of(from, end), counts)
    }

    /// Where a shot that flies towards `end` would first touch a target there.
    fn short_of(&self, from: Vec3, end: Vec3) -> Vec3 {
        let shot_radius = self.solver.stats.shot_radius;
        // A point that the game names may lie on the ground.
        let margin = if self.target.is_solid {
            self.target.radius + shot_radius
        } else {
            0.01 * self.solver.turret.range + 10.0 * shot_radius
        };
        let offset = end - from;
        from + unit(offset).unwrap_or_default() * (offset.norm() - margin).max(0.0)
    }

    /// `counts` says which kinds of obstacle matter on this line.
    fn first_blocker(
        &self,
        from: Vec3,
        to: Vec3,
        counts: impl Fn(TurretStatus) -> bool,
    ) -> Option<TurretStatus> {
        if from == to {
            return None;
        }
        self.work.add(LINE_WORK);
        let sweep = Sweep::line(self.solver.turret.space, from, to, self.solver.stats.shot_radius);
        let blocker =
            |collider: &Collider| self.blocker(collider).filter(|blocker| counts(*blocker));
        let known = self
            .battlefield
            .colliders
            .get(self.last_blocker.get())
            .filter(|collider| collider.hit_by(&sweep, sweep.radius).is_some());
        if let Some(status) = known.and_then(blocker) {
            return Some(status);
        }
        let hit = self
            .battlefield
            .colliders
            .first_hit(&Layer::SOLID, &sweep, |collider| blocker(collider).is_some())?;
        let status = blocker(self.battlefield.colliders.get(hit.collider)?)?;
        if status == TurretStatus::NoLineOfSight {
            self.last_blocker.set(hit.collider);
        }
        Some(status)
    }

    /// What the turret reports if this collider is in the way. None if the collider does not count.
    fn blocker(&self, collider: &Collider) -> Option<TurretStatus> {
        let AimSolver { turret, weapon, pivot, .. } = *self.solver;
        let viewer = Viewer {
            space: turret.space,
            eye: pivot,
            side: turret.side,
            sight_mask: turret.targeting.sight_mask.0,
            shooter: weapon.shooter,
            hinge: turret.yaw_hinge,
        };
        Some(match viewer.obstacle(self.battlefield, collider, self.target_node)? {
            Obstacle::Scenery => TurretStatus::NoLineOfSight,
            Obstacle::Friend => TurretStatus::FriendInTheWay,
            Obstacle::Hull => TurretStatus::HullInTheWay,
        })
    }
}
