//! A turret's tick: choose a target, swing, and decide whether each weapon may fire.
//!
//! The caller runs [`step`], then for each weapon [`fire_order`] and that weapon's own step, and
//! last [`finish`]. Each weapon's shots are launched before the next is given its order, so that
//! together they do not overkill.

use super::{
    aim::{Aim, AimSolver},
    selection::{Search, TargetSelector},
    state::{TurretSettings, TurretState, TurretStatus},
};
use crate::sim::{
    battlefield::Battlefield,
    geometry::Vec3,
    gimbal::Angles,
    rig::MountedMuzzle,
    tracked_target::TargetState,
    tracking::Sighting,
    weapon::{AimProblem, FireOrder, FiringSolution, TurretOrder, Weapon, WeaponSummary},
};

/// What a turret found and decided in one tick.
pub struct TurretTick {
    /// The hinges are to be set to the state's angles.
    pub moves_hinges: bool,
    /// Only the cap on rockets kept the turret from firing.
    pub is_held_by_rocket_cap: bool,
    target: Option<TargetState>,
    /// The weapon that the turret aimed for, by its index, and whether that weapon may fire.
    aimed_weapon: usize,
    clearance: Result<(), TurretStatus>,
    is_locked: bool,
    is_threatening: bool,
    has_searched: bool,
    weapons: WeaponsSummary,
}

/// A turret's weapons, taken together.
#[derive(Default, Clone, Copy)]
struct WeaponsSummary {
    count: usize,
    has_rounds: bool,
    spreads: bool,
    is_spreading_a_salvo: bool,
    /// The widest.
    blast_radius: f32,
}

/// Stands in for the weapon of a turret that has none, so that the turret still tracks targets.
struct NoWeapon;

impl Weapon for NoWeapon {
    fn summary(&self) -> WeaponSummary {
        WeaponSummary { is_guided: true, ..WeaponSummary::default() }
    }

    fn next_muzzle(&self) -> Option<&MountedMuzzle> {
        None
    }

    fn solve(&self, problem: &AimProblem) -> Option<FiringSolution> {
        Some(FiringSolution { aim_point: problem.target.position, seconds: 0.0 })
    }

    fn position_after(&self, problem: &AimProblem, _: &FiringSolution, _: f32) -> Vec3 {
        problem.muzzle
    }
}

/// Chooses and swings. `weapons` are those that are armed. `plain_node` is where
/// [`TrackedTarget::plain_node`] is, if there is such a node.
///
/// [`TrackedTarget::plain_node`]: crate::sim::tracked_target::TrackedTarget::plain_node
pub fn step<'w>(
    turret: &TurretSettings,
    state: &mut TurretState,
    weapons: impl Iterator<Item = &'w dyn Weapon> + Clone,
    field: &Battlefield,
    plain_node: Option<&Sighting>,
    dt: f32,
) -> TurretTick {
    let (summary, aimed_weapon, weapon) =
        summarize_weapons(weapons.clone(), state.next_weapon as usize, dt);
    let mut tick = TurretTick {
        moves_hinges: false,
        is_held_by_rocket_cap: false,
        target: state.target.follow(field, plain_node),
        aimed_weapon,
        clearance: Ok(()),
        is_locked: false,
        is_threatening: false,
        has_searched: false,
        weapons: summary,
    };
    let selector = TargetSelector::new(turret, field);
    let solver = AimSolver::new(turret, weapon, state.angles, dt);

    state.until_search -= dt;
    let keeps_order = state.is_ordered && tick.target.is_some();
    if !keeps_order {
        review_target(state, &mut tick, &selector, field);
    }
    let is_overdue = state.until_search < -2.0 * *turret.targeting.search_interval;
    if state.until_search <= 0.0 && field.searches.allows_turret_search(is_overdue) {
        let angles = state.angles;
        let unarmed = (summary.count == 0).then_some(weapon);
        let solvers = weapons.chain(unarmed).map(|it| AimSolver::new(turret, it, angles, dt));
        let before = state.aimed_part();
        if !keeps_order {
            search(state, &tick, &selector, &solver, solvers);
        } else if let Some(actor) = field.actors.target(state.target.node) {
            // The game has chosen the target, and the turret chooses only the part.
            state.target.offset = selector.part_to_shoot(solvers, actor).unwrap_or_default().offset;
        }
        state.until_search = *turret.targeting.search_interval;
        tick.has_searched = true;
        if state.aimed_part() != before {
            tick.target = state.target.follow(field, None);
        }
    }

    let aim =
        tick.target.map(|target| selector.line_of_fire(&solver, state.target.node, &target).aim());
    tick.moves_hinges = swing(turret, state, aim.as_ref(), dt);
    let (Some(target), Some(aim)) = (tick.target, aim) else {
        tick.clearance = Err(state.idle_reason);
        return tick;
    };

    let solver = AimSolver::new(turret, weapon, state.angles, dt);
    tick.is_locked = state.time_on_target + 1e-4 >= *turret.targeting.lock_time;
    tick.is_threatening = aim.refusal.is_none() && target.is_solid && !state.is_holding_fire;
    tick.clearance = may_fire(state, &tick, &selector, &solver, &aim, field, dt);
    tick.is_held_by_rocket_cap = tick.clearance == Err(AT_ROCKET_CAP);
    if aim.refusal.is_some() {
        if !state.is_ordered {
            state.search_now();
        }
    } else if tick.clearance != Err(TurretStatus::Turning) {
        state.time_on_target += dt;
    }
    tick
}

