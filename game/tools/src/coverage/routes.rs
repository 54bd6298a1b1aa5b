//! What the turrets do to one walker who goes from end to end of a route.

use super::grid::Worker;
use crate::battle::{Dummy, TICK};
use fyrox_homing::internal::{RoutePath, Space, TargetKind, Vec3};
use std::fmt;

const SAMPLES: u32 = 100;
/// A slower walker is given up on after this many seconds.
const MAX_SECONDS: f32 = 600.0;
/// A route that is all this far above the turrets is for flyers.
const FLYING_HEIGHT: f32 = 3.0;

#[derive(Debug, Clone, PartialEq)]
pub struct RouteReport {
    pub name: String,
    /// The share of its length on which some turret hits a still target, from 0 to 1.
    pub share_covered: f32,
    pub speed: f32,
    pub seconds: f32,
    pub damage: f32,
    pub has_finished: bool,
}

impl fmt::Display for RouteReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, share_covered, speed, seconds, damage, has_finished } = self;
        let span = if *has_finished { "from end to end, in" } else { "in its first" };
        write!(f, "{name}: {:.0}% is covered. A walker at {speed} m/s takes {damage:.0} damage {span} {seconds:.0} s.", 100.0 * share_covered)
    }
}

impl Worker {
    pub fn walk(&mut self, name: String, route: &RoutePath, speed: f32) -> RouteReport {
        let space = self.map.grid.space;
        let length = route.length(space);
        let is_hit = |sample: &u32| {
            let ground = route.point_at(space, length * (*sample as f32 + 0.5) / SAMPLES as f32);
            self.shoot_at_ground(ground).is_some_and(|cell| cell.turrets > 0)
        };
        let share_covered = (0..SAMPLES).filter(is_hit).count() as f32 / SAMPLES as f32;

        let Self { map, battle } = self;
        let point = |seconds: f32| map.aim_point(route.point_at(space, speed * seconds));
        battle.reset();
        for turret in &map.turrets {
            battle.add_turret_and_dummy(
                turret.model.clone(),
                Dummy { position: point(0.0), velocity: Vec3::zeros() },
            );
        }
        let highest = map
            .turrets
            .iter()
            .map(|turret| turret.model.rest_pose().pivot().y)
            .fold(f32::MIN, f32::max);
        let flies = space == Space::ThreeD
            && route.points.iter().all(|point| point.y > highest + FLYING_HEIGHT);
        battle.set_dummy_kind(if flies { TargetKind::Air } else { TargetKind::Ground });

        let needed = length / speed.max(1e-6);
        while battle.time() < needed.min(MAX_SECONDS) {
            battle.run_dummy((point(battle.time() + TICK) - battle.dummy_position()) / TICK);
            battle.tick_frozen();
        }
        let seconds = battle.time();
        let damage = battle.dummy_damage;
        RouteReport {
            name,
            share_covered,
            speed,
            seconds,
            damage,
            has_finished: needed <= MAX_SECONDS,
        }
    }
}
