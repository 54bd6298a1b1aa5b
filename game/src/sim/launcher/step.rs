//! A launcher's step: run the timers, and turn each shot that is due into a launch request.

use super::{
    fire_control::{FireControl, Gun, ScheduledShot, Trigger},
    order_queue::OrderedTarget,
};
use crate::{
    api::{events::EventKind, orders::Refusal},
    settings::firing::{FiringSpec, FormationSpec, Sharing, Trajectory},
    sim::{
        action::Action,
        battlefield::{actor::Actor, hunter::Hunter, search::FieldOfView, viewer::Viewer},
        geometry::{unit, Vec3},
        heat::HeatState,
        hit::forecast::health_after_fire,
        launch_target::{LaunchTarget, TargetPart},
        launcher::ballistics::{farthest_towards, AimProblem},
        motion::Motion,
        node_map::NodeHandle,
        random::derive_seed,
        rig::Muzzle,
        rocket::{
            launch::{Departure, LaunchOrigin, LaunchRequest, SalvoPlace},
            spec::RocketSpec,
        },
        weapon::{
            context::WeaponContext,
            station::{FireOrder, TurretOrder},
        },
    },
};
use fyrox::core::visitor::prelude::*;

/// A view of a Launcher script's settings.
pub struct LauncherSettings<'a> {
    pub firing: FiringSpec,
    pub formation: FormationSpec,
    /// With the launcher's overrides.
    pub rocket: &'a RocketSpec,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct LauncherState {
    pub control: FireControl,
    /// The game is holding the trigger.
    pub is_trigger_held: bool,
    pub seed: Option<u64>,
    pub heat: HeatState,
    /// Degrees by which Formation > Spin has turned the latest salvo.
    pub turn: f32,
}

/// One rocket that is to leave.
#[derive(Debug, Clone, Copy)]
pub struct Shot {
    pub muzzle: Muzzle,
    pub request: LaunchRequest,
}

impl LauncherState {
    /// Whether the game wants the launcher to fire, whatever a turret says.
    pub fn is_triggered(&self) -> bool {
        self.is_trigger_held || self.control.is_committed()
    }

    /// Seconds until a held trigger would fire, or start to spin up.
    #[inline]
    pub fn time_until_ready(&self, firing: &FiringSpec) -> Option<f32> {
        let wait = self.control.time_until_ready(firing)?;
        let is_gated = firing.heat_timing().is_some() && !self.control.is_mid_salvo();
        Some(if is_gated { wait.max(self.heat.until_ready) } else { wait })
    }

    /// Runs the heat for a step. Returns the seconds into it at which a salvo may start, which may be never.
    fn run_heat(&mut self, firing: &FiringSpec, is_held: bool, context: &WeaponContext) -> f32 {
        let Some(timing) = firing.heat_timing() else {
            return 0.0;
        };
        let is_wanted = (is_held || self.control.orders.waiting() > 0)
            && self.control.can_start_salvo(firing, context.dt)
            && !context.is_stunned();
        if context.takes_turns() || self.control.is_mid_salvo() {
            self.heat.stay_warm();
        }
        let mut first = f32::INFINITY;
        let wanted = if is_wanted { u32::MAX } else { 0 };
        self.heat.advance(&timing, wanted, context.dt, |at, _| first = first.min(at));
        first
    }

    /// Tells the game of refused orders and of reloads. Call it at the end of every step.
    pub fn announce(&mut self, firing: &FiringSpec, context: &mut WeaponContext) {
        let launcher = context.node();
        for order in self.control.orders.take_refusals() {
            context.emit(0.0, EventKind::OrderRefused { launcher, order });
        }
        let (has_reloaded, has_started) = self.control.take_reload_news(firing);
        if has_reloaded {
            context.emit(0.0, EventKind::Reloaded { launcher });
        }
        if has_started {
            context.emit(0.0, EventKind::ReloadStarted { launcher });
        }
        if std::mem::take(&mut self.control.was_held_by_cap) {
            context.actions.push(Action::HeldByCap);
        }
    }
}

#[inline]
pub fn step(
    launcher: &LauncherSettings,
    state: &mut LauncherState,
    context: &WeaponContext,
) -> Vec<Shot> {
    if state.control.orders.waiting() > 0 {
        refuse_hopeless_orders(launcher, state, context);
    }
    let room = Some(context.battlefield().incoming.room_for(launcher.rocket.source.kind));
    let held = state.is_trigger_held || context.shots_wanted() > 0;
    let trigger = Trigger {
        held,
        limit: (!state.is_trigger_held).then(|| context.shots_wanted()),
        room,
        first_salvo_at: state.run_heat(&launcher.firing, held, context),
        is_stunned: context.is_stunned(),
    };
    let mut salvo = Salvo::new(launcher, state, context);
    state.control.advance(&launcher.firing, trigger, context.dt, &mut salvo);
    state.turn = salvo.turn;
    salvo.shots
}

