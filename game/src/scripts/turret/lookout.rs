//! What a turret can reach and see, and which of that it prefers. It changes nothing, so the editor
//! asks it the same questions.

use super::{
    rig::{Rig, Stance},
    Turret, TurretStatus,
};
use crate::{
    scripts::{prelude::*, rocket::Ammo, watch::Mark},
    sim::{
        aim::{lead_point, Angles},
        geometry::{unit, Space},
        Motion,
    },
    world::{
        actors::{Actor, Allegiance, Class, Relation},
        index::Index,
        pose::is_under,
        solids::{Probe, Solid},
    },
};
use fyrox::scene::collider::BitMask;

/// A new target must be this much better than the present one.
const LOYALTY: f32 = 0.8;
/// The most targets that one salvo is spread over.
const MOST_CHOICES: usize = 16;

choice! {
    /// Which target a turret takes first.
    pub enum Preference = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b0d" {
        /// The nearest.
        Nearest,
        /// The one with the least health.
        Weakest,
        /// The one with the most health.
        Strongest,
        /// The one whose Target has the highest Priority.
        Priority,
        /// The one that it is most nearly pointing at.
        LeastTurn,
    }
}

settings! {
    /// How a turret chooses and when it fires.
    pub struct Targeting {
        /// Which target it takes first. It keeps that one until another is clearly better.
        pub preference: Preference = Preference::Nearest,
        /// Ignores targets that are behind scenery.
        pub line_of_sight: bool = true,
        /// Only colliders that are members of one of these collision groups block its view.
        pub sight_mask: BitMask = BitMask(u32::MAX),
        /// Does not fire at a target that its team's rockets in flight will already kill.
        pub avoid_overkill: bool = true,
        /// Seconds for which it must hold a new target in its sights before it fires.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
        pub lock_time: f32 = 0.0,
        /// How many degrees off it may be when it fires. 180 fires without turning. Unguided
        /// rockets are aimed as finely as the target needs.
        #[reflect(min_value = 0.0, max_value = 180.0, step = 1.0)]
        pub aim_tolerance: f32 = 3.0,
        /// How far ahead of a moving target it aims: 1 is the meeting point, 0 the target itself.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
        pub lead: f32 = 1.0,
        /// Seconds between searches for a better target. It searches at once when it loses one.
        #[reflect(min_value = 0.01, max_value = 60.0, step = 0.05)]
        pub search_interval: f32 = 0.25,
    }
}

pub struct Lookout<'a> {
    pub graph: &'a Graph,
    pub index: &'a Index,
    pub turret: &'a Turret,
    pub rig: &'a Rig,
    pub stance: Stance,
    pub angles: Angles,
    pub pivot: Vec3,
    pub space: Space,
    pub allegiance: Allegiance,
    pub shooter: NodeHandle,
    pub ammo: Option<&'a Ammo>,
    pub mount_velocity: Vec3,
}

/// How to point at something.
#[derive(Debug, Clone, Copy)]
pub struct Solution {
    pub angles: Angles,
    pub point: Vec3,
    /// Why it cannot fire that way, if it cannot.
    pub obstacle: Option<TurretStatus>,
}

/// Lower is better, compared in order.
pub type Score = [f32; 3];

