//! A launcher's tick: run the timers, and turn each shot that is due into a launch request.

use super::fire_control::{FireControl, ScheduledShot, Trigger};
use crate::{
    settings::{
        declare::prelude::*,
        firing::{Firing, Formation, Sharing},
    },
    sim::{
        battlefield::Battlefield,
        node_map::NodeHandle,
        random::derive_seed,
        rig::MountedMuzzle,
        rocket::launch::{LaunchOrigin, LaunchRequest, LaunchTarget},
        tracked_target::TargetPart,
        weapon::{FireOrder, Shot, TurretOrder},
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
}

#[derive(Debug, Default, Clone)]
pub struct LauncherState {
    pub control: FireControl,
    /// The game is holding the trigger.
    pub is_trigger_held: bool,
    /// Whom the salvo that the game asked for goes after.
    pub ordered_target: NodeHandle,
    pub seed: Option<u64>,
}

save_flattened!(LauncherState {
    control: "Control",
    is_trigger_held: "IsTriggerHeld",
    ordered_target: "OrderedTarget",
    seed: "Seed",
});

impl LauncherState {
    /// Asks for one salvo on the next tick, at a node or at whatever the rockets find.
    pub fn fire_at(&mut self, target: NodeHandle) {
        self.control.pull();
        if !self.control.is_mid_salvo() {
            self.ordered_target = target;
        }
    }

    /// Runs the timers for a tick in which nothing is to be fired.
    pub fn wait(&mut self, firing: &Firing, dt: f32) {
        self.control.advance(firing, Trigger::default(), dt, |_| {});
        self.forget_finished_order();
    }

    fn forget_finished_order(&mut self) {
        if !self.control.is_mid_salvo() {
            self.ordered_target = NodeHandle::NONE;
        }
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
    let trigger = if state.is_trigger_held {
        Trigger { held: true, limit: None }
    } else {
        Trigger { held: shots_wanted > 0, limit: Some(shots_wanted) }
    };

    let (ordered_target, seed) = (state.ordered_target, state.seed.unwrap_or_default());
    let mut targets = SalvoTargets { launcher, order, field, ordered_target, sent: Vec::new() };
    let mut shots = Vec::new();
    state.control.advance(launcher.firing, trigger, dt, |scheduled| {
        shots.extend(shot(launcher, order, scheduled, seed, targets.next()));
    });
    state.forget_finished_order();
    shots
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
    let heading = formation.heading(muzzle.heading, scheduled.index, *launcher.firing.salvo, space);
    let heading = formation.scatter(heading, seed, space);
    let origin = LaunchOrigin {
        launcher: launcher.node,
        turret: order.turret.as_ref().map_or(NodeHandle::NONE, |turret| turret.node),
        shooter: order.shooter,
        delay: scheduled.at,
        space: Some(space),
        seed: Some(seed),
        velocity: order.mount_velocity,
        pivot: Some(order.pivot),
        axis: (heading != muzzle.heading).then_some(muzzle.heading),
        ..LaunchOrigin::default()
    };
    let launch = LaunchRequest { origin, position: muzzle.position, heading, target };
    Some(Shot { muzzle, starts_salvo: scheduled.index == 0, launch })
}

/// Chooses a target for each rocket that is fired in one tick.
struct SalvoTargets<'a> {
    launcher: &'a LauncherSettings<'a>,
    order: &'a FireOrder<'a>,
    field: &'a Battlefield,
    ordered_target: NodeHandle,
    /// Rockets given to each of the turret's candidates, which the battlefield does not show yet.
    sent: Vec<u32>,
}

impl SalvoTargets<'_> {
    fn next(&mut self) -> LaunchTarget {
        if self.ordered_target.is_some() {
            return LaunchTarget::Ordered(TargetPart {
                node: self.ordered_target,
                ..Default::default()
            });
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
