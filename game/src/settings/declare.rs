//! Declares a setting once: its default, its tooltip, its unit, and the bounds that the inspector,
//! range files and the running game all keep to.

/// Declares a script or a group of settings.
///
/// - Each field becomes an `InheritableVariable`, so that prefab overrides work field by field.
/// - `#[reflect(min_value, max_value, step, tag)]` gives a number's bounds, and as `tag` its unit.
/// - `groups` nest other settings, and `state` is saved but hidden from the inspector.
/// - `pub struct Motor => MotorSpec` also declares the plain copy that `sim` reads.
macro_rules! settings {
    (
        $(#[$($meta:tt)*])*
        pub struct $name:ident $(=> $spec:ident)? {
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
        #[visit(optional, post_visit_method = "visit_embedded_prefabs")]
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

        impl $name {
            #[allow(unused_variables)]
            fn visit_embedded_prefabs(&self, visitor: &mut Visitor) {
                $($crate::workarounds::unsaved_embedded_prefab::visit_if_embedded(
                    &self.$field,
                    concat!(stringify!($name), "_", stringify!($field)),
                    visitor,
                );)*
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

            #[inline]
            #[allow(unused_variables)]
            fn handles(&self, visit: &mut impl FnMut(&'static str, &[Handle<Node>])) {
                $($crate::settings::handles::visit_assigned(&self.$field, |nodes| visit(stringify!($field), nodes));)*
            }

            #[inline]
            #[allow(unused_variables)]
            fn handles_mut(&mut self, visit: &mut impl FnMut(&mut Handle<Node>)) {
                $($crate::settings::handles::visit_all(&mut self.$field, visit);)*
            }

            #[allow(unused_variables)]
            fn clear_handles(&mut self, is_dead: &dyn Fn(Handle<Node>) -> bool) {
                $($crate::settings::handles::clear(&mut self.$field, is_dead);)*
            }
        }

        $crate::settings::declare::spec!($name $(=> $spec)? { $($field: $ty,)* });
    };
}
pub(crate) use settings;

macro_rules! spec {
    ($name:ident { $($fields:tt)* }) => {};
    ($name:ident => $spec:ident { $($field:ident: $ty:ty,)* }) => {
        #[doc = concat!("The values of a [`", stringify!($name), "`], as plain data.")]
        #[derive(Debug, Clone, PartialEq, Visit)]
        #[visit(optional)]
        #[allow(missing_docs)]
        pub struct $spec {
            $(pub $field: <$ty as $crate::settings::plain::Plain>::Value,)*
        }

        impl Default for $spec {
            fn default() -> Self {
                Self::from(&$name::default())
            }
        }

        impl From<&$name> for $spec {
            #[inline]
            fn from(settings: &$name) -> Self {
                Self { $($field: $crate::settings::plain::Plain::to_plain(&*settings.$field),)* }
            }
        }

        impl PartialEq<$name> for $spec {
            #[inline]
            fn eq(&self, settings: &$name) -> bool {
                true $(& $crate::settings::plain::Plain::is(&*settings.$field, &self.$field))*
            }
        }
    };
}
pub(crate) use spec;

macro_rules! check_field {
    ($value:expr, $default:expr, $path:expr, $report:ident) => {};
    (
        $value:expr, $default:expr, $path:expr, $report:ident,
        min_value = $min:expr, max_value = $max:expr $(, $key:ident = $other:expr)*
    ) => {
        if !$crate::settings::bounds::Bounded::is_within(*$value, [$min, $max]) {
            $report($crate::settings::bounds::repair_field(
                &mut $value,
                $default,
                [$min, $max],
                $path,
            ));
        }
    };
}
pub(crate) use check_field;

/// What a file that declares settings needs in scope.
pub(crate) mod prelude {
    pub(crate) use super::settings;
    pub(crate) use crate::settings::choice::choice;
    pub(crate) use fyrox::{
        core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
        scene::node::Node,
    };
}
