//! The hinge angles at which one weapon hits one target.

use super::state::{TurretSettings, TurretStatus};
use crate::{
    settings::firing::Trajectory,
    sim::{
        battlefield::routes::RouteAhead,
        geometry::{angle_between, rounding_at, unit, Rotation, Space, Vec3},
        gimbal::Angles,
        hit::query::degrees_to_edge,
        launcher::ballistics::{AimProblem, FiringSolution},
        motion::Motion,
        rig::{Muzzle, RigPose},
        rocket::flight::DRIFT_SECONDS,
        tracked_target::TargetState,
        weapon::{station::Station, stats::WeaponStats},
    },
};

/// Turning the turret moves the muzzle, so an exact aim is corrected up to this many times.
const MAX_CORRECTIONS: u32 = 6;
/// Radians of error that are not worth another correction.
const EXACT: f32 = 2e-4;
/// An Aim Tolerance of this many degrees or more is the designer's wish to fire without aiming.
pub const UNAIMED_TOLERANCE: f32 = 90.0;

/// How to point at a target.
#[derive(Debug, Clone, Copy)]
pub struct Aim {
    pub angles: Angles,
    pub problem: AimProblem,
    pub solution: FiringSolution,
    /// Why the weapon cannot fire that way, if it cannot.
    pub refusal: Option<TurretStatus>,
}

/// Aims one of a turret's weapons.
#[derive(Clone, Copy)]
pub struct AimSolver<'a> {
    pub turret: &'a TurretSettings<'a>,
    pub weapon: &'a Station,
    pub stats: &'a WeaponStats,
    pub pose: RigPose<'a>,
    /// Flat in 2D.
    pub pivot: Vec3,
    /// Seconds into this tick at which the weapon would fire.
    delay: f32,
    is_high: bool,
    /// The turret keeps to its Range and Min Range, as it does unless a player aims it.
    keeps_range: bool,
}

impl<'a> AimSolver<'a> {
    pub fn new(turret: &'a TurretSettings, weapon: &'a Station, angles: Angles, dt: f32) -> Self {
        let stats = &weapon.stats;
        let pose = turret.pose(angles);
        let delay = stats.until_ready.filter(|wait| *wait < dt).unwrap_or_default();
        let is_high = stats.trajectory == Trajectory::High;
        Self {
            turret,
            weapon,
            stats,
            pose,
            pivot: turret.space.flatten(pose.pivot()),
            delay,
            is_high,
            keeps_range: true,
        }
    }

    pub fn on_high_arc(&self) -> Self {
        Self { is_high: true, ..*self }
    }

    pub fn at_any_range(&self) -> Self {
        Self { keeps_range: false, ..*self }
    }

    /// False if a shot would fall short of a target, or burn out first.
    pub fn reaches(&self, target: &TargetState) -> bool {
        let aim = self.solve(target);
        let [lowest, highest] = self.turret.traverse.pitch_limits();
        let needs_more_arc =
            if self.is_high { aim.angles.pitch < lowest } else { aim.angles.pitch > highest };
        let distance = self.turret.space.flatten(target.motion.position - self.pivot).norm();
        aim.refusal != Some(TurretStatus::OutOfReach)
            && !(self.stats.falls() && self.turret.rig.can_pitch() && needs_more_arc)
            && !(self.stats.is_guided() && distance > self.stats.longest_path())
    }

    pub fn solve(&self, target: &TargetState) -> Aim {
        let motion = target.motion.flattened(self.turret.space);
        let mut aim = if self.stats.is_guided() {
            self.solve_from_pivot(motion)
        } else {
            self.solve_from_muzzle(motion.after(self.delay))
        };
        let distance = (motion.position - self.pivot).norm() - target.radius;
        if self.keeps_range
            && distance > self.turret.range * 1.00002 + 2.0 * rounding_at(self.pivot)
        {
            aim.refusal = Some(TurretStatus::OutOfRange);
        } else if self.keeps_range
            && (distance.max(0.0) < self.turret.min_range || self.arrives_unarmed(target, &aim))
        {
            aim.refusal = Some(TurretStatus::TooClose);
        } else if aim.refusal.is_none() && self.burns_out_first(target, &aim) {
            aim.refusal = Some(TurretStatus::OutOfReach);
        } else if aim.refusal.is_none() && self.passes_over_or_under(target, &aim) {
            aim.refusal = Some(TurretStatus::OutOfArc);
        }
        aim
    }

