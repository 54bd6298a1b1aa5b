//! A turret's step: choose a target, swing, and let each weapon fire if it may.

use super::{
    aim::{Aim, AimSolver},
    clearance::{may_fire, shots_cleared, Armament, Decision, AT_ROCKET_CAP},
    selection::{Search, TargetSelector},
    state::{TurretSettings, TurretState, TurretStatus},
};
use crate::{
    api::events::EventKind,
    sim::{
        action::{Action, Host},
        battlefield::Battlefield,
        gimbal::Angles,
        node_map::NodeHandle,
        tracking::Sighting,
        weapon::{
            station::{FireOrder, Station, TurretOrder},
            weapon_trait::{fire, Weapon},
        },
    },
};

/// Once a weapon is lined up, the turret aims for it for this many seconds before another has its turn,
/// unless it has more than the second figure to wait. Otherwise a beam would never have time to fire.
const TURN_SECONDS: f32 = 1.0;
const TURN_WAIT: f32 = 0.25;
/// Degrees off its aim at which a manned turret counts as still turning.
const MANNED_TOLERANCE: f32 = 0.1;

/// One of a turret's weapons, as its host holds it.
pub trait Mounted {
    fn station(&self) -> &Station;

    /// None while the weapon is disabled.
    fn split(&mut self) -> Option<(&mut dyn Weapon, &Station)>;
}

/// Runs a turret and its weapons, whose stations must have their stats for this step. `before_firing`
/// is called for a weapon that is about to fire, with the target, so that the host can read its muzzles again.
///
/// Each weapon's shots are carried out before the next is given its order, so that together they do
/// not overkill.
pub fn step<H: Host, W: Mounted>(
    turret: &TurretSettings,
    state: &mut TurretState,
    weapons: &mut [W],
    host: &mut H,
    actions: &mut Vec<Action>,
    mut before_firing: impl FnMut(&mut H, &mut W, NodeHandle),
) {
    let battlefield = host.battlefield();
    let dt = battlefield.clock.dt;
    let sighting = state.target.untracked_node(battlefield).and_then(|node| host.locate(node));
    let decision = decide(turret, state, weapons, battlefield, sighting.as_ref());
    announce_target(turret.node, state, actions);
    if decision.clearance == Err(AT_ROCKET_CAP) {
        actions.push(Action::HeldByCap);
    }
    if !actions.is_empty() {
        host.carry_out(actions);
    }

    let mut has_fired = false;
    for (index, mounted) in weapons.iter_mut().enumerate() {
        let station = mounted.station();
        let wanted = shots_cleared(turret, state, &decision, index, station, host.battlefield());
        if wanted > 0 || station.stats.is_triggered {
            before_firing(host, mounted, state.target.node);
        }
        if let Some((weapon, station)) = mounted.split() {
            has_fired |=
                fire(weapon, station, &fire_order(turret, state, &decision, wanted), host, actions);
        }
    }
    finish(turret, state, &decision, has_fired, host.battlefield_mut(), dt);
}

