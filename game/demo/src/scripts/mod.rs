//! The scripts in the games' scenes.

pub mod chase;
pub mod gunner;
pub mod gunship;
mod health_bars;
mod picking;
mod prelude;
pub mod scoreboard;
pub mod shooter;
pub mod spin;
pub mod swarm;
pub mod tower_defence;

use self::{
    chase::Chase,
    gunner::Gunner,
    gunship::Gunship,
    prelude::{Choices, PlayerIo, Scene},
    scoreboard::Scoreboard,
    shooter::{Perk, Shooter},
    spin::Spin,
    swarm::Swarm,
    tower_defence::{Offer, TowerDefence},
};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginRegistrationContext},
};

/// Lets a paused game take the player's choices.
pub fn respond_in_pause(scene: &mut Scene, player_io: &mut PlayerIo) {
    Chase::respond_in_pause(scene, player_io);
    Gunship::respond_in_pause(scene, player_io);
    Swarm::respond_in_pause(scene, player_io);
    TowerDefence::respond_in_pause(scene, player_io);
    player_io.take_controls();
    scene.graph.update_hierarchical_data();
}

/// A plugin that only registers the games' scripts.
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct DemoScripts;

impl Plugin for DemoScripts {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let scripts = &context.serialization_context.script_constructors;
        scripts.add::<Chase>("Demo Chase");
        scripts.add::<Gunner>("Demo Gunner");
        scripts.add::<Gunship>("Demo Gunship");
        scripts.add::<Offer>("Demo Offer");
        scripts.add::<Perk>("Demo Perk");
        scripts.add::<Scoreboard>("Demo Scoreboard");
        scripts.add::<Shooter>("Demo Shooter");
        scripts.add::<Spin>("Demo Spin");
        scripts.add::<Swarm>("Demo Swarm");
        scripts.add::<TowerDefence>("Demo Tower Defence");
        Ok(())
    }
}