    fn muzzle_at(&self, angles: Angles) -> Option<Muzzle> {
        self.pose.at(angles).muzzle(self.weapon.next_muzzle()?, self.turret.space)
    }

    /// From the muzzle to where the shot would touch its target.
    fn distance_to_fly(&self, target: &TargetState, aim: &Aim) -> f32 {
        let muzzle = self.muzzle_at(aim.angles);
        let muzzle = muzzle.map_or(self.pivot, |muzzle| self.turret.space.flatten(muzzle.position));
        let meeting = aim.problem.target.position + aim.problem.target.travel(aim.solution.seconds);
        (meeting - muzzle).norm() - target.radius - self.stats.shot_radius
    }

    fn arrives_unarmed(&self, target: &TargetState, aim: &Aim) -> bool {
        self.stats.arming_distance > 0.0
            && self.distance_to_fly(target, aim) < self.stats.arming_distance
    }

    fn burns_out_first(&self, target: &TargetState, aim: &Aim) -> bool {
        let reach = self.stats.fuel_reach + aim.problem.mount_velocity.norm() * DRIFT_SECONDS;
        // The distance from the pivot is quicker to find, and most targets are well within reach.
        target.is_solid
            && (aim.solution.aim_point - self.pivot).norm() > 0.5 * reach
            && self.distance_to_fly(target, aim) > reach
    }

    /// Whether a barrel that cannot tilt would miss.
    fn passes_over_or_under(&self, target: &TargetState, aim: &Aim) -> bool {
        let is_level_shot = self.turret.space == Space::ThreeD
            && !self.turret.rig.can_pitch()
            && !self.stats.is_guided()
            && self.turret.targeting.aim_tolerance < UNAIMED_TOLERANCE;
        if !is_level_shot || !target.is_solid || !self.stats.is_armed {
            return false;
        }
        self.muzzle_at(Angles { pitch: 0.0, ..aim.angles }).is_some_and(|muzzle| {
            let offset = aim.solution.aim_point - muzzle.position;
            let size = target.radius + self.stats.shot_radius + self.stats.near_miss;
            degrees_to_edge(offset, muzzle.heading, size) > self.stats.cone + self.stats.scatter
        })
    }

    /// As [`solve`](Self::solve), for a target that may turn with a route while an unguided shot is in the
    /// air, or that a mine is to be laid ahead of.
    pub fn solve_ahead(&self, target: &TargetState, route: Option<RouteAhead>) -> Aim {
        let head_start = self.stats.head_start;
        let travel = |seconds| {
            route.map_or_else(|| target.motion.travel(seconds), |route| route.travel(seconds))
        };
        let mut aim = self.solve(target);
        if route.is_none() && head_start == 0.0 {
            return aim;
        }
        // The straight line may lead out of reach where the route does not.
        if aim.refusal == Some(TurretStatus::OutOfReach) {
            aim = self
                .solve(&TargetState { motion: Motion::still(target.motion.position), ..*target });
        }
        for _ in 0..MAX_CORRECTIONS {
            let seconds = self.delay + aim.solution.seconds;
            let meeting = target.motion.position + travel(seconds + head_start);
            let expected =
                aim.problem.target.position + aim.problem.target.travel(aim.solution.seconds);
            let error = self.turret.space.flatten(meeting - expected).norm();
            if aim.solution.seconds == 0.0 || error <= 0.1 * target.radius {
                break;
            }
            let velocity = (meeting - target.motion.position) / seconds;
            // A mine's head start may make that faster than the shot, and so it is aimed at a still point.
            let motion = if head_start > 0.0 {
                Motion::still(meeting)
            } else {
                Motion::steady(target.motion.position, velocity)
            };
            aim = self.solve(&TargetState { motion, ..*target });
        }
        aim
    }

