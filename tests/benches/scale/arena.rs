//! The level that every case runs in: a floor, 200 pillars, and targets that fly in circles.

use fyrox::scene::graph::Graph;
use std::f32::consts::TAU;
use tests::*;

pub const SPACE: Space = Space::ThreeD;
const HALF_WIDTH: f32 = 200.0;
const PILLARS: usize = 200;
pub const HEIGHT: f32 = 40.0;
const PILLAR_SIZE: [f32; 3] = [3.0, HEIGHT, 3.0];
const TARGET_SPEED: f32 = 5.0;

/// A point among the pillars.
pub fn point(dice: &mut Dice) -> Vec3 {
    let level = dice.point(HALF_WIDTH);
    Vec3::new(level.x, dice.between(2.0, HEIGHT), level.z)
}

pub fn add_scenery(graph: &mut Graph, dice: &mut Dice) {
    let mut add = |position: Vec3, size: Vec3| {
        let body = parts::body(parts::named("Scenery", position), SPACE, RigidBodyType::Static);
        let body = graph.add_node(body);
        parts::add_collider(graph, body, SPACE, Form::Box(size));
    };
    add(-Vec3::y(), Vec3::new(3.0 * HALF_WIDTH, 2.0, 3.0 * HALF_WIDTH));
    for _ in 0..PILLARS {
        let foot = point(dice);
        add(Vec3::new(foot.x, 0.5 * HEIGHT, foot.z), PILLAR_SIZE.into());
    }
}

pub fn add_target(graph: &mut Graph, dice: &mut Dice, has_body: bool) -> Handle<Node> {
    let (centre, radius, phase) = (point(dice), dice.between(5.0, 15.0), dice.between(0.0, TAU));
    let path = move |time: f32| {
        let (sin, cos) = (phase + time * TARGET_SPEED / radius).sin_cos();
        centre + Vec3::new(cos, 0.0, sin) * radius
    };
    let base = parts::named("Target", path(0.0)).with_script(Drive::along(path));
    if !has_body {
        return graph.add_node(parts::pivot(base));
    }
    let target = graph.add_node(parts::body(base, SPACE, RigidBodyType::KinematicPositionBased));
    parts::add_collider(graph, target, SPACE, Form::Ball(1.0));
    graph.update_hierarchical_data_for_descendants(target);
    target
}
