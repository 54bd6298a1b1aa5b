//! The quick answers that spare a rocket a sweep agree with the sweep, in random levels.

use super::{for_seeds, Dice};
use crate::sim::{
    battlefield::{
        colliders::{Collider, Sweep},
        Battlefield,
    },
    geometry::{unit, Rotation, Space, Vec3},
    motion::Motion,
    node_map::NodeHandle,
    rocket::{
        collision::RocketCollisions,
        ground::{GroundGuard, Intent, Plane, Scenery, Turning},
        spec::RocketSpec,
        state::RocketState,
    },
};
use parry3d::shape::SharedShape;
use std::cell::Cell;

/// Half the width of a level, in its own unit of length.
const LEVEL: f32 = 40.0;

struct Level {
    battlefield: Battlefield,
    space: Space,
    scale: f32,
}

impl Level {
    fn new(dice: &mut Dice) -> Self {
        let space = dice.pick(&[Space::ThreeD, Space::TwoD]);
        let scale = dice.pick(&[1.0, 1.0, 0.02, 50.0]);
        Self { battlefield: Battlefield::default(), space, scale }
    }

    fn point(&self, dice: &mut Dice) -> Vec3 {
        dice.vector(LEVEL * self.scale, self.space)
    }

    fn point_just_above_scenery(&self, dice: &mut Dice) -> Vec3 {
        let colliders: Vec<_> = self.battlefield.colliders.all().collect();
        let (min, max) = dice.pick(&colliders).bounds();
        let height = max.y + self.scale * dice.between(0.0, 3.0);
        self.space.flatten(Vec3::new(dice.between(min.x, max.x), height, 0.5 * (min.z + max.z)))
    }

    /// Adds a pillar, a floor, a ball or a tilted slab, or puts one in the place of the last with this number.
    fn place(&mut self, dice: &mut Dice, number: u32) {
        let width = self.scale * dice.between(0.3, 3.0);
        let length = self.scale * dice.between(5.0, 30.0);
        let tilt = Rotation::from_scaled_axis(Vec3::z() * dice.between(-1.5, 1.5));
        let upright = Rotation::identity();
        let (shape, rotation) = match dice.pick(&[0, 0, 0, 1, 2, 3, 4]) {
            0 => (SharedShape::cuboid(width, length, width), upright),
            1 => (SharedShape::cylinder(length, width), upright),
            2 => (SharedShape::cuboid(length, 0.2 * width, length), upright),
            3 => (SharedShape::ball(width), upright),
            _ => (SharedShape::cuboid(0.3 * length, 0.2 * width, width), tilt),
        };
        let node = NodeHandle::new(number, 1);
        let position = self.point(dice);
        let collider = Collider {
            space: Some(self.space),
            position,
            rotation,
            motion: Motion::still(position),
            ..Collider::new(node, shape)
        };
        let colliders = &mut self.battlefield.colliders;
        colliders.place(node, 0.0, || collider.clone(), |placed| *placed = collider.clone());
    }

    fn touches(&self, sweep: &Sweep) -> bool {
        let mut colliders = self.battlefield.colliders.all();
        colliders.any(|collider| collider.hit_by(sweep, sweep.radius).is_some())
    }
}

#[test]
fn a_step_that_is_plainly_clear_touches_nothing() {
    let clear_steps = Cell::new(0);
    let blocked_steps = Cell::new(0);
    for_seeds(40, |dice| {
        let mut level = Level::new(dice);
        let count = dice.pick(&[1, 6, 25, 90]);
        for _ in 0..6 {
            for number in 1..=count {
                if dice.pick(&[true, false]) {
                    level.place(dice, number);
                }
            }
            level.battlefield.commit();
            for _ in 0..300 {
                let from = level.point(dice);
                let length = level.scale * dice.pick(&[0.1, 1.0, 8.0]);
                let to = from + dice.vector(length, level.space);
                let radius = level.scale * dice.pick(&[0.01, 0.2, 2.0]);
                let colliders = &level.battlefield.colliders;
                let is_clear = colliders.is_plainly_clear(level.space, from, to, radius);
                let is_blocked = level.touches(&Sweep::line(level.space, from, to, radius));
                assert!(!(is_clear && is_blocked), "from {from:?} to {to:?}");
                clear_steps.set(clear_steps.get() + u32::from(is_clear));
                blocked_steps.set(blocked_steps.get() + u32::from(is_blocked));
            }
        }
    });
    assert!(clear_steps.get() > 10_000 && blocked_steps.get() > 1_000);
}

