//! The fields that the tuner may change.

use super::bench::Bench;
use crate::{
    edit::{Edit, ScriptSlot},
    fields::bounds_of,
    turret_model::WeaponModel,
};
use fyrox::scene::graph::Graph;
use fyrox_homing::{
    internal::{resolved_in_slot, slots_of},
    Beam, Launcher, Rocket, Trajectory,
};
use std::fmt;

/// On a turret, the first three are its launchers' Overrides, so that no prefab changes.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    strum_macros::EnumIter,
    strum_macros::EnumString,
    strum_macros::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Knob {
    TurnRate,
    Speed,
    Damage,
    Interval,
}

/// One field, before and after.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Change {
    pub knob: Knob,
    pub weapon: ScriptSlot,
    pub before: f32,
    pub after: f32,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} from {} to {}", self.knob.label(), self.before, self.after)
    }
}

fn three_digits(value: f32) -> f32 {
    format!("{value:.2e}").parse().unwrap_or(value)
}

impl Knob {
    pub fn label(self) -> &'static str {
        match self {
            Self::TurnRate => "Turn Rate",
            Self::Speed => "Speed",
            Self::Damage => "Damage",
            Self::Interval => "Interval",
        }
    }

    /// What the field is multiplied by to make the weapon as deadly as the tuner will go. Dividing
    /// by this makes it as harmless.
    fn furthest_factor(self, weapon: &WeaponModel) -> f32 {
        match self {
            Self::TurnRate => 30.0,
            // On a high arc, a faster shell climbs higher and lands later.
            Self::Speed if weapon.station().trajectory() == Trajectory::High => 1.0 / 4.0,
            Self::Speed => 4.0,
            Self::Damage => 100.0,
            Self::Interval => 1.0 / 20.0,
        }
    }

    /// The field's own bounds.
    fn limits(self) -> [f32; 2] {
        let path = match self {
            Self::TurnRate => "overrides.turn_rate",
            Self::Speed => "overrides.speed",
            Self::Damage => "overrides.damage",
            Self::Interval => "firing.interval",
        };
        bounds_of(&Launcher::default(), path)
            .expect("each of these is a number")
            .map(|bound| bound as f32)
    }

    /// None if the weapon has no such field, or if that is 0 and so has no scale.
    fn read(self, weapon: &WeaponModel) -> Option<f32> {
        if let Some(beam) = weapon.beam() {
            return Some(*beam.damage_per_second)
                .filter(|damage| self == Self::Damage && *damage > 0.0);
        }
        let launcher = weapon.launcher()?;
        let rocket = weapon.rocket()?.unmodified();
        let value = match self {
            Self::TurnRate => rocket.steering.turn_rate,
            Self::Speed => rocket.motor.speed,
            Self::Damage => rocket.warhead.damage,
            Self::Interval => *launcher.firing.interval,
        };
        (value > 0.0).then_some(value)
    }

    fn set_on_launcher(self, launcher: &mut Launcher, value: f32) {
        match self {
            Self::TurnRate => *launcher.overrides.turn_rate = Some(value),
            Self::Speed => *launcher.overrides.speed = Some(value),
            Self::Damage => *launcher.overrides.damage = Some(value),
            Self::Interval => *launcher.firing.interval = value,
        }
    }
}

impl Bench {
    /// The changes that make the weapons deadlier, from -1 for the least to 1 for the most.
    pub(super) fn changes(&self, knobs: &[Knob], deadliness: f32) -> Vec<Change> {
        let knobs = knobs.iter().filter(|knob| self.rocket.is_none() || **knob != Knob::Interval);
        let fields =
            knobs.flat_map(|knob| self.model.weapons.iter().map(move |weapon| (*knob, weapon)));
        let changes = fields.filter_map(|(knob, weapon)| {
            let before = knob.read(weapon)?;
            let [min, max] = knob.limits();
            let after = three_digits(before * knob.furthest_factor(weapon).powf(deadliness))
                .clamp(min, max);
            Some(Change { knob, weapon: weapon.place, before, after })
        });
        changes.collect()
    }

    pub(super) fn with(&self, changes: &[Change]) -> Self {
        let mut bench = self.clone();
        for weapon in &mut bench.model.weapons {
            let place = weapon.place;
            for change in changes.iter().filter(|change| change.weapon == place) {
                weapon.change(|launcher: &mut Launcher| {
                    change.knob.set_on_launcher(launcher, change.after)
                });
                weapon.change(|beam: &mut Beam| *beam.damage_per_second = change.after);
            }
        }
        bench
    }

    /// The edits that make some changes in the scene that the bench was read from.
    pub fn edits(&self, graph: &Graph, changes: &[Change]) -> Vec<Edit> {
        if let Some(mut rocket) = self.rocket.clone() {
            for change in changes {
                match change.knob {
                    Knob::TurnRate => *rocket.steering.turn_rate = change.after,
                    Knob::Speed => *rocket.motor.speed = change.after,
                    Knob::Damage => *rocket.warhead.damage = change.after,
                    Knob::Interval => {}
                }
            }
            let slot = slots_of::<Rocket>(&graph[self.node]).next();
            return slot.map(|slot| Edit::put(self.node, slot, rocket)).into_iter().collect();
        }

        let edit = |weapon: &WeaponModel| {
            let ScriptSlot { node, slot } = weapon.place;
            let mut own = changes.iter().filter(|change| change.weapon == weapon.place).peekable();
            let first = **own.peek()?;
            if let Some(mut beam) = resolved_in_slot::<Beam>(graph, node, slot) {
                *beam.damage_per_second = first.after;
                return Some(Edit::put(node, slot, beam));
            }
            let mut launcher = resolved_in_slot::<Launcher>(graph, node, slot)?;
            for change in own {
                change.knob.set_on_launcher(&mut launcher, change.after);
            }
            Some(Edit::put(node, slot, launcher))
        };
        self.model.weapons.iter().filter_map(edit).collect()
    }
}
