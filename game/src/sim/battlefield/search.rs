//! Seekers' searches for targets, and the limit on how much searching one tick does.
//!
//! Which target a rocket takes depends on which ones other rockets have taken. So a flying rocket
//! asks for a search, and all such requests are answered at the start of the next step, oldest
//! rocket first. The order in which the rockets were stepped then makes no difference.

use super::{
    actor::Actor,
    actors::Actors,
    hunter::Hunter,
    incoming::{ExpectedDamage, IncomingFire},
    turret_budget::TurretBudget,
};
use crate::{
    settings::name::Name,
    sim::{
        geometry::{angle_between, Vec3},
        node_map::{NodeHandle, NodeMap},
    },
};
use std::cell::RefCell;

/// Targets that seekers may weigh in one tick. Requests beyond that are made again in the next.
pub const SEEKER_WORK_PER_TICK: i32 = 20_000;
/// What a search costs beyond the targets that it weighs.
const SEARCH_OVERHEAD: i32 = 16;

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

/// The most that a rocket can do, by which its seeker passes over what is proof against it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Harm {
    pub damage: f32,
    pub damage_type: Name,
    pub status_type: Option<Name>,
}

impl Harm {
    #[inline]
    fn is_wasted_on(&self, actors: &Actors, target: &Actor) -> bool {
        let Some(armour) = target.info.armour.as_ref().filter(|_| actors.rules.hit.is_none())
        else {
            return false;
        };
        // A weak point may take the damage past any flat amount.
        let damage = if target.has_hit_boxes { 1e6 * self.damage } else { self.damage };
        armour.reduce(damage, self.damage_type.as_str()) == 0.0
            && self.status_type.is_none_or(|status| armour.multiplier(status.as_str()) == 0.0)
    }
}

#[derive(Debug, Clone)]
pub struct SearchRequest {
    pub hunter: Hunter,
    /// The enemies that the rocket has been through, and cannot hurt again.
    pub pierced: Box<[NodeHandle]>,
    pub view: FieldOfView,
    pub damage: f32,
    /// None if the rocket may do harm that is not known.
    pub harm: Option<Harm>,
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
        let mut result = SearchResult { target: NodeHandle::NONE, work: 0 };
        let spreads = self.spreads && is_thorough;
        let team = self.hunter.side.team;
        let mut search = |skips_overkill: bool| {
            let is_wanted = |actor: &Actor| {
                !(skips_overkill && incoming.will_kill(actor, team))
                    && self.can_take(actor, actors, incoming)
            };
            let (target, work) = if spreads || actors.rules.score.is_some() {
                let crowd = |actor: &Actor| incoming.chasers(team, actor.node);
                self.best_of_all(actors, is_wanted, |actor| if spreads { crowd(actor) } else { 0 })
            } else {
                self.nearest(actors, is_wanted)
            };
            result = SearchResult { target, work: result.work + SEARCH_OVERHEAD + work };
            target.is_some()
        };

