//! One rocket from its launch to its end. Every host launches, commands, hurts and steps a rocket
//! through this type, and only shows the result.

use super::{
    boundary::keep_within,
    correction,
    cruise::cruise,
    ending::{self, Finish},
    launch::LaunchRequest,
    motor::MotorPhase,
    orders,
    prediction::expected_damage,
    seeker::search_request,
    spec::RocketSpec,
    state::{RocketState, Stage},
    step::Step,
    take_off,
};
use crate::{
    api::{
        commands::RocketCommand,
        events::EventKind,
        messages::{Cause, Damage, Died, Ending, Outcome},
        snapshot::RocketSnapshot,
    },
    settings::plain::Prefab,
    sim::{
        action::Action,
        battlefield::{
            actor::{ActorInfo, TargetInfo},
            incoming::{ExpectedBlast, ExpectedDamage},
            Battlefield,
        },
        geometry::{Pose, Space, Vec3},
        health,
        launch_target::Guide,
        motion::Motion,
        node_map::NodeHandle,
        rocket::{
            collision::TimeOffset, prediction::expected_blast, server_link::ServerEnding,
            warhead::sure_damage,
        },
        tracking::Sighting,
    },
};
use fyrox::core::visitor::prelude::*;
use std::sync::Arc;

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct LiveRocket {
    /// A host reads this again after loading.
    #[visit(skip)]
    pub spec: Arc<RocketSpec>,
    pub state: RocketState,
}

impl LiveRocket {
    /// A rocket that is to [`take_off`](Self::take_off) once its host has given it an id. None if
    /// the request is not finite, or has no direction.
    pub fn launch(spec: Arc<RocketSpec>, request: &LaunchRequest) -> Option<Self> {
        let state = take_off::launched(&spec, request)?;
        Some(Self { spec, state })
    }

    /// Counts a rocket that has just been launched, so that the next shot allows for it.
    pub fn report_launch(&self, battlefield: &mut Battlefield) {
        let Self { spec, state } = self;
        let target = state.lock.target.node;
        let actor = battlefield.actors.get(target);
        let distance = actor.map_or(0.0, |target| {
            state.flight.space.flatten(target.motion.position - state.flight.position).norm()
        });
        let sure = actor.and_then(|target| sure_damage(spec, state, battlefield, target));
        let expected = ExpectedDamage {
            target,
            team: state.team,
            damage: sure.unwrap_or(state.damage(spec)),
            time_to_impact: distance / spec.motor.speed.max(1e-6),
        };
        if let Some(blast) = expected_blast(spec, state, &expected) {
            if battlefield.incoming.expected_of(state.id).is_none() {
                battlefield.incoming.count_blast(blast);
            }
        }
        battlefield.incoming.report_now(state.id, expected);
    }

    /// The space that the rocket was fired in or that its prefab declares, if any.
    pub fn known_space(&self) -> Option<Space> {
        self.state.departure.as_ref().and_then(|departure| departure.space).or(self.spec.space)
    }

    /// Where the launch has put the rocket's node.
    pub fn launch_pose(&self, space: Space) -> Pose {
        take_off::launch_pose(&self.spec, &self.state, space)
    }

    /// Starts the flight from a pose of the rocket's node. `seed` is for a rocket that was given none.
    pub fn take_off(
        &mut self,
        battlefield: &Battlefield,
        space: Space,
        pose: Pose,
        seed: impl FnOnce() -> u64,
        actions: &mut Vec<Action>,
    ) {
        take_off::take_off(&self.spec, &mut self.state, battlefield, space, pose, seed, actions);
    }

    /// Whether the rocket has neither ended nor been told to vanish.
    #[inline]
    pub fn exists(&self) -> bool {
        let is_removed = self.state.orders.as_ref().is_some_and(|orders| orders.remove);
        self.state.stage != Stage::Ended && !is_removed
    }

    /// Whether the rocket exists, and has been launched or has taken off.
    #[inline]
    pub fn has_left(&self) -> bool {
        self.exists() && self.state.stage != Stage::Placed
    }

    #[inline]
    pub fn is_flying(&self) -> bool {
        self.state.stage == Stage::Flying
    }

    #[inline]
    pub fn has_ended(&self) -> bool {
        self.state.stage == Stage::Ended
    }

    /// Whether the rocket has yet to take its first step.
    #[inline]
    pub fn is_new(&self) -> bool {
        self.state.departure.is_some() || self.state.stage == Stage::Placed
    }

    #[inline]
    pub fn is_burning(&self) -> bool {
        self.is_flying()
            && self.state.rest().is_none()
            && self.spec.motor.phase(self.state.flight.age) == MotorPhase::Burning
    }

    #[inline]
    pub fn velocity(&self) -> Vec3 {
        self.state.velocity(&self.spec)
    }

    /// See [`RocketState::pose_before`].
    #[inline]
    pub fn pose_before(&self, seconds: f32) -> Pose {
        self.state.pose_before(&self.spec, seconds)
    }

