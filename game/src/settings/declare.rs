//! Declares a setting once: the default, the tooltip, the inspector's bounds and the run-time check.

macro_rules! min_and_max {
    (min_value = $min:expr, max_value = $max:expr $(, step = $step:expr)?) => {
        [$min, $max]
    };
}
pub(crate) use min_and_max;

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

        impl $crate::settings::bounds::Settings for $name {
            #[inline]
            #[allow(unused_variables)]
            fn repair(
                &mut self,
                group: &'static str,
                report: &mut impl FnMut($crate::settings::bounds::BadValue),
            ) {
                $($crate::settings::declare::check_field!(
                    self.$field, $default, [group, stringify!($field)], report $(, $($bounds)*)?
                );)*
                $($($crate::settings::bounds::Settings::repair(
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
        let bounds = $crate::settings::declare::min_and_max!($($bounds)+);
        if !$crate::settings::bounds::Bounded::is_within(*$value, bounds) {
            $report($crate::settings::bounds::repair_field(&mut $value, $default, bounds, $path));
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

/// Saves a state struct's fields under the given names, among its owner's fields and not in a
/// region of their own. Released files have that layout. Every field is optional on loading.
macro_rules! save_flattened {
    ($state:ty { $($field:ident: $saved_name:literal),* $(,)? }) => {
        impl Visit for $state {
            fn visit(&mut self, _name: &str, visitor: &mut Visitor) -> VisitResult {
                $(let _ = self.$field.visit($saved_name, visitor);)*
                Ok(())
            }
        }
    };
}
pub(crate) use save_flattened;

/// What a file that declares settings needs in scope.
pub(crate) mod prelude {
    pub(crate) use super::{choice, save_flattened, settings};
    pub(crate) use fyrox::core::{
        reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*,
    };
}