impl Lookout<'_> {
    fn offset(&self, point: Vec3) -> Vec3 {
        self.space.flatten(point - self.pivot)
    }

    pub fn is_guided(&self) -> bool {
        self.ammo.is_none_or(|ammo| ammo.rocket.steering.can_turn())
    }

    pub fn solve(&self, motion: &Motion) -> Solution {
        let relative =
            Motion { position: self.offset(motion.position), ..motion.flattened(self.space) };
        let aim_along = |offset: Vec3| {
            let point = self.pivot + offset;
            let angles = self.rig.angles(&self.stance, point, self.angles);
            let is_allowed = self.turret.traverse.allows(angles, self.rig.can_pitch());
            Solution { angles, point, obstacle: (!is_allowed).then_some(TurretStatus::OutOfArc) }
        };
        let mut solution = aim_along(self.ammo.map_or(relative.position, |ammo| {
            let (mount, share) =
                (self.space.flatten(self.mount_velocity), *self.turret.targeting.lead);
            lead_point(&relative, mount, &ammo.rocket.motor, share, !self.is_guided())
        }));
        // A guided rocket can make up the lead by itself.
        if solution.obstacle.is_some() && self.is_guided() {
            solution = aim_along(relative.position);
        }
        if relative.position.norm() > *self.turret.range {
            solution.obstacle = Some(TurretStatus::OutOfRange);
        }
        solution
    }

    /// Whether these angles are near enough to the solution to fire.
    pub fn is_lined_up(&self, angles: Angles, mark: &Mark, solution: &Solution) -> bool {
        let mut tolerance = *self.turret.targeting.aim_tolerance;
        if !self.is_guided() && tolerance < 90.0 {
            let distance = (solution.point - self.pivot).norm();
            tolerance = tolerance.min((0.5 * mark.girth).atan2(distance).to_degrees());
        }
        // Rounding keeps the error from ever being exactly 0.
        self.rig.gimbal.error(angles, solution.angles) <= tolerance.max(0.01)
    }

    fn blocker(&self, solid: &Solid, target: NodeHandle) -> Option<TurretStatus> {
        let targeting = &self.turret.targeting;
        let actor = self.index.actors.get(solid.owner);
        let is_ignored = solid.is_stand_in()
            || solid.groups & targeting.sight_mask.0 == 0
            || actor.is_some_and(|it| matches!(it.profile().class, Class::Rocket | Class::Decoy))
            || is_under(self.graph, solid.node, target)
            || is_under(self.graph, solid.node, self.rig.yaw.node);
        if is_ignored {
            return None;
        }
        let blocker = match actor.map(|actor| actor.relation(self.allegiance)) {
            _ if is_under(self.graph, solid.node, self.shooter) => TurretStatus::HullInTheWay,
            Some(Relation::Enemy) => return None,
            Some(Relation::Friend) => TurretStatus::FriendInTheWay,
            _ if *targeting.line_of_sight => TurretStatus::NoLineOfSight,
            _ => return None,
        };
        // A pivot sunk into its own mount still sees out.
        (self.graph.is_valid_handle(solid.node) && !solid.contains(self.space, self.pivot))
            .then_some(blocker)
    }

    /// What stands between the turret and a mark, with room for its rocket.
    pub fn obstruction(
        &self,
        mark: &Mark,
        target: NodeHandle,
        solution: &Solution,
    ) -> Option<TurretStatus> {
        let radius = self.ammo.map_or(0.0, |ammo| ammo.radius);
        let first_blocker = |point: Vec3, counts: &dyn Fn(TurretStatus) -> bool| {
            let offset = self.offset(point);
            // A point that the game names may lie on the ground.
            let short = if mark.is_target { mark.girth + radius } else { 0.5 + 10.0 * radius };
            let end = self.pivot + unit(offset)? * (offset.norm() - short).max(0.0);
            let probe = Probe::line(self.space, self.pivot, end, radius);
            let blocker = |solid: &Solid| self.blocker(solid, target).filter(|it| counts(*it));
            let touch = self.index.solids.first_touch(&probe, |solid| blocker(solid).is_some())?;
            blocker(self.index.solids.get(touch.solid)?)
        };
        first_blocker(mark.motion.position, &|_| true).or_else(|| {
            let is_leading = self.offset(solution.point) != self.offset(mark.motion.position);
            is_leading
                .then(|| first_blocker(solution.point, &|it| it != TurretStatus::NoLineOfSight))?
        })
    }

    pub fn is_enemy(&self, actor: &Actor) -> bool {
        actor.relation(self.allegiance) == Relation::Enemy
            && self.turret.kinds.accepts(actor.profile().class)
            && actor.node != self.shooter
    }

    /// How many more rockets are worth firing at a target.
    pub fn rockets_needed(&self, actor: &Actor) -> u32 {
        let roster = &self.index.roster;
        let health = roster.health_left(actor, self.allegiance.team);
        let damage = self.ammo.map_or(0.0, |ammo| *ammo.rocket.warhead.damage);
        let to_kill = match health.filter(|_| *self.turret.targeting.avoid_overkill) {
            Some(health) => (health / damage.max(1e-9)).ceil() as u32,
            None => u32::MAX,
        };
        to_kill.min(roster.room(actor))
    }

    fn score(&self, actor: &Actor, is_present: bool) -> Score {
        let offset = self.offset(actor.motion.position);
        let loyalty = if is_present { LOYALTY } else { 1.0 };
        let health = actor.traits.health.unwrap_or(f32::INFINITY);
        let distance = offset.norm() * loyalty;
        if actor.profile().class == Class::Rocket {
            let claim = self.index.roster.claim_of(actor.node).filter(|it| it.target.is_some());
            let closing = -actor.motion.velocity.dot(&offset) / offset.norm().max(1e-6);
            let eta = claim.map_or(offset.norm() / closing.max(1e-3), |claim| claim.eta);
            return [0.0, eta * loyalty, distance];
        }
        let rank = match *self.turret.targeting.preference {
            Preference::Nearest => 0.0,
            Preference::Weakest => health * loyalty,
            Preference::Strongest => loyalty / health,
            Preference::Priority => -actor.profile().priority,
            Preference::LeastTurn => {
                let angles = self.rig.angles(&self.stance, self.pivot + offset, self.angles);
                (self.rig.gimbal.error(self.angles, angles) + 10.0) * loyalty
            }
        };
        [1.0, rank, distance]
    }

    /// Puts the best target that it can fire at into `choices`, or the best few if `several`. With
    /// none, says what ruled out the best of those in range.
    pub fn choose(
        &self,
        present: NodeHandle,
        several: bool,
        ranking: &mut Vec<(Score, NodeHandle)>,
        choices: &mut Vec<NodeHandle>,
    ) -> TurretStatus {
        let range = *self.turret.range;
        let mut reason = TurretStatus::NoTarget;
        ranking.clear();
        for actor in self.index.actors.near(self.space, self.space.flatten(self.pivot), range) {
            if self.offset(actor.motion.position).norm() > range || !self.is_enemy(actor) {
                continue;
            }
            match self.rockets_needed(actor) {
                0 => reason = TurretStatus::AllCovered,
                _ => ranking.push((self.score(actor, actor.node == present), actor.node)),
            }
        }
        ranking.sort_unstable_by(|(a, a_node), (b, b_node)| {
            let by_score = a.iter().zip(b).map(|(a, b)| a.total_cmp(b)).find(|it| it.is_ne());
            by_score.unwrap_or_else(|| a_node.index().cmp(&b_node.index()))
        });
        choices.clear();
        for actor in ranking.iter().filter_map(|(_, node)| self.index.actors.get(*node)) {
            let mark = Mark { motion: actor.motion, girth: actor.girth, is_target: true };
            let solution = self.solve(&mark.motion);
            match solution.obstacle.or_else(|| self.obstruction(&mark, actor.node, &solution)) {
                Some(obstacle) if reason == TurretStatus::NoTarget => reason = obstacle,
                Some(_) => {}
                None => choices.push(actor.node),
            }
            if choices.len() >= if several { MOST_CHOICES } else { 1 } {
                break;
            }
        }
        reason
    }
}