/// Also picks the weapon to aim for, with its index: the first that is due from `next_weapon` on,
/// or else the one that will be ready soonest.
fn summarize_weapons<'w>(
    weapons: impl Iterator<Item = &'w dyn Weapon>,
    next_weapon: usize,
    dt: f32,
) -> (WeaponsSummary, usize, &'w dyn Weapon) {
    let mut all = WeaponsSummary::default();
    let mut best: Option<((f32, bool), usize, &dyn Weapon)> = None;
    for (index, weapon) in weapons.enumerate() {
        let summary = weapon.summary();
        all.count += 1;
        all.has_rounds |= summary.until_ready.is_some();
        all.spreads |= summary.spreads;
        all.blast_radius = all.blast_radius.max(summary.blast_radius);
        all.is_spreading_a_salvo |= summary.spreads && summary.is_mid_salvo;

        let wait = if summary.is_due(dt) { 0.0 } else { summary.until_ready.unwrap_or(f32::MAX) };
        let rank = (wait, index < next_weapon);
        if best.is_none_or(|(best_rank, ..)| rank < best_rank) {
            best = Some((rank, index, weapon));
        }
    }
    let (index, weapon) =
        best.map_or((0, &NoWeapon as &dyn Weapon), |(_, index, weapon)| (index, weapon));
    (all, index, weapon)
}

/// Drops a target that is gone or is no longer an enemy, and brings the next search forward if
/// the target has enough rockets on their way.
fn review_target(
    state: &mut TurretState,
    tick: &mut TurretTick,
    selector: &TargetSelector,
    field: &Battlefield,
) {
    if !state.target.is_set() {
        return;
    }
    let enemy = field
        .actors
        .get(state.target.node)
        .filter(|it| selector.is_enemy(it) && selector.is_allowed(it, true));
    let Some(enemy) = enemy.filter(|_| tick.target.is_some()) else {
        state.take(Default::default());
        tick.target = None;
        return;
    };
    // One early search is enough. After that one, searches keep to the interval.
    let has_searched_early = state.idle_reason == TurretStatus::AllCovered;
    if !has_searched_early
        && !tick.weapons.is_spreading_a_salvo
        && selector.shots_needed(enemy, 1.0) == 0
    {
        state.search_now();
    }
}

/// Takes the best target that there is now.
fn search<'w>(
    state: &mut TurretState,
    tick: &TurretTick,
    selector: &TargetSelector,
    aimed: &AimSolver,
    solvers: impl Iterator<Item = AimSolver<'w>> + Clone,
) {
    let present = state.aimed_part();
    state.searches = state.searches.wrapping_add(1);
    let query = Search {
        present: present.node,
        several: tick.weapons.spreads,
        blast_radius: tick.weapons.blast_radius,
        serial: state.searches,
    };
    let reason = selector.select(&aimed.pose, solvers, query, &mut state.candidates);
    let best = state.candidates.first().copied();
    // With nothing else to do, the turret stays on a covered target in case those rockets fail.
    let stays = reason == TurretStatus::AllCovered
        && tick.target.is_some_and(|target| aimed.solve(&target).refusal.is_none());
    let part = best.or(stays.then_some(present)).unwrap_or_default();
    state.take(part.node);
    state.target.offset = part.offset;
    state.idle_reason = if best.is_some() { TurretStatus::NoTarget } else { reason };
}

/// Turns towards the aim, or else sweeps or goes back to rest. True if the hinges are to be set.
fn swing(turret: &TurretSettings, state: &mut TurretState, aim: Option<&Aim>, dt: f32) -> bool {
    state.time_idle = if aim.is_some() { 0.0 } else { state.time_idle + dt };
    let (traverse, rest_delay) = (turret.traverse, *turret.traverse.rest_delay);
    let wanted = match (aim, *traverse.idle_sweep) {
        (Some(aim), _) => aim.angles,
        (None, Some(rate)) if state.time_idle >= rest_delay.unwrap_or(0.0) => {
            let yaw = traverse.sweep(state.angles.yaw, rate * dt, &mut state.is_sweeping_back);
            Angles { yaw, pitch: 0.0 }
        }
        (None, _) if rest_delay.is_some_and(|delay| state.time_idle >= delay) => Angles::default(),
        (None, _) => return false,
    };
    let mut angles = turret.traverse.swing(state.angles, wanted, dt);
    if !turret.rig.can_pitch() {
        angles.pitch = 0.0;
    }
    std::mem::replace(&mut state.angles, angles) != angles || aim.is_some()
}

