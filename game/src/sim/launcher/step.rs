//! A launcher's tick: run the timers, and turn each shot that is due into a launch request.

use super::{
    fire_control::{FireControl, ScheduledShot, Trigger},
    order_queue::OrderedTarget,
};
use crate::{
    orders::Refusal,
    settings::{
        declare::prelude::*,
        firing::{Firing, Formation, Sharing},
        seeker::Seeker,
        side::Kinds,
    },
    sim::{
        battlefield::{
            actors::{KindFilter, Relation, ShooterSide},
            incoming::RocketKind,
            search::FieldOfView,
            Battlefield,
        },
        node_map::NodeHandle,
        random::derive_seed,
        rig::MountedMuzzle,
        rocket::launch::{Departure, LaunchOrigin, LaunchRequest, LaunchTarget, SalvoPlace},
        tracked_target::TargetPart,
        weapon::{FireOrder, Shot, ShotKind, TurretOrder},
    },
};

/// A view of a Launcher script's settings.
pub struct LauncherSettings<'a> {
    pub node: NodeHandle,
    pub firing: &'a Firing,
    pub formation: &'a Formation,
    /// Rockets leave from these in turn.
    pub muzzles: &'a [MountedMuzzle],
    /// Of one rocket.
    pub damage: f32,
    /// The rocket's seeker, and the kinds of target that the rocket's prefab seeks.
    pub seeker: Option<(&'a Seeker, &'a Kinds)>,
    pub rocket_kind: RocketKind,
}

#[derive(Debug, Default, Clone)]
pub struct LauncherState {
    pub control: FireControl,
    /// The game is holding the trigger.
    pub is_trigger_held: bool,
    /// Set only in games that were saved with no order queue.
    ordered_target: NodeHandle,
    pub seed: Option<u64>,
}

save_flattened!(LauncherState {
    control: "Control",
    is_trigger_held: "IsTriggerHeld",
    ordered_target: "OrderedTarget",
    seed: "Seed",
});

impl LauncherState {
    /// Call before the first tick.
    pub fn adopt_saved_order(&mut self) {
        self.control.adopt_saved_order(std::mem::take(&mut self.ordered_target));
    }

    /// Runs the timers for a tick in which nothing is to be fired.
    pub fn wait(&mut self, firing: &Firing, dt: f32) {
        self.control.advance(firing, Trigger::default(), dt, |_| {});
    }

    /// Refuses the queued orders whose targets have gone. `exists` says whether a node is still there.
    #[inline]
    pub fn refuse_lost_targets(
        &mut self,
        field: &Battlefield,
        exists: impl Fn(NodeHandle) -> bool,
    ) {
        self.control.orders.refuse(|order, target| {
            let is_lost = || {
                field
                    .actors
                    .target(target)
                    .map_or_else(|| !exists(target), |it| !it.can_be_locked())
            };
            (order.is_queued() && target.is_some() && is_lost()).then_some(Refusal::TargetGone)
        });
    }

    fn is_due(&self, firing: &Firing, dt: f32) -> bool {
        self.control.time_until_ready(firing).is_some_and(|wait| wait < dt)
    }

    /// Whether the game wants the launcher to fire, whatever a turret says.
    pub fn is_triggered(&self) -> bool {
        self.is_trigger_held || self.control.is_committed()
    }
}

/// The muzzle for the shot that has had `serial` shots before it.
pub fn muzzle_for(muzzles: &[MountedMuzzle], serial: u64) -> Option<&MountedMuzzle> {
    muzzles.get(serial.checked_rem(muzzles.len() as u64)? as usize)
}

#[inline]
pub fn step(
    launcher: &LauncherSettings,
    state: &mut LauncherState,
    order: &FireOrder,
    field: &Battlefield,
    dt: f32,
) -> Vec<Shot> {
    let shots_wanted = order.turret.as_ref().map_or(0, |turret| turret.shots_wanted);
    let room = Some(field.incoming.room_for(launcher.rocket_kind));
    let trigger = if state.is_trigger_held {
        Trigger { held: true, limit: None, room }
    } else {
        Trigger { held: shots_wanted > 0, limit: Some(shots_wanted), room }
    };
    if state.control.orders.waiting() > 0 && state.is_due(launcher.firing, dt) {
        refuse_unseen_targets(launcher, state, order, field);
    }

    let seed = state.seed.unwrap_or_default();
    let mut targets = SalvoTargets { launcher, order, field, sent: Vec::new() };
    let mut shots = Vec::new();
    state.control.advance(launcher.firing, trigger, dt, |scheduled| {
        shots.extend(shot(launcher, order, scheduled, seed, targets.next(scheduled.target)));
    });
    shots
}

/// The first shot of a salvo that was ordered at `target` now, whether or not one is ready.
pub fn next_shot(
    launcher: &LauncherSettings,
    state: &LauncherState,
    order: &FireOrder,
    field: &Battlefield,
    target: NodeHandle,
) -> Option<Shot> {
    let target = OrderedTarget { node: target, is_within_seeker: false };
    let (serial, count) = (state.control.shots_fired(), *launcher.firing.salvo);
    let scheduled = ScheduledShot { at: 0.0, index: 0, serial, count, target };
    let target = SalvoTargets { launcher, order, field, sent: Vec::new() }.next(target);
    shot(launcher, order, scheduled, state.seed.unwrap_or_default(), target)
}