/// The first shot of a salvo that was ordered at `target` now, whether or not one is ready.
pub fn next_shot(
    launcher: &LauncherSettings,
    state: &LauncherState,
    context: &WeaponContext,
    target: NodeHandle,
) -> Option<Shot> {
    let mut salvo = Salvo::new(launcher, state, context);
    salvo.fire(ScheduledShot {
        at: 0.0,
        index: 0,
        serial: state.control.shots_fired(),
        count: launcher.firing.salvo,
        target: OrderedTarget { node: target, ..OrderedTarget::default() },
    });
    salvo.shots.pop()
}

/// Refuses the queued orders whose targets have gone, and the orders that ask for a lock of the
/// seeker's own which the seeker could not have.
#[cold]
fn refuse_hopeless_orders(
    launcher: &LauncherSettings,
    state: &mut LauncherState,
    context: &WeaponContext,
) {
    let actors = &context.battlefield().actors;
    let wait = state.control.time_until_ready(&launcher.firing);
    let is_due = wait.is_some_and(|wait| wait < context.dt);
    state.control.orders.refuse(|order, target| {
        if target.is_none() {
            return None;
        }
        let actor = actors.target(target);
        let is_gone = match actor {
            Some(actor) => !actor.can_be_locked(),
            None => context.host.locate(target).is_none(),
        };
        if order.is_queued() && is_gone {
            Some(Refusal::TargetGone)
        } else if actor.is_some_and(|actor| actor.target().max_chasers == Some(0)) {
            Some(Refusal::TooManyChasers)
        } else if order.is_within_seeker() && is_due && !can_lock(launcher.rocket, context, target)
        {
            Some(Refusal::SeekerCannotLock)
        } else if is_due
            && actor
                .zip(order.sight_mask())
                .is_some_and(|(actor, mask)| is_hidden(context, actor, mask))
        {
            Some(Refusal::NoLineOfSight)
        } else {
            None
        }
    });
}

/// Whether scenery keeps the launcher's rockets from a target.
fn is_hidden(context: &WeaponContext, target: &Actor, sight_mask: u32) -> bool {
    let FireOrder { side, space, pivot, .. } = *context.order;
    let eye = space.flatten(pivot);
    let shooter = context.shooter();
    let viewer = Viewer { space, eye, side, sight_mask, shooter, hinge: NodeHandle::NONE };
    !context.station.stats.goes_round && !viewer.sees(context.battlefield(), target)
}

/// Whether a rocket's seeker could take a target from the muzzle.
fn can_lock(rocket: &RocketSpec, context: &WeaponContext, target: NodeHandle) -> bool {
    let actors = &context.battlefield().actors;
    let Some((muzzle, target)) = context.muzzle().zip(actors.target(target)) else {
        return false;
    };
    let order = context.order;
    let position = order.space.flatten(muzzle.position);
    let hunter = Hunter {
        node: context.node(),
        shooter: context.shooter(),
        side: order.side,
        kinds: order.turret.map_or(rocket.kinds, |turret| turret.kinds),
        space: order.space,
        position,
        current: NodeHandle::NONE,
    };
    let view = FieldOfView {
        position,
        heading: muzzle.heading,
        cone: rocket.seeker.cone,
        range: rocket.seeker.range,
    };
    hunter.may_take(actors, target) && view.contains(order.space.flatten(target.motion.position))
}

/// The rockets that leave in one step.
struct Salvo<'a> {
    launcher: &'a LauncherSettings<'a>,
    context: &'a WeaponContext<'a>,
    seed: u64,
    turn: f32,
    /// The battlefield does not show these yet.
    shots: Vec<Shot>,
    /// How many of them go for each target.
    sent: Vec<(NodeHandle, u32)>,
}

