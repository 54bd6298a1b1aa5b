//! The game's own say in who is an enemy, and in which enemy to attack.

use crate::api::messages::Damage;
use fyrox::{
    core::{algebra::Vector3, pool::Handle, visitor::prelude::*},
    scene::node::Node,
};
use std::{collections::BTreeMap, sync::Arc};

/// How two teams treat each other.
#[derive(
    Debug, Default, Visit, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize,
)]
#[non_exhaustive]
pub enum Stance {
    /// As one team: not attacked, and hurt only with Friendly Fire.
    Allied,
    /// As scenery: not attacked, but hurt by a rocket or a blast that reaches it.
    Neutral,
    /// Attacked.
    #[default]
    Hostile,
}

/// An enemy that a turret, a seeker or a lock-on is weighing.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct TargetChoice {
    /// The node of the turret, rocket or lock-on that is choosing. None for a batched rocket.
    pub chooser: Handle<Node>,
    /// The turret or vehicle that it fires for.
    pub shooter: Handle<Node>,
    /// The chooser's team.
    pub team: u32,
    /// The enemy.
    pub target: Handle<Node>,
    /// The enemy's team. None for one that has only a tag.
    pub target_team: Option<u32>,
    /// The enemy's aim point.
    pub position: Vector3<f32>,
    /// From the chooser to that point.
    pub distance: f32,
    /// The enemy's health, if that is known.
    pub health: Option<f32>,
    /// Target > Priority.
    pub priority: f32,
    /// Whether the enemy is the chooser's target now. Favour it, or a turret may dither.
    pub is_current: bool,
}

pub type TargetCallback<T> = Arc<dyn Fn(&TargetChoice) -> T + Send + Sync>;

pub type HitRule = Arc<dyn Fn(&Damage) -> f32 + Send + Sync>;

#[derive(Default, Clone)]
pub struct TargetRules {
    /// By both orders of the two teams.
    stances: BTreeMap<(u32, u32), Stance>,
    pub filter: Option<TargetCallback<bool>>,
    pub score: Option<TargetCallback<f32>>,
    pub hit: Option<HitRule>,
}

impl TargetRules {
    pub fn set_stance(&mut self, a: u32, b: u32, stance: Stance) {
        self.stances.extend([((a, b), stance), ((b, a), stance)]);
    }

    /// The stances that have been set, each for both orders of its two teams.
    pub fn stances(&self) -> impl Iterator<Item = (u32, u32, Stance)> + '_ {
        self.stances.iter().map(|(&(a, b), &stance)| (a, b, stance))
    }

    pub fn chosen_stance(&self, a: u32, b: u32) -> Option<Stance> {
        self.stances.get(&(a, b)).copied()
    }

    pub fn stance(&self, a: u32, b: u32) -> Stance {
        self.chosen_stance(a, b).unwrap_or(default_stance(a, b))
    }

    /// The teams towards which the game has given `team` a stance.
    pub fn stances_of(&self, team: u32) -> impl Iterator<Item = (u32, Stance)> + '_ {
        self.stances
            .range((team, 0)..=(team, u32::MAX))
            .map(|((_, other), stance)| (*other, *stance))
    }

    /// Whether the game's filter lets a choice be made.
    #[inline]
    pub fn allows(&self, choice: impl FnOnce() -> TargetChoice) -> bool {
        self.filter.as_ref().is_none_or(|filter| filter(&choice()))
    }

    /// The game's score as a cost, so that lower is better. None if the game gives no scores.
    #[inline]
    pub fn cost(&self, choice: impl FnOnce() -> TargetChoice) -> Option<f32> {
        let score = self.score.as_ref()?(&choice());
        Some(if score.is_nan() { f32::INFINITY } else { 0.0 - score })
    }
}

#[inline]
pub fn default_stance(a: u32, b: u32) -> Stance {
    if a == b {
        Stance::Allied
    } else {
        Stance::Hostile
    }
}