    /// None once the rocket has ended, and for one that was placed until it has taken off.
    pub fn snapshot(&self) -> Option<RocketSnapshot> {
        self.has_left().then(|| orders::snapshot(&self.spec, &self.state))
    }

    /// False if the rocket has ended.
    pub fn command(&mut self, command: RocketCommand) -> bool {
        if !self.exists() {
            return false;
        }
        let Self { spec, state } = self;
        match command {
            RocketCommand::Chase(node) => state.chase(node),
            RocketCommand::ChasePoint(point) => state.chase_point(spec, point, Vec3::zeros()),
            RocketCommand::ChaseMovingPoint { point, velocity } => {
                state.chase_point(spec, point, velocity)
            }
            RocketCommand::FollowSpot(node) => state.follow(Guide { node, is_sight: false }),
            RocketCommand::RideSight(node) => state.follow(Guide { node, is_sight: true }),
            RocketCommand::JoinTeam(team) => state.team = team,
            RocketCommand::Parry { by, team } => orders::parry(spec, state, by, team),
            RocketCommand::Detonate => state.orders.get_or_insert_default().detonate = true,
            RocketCommand::Remove => state.orders.get_or_insert_default().remove = true,
            RocketCommand::Correct(snapshot) => {
                let waiting = &mut state.orders.get_or_insert_default().correction;
                let is_older = waiting.is_some_and(|other| snapshot.age < other.age);
                if !(is_older && state.origin.is_replica) {
                    *waiting = Some(snapshot);
                }
            }
            RocketCommand::End(Outcome { ending, position, normal, collider, .. }) => {
                let ending = ServerEnding { ending, position, normal, collider };
                state.orders.get_or_insert_default().ending = Some(ending);
            }
        }
        true
    }

    /// Carries out the orders that do not wait for the end of a pause. Call it after the take-off
    /// and before a step. True if a server has moved the rocket.
    #[inline]
    pub fn obey(
        &mut self,
        battlefield: &Battlefield,
        sighting: Option<&Sighting>,
        actions: &mut Vec<Action>,
    ) -> bool {
        let Some(mut orders) = self.state.orders.take() else {
            return false;
        };
        let correction = orders.correction.take();
        match &correction {
            // The server's ending outranks its snapshots.
            Some(_) if orders.ending.is_some() && self.state.origin.is_replica => {}
            Some(snapshot) if self.state.origin.is_replica => correction::hear(
                &self.spec,
                &mut self.state,
                snapshot,
                battlefield,
                sighting,
                actions,
            ),
            Some(snapshot) => orders::correct(&self.spec, &mut self.state, snapshot),
            None => {}
        }
        if self.has_ended() {
            return true;
        }
        if orders.remove {
            self.vanish(actions);
        } else if let Some(server) = &orders.ending {
            self.state.origin.is_replica = true;
            self.end(battlefield, Finish::from_server(&self.spec, &self.state, server), actions);
        } else if orders.detonate {
            self.state.orders = Some(orders);
        }
        correction.is_some()
    }

    /// Ends the rocket with no effect. One that is flying expires, and one that is not was never there.
    pub fn vanish(&mut self, actions: &mut Vec<Action>) {
        if self.is_flying() {
            ending::vanish(&self.spec, &mut self.state, 0.0, actions);
        }
        self.state.stage = Stage::Ended;
    }

    fn end(&mut self, battlefield: &Battlefield, finish: Finish, actions: &mut Vec<Action>) {
        ending::end(&self.spec, &mut self.state, battlefield, &finish, actions);
    }

    /// The node that the rocket is chasing, if the battlefield does not hold it. The host finds
    /// that node for [`step`](Self::step).
    #[inline]
    pub fn untracked_target(&self, battlefield: &Battlefield) -> Option<NodeHandle> {
        self.state.lock.target.untracked_node(battlefield)
    }

    /// Flies one step. Returns how much of the search budget that took. It only reads the
    /// battlefield, so many rockets can do this at once, and [`report`](Self::report) afterwards.
    #[inline(always)]
    pub fn step(
        &mut self,
        battlefield: &Battlefield,
        sighting: Option<&Sighting>,
        actions: &mut Vec<Action>,
    ) -> i32 {
        if self.cruise(battlefield, actions) {
            return 0;
        }
        self.step_at(TimeOffset::default(), battlefield.clock.dt, battlefield, sighting, actions)
    }

    /// Flies a step that has nothing to decide. False, with nothing done, if this one has.
    #[inline(always)]
    pub fn cruise(&mut self, battlefield: &Battlefield, actions: &mut Vec<Action>) -> bool {
        let dt = battlefield.clock.dt;
        let has_flown = cruise(&self.spec, &mut self.state, battlefield, dt).is_some();
        if has_flown && !battlefield.boundaries.is_empty() {
            keep_within(&self.spec, &mut self.state, &battlefield.boundaries, dt, actions);
        }
        has_flown
    }

