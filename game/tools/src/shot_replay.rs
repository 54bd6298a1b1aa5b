//! Shows a previewed salvo with its real rockets, beams and explosions.

use crate::{
    battle::TICK,
    parts,
    preview::{Forecast, Path},
};
use fyrox::graph::SceneGraph;
use fyrox_homing::{
    internal::{
        facing, slots_of, Action, MotorPhase, NodeHandle, Pose, RocketSpec, Space, Stage, Vec3,
    },
    Flame, Rocket,
};
use std::collections::HashMap;

/// Seconds for which the last explosion is still shown.
pub const AFTERGLOW: f32 = 2.0;

/// The rockets follow their recorded paths, so what is seen is just what the preview says.
#[derive(Default)]
pub struct ShotReplay {
    stage: Stage,
    ticks: u32,
    /// By the place of each one's path among all the paths.
    rockets: HashMap<usize, NodeHandle>,
    /// Stand-ins for the muzzles of beams.
    muzzles: HashMap<NodeHandle, NodeHandle>,
}

fn pose_on(path: &Path, rocket: &RocketSpec, space: Space, seconds: f32) -> Option<Pose> {
    let tip = path.position_at(seconds)?;
    let around = |offset: f32| path.position_at(seconds + offset).unwrap_or(tip);
    let forward = rocket.forward(space);
    let heading =
        space.flatten(around(TICK) - around(-TICK)).try_normalize(1e-9).unwrap_or(forward);
    Some(Pose { position: tip - heading * rocket.nose, rotation: facing(forward, heading, space) })
}

impl ShotReplay {
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// Runs to some seconds from the first launch. To go back, it starts again.
    pub fn run_to(&mut self, forecasts: &[Forecast], space: Space, seconds: f32) {
        let ticks = (seconds / TICK).ceil() as u32;
        if ticks < self.ticks {
            *self = Self::default();
        }
        for tick in self.ticks..ticks {
            for (index, path) in forecasts.iter().flat_map(|forecast| &forecast.paths).enumerate() {
                self.move_rocket(index, path, space, (tick + 1) as f32 * TICK);
                let is_due = |time: f32| (time / TICK).round().max(0.0) as u32 == tick;
                for (_, action) in path.shows.iter().filter(|(time, _)| is_due(*time)) {
                    self.show(action.clone(), path.points[0]);
                }
            }
            self.stage.step(TICK);
        }
        self.ticks = ticks;
    }

    fn show(&mut self, mut action: Action, start: Vec3) {
        if let Action::Beam { source, .. } = &mut action {
            let add = || self.stage.graph().add_node(parts::pivot(parts::named("Muzzle", start)));
            source.muzzle = *self.muzzles.entry(source.muzzle).or_insert_with(add);
            source.weapon = source.muzzle;
        }
        self.stage.carry_out(action);
    }

    fn move_rocket(&mut self, index: usize, path: &Path, space: Space, seconds: f32) -> Option<()> {
        let rocket = path.rocket.as_ref()?;
        let Some(pose) = pose_on(path, rocket, space, seconds) else {
            self.stage.graph().remove_node(self.rockets.remove(&index)?);
            return None;
        };
        let node = match self.rockets.get(&index) {
            Some(node) => *node,
            None => *self.rockets.entry(index).or_insert(self.stage.spawn(rocket, pose)?),
        };
        let mut graph = self.stage.graph();
        let node = graph.try_get_node_mut(node).ok()?;
        node.set_lifetime(None);
        node.local_transform_mut().set_position(pose.position).set_rotation(pose.rotation);
        let mut spent: Vec<_> = slots_of::<Rocket>(node).collect();
        if rocket.motor.phase(seconds - path.times[0]) == MotorPhase::BurntOut {
            spent.extend(slots_of::<Flame>(node));
        }
        for slot in spent {
            node.replace_script(slot, None);
        }
        Some(())
    }
}
