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
