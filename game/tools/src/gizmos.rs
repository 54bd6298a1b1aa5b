//! Lines that show the settings of a node's scripts.

use crate::{
    survey::Survey,
    turret_model::{TurretModel, WeaponModel},
};
use fyrox::{core::color::Color, graph::SceneGraph, scene::graph::Graph};
use fyrox_homing::{
    internal::{
        ancestors, is_under, origin, point_through, resolved, space_of, tilt, turret_above, unit,
        vector_through, world_matrix, Angles, Matrix, MountedMuzzle, Muzzle, NodeHandle,
        RocketPrefab, RocketSpec, Space, SpaceHints, TraverseSpec, Vec3,
    },
    Boundary, Decoy, Patrol, Rocket,
};
use std::f32::consts::TAU;

/// How a line is drawn, and what the legend calls it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ink {
    pub name: &'static str,
    pub color: Color,
    /// In pixels.
    pub width: f32,
    pub is_dashed: bool,
}

const fn ink(name: &'static str, [r, g, b]: [u8; 3], width: f32, is_dashed: bool) -> Ink {
    Ink { name, color: Color::opaque(r, g, b), width, is_dashed }
}

pub const RANGE: Ink = ink("Range", [60, 170, 255], 2.5, false);
pub const YAW: Ink = ink("Yaw arc", [255, 225, 60], 2.5, false);
pub const PITCH: Ink = ink("Pitch arc", [200, 130, 255], 2.5, false);
pub const MUZZLE: Ink = ink("Muzzle", [255, 255, 255], 2.0, false);
pub const SEEKER: Ink = ink("Seeker", [60, 255, 230], 1.5, true);
pub const TURN: Ink = ink("Tightest turn", [255, 150, 210], 1.5, true);
pub const BLAST: Ink = ink("Blast", [255, 130, 30], 1.5, true);
pub const FUSE: Ink = ink("Proximity fuse", [255, 70, 70], 1.5, true);
pub const AIM: Ink = ink("Aim point", [255, 70, 70], 2.0, false);
pub const BOUNDARY: Ink = ink("Boundary", [120, 255, 120], 2.0, true);
pub const ROUTE: Ink = ink("Route", [255, 255, 255], 2.5, true);
pub const ROUTE_WAY: Ink = ink("Its direction", [255, 255, 255], 3.0, false);
pub const NEW_ROUTE: Ink = ink("New route", [130, 255, 200], 2.5, false);
pub const DUMMY: Ink = ink("Dummy", [255, 255, 255], 2.0, false);
pub const HIT: Ink = ink("Hit", [130, 255, 200], 4.0, false);
pub const MISS: Ink = ink("Miss", [255, 80, 60], 4.0, true);
pub const FLIGHT: Ink = ink("Flight", [255, 255, 255], 1.5, false);
pub const PICKED_FLIGHT: Ink = ink("Its flight", [255, 225, 60], 3.0, false);
pub const BLOCKED: Ink = ink("Blocked", [255, 80, 60], 3.0, true);
pub const ARC_LIMIT: Ink = ink("Its arc", [255, 225, 60], 2.5, false);
pub const WITHHELD: Ink = ink("Not fired", [200, 200, 200], 2.0, true);

/// A line through some points of the world.
#[derive(Debug, Clone, PartialEq)]
pub struct Stroke {
    pub points: Vec<Vec3>,
    pub ink: Ink,
}

pub struct Pen {
    pub lines: Vec<Stroke>,
    pub space: Space,
}

impl Pen {
    pub fn stroke(&mut self, points: impl IntoIterator<Item = Vec3>, ink: Ink) {
        self.lines.push(Stroke { points: points.into_iter().collect(), ink });
    }

    fn circle(&mut self, middle: Vec3, [a, b]: [Vec3; 2], ink: Ink) {
        let turns = (0..=64).map(|step| (TAU * step as f32 / 64.0).sin_cos());
        self.stroke(turns.map(|(sin, cos)| middle + a * cos + b * sin), ink);
    }

    /// A circle in 2D.
    pub fn sphere(&mut self, middle: Vec3, radius: f32, ink: Ink) {
        let planes = [[Vec3::x(), Vec3::y()], [Vec3::x(), Vec3::z()], [Vec3::y(), Vec3::z()]];
        let count = if self.space == Space::TwoD { 1 } else { 3 };
        if radius > 0.0 {
            for plane in &planes[..count] {
                self.circle(middle, plane.map(|axis| axis * radius), ink);
            }
        }
    }

