//! What a HUD shows of a turret. It is worked out on a copy of the script, by the turret's own rules.

use super::{fields::Turret, layout};
use crate::{
    api::messages::Ending,
    scene::observer::Observer,
    scripts::{launcher::flight_path::PathScene, prelude::*},
    sim::{
        battlefield::actor::Relation,
        clock::Clock,
        geometry::{on_layer, unit, Space},
        launcher::ballistics::{farthest_towards, AimProblem, FiringSolution},
        motion::Motion,
        rig::Muzzle,
        tracked_target::TargetState,
        turret::{aim::AimSolver, selection::TargetSelector, state::TurretStatus},
        weapon::stats::ShotPath,
    },
};

/// Seconds for which a shot is followed.
const MAX_SECONDS: f32 = 20.0;
/// The straight pieces in which a shot that is no rocket is followed.
const PIECES: u32 = 64;

/// What a manned turret's HUD shows. See [`HomingPlugin::gunsight`](crate::HomingPlugin::gunsight).
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Gunsight {
    /// Where the next shot leaves from, and the way that the barrel points now.
    pub muzzle: Muzzle,
    /// Where a shot that was fired now, with no spread, would first strike. A shell or grenade is followed to its end.
    pub impact: Vec3,
    /// Its time of flight.
    pub seconds: f32,
    /// The enemy that it would hit, if any.
    pub victim: Option<NodeHandle>,
    /// How far its shots get on the level, whatever its Range.
    pub reach: f32,
}

/// Where to aim to hit an enemy. See [`HomingPlugin::lead_marker`](crate::HomingPlugin::lead_marker).
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct LeadMarker {
    /// The point to give to [`Turret::aim_at`]. That is where the shot meets the enemy.
    pub point: Vec3,
    /// The way that the barrel must point, for [`Turret::aim_along`].
    pub direction: Vec3,
    /// The time of flight.
    pub seconds: f32,
}

impl PathScene<'_> {
    /// Lends the solver of a turret's first armed weapon.
    fn with_solver<R>(
        &self,
        node: NodeHandle,
        act: impl FnOnce(&AimSolver) -> Option<R>,
    ) -> Option<R> {
        let mut turret =
            self.observer.graph.try_get_node(node).ok()?.try_get_script::<Turret>()?.clone();
        let weapon = self.weapons.iter().find(|weapon| weapon.station.is_armed())?;
        let now = Observer { clock: Clock { dt: 0.0, ..self.observer.clock }, ..self.observer };
        let mount = layout::read_mount(&mut turret, &now, node)?;
        let (settings, state) = layout::split(&mut turret, &mount)?;
        act(&AimSolver::new(&settings, &weapon.station, state.angles, 0.0).at_any_range())
    }

    pub fn gunsight(&self, turret: NodeHandle) -> Option<Gunsight> {
        self.with_solver(turret, |solver| {
            let space = solver.turret.space;
            let muzzle = solver.pose.muzzle(solver.weapon.next_muzzle()?, space)?;
            // In 2D a shell falls down the screen, so its level is along X.
            let level = match space {
                Space::TwoD if solver.stats.falls() => Vec3::x() * muzzle.heading.x.signum(),
                Space::TwoD => muzzle.heading,
                Space::ThreeD => unit(muzzle.heading.component_mul(&Vec3::new(1.0, 0.0, 1.0)))
                    .unwrap_or(Vec3::x()),
            };
            let beyond = solver.pivot + level * (2.0 * solver.stats.longest_path()).min(1e12);
            let reaches = |point| solver.reaches(&TargetState::point(Motion::still(point)));
            let reach = (farthest_towards(solver.pivot, beyond, reaches) - solver.pivot).norm();

            let Some(path) = self.predict(solver.weapon, NodeHandle::NONE, MAX_SECONDS, false)
            else {
                return Some(Gunsight { reach, ..self.trace(solver, muzzle) });
            };
            if let (Some((seconds, contact)), false) = (path.first_contact, solver.stats.falls()) {
                let victim = Some(contact.victim).filter(|victim| victim.is_some());
                return Some(Gunsight { muzzle, impact: contact.position, seconds, victim, reach });
            }
            let victim =
                if let Some(Ending::Hit(victim)) = path.ending { Some(victim) } else { None };
            Some(Gunsight {
                muzzle,
                impact: *path.points.last()?,
                seconds: path.seconds,
                victim,
                reach,
            })
        })
    }

    /// Follows the shot of a weapon that is no launcher.
    fn trace(&self, solver: &AimSolver, muzzle: Muzzle) -> Gunsight {
        let AimSolver { turret, weapon, stats, .. } = *solver;
        let mut attack = stats.attack.clone().shooter(weapon.shooter);
        attack.filter.side = turret.side;
        attack.space = Some(turret.space);
        let (lifetime, pieces) = match &stats.path {
            ShotPath::Unguided { motor, .. } => (motor.lifetime.min(MAX_SECONDS), PIECES),
            ShotPath::Instant { .. } | ShotPath::Guided(_) => (0.0, 1),
        };
        let aim_point = muzzle.position + muzzle.heading * stats.longest_path().min(1e8);
        let problem = AimProblem {
            muzzle: muzzle.position,
            target: Motion::still(aim_point),
            mount_velocity: turret.mount_velocity,
            lead: 0.0,
            is_high: false,
        };
        let solution = FiringSolution { aim_point, seconds: lifetime };
        let mut sight =
            Gunsight { muzzle, impact: muzzle.position, seconds: 0.0, victim: None, reach: 0.0 };
        for piece in 1..=pieces {
            sight.seconds = lifetime * piece as f32 / pieces as f32;
            let to = stats.position_after(&problem, &solution, sight.seconds);
            let hit = attack.cast_line(self.battlefield, sight.impact, to, |_| true);
            sight.impact = hit.map_or(to, |hit| hit.point);
            if let Some(hit) = hit {
                sight.victim = (hit.relation == Relation::Enemy).then_some(hit.victim);
                break;
            }
        }
        sight
    }

    pub fn lead_marker(&self, turret: NodeHandle, enemy: NodeHandle) -> Option<LeadMarker> {
        self.with_solver(turret, |solver| {
            let target = TargetState::of(self.battlefield.actors.get(enemy)?, Vec3::zeros());
            let selector = TargetSelector::new(solver.turret, self.battlefield, enemy, false);
            let aim = selector.line_of_fire(solver, enemy, &target).aim();
            let seconds = aim.solution.seconds;
            let meeting = aim.problem.target.position + aim.problem.target.travel(seconds);
            (aim.refusal != Some(TurretStatus::OutOfReach)).then_some(LeadMarker {
                point: on_layer(meeting, solver.turret.space, target.motion.position.z),
                direction: unit(solver.pose.at(aim.angles).direction())?,
                seconds,
            })
        })
    }
}