/// Refuses the orders that ask for a lock of the seeker's own, if the seeker could not have one.
#[cold]
fn refuse_unseen_targets(
    launcher: &LauncherSettings,
    state: &mut LauncherState,
    order: &FireOrder,
    field: &Battlefield,
) {
    let muzzle = muzzle_for(launcher.muzzles, state.control.shots_fired());
    let (Some(muzzle), Some((seeker, kinds))) =
        (muzzle.and_then(|it| order.place(it)), launcher.seeker)
    else {
        return;
    };
    let view = FieldOfView {
        position: order.space.flatten(muzzle.position),
        heading: muzzle.heading,
        cone: *seeker.cone,
        range: *seeker.range,
    };
    let kinds = KindFilter::of(order.turret.as_ref().map_or(kinds, |turret| turret.kinds));
    let can_lock = |target| {
        field.actors.target(target).is_some_and(|actor| {
            actor.can_be_locked()
                && actor.relation(ShooterSide::of(order.side)) == Relation::Enemy
                && kinds.accepts(actor.kind())
                && view.contains(order.space.flatten(actor.motion.position))
        })
    };
    state.control.orders.refuse(|order, target| {
        let is_unseen = order.is_within_seeker() && target.is_some() && !can_lock(target);
        is_unseen.then_some(Refusal::SeekerCannotLock)
    });
}

/// None if the muzzle has no direction.
fn shot(
    launcher: &LauncherSettings,
    order: &FireOrder,
    scheduled: ScheduledShot,
    launcher_seed: u64,
    target: LaunchTarget,
) -> Option<Shot> {
    let muzzle = order.place(muzzle_for(launcher.muzzles, scheduled.serial)?)?;
    let (formation, space) = (launcher.formation, order.space);
    let seed = derive_seed(launcher_seed, scheduled.serial);
    let heading = formation.heading(muzzle.heading, scheduled.index, scheduled.count, space);
    let heading = formation.scatter(heading, seed, space);
    let origin = LaunchOrigin {
        launcher: launcher.node,
        turret: order.turret.as_ref().map_or(NodeHandle::NONE, |turret| turret.node),
        shooter: order.shooter,
        ..LaunchOrigin::default()
    };
    let ScheduledShot { serial, index, count, .. } = scheduled;
    let salvo = (count > 1).then(|| SalvoPlace {
        id: derive_seed(launcher_seed, serial.wrapping_sub(index.into())),
        index,
        count,
        until_last: *launcher.firing.salvo_gap * count.saturating_sub(index + 1) as f32,
    });
    let departure = Departure {
        delay: scheduled.at,
        space: Some(space),
        seed: Some(seed),
        velocity: order.mount_velocity,
        pivot: Some(order.pivot),
        salvo,
        axis: (heading != muzzle.heading).then_some(muzzle.heading),
        ..Departure::default()
    };
    let launch = LaunchRequest { origin, departure, position: muzzle.position, heading, target };
    Some(Shot { muzzle, starts_salvo: scheduled.index == 0, kind: ShotKind::Launch(launch) })
}

/// Chooses a target for each rocket that is fired in one tick.
struct SalvoTargets<'a> {
    launcher: &'a LauncherSettings<'a>,
    order: &'a FireOrder<'a>,
    field: &'a Battlefield,
    /// Rockets given to each of the turret's candidates, which the battlefield does not show yet.
    sent: Vec<u32>,
}

impl SalvoTargets<'_> {
    fn next(&mut self, ordered: OrderedTarget) -> LaunchTarget {
        if ordered.node.is_some() {
            let part = TargetPart { node: ordered.node, ..TargetPart::default() };
            return if ordered.is_within_seeker {
                LaunchTarget::Chosen(part)
            } else {
                LaunchTarget::Ordered(part)
            };
        }
        let spreads = *self.launcher.formation.sharing == Sharing::Spread;
        let seeker_choice = if spreads { LaunchTarget::LeastChased } else { LaunchTarget::Any };
        let Some(turret) = &self.order.turret else {
            return seeker_choice;
        };

        if let Some(point) = turret.point {
            LaunchTarget::Point(point)
        } else if turret.target.node.is_none() {
            seeker_choice
        } else if turret.is_ordered {
            LaunchTarget::Ordered(turret.target)
        } else if spreads {
            LaunchTarget::Chosen(self.take_least_chased(turret).unwrap_or(turret.target))
        } else {
            LaunchTarget::Chosen(turret.target)
        }
    }

    fn take_least_chased(&mut self, turret: &TurretOrder) -> Option<TargetPart> {
        let (incoming, team) = (&self.field.incoming, *self.order.side.team);
        self.sent.resize(turret.candidates.len(), 0);
        let chasers = |index: usize| {
            let (target, sent) =
                (self.field.actors.get(turret.candidates[index].node)?, self.sent[index]);
            let health_left = incoming.health_left(target, team).filter(|_| turret.avoids_overkill);
            let will_die =
                health_left.is_some_and(|left| left <= sent as f32 * self.launcher.damage);
            let is_wanted =
                target.can_be_locked() && incoming.chasers_allowed(target) > sent && !will_die;
            is_wanted.then(|| (incoming.sent_by(team, target.node).rockets + sent, index))
        };
        let (_, index) = (0..turret.candidates.len()).filter_map(chasers).min()?;
        self.sent[index] += 1;
        Some(turret.candidates[index])
    }
}
