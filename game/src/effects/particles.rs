//! A scene's bursts and streaks. None of this is saved.

use super::{
    appearance::Appearance,
    billboards::Billboards,
    bursts::PlayingBurst,
    canvas::Frame,
    script_map::{ScriptKey, ScriptMap},
    streaks::{Streak, StreakEnd},
};
use crate::sim::{geometry::Vec3, node_map::NodeHandle};
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use std::collections::VecDeque;

/// The most bursts that play at once. The oldest make way.
const MAX_BURSTS: usize = 1 << 15;
const FLICKER_PERIOD: f32 = 64.0;

#[derive(Debug, Clone)]
struct ShownStreak {
    node: NodeHandle,
    streak: Streak,
    /// Further lines of the same kind, in the world.
    onward: Vec<[Vec3; 2]>,
    fade_seconds: f32,
    /// Seconds since the owner last showed it, and whether that was since the last ageing.
    age: f32,
    is_fresh: bool,
}

#[derive(Debug, Default)]
pub struct Particles {
    /// Each with its seed, oldest first.
    bursts: VecDeque<(PlayingBurst, u64)>,
    played: u64,
    streaks: ScriptMap<ShownStreak>,
    clock: f32,
    billboards: Billboards,
    drawn: usize,
}

impl Particles {
    pub fn is_empty(&self) -> bool {
        self.bursts.is_empty() && self.streaks.is_empty()
    }

    pub fn bursts(&self) -> impl Iterator<Item = &PlayingBurst> {
        self.bursts.iter().map(|(burst, _)| burst)
    }

    pub fn streaks(&self) -> impl Iterator<Item = &Streak> {
        self.streaks.values().map(|shown| &shown.streak)
    }

    pub fn play(&mut self, burst: PlayingBurst) {
        if self.bursts.len() >= MAX_BURSTS {
            self.bursts.pop_front();
        }
        self.played += 1;
        self.bursts.push_back((burst, self.played));
    }

    /// Hangs a streak on a node. It fades unless its owner shows it again in the next tick.
    #[inline]
    pub fn show(&mut self, owner: ScriptKey, node: NodeHandle, streak: Streak, fade_seconds: f32) {
        let shown = ShownStreak {
            node,
            streak,
            onward: Vec::new(),
            fade_seconds,
            age: 0.0,
            is_fresh: true,
        };
        match self.streaks.get_mut(owner) {
            Some(known) => *known = shown,
            None => _ = self.streaks.entry(owner, || shown),
        }
    }

    /// What showing a node's streaks will write.
    #[inline]
    pub fn streaks_of(&self, node: NodeHandle) -> impl Iterator<Item = &impl Sized> {
        self.streaks.rows_of(node)
    }

    /// Adds a line to the streak that an owner has just shown.
    pub fn extend(&mut self, owner: ScriptKey, line: [Vec3; 2]) {
        if let Some(shown) = self.streaks.get_mut(owner) {
            shown.onward.push(line);
        }
    }

    pub fn age(&mut self, dt: f32) {
        self.clock = (self.clock + dt) % FLICKER_PERIOD;
        self.bursts.retain_mut(|(burst, _)| {
            burst.age += dt;
            burst.age < burst.duration
        });
        self.streaks.retain(|shown| {
            shown.age += if std::mem::take(&mut shown.is_fresh) { 0.0 } else { dt };
            shown.age < shown.fade_seconds
        });
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        for (burst, _) in &mut self.bursts {
            burst.position += offset;
        }
        for shown in self.streaks.values_mut() {
            if let StreakEnd::World(end) = &mut shown.streak.end {
                *end += offset;
            }
            for point in shown.onward.as_flattened_mut() {
                *point += offset;
            }
        }
    }

    /// For whatever else is to be drawn with these in the next frame.
    pub fn billboards_mut(&mut self) -> &mut Billboards {
        &mut self.billboards
    }

    /// How many billboards the last frame had.
    pub fn drawn(&self) -> usize {
        self.drawn
    }

    pub fn draw(
        &mut self,
        graph: &Graph,
        appearance_of: impl Fn(NodeHandle) -> Appearance,
        frame: &mut Frame,
    ) {
        // Nothing is sorted by depth. Smoke goes first, so that fire always shows through it.
        for is_glowing in [false, true] {
            for (burst, seed) in
                self.bursts.iter().filter(|(burst, _)| (burst.glow > 0.0) == is_glowing)
            {
                burst.draw(*seed, &mut self.billboards);
            }
        }
        for shown in self.streaks.values() {
            if let Some(node) =
                graph.try_get_node(shown.node).ok().filter(|node| node.global_visibility())
            {
                let strength = 1.0 - shown.age / shown.fade_seconds;
                let phase = self.clock + (shown.node.index() % 64) as f32;
                let streak = Streak { appearance: appearance_of(shown.node), ..shown.streak };
                streak.draw(&node.global_transform(), strength, phase, &mut self.billboards);
                for (index, line) in (1..).zip(&shown.onward) {
                    streak.draw_line(*line, strength, phase + index as f32, &mut self.billboards);
                }
            }
        }
        self.drawn = self.billboards.draw(frame, 2);
    }
}
