//! Which enemy a turret attacks.

use super::{
    aim::AimSolver,
    parts::other_parts,
    scoring::Scorer,
    sight::LineOfFire,
    state::{TurretSettings, TurretStatus},
};
use crate::sim::{
    battlefield::{
        actor::Actor,
        hunter::{Hunter, Ineligible},
        turret_budget::WorkCount,
        Battlefield,
    },
    geometry::{Space, Vec3},
    gimbal::Angles,
    hit::forecast::{health_after_fire, Forecast},
    launch_target::TargetPart,
    node_map::NodeHandle,
    rig::RigPose,
    tracked_target::TargetState,
    weapon::station::Station,
};
use std::cell::Cell;

/// A turret that has nothing else to attack waits only for shots that land within this many times its own
/// shot's flight, and these seconds more.
const PATIENCE: f32 = 1.25;
const PATIENCE_SECONDS: f32 = 0.1;

/// The most targets that one salvo is spread over.
const MAX_CANDIDATES: usize = 16;

/// A search looks for a visible part on this many of the best enemies whose middles are hidden, and
/// on this many of the rest, which take turns.
const HIDDEN_ENEMIES_TRIED: usize = 4;

#[derive(Debug, Clone, Copy)]
pub struct Search {
    /// The turret's target now.
    pub present: NodeHandle,
    /// Find the best few targets, for a salvo that is spread.
    pub several: bool,
    /// Enemies within this distance of a target make it denser.
    pub blast_radius: f32,
    /// Goes up by one with each search.
    pub serial: u32,
    /// Where among the enemies the last search ran out of work, which this one sets in its turn.
    pub from: u32,
}

pub struct TargetSelector<'a> {
    turret: &'a TurretSettings<'a>,
    battlefield: &'a Battlefield,
    hunter: Hunter,
    /// Every weapon launches rockets, and so is held back by a target's Max Chasers.
    only_launches: bool,
    last_blocker: Cell<NodeHandle>,
    work: WorkCount,
}

impl<'a> TargetSelector<'a> {
    /// `present` is the turret's target now.
    pub fn new(
        turret: &'a TurretSettings,
        battlefield: &'a Battlefield,
        present: NodeHandle,
        only_launches: bool,
    ) -> Self {
        let hunter = Hunter {
            node: turret.node,
            shooter: turret.shooter,
            side: turret.side,
            kinds: turret.kinds,
            space: turret.space,
            position: turret.pose(Angles::default()).pivot(),
            current: present,
        };
        Self {
            turret,
            battlefield,
            hunter,
            only_launches,
            last_blocker: Cell::default(),
            work: WorkCount::default(),
        }
    }

    /// How much of the turrets' budget the selector has used.
    pub fn work(&self) -> u32 {
        self.work.total()
    }

    /// The scenery that blocked the last line that was blocked.
    pub fn last_blocker(&self) -> NodeHandle {
        self.last_blocker.get()
    }

    /// Why the turret may not take a target, wherever that is.
    pub fn check(&self, actor: &Actor) -> Result<(), Ineligible> {
        if self.turret.only_target.is_some_and(|only| only != actor.node) {
            return Err(Ineligible::NoEnemy);
        }
        self.hunter.check(&self.battlefield.actors, actor)
    }

    /// The enemies whose surface is in range. `pivot` is flat in 2D.
    pub fn enemies_in_range(&self, pivot: Vec3) -> impl Iterator<Item = &'a Actor> + '_ {
        let TurretSettings { space, range, .. } = *self.turret;
        self.battlefield
            .actors
            .near(space, pivot, range, &self.turret.kinds)
            .filter(move |actor| self.check(actor).is_ok() && self.is_in_range(actor, pivot))
    }

    #[inline]
    pub fn is_in_range(&self, actor: &Actor, pivot: Vec3) -> bool {
        let TurretSettings { space, range, .. } = *self.turret;
        (space.flatten(actor.motion.position) - pivot).norm() <= range
            || actor.nearest_point(&self.battlefield.colliders, space, pivot, range).is_some()
    }

    /// Whether the shots that are on their way are enough for a target, however late they land.
    pub fn is_covered(&self, actor: &Actor) -> bool {
        self.is_crowded(actor)
            || self.health_to_take(actor, f32::INFINITY).is_some_and(|left| left <= 0.0)
    }

