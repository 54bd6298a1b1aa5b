//! Seekers' searches for targets, and the limit on how much searching one tick does.
//!
//! Which target a rocket takes depends on which ones other rockets have taken. So a flying rocket
//! asks for a search, and all such requests are answered at the start of the next tick, oldest
//! rocket first. The order in which the rockets were stepped then makes no difference.

use super::{
    actors::{Actor, Actors, Chooser, KindFilter, Relation, ShooterSide},
    incoming::{ExpectedDamage, IncomingFire},
};
use crate::sim::{
    geometry::{angle_between, Space, Vec3},
    node_map::{NodeHandle, NodeMap},
};
use std::cell::Cell;

/// Targets that seekers may weigh in one tick. Requests beyond that are made again in the next.
const SEEKER_WORK_PER_TICK: i32 = 20_000;
/// What a search costs beyond the targets that it weighs.
const SEARCH_OVERHEAD: i32 = 16;
/// The distance that a spreading rocket will go out of its way to have one companion fewer.
const CROWDING_COST: f32 = 1e4;
/// Turret searches that are always allowed in one tick.
const MIN_TURRET_SEARCHES: f32 = 16.0;

/// What a seeker can see.
#[derive(Debug, Clone, Copy)]
pub struct FieldOfView {
    pub position: Vec3,
    pub heading: Vec3,
    /// Degrees from the heading.
    pub cone: f32,
    pub range: Option<f32>,
}

impl FieldOfView {
    #[inline]
    pub fn contains(&self, point: Vec3) -> bool {
        let offset = point - self.position;
        self.range.is_none_or(|range| offset.norm_squared() <= range * range)
            && (self.cone >= 180.0 || angle_between(offset, self.heading) <= self.cone.to_radians())
    }
}

#[derive(Debug, Clone)]
pub struct SearchRequest {
    pub rocket: NodeHandle,
    pub shooter: NodeHandle,
    /// The rocket's target now, if any.
    pub current: NodeHandle,
    /// The enemies that the rocket has been through, and cannot hurt again.
    pub pierced: Box<[NodeHandle]>,
    pub space: Space,
    pub view: FieldOfView,
    pub side: ShooterSide,
    pub kinds: KindFilter,
    pub damage: f32,
    pub speed: f32,
    pub avoids_overkill: bool,
    /// Prefer the target with the fewest rockets on their way.
    pub spreads: bool,
    /// Set for a rocket that has a target, and would swap it for one within this distance if other
    /// rockets will kill the present one first.
    pub swap_within: Option<f32>,
    /// The rocket's age and seed decide the order of the answers.
    pub age: f32,
    pub seed: u64,
}

#[derive(Debug, Clone, Copy)]
pub struct SearchResult {
    /// None if the search found nothing.
    pub target: NodeHandle,
    /// How much of the tick's budget the search took.
    pub work: i32,
}

impl SearchRequest {
    /// Finds a target now. Unless `is_thorough`, a cheaper search ignores overkill and spreading.
    pub fn run(&self, actors: &Actors, incoming: &IncomingFire, is_thorough: bool) -> SearchResult {
        let work = Cell::new(0);
        let best = |skips_overkill: bool| {
            work.set(work.get() + SEARCH_OVERHEAD);
            let spreads = self.spreads && is_thorough;
            let reach =
                self.view.range.unwrap_or(f32::MAX).min(self.swap_within.unwrap_or(f32::MAX));
            let limit = if spreads { f32::MAX } else { reach };
            let cost = |actor: &Actor| {
                work.set(work.get() + 1);
                if skips_overkill && incoming.will_kill(actor, self.side.team) {
                    return None;
                }
                let cost = self.cost(actor, incoming, spreads)?;
                actors.rules.allows(|| self.chooser().weighing(actor)).then_some(cost)
            };
            if actors.rules.score.is_some() {
                return self.best_scored(actors, |it| cost(it).filter(|cost| *cost <= limit));
            }
            actors.cheapest(self.space, self.view.position, limit, &self.kinds, cost)
        };

        let mut target = if self.avoids_overkill && is_thorough { best(true) } else { None };
        if target.is_none() && self.swap_within.is_none() {
            target = best(false);
        }
        SearchResult { target: target.map_or(NodeHandle::NONE, |it| it.node), work: work.get() }
    }

    pub fn chooser(&self) -> Chooser {
        let &Self { rocket: node, shooter, current, space, side, view, .. } = self;
        Chooser { node, shooter, team: side.team, space, position: view.position, current }
    }