/// Chooses and swings. `sighting` is where the target is, if the battlefield does not hold that node.
fn decide(
    turret: &TurretSettings,
    state: &mut TurretState,
    weapons: &[impl Mounted],
    battlefield: &Battlefield,
    sighting: Option<&Sighting>,
) -> Decision {
    let dt = battlefield.clock.dt;
    let stations = weapons.iter().map(Mounted::station);
    let (armament, aimed_weapon) = summarize_weapons(stations.clone(), state, dt);
    // A turret with no weapon still tracks targets.
    let stand_in;
    let weapon = if armament.count > 0 {
        weapons[aimed_weapon].station()
    } else {
        stand_in = Station { shooter: turret.shooter, ..Station::default() };
        &stand_in
    };
    let mut decision = Decision {
        target: state.target.follow(battlefield, sighting),
        aimed_weapon,
        clearance: Err(TurretStatus::Stunned),
        is_locked: false,
        is_threatening: false,
        has_searched: false,
        is_trigger_pulled: None,
        weapons: armament,
    };
    if turret.is_stunned {
        decision.target = None;
        return decision;
    }
    let selector =
        TargetSelector::new(turret, battlefield, state.target.node, armament.only_launches);
    if state.gunner.is_some() {
        let first_armed = stations.clone().find(|station| station.is_armed());
        let solver = AimSolver::new(turret, first_armed.unwrap_or(weapon), state.angles, dt);
        obey_gunner(turret, state, &mut decision, &solver.at_any_range(), &selector, battlefield);
        return decision;
    }
    let solver = AimSolver::new(turret, weapon, state.angles, dt);

    state.until_search -= dt;
    let keeps_order = state.is_ordered && decision.target.is_some();
    if !keeps_order {
        review_target(state, &mut decision, &selector, battlefield);
    }
    let is_overdue = state.until_search < -2.0 * turret.targeting.search_interval;
    let budget = &battlefield.searches.turrets;
    if state.until_search <= 0.0 && budget.allows_search(state.search_work, is_overdue) {
        let angles = state.angles;
        let armed = stations.filter(|station| station.is_armed());
        let aimed = armed.chain((armament.count == 0).then_some(weapon));
        let solvers = aimed.map(|station| AimSolver::new(turret, station, angles, dt));
        let before = state.aimed_part();
        if !keeps_order {
            search(state, &decision, &selector, &solver, solvers);
        } else if let Some(actor) = battlefield.actors.target(state.target.node) {
            // The game has chosen the target, and the turret chooses only the part.
            state.target.offset = selector.part_to_shoot(solvers, actor).unwrap_or_default().offset;
        }
        state.search_work = Some(selector.work());
        state.until_search = budget.wait_after(selector.work(), turret.targeting.search_interval);
        decision.has_searched = true;
        if state.aimed_part() != before {
            decision.target = state.target.follow(battlefield, None);
        }
    }

    let Some(target) = decision.target else {
        swing(turret, state, None, dt);
        decision.clearance = Err(state.idle_reason);
        return decision;
    };
    let aim = selector.line_of_fire(&solver, state.target.node, &target).aim();
    swing(turret, state, Some(&aim), dt);

    let solver = AimSolver::new(turret, weapon, state.angles, dt);
    decision.is_locked = state.time_on_target + 1e-4 >= turret.targeting.lock_time;
    decision.is_threatening = aim.refusal.is_none() && target.is_solid && !state.is_holding_fire;
    decision.clearance = may_fire(state, &decision, &selector, &solver, &aim, battlefield, dt);
    if aim.refusal.is_some() {
        if !state.is_ordered {
            state.search_now();
        }
    } else if decision.clearance != Err(TurretStatus::Turning) {
        state.time_on_target += dt;
    }
    decision
}

/// Swings a manned turret. Its weapons fire on the trigger, wherever it has got to.
#[cold]
fn obey_gunner(
    turret: &TurretSettings,
    state: &mut TurretState,
    decision: &mut Decision,
    solver: &AimSolver,
    selector: &TargetSelector,
    battlefield: &Battlefield,
) {
    let Some(gunner) = &mut state.gunner else {
        return;
    };
    let is_pulled = gunner.take_trigger() && !state.is_holding_fire;
    let aim = gunner.aim(turret, solver, selector, battlefield);
    state.take(aim.enemy);
    state.time_idle = 0.0;
    turn_towards(turret, state, aim.angles, battlefield.clock.dt);

    let is_lined_up = turret.rig.gimbal.error(state.angles, aim.angles) <= MANNED_TOLERANCE;
    decision.is_trigger_pulled = Some(is_pulled);
    decision.is_threatening = aim.enemy.is_some() && !state.is_holding_fire;
    decision.clearance = match aim.refusal {
        Some(refusal) => Err(refusal),
        None if !is_lined_up => Err(TurretStatus::Turning),
        None if state.is_holding_fire => Err(TurretStatus::HoldingFire),
        None if !is_pulled && solver.stats.is_due(battlefield.clock.dt) => {
            Err(TurretStatus::Manned)
        }
        None => Ok(0.0),
    };
}

