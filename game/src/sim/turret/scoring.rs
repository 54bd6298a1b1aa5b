//! Puts a turret's enemies in the order of its Preference.

use super::state::TurretSettings;
use crate::{
    settings::targeting::Preference,
    sim::{
        battlefield::{
            actor::{Actor, Relation, TargetKind},
            hunter::Hunter,
            score_cache::Measure,
            turret_budget::WorkCount,
            Battlefield,
        },
        geometry::Vec3,
        node_map::NodeHandle,
        rig::RigPose,
    },
};
use fyrox::fxhash::FxHashMap;
use std::cmp::{Ordering, Reverse};

/// The present target's score is multiplied by this, so that a new one must be clearly better.
const PRESENT_TARGET_BIAS: f32 = 0.8;
/// By how many of its yardsticks another enemy must overtake the present target on a route, to take its place.
const PRESENT_TARGET_MARGIN: f32 = 0.25;
/// A turret that prefers the Densest counts the neighbours of at most this many enemies.
const CROWDS_COUNTED: usize = 48;
const FIRST_SORTED: usize = 16;

/// How good a target is. Lower is better, and the fields are compared in order.
#[derive(Debug, Clone, Copy)]
struct Score {
    /// Rockets are shot down before anything else is attacked.
    is_not_rocket: bool,
    /// From the game's own score.
    game_cost: f32,
    preference: f32,
    distance: f32,
    rank: u64,
    node: NodeHandle,
}

impl Score {
    fn order(&self, other: &Self) -> Ordering {
        (self.is_not_rocket.cmp(&other.is_not_rocket))
            .then(self.game_cost.total_cmp(&other.game_cost))
            .then(self.preference.total_cmp(&other.preference))
            .then(self.distance.total_cmp(&other.distance))
            .then(self.rank.cmp(&other.rank))
    }
}

/// Enemies, best first. Most searches take one of the first few, so the rest are sorted only when they are reached.
pub struct Ranking {
    scores: Vec<Score>,
    sorted: usize,
    taken: usize,
}

impl Ranking {
    pub fn enemy_count(&self) -> usize {
        self.scores.len()
    }
}

impl Iterator for Ranking {
    type Item = NodeHandle;

    fn next(&mut self) -> Option<NodeHandle> {
        if self.taken == self.sorted {
            let mut rest = &mut self.scores[self.sorted..];
            if self.sorted == 0 && rest.len() > FIRST_SORTED {
                rest = rest.select_nth_unstable_by(FIRST_SORTED, Score::order).0;
            }
            rest.sort_unstable_by(Score::order);
            self.sorted += rest.len();
        }
        let score = self.scores.get(self.taken)?;
        self.taken += 1;
        Some(score.node)
    }
}

pub struct Scorer<'a> {
    pub turret: &'a TurretSettings<'a>,
    pub battlefield: &'a Battlefield,
    pub hunter: &'a Hunter,
    /// Counts towards the turrets' budget.
    pub work: &'a WorkCount,
    pub pose: &'a RigPose<'a>,
    /// The turret's target now.
    pub present: NodeHandle,
    /// Enemies within this distance of a target make it denser.
    pub blast_radius: f32,
}

impl<'a> Scorer<'a> {
    pub fn best_first(&self, enemies: impl Iterator<Item = &'a Actor>) -> Ranking {
        let space = self.turret.space;
        let pivot = space.flatten(self.pose.pivot());
        let score = |actor: &Actor| self.score(actor, space.flatten(actor.motion.position) - pivot);
        let mut scores: Vec<_> = enemies.map(score).collect();
        if self.turret.targeting.preference == Preference::Densest {
            self.weigh_crowds(&mut scores, pivot);
        }
        Ranking { scores, sorted: 0, taken: 0 }
    }

    fn score(&self, actor: &Actor, offset: Vec3) -> Score {
        let Self { pose, present, .. } = *self;
        let is_present = actor.node == present;
        let bias = if is_present { PRESENT_TARGET_BIAS } else { 1.0 };
        let is_rocket = actor.kind() == TargetKind::Rocket;
        let health = actor.info.health.unwrap_or(f32::INFINITY);
        let preference = match self.turret.targeting.preference {
            _ if is_rocket => self.time_to_impact(actor, offset) * bias,
            Preference::Nearest => 0.0,
            Preference::Weakest => health * bias,
            Preference::Strongest => bias / health,
            Preference::Priority => -actor.target().priority,
            Preference::LeastTurn => {
                self.work.add(2);
                let angles = pose.angles_towards(pose.pivot() + offset);
                (pose.rig.gimbal.error(pose.angles, angles) + 10.0) * bias
            }
            Preference::First => self.route_cost(actor, -1.0, is_present),
            Preference::Last => self.route_cost(actor, 1.0, is_present),
            // Half an enemy settles a tie in favour of the present target. The crowds are added later.
            Preference::Densest if is_present => -0.5,
            Preference::Densest => 0.0,
        };
        Score {
            is_not_rocket: !is_rocket,
            game_cost: self.hunter.game_cost(&self.battlefield.actors, actor).unwrap_or(0.0),
            preference,
            distance: offset.norm() * bias,
            rank: actor.rank,
            node: actor.node,
        }
    }

