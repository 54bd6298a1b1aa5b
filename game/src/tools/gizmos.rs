//! Lines that show the settings of a node's scripts.

use super::{
    emplacement::{Emplacement, Gun},
    Space, Survey, Vec3,
};
use crate::{
    scripts::{launcher::Muzzle, rocket::resolved},
    sim::{
        aim::Angles,
        geometry::{tilt, unit},
    },
    world::{
        inherit::slots_of,
        pose::{lineage, origin, point_through, vector_through, world_matrix},
        NodeHandle,
    },
    Axis, Decoy, Launcher, Rocket, Turret,
};
use fyrox::{
    core::color::Color,
    graph::SceneGraph,
    scene::{debug::Line, graph::Graph},
};
use std::f32::consts::TAU;

pub const RANGE: Color = Color::opaque(70, 170, 255);
pub const YAW: Color = Color::opaque(255, 225, 60);
pub const PITCH: Color = Color::opaque(200, 130, 255);
pub const MUZZLE: Color = Color::opaque(255, 255, 255);
pub const SEEKER: Color = Color::opaque(60, 255, 230);
pub const TURN: Color = Color::opaque(255, 130, 200);
pub const BLAST: Color = Color::opaque(255, 130, 30);
pub const AIM: Color = Color::opaque(255, 70, 70);

pub struct Pen {
    pub lines: Vec<Line>,
    pub space: Space,
}

impl Pen {
    pub fn stroke(&mut self, points: impl IntoIterator<Item = Vec3>, color: Color) {
        let mut last = None;
        for end in points {
            self.lines.extend(last.replace(end).map(|begin| Line { begin, end, color }));
        }
    }

    fn circle(&mut self, middle: Vec3, [a, b]: [Vec3; 2], color: Color) {
        let turns = (0..=64).map(|step| (TAU * step as f32 / 64.0).sin_cos());
        self.stroke(turns.map(|(sin, cos)| middle + a * cos + b * sin), color);
    }

    /// A circle in 2D.
    pub fn sphere(&mut self, middle: Vec3, radius: f32, color: Color) {
        let planes = [[Vec3::x(), Vec3::y()], [Vec3::x(), Vec3::z()], [Vec3::y(), Vec3::z()]];
        let count = if self.space == Space::TwoD { 1 } else { 3 };
        for plane in planes.into_iter().take(count).filter(|_| radius > 0.0) {
            self.circle(middle, plane.map(|axis| axis * radius), color);
        }
    }

    pub fn cross(&mut self, middle: Vec3, size: f32, color: Color) {
        for axis in [Vec3::x(), Vec3::y(), Vec3::z()].map(|it| self.space.flatten(it) * size) {
            self.stroke([middle - axis, middle + axis], color);
        }
    }

    pub fn arrow(&mut self, from: Vec3, offset: Vec3, color: Color) {
        let (Some(heading), tip) = (unit(offset), from + offset) else {
            return;
        };
        let barb =
            |around| tip - tilt(heading, 0.4, around, self.space) * (0.2 * offset.norm()).min(0.6);
        let barbs = [barb(0.0), tip, barb(0.5 * TAU)];
        self.stroke(barbs, color);
        self.stroke([from, tip], color);
    }

    fn turret(&mut self, site: &Emplacement) {
        let (pivot, range, traverse) = (site.pivot(), *site.turret.range, &site.turret.traverse);
        self.sphere(pivot, range, RANGE);
        let mut arc =
            |[low, high]: [f32; 2], radius: f32, angles: &dyn Fn(f32) -> Angles, color| {
                let steps =
                    (0..=48).map(|step| angles(low + (high - low).min(360.0) * step as f32 / 48.0));
                let toward = |angles| {
                    unit(vector_through(&site.stance.frame, site.rig.gimbal.direction(angles)))
                };
                let rim = steps.filter_map(toward).map(|direction| pivot + direction * radius);
                let hub = (high - low < 360.0).then_some(pivot);
                self.stroke(hub.into_iter().chain(rim).chain(hub), color);
            };
        let yaws = traverse.yaw_limits();
        arc(yaws, 0.97 * range, &|yaw| Angles { yaw, pitch: 0.0 }, YAW);
        if site.rig.can_pitch() {
            let yaw = 0f32.clamp(yaws[0], yaws[1]);
            arc(traverse.pitch_limits(), 0.25 * range, &|pitch| Angles { yaw, pitch }, PITCH);
        }
    }