/// Also gives the index of the weapon to aim for: the first that is due from `next_weapon` on, or
/// else the one that will be ready soonest.
fn summarize_weapons<'w>(
    stations: impl Iterator<Item = &'w Station>,
    state: &TurretState,
    dt: f32,
) -> (Armament, usize) {
    let next_weapon = state.next_weapon as usize;
    let mut all = Armament { only_launches: true, ..Armament::default() };
    let mut best = None;
    for (index, station) in stations.enumerate().filter(|(_, station)| station.is_armed()) {
        let stats = &station.stats;
        all.count += 1;
        all.has_rounds |= stats.until_ready.is_some();
        all.only_launches &= stats.rocket_kind.is_some();
        all.spreads |= stats.spreads;
        all.blast_radius = all.blast_radius.max(stats.blast_radius);
        all.is_spreading_a_salvo |= stats.spreads && stats.is_mid_salvo;

        let keeps_turn = index == next_weapon && state.turn_left > 0.0 && stats.is_due(TURN_WAIT);
        let wait = if keeps_turn || stats.is_due(dt) {
            0.0
        } else {
            stats.until_ready.unwrap_or(f32::MAX)
        };
        let order = (wait, index < next_weapon);
        if best.is_none_or(|(least, _)| order < least) {
            best = Some((order, index));
        }
    }
    (all, best.map_or(0, |(_, index)| index))
}

/// Drops a target that is gone or may no longer be taken, and brings the next search forward if
/// the target has enough rockets on their way.
fn review_target(
    state: &mut TurretState,
    decision: &mut Decision,
    selector: &TargetSelector,
    battlefield: &Battlefield,
) {
    if !state.target.is_set() {
        return;
    }
    let enemy = battlefield.actors.get(state.target.node);
    let Some(enemy) = enemy.filter(|enemy| selector.check(enemy).is_ok()) else {
        state.take(NodeHandle::NONE);
        decision.target = None;
        return;
    };
    // One early search is enough. After that one, searches keep to the interval.
    let has_searched_early = state.idle_reason == TurretStatus::AllCovered;
    if !has_searched_early && !decision.weapons.is_spreading_a_salvo && selector.is_covered(enemy) {
        state.search_now();
    }
}

fn announce_target(turret: NodeHandle, state: &mut TurretState, actions: &mut Vec<Action>) {
    let target = state.target.node;
    let former = std::mem::replace(&mut state.announced_target, target);
    if former == target {
        return;
    }
    if former.is_some() {
        actions.push(Action::Event {
            delay: 0.0,
            kind: EventKind::TargetLost { turret, target: former },
        });
    }
    if target.is_some() {
        actions.push(Action::Event { delay: 0.0, kind: EventKind::TargetTaken { turret, target } });
    }
}

/// Takes the best target that there is now.
fn search<'w>(
    state: &mut TurretState,
    decision: &Decision,
    selector: &TargetSelector,
    aimed: &AimSolver,
    solvers: impl Iterator<Item = AimSolver<'w>> + Clone,
) {
    let present = state.aimed_part();
    state.searches = state.searches.wrapping_add(1);
    let mut query = Search {
        present: present.node,
        several: decision.weapons.spreads,
        blast_radius: decision.weapons.blast_radius,
        serial: state.searches,
        from: state.search_from,
    };
    let reason = selector.select(&aimed.pose, solvers, &mut query, &mut state.candidates);
    state.search_from = query.from;
    let best = state.candidates.first().copied();
    // With nothing else to do, the turret stays on a covered target in case those rockets fail.
    let stays = reason == TurretStatus::AllCovered
        && decision.target.is_some_and(|target| aimed.solve(&target).refusal.is_none());
    let part = best.or(stays.then_some(present)).unwrap_or_default();
    state.take(part.node);
    state.target.offset = part.offset;
    state.idle_reason = reason;
}