    fn problem(&self, muzzle: Vec3, target: Motion) -> AimProblem {
        let mount_velocity = self.turret.space.flatten(self.turret.mount_velocity);
        AimProblem {
            muzzle,
            target,
            mount_velocity,
            lead: self.turret.targeting.lead,
            is_high: self.is_high,
        }
    }

    /// The angles that point from the pivot at a flat point.
    fn angles_towards(&self, point: Vec3) -> Angles {
        self.pose.angles_towards(point + (self.pose.pivot() - self.pivot))
    }

    fn aim(&self, angles: Angles, problem: AimProblem, solution: FiringSolution) -> Aim {
        let is_allowed = self.turret.traverse.allows(angles, self.turret.rig.can_pitch());
        Aim { angles, problem, solution, refusal: (!is_allowed).then_some(TurretStatus::OutOfArc) }
    }

    fn aim_straight_at(&self, problem: AimProblem) -> Aim {
        let aim_point = problem.target.position;
        self.aim(
            self.angles_towards(aim_point),
            problem,
            FiringSolution { aim_point, seconds: 0.0 },
        )
    }

    /// The barrel's length plays no part, so the aim at a close target is steady.
    pub fn solve_from_pivot(&self, target: Motion) -> Aim {
        let problem = self.problem(self.pivot, target);
        let Some(solution) = self.stats.solve(&problem) else {
            return Aim {
                refusal: Some(TurretStatus::OutOfReach),
                ..self.aim_straight_at(problem)
            };
        };
        let aim = self.aim(self.angles_towards(solution.aim_point), problem, solution);
        if aim.refusal.is_some() && self.stats.is_guided() {
            // A guided shot can make up the lead by itself.
            return self.aim_straight_at(problem);
        }
        aim
    }

    /// Lines up the very barrel that fires next, which may be off-centre or at an angle.
    fn solve_from_muzzle(&self, target: Motion) -> Aim {
        let space = self.turret.space;
        let rough = self.solve_from_pivot(target);
        let Some(mounted) = self.weapon.next_muzzle() else {
            return rough;
        };

        let mut angles = rough.angles;
        let mut best = rough;
        for _ in 0..MAX_CORRECTIONS {
            let pose = self.pose.at(angles);
            let Some(muzzle) = pose.muzzle(mounted, space) else {
                break;
            };
            let problem = self.problem(space.flatten(muzzle.position), target);
            let Some(solution) = self.stats.solve(&problem) else {
                return Aim { refusal: Some(TurretStatus::OutOfReach), ..rough };
            };
            best = self.aim(angles, problem, solution);

            // Measuring from the breech keeps a long barrel from over-correcting at close range.
            let barrel_length = (problem.muzzle - space.flatten(pose.pivot())).dot(&muzzle.heading);
            let to_aim_point =
                solution.aim_point - (problem.muzzle - muzzle.heading * barrel_length);
            if angle_between(muzzle.heading, to_aim_point) <= EXACT {
                break;
            }
            let turn = Rotation::rotation_between(&muzzle.heading, &to_aim_point);
            let Some((turn, direction)) = turn.zip(unit(pose.direction())) else {
                break;
            };
            let corrected =
                pose.angles_towards(pose.pivot() + turn * direction * to_aim_point.norm());
            if self.turret.rig.gimbal.error(angles, corrected) <= EXACT.to_degrees() {
                break;
            }
            angles = corrected;
        }
        best
    }

    /// Whether the turret points near enough to the aim to fire.
    pub fn is_lined_up(&self, target: &TargetState, aim: &Aim) -> bool {
        let mut tolerance = self.turret.targeting.aim_tolerance;
        if !self.stats.is_guided() && tolerance < UNAIMED_TOLERANCE {
            if !aim.problem.target.is_predictable_at(aim.solution.seconds) {
                return false;
            }
            let distance = (aim.solution.aim_point - self.pivot).norm();
            tolerance = tolerance.min((0.5 * target.radius).atan2(distance).to_degrees());
        }
        tolerance = tolerance.max(self.stats.cone);
        // Rounding keeps the error from ever being exactly 0.
        self.turret.rig.gimbal.error(self.pose.angles, aim.angles) <= tolerance.max(0.01)
    }
}
