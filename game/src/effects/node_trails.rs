//! The points of the trails that nodes lay.

use super::{
    appearance::Appearance,
    script_map::ScriptMap,
    trails::{SmokeStyle, TrailKind, TrailPainter, GAP},
};
use crate::sim::{
    geometry::{Space, Vec3},
    node_map::NodeHandle,
};
use std::collections::VecDeque;

/// A ribbon's clock starts again after this many seconds, before a 32-bit number gets too coarse for it.
const CLOCK_PERIOD: f32 = 64.0;

#[derive(Debug)]
struct Ribbon {
    node: NodeHandle,
    space: Space,
    /// As of the last frame in which its node was there.
    appearance: Appearance,
    style: SmokeStyle,
    /// Each with the time when it was laid, oldest first.
    points: VecDeque<(Vec3, f32)>,
    /// Seconds on the ribbon's own clock.
    now: f32,
    /// How fast the emitter last moved.
    speed: f32,
}

/// Where an emitter is in one tick.
pub struct SmokePoint {
    pub node: NodeHandle,
    /// The Trail script's slot on that node.
    pub slot: usize,
    pub position: Vec3,
    /// The game seconds since the last tick.
    pub dt: f32,
}

impl Ribbon {
    /// Notes the emitter's move. True if that is a jump: many times what its speed accounts for, and
    /// many times the smoke's width. `known_speed` is asked for only then.
    fn has_jumped(&mut self, to: &SmokePoint, known_speed: impl FnOnce() -> f32) -> bool {
        let distance = self.points.back().map_or(0.0, |(last, _)| (to.position - last).norm());
        let margin = 8.0 * self.style.start_width.max(self.style.end_width);
        let is_beyond = |speed: f32| distance > 4.0 * speed * to.dt + margin;
        let has_jumped = is_beyond(self.speed) && is_beyond(known_speed());
        if to.dt > 0.0 {
            self.speed = distance / to.dt;
        }
        has_jumped
    }

    /// False once all of it has faded.
    fn age(&mut self, dt: f32) -> bool {
        let Self { style, points, now, .. } = self;
        *now += dt;
        if *now > CLOCK_PERIOD {
            for (_, laid_at) in points.iter_mut() {
                *laid_at -= *now;
            }
            *now = 0.0;
        }
        let has_faded = |(_, laid_at): &(Vec3, f32)| *now - laid_at >= style.duration;
        while points.get(1).is_some_and(has_faded) {
            points.pop_front();
        }
        !points.back().is_none_or(has_faded)
    }
}

#[derive(Debug, Default)]
pub struct NodeTrails {
    ribbons: ScriptMap<Ribbon>,
    /// Those whose emitters have jumped away, or have lost their slots to new nodes.
    broken: Vec<Ribbon>,
}

impl NodeTrails {
    pub fn is_empty(&self) -> bool {
        self.ribbons.is_empty() && self.broken.is_empty()
    }

    /// The points of each ribbon, oldest first.
    pub fn lines(&self) -> impl Iterator<Item = impl Iterator<Item = Vec3> + '_> {
        self.all().map(|ribbon| ribbon.points.iter().map(|(point, _)| *point))
    }

    fn all(&self) -> impl Iterator<Item = &Ribbon> {
        self.ribbons.values().chain(&self.broken)
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        for ribbon in self.ribbons.values_mut().chain(&mut self.broken) {
            for (point, _) in &mut ribbon.points {
                *point += offset;
            }
        }
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.lines().flatten()
    }

    /// `known_speed` is that of the rocket that carries the emitter, or 0.
    pub fn lay(
        &mut self,
        at: &SmokePoint,
        style: SmokeStyle,
        space: impl FnOnce() -> Space,
        known_speed: impl FnOnce() -> f32,
    ) {
        let key = (at.node, at.slot);
        if let Some(ribbon) = self.ribbons.take_predecessor(key) {
            self.broken.push(ribbon);
        }
        let ribbon = self.ribbons.entry(key, || Ribbon {
            node: at.node,
            space: space(),
            appearance: Appearance::default(),
            style,
            points: VecDeque::new(),
            now: 0.0,
            speed: 0.0,
        });
        ribbon.style = style;
        if ribbon.has_jumped(at, known_speed) {
            self.broken.push(Ribbon { points: std::mem::take(&mut ribbon.points), ..*ribbon });
        }
        let point = at.position;
        let mut latest = ribbon.points.iter().rev();
        if let (Some((last, _)), Some((before, laid_at))) = (latest.next(), latest.next()) {
            let (first, second) = (last - before, point - last);
            let along = first.dot(&second);
            // It bends by less than 0.01 radians.
            let is_straight = along >= 0.0
                && along * along >= 0.9999 * first.norm_squared() * second.norm_squared();
            // A straight stretch needs only enough points to fade evenly.
            if is_straight && ribbon.now - laid_at < 0.1 * style.duration {
                ribbon.points.pop_back();
            }
        }
        ribbon.points.push_back((point, ribbon.now));
    }

    /// What laying a node's smoke will read first, and then next.
    #[inline]
    pub fn ribbons_of(&self, node: NodeHandle) -> impl Iterator<Item = &impl Sized> {
        self.ribbons.rows_of(node)
    }

    #[inline]
    pub fn latest_points_of(&self, node: NodeHandle) -> impl Iterator<Item = &(Vec3, f32)> {
        self.ribbons.rows_of(node).flat_map(|ribbon| ribbon.points.iter().rev().take(2))
    }

    pub fn age(&mut self, dt: f32) {
        self.ribbons.retain(|ribbon| ribbon.age(dt));

        self.broken.retain_mut(|ribbon| ribbon.age(dt));
    }

    /// `appearance_of` gives None for a node that is gone.
    pub fn draw(
        &mut self,
        appearance_of: impl Fn(NodeHandle) -> Option<Appearance>,
        painter: &mut TrailPainter,
    ) {
        for ribbon in self.ribbons.values_mut().chain(&mut self.broken) {
            ribbon.appearance = appearance_of(ribbon.node).unwrap_or(ribbon.appearance);
            let &mut Ribbon { style, appearance, space, now, .. } = ribbon;
            let kind = TrailKind { style, appearance, space, now: 0.0, is_coarse: false };
            if let Some((newest, _)) = ribbon.points.back() {
                let points = painter.points(&kind, *newest);
                let laid = ribbon.points.iter().rev();
                points.extend(
                    laid.map(|(point, laid_at)| [point.x, point.y, point.z, laid_at - now]),
                );
                points.push(GAP);
            }
        }
    }
}
