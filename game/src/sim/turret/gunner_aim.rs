//! Where a manned turret points, and the help that it gives.

use super::traverse::wrap;
use crate::sim::{
    battlefield::Battlefield,
    geometry::{angle_between, Vec3},
    gimbal::Angles,
    launcher::ballistics::farthest_towards,
    motion::Motion,
    node_map::NodeHandle,
    tracked_target::TargetState,
    turret::{
        aim::{Aim, AimSolver},
        gunner::Gunner,
        selection::TargetSelector,
        state::{TurretSettings, TurretStatus},
    },
};

/// Aim assist weighs this many enemies, which are the nearest to the player's line.
const ASSIST_CANDIDATES: usize = 4;

/// Where a manned turret is to point in one step.
pub struct GunnerAim {
    pub angles: Angles,
    pub refusal: Option<TurretStatus>,
    /// The enemy that aim assist has pulled it all the way onto, if any.
    pub enemy: NodeHandle,
}

impl Gunner {
    /// Call once in each step.
    pub fn aim(
        &mut self,
        turret: &TurretSettings,
        solver: &AimSolver,
        selector: &TargetSelector,
        battlefield: &Battlefield,
    ) -> GunnerAim {
        let dt = battlefield.clock.dt;
        let pose = solver.pose;
        let mut aim = GunnerAim { angles: pose.angles, refusal: None, enemy: NodeHandle::NONE };
        let mut line = None;
        if let Some(point) = self.point.follow(battlefield, None) {
            let Aim { angles, refusal, .. } = aim_as_far_as(solver, selector, &point);
            aim.angles = angles;
            aim.refusal = refusal;
            line = Some(point.motion.position - solver.pivot);
            self.angles = pose.angles;
        } else if let Some(direction) = self.direction {
            let reach = turret.range.max(1e-3 * pose.pivot().amax()).max(f32::EPSILON);
            aim.angles = pose.angles_towards(pose.pivot() + direction * reach);
            let is_allowed = turret.traverse.allows(aim.angles, turret.rig.can_pitch());
            aim.refusal = (!is_allowed).then_some(TurretStatus::OutOfArc);
            self.angles = pose.angles;
        } else {
            let traverse = &turret.traverse;
            let step = |share: f32, rate: f32| (share * rate * dt).clamp(-90.0, 90.0);
            let [yaw_min, yaw_max] = traverse.yaw_limits();
            let mut yaw = self.angles.yaw + step(self.stick.yaw, traverse.yaw_rate);
            if yaw_max - yaw_min < 360.0 && (yaw_min..=yaw_max).contains(&self.angles.yaw) {
                yaw = yaw.clamp(yaw_min, yaw_max);
            }
            let can_pitch = f32::from(u8::from(turret.rig.can_pitch()));
            let pitch = self.angles.pitch + can_pitch * step(self.stick.pitch, traverse.pitch_rate);
            self.angles = traverse.swing(self.angles, Angles { yaw, pitch }, dt);
            aim.angles = self.angles;
        }
        self.point.end_step(dt);
        if turret.targeting.aim_assist > 0.0 {
            let line = line.unwrap_or_else(|| pose.at(aim.angles).direction());
            assist(&mut aim, turret.space.flatten(line), solver, selector);
        }
        aim
    }
}

/// The aim at a point, whatever the turret's Range. One that is out of reach gives the longest shot that way.
fn aim_as_far_as(solver: &AimSolver, selector: &TargetSelector, point: &TargetState) -> Aim {
    let aim_at =
        |target: &TargetState| selector.line_of_fire(solver, NodeHandle::NONE, target).aim();
    let still = |position| TargetState::point(Motion::still(position));
    let position = solver.turret.space.flatten(point.motion.position);
    let reached = farthest_towards(solver.pivot, position, |at| solver.reaches(&still(at)));
    if reached == position {
        return aim_at(point);
    }
    Aim { refusal: Some(TurretStatus::OutOfReach), ..aim_at(&still(reached)) }
}

/// Pulls an aim towards the enemy that it is nearest to. `line` is the way that the player looks.
fn assist(aim: &mut GunnerAim, line: Vec3, solver: &AimSolver, selector: &TargetSelector) {
    let turret = solver.turret;
    let help = turret.targeting.aim_assist;
    let off_line = |position| angle_between(turret.space.flatten(position) - solver.pivot, line);
    let mut enemies = Vec::from_iter(
        selector.enemies_in_range(solver.pivot).map(|it| (off_line(it.motion.position), it)),
    );
    enemies.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.rank.cmp(&b.1.rank)));

    let error = |other: Angles| turret.rig.gimbal.error(aim.angles, other);
    let near = enemies.iter().take(ASSIST_CANDIDATES).filter_map(|(_, enemy)| {
        let target = TargetState::of(enemy, Vec3::zeros());
        let fire = selector.line_of_fire(solver, enemy.node, &target);
        let led = fire.aim();
        // The player may be aiming at the enemy, or ahead of it.
        let unled =
            solver.solve(&TargetState { motion: Motion::still(target.motion.position), ..target });
        let error = error(led.angles).min(error(unled.angles));
        let is_open = || led.refusal.is_none() && fire.obstruction(&led).is_none();
        (error < 2.0 * help && is_open()).then_some((error, led.angles, enemy.node))
    });
    let Some((error, led, enemy)) = near.min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return;
    };
    if error <= help {
        *aim = GunnerAim { angles: led, refusal: None, enemy };
        return;
    }
    let pull = 2.0 - error / help;
    aim.angles.yaw += pull * wrap(led.yaw - aim.angles.yaw);
    aim.angles.pitch += pull * (led.pitch - aim.angles.pitch);
}
