//! The control for how many rockets a swarm has.

use super::prelude::*;
use fyrox_homing::{
    for_each_rocket, Health, HomingPlugin, Launcher, RocketCommand, Spawner, Turret,
};

const COUNTS: [(u32, &str); 4] =
    [(1_000, "1,000"), (10_000, "10,000"), (30_000, "30,000"), (100_000, "100,000")];
const SALVOS_PER_SECOND: f32 = 20.0;
/// Somewhat less than a rocket flies for, so that the hives can always keep up.
const SECONDS_TO_FILL: f32 = 1.5;
/// Lets a drone live for a few seconds, whatever the size of the swarm.
const HEALTH_PER_ROCKET: f32 = 1.0;

/// Keeps as many rockets flying as the player has chosen.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8b2c61-d07a-4e95-b3c4-91e6a5d2f721")]
#[visit(optional)]
pub struct Swarm {
    /// A node whose children are the turrets.
    pub hives: Handle<Node>,
    /// The node with the Spawner of the targets.
    pub drones: Handle<Node>,
    /// How many rockets to keep flying.
    pub count: u32,
}

impl Choices for Swarm {
    fn respond(&mut self, scene: &mut Scene, _: Handle<Node>, player_io: &mut PlayerIo) {
        if let Some((count, _)) =
            player_io.take_controls().pressed.and_then(|index| COUNTS.get(index))
        {
            self.count = *count;
            let mut seen = 0;
            for_each_rocket(scene, |rocket| {
                seen += 1;
                if seen > *count {
                    rocket.command(RocketCommand::Remove);
                }
            });
        }
        let button = |(count, label): (u32, &str)| (label.to_owned(), count == self.count);
        player_io.hud.buttons = COUNTS.map(button).into();
    }
}

impl ScriptTrait for Swarm {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.respond_in_tick(ctx);
        let homing = ctx.plugins.of_type_ref::<HomingPlugin>();
        let flying = homing.map_or(0, |it| it.rockets_in_flight(ctx.scene_handle));
        let graph = &mut ctx.scene.graph;
        let hives = children(graph, self.hives);
        let salvos = hives.len() as f32 * SALVOS_PER_SECOND * SECONDS_TO_FILL;
        for hive in hives {
            if let Some(turret) = script_of::<Turret>(graph, hive) {
                turret.hold_fire(flying >= self.count as usize);
            }
            if let Some(launcher) = script_of::<Launcher>(graph, hive) {
                *launcher.firing.interval = 1.0 / SALVOS_PER_SECOND;
                *launcher.firing.salvo = (self.count as f32 / salvos).ceil() as u32;
            }
        }

        let max = HEALTH_PER_ROCKET * self.count as f32;
        if let Some(spawner) =
            script_of::<Spawner>(graph, self.drones).filter(|it| *it.health != Some(max))
        {
            *spawner.health = Some(max);
            for drone in spawner.alive().to_vec() {
                if let Some(health) = script_of::<Health>(graph, drone) {
                    *health.max = max;
                    health.refill();
                }
            }
        }
        Ok(())
    }
}