/// The cap on rockets has no status of its own. [`may_fire`] gives this one for nothing else.
const AT_ROCKET_CAP: TurretStatus = TurretStatus::Reloading;

/// The decision to fire: whether one weapon is clear to fire along an aim, or why not. The weapon's
/// own step then waits for its timers. A trigger that the game holds fires whatever this says.
fn may_fire(
    state: &TurretState,
    tick: &TurretTick,
    selector: &TargetSelector,
    solver: &AimSolver,
    aim: &Aim,
    field: &Battlefield,
    dt: f32,
) -> Result<(), TurretStatus> {
    let target = tick.target.as_ref().ok_or(state.idle_reason)?;
    let is_due = solver.summary.is_due(dt);
    if let Some(refusal) = aim.refusal {
        return Err(refusal);
    }
    if !solver.is_lined_up(target, aim) {
        return Err(TurretStatus::Turning);
    }
    if state.is_holding_fire {
        return Err(TurretStatus::HoldingFire);
    }
    if !tick.is_locked {
        return Err(TurretStatus::Locking);
    }
    if is_due && solver.summary.rocket_kind.is_some_and(|it| field.incoming.room_for(it) == 0) {
        return Err(AT_ROCKET_CAP);
    }
    if shots_wanted(state, selector, &solver.summary, field) == 0 {
        return Err(TurretStatus::AllCovered);
    }
    // A sight ray is expensive, so cast it only when the weapon is ready to fire.
    if !is_due {
        return Ok(());
    }
    selector.line_of_fire(solver, state.target.node, target).obstruction(aim).map_or(Ok(()), Err)
}

/// How many shots of a weapon are worth firing, given those that are already on their way.
fn shots_wanted(
    state: &TurretState,
    selector: &TargetSelector,
    weapon: &WeaponSummary,
    field: &Battlefield,
) -> u32 {
    let target = field.actors.get(state.target.node);
    if state.is_ordered {
        return target.map_or(u32::MAX, |target| field.incoming.chasers_allowed(target));
    }
    if weapon.spreads && !state.candidates.is_empty() {
        let candidates = state.candidates.iter().filter_map(|part| field.actors.get(part.node));
        return candidates
            .map(|it| selector.shots_needed(it, weapon.damage))
            .fold(0, u32::saturating_add);
    }
    target.map_or(0, |target| selector.shots_needed(target, weapon.damage))
}

/// The order for the weapon at `index` among those that were passed to [`step`].
pub fn fire_order<'a>(
    turret: &'a TurretSettings,
    state: &'a TurretState,
    tick: &TurretTick,
    (index, weapon): (usize, &dyn Weapon),
    field: &Battlefield,
    dt: f32,
) -> FireOrder<'a> {
    let summary = weapon.summary();
    let mut wanted = 0;
    if let Some(target) = tick.target.filter(|_| summary.is_due(dt)) {
        let selector = TargetSelector::new(turret, field);
        let clearance = if index == tick.aimed_weapon {
            tick.clearance
        } else {
            let solver = AimSolver::new(turret, weapon, state.angles, dt);
            let aim = selector.line_of_fire(&solver, state.target.node, &target).aim();
            may_fire(state, tick, &selector, &solver, &aim, field, dt)
        };
        if clearance.is_ok() {
            wanted = shots_wanted(state, &selector, &summary, field);
        }
    }

    let pose = turret.pose(state.angles);
    let order = TurretOrder {
        node: turret.node,
        pose,
        shots_wanted: wanted,
        kinds: turret.kinds,
        avoids_overkill: *turret.targeting.avoid_overkill,
        target: state.aimed_part(),
        is_ordered: state.is_ordered,
        point: state.target.point,
        candidates: &state.candidates,
    };
    FireOrder {
        shooter: turret.shooter,
        side: turret.side,
        space: turret.space,
        mount_velocity: turret.mount_velocity,
        pivot: pose.pivot(),
        turret: Some(order),
    }
}

/// Ends the tick: sets the status, passes the turn to the next weapon, and tells the battlefield
/// whom the turret is aiming at.
pub fn finish(
    turret: &TurretSettings,
    state: &mut TurretState,
    tick: &TurretTick,
    has_fired: bool,
    field: &mut Battlefield,
    dt: f32,
) {
    state.status = match tick.clearance {
        _ if has_fired => TurretStatus::Firing,
        _ if tick.weapons.count == 0 => TurretStatus::Unarmed,
        Err(reason) => reason,
        Ok(()) if tick.weapons.has_rounds => TurretStatus::Reloading,
        Ok(()) => TurretStatus::OutOfAmmo,
    };
    // A weapon keeps its turn while the turret lines up for it, and no longer.
    let is_lining_up = matches!(tick.clearance, Err(TurretStatus::Turning | TurretStatus::Locking));
    state.next_weapon = tick.aimed_weapon as u32 + u32::from(!is_lining_up);

    if tick.is_threatening {
        field.incoming.aim_at(state.target.node);
    }
    let demand = (dt / *turret.targeting.search_interval).min(1.0);
    field.searches.record_turret(demand, tick.has_searched);
}
