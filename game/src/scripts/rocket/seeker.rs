//! Finding a target, keeping it, and losing it.

use super::Rocket;
use crate::{
    events::EventKind,
    messages::Cause,
    scripts::{prelude::*, watch::Watch},
    sim::{
        flight::{Arrival, Goal},
        geometry::angle_between,
        guidance::intercept_time,
        motor::Phase,
        random::roll,
    },
    world::{
        actors::{Actor, Class, Relation},
        index::Index,
        roster::Claim,
        state::SEEKER_WORK,
    },
};
use std::cell::Cell;

/// Seconds between a seeker's repeat searches, and between second thoughts about its target.
const REVIEW_INTERVAL: f32 = 0.25;
/// What a search costs beyond the targets that it weighs.
const SEARCH_OVERHEAD: i32 = 16;

choice! {
    /// What a rocket does when its target dies, cloaks or leaves its view.
    pub enum OnLost = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b0c" {
        /// Looks for another until its lifetime ends.
        FindAnother,
        /// Flies to where the target was, and bursts there.
        LastPosition,
        /// Stops seeking.
        FlyStraight,
        /// Bursts at once.
        Detonate,
    }
}

settings! {
    /// How a rocket finds targets and keeps them.
    pub struct Seeker {
        /// Seconds before it first looks for a target. A turret's rocket already has one.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.05)]
        pub lock_delay: f32 = 0.0,
        /// How far from its nose it sees, in degrees. 180 is all round. With less, a target can
        /// break the lock by getting out of view.
        #[reflect(min_value = 0.0, max_value = 180.0, step = 5.0)]
        pub cone: f32 = 180.0,
        /// How far it sees. None is any distance.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 5.0)]
        pub range: Option<f32> = None,
        /// On losing its target: Find Another, fly to its Last Position, Fly Straight, or Detonate.
        pub on_lost: OnLost = OnLost::FindAnother,
        /// On reaching a point that the game told it to chase: Detonate, Stop there, or Fly Through.
        pub on_arrival: Arrival = Arrival::Detonate,
        /// Prefers a target that its team's other rockets will not already kill.
        pub avoid_overkill: bool = true,
        /// How much it cuts a decoy's chance of fooling it. 1 is never fooled.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        pub decoy_resistance: f32 = 0.0,
    }
}

impl Seeker {
    #[inline]
    pub(crate) fn sees(&self, offset: Vec3, heading: impl FnOnce() -> Vec3) -> bool {
        self.range.is_none_or(|range| offset.norm_squared() <= range * range)
            && (*self.cone >= 180.0 || angle_between(offset, heading()) <= self.cone.to_radians())
    }
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub(super) struct Lock {
    pub watch: Watch,
    /// The game chose the target, so the rocket does not swap it.
    pub is_ordered: bool,
    /// The first search takes the target with the fewest chasers.
    pub spreads: bool,
    /// A lock event has gone out for the present target.
    is_announced: bool,
    has_searched: bool,
    has_stopped_seeking: bool,
    /// A lock that was handed over holds until the target has first come into view.
    was_in_view: bool,
    last_seen: Option<Vec3>,
    until_review: f32,
    eta: Option<f32>,
}

impl Lock {
    pub fn take(&mut self, target: NodeHandle) {
        let Self { until_review, .. } = *self;
        *self = Self {
            watch: Watch::of_node(target),
            has_searched: true,
            until_review,
            ..Self::default()
        };
    }

    pub fn order_node(&mut self, node: NodeHandle) {
        if self.watch.node != node {
            self.take(node);
        }
        self.is_ordered = node.is_some();
    }