    fn gun(&mut self, gun: &Gun, muzzles: &[Muzzle]) {
        for muzzle in muzzles {
            self.arrow(muzzle.position, muzzle.heading * 1.5, MUZZLE);
        }
        if let Some((ammo, muzzle)) = gun.launcher.ammo().zip(muzzles.first()) {
            self.rocket(&ammo.rocket, muzzle.position, muzzle.heading);
        }
    }

    fn rocket(&mut self, rocket: &Rocket, tip: Vec3, heading: Vec3) {
        let radius = rocket.steering.turn_radius(*rocket.motor.speed);
        let aside = self.space.turn_axis(heading).cross(&heading);
        for side in [aside, -aside].into_iter().filter(|_| radius.is_finite() && radius > 0.0) {
            self.circle(tip + side * radius, [side * radius, heading * radius], TURN);
        }
        self.sphere(tip, *rocket.warhead.blast_radius, BLAST);
        self.sphere(tip, *rocket.warhead.proximity_fuse, AIM);
        let (cone, space) = (rocket.seeker.cone.to_radians(), self.space);
        if *rocket.seeker.cone >= 180.0 {
            return self.sphere(tip, rocket.seeker.range.unwrap_or_default(), SEEKER);
        }
        // With no range, half a second of flight keeps it in proportion to the scene.
        let reach = rocket.seeker.range.unwrap_or(0.5 * *rocket.motor.speed);
        let edge = |angle, around| tip + tilt(heading, angle, around, space) * reach;
        for around in [0.0, 0.25 * TAU].into_iter().take(if space == Space::TwoD { 1 } else { 2 }) {
            let rim = (-16..=16).map(|step| edge(cone * step as f32 / 16.0, around));
            self.stroke([tip].into_iter().chain(rim).chain([tip]), SEEKER);
        }
        if space == Space::ThreeD {
            self.stroke((0..=48).map(|step| edge(cone, TAU * step as f32 / 48.0)), SEEKER);
        }
    }
}

/// The gizmos of a node, and of the turret or target that it is part of.
pub fn lines(graph: &Graph, survey: &Survey, node: NodeHandle) -> Vec<Line> {
    let (index, Ok(holder)) = (&survey.index, graph.try_get_node(node)) else {
        return Vec::new();
    };
    let mut pen = Pen { lines: Vec::new(), space: index.space_for(graph, node) };
    let turret = lineage(graph, node).find(|(_, it)| it.has_script::<Turret>());
    if let Some(site) = turret.and_then(|(turret, _)| Emplacement::of(graph, index, turret)) {
        pen.space = site.space;
        pen.turret(&site);
        site.guns.iter().for_each(|gun| pen.gun(gun, &site.muzzles(graph, gun, Angles::default())));
    } else {
        for gun in slots_of::<Launcher>(holder).filter_map(|slot| Gun::of(graph, (node, slot))) {
            pen.space = gun.own_space().unwrap_or(pen.space);
            let matrices = gun
                .launcher
                .muzzle_nodes(graph, node)
                .into_iter()
                .map(|it| world_matrix(graph, it));
            let muzzles: Vec<_> =
                matrices.filter_map(|it| gun.launcher.muzzle(&it, Axis::Auto, pen.space)).collect();
            pen.gun(&gun, &muzzles);
        }
    }
    let matrix = world_matrix(graph, node);
    if let Some(rocket) = resolved::<Rocket>(graph, node) {
        pen.space = rocket.own_space(graph, node).unwrap_or(pen.space);
        let forward = rocket.shape.forward.vector(pen.space);
        let tip = point_through(&matrix, forward * *rocket.shape.nose_offset);
        if let Some(heading) = unit(pen.space.flatten(vector_through(&matrix, forward))) {
            pen.arrow(tip, heading, MUZZLE);
            pen.rocket(&rocket, tip, heading);
        }
    }
    if let Some(decoy) = resolved::<Decoy>(graph, node) {
        pen.sphere(origin(&matrix), *decoy.range, RANGE);
    }
    let mut actors = lineage(graph, node).filter_map(|(it, _)| index.actors.get(it));
    if let Some(target) = actors.find(|it| it.traits.profile.is_some() && it.is_active) {
        pen.cross(target.motion.position, 2.0 * target.girth + 0.5, AIM);
        if index.solids.get(target.node).is_some_and(|it| it.is_stand_in()) {
            pen.sphere(target.motion.position, target.girth, AIM);
        }
    }
    pen.lines
}
