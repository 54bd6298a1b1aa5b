//! The Laser Sight script.

use super::{
    prelude::*,
    turret::{fields::Turret, layout},
};
use crate::{
    effects::streaks::{Streak, StreakEnd},
    sim::{
        battlefield::{
            colliders::{Collider, Layer, Sweep},
            Battlefield,
        },
        geometry::on_layer,
        turret::state::TurretStatus,
    },
};
use fyrox::core::color::Color;

/// Blinks in a whole lock. They come faster towards its end.
const BLINKS: f32 = 6.0;

settings! {
    /// Warns the player while the Turret above it waits out its Lock Time: a line from this node to
    /// the target, which blinks ever faster. Put it on a node under the barrel.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e41a")]
    pub struct LaserSight {
        /// The line's colour.
        pub color: Color = Color::opaque(255, 40, 30),
        /// How wide the line is.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.02, tag = "m")]
        pub width: f32 = 0.16,
        /// A prefab with the sound to play as a lock starts.
        pub warning: Option<ModelResource> = None,
        /// Keeps the line on once the turret has its lock, for as long as it can fire.
        pub stays_on: bool = false,
    }
    state {
        /// Whom the last warning was for, while that lock lasts.
        warned: NodeHandle,
    }
}

impl LaserSight {
    /// The line to show from `start`, if any, and whether a new lock has begun.
    pub(crate) fn follow(
        &mut self,
        turret: &Turret,
        battlefield: &Battlefield,
        start: Vec3,
    ) -> Option<(Streak, bool)> {
        let aimed = turret.state.aimed_part();
        let is_locking = turret.status() == TurretStatus::Locking;
        let is_locked = matches!(turret.status(), TurretStatus::Firing | TurretStatus::Reloading);
        if self.warned != aimed.node {
            self.warned = NodeHandle::NONE;
        }
        if !(is_locking || is_locked && *self.stays_on) {
            return None;
        }
        let target = battlefield.actors.get(aimed.node)?;

        let viewer = layout::viewer(turret, start);
        let space = viewer.space;
        let line = Sweep::line(space, start, target.motion.position + aimed.offset, 0.0);
        let stops = |collider: &Collider| {
            collider.owner == target.node
                || viewer.obstacle(battlefield, collider, target.node).is_some()
        };
        let hit = battlefield.colliders.first_hit(&Layer::SOLID, &line, stops);
        let end = StreakEnd::World(on_layer(hit.map_or(line.to, |hit| hit.point), space, start.z));

        let is_dim = is_locking && (BLINKS * turret.lock_progress().powi(2)).fract() > 0.6;
        let color = if is_dim { self.color.with_new_alpha(self.color.a / 3) } else { *self.color };
        let is_new = is_locking && std::mem::replace(&mut self.warned, aimed.node) != aimed.node;
        Some((
            Streak {
                space,
                start: Vec3::zeros(),
                end,
                width: *self.width,
                color,
                zigzag: 0.0,
                appearance: Default::default(),
            },
            is_new,
        ))
    }
}
