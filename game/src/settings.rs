//! Declares settings once: the default, the tooltip, the inspector's bounds and the run-time check.

use fyrox::core::{algebra::Vector3, variable::InheritableVariable};
use std::fmt;

/// A setting that was outside its bounds and has been replaced.
#[derive(Debug, Clone)]
pub(crate) struct BadValue {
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
        let (label, [min, max]) = (self.label(), self.bounds);
        let Self { found, used, .. } = self;
        write!(f, "{label} is {found}, so {used} is used instead. Set it from {min} to {max}.")
    }
}

fn title_case(name: &str) -> String {
    let words = name.split('_').map(|word| {
        let (first, rest) = word.split_at(1);
        first.to_uppercase() + rest
    });
    words.collect::<Vec<_>>().join(" ")
}

/// A script or a group of its settings.
pub(crate) trait Settings {
    /// Brings every field within its bounds. Cheap enough to call on every tick.
    fn repair(&mut self, group: &'static str, report: &mut impl FnMut(BadValue));
}

/// A value that can have bounds.
pub(crate) trait Bounded: Copy {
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
pub(crate) fn repair_field<T: Bounded>(
    value: &mut InheritableVariable<T>,
    default: T,
    bounds: [f64; 2],
    [group, field]: [&'static str; 2],
) -> BadValue {
    let used = value.repaired(bounds, default);
    let found = value.set_value_and_mark_modified(used).describe();
    BadValue { group, field, found, used: used.describe(), bounds }
}

macro_rules! bounds {
    (min_value = $min:expr, max_value = $max:expr $(, step = $step:expr)?) => {
        [$min, $max]
    };
}
pub(crate) use bounds;

/// Declares a script or a group of settings. Each field becomes an `InheritableVariable`, so that
/// prefab overrides work field by field. `groups` nest other settings, and `state` is hidden from
/// the inspector.
macro_rules! settings {
    (
        $(#[$($meta:tt)*])*
        pub struct $name:ident {
            $(
                $(#[doc = $doc:tt])*
                $(#[reflect($($bounds:tt)*)])?
                pub $field:ident: $ty:ty = $default:expr,
            )*
        }
        $(groups { $($(#[doc = $group_doc:tt])* pub $group:ident: $group_ty:ty,)* })?
        $(state { $($(#[$($state_meta:tt)*])* $state_vis:vis $state:ident: $state_ty:ty,)* })?
    ) => {
        #[derive(Debug, Clone, Visit, Reflect)]
        $(#[$($meta)*])*
        #[visit(optional)]
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[doc = $doc])*
                $(#[reflect($($bounds)*)])?
                pub $field: fyrox::core::variable::InheritableVariable<$ty>,
            )*
            $($($(#[doc = $group_doc])* pub $group: $group_ty,)*)?
            $($($(#[$($state_meta)*])* #[reflect(hidden)] $state_vis $state: $state_ty,)*)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    $($field: fyrox::core::variable::InheritableVariable::new_modified($default),)*
                    $($($group: Default::default(),)*)?
                    $($($state: Default::default(),)*)?
                }
            }
        }

        impl $crate::settings::Settings for $name {
            #[inline]
            #[allow(unused_variables)]
            fn repair(
                &mut self,
                group: &'static str,
                report: &mut impl FnMut($crate::settings::BadValue),
            ) {
                $($crate::settings::check_field!(
                    self.$field, $default, [group, stringify!($field)], report $(, $($bounds)*)?
                );)*
                $($($crate::settings::Settings::repair(
                    &mut self.$group, stringify!($group), report
                );)*)?
            }
        }
    };
}
pub(crate) use settings;

macro_rules! check_field {
    ($value:expr, $default:expr, $path:expr, $report:ident) => {};
    ($value:expr, $default:expr, $path:expr, $report:ident, $($bounds:tt)+) => {
        let bounds = $crate::settings::bounds!($($bounds)+);
        if !$crate::settings::Bounded::is_within(*$value, bounds) {
            $report($crate::settings::repair_field(&mut $value, $default, bounds, $path));
        }
    };
}
pub(crate) use check_field;

/// Declares an enum that the inspector shows as a list. The first variant is the default. Files
/// store a variant's position, so new ones go last.
macro_rules! choice {
    (
        $(#[doc = $doc:tt])*
        pub enum $name:ident = $uuid:tt { $($variants:tt)* }
    ) => {
        $(#[doc = $doc])*
        #[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Visit, Reflect, TypeUuidProvider)]
        #[derive(strum_macros::AsRefStr, strum_macros::EnumString, strum_macros::VariantNames)]
        #[type_uuid(id = $uuid)]
        #[non_exhaustive]
        pub enum $name {
            #[default]
            $($variants)*
        }
    };
}
pub(crate) use choice;

/// What a file that declares settings needs in scope.
pub(crate) mod prelude {
    pub(crate) use super::{choice, settings};
    pub(crate) use fyrox::core::{
        reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*,
    };
}