/// Turns towards the aim, or else sweeps or goes back to rest.
fn swing(turret: &TurretSettings, state: &mut TurretState, aim: Option<&Aim>, dt: f32) {
    state.time_idle = if aim.is_some() { 0.0 } else { state.time_idle + dt };
    let traverse = &turret.traverse;
    let rest_delay = traverse.rest_delay;
    let wanted = match (aim, traverse.idle_sweep) {
        (Some(aim), _) => aim.angles,
        (None, Some(rate)) if state.time_idle >= rest_delay.unwrap_or(0.0) => {
            let yaw = traverse.sweep(state.angles.yaw, rate * dt, &mut state.is_sweeping_back);
            Angles { yaw, pitch: 0.0 }
        }
        (None, _) if rest_delay.is_some_and(|delay| state.time_idle >= delay) => state.idle_angles,
        (None, _) => return,
    };
    turn_towards(turret, state, wanted, dt);
}

#[inline]
fn turn_towards(turret: &TurretSettings, state: &mut TurretState, wanted: Angles, dt: f32) {
    let mut angles = turret.traverse.swing(state.angles, wanted, dt);
    if !turret.rig.can_pitch() {
        angles.pitch = 0.0;
    }
    state.angles = angles;
}

fn fire_order<'a>(
    turret: &'a TurretSettings,
    state: &'a TurretState,
    decision: &Decision,
    shots_wanted: u32,
) -> FireOrder<'a> {
    let pose = turret.pose(state.angles);
    let order = TurretOrder {
        node: turret.node,
        pose,
        shots_wanted,
        takes_turns: decision.is_threatening
            && state.gunner.is_none()
            && decision.weapons.count > 1,
        kinds: turret.kinds,
        avoids_overkill: turret.targeting.avoid_overkill,
        state,
    };
    FireOrder {
        side: turret.side,
        space: turret.space,
        mount_velocity: turret.mount_velocity,
        pivot: pose.pivot(),
        turret: Some(order),
    }
}

/// Ends the step: sets the status, passes the turn to the next weapon, and tells the battlefield
/// whom the turret is aiming at.
fn finish(
    turret: &TurretSettings,
    state: &mut TurretState,
    decision: &Decision,
    has_fired: bool,
    battlefield: &mut Battlefield,
    dt: f32,
) {
    state.status = match decision.clearance {
        _ if has_fired => TurretStatus::Firing,
        _ if decision.weapons.count == 0 => TurretStatus::Unarmed,
        Err(reason) => reason,
        Ok(_) if decision.weapons.has_rounds => TurretStatus::Reloading,
        Ok(_) => TurretStatus::OutOfAmmo,
    };
    if decision.aimed_weapon as u32 != state.next_weapon || state.turn_left <= 0.0 {
        state.turn_left = TURN_SECONDS;
    }
    // A weapon's turn does not run while the turret lines up for it, and ends if it cannot fire.
    match decision.clearance {
        Err(TurretStatus::Turning | TurretStatus::Locking) => {}
        Err(_) => state.turn_left = 0.0,
        Ok(_) => state.turn_left -= dt,
    }
    state.next_weapon = decision.aimed_weapon as u32 + u32::from(state.turn_left <= 0.0);
    state.target.end_step(dt);
    if decision.is_threatening {
        battlefield.incoming.aim_at(state.target.node);
    }
    let rate = (dt / turret.targeting.search_interval).min(1.0);
    let work = if state.gunner.is_some() { 0 } else { state.search_work.unwrap_or(0) };
    battlefield.searches.turrets.record(rate, work, decision.has_searched);
}
