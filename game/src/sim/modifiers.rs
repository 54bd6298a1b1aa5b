//! How modifiers stack, and the bounds that they keep a value within.

use crate::settings::{
    abilities::{Bounce, Cluster, Pierce},
    firing::{Firing, Formation},
    modifier::{Modifier, Stat},
    motor::Motor,
    name::{Name, NameHash},
    seeker::Seeker,
    steering::Steering,
    targeting::Traverse,
    warhead::Warhead,
};
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};

const SIZE_BOUNDS: [f32; 2] = [0.01, 100.0];

/// The modifiers that reach one weapon or shot, with one of each name and stat.
///
/// ```
/// # use fyrox_homing::prelude::*;
/// let mut stack = ModifierStack::default();
/// stack.push(&Modifier::multiply("rage", Stat::Damage, 2.0));
/// stack.push(&Modifier::add("sharp", Stat::Damage, 5.0));
/// assert_eq!(stack.apply(Stat::Damage, 10.0), 30.0);
/// ```
#[derive(Debug, Default, Clone, PartialEq, Hash, Visit, Serialize, Deserialize)]
pub struct ModifierStack {
    changes: Vec<Change>,
}

// `push` lets in no value that is not a number.
impl Eq for ModifierStack {}

#[derive(Debug, Default, Clone, Copy, PartialEq, Visit, Serialize, Deserialize)]
#[visit(optional)]
struct Change {
    name: NameHash,
    stat: Stat,
    add: f32,
    multiply: f32,
    damage_type: Name,
}

impl Hash for Change {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.stat, self.add.to_bits(), self.multiply.to_bits()).hash(hasher);
    }
}

impl ModifierStack {
    /// Adds a modifier, in place of any with the same name and stat.
    pub fn push(&mut self, modifier: &Modifier) {
        let is_type = modifier.stat == Stat::DamageType;
        // Such a value takes the stat to a bound, where it is reported.
        let number = |value: f32| if value.is_nan() { f32::NEG_INFINITY } else { value + 0.0 };
        self.push_change(Change {
            name: NameHash::of(&modifier.name),
            stat: modifier.stat,
            add: number(modifier.add),
            multiply: number(modifier.multiply),
            damage_type: Name::new(if is_type { modifier.damage_type.trim() } else { "" }),
        });
    }

    fn push_change(&mut self, change: Change) {
        if change.name != NameHash::default() {
            self.changes.retain(|other| (other.name, other.stat) != (change.name, change.stat));
        }
        self.changes.push(change);
    }

    /// Adds each of some modifiers.
    #[inline]
    pub fn extend<'a>(&mut self, modifiers: impl IntoIterator<Item = &'a Modifier>) {
        for modifier in modifiers {
            self.push(modifier);
        }
    }

    #[inline]
    pub(crate) fn merge(&mut self, later: &Self) {
        for change in &later.changes {
            self.push_change(*change);
        }
    }

    /// Whether it changes nothing.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// A value plus every Add, times every Multiply, and within the bounds of its stat.
    #[inline]
    pub fn apply(&self, stat: Stat, base: f32) -> f32 {
        self.apply_and_report(stat, base, &mut |_| {})
    }

    /// As [`apply`](Self::apply), and gives `report` a sentence if the value had to be clamped.
    #[inline]
    pub fn apply_and_report(&self, stat: Stat, base: f32, report: &mut dyn FnMut(String)) -> f32 {
        if self.is_empty() {
            return base;
        }
        let changes = self.changes.iter().filter(|change| change.stat == stat);
        let totals = changes.map(|change| (change.add, change.multiply));
        let Some((add, multiply)) = totals.reduce(|a, b| (a.0 + b.0, a.1 * b.1)) else {
            return base;
        };
        let value = (base + add) * multiply;
        let [min, max] = bounds(stat);
        let used = value.max(min).min(max);
        if used != value {
            let label = stat.as_ref();
            report(format!(
                "its modifiers take {label} outside {min} to {max}, so {used} is used instead. \
                 Use a milder Add or Multiply."
            ));
        }
        used
    }

    /// The same for a whole number, which is rounded to the nearest.
    #[inline]
    pub fn count(&self, stat: Stat, base: u32, report: &mut dyn FnMut(String)) -> u32 {
        if self.is_empty() {
            return base;
        }
        self.apply_and_report(stat, base as f32, report).round() as u32
    }

    /// The damage type that the last modifier of that stat gives, if there is one.
    #[inline]
    pub(crate) fn damage_type(&self) -> Option<Name> {
        let last = self.changes.iter().rfind(|change| change.stat == Stat::DamageType);
        last.map(|change| change.damage_type)
    }

    #[inline]
    fn with_only(&self, is_kept: impl Fn(Stat) -> bool) -> Self {
        Self {
            changes: self.changes.iter().filter(|change| is_kept(change.stat)).copied().collect(),
        }
    }

    /// The modifiers that a rocket takes with it.
    #[inline]
    pub(crate) fn for_shot(&self) -> Self {
        use Stat::*;
        self.with_only(|stat| !matches!(stat, Range | TraverseRate | Interval | Salvo | Spread))
    }

    /// Those that a rocket passes to the ones that it releases. With Split they would split without end.
    pub(crate) fn for_children(&self) -> Self {
        self.with_only(|stat| stat != Stat::Split)
    }
}

/// The bounds of the setting that a stat changes.
fn bounds(stat: Stat) -> [f32; 2] {
    fn declared<T: Reflect + Default>(name: &str) -> [f32; 2] {
        let mut bounds = [0.0; 2];
        T::default().fields_ref(&mut |fields| {
            for field in fields.iter().filter(|field| field.name == name) {
                bounds = [field.min_value, field.max_value].map(|end| end.unwrap_or(0.0) as f32);
            }
        });
        bounds
    }
    match stat {
        Stat::Damage | Stat::DamageType => declared::<Warhead>("damage"),
        Stat::Range => declared::<Seeker>("range"),
        Stat::TraverseRate => declared::<Traverse>("yaw_rate"),
        Stat::Interval => declared::<Firing>("interval"),
        Stat::Salvo => declared::<Firing>("salvo"),
        Stat::Spread => declared::<Formation>("spread"),
        Stat::Speed => declared::<Motor>("speed"),
        Stat::TurnRate => declared::<Steering>("turn_rate"),
        Stat::Lifetime => declared::<Motor>("lifetime"),
        Stat::BlastRadius => declared::<Warhead>("blast_radius"),
        Stat::Size => SIZE_BOUNDS,
        Stat::Pierce => declared::<Pierce>("count"),
        Stat::Bounce => declared::<Bounce>("count"),
        Stat::Split => [0.0, declared::<Cluster>("count")[1]],
    }
}