    /// Whether a target's Max Chasers holds back every weapon.
    fn is_crowded(&self, actor: &Actor) -> bool {
        self.only_launches && self.battlefield.incoming.chasers_allowed(actor) == 0
    }

    /// None if the turret is to fire whatever else is on its way.
    fn health_to_take(&self, actor: &Actor, within: f32) -> Option<f32> {
        let TurretSettings { side, space, .. } = *self.turret;
        if !self.turret.targeting.avoid_overkill {
            return None;
        }
        health_after_fire(self.battlefield, actor, side, space, within)
    }

    #[inline]
    pub fn forecast(&self, weapon: &Station, actor: &Actor) -> Forecast {
        let TurretSettings { side, space, .. } = *self.turret;
        weapon.forecast(self.battlefield, actor, side, space, self.hunter.position)
    }

    /// How many more of a weapon's shots are worth firing at a target. `own_flight` is given by a turret
    /// that has nothing else to attack, and so need not wait for shots that are much slower than its own.
    pub fn shots_needed(&self, actor: &Actor, weapon: &Station, own_flight: Option<f32>) -> u32 {
        let incoming = &self.battlefield.incoming;
        let are_rockets = weapon.stats.rocket_kind.is_some();
        let allowed = if are_rockets { incoming.chasers_allowed(actor) } else { u32::MAX };
        let within =
            own_flight.map_or(f32::INFINITY, |seconds| PATIENCE * seconds + PATIENCE_SECONDS);
        let Some(health) = self.health_to_take(actor, within) else {
            return allowed;
        };
        let damage = self.forecast(weapon, actor).sure_damage * incoming.uptake.share_of(actor);
        allowed.min((health / damage.max(1e-9)).ceil() as u32)
    }