    pub fn cross(&mut self, middle: Vec3, size: f32, ink: Ink) {
        for axis in [Vec3::x(), Vec3::y(), Vec3::z()].map(|axis| self.space.flatten(axis) * size) {
            self.stroke([middle - axis, middle + axis], ink);
        }
    }

    pub fn arrow(&mut self, from: Vec3, offset: Vec3, ink: Ink) {
        let Some(heading) = unit(offset) else {
            return;
        };
        let tip = from + offset;
        let barb =
            |around| tip - tilt(heading, 0.4, around, self.space) * (0.2 * offset.norm()).min(0.6);
        let barbs = [barb(0.0), tip, barb(0.5 * TAU)];
        self.stroke(barbs, ink);
        self.stroke([from, tip], ink);
    }

    /// The routes whose nodes pass a test.
    pub fn routes(&mut self, survey: &Survey, is_shown: impl Fn(NodeHandle) -> bool) {
        for (_, route) in
            survey.battlefield.routes.by_node.iter().filter(|(route, _)| is_shown(*route))
        {
            self.stroke(route.points.iter().copied(), ROUTE);
            // Handles cover the ends and the middle of each leg.
            let size = 0.02 * route.length(Space::ThreeD);
            // A scene with no colliders does not say whether it is 2D.
            let is_level =
                |axis: usize| route.points.iter().all(|point| point[axis] == route.points[0][axis]);
            let space = if is_level(2) && !is_level(1) { Space::TwoD } else { self.space };
            for (leg, share) in route.points.windows(2).flat_map(|leg| [(leg, 0.28), (leg, 0.78)]) {
                let way = leg[1] - leg[0];
                let back = -way.cap_magnitude(size.min(0.15 * way.norm()));
                let aside = 0.6 * space.yaw_axis().cross(&back);
                let tip = leg[0] + way * share;
                self.stroke([tip + back + aside, tip, tip + back - aside], ROUTE_WAY);
            }
        }
    }

    fn boundary(&mut self, boundary: &Boundary, matrix: &Matrix) {
        let half = self.space.flatten(*boundary.size) * 0.5;
        let corner = |index: usize| {
            let signs = Vec3::from_fn(|axis, _| if index >> axis & 1 == 0 { -1.0 } else { 1.0 });
            point_through(matrix, half.component_mul(&signs))
        };
        for index in 0..8 {
            for axis in (0..3).filter(|axis| index >> axis & 1 == 0 && half[*axis] > 0.0) {
                self.stroke([corner(index), corner(index | 1 << axis)], BOUNDARY);
            }
        }
    }

    fn turret(&mut self, model: &TurretModel) {
        let pose = model.rest_pose();
        let pivot = pose.pivot();
        let range = model.turret.modified_range();
        let traverse = TraverseSpec::from(&model.turret.traverse);
        let axes = [0.0, 90.0]
            .map(|yaw| unit(pose.at(Angles { yaw, pitch: 0.0 }).direction()).unwrap_or_default());
        for radius in [range, *model.turret.min_range].into_iter().filter(|radius| *radius > 0.0) {
            self.circle(pivot, axes.map(|axis| axis * radius), RANGE);
        }
        let mut arc = |[low, high]: [f32; 2], radius: f32, angles: &dyn Fn(f32) -> Angles, ink| {
            let steps =
                (0..=48).map(|step| angles(low + (high - low).min(360.0) * step as f32 / 48.0));
            let toward = |angles| unit(pose.at(angles).direction());
            let rim = steps.filter_map(toward).map(|direction| pivot + direction * radius);
            self.stroke([pivot].into_iter().chain(rim).chain([pivot]), ink);
        };
        let yaws = traverse.yaw_limits();
        arc(yaws, 0.7 * range, &|yaw| Angles { yaw, pitch: 0.0 }, YAW);
        if pose.rig.can_pitch() {
            let yaw = 0f32.clamp(yaws[0], yaws[1]);
            arc(traverse.pitch_limits(), 0.25 * range, &|pitch| Angles { yaw, pitch }, PITCH);
        }
    }

