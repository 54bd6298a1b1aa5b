//! Whether each of a turret's weapons may fire along its aim, and how many shots.

use super::{
    aim::{Aim, AimSolver},
    selection::TargetSelector,
    state::{TurretSettings, TurretState, TurretStatus},
};
use crate::sim::{battlefield::Battlefield, tracked_target::TargetState, weapon::station::Station};

/// The seconds of flight of a shot that may be fired, or why none may be.
pub type Clearance = Result<f32, TurretStatus>;

/// What a turret found and decided in one step.
pub struct Decision {
    pub target: Option<TargetState>,
    /// The weapon that the turret aimed for, by its index, and whether that weapon may fire.
    pub aimed_weapon: usize,
    pub clearance: Clearance,
    pub is_locked: bool,
    pub is_threatening: bool,
    pub has_searched: bool,
    /// Set for a manned turret.
    pub is_trigger_pulled: Option<bool>,
    pub weapons: Armament,
}

/// A turret's armed weapons, taken together.
#[derive(Default, Clone, Copy)]
pub struct Armament {
    pub count: usize,
    pub has_rounds: bool,
    pub only_launches: bool,
    pub spreads: bool,
    pub is_spreading_a_salvo: bool,
    /// The widest.
    pub blast_radius: f32,
}

/// The cap on rockets has no status of its own. [`may_fire`] gives this one for nothing else.
pub const AT_ROCKET_CAP: TurretStatus = TurretStatus::Reloading;

/// The decision to fire: whether one weapon is clear to fire along an aim, or why not. The weapon's
/// own step then waits for its timers. A trigger that the game holds fires whatever this says.
pub fn may_fire(
    state: &TurretState,
    decision: &Decision,
    selector: &TargetSelector,
    solver: &AimSolver,
    aim: &Aim,
    battlefield: &Battlefield,
    dt: f32,
) -> Clearance {
    let target = decision.target.as_ref().ok_or(state.idle_reason)?;
    let is_due = solver.stats.is_due(dt);
    if let Some(refusal) = aim.refusal {
        return Err(refusal);
    }
    let enemy = battlefield.actors.get(state.target.node).filter(|_| !state.is_ordered);
    if is_due && enemy.is_some_and(|enemy| selector.forecast(solver.weapon, enemy).is_futile) {
        return Err(TurretStatus::CannotHurt);
    }
    if !solver.is_lined_up(target, aim) {
        return Err(TurretStatus::Turning);
    }
    if state.is_holding_fire {
        return Err(TurretStatus::HoldingFire);
    }
    if !decision.is_locked {
        return Err(TurretStatus::Locking);
    }
    if is_due
        && solver.stats.rocket_kind.is_some_and(|kind| battlefield.incoming.room_for(kind) == 0)
    {
        return Err(AT_ROCKET_CAP);
    }
    let flight = aim.solution.seconds;
    if shots_wanted(state, selector, solver.weapon, flight, battlefield) == 0 {
        return Err(TurretStatus::AllCovered);
    }
    // A sight ray is expensive, so cast it only when the weapon is ready to fire.
    if !is_due {
        return Ok(flight);
    }
    selector
        .line_of_fire(solver, state.target.node, target)
        .obstruction(aim)
        .map_or(Ok(flight), Err)
}

/// How many shots of a weapon are worth firing, given those that are already on their way.
fn shots_wanted(
    state: &TurretState,
    selector: &TargetSelector,
    weapon: &Station,
    flight: f32,
    battlefield: &Battlefield,
) -> u32 {
    let are_rockets = weapon.stats.rocket_kind.is_some();
    let own_flight = (state.idle_reason == TurretStatus::AllCovered).then_some(flight);
    let needed = |node| {
        let target = battlefield.actors.get(node);
        target.map_or(0, |target| selector.shots_needed(target, weapon, own_flight))
    };
    if state.is_ordered {
        match battlefield.actors.get(state.target.node) {
            Some(target) if are_rockets => battlefield.incoming.chasers_allowed(target),
            _ => u32::MAX,
        }
    } else if weapon.stats.spreads && !state.candidates.is_empty() {
        state.candidates.iter().map(|part| needed(part.node)).fold(0, u32::saturating_add)
    } else {
        needed(state.target.node)
    }
}

/// How many shots the weapon at `index` is clear to fire now.
pub fn shots_cleared(
    turret: &TurretSettings,
    state: &TurretState,
    decision: &Decision,
    index: usize,
    weapon: &Station,
    battlefield: &Battlefield,
) -> u32 {
    let dt = battlefield.clock.dt;
    if !weapon.stats.is_due(dt) {
        return 0;
    }
    if let Some(is_pulled) = decision.is_trigger_pulled {
        return if is_pulled { u32::MAX } else { 0 };
    }
    let Some(target) = decision.target else {
        return 0;
    };
    let only_launches = decision.weapons.only_launches;
    let selector = TargetSelector::new(turret, battlefield, state.target.node, only_launches);
    let clearance = if index == decision.aimed_weapon {
        decision.clearance
    } else {
        let solver = AimSolver::new(turret, weapon, state.angles, dt);
        let aim = selector.line_of_fire(&solver, state.target.node, &target).aim();
        may_fire(state, decision, &selector, &solver, &aim, battlefield, dt)
    };
    clearance.map_or(0, |flight| shots_wanted(state, &selector, weapon, flight, battlefield))
}