        let has_found = self.avoids_overkill && is_thorough && search(true);
        if !has_found && self.swap_within.is_none() {
            search(false);
        }
        result
    }

    fn reach(&self) -> f32 {
        self.view.range.unwrap_or(f32::MAX).min(self.swap_within.unwrap_or(f32::MAX))
    }

    /// A first guess, until the rocket reports for itself.
    fn damage_to(&self, actor: &Actor) -> f32 {
        let damage_type = self.harm.map_or("", |harm| harm.damage_type.as_str());
        actor
            .info
            .armour
            .as_ref()
            .map_or(self.damage, |armour| armour.reduce(self.damage, damage_type))
    }

    fn distance_to(&self, actor: &Actor) -> f32 {
        (self.hunter.space.flatten(actor.motion.position) - self.view.position).norm()
    }

    fn can_take(&self, actor: &Actor, actors: &Actors, incoming: &IncomingFire) -> bool {
        self.view.contains(self.hunter.space.flatten(actor.motion.position))
            && !self.pierced.contains(&actor.node)
            && incoming.chasers_allowed(actor) > 0
            && self.hunter.may_take(actors, actor)
            && !self.harm.is_some_and(|harm| harm.is_wasted_on(actors, actor))
    }

    /// The nearest wanted target, and the work of finding it. That is the number of nearer ones
    /// that were passed over, which does not depend on the shape of the tree.
    fn nearest(&self, actors: &Actors, is_wanted: impl Fn(&Actor) -> bool) -> (NodeHandle, i32) {
        let passed_over = RefCell::new(Vec::new());
        let Hunter { space, position, side, kinds, .. } = self.hunter;
        let best = actors.cheapest(space, position, side.team, &kinds, self.reach(), |actor| {
            let distance = self.distance_to(actor);
            if is_wanted(actor) {
                return Some(distance);
            }
            passed_over.borrow_mut().push(distance);
            None
        });
        let limit = best.map_or(self.reach(), |(_, distance)| distance);
        let work =
            passed_over.into_inner().into_iter().filter(|distance| *distance < limit).count();
        (best.map_or(NodeHandle::NONE, |(actor, _)| actor.node), work as i32)
    }

    /// The wanted target with the game's best score, then the smallest crowd of chasers, then the
    /// least distance. A tree cannot bound the first two, so every target is weighed.
    fn best_of_all(
        &self,
        actors: &Actors,
        is_wanted: impl Fn(&Actor) -> bool,
        crowd: impl Fn(&Actor) -> u32,
    ) -> (NodeHandle, i32) {
        if actors.rules.score.is_none() {
            // Nothing beats the nearest target that has no chaser.
            let (target, work) =
                self.nearest(actors, |actor| crowd(actor) == 0 && is_wanted(actor));
            if target.is_some() {
                return (target, work);
            }
        }
        let mut work = 0;
        let mut best = None;
        for actor in actors.targets() {
            work += 1;
            let distance = self.distance_to(actor);
            if distance > self.reach() || !is_wanted(actor) {
                continue;
            }
            let game_cost = self.hunter.game_cost(actors, actor).unwrap_or_default();
            let order = (game_cost, crowd(actor), distance, actor.rank);
            if best.is_none_or(|(least, _)| order < least) {
                best = Some((order, actor.node));
            }
        }
        (best.map_or(NodeHandle::NONE, |(_, node)| node), work)
    }

    /// Whether the rocket's target will die without it, to rockets that mostly arrive sooner.
    fn is_surplus(&self, actors: &Actors, incoming: &IncomingFire) -> Option<bool> {
        let expected = incoming.expected_of(self.hunter.node)?;
        // What a rocket does once its target is dead is for Seeker > On Lost to say.
        let target = actors.get(expected.target).filter(|target| target.is_alive())?;
        let mean_time = incoming.sent_by(self.hunter.side.team, target.node)?.mean_time_to_impact();
        let health_left = incoming.health_left(target, self.hunter.side.team)?;
        Some(health_left + expected.damage <= 0.0 && expected.time_to_impact >= mean_time - 1e-3)
    }
}

#[derive(Debug, Default, Clone)]
pub struct Searches {
    requests: Vec<SearchRequest>,
    answers: NodeMap<NodeHandle>,
    seeker_work_done: i32,
    pub turrets: TurretBudget,
}

impl Searches {
    /// The target that was found for a rocket, which may be none. None if the request had to wait.
    pub fn answer_for(&self, rocket: NodeHandle) -> Option<NodeHandle> {
        self.answers.get(rocket).copied()
    }

    pub fn has_seeker_budget(&self) -> bool {
        self.seeker_work_done < SEEKER_WORK_PER_TICK
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        for request in &mut self.requests {
            let offset = request.hunter.space.flatten(offset);
            request.hunter.position += offset;
            request.view.position += offset;
        }
    }

    pub fn request(&mut self, request: SearchRequest) {
        self.requests.push(request);
    }

    #[inline]
    pub fn record_seeker_work(&mut self, work: i32) {
        self.seeker_work_done = self.seeker_work_done.saturating_add(work);
    }

    /// Renews the budget, and answers the last tick's requests.
    pub(super) fn answer(&mut self, actors: &Actors, incoming: &mut IncomingFire) {
        self.turrets.renew(actors.len());
        self.seeker_work_done = 0;
        self.answers.retain(|_, _| false);

        let mut requests = std::mem::take(&mut self.requests);
        // Most rockets are needed where they are, and dropping those requests saves sorting them.
        requests.retain(|request| {
            request.swap_within.is_none() || request.is_surplus(actors, incoming) == Some(true)
        });
        // Rockets with no target at all have first call on the budget.
        requests.sort_unstable_by_key(|request| {
            let milliseconds = (1e3 * request.age).round() as u32;
            (request.swap_within.is_some(), std::cmp::Reverse(milliseconds), request.seed)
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
            self.answers.entry(request.hunter.node, || result.target);
            if let Some(target) = actors.get(result.target) {
                let distance = request.distance_to(target);
                let expected = ExpectedDamage {
                    target: target.node,
                    team: request.hunter.side.team,
                    damage: request.damage_to(target),
                    time_to_impact: distance / request.speed.max(1e-6),
                };
                incoming.reassign(request.hunter.node, expected);
            }
        }
        self.requests = requests;
    }
}
