//! The health bars of a 3D game's enemies.

use super::prelude::*;
use crate::player_io::Bar;
use fyrox_homing::Health;

/// How far above an enemy's node its health is shown.
const HEIGHT: f32 = 3.2;

/// A tougher enemy has a longer bar.
pub fn health_bars<'a>(nodes: impl Iterator<Item = &'a Node>) -> Vec<Bar> {
    let bar = |node: &Node| {
        let health = node.try_get_script::<Health>()?;
        Some(Bar {
            position: node.global_position() + Vector3::y() * HEIGHT,
            width: (1.8 * health.max.sqrt()).clamp(14.0, 60.0),
            share: health.current().max(0.0) / *health.max,
        })
    };
    nodes.filter_map(bar).collect()
}