    /// An enemy's progress times `sign`. One whose progress is unknown comes after all others.
    fn route_cost(&self, actor: &Actor, sign: f32, is_present: bool) -> f32 {
        // The game's own value has no known scale, and so gets no margin.
        if let Some(progress) = actor.info.reported_progress {
            return sign * progress;
        }
        let margin = if is_present { PRESENT_TARGET_MARGIN * actor.yardstick() } else { 0.0 };
        actor
            .info
            .distance_to_end
            .or_else(|| self.distance_to_end(actor))
            .map_or(f32::INFINITY, |distance| -sign * distance - margin)
    }

    /// How much of the nearest route a game's own mover has left. That is paid once a step however many turrets
    /// ask, so it is left out of their budget, which a long route would use up in one search.
    fn distance_to_end(&self, actor: &Actor) -> Option<f32> {
        let (Battlefield { routes, score_cache, .. }, space) =
            (self.battlefield, self.turret.space);
        score_cache.get_or_work_out(Measure::DistanceToEnd(space), actor.node, || {
            routes.distance_to_end(space, &actor.motion, actor.yardstick())
        })
    }

    /// Takes each enemy's crowd off its score. Counting them all would cost the square of their number, so
    /// among many, only those in the fullest cells of a grid are counted.
    fn weigh_crowds(&self, scores: &mut [Score], pivot: Vec3) {
        let actor = |score: &Score| self.battlefield.actors.get(score.node);
        let cell_of = |score: &Score| {
            let position = actor(score).map_or(pivot, |actor| actor.motion.position);
            let cell = self.turret.space.flatten(position - pivot) / self.blast_radius;
            <[i32; 3]>::from(cell.map(|index| index.round() as i32))
        };
        let mut cells = FxHashMap::<_, usize>::default();
        if scores.len() > CROWDS_COUNTED {
            for score in scores.iter() {
                *cells.entry(cell_of(score)).or_default() += 1;
            }
            scores.select_nth_unstable_by_key(CROWDS_COUNTED, |score| {
                (score.node != self.present, Reverse(cells[&cell_of(score)]), score.rank)
            });
        }
        for (index, score) in scores.iter_mut().enumerate().filter(|(_, it)| it.is_not_rocket) {
            let crowd = match actor(score) {
                Some(actor) if index < CROWDS_COUNTED => self.crowd_around(actor),
                _ if self.blast_radius > 0.0 => {
                    cells.get(&cell_of(score)).map_or(0.0, |count| (count - 1) as f32)
                }
                _ => 0.0,
            };
            self.work.add(1);
            score.preference -= crowd;
        }
    }

    /// How many other enemies a blast on this one would reach.
    fn crowd_around(&self, actor: &Actor) -> f32 {
        let TurretSettings { space, side, kinds, .. } = *self.turret;
        let radius = self.blast_radius;
        let middle = space.flatten(actor.motion.position);
        let is_reached = |other: &Actor| {
            (space.flatten(other.motion.position) - middle).norm() - other.radius < radius
        };
        let count = || {
            let near = self.battlefield.actors.near(space, middle, radius, &kinds);
            let neighbours = near.filter(|other| {
                other.node != actor.node
                    && other.relation(side) == Relation::Enemy
                    && is_reached(other)
            });
            let crowd = neighbours.count();
            self.work.add(3 + crowd as u32 / 2);
            Some(crowd as f32)
        };
        let measure = Measure::Crowd { space, radius, side, kinds };
        self.battlefield.score_cache.get_or_work_out(measure, actor.node, count).unwrap_or_default()
    }

    /// When an enemy rocket will reach its own target, or else this turret.
    fn time_to_impact(&self, rocket: &Actor, offset: Vec3) -> f32 {
        match self.battlefield.incoming.expected_of(rocket.node) {
            Some(expected) if expected.target.is_some() => expected.time_to_impact,
            _ => {
                let closing_speed = -rocket.motion.velocity.dot(&offset) / offset.norm().max(1e-6);
                offset.norm() / closing_speed.max(1e-6)
            }
        }
    }
}