    /// Whether some weapon could land a shot on a covered target well before it is due to die.
    fn can_hasten<'w>(
        &self,
        mut solvers: impl Iterator<Item = AimSolver<'w>>,
        actor: &Actor,
    ) -> bool {
        if self.is_crowded(actor) || self.health_to_take(actor, PATIENCE_SECONDS) <= Some(0.0) {
            return false;
        }
        let target = TargetState::of(actor, Vec3::zeros());
        solvers.any(|solver| {
            let flight = solver.solve(&target).solution.seconds;
            self.shots_needed(actor, solver.weapon, Some(flight)) > 0
        })
    }

    /// Fills `candidates` with the best target that some weapon can fire at, or with the best few
    /// if `several`. With none, returns what ruled out the best enemy. `AllCovered` may come with a
    /// candidate whose death the turret can only bring forward.
    pub fn select<'w>(
        &self,
        pose: &RigPose,
        solvers: impl Iterator<Item = AimSolver<'w>> + Clone,
        search: &mut Search,
        candidates: &mut Vec<TargetPart>,
    ) -> TurretStatus {
        let Search { present, several, serial, .. } = *search;
        let from = std::mem::take(&mut search.from) as usize;
        let space = self.turret.space;
        let pivot = space.flatten(pose.pivot());
        let mut reason = TurretStatus::NoTarget;
        let scorer = Scorer {
            turret: self.turret,
            battlefield: self.battlefield,
            hunter: &self.hunter,
            work: &self.work,
            pose,
            present,
            blast_radius: search.blast_radius,
        };
        let ranking = scorer.best_first(self.enemies_in_range(pivot));
        self.work.add(ranking.enemy_count() as u32);
        let most_work =
            self.work().saturating_add(self.battlefield.searches.turrets.work_per_search());

        candidates.clear();
        let wanted = if several { MAX_CANDIDATES } else { 1 };
        let turns = ranking.enemy_count().div_ceil(HIDDEN_ENEMIES_TRIED).max(1);
        let actors = ranking.filter_map(|node| self.battlefield.actors.get(node));
        let mut covered = Vec::new();
        let uncovered = actors.filter(|actor| {
            let is_covered = self.is_covered(actor);
            covered.extend(is_covered.then_some(*actor));
            !is_covered
        });
        for (rank, actor) in uncovered.enumerate() {
            let group = rank / HIDDEN_ENEMIES_TRIED;
            let has_turn = group == 0 && self.work() <= most_work
                || group == serial as usize % turns
                || actor.node == present;
            if !has_turn {
                // The first enemy that is due is always tried, so that every search gets further.
                let is_out_of_work =
                    self.work() > most_work && rank > from.max(HIDDEN_ENEMIES_TRIED);
                if is_out_of_work && search.from == 0 {
                    search.from = rank as u32;
                }
                if is_out_of_work || rank < from {
                    continue;
                }
                if self.is_hidden(solvers.clone(), actor) {
                    if reason == TurretStatus::NoTarget {
                        reason = TurretStatus::NoLineOfSight;
                    }
                    continue;
                }
            }
            match self.first_part(solvers.clone(), actor, has_turn) {
                Ok(part) => candidates.push(part),
                Err(refusal) if reason == TurretStatus::NoTarget => reason = refusal,
                Err(_) => {}
            }
            if candidates.len() >= wanted {
                break;
            }
        }
        if !candidates.is_empty() {
            return TurretStatus::NoTarget;
        }
        let best_covered = covered.iter().take(HIDDEN_ENEMIES_TRIED);
        let mut hastened = best_covered.filter(|actor| self.can_hasten(solvers.clone(), actor));
        candidates
            .extend(hastened.find_map(|actor| self.part_to_shoot(solvers.clone(), actor).ok()));
        if covered.is_empty() {
            reason
        } else {
            TurretStatus::AllCovered
        }
    }

    /// Whether scenery hides an enemy's aim point from every weapon.
    fn is_hidden<'w>(
        &self,
        mut solvers: impl Iterator<Item = AimSolver<'w>>,
        actor: &Actor,
    ) -> bool {
        let target = TargetState::of(actor, Vec3::zeros());
        solvers.all(|solver| self.line_of_fire(&solver, actor.node, &target).is_plainly_hidden())
    }

    /// The part of a target that some weapon can fire at, or else why the first weapon cannot.
    pub fn part_to_shoot<'w>(
        &self,
        solvers: impl Iterator<Item = AimSolver<'w>>,
        actor: &Actor,
    ) -> Result<TargetPart, TurretStatus> {
        self.first_part(solvers, actor, true)
    }

    /// The same. Unless it `tries_all_parts`, only the aim point will do.
    fn first_part<'w>(
        &self,
        solvers: impl Iterator<Item = AimSolver<'w>>,
        actor: &Actor,
        tries_all_parts: bool,
    ) -> Result<TargetPart, TurretStatus> {
        let mut first_refusal = None;
        for solver in solvers {
            if self.forecast(solver.weapon, actor).is_futile {
                first_refusal.get_or_insert(TurretStatus::CannotHurt);
                continue;
            }
            let refusal = |offset: Vec3| {
                let target = TargetState::of(actor, offset);
                let line = self.line_of_fire(&solver, actor.node, &target);
                // Most other parts are hidden too, and finding that out is cheaper than aiming.
                if offset != Vec3::zeros() && line.is_plainly_hidden() {
                    return Some(TurretStatus::NoLineOfSight);
                }
                let aim = line.aim();
                aim.refusal.or_else(|| line.obstruction(&aim))
            };
            let offset = match refusal(Vec3::zeros()) {
                None => Some(Vec3::zeros()),
                Some(status) => {
                    first_refusal.get_or_insert(status);
                    let may_have_part = matches!(
                        status,
                        TurretStatus::NoLineOfSight
                            | TurretStatus::OutOfRange
                            | TurretStatus::OutOfReach
                    ) || status == TurretStatus::OutOfArc
                        && !self.turret.rig.can_pitch()
                        && self.turret.space == Space::ThreeD;
                    let parts = (tries_all_parts && may_have_part).then(|| {
                        other_parts(
                            actor,
                            &self.battlefield.colliders,
                            self.turret.space,
                            solver.pivot,
                        )
                    });
                    parts.and_then(|mut parts| parts.find(|offset| refusal(*offset).is_none()))
                }
            };
            if let Some(offset) = offset {
                return Ok(TargetPart { node: actor.node, offset });
            }
        }
        Err(first_refusal.unwrap_or(TurretStatus::Unarmed))
    }

    pub fn line_of_fire<'b>(
        &'b self,
        solver: &'b AimSolver,
        target_node: NodeHandle,
        target: &'b TargetState,
    ) -> LineOfFire<'b> {
        LineOfFire {
            solver,
            battlefield: self.battlefield,
            work: &self.work,
            target_node,
            target,
            last_blocker: &self.last_blocker,
        }
    }
}
