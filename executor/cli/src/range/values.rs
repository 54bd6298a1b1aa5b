//! Checks on the values of one table.

use fyrox::core::variable::InheritableVariable;
use fyrox_homing_tools::{Space, Vec3};
use heck::ToKebabCase;
use std::{ops::RangeInclusive, str::FromStr};
use strum::VariantNames;

/// The longest run.
pub const MAX_SECONDS: f64 = 3600.0;
/// The tick rates that a run can have.
pub const TICK_RATES: RangeInclusive<f64> = 1.0..=1000.0;
/// Beyond this, 32-bit positions are too coarse to hit anything.
const MAX_COORDINATE: f64 = 1e7;

pub type Checked<T> = Result<T, String>;

/// What a number may be.
#[derive(Clone, Copy)]
pub enum Bounds {
    Between(f64, f64),
    Whole(f64, f64),
    /// At least the first. Anything over the second means the same as the second.
    AtLeast(f64, f64),
}

pub struct Table {
    /// Such as `[[rocket]] 2`. Empty for the top of the file.
    pub place: String,
    pub space: Space,
}

impl Table {
    pub fn within(&self, name: &str) -> Self {
        Self { place: format!("{}, {name}", self.place), space: self.space }
    }

    pub fn error(&self, key: &str, problem: impl std::fmt::Display) -> String {
        let colon = if self.place.is_empty() { "" } else { ": " };
        format!("{}{colon}`{key}` {problem}.", self.place)
    }

    pub fn number(&self, key: &str, value: Option<f64>, bounds: Bounds) -> Checked<Option<f64>> {
        let Some(value) = value else {
            return Ok(None);
        };
        let wanted = match bounds {
            Bounds::Between(min, max) if (min..=max).contains(&value) => return Ok(Some(value)),
            Bounds::Whole(min, max) if (min..=max).contains(&value) && value.fract() == 0.0 => {
                return Ok(Some(value))
            }
            Bounds::AtLeast(min, cap) if value >= min && value.is_finite() => {
                return Ok(Some(value.min(cap)))
            }
            Bounds::Between(min, max) => format!("a finite number from {min} to {max}"),
            Bounds::Whole(min, max) => format!("a whole number from {min} to {max}"),
            Bounds::AtLeast(min, _) => format!("a finite number of {min} or more"),
        };
        Err(self.error(key, format_args!("is {value:?}, but must be {wanted}")))
    }

    pub fn float(&self, key: &str, value: Option<f64>, bounds: Bounds) -> Checked<Option<f32>> {
        Ok(self.number(key, value, bounds)?.map(|value| value as f32))
    }

    pub fn count(&self, key: &str, value: Option<f64>, min: f64, max: f64) -> Checked<Option<u32>> {
        Ok(self.number(key, value, Bounds::Whole(min, max))?.map(|value| value as u32))
    }

    pub fn numbers(&self, key: &str, values: &[f64], bounds: Bounds) -> Checked<Vec3> {
        let min_count = if self.space == Space::TwoD { 2 } else { 3 };
        if !(min_count..=3).contains(&values.len()) {
            let wanted = if min_count == 2 { "two or three" } else { "three" };
            return Err(self
                .error(key, format_args!("has {} numbers, but must have {wanted}", values.len())));
        }
        let mut vector = Vec3::zeros();
        for (part, value) in vector.iter_mut().zip(values) {
            *part = self.float(key, Some(*value), bounds)?.unwrap_or_default();
        }
        Ok(vector)
    }

    pub fn vector(&self, key: &str, values: Option<&Vec<f64>>) -> Checked<Option<Vec3>> {
        let vector = values.map(|values| {
            self.numbers(key, values, Bounds::Between(-MAX_COORDINATE, MAX_COORDINATE))
        });
        Ok(vector.transpose()?.map(|vector| self.space.flatten(vector)))
    }

    pub fn position(&self, values: &Option<Vec<f64>>) -> Checked<Vec3> {
        let position = self.vector("position", values.as_ref())?;
        position.ok_or_else(|| self.error("position", "is missing. Give it as [x, y, z]"))
    }

    pub fn limits(
        &self,
        key: &str,
        values: &Option<Vec<f64>>,
        limit: f64,
    ) -> Checked<Option<[f32; 2]>> {
        match values.as_deref() {
            None => Ok(None),
            Some(&[min, max]) if -limit <= min && min <= max && max <= limit => {
                Ok(Some([min as f32, max as f32]))
            }
            Some(other) => Err(self.error(
                key,
                format_args!(
                    "is {other:?}, but must be [min, max], in that order, from -{limit} to {limit}"
                ),
            )),
        }
    }

    /// A variant of one of the library's enums, by its name in kebab case.
    pub fn choice<T: VariantNames + FromStr>(
        &self,
        key: &str,
        word: Option<&String>,
    ) -> Checked<Option<T>> {
        self.choice_among(key, word, variants().collect())
    }

    /// The value that `word` names. Case does not matter, and `_` or a space may stand for `-`.
    pub fn choice_among<T>(
        &self,
        key: &str,
        word: Option<&String>,
        mut choices: Vec<(String, T)>,
    ) -> Checked<Option<T>> {
        let Some(word) = word else {
            return Ok(None);
        };
        let wanted = word.trim().to_lowercase().replace(['_', ' '], "-");
        if let Some(index) = choices.iter().position(|(name, _)| *name == wanted) {
            return Ok(Some(choices.swap_remove(index).1));
        }
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        Err(self.error(key, format_args!("is {word:?}, but must be one of {}", names.join(", "))))
    }
}

/// Each variant of one of the library's enums, with its spelling in a range file.
pub fn variants<T: VariantNames + FromStr>() -> impl Iterator<Item = (String, T)> {
    T::VARIANTS.iter().filter_map(|name| Some((name.to_kebab_case(), name.parse().ok()?)))
}

pub fn assign<T>(setting: &mut InheritableVariable<T>, value: Option<T>) {
    if let Some(value) = value {
        setting.set_value_and_mark_modified(value);
    }
}