    pub fn order_point(&mut self, point: Vec3) {
        self.watch.move_to(point);
        self.is_ordered |= self.watch.point.is_some();
    }
}

impl Rocket {
    /// What to fly at in this tick, or a reason to burst.
    #[inline]
    pub(super) fn seek(&mut self, stage: &mut Stage) -> Result<Option<Goal>, Cause> {
        self.lock.until_review -= stage.dt;
        let mut goal = None;
        if self.lock.watch.is_set() {
            goal = self.hold(stage);
            if goal.is_none() {
                self.lose()?;
                goal = self.hold(stage);
            }
        }
        let is_due = self.lock.until_review <= 0.0;
        let choice = match goal {
            Some(_) if is_due || stage.world.index.actors.has_new_decoy() => self.reconsider(stage),
            None if is_due => self.search(stage),
            _ => None,
        };
        if let Some(target) = choice {
            self.lock.take(target);
            self.flight.new_approach();
            goal = self.hold(stage);
        }
        if goal.is_some() && !self.lock.is_announced && self.lock.watch.node.is_some() {
            self.lock.is_announced = true;
            let target = self.lock.watch.node;
            let is_decoy =
                stage.world.index.actors.get(target).is_some_and(|it| it.traits.lure.is_some());
            stage.emit(
                self.source.delay,
                EventKind::Locked { rocket: stage.node, target, is_decoy },
            );
        }
        Ok(goal)
    }

    #[inline]
    fn hold(&mut self, stage: &Stage) -> Option<Goal> {
        let index = &stage.world.index;
        let mark = self.lock.watch.follow(&stage.scene.graph, index)?;
        let motion = mark.motion.flattened(self.flight.space);
        let node = self.lock.watch.node;
        if node.is_some() && !self.lock.is_ordered {
            // A target that a turret has just chosen may have changed sides, or lost its tag.
            index
                .actors
                .get(node)
                .filter(|it| it.relation(self.allegiance()) == Relation::Enemy)?;
            let is_in_view = self.sees(motion.position);
            if self.lock.was_in_view && !is_in_view {
                return None;
            }
            self.lock.was_in_view = is_in_view;
        }
        self.lock.last_seen = Some(motion.position);
        let arrival = match (mark.is_target, self.lock.is_ordered) {
            (true, _) => Arrival::FlyThrough,
            (false, true) => *self.seeker.on_arrival,
            (false, false) => Arrival::Detonate,
        };
        Some(Goal { motion, girth: mark.girth, arrival })
    }

    fn lose(&mut self) -> Result<(), Cause> {
        let last_seen = self.lock.last_seen;
        self.lock.take(Handle::NONE);
        self.lock.until_review = 0.0;
        self.flight.new_approach();
        match (*self.seeker.on_lost, last_seen) {
            // It never saw this one, so it has lost nothing.
            (_, None) => self.lock.has_searched = false,
            (OnLost::FindAnother, _) => self.lock.has_stopped_seeking = !self.steering.can_turn(),
            (OnLost::LastPosition, Some(point)) => self.lock.watch.move_to(point),
            (OnLost::FlyStraight, _) => self.lock.has_stopped_seeking = true,
            (OnLost::Detonate, _) => return Err(Cause::TargetLost),
        }
        Ok(())
    }

    #[inline]
    fn sees(&self, point: Vec3) -> bool {
        self.seeker.sees(point - self.flight.position, || self.flight.heading(self.forward()))
    }

    /// Waits a little more or less than the interval, so that a salvo's reviews drift apart.
    fn schedule_review(&mut self) {
        self.lock.until_review = REVIEW_INTERVAL * (0.5 + roll(self.flight.seed, 3));
    }

    fn search(&mut self, stage: &mut Stage) -> Option<NodeHandle> {
        let is_early = self.flight.age + 1e-5 < *self.seeker.lock_delay;
        let has_work = stage.world.budget.seeker_work > 0;
        // A first search never waits: locking two ticks late is enough to lose a close shot.
        if self.lock.has_stopped_seeking
            || !self.lock.has_searched && is_early
            || self.lock.has_searched && !has_work
        {
            return None;
        }
        self.lock.has_searched = true;
        self.enemy_tag = self.side.enlist(&mut stage.world.index).enemy_tag;
        self.schedule_review();
        let is_picky = *self.seeker.avoid_overkill && has_work;
        let undoomed = is_picky.then(|| self.best_target(stage, true, f32::MAX)).flatten();
        undoomed.or_else(|| self.best_target(stage, false, f32::MAX))
    }