    /// `place` says where a muzzle is in the world.
    fn weapon(&mut self, model: &WeaponModel, place: impl Fn(&MountedMuzzle) -> Option<Muzzle>) {
        let muzzles: Vec<_> = model.station().muzzles.iter().filter_map(place).collect();
        for muzzle in &muzzles {
            self.arrow(muzzle.position, muzzle.heading * 1.5, MUZZLE);
        }
        if let Some((rocket, muzzle)) = model.rocket().zip(muzzles.first()) {
            self.rocket(rocket, muzzle.position, muzzle.heading);
        }
    }

    fn rocket(&mut self, rocket: &RocketSpec, tip: Vec3, heading: Vec3) {
        let radius = rocket.steering.turn_radius(rocket.motor.speed);
        let aside = self.space.turn_axis(heading).cross(&heading);
        if radius.is_finite() && radius > 0.0 {
            for side in [aside, -aside] {
                self.circle(tip + side * radius, [side * radius, heading * radius], TURN);
            }
        }
        self.sphere(tip, rocket.warhead.blast_radius, BLAST);
        self.sphere(tip, rocket.warhead.proximity_fuse, FUSE);
        let cone = rocket.seeker.cone.to_radians();
        let space = self.space;
        if rocket.seeker.cone >= 180.0 {
            self.sphere(tip, rocket.seeker.range.unwrap_or_default(), SEEKER);
            return;
        }
        // With no range, half a second of flight keeps the cone in proportion to the scene.
        let reach = rocket.seeker.range.unwrap_or(0.5 * rocket.motor.speed);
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
pub fn lines(graph: &Graph, survey: &Survey, node: NodeHandle) -> Vec<Stroke> {
    if !graph.is_valid_handle(node) {
        return Vec::new();
    }
    let battlefield = &survey.battlefield;
    let rocket = resolved::<Rocket>(graph, node);
    let dimension = rocket.as_ref().map(|rocket| *rocket.shape.dimension).unwrap_or_default();
    let space =
        space_of(graph, node, SpaceHints { dimension, ammunition: None }, &battlefield.colliders);
    let mut pen = Pen { lines: Vec::new(), space };

    let matrix = world_matrix(graph, node);
    if let Some(rocket) = rocket {
        let forward = rocket.shape.forward.vector(space);
        let tip = point_through(&matrix, forward * *rocket.shape.nose_offset);
        if let Some(heading) = unit(space.flatten(vector_through(&matrix, forward))) {
            pen.arrow(tip, heading, MUZZLE);
            RocketPrefab::find(graph, node).inspect(|found| pen.rocket(&found.spec, tip, heading));
        }
    }
    let named = resolved::<Patrol>(graph, node).map(|patrol| *patrol.route);
    let is_shown = |route| {
        is_under(graph, node, route)
            || is_under(graph, route, node) && node != graph.get_root()
            || named.is_some_and(|named| named == route || named.is_none())
    };
    pen.routes(survey, is_shown);
    if let Some(boundary) = resolved::<Boundary>(graph, node) {
        pen.boundary(&boundary, &matrix);
    }
    if let Some(decoy) = resolved::<Decoy>(graph, node) {
        pen.sphere(origin(&matrix), *decoy.range, RANGE);
    }
    if let Some(target) = ancestors(graph, node).find_map(|(ancestor, _)| {
        battlefield.actors.target(ancestor).filter(|target| target.is_active)
    }) {
        pen.cross(target.motion.position, 2.0 * target.radius + 0.5, AIM);
        if battlefield.colliders.get(target.node).is_some_and(|collider| collider.is_stand_in()) {
            pen.sphere(target.motion.position, target.radius, AIM);
        }
    }

    if let Some(model) =
        turret_above(graph, node).and_then(|turret| TurretModel::read(graph, battlefield, turret))
    {
        pen.space = model.space;
        pen.turret(&model);
        for weapon in &model.weapons {
            pen.weapon(weapon, |muzzle| model.rest_pose().muzzle(muzzle, model.space));
        }
    } else {
        for mut weapon in WeaponModel::on_node(graph, node) {
            let space = weapon.space_alone(graph, battlefield);
            weapon.read_muzzles_alone(graph, battlefield, space);
            pen.space = space;
            pen.weapon(&weapon, |muzzle| muzzle.unmounted(space));
        }
    }
    pen.lines
}
