//! The example games, played with scripted input.

mod arena;
mod chase;
mod shooter;
mod swarm;
mod tactics;

use fyrox::core::{algebra::Vector2, math::ray::Ray};
use fyrox_homing_demo::*;
use std::any::Any;
use tests::*;

type Id = Handle<Node>;

pub fn player_io(w: &mut World) -> &mut PlayerIo {
    let mut plugins = w.headless.engine.plugins_mut().iter_mut();
    &mut plugins
        .find_map(|it| (&mut **it as &mut dyn Any).downcast_mut::<DemoPlugin>())
        .unwrap()
        .player_io
}

fn retargets(w: &World) -> usize {
    w.locks().len() - w.launches().len().min(w.locks().len())
}

fn explosions(w: &World, cause: Cause) -> usize {
    w.endings().iter().filter(|it| **it == Ending::Exploded(cause)).count()
}

/// Removes every enemy, asteroid and power-up, and stops more from coming.
fn clear_the_sky(w: &mut World) {
    for node in
        [w.nodes_with::<Spawner>(), w.nodes_with::<Waves>(), w.nodes_with::<Patrol>()].concat()
    {
        w.remove(node);
    }
}