    fn best_target(&self, stage: &mut Stage, spare_doomed: bool, reach: f32) -> Option<NodeHandle> {
        let Index { actors, roster, .. } = &stage.world.index;
        let (space, position, side) = (self.flight.space, self.flight.position, self.allegiance());
        let spreads = self.lock.spreads && stage.world.budget.seeker_work > 0;
        let weighed = Cell::new(SEARCH_OVERHEAD);
        let limit = self.seeker.range.unwrap_or(f32::MAX).min(reach);
        let best =
            actors.cheapest(space, position, if spreads { f32::MAX } else { limit }, |actor| {
                weighed.set(weighed.get() + 1);
                let point = space.flatten(actor.motion.position);
                let is_wanted = actor.relation(side) == Relation::Enemy
                    && self.kinds.accepts(actor.profile().class)
                    && ![stage.node, self.source.shooter].contains(&actor.node)
                    && !(spare_doomed && roster.is_doomed(actor, side.team))
                    && roster.room(actor) > 0
                    && self.sees(point);
                let crowd = if spreads { roster.load(actor.node, side.team).chasers } else { 0 };
                is_wanted.then(|| (point - position).norm() + 1e4 * crowd as f32)
            });
        stage.world.budget.seeker_work -= weighed.get();
        best.map(|actor| actor.node)
    }

    /// A decoy that fools it, or a target that needs it more.
    fn reconsider(&mut self, stage: &mut Stage) -> Option<NodeHandle> {
        let is_due = self.lock.until_review <= 0.0;
        if is_due {
            self.schedule_review();
        }
        let index = &stage.world.index;
        let target = index.actors.get(self.lock.watch.node)?;
        if target.profile().class == Class::Decoy || !self.can_steer() {
            return None;
        }
        if let Some(decoy) = index.actors.decoys().find(|decoy| self.is_fooled(decoy, target)) {
            return Some(decoy.node);
        }
        let team = *self.side.team;
        let is_surplus = index.roster.health_left(target, team)? + *self.warhead.damage <= 0.0
            && self.lock.eta? >= index.roster.load(target.node, team).mean_eta() - 1e-3;
        // Rockets with no target at all have first call on the budget.
        let has_work = stage.world.budget.seeker_work > SEEKER_WORK * 3 / 4;
        let may_swap = *self.seeker.avoid_overkill && !self.lock.is_ordered;
        let reach = self.flight.speed * (self.motor.powered_seconds() - self.flight.age);
        (is_due && is_surplus && has_work && may_swap)
            .then(|| self.best_target(stage, true, reach))?
    }

    /// The roll depends only on the two seeds, so asking again cannot change the odds.
    fn is_fooled(&self, decoy: &Actor, target: &Actor) -> bool {
        let [at, target_at] =
            [decoy, target].map(|it| self.flight.space.flatten(it.motion.position));
        decoy.traits.lure.is_some_and(|lure| {
            decoy.relation(self.allegiance()) == Relation::Enemy
                && (at - target_at).norm() <= lure.range
                && self.sees(at)
                && roll(self.flight.seed, lure.seed)
                    < lure.strength * (1.0 - *self.seeker.decoy_resistance)
        })
    }

    #[inline]
    fn can_steer(&self) -> bool {
        self.steering.can_turn()
            && !self.flight.gave_up
            && self.motor.phase(self.flight.age) != Phase::BurntOut
    }

    /// Reckons what it is about to do to its target.
    #[inline]
    pub(super) fn claim(&mut self, goal: Option<&Goal>) -> Claim {
        self.lock.eta = goal.and_then(|goal| {
            let offset = goal.motion.position - self.flight.position;
            if self.can_steer() {
                let speed = self.motor.speed.max(1e-3);
                let time = intercept_time(offset, goal.motion.velocity, speed);
                return Some(time.unwrap_or(offset.norm() / speed));
            }
            let closing = self.velocity() - goal.motion.velocity;
            let time = offset.dot(&closing) / closing.norm_squared().max(1e-6);
            let miss = (offset - closing * time).norm();
            (time > 0.0 && miss < goal.girth + 1.0 + 0.25 * offset.norm()).then_some(time)
        });
        self.saved_claim()
    }

    #[inline]
    pub(super) fn saved_claim(&self) -> Claim {
        Claim {
            target: self.lock.eta.map_or(Handle::NONE, |_| self.lock.watch.node),
            team: *self.side.team,
            damage: *self.warhead.damage,
            eta: self.lock.eta.unwrap_or_default(),
        }
    }
}
