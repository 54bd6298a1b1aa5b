//! Declares a setting that is one of a list.

/// Declares an enum that the inspector shows as a list. The first variant is the default. Files
/// store a variant's position, so new ones go last.
macro_rules! choice {
    (
        $(#[$($meta:tt)*])*
        pub enum $name:ident = $uuid:tt { $($variants:tt)* }
    ) => {
        $(#[$($meta)*])*
        #[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Visit, Reflect, TypeUuidProvider)]
        #[derive(strum_macros::AsRefStr, strum_macros::EnumString, strum_macros::VariantNames)]
        #[type_uuid(id = $uuid)]
        #[non_exhaustive]
        pub enum $name {
            #[default]
            $($variants)*
        }
        $crate::settings::plain::plain!($name);
    };
}
pub(crate) use choice;