    /// As [`step`](Self::step), at another time than the battlefield shows.
    #[inline]
    pub fn step_at(
        &mut self,
        offset: TimeOffset,
        dt: f32,
        battlefield: &Battlefield,
        sighting: Option<&Sighting>,
        actions: &mut Vec<Action>,
    ) -> i32 {
        let Self { spec: rocket, state } = self;
        let mut step =
            Step { rocket, state, battlefield, sighting, offset, actions, search_work: 0 };
        step.run(dt);
        step.search_work
    }

    /// Flies one step and reports it. A first step counts at once, so that the next new rocket
    /// sees which target this one has taken.
    #[inline]
    pub fn step_and_report(
        &mut self,
        battlefield: &mut Battlefield,
        sighting: Option<&Sighting>,
        actions: &mut Vec<Action>,
    ) {
        if self.is_flying() {
            let is_first = self.is_new();
            let work = self.step(battlefield, sighting, actions);
            battlefield.searches.record_seeker_work(work);
            if is_first && self.is_flying() {
                let expected = expected_damage(&self.spec, &self.state);
                battlefield.incoming.report_now(self.state.id, expected);
            }
        }
        self.report(battlefield);
    }

    /// Tells the battlefield what the rocket expects to hit, and of any search that it wants.
    #[inline]
    pub fn report(&self, battlefield: &mut Battlefield) {
        let Self { spec, state } = self;
        if self.has_ended() {
            battlefield.incoming.retire(state.id);
            return;
        }
        let expected = expected_damage(spec, state);
        battlefield.incoming.report(state.id, expected);
        if let Some(blast) = expected_blast(spec, state, &expected) {
            battlefield.incoming.reported_blasts.push(blast);
        }
        if let Some(approach) =
            state.abilities.as_ref().and_then(|abilities| abilities.approach.as_ref())
        {
            let seconds = approach.seconds_needed.unwrap_or_default();
            battlefield.pacing.report((approach.place.id, state.lock.target.node), seconds);
        }
        if state.lock.is_searching {
            battlefield.searches.request(search_request(spec, state));
        }
    }

    /// All that [`report`](Self::report) would tell, in a form that a thread can keep. None for the few
    /// rockets that have more to tell.
    #[inline(always)]
    pub fn brief_report(&self) -> Option<(ExpectedDamage, Option<ExpectedBlast>)> {
        let Self { spec, state } = self;
        if state.lock.is_searching || spec.abilities.converge.is_some() {
            return None;
        }
        let expected = expected_damage(spec, state);
        Some((expected, expected_blast(spec, state, &expected)))
    }

    /// Hurts a rocket that is a target. With no Health script, any damage shoots it down.
    pub fn hurt(
        &mut self,
        blow: &Damage,
        battlefield: &mut Battlefield,
        actions: &mut Vec<Action>,
    ) {
        if !self.is_flying() {
            return;
        }
        let id = self.state.id;
        let is_killed = match &self.spec.health {
            Some(own) => health::take_damage(own.max, self.state.health_lost_mut(), blow.amount),
            None => blow.amount > 0.0,
        };
        if !is_killed {
            if let Some((actor, left)) = battlefield.actors.get_mut(id).zip(self.health_left()) {
                actor.info.health = Some(left);
            }
            return;
        }

        let position = self.pose_before(0.0).position;
        if let Some(own) = &self.spec.health {
            let kind = EventKind::Killed(Died { victim: id, position, blow: *blow });
            actions.push(Action::Event { delay: blow.delay, kind });
            if let Some(prefab) = own.death_effect.as_ref().map(Prefab::resource) {
                let field = self.spec.prefab_field("Health", "Death Effect");
                actions.push(Action::Effect { prefab, pose: Pose::upright(position), field });
            }
        }
        let ending = Ending::Exploded(Cause::ShotDown);
        self.end(
            battlefield,
            Finish::in_the_air(&self.spec, &self.state, ending, blow.delay),
            actions,
        );
        self.report(battlefield);
    }

    fn health_left(&self) -> Option<f32> {
        self.spec.health.as_ref().map(|own| health::remaining(own.max, self.state.health_lost()))
    }

    /// Puts a rocket that is a target, and has no node to be read, into the battlefield.
    pub fn place_as_target(&self, battlefield: &mut Battlefield) {
        if !self.is_flying() {
            return;
        }
        let Some(target) = self.spec.target else {
            return;
        };
        let info = ActorInfo {
            target: Some(TargetInfo { team: Some(self.state.team), ..target }),
            health: self.health_left(),
            is_rocket: true,
            armour: self.spec.armour.clone(),
            ..ActorInfo::default()
        };
        let motion = Motion::steady(self.pose_before(0.0).position, self.velocity());
        battlefield.place_ball(self.state.id, info, Some(self.state.flight.space), motion);
    }
}