    /// The game's score has no bound that a tree could use, so every target is weighed.
    fn best_scored<'a>(
        &self,
        actors: &'a Actors,
        cost: impl Fn(&Actor) -> Option<f32>,
    ) -> Option<&'a Actor> {
        let in_space = |it: &&Actor| it.space.is_none_or(|space| space == self.space);
        let targets = actors.targets().filter(in_space).filter(|it| it.can_be_locked());
        let scored = targets.filter_map(|actor| {
            let own = cost(actor)?;
            Some((actors.rules.cost(|| self.chooser().weighing(actor))?, own, actor))
        });
        scored.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|it| it.2)
    }

    /// None for a target that the rocket cannot take.
    fn cost(&self, actor: &Actor, incoming: &IncomingFire, spreads: bool) -> Option<f32> {
        let point = self.space.flatten(actor.motion.position);
        let can_take = actor.relation(self.side) == Relation::Enemy
            && self.kinds.accepts(actor.kind())
            && ![self.rocket, self.shooter].contains(&actor.node)
            && !self.pierced.contains(&actor.node)
            && incoming.chasers_allowed(actor) > 0
            && self.view.contains(point);
        if !can_take {
            return None;
        }
        let crowd = if spreads { incoming.sent_by(self.side.team, actor.node).rockets } else { 0 };
        Some((point - self.view.position).norm() + CROWDING_COST * crowd as f32)
    }

    /// Whether the rocket's target will die without it, to rockets that mostly arrive sooner.
    fn is_surplus(&self, actors: &Actors, incoming: &IncomingFire) -> Option<bool> {
        let expected = incoming.expected_of(self.rocket)?;
        // What a rocket does once its target is dead is for Seeker > On Lost to say.
        let target = actors.get(expected.target).filter(|it| it.is_alive())?;
        let mean_time = incoming.sent_by(self.side.team, target.node).mean_time_to_impact();
        let health_left = incoming.health_left(target, self.side.team)?;
        Some(health_left + expected.damage <= 0.0 && expected.time_to_impact >= mean_time - 1e-3)
    }
}

#[derive(Debug, Default, Clone)]
pub struct Searches {
    requests: Vec<SearchRequest>,
    answers: NodeMap<NodeHandle>,
    seeker_work_done: i32,
    turret_searches_done: f32,
    turret_searches_allowed: f32,
    /// The searches a tick that turrets would make if they were evenly spread.
    turret_demand: f32,
}

impl Searches {
    /// The target that was found for a rocket, which may be none. None if the request had to wait.
    pub fn answer_for(&self, rocket: NodeHandle) -> Option<NodeHandle> {
        self.answers.get(rocket).copied()
    }

    pub fn has_seeker_budget(&self) -> bool {
        self.seeker_work_done < SEEKER_WORK_PER_TICK
    }

    /// An overdue turret draws on a reserve, or those that run before it could starve it.
    pub fn allows_turret_search(&self, is_overdue: bool) -> bool {
        let reserve = if is_overdue { self.turret_searches_allowed } else { 0.0 };
        self.turret_searches_done < self.turret_searches_allowed + reserve
    }

    pub fn request(&mut self, request: SearchRequest) {
        self.requests.push(request);
    }

    #[inline]
    pub fn record_seeker_work(&mut self, work: i32) {
        self.seeker_work_done = self.seeker_work_done.saturating_add(work);
    }

    /// `demand` is the turret's mean number of searches in a tick.
    pub fn record_turret(&mut self, demand: f32, has_searched: bool) {
        self.turret_demand += demand;
        self.turret_searches_done += f32::from(u8::from(has_searched));
    }

    /// Renews the budget, and answers the last tick's requests.
    pub(super) fn answer(&mut self, actors: &Actors, incoming: &mut IncomingFire) {
        self.turret_searches_allowed = MIN_TURRET_SEARCHES.max(1.2 * self.turret_demand);
        (self.turret_searches_done, self.turret_demand, self.seeker_work_done) = (0.0, 0.0, 0);
        self.answers.retain(|_, _| false);

        let mut requests = std::mem::take(&mut self.requests);
        // Most rockets are needed where they are, and dropping those requests saves sorting them.
        requests
            .retain(|it| it.swap_within.is_none() || it.is_surplus(actors, incoming) == Some(true));
        // Rockets with no target at all have first call on the budget.
        requests.sort_unstable_by_key(|it| {
            let milliseconds = (1e3 * it.age).round() as u32;
            (it.swap_within.is_some(), std::cmp::Reverse(milliseconds), it.seed)
        });
        for request in requests.drain(..) {
            let is_swap = request.swap_within.is_some();
            let budget = if is_swap { SEEKER_WORK_PER_TICK / 4 } else { SEEKER_WORK_PER_TICK };
            if self.seeker_work_done >= budget {
                break;
            }
            if is_swap && request.is_surplus(actors, incoming) != Some(true) {
                continue;
            }

            let result = request.run(actors, incoming, true);
            self.record_seeker_work(result.work);
            self.answers.entry(request.rocket, || result.target);
            if let Some(target) = actors.get(result.target) {
                let distance =
                    (request.space.flatten(target.motion.position) - request.view.position).norm();
                let expected = ExpectedDamage {
                    target: target.node,
                    team: request.side.team,
                    damage: request.damage,
                    time_to_impact: distance / request.speed.max(1e-3),
                };
                incoming.reassign(request.rocket, expected);
            }
        }
        self.requests = requests;
    }
}