impl Gun for Salvo<'_> {
    fn may_chase(&self, target: NodeHandle) -> bool {
        let battlefield = self.context.battlefield();
        let target = battlefield.actors.target(target);
        target.is_none_or(|target| {
            battlefield.incoming.chasers_allowed(target) > self.sent_at(target.node)
        })
    }

    /// A muzzle with no direction fires nothing.
    fn fire(&mut self, scheduled: ScheduledShot) {
        let ScheduledShot { serial, index, count, .. } = scheduled;
        let WeaponContext { station, order, .. } = *self.context;
        let Some(muzzle) = station.muzzle(serial as usize).and_then(|muzzle| order.place(muzzle))
        else {
            return;
        };
        let formation = &self.launcher.formation;
        let seed = derive_seed(self.seed, serial);
        if index == 0 && serial > 0 {
            self.turn =
                if formation.spin == 0.0 { 0.0 } else { (self.turn + formation.spin) % 360.0 };
        }
        let line = self.line_to(scheduled.target, muzzle).unwrap_or(muzzle.heading);
        let heading = formation.heading(line, index, count, self.turn, order.space);
        let heading = formation.scatter(heading, seed, order.space);
        let salvo = (count > 1).then(|| SalvoPlace {
            id: derive_seed(self.seed, serial.wrapping_sub(index.into())),
            index,
            count,
            until_last: self.launcher.firing.salvo_gap * count.saturating_sub(index + 1) as f32,
        });
        let request = LaunchRequest {
            origin: LaunchOrigin {
                launcher: station.node,
                turret: order.turret.map_or(NodeHandle::NONE, |turret| turret.node),
                shooter: station.shooter,
                ..LaunchOrigin::default()
            },
            departure: Departure {
                position: muzzle.position,
                heading,
                delay: scheduled.at,
                space: Some(order.space),
                seed: Some(seed),
                velocity: order.mount_velocity,
                pivot: Some(order.pivot),
                salvo,
                axis: (heading != line).then_some(line),
                ..Departure::default()
            },
            team: Some(order.side.team),
            target: self.target_for(scheduled.target),
        };
        let target = request.target.node();
        match self.sent.iter_mut().find(|(node, _)| *node == target) {
            Some((_, sent)) => *sent += 1,
            None => self.sent.push((target, 1)),
        }
        self.shots.push(Shot { muzzle, request });
    }
}

impl<'a> Salvo<'a> {
    fn new(
        launcher: &'a LauncherSettings,
        state: &LauncherState,
        context: &'a WeaponContext,
    ) -> Self {
        let seed = state.seed.unwrap_or(context.seed());
        Self { launcher, context, seed, turn: state.turn, shots: Vec::new(), sent: Vec::new() }
    }

    fn sent_at(&self, target: NodeHandle) -> u32 {
        self.sent.iter().find(|(node, _)| *node == target).map_or(0, |(_, sent)| *sent)
    }

    /// The way to send an unguided rocket at an ordered point, if no turret aims the launcher.
    fn line_to(&self, ordered: OrderedTarget, muzzle: Muzzle) -> Option<Vec3> {
        let WeaponContext { station, order, .. } = *self.context;
        let Some(LaunchTarget::Point(point)) = ordered.mark else {
            return None;
        };
        if order.turret.is_some() || station.is_guided() {
            return None;
        }
        let from = order.space.flatten(muzzle.position);
        let solve = |point| {
            station.stats.solve(&AimProblem {
                muzzle: from,
                target: Motion::still(order.space.flatten(point)),
                mount_velocity: order.space.flatten(order.mount_velocity),
                lead: 1.0,
                is_high: station.trajectory() == Trajectory::High,
            })
        };
        let point = farthest_towards(from, point, |point| solve(point).is_some());
        unit(solve(point)?.aim_point - from)
    }

    fn target_for(&self, ordered: OrderedTarget) -> LaunchTarget {
        if let Some(mark) = ordered.mark {
            return mark;
        }
        if ordered.node.is_some() {
            let part = TargetPart { node: ordered.node, ..TargetPart::default() };
            return if ordered.is_within_seeker {
                LaunchTarget::Chosen(part)
            } else {
                LaunchTarget::Ordered(part)
            };
        }
        let spreads = self.launcher.formation.sharing == Sharing::Spread;
        let seeker_choice = if spreads { LaunchTarget::LeastChased } else { LaunchTarget::Any };
        let Some(turret) = &self.context.order.turret else {
            return seeker_choice;
        };

        if let Some(point) = turret.state.point_for(&self.context.station.stats) {
            return point;
        }
        let mut part = turret.state.aimed_part();
        if spreads && !turret.state.is_ordered {
            part = self.least_chased(turret).unwrap_or(part);
        }
        if turret.state.target.node.is_none() || !self.may_chase(part.node) {
            seeker_choice
        } else {
            turret.state.launch_target(part)
        }
    }

    fn least_chased(&self, turret: &TurretOrder) -> Option<TargetPart> {
        let battlefield = self.context.battlefield();
        let team = self.context.team();
        let wanted = turret.state.candidates.iter().filter_map(|part| {
            let target = battlefield.actors.get(part.node)?;
            let sent = self.sent_at(part.node);
            let FireOrder { side, space, pivot, .. } = *self.context.order;
            let will_die = turret.avoids_overkill
                && health_after_fire(battlefield, target, side, space, f32::INFINITY).is_some_and(
                    |left| {
                        let each =
                            self.context.station.forecast(battlefield, target, side, space, pivot);
                        left <= sent as f32
                            * each.sure_damage
                            * battlefield.incoming.uptake.share_of(target)
                    },
                );
            let is_wanted = target.can_be_locked() && self.may_chase(part.node) && !will_die;
            is_wanted.then(|| (battlefield.incoming.chasers(team, part.node) + sent, *part))
        });
        wanted.min_by_key(|(chasers, _)| *chasers).map(|(_, part)| part)
    }
}
