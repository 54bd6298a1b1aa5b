//! Brings a setting that is out of bounds back within them, and says what was wrong.
#![allow(missing_docs)]

use fyrox::{
    core::{algebra::Vector3, pool::Handle, variable::InheritableVariable},
    scene::node::Node,
};
use std::fmt;

/// A setting that was outside its bounds and has been replaced.
#[derive(Debug, Clone)]
pub struct BadValue {
    group: &'static str,
    field: &'static str,
    found: String,
    used: String,
    bounds: [f64; 2],
}

impl BadValue {
    /// The field as the inspector labels it, such as "Motor > Launch Speed".
    pub fn label(&self) -> String {
        match self.group {
            "" => title_case(self.field),
            group => format!("{} > {}", title_case(group), title_case(self.field)),
        }
    }
}

impl fmt::Display for BadValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let label = self.label();
        let [min, max] = self.bounds;
        let Self { found, used, .. } = self;
        write!(f, "{label} is {found}, so {used} is used instead. Set it from {min} to {max}.")
    }
}

/// A field's name as the inspector labels it.
pub fn title_case(name: &str) -> String {
    let words = name.split('_').map(|word| {
        let (first, rest) = word.split_at(1);
        first.to_uppercase() + rest
    });
    words.collect::<Vec<_>>().join(" ")
}

/// A script or a group of its settings.
pub trait Settings {
    /// Brings every field within its bounds. Cheap enough to call on every tick.
    fn repair(&mut self, group: &'static str, report: &mut impl FnMut(BadValue));

    /// Visits each field by name, with the nodes that have been assigned to it.
    fn handles(&self, visit: &mut impl FnMut(&'static str, &[Handle<Node>]));

    /// Visits each handle of each field, without marking the field as overridden.
    fn handles_mut(&mut self, visit: &mut impl FnMut(&mut Handle<Node>));

    /// Takes out of every field the nodes that `is_dead` accepts.
    fn clear_handles(&mut self, is_dead: &dyn Fn(Handle<Node>) -> bool);
}

/// A value that can have bounds.
pub trait Bounded: Copy {
    fn is_within(self, bounds: [f64; 2]) -> bool;
    /// The nearest allowed value, or `default` where no value is nearest.
    fn repaired(self, bounds: [f64; 2], default: Self) -> Self;
    fn describe(self) -> String;
}

impl Bounded for f32 {
    #[inline]
    fn is_within(self, [min, max]: [f64; 2]) -> bool {
        (min as f32..=max as f32).contains(&self)
    }
    fn repaired(self, [min, max]: [f64; 2], default: Self) -> Self {
        let value = if self.is_finite() { self } else { default };
        value.clamp(min as f32, max as f32)
    }
    fn describe(self) -> String {
        format!("{self:?}")
    }
}

impl Bounded for u32 {
    #[inline]
    fn is_within(self, [min, max]: [f64; 2]) -> bool {
        (min as u32..=max as u32).contains(&self)
    }
    fn repaired(self, [min, max]: [f64; 2], _: Self) -> Self {
        self.clamp(min as u32, max as u32)
    }
    fn describe(self) -> String {
        self.to_string()
    }
}

impl Bounded for Vector3<f32> {
    #[inline]
    fn is_within(self, bounds: [f64; 2]) -> bool {
        self.iter().all(|part| part.is_within(bounds))
    }
    fn repaired(self, bounds: [f64; 2], default: Self) -> Self {
        self.zip_map(&default, |part, default| part.repaired(bounds, default))
    }
    fn describe(self) -> String {
        format!("({:?}, {:?}, {:?})", self.x, self.y, self.z)
    }
}

impl<T: Bounded + PartialEq + Default> Bounded for Option<T> {
    #[inline]
    fn is_within(self, bounds: [f64; 2]) -> bool {
        self.is_none_or(|value| value.is_within(bounds))
    }
    fn repaired(self, bounds: [f64; 2], default: Self) -> Self {
        // Only a value that is not finite lets the choice of fallback show.
        let [low, high] = bounds.map(|edge| T::default().repaired([edge; 2], T::default()));
        self.filter(|value| value.repaired(bounds, low) == value.repaired(bounds, high))
            .map(|value| value.repaired(bounds, low))
            .or(default)
    }
    fn describe(self) -> String {
        self.map_or_else(|| "None".into(), T::describe)
    }
}

#[cold]
pub fn repair_field<T: Bounded>(
    value: &mut InheritableVariable<T>,
    default: T,
    bounds: [f64; 2],
    [group, field]: [&'static str; 2],
) -> BadValue {
    let used = value.repaired(bounds, default);
    let found = value.set_value_and_mark_modified(used).describe();
    BadValue { group, field, found, used: used.describe(), bounds }
}