/// Scenery that is always swept, and that counts the sweeps which could have been skipped.
struct AlwaysSwept<'a> {
    scenery: &'a RocketCollisions<'a>,
    needless_sweeps: &'a Cell<u32>,
}

impl Scenery for AlwaysSwept<'_> {
    fn first_scenery(&self, from: Vec3, to: Vec3, margin: f32) -> Option<Plane> {
        self.scenery.first_scenery(from, to, margin)
    }

    fn may_have_ground(&self, low: f32, high: f32) -> bool {
        let is_needless = !self.scenery.may_have_ground(low, high);
        self.needless_sweeps.set(self.needless_sweeps.get() + u32::from(is_needless));
        true
    }
}

#[test]
fn skipping_the_ground_sweep_among_walls_changes_no_direction() {
    let needless_sweeps = Cell::new(0);
    let grounds_found = Cell::new(0);
    for_seeds(300, |dice| {
        let mut level = Level::new(dice);
        let Level { space, scale, .. } = level;
        let spec = RocketSpec { radius: scale * dice.between(0.05, 0.5), ..RocketSpec::default() };
        let mut state = RocketState::default();
        state.flight.space = space;
        for _ in 0..8 {
            for number in 1..=3 {
                level.place(dice, number);
            }
            level.battlefield.commit();
            let scenery = &RocketCollisions::new(&spec, &state, &level.battlefield);
            let swept = AlwaysSwept { scenery, needless_sweeps: &needless_sweeps };
            for _ in 0..50 {
                let places = [level.point(dice), level.point_just_above_scenery(dice)];
                let position = dice.pick(&places);
                let mut heading = dice.vector(1.0, space);
                heading.y *= dice.pick(&[0.0, 0.05, 1.0]);
                let heading = unit(heading).unwrap_or(Vec3::x());
                let swerve = dice.pick(&[0.0, 0.05, 0.5, 3.0]);
                let wanted = unit(heading + dice.vector(swerve, space)).unwrap_or(heading);
                let miss = dice.pick(&[0.0, 10.0 * scale]);
                let aim = wanted * scale * dice.between(2.0, 60.0) + dice.vector(miss, space);
                let rocket = Turning {
                    space,
                    position,
                    heading,
                    speed: scale * dice.between(10.0, 80.0),
                    turn_radius: scale * dice.between(1.0, 20.0),
                    radius: spec.radius,
                };
                // A rocket that is in the scenery has exploded.
                if level.touches(&Sweep::line(space, position, position, spec.radius)) {
                    continue;
                }
                let target_radius = 0.5 * scale;
                let intent =
                    Intent { wanted, aim, target: aim, target_radius, is_swinging_wide: false };
                let mut guard = GroundGuard::default();
                let mut skipping_guard = GroundGuard::default();
                assert_eq!(
                    guard.steer(&rocket, &intent, 0.0, &swept),
                    skipping_guard.steer(&rocket, &intent, 0.0, scenery)
                );
                assert_eq!(guard.is_clear(), skipping_guard.is_clear());
                grounds_found.set(grounds_found.get() + u32::from(!guard.is_clear()));
            }
        }
    });
    assert!(needless_sweeps.get() > 10_000 && grounds_found.get() > 1_000);
}
